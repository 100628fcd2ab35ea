"""The parts of a Tiled map that matter here, named as its JSON format names them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.envs.files.names import plain_name
from quintain.envs.importing.documents import Entry, Many
from quintain.envs.importing.source_map import FARTHEST

MOST_TILESETS = 256
FARTHEST_PIXEL = 10_000_000
TILE_BITS = 0x0FFFFFFF  # of a tile's number. Those above say how it is turned
FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29


def _by_name(properties: object) -> object:
    """They are a list, or before Tiled 1.2 a table."""
    if isinstance(properties, list):
        properties = {each.get("name"): each.get("value") for each in properties if _is_property(each)}
    return {plain_name(name): value for name, value in properties.items()} if isinstance(properties, dict) else {}


def _is_property(each: object) -> bool:
    return isinstance(each, dict) and isinstance(each.get("name"), str)


Squares = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
Length = Annotated[int, Field(ge=0, le=FARTHEST)]
Pixels = Annotated[float, Field(ge=-FARTHEST_PIXEL, le=FARTHEST_PIXEL)]
Number = Annotated[int, Field(ge=0, lt=1 << 32)]
Share = Annotated[float, Field(ge=0, le=1)]


class Described(Entry):
    name: str = ""
    type: str = ""  # a layer's kind, and anything else's class
    class_: str = Field(default="", alias="class")
    properties: Annotated[dict[str, Any], BeforeValidator(_by_name)] = Field(default_factory=dict)


class Pictured(Described):
    image: str = ""  # a path, or the picture itself as a data URL
    transparentcolor: str = ""


class Spot(Entry):
    x: Pixels = 0
    y: Pixels = 0

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)


class Thing(Described, Spot):
    """What Tiled calls an object."""

    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0  # clockwise, in degrees
    gid: Number = 0
    visible: bool = True
    ellipse: bool = False
    text: Any = None
    polygon: Many[Spot] = Field(default_factory=list)
    polyline: Many[Spot] = Field(default_factory=list)
    template: str = ""


class Chunk(Entry):
    x: Squares = 0
    y: Squares = 0
    width: Length = 0
    height: Length = 0
    data: Any = None


class Layer(Pictured, Chunk):
    visible: bool = True
    opacity: Share = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    draworder: str = "topdown"
    chunks: Many[Chunk] = Field(default_factory=list)
    objects: Many[Thing] = Field(default_factory=list)
    layers: "Many[Layer]" = Field(default_factory=list)


class TileEntry(Pictured):
    id: Number
    x: Length = 0  # these four choose a part of its own image
    y: Length = 0
    width: Length = 0
    height: Length = 0


def _listed(tiles: object) -> object:
    """Before Tiled 1.2 they were a table, by number."""
    if isinstance(tiles, dict):
        return [{**tile, "id": number} for number, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


class Tileset(Pictured):
    firstgid: Number = 1
    source: str = ""
    tilewidth: Length = 0
    tileheight: Length = 0
    margin: Length = 0
    spacing: Length = 0
    columns: Length = 0
    tileoffset: Spot = Spot()
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: Annotated[Many[TileEntry], BeforeValidator(_listed)] = Field(default_factory=list)


class Template(Entry):
    object: Thing
    tileset: Tileset | None = None


class MapEntry(Entry):
    orientation: str = "orthogonal"
    infinite: bool = False
    width: Length
    height: Length
    tilewidth: Annotated[Length, Field(gt=0)]
    tileheight: Annotated[Length, Field(gt=0)]
    backgroundcolor: str = ""
    layers: Many[Layer]
    tilesets: Many[Tileset] = Field(default_factory=list, max_length=MOST_TILESETS)
