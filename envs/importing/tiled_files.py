"""Gathers a Tiled map from its file, its tilesets and its templates, of which only the first must be there."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from quintain.envs.files.disk import is_file
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.importing.documents import Allowance, AnyEntry, Documents, checked
from quintain.envs.importing.source_map import MOST_POINTS, Line, Part
from quintain.envs.importing.tile_numbers import Numbers, tile_numbers
from quintain.envs.importing.tiled_entries import TILE_BITS, Layer, MapEntry, Template, Thing, TileEntry, Tileset
from quintain.envs.importing.tiled_signs import by_name, by_property, first_said
from quintain.envs.importing.tiled_xml import as_json

MOST_LAYERS, MOST_TILES, MOST_THINGS, MOST_TEMPLATES = 256, 20_000_000, 50_000, 1000
ELLIPSE = [(1 + 1j + cmath.rect(1, math.tau * step / 24)) / 2 for step in range(24)]
RECTANGLE = [0, 1, 1 + 1j, 1j]


class Palette(NamedTuple):
    """A tileset, as a map uses it."""

    first: int
    tileset: Tileset
    file: Path  # that holds it
    tiles: dict[int, TileEntry]


@dataclass
class Sheet:
    """A layer that is not a group, with what it inherits from those that it is in."""

    layer: Layer
    groups: tuple[Layer, ...]  # the outermost first
    blocks: list[tuple[int, int, Numbers]] = field(default_factory=list)  # each with its column and row
    things: list[Thing] = field(default_factory=list)

    @property
    def family(self) -> tuple[Layer, ...]:
        return self.layer, *reversed(self.groups)

    @cached_property
    def offset(self) -> complex:
        return sum(complex(each.offsetx, each.offsety) for each in self.family)

    @property
    def opacity(self) -> float:
        return math.prod(each.opacity * each.visible for each in self.family)

    @cached_property
    def signs(self) -> tuple[bool | None, bool | None]:
        """Whether it blocks, by its properties and by its name."""
        names = (by_name(each.name, each.class_) for each in self.family)
        return first_said(*map(by_property, self.family)), first_said(*names)

    def numbers_in(self, part: Part) -> Numbers:
        found = np.zeros((part.height, part.width), np.uint32)
        for column, row, block in self.blocks:
            x, y = column - part.left, row - part.top
            piece = block[max(0, -y) : max(0, part.height - y), max(0, -x) : max(0, part.width - x)]
            found[max(0, y) :, max(0, x) :][: piece.shape[0], : piece.shape[1]] = piece
        return found


CONFINED_TO: ContextVar[Path | None] = ContextVar("folder", default=None)  # where a map's other files must lie


def beside(file: Path, name: str) -> Path:
    path, folder = file.parent / name.replace("\\", "/"), CONFINED_TO.get()
    if folder and not path.resolve().is_relative_to(folder):
        raise InputError(f"it needs {shown(name)}, which is outside this folder. Use quintain import for it")
    return path


class TiledFiles:
    def __init__(self, path: Path, document: dict[str, Any] | Element, documents: Documents) -> None:
        self.path, self._documents = path, documents
        self.map = checked(MapEntry, _table(document))
        if self.map.orientation != "orthogonal":
            raise InputError(f"its orientation is {shown(self.map.orientation)}, and only orthogonal maps have squares")
        self.missing: dict[str, None] = {}  # the names of files, in order
        self._palettes = sorted((self._palette(each, path, each.firstgid) for each in self.map.tilesets), key=_first)
        self._described = np.array([each.first + tile for each in self._palettes for tile in each.tiles], np.int64)
        self._templates: dict[str, Thing] = {}
        self._layers, self._tiles = Allowance(MOST_LAYERS, "layers"), Allowance(MOST_TILES, "tiles in all its layers")
        self._things, self._points = Allowance(MOST_THINGS, "objects"), Allowance(MOST_POINTS, "points in its objects")
        self.sheets = list(self._sheets(self.map.layers, ()))

    def squares(self, pixels: complex) -> complex:
        return complex(pixels.real / self.map.tilewidth, pixels.imag / self.map.tileheight)

    def palette_of(self, number: int) -> Palette | None:
        index = bisect_right(self._palettes, number & TILE_BITS, key=_first)
        return self._palettes[index - 1] if index and number & TILE_BITS else None

    def tile(self, number: int) -> TileEntry | None:
        """Only a tile that has a class, properties or a picture of its own has an entry."""
        palette = self.palette_of(number)
        return palette.tiles.get((number & TILE_BITS) - palette.first) if palette else None

    def described(self, numbers: Numbers) -> Numbers:
        """Those of them that have an entry."""
        return numbers[np.isin(numbers & TILE_BITS, self._described)]

    def outline(self, thing: Thing, sheet: Sheet) -> Line:
        """In squares from Tiled's origin. A rectangle's starts at its top left and goes clockwise."""
        points = [each.at for each in thing.polygon or thing.polyline]
        width, height, pin = thing.width, thing.height, 0j
        if thing.gid:
            palette = self.palette_of(thing.gid)
            tileset = palette.tileset if palette else Tileset()
            width = width or tileset.tilewidth or self.map.tilewidth
            height = height or tileset.tileheight or self.map.tileheight
            pin = _pin(tileset.objectalignment)
        if not points and (width or height) and not thing.text:
            shape = [each - pin for each in (ELLIPSE if thing.ellipse and not thing.gid else RECTANGLE)]
            points = [complex(each.real * width, each.imag * height) for each in shape]
        turn, start = cmath.rect(1, math.radians(thing.rotation)), sheet.offset + thing.at
        return [self.squares(start + point * turn) for point in points]

    def _sheets(self, layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Sheet]:
        for layer in layers:
            self._layers.spend(1)
            if layer.type == "group":
                yield from self._sheets(layer.layers, (*groups, layer))
                continue
            self._things.spend(len(layer.objects))
            sheet = Sheet(layer, groups, things=[self._completed(each) for each in layer.objects])
            self._points.spend(sum(len(each.polygon) + len(each.polyline) for each in sheet.things))
            chunks = layer.chunks or [layer] * (layer.data is not None)
            self._tiles.spend(sum(chunk.width * chunk.height for chunk in chunks))
            sheet.blocks = [(chunk.x, chunk.y, tile_numbers(chunk, layer)) for chunk in chunks]
            yield sheet

    def _completed(self, thing: Thing) -> Thing:
        if not thing.template:
            return thing
        if thing.template not in self._templates:
            Allowance(MOST_TEMPLATES, "templates").spend(len(self._templates) + 1)
            self._templates[thing.template] = self._template(beside(self.path, thing.template))
        pattern = self._templates[thing.template]
        own = {key: getattr(thing, key) for key in thing.model_fields_set}
        return pattern.model_copy(update=own | {"properties": pattern.properties | thing.properties})

    def _template(self, file: Path) -> Thing:
        """It numbers its tile by a tileset of its own, which the map has too under another number."""
        template = self._other_file(Template, file)
        if not template or not template.object.gid or not template.tileset:
            return template.object if template else Thing()
        name = beside(file, template.tileset.source).name
        first = next((each.first for each in self._palettes if each.file.name == name), None)
        gid = template.object.gid + first - template.tileset.firstgid if first else TILE_BITS
        return template.object.model_copy(update={"gid": gid})

    def _palette(self, tileset: Tileset, file: Path, first: int) -> Palette:
        if tileset.source:
            file = beside(file, tileset.source)
            tileset = self._other_file(Tileset, file) or Tileset()
        return Palette(first, tileset, file, {tile.id: tile for tile in tileset.tiles})

    def _other_file(self, kind: type[AnyEntry], file: Path) -> AnyEntry | None:
        if not is_file(file):
            self.missing[file.name] = None
            return None
        try:
            return checked(kind, _table(self._documents.read(file)))
        except InputError as error:
            raise InputError(f"its {kind.__name__.lower()} {shown(file.name)}: {error}") from None


def _table(document: dict[str, Any] | Element) -> dict[str, Any]:
    return document if isinstance(document, dict) else as_json(document)


def _first(palette: Palette) -> int:
    return palette.first


def _pin(alignment: str) -> complex:
    """The point of a tile object that its place refers to, as shares of its width and height."""
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    return complex(across, 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5)
