"""Paints a Tiled map from the pictures of its tiles, objects and image layers."""

import math
import re
from pathlib import Path

import numpy as np
from PIL import Image

from quintain.envs.files.disk import is_file
from quintain.envs.files.names import shown
from quintain.envs.importing.documents import Allowance
from quintain.envs.importing.images import (
    MOST_PIXELS,
    WIDEST_IMAGE,
    WITHOUT_IT,
    Backdrop,
    from_base64,
    open_image,
    saved,
)
from quintain.envs.importing.source_map import Line, Part
from quintain.envs.importing.tiled_entries import FLIPPED_ACROSS, FLIPPED_DOWN, TILE_BITS, TRANSPOSED, Pictured
from quintain.envs.importing.tiled_files import RECTANGLE, Sheet, TiledFiles, beside

MOST_PAINT = 500_000_000  # pixels
LEAST_STROKE = 1000  # pixels that take as long as laying any one tile does
OVERHANG = 8  # squares from which a tall or wide tile may reach into the part
TURNS = {
    TRANSPOSED: Image.Transpose.TRANSPOSE,
    FLIPPED_ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    FLIPPED_DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}


class Painter:
    def __init__(self, files: TiledFiles, part: Part) -> None:
        self._files, self._part = files, part
        self._cell = min(max(files.map.tilewidth, files.map.tileheight), WIDEST_IMAGE // max(part[2:]))
        self._size = part.width * self._cell, part.height * self._cell
        self._pictures: dict[tuple[Path, str], Image.Image | None] = {}
        self._pixels_left, self._has_paint = MOST_PIXELS, False
        self._paint = Allowance(MOST_PAINT, f"pixels to paint. {WITHOUT_IT}")

    def painted(self) -> Backdrop | None:
        """None if none of its pictures is there."""
        whole = self._canvas = Image.new("RGBA", self._size, _colour(self._files.map.backgroundcolor))
        for sheet in (each for each in self._files.sheets if each.opacity):
            self._canvas = whole if sheet.opacity == 1 else self._new_canvas()
            self._lay_picture(sheet)
            self._lay_tiles(sheet)
            self._lay_things(sheet)
            if self._canvas is not whole:
                fading = [round(level * sheet.opacity) for level in range(256)]
                self._canvas.putalpha(self._canvas.getchannel("A").point(fading))
                whole.alpha_composite(self._canvas)
        return saved(whole) if self._has_paint else None

    def _new_canvas(self) -> Image.Image:
        self._paint.spend(math.prod(self._size))
        return Image.new("RGBA", self._size)

    def _lay_picture(self, sheet: Sheet) -> None:
        if picture := self._picture(sheet.layer, self._files.path):
            corners = (complex(each.real * picture.width, each.imag * picture.height) for each in RECTANGLE)
            self._stretch(picture, [self._files.squares(sheet.offset + each) for each in corners])

    def _lay_tiles(self, sheet: Sheet) -> None:
        part, shift, cell = self._part, self._files.squares(sheet.offset), self._cell
        left, top = part.left - round(shift.real) - OVERHANG, part.top - round(shift.imag) - 1
        numbers = sheet.numbers_in(Part(left, top, part.width + OVERHANG + 1, part.height + OVERHANG + 1))
        stamps = {number: self._stamp(number) for number in np.unique(numbers).tolist()}
        for row, column in np.argwhere(numbers).tolist():
            if stamp := stamps[int(numbers[row, column])]:
                foot = (complex(left + column, top + row + 1) + shift + stamp[1] - part.corner) * cell
                self._lay(stamp[0], round(foot.real), round(foot.imag) - stamp[0].height)

    def _stamp(self, number: int) -> tuple[Image.Image, complex] | None:
        """The tile at the size that it is painted, and its offset in squares."""
        tile, palette = self._tile(number), self._files.palette_of(number)
        if not tile or not palette:
            return None
        fills_square = palette.tileset.tilerendersize == "grid"
        extent = (1 + 1j if fills_square else self._files.squares(complex(*tile.size))) * self._cell
        size = max(1, round(extent.real)), max(1, round(extent.imag))
        self._paint.spend(4 * math.prod(size))  # as much again as it takes to keep
        return tile.resize(size, Image.Resampling.BOX), self._files.squares(palette.tileset.tileoffset.at)

    def _lay_things(self, sheet: Sheet) -> None:
        things = [thing for thing in sheet.things if thing.gid and thing.visible and not thing.polygon + thing.polyline]
        for thing in sorted(things, key=lambda each: each.y) if sheet.layer.draworder == "topdown" else things:
            corners = self._files.outline(thing, sheet)
            is_in_view = corners and self._part.meets([each - self._part.corner for each in corners])
            if is_in_view and (tile := self._tile(thing.gid)):
                self._stretch(tile, corners)

    def _stretch(self, picture: Image.Image, corners: Line) -> None:
        """Its corners, clockwise from the top left, go to those points."""
        points = [(corner - self._part.corner) * self._cell for corner in corners]
        across, down = [point.real for point in points], [point.imag for point in points]
        left, top = max(0, math.floor(min(across))), max(0, math.floor(min(down)))
        size = min(self._size[0], math.ceil(max(across))) - left, min(self._size[1], math.ceil(max(down))) - top
        east, south = points[1] - points[0], points[3] - points[0]
        if min(size) <= 0 or abs((east.conjugate() * south).imag) < 1:
            return
        self._paint.spend(math.prod(picture.size) // 4 + math.prod(size))
        if (shrink := int(min(picture.width / abs(east), picture.height / abs(south)))) > 1:
            picture = picture.reduce(shrink)
        east, south, start = east / picture.width, south / picture.height, points[0] - complex(left, top)
        back = np.linalg.inv(np.array([np.real([east, south, start]), np.imag([east, south, start]), [0, 0, 1]]))
        self._lay(picture.transform(size, Image.Transform.AFFINE, back[:2].ravel().tolist()), left, top)

    def _lay(self, picture: Image.Image, left: int, top: int) -> None:
        if -picture.width < left < self._size[0] and -picture.height < top < self._size[1]:
            self._paint.spend(max(LEAST_STROKE, math.prod(picture.size)))
            self._canvas.alpha_composite(picture, (max(0, left), max(0, top)), (max(0, -left), max(0, -top)))
            self._has_paint = True

    def _tile(self, number: int) -> Image.Image | None:
        if not (palette := self._files.palette_of(number)):
            return None
        tileset, entry = palette.tileset, self._files.tile(number)
        if entry and (picture := self._picture(entry, palette.file)):
            left, top, width, height = entry.x, entry.y, entry.width or picture.width, entry.height or picture.height
        elif tileset.tilewidth and tileset.tileheight and (picture := self._picture(tileset, palette.file)):
            width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
            columns = tileset.columns or max(1, (picture.width - tileset.margin + gap) // (width + gap))
            row, column = divmod((number & TILE_BITS) - palette.first, columns)
            left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        else:
            return None
        if left + width > picture.width or top + height > picture.height:
            return None
        self._paint.spend(width * height)
        tile = picture.crop((left, top, left + width, top + height))
        for turn in (turn for bit, turn in TURNS.items() if number & bit):
            tile = tile.transpose(turn)
        return tile

    def _picture(self, entry: Pictured, file: Path) -> Image.Image | None:
        if entry.image and (file, entry.image) not in self._pictures:
            self._pictures[file, entry.image] = self._opened(entry, file)
        return self._pictures.get((file, entry.image))

    def _opened(self, entry: Pictured, file: Path) -> Image.Image | None:
        if entry.image.startswith("data:"):
            what = f"the picture in {shown(entry.name)}"
            picture = open_image(from_base64(entry.image, what), what, self._pixels_left)
        elif is_file(path := beside(file, entry.image)):
            picture = open_image(path, f"its picture {shown(path.name)}", self._pixels_left)
        else:
            self._files.missing[path.name] = None
            return None
        self._pixels_left -= picture.width * picture.height
        if any(key := _colour(entry.transparentcolor)):
            picture = picture.convert("RGB")
            picture.info["transparency"] = key[:3]
        return picture if picture.mode == "RGBA" else picture.convert("RGBA")


def _colour(text: str) -> tuple[int, ...]:
    """Tiled puts any alpha first. What is no colour is clear."""
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.lower())
    return tuple(bytes.fromhex(found[2] + (found[1] or "ff"))) if found else (0, 0, 0, 0)
