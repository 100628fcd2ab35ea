"""Tiled's maps, in each of the forms that it saves."""

import gzip
import json
import struct
import zlib

import pytest
from PIL import Image

from map_files import BLUE, RED, encoded, flag, halves, image_bytes, imported, object_layer, tile_layer, tmj, tmx
from quintain import InputError
from quintain.envs.importing.tile_numbers import zstd
from quintain.envs.scenarios.floor_plans import Edge

ROWS = ("#....", "..#..", "....#")
OPEN = (".....",) * 3
NUMBERS = tile_layer("", ROWS)["data"]
PACKED = struct.pack("<15I", *NUMBERS)
TILESET = {"firstgid": 1, "image": "tiles.png", "tilewidth": 8, "tileheight": 8}


def rows(file, **options):
    return imported(file, **options).scenario.rows


@pytest.mark.parametrize(
    ("form", "data"),
    [
        ('encoding="csv"', ",\n".join(map(str, NUMBERS))),
        ("", "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for each in NUMBERS)),
        ('encoding="base64"', encoded(PACKED)),
        ('encoding="base64" compression="gzip"', encoded(gzip.compress(PACKED))),
        ('encoding="base64" compression="zlib"', encoded(zlib.compress(PACKED))),
        ('encoding="base64" compression="zstd"', encoded(zstd.compress(PACKED))),
    ],
    ids=["csv", "xml", "base64", "gzip", "zlib", "zstd"],
)
def test_every_encoding_gives_the_same_map(tmp_path, form, data):
    assert (
        rows(tmx(tmp_path, f'<layer name="Walls" width="5" height="3"><data {form}>\n {data}\n</data></layer>')) == ROWS
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_keeps_its_names(tmp_path, encoding):
    layer = f'<layer name="Fa\u00e7ade" width="5" height="3"><data encoding="base64">{encoded(PACKED)}</data></layer>'
    file = tmx(tmp_path, layer)
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert rows(file, walls=["fa\u00e7ade"]) == ROWS


@pytest.mark.parametrize(
    ("name", "keys", "blocks"),
    [
        ("Walls", {"visible": False}, True),
        ("CollisionLayer", {}, True),
        ("furniture_blocking", {}, True),
        ("Trees", {"properties": flag("collides")}, True),
        ("Trees", {"properties": flag("isWalkable", False)}, True),
        ("walls_nonblocking", {}, False),
        ("non-solid", {}, False),
        ("NoCollision", {}, False),
        ("Wall shadows", {}, False),
        ("Wallpaper", {}, False),
        ("Solid", {"properties": flag("solid", False)}, False),
    ],
)
def test_only_a_sound_sign_makes_a_layer_block(tmp_path, name, keys, blocks):
    file = tmj(tmp_path, tile_layer(name, ROWS, **keys))
    if blocks:
        assert rows(file) == ROWS
    else:
        with pytest.raises(InputError, match=f"(?s)what is a wall.*'{name}': 3 tiles.*--walls"):
            imported(file)


def test_tiles_and_objects_can_speak_for_themselves_until_layers_are_named(tmp_path):
    tileset = TILESET | {"tiles": [{"id": 1, "properties": flag("collides")}]}
    crate = {"x": 32, "y": 16, "width": 8, "height": 8, "type": "Obstacle"}
    layers = tile_layer("World", ["21111", "11211", "11111"]), object_layer("Things", crate)
    file = tmj(tmp_path, *layers, tilesets=[tileset])
    assert rows(file) == ROWS and rows(file, walls=["none"]) == OPEN
    assert rows(file, walls=["things"]) == (*OPEN[:2], ROWS[2])


def test_layers_are_named_as_people_type_them_and_a_group_stands_for_its_layers(tmp_path):
    first, second, third = (tile_layer(name, [ROWS[y]], y=y) for y, name in enumerate(["007", "Rocks, big", "1e3"]))
    file = tmj(tmp_path, first, {"type": "group", "name": "Old Town", "layers": [second, third]})
    assert rows(file, walls=["007,old_town"]) == rows(file, walls=["rocks, BIG", "007", "1e3"]) == ROWS
    assert imported(file, walls=["007", "1e3"]).layers == ["007", "1e3"]
    with pytest.raises(InputError, match="Did you mean 'Old Town'"):
        imported(file, walls=["old twon"])


def test_shapes_are_solid_and_lines_are_thin_walls(tmp_path):
    body = """<objectgroup name="collision" offsetx="8">
     <object x="0" y="0" width="16" height="8" rotation="90"/>
     <object x="8" y="8" width="8" height="8"><ellipse/></object>
     <object x="24" y="24" gid="7" width="8" height="8"/>
     <object x="16" y="0"><polyline points="0,0 0,8"/></object>
     <object x="4" y="20"><point/></object>
    </objectgroup>"""
    plan = imported(tmx(tmp_path, body)).scenario.plan
    assert plan.rows == ("#....", "#.#..", "....#") and plan.walls == {Edge(2, 0, False)}


def test_a_json_map_takes_its_shapes_from_xml_templates_and_does_without_missing_files(tmp_path):
    (tmp_path / "rock.tx").write_text('<template><object><polygon points="0,0 8,0 8,8 0,8"/></object></template>')
    rocks = [{"template": "rock.tx", "x": 16 * step, "y": 8 * step} for step in range(3)]
    layer = object_layer("Walls", *rocks, {"template": "lost.tx"})
    done = imported(tmj(tmp_path, layer, tilesets=[{"firstgid": 1, "source": "..\\lost.tsx"}]))
    assert done.scenario.rows == ROWS and done.image is None and "'lost.tsx', 'lost.tx'" in done.notes[0]


def test_an_infinite_map_is_as_large_as_its_tiles(tmp_path):
    west, east = tile_layer("", ["..#.", "....", "...."], x=-4, y=-9), tile_layer("", ["....", "#...", "..#."], y=-9)
    file = tmj(tmp_path, {"type": "tilelayer", "name": "Walls", "chunks": [west, east]}, infinite=True, size=(30, 20))
    assert rows(file) == ROWS and rows(file, crop="1,1,4,2") == (".#..", "...#")


def test_squares_with_no_floor_are_solid(tmp_path):
    done = imported(tmj(tmp_path, tile_layer("Ground", ["2222."] * 3), tile_layer("Walls", ROWS)))
    assert done.scenario.rows == ("#...#", "..#.#", "....#") and "2 squares" in done.notes[0]


def colours(done, *points):
    with Image.open(done.image) as image:
        return [image.getpixel(point) for point in points]


def test_its_image_is_painted_from_its_tiles_as_they_are_turned_and_is_cropped_with_it(tmp_path):
    (tmp_path / "art").mkdir()
    sheet = Image.new("RGBA", (20, 10), "green")
    sheet.paste(halves(8, 8), (11, 1))
    sheet.save(tmp_path / "art" / "tiles.png")
    (tmp_path / "art" / "set.tsj").write_text(json.dumps(TILESET | {"margin": 1, "spacing": 2}))
    ground = tile_layer("Ground", ["22222"] * 3)
    ground["data"][1:3] = 2 | 1 << 31, 2 | 1 << 29
    upturned = object_layer("Things", {"gid": 2, "x": 32, "y": 0, "width": 8, "height": 8, "rotation": 180})
    unseen = tile_layer("Walls", ROWS, visible=False)
    file = tmj(tmp_path, ground, unseen, upturned, tilesets=[{"firstgid": 1, "source": "art/set.tsj"}])
    assert colours(imported(file), (1, 1), (9, 1), (22, 1), (17, 6), (25, 1)) == [RED, BLUE, RED, BLUE, BLUE]
    assert colours(imported(file, crop="1,0,3,3"), (1, 1), (6, 1)) == [BLUE, RED]


def test_an_image_layer_is_kept_whether_it_is_beside_the_map_or_in_it(tmp_path):
    (tmp_path / "scan.png").write_bytes(picture := image_bytes(halves(40, 24)))
    for image in ('<image source="scan.png"/>', f'<image><data encoding="base64">{encoded(picture)}</data></image>'):
        done = imported(tmx(tmp_path, f'<imagelayer name="Scan">{image}</imagelayer>'), walls=["none"], crop="2,0,3,3")
        assert colours(done, (3, 3), (4, 3)) == [RED, BLUE] and done.scenario.rows == ("...",) * 3
