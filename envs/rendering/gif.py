"""Encodes a GIF a frame at a time. Pillow's own `save_all` keeps every frame until the last has come."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from PIL import GifImagePlugin, Image, ImageChops

COLOURS = 64
TRAILER = b";"
ONE_PIXEL = (0, 0, 1, 1)


def gif_pieces(frames: Iterable[Image.Image], milliseconds: int, last_milliseconds: int) -> Iterator[bytes]:
    """The frames are of one size. Each after the first holds only the rectangle that changed."""
    before = None
    for frame, following in pairwise(chain(frames, [None])):
        assert frame is not None
        indexed = frame.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        seen = indexed.convert("RGB")
        if before is None:
            yield from GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})[0]
            box = (0, 0, *frame.size)
        else:
            box = ImageChops.difference(before, seen).getbbox() or ONE_PIXEL
        lasting = last_milliseconds if following is None else milliseconds
        yield from GifImagePlugin.getdata(indexed.crop(box), box[:2], duration=lasting, include_color_table=True)
        before = seen
    yield TRAILER
