"""Opens and saves a map's own image."""

import binascii
import math
import warnings
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from quintain.envs.files.errors import InputError

MOST_PIXELS = 175_000_000  # just under the number at which Pillow gives up
WIDEST_IMAGE = 4096  # pixels, of one that has to be made anew
BAND = 128  # rows that are scaled at a time, so that a huge image is never copied whole
SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}  # those that the board shows
WITHOUT_IT = "Add --no-image to do without it"


class Backdrop(NamedTuple):
    picture: Image.Image  # at most WIDEST_IMAGE across
    file: bytes
    suffix: str


def from_base64(text: str, what: str) -> bytes:
    try:
        return binascii.a2b_base64(text.partition(",")[2] if text.startswith("data:") else text)
    except ValueError:
        raise InputError(f"{what} is damaged: it is not valid base64") from None


def open_image(source: bytes | Path, what: str, most: int = MOST_PIXELS) -> Image.Image:
    """Its size is checked before any of it is unpacked."""
    too_large = InputError(
        f"{what} takes it over the limit of {MOST_PIXELS // 1_000_000} million pixels. "
        "Export it with fewer pixels to a square, or add --no-image"
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            file = BytesIO(source) if isinstance(source, bytes) else source
            with Image.open(file, formats=[*SUFFIXES, "GIF", "BMP"]) as image:
                if image.width * image.height <= most:
                    image.load()
                    return image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(f"{what} is damaged, or is not a PNG, JPEG, WebP, GIF or BMP. {WITHOUT_IT}") from None
    raise too_large


def part_of_image(file: bytes, shares: tuple[float, float, float, float]) -> Backdrop:
    """Its left, top, right and bottom are shares of the whole. If that is all of it, the file is kept as it is."""
    whole = open_image(file, "its image")
    kind = whole.format or ""
    left, top, right, bottom = (share * length for share, length in zip(shares, whole.size * 2, strict=True))
    scale = min(1, WIDEST_IMAGE / max(right - left, bottom - top))
    size = max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale))
    picture, step = Image.new("RGBA" if whole.has_transparency_data else "RGB", size), (bottom - top) / size[1]
    for row in range(0, size[1], BAND):
        rows = min(BAND, size[1] - row)
        start, end = top + row * step, min(bottom, top + (row + rows) * step)
        band = whole.crop((0, int(start), whole.width, math.ceil(end))).convert(picture.mode)
        box = left, start - int(start), right, end - int(start)
        picture.paste(band.resize((size[0], rows), Image.Resampling.BOX, box), (0, row))
    if shares == (0, 0, 1, 1) and kind in SUFFIXES:
        return Backdrop(picture, file, SUFFIXES[kind])
    return saved(picture, "JPEG" if kind == "JPEG" else "PNG")


def saved(picture: Image.Image, kind: str = "PNG") -> Backdrop:
    picture.save(file := BytesIO(), kind, quality=92, compress_level=3)
    return Backdrop(picture, file.getvalue(), SUFFIXES[kind])
