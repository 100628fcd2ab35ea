"""Reads the walls of a Tiled map."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.importing.images import Backdrop
from quintain.envs.importing.source_map import NO_LAYERS, Mask, Obstacles, Part, counted, first_few, named_layers
from quintain.envs.importing.tile_numbers import Numbers
from quintain.envs.importing.tiled_entries import Thing
from quintain.envs.importing.tiled_files import Sheet, TiledFiles
from quintain.envs.importing.tiled_image import Painter
from quintain.envs.importing.tiled_signs import by_name, by_property, first_said

LEAST_FLOOR = 0.2  # of a map. If one stretch of tiles covers that much, they are its floor, and bare squares are void


class TiledMap:
    def __init__(self, files: TiledFiles) -> None:
        self._files, self._remarks = files, list[str]()
        self._whole = self._extent() if files.map.infinite else Part(0, 0, files.map.width, files.map.height)
        self.size = self._whole.width, self._whole.height
        if not all(self.size):
            raise InputError("it has no squares")

    @property
    def notes(self) -> list[str]:
        names = first_few([shown(name) for name in self._files.missing])
        return self._remarks + [f"It was read without these files, which were not found: {names}."] * bool(names)

    def obstacles(self, layers: Sequence[str], part: Part) -> Obstacles:
        files, part = self._files, self._from_origin(part)
        named = named_layers(layers, [each.name for sheet in files.sheets for each in sheet.family])
        found = Obstacles([], np.zeros((part.height, part.width), bool))
        floor = np.zeros_like(found.squares)
        for sheet in files.sheets:
            # What the user names is the last word. Without that, each tile and object may speak for itself.
            verdict = any(each.name in named for each in sheet.family) if layers else None
            shift = files.squares(sheet.offset)
            numbers = sheet.numbers_in(Part(part.left - round(shift.real), part.top - round(shift.imag), *part[2:]))
            walls = self._wall_tiles(sheet, verdict)
            things = [each for each in sheet.things if first_said(verdict, self._blocks(sheet, each.gid, each))]
            found.squares |= np.isin(numbers, walls)
            floor |= numbers > 0
            for thing in things:
                outline = [point - part.corner for point in files.outline(thing, sheet)]
                (found.lines if thing.polyline else found.shapes).append(outline)
            found.layers += [sheet.layer.name] * bool(len(walls) or things)
        if not layers and not found.layers:
            raise InputError(self._cannot_tell())
        found.squares |= self._void(floor & ~found.squares, found.squares)
        return found

    def backdrop(self, part: Part) -> Backdrop | None:
        return Painter(self._files, self._from_origin(part)).painted()

    def _from_origin(self, part: Part) -> Part:
        return part._replace(left=part.left + self._whole.left, top=part.top + self._whole.top)

    def _extent(self) -> Part:
        """An infinite map is as large as its tiles, or failing those its objects."""
        points: list[complex] = []
        for x, y, block in (each for sheet in self._files.sheets for each in sheet.blocks if each[2].any()):
            columns, rows = np.flatnonzero(block.any(0)), np.flatnonzero(block.any(1))
            points += [complex(x + columns[0], y + rows[0]), complex(x + columns[-1] + 1, y + rows[-1] + 1)]
        outlines = (self._files.outline(thing, sheet) for sheet in self._files.sheets for thing in sheet.things)
        points = points or [point for outline in outlines for point in outline] or [0]
        across, down = [point.real for point in points], [point.imag for point in points]
        left, top = math.floor(min(across)), math.floor(min(down))
        return Part(left, top, math.ceil(max(across)) - left, math.ceil(max(down)) - top)

    def _wall_tiles(self, sheet: Sheet, verdict: bool | None) -> Numbers:
        """The numbers of those that block, anywhere in the layer."""
        used = np.unique(np.concatenate([np.zeros(1, np.uint32), *(each[2].ravel() for each in sheet.blocks)]))[1:]
        if verdict is not None:
            return used if verdict else used[:0]
        described = self._files.described(used)
        own = np.array([self._blocks(sheet, number) for number in described.tolist()], bool)
        return np.setdiff1d(used, described[~own]) if self._blocks(sheet, 0) else described[own]

    def _blocks(self, sheet: Sheet, number: int, thing: Thing | None = None) -> bool:
        """A property counts for more than a name, and what is said of an object for more than what is of its layer."""
        tile, layer_property, layer_name = self._files.tile(number), *sheet.signs
        properties = by_property(thing) if thing else None, layer_property, by_property(tile) if tile else None
        classes = (by_name(each.type, each.class_) for each in (thing, tile) if each)
        return bool(first_said(*properties, layer_name, *classes))

    def _void(self, floor: Mask, walls: Mask) -> Mask:
        void = ~floor & ~walls
        stretches = np.bincount(ndimage.label(floor)[0].ravel())[1:]
        has_picture = any(sheet.layer.image for sheet in self._files.sheets)
        if has_picture or not void.any() or stretches.max(initial=0) < LEAST_FLOOR * floor.size:
            return np.zeros_like(void)
        self._remarks.append(f"Where no layer has a tile, the map is solid: {counted(int(void.sum()), 'square')}.")
        return void

    def _cannot_tell(self) -> str:
        lines = ["nothing in it says what is a wall. Its layers are:"]
        for sheet in self._files.sheets:
            tiles = sum(int(np.count_nonzero(block)) for _, _, block in sheet.blocks)
            held = counted(len(sheet.things), "object") if sheet.things else counted(tiles, "tile")
            groups = "".join(f", in {shown(group.name)}" for group in reversed(sheet.groups))
            lines.append(f"  {shown(sheet.layer.name)}: {'a picture' if sheet.layer.image else held}{groups}")
        advice = f"Name those that block with --walls NAME, or take open ground with --walls {NO_LAYERS}."
        return "\n".join([*lines, *self.notes, advice])
