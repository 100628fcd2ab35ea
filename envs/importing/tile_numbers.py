"""Unpacks the numbers of a Tiled layer's tiles."""

import sys
import zlib

import numpy as np
from numpy.typing import NDArray

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.importing.images import from_base64
from quintain.envs.importing.tiled_entries import Chunk, Layer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Numbers = NDArray[np.uint32]  # indexed by row and then column
EITHER_HEADER = zlib.MAX_WBITS | 32  # gzip's or zlib's


def tile_numbers(chunk: Chunk, layer: Layer) -> Numbers:
    count, what = chunk.width * chunk.height, f"the layer {shown(layer.name)}"
    try:
        if layer.encoding == "base64" and isinstance(chunk.data, str):
            numbers = np.frombuffer(_unpacked(from_base64(chunk.data, what), layer.compression, 4 * count + 4), "<u4")
        else:
            listed = chunk.data.rstrip(",").split(",") if isinstance(chunk.data, str) else chunk.data
            numbers = np.fromiter(map(_tile_number, listed), np.uint32)
    except InputError:
        raise
    except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError):
        raise InputError(f"{what} is damaged: its tiles cannot be read") from None
    if len(numbers) != count:
        held = "more" if len(numbers) > count else "fewer"
        raise InputError(f"{what} is damaged: it holds {held} tiles than its {chunk.width} by {chunk.height}")
    return numbers.reshape(chunk.height, chunk.width)


def _tile_number(value: str | int) -> int:
    if not 0 <= (number := int(value)) < 1 << 32:
        raise OverflowError
    return number


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """It stops at `most` bytes, however many are packed."""
    if compression not in ("", "gzip", "zlib", "zstd"):
        raise InputError(f"unknown compression {shown(compression)}. Save it with gzip, zlib, Zstandard or none")
    if not compression:
        return packed
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(EITHER_HEADER)
    unpacked = unpacker.decompress(packed, most)
    if len(unpacked) < most and not unpacker.eof:
        raise ValueError("cut short")
    return unpacked
