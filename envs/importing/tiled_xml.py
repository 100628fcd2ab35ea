"""Gives Tiled's XML the shape of its JSON, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element

from quintain.envs.files.errors import InputError
from quintain.envs.importing.documents import Allowance
from quintain.envs.importing.source_map import MOST_POINTS

LAYER_KINDS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    **{(parent, kind): "layers" for parent in ("map", "group") for kind in LAYER_KINDS},
}
DEEPEST = 50


def as_json(root: Element) -> dict[str, Any]:
    return _table(root, Allowance(MOST_POINTS, "points in its objects"), 0)


def _table(element: Element, points: Allowance, depth: int) -> dict[str, Any]:
    if depth > DEEPEST:
        raise InputError(f"its groups are nested deeper than the limit of {DEEPEST}")
    table: dict[str, Any] = {key: value for key, value in element.attrib.items() if key not in LISTS.values()}
    if element.tag in LAYER_KINDS:
        table["type"] = LAYER_KINDS[element.tag]
    for child in element:
        if key := LISTS.get((element.tag, child.tag)):
            table.setdefault(key, []).append(_table(child, points, depth + 1))
        elif child.tag in ("tileset", "object", "tileoffset"):
            table[child.tag] = _table(child, points, depth + 1)
        elif child.tag == "properties":
            table["properties"] = [{"value": each.text, **each.attrib} for each in child]
        elif child.tag in ("polygon", "polyline"):
            points.spend(len(pairs := child.get("points", "").split(maxsplit=MOST_POINTS)))
            table[child.tag] = [{"x": x, "y": y} for x, _, y in (pair.partition(",") for pair in pairs)]
        elif child.tag in ("ellipse", "text"):
            table[child.tag] = True
        elif child.tag == "image":
            embedded = child.findtext("data")
            table["image"] = f"data:,{embedded}" if embedded else child.get("source", "")
            table["transparentcolor"] = child.get("trans", "")
        elif child.tag == "data":
            chunks = [{**chunk.attrib, "data": _tiles(chunk)} for chunk in child.findall("chunk")]
            table |= {**child.attrib, "chunks": chunks, "data": None if chunks else _tiles(child)}
    return table


def _tiles(holder: Element) -> str | None:
    """The oldest form has an element for each tile."""
    return ",".join(tile.get("gid", "0") for tile in holder.findall("tile")) or (holder.text or "").strip() or None
