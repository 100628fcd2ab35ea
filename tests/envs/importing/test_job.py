"""What an import writes, and what it refuses."""

import json
import struct
import zlib
from dataclasses import replace

import pytest
from PIL import Image

from map_files import BATTLE, BLUE, box, encoded, halves, image_bytes, imported, tile_layer, tmj, tmx, vtt
from quintain import InputError
from quintain.cli import main
from quintain.envs.files.disk import write_atomically
from quintain.envs.importing import documents, job
from quintain.envs.importing.newcomers import newcomers_of
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario

ROOM = [box(1, 1, 11, 9)]
PICTURE = image_bytes(halves(96, 80))
SIZE = '{"map_size": {"x": 9, "y": 9}}'
LAUGHS = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]><map>&b;</map>'


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("name", GAMES)
def test_the_command_writes_a_scenario_for_each_game_with_a_grid(name, tmp_path, monkeypatch, capsys):
    file = vtt(tmp_path, ROOM, image=encoded(PICTURE))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["quintain", "import", file.name, "--game", name, "--out", "new/cave", "--json"])
    with pytest.raises(SystemExit) as ending:
        main()
    printed = capsys.readouterr()
    if not load_game(name).has_grid:
        assert ending.value.code == 2 and "not played on a grid" in printed.err and names_in(tmp_path) == [file.name]
        return
    result = json.loads(printed.out)
    assert names_in(tmp_path / "new") == ["cave-map.png", "cave-walls.png", "cave.toml"]
    assert (result["width"], result["height"], result["layers"]) == (12, 10, ["walls"])
    assert load_scenario(result["scenario"]).image.read_bytes() == PICTURE


def test_a_default_scenario_gives_its_units_but_nothing_that_is_tied_to_its_map():
    newcomers = newcomers_of(replace(load_game("triumvene"), default_scenario="heist"))
    assert len(newcomers.troops) > 2 and "encounters" not in newcomers.keys
    assert not any(troop.table.keys() & {"at", "patrol"} for troop in newcomers.troops)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_a_crop_takes_the_same_part_of_the_image(tmp_path, kind):
    file = vtt(tmp_path, image=encoded(image_bytes(halves(96, 80).convert("RGB"), kind)))
    with Image.open(imported(file, crop="7, 2, 5x6").image) as image:
        assert image.size == (40, 48) and image.getpixel((2, 2))[:3] == pytest.approx(BLUE[:3], abs=8)


@pytest.mark.parametrize("name", ["cave.toml", "cave-walls.png", "cave-map.png"])
def test_no_file_is_replaced(tmp_path, name):
    file = vtt(tmp_path, image=encoded(PICTURE))
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"already holds {name}"):
        job.import_map(file, BATTLE, tmp_path / "cave.toml")
    assert names_in(tmp_path) == [name, file.name] and (tmp_path / name).read_text() == "mine"


def test_a_failure_to_write_the_last_file_removes_the_others(tmp_path, monkeypatch):
    def until_the_disk_is_full(path, content):
        if path == tmp_path / "cave.toml":
            raise InputError("no space left")
        write_atomically(path, content)

    monkeypatch.setattr(job, "write_atomically", until_the_disk_is_full)
    file = vtt(tmp_path, image=encoded(PICTURE))
    with pytest.raises(InputError, match="no space left"):
        job.import_map(file, BATTLE, tmp_path / "cave.toml")
    assert names_in(tmp_path) == [file.name]


def written(folder, content):
    (path := folder / "map.json").write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def png_claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + PICTURE[24:29]
    return encoded(PICTURE[:12] + header + struct.pack(">I", zlib.crc32(header)) + PICTURE[33:])


def packed_walls(data, **keys):
    return (
        tile_layer("Walls", ["....."] * 3) | {"encoding": "base64", "compression": "zlib", "data": encoded(data)} | keys
    )


def sparse(folder, size):
    with (path := written(folder, "{")).open("r+b") as file:
        file.truncate(size)
    return path


