"""Small maps as other programs save them, and games to import them for. None of these games is ever compiled."""

import base64
import json
from dataclasses import replace
from io import BytesIO

from PIL import Image

from quintain.envs import authoring as kit
from quintain.envs.importing.job import import_map


class Verb(kit.Names):
    END = kit.Action("End the turn.", basic=True, passes=True)


class Soldier(kit.Mortal, kit.BattleUnit):
    pass


class State(kit.BattleState):
    units: kit.Array[Soldier] = kit.per_unit(most=kit.BATTLE_UNITS)


@kit.rule
def legal(state, setup):
    kit.offer(state, Verb.END)


@kit.rule
def apply(state, setup, verb, target, dice):
    kit.next_turn(state, setup)


BATTLE = kit.define_game("standoff", state=State, setup=kit.BattleSetup, verbs=Verb, legal=legal, apply=apply)
RED, BLUE = (200, 0, 0, 255), (0, 0, 200, 255)


def with_newcomers(*units):
    return replace(BATTLE, newcomers=units)


def imported(file, game=BATTLE, **options):
    """Each import gets a name of its own, beside the map."""
    return import_map(file, game, file.with_name(f"out-{len(list(file.parent.iterdir()))}.toml"), **options)


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def image_bytes(image, kind="PNG"):
    image.save(file := BytesIO(), kind)
    return file.getvalue()


def halves(width, height):
    """Red on the left and blue on the right."""
    image = Image.new("RGBA", (width, height), RED)
    image.paste(BLUE, (width // 2, 0, width, height))
    return image


def encoded(data):
    return base64.b64encode(data).decode()


def vtt(folder, walls=(), *, size=(12, 10), origin=(0, 0), doors=(), open_doors=(), objects=(), **keys):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    portals = [{"bounds": points(door), "closed": door in doors} for door in [*doors, *open_doors]]
    data = {
        "format": 0.3,
        "resolution": {"map_origin": points([origin])[0], "map_size": points([size])[0], "pixels_per_grid": 8},
        "line_of_sight": list(map(points, walls)),
        "objects_line_of_sight": list(map(points, objects)),
        "portals": portals,
    }
    (path := folder / "map.dd2vtt").write_text(json.dumps(data | keys, indent=1))
    return path


def tile_layer(name, rows, **keys):
    """In its rows, a dot is no tile, # is tile 1 and a digit is that tile."""
    data = [int(tile.replace(".", "0").replace("#", "1")) for row in rows for tile in row]
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows), "data": data, **keys}


def object_layer(name, *objects, **keys):
    return {"type": "objectgroup", "name": name, "objects": objects, **keys}


def flag(name, value=True):
    return [{"name": name, "type": "bool", "value": value}]


def tmj(folder, *layers, size=(5, 3), **keys):
    data = {"type": "map", "width": size[0], "height": size[1], "tilewidth": 8, "tileheight": 8, "layers": layers}
    (path := folder / "map.tmj").write_text(json.dumps(data | keys))
    return path


def tmx(folder, body, size=(5, 3)):
    sizes = f'width="{size[0]}" height="{size[1]}" tilewidth="8" tileheight="8"'
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" {sizes}>\n{body}\n</map>\n'
    (path := folder / "map.tmx").write_text(text, encoding="utf-8")
    return path