REFUSALS = {
    "no such file": lambda at: at / "lost.tmx",
    "it is empty": lambda at: written(at, ""),
    "neither JSON nor XML": lambda at: written(at, PICTURE),
    "not a map from Universal VTT": lambda at: written(at, '{"name": "package"}'),
    "Tiled tileset, not a map": lambda at: written(at, "<tileset/>"),
    "damaged or cut short: Expecting": lambda at: written(at, '{"resolution": {'),
    "damaged or cut short: no element": lambda at: written(at, "<map><layer>"),
    "declares XML entities": lambda at: written(at, LAUGHS),
    "nested too deeply": lambda at: written(at, '{"a":' * 100_000),
    "nested deeper than the limit of 50": lambda at: tmx(at, "<group>" * 60 + "</group>" * 60),
    "the limit is 150 MB": lambda at: sparse(at, documents.MOST_BYTES + 1),
    "limit of 400,000 points": lambda at: written(at, '{"line_of_sight": [[' + "{}," * 400_000),
    "limit of 200,000 points": lambda at: tmx(at, f'<object><polygon points="{"1,1 " * 200_001}"/></object>'),
    "limit of 200,000 squares of wall": lambda at: vtt(at, [[(-90_000, 1), (90_000, 2)]] * 2),
    r"portals\[0\]: should be a table, not 1": lambda at: written(
        at, f'{{"resolution": {SIZE}, "portals": [{"1," * 10**6}1]}}'
    ),
    "resolution is missing": lambda at: written(at, '{"line_of_sight": []}'),
    r"line_of_sight\[0\]\[1\].x: should be a finite number": lambda at: vtt(at, [[(0, 0), (float("nan"), 1)]]),
    r"bounds\[0\].y: should be a finite number": lambda at: vtt(at, doors=[[(0, float("inf")), (1, 1)]]),
    "less than or equal to 100000, not 1e": lambda at: vtt(at, [[(0, 0), (1e300, 1)]]),
    "line_of_sight: should be a valid list, not 'walls'": lambda at: vtt(at, line_of_sight="walls"),
    "is 200 by 10 squares, .* 128 by 128.* --crop 36,0,128,10": lambda at: vtt(at, size=(200, 10)),
    "not valid base64": lambda at: vtt(at, image="abcde"),
    "image is damaged.*--no-image": lambda at: vtt(at, image=encoded(PICTURE[:-40])),
    "limit of 175 million pixels": lambda at: vtt(at, image=png_claiming(13_300)),
    "over the limit of 175 million": lambda at: vtt(at, image=png_claiming(2_000_000_000)),
    "only orthogonal maps": lambda at: tmj(at, orientation="hexagonal"),
    "more tiles than its 5 by 3": lambda at: tmj(at, packed_walls(zlib.compress(bytes(5_000_000)))),
    "fewer tiles than its 5 by 3": lambda at: tmj(at, packed_walls(zlib.compress(bytes(8)))),
    "'Walls' is damaged: its tiles": lambda at: tmj(at, packed_walls(zlib.compress(bytes(60))[:-2])),
    "its tiles cannot be read": lambda at: tmj(at, tile_layer("Walls", ["."]) | {"data": [-1]}),
    "limit of 20,000,000 tiles": lambda at: tmj(at, packed_walls(b"", width=50_000, height=50_000)),
    r"chunks\[0\].x: should be less": lambda at: tmj(at, packed_walls(b"", chunks=[{"x": 2**40}]), infinite=True),
    "its tileset 'map.json': it is damaged": lambda at: tmj(at, tilesets=[{"source": written(at, "{").name}]),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_by_its_cause_and_nothing_is_written(tmp_path, cause):
    with pytest.raises(InputError, match=f"cannot import .*{cause}"):
        job.import_map(REFUSALS[cause](tmp_path), BATTLE, tmp_path / "new" / "cave.toml")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("crop", "cause"), [("1,2,3", "takes a column"), ("0,0,0,5", "takes a column"), ("8,0,5,5", "is 12 by 10")]
)
def test_a_wrong_crop_is_refused(tmp_path, crop, cause):
    with pytest.raises(InputError, match=cause):
        imported(vtt(tmp_path), crop=crop)


def test_a_damaged_image_can_be_left_out(tmp_path):
    assert imported(vtt(tmp_path, ROOM, image="abcde"), image=False).image is None
