"""Holds each field of a position to its declared range, and finds the line that took it outside."""

import ctypes
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FrameType
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.fields import SHORT_HIGH, SHORT_LOW, Record
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import members, offset_of
from quintain.envs.engine.jit.primitives import shorts_at
from quintain.envs.files.tracebacks import is_authors

OVERFLOWED = "a counter overflowed its declared range"

Shorts = NDArray[np.int16]
Place = tuple[str, int | None]


class OutOfRange(OverflowError):
    """The position has been put back as it was, so that the request can be played again to find the cause."""


class Ranges:
    """For one scenario. A position is read as a row of 16-bit numbers, and `limits` has their lows and their highs."""

    known: ClassVar[WeakValueDictionary[int, "Ranges"]] = WeakValueDictionary()

    def __init__(self, state: type[Core], lists: Mapping[str, Sequence[str]], position_bytes: int) -> None:
        size = position_bytes // 2
        self.limits, self._names = np.array([[SHORT_LOW] * size, [SHORT_HIGH] * size], np.int16), [""] * size
        for offset, name, low, high in _fields(state, lists, -POSITION_START, ""):
            self.limits[:, offset // 2], self._names[offset // 2] = (low, high), name
        self.address = self.limits.ctypes.data
        self.known[self.address] = self

    def position_at(self, state: int) -> Shorts:
        return np.ctypeslib.as_array((ctypes.c_int16 * len(self._names)).from_address(state + POSITION_START))

    def strays(self, position: Shorts) -> dict[int, str]:
        lows, highs = self.limits
        return {
            place: f"{self._names[place]} is {position[place]}, outside {lows[place]} to {highs[place]}"
            for place in np.flatnonzero((position < lows) | (position > highs)).tolist()
        }


def _fields(
    record: type[Record], lists: Mapping[str, Sequence[str]], start: int, path: str
) -> Iterator[tuple[int, str, int, int]]:
    for member in members(record):
        field, stride = member.field, ctypes.sizeof(member.item_storage)
        for index in range(len(lists[field.keyed_by]) if field.keyed_by else field.length or 1):
            offset = start + offset_of(record, member.name) + index * stride
            name = f"{path}{member.name}[{index}]" if field.length else f"{path}{member.name}"
            if member.is_record and field.stored:
                inner = f"{lists['unit'][index]}'s " if member.name == "units" else f"{name}."
                yield from _fields(member.item, lists, offset, inner)
            elif stride == 2 and offset >= 0:
                yield offset, name, field.low, len(lists[field.refers_to]) - 1 if field.refers_to else field.high


@rule
def has_strayed(state: int, setup: CoreSetup) -> bool:
    position, lows = shorts_at(state + POSITION_START).values, shorts_at(setup.ranges).values
    highs, strayed = shorts_at(setup.ranges + setup.position_bytes).values, False
    for place in range(min(setup.position_bytes // 2, SHORT_HIGH)):  # the limit spares each index its check
        strayed |= (position[place] < lows[place]) | (position[place] > highs[place])
    return strayed


def last_writers(position: Shorts, play: Callable[[], object]) -> dict[int, Place]:
    """Plays uncompiled, and notes which of the author's lines changed each number last."""
    writers: dict[int, Place] = {}
    before, lines = position.copy(), list[Place]()  # a line for each of the author's rules that is under way

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if not is_authors(frame.f_code.co_filename):
            return None
        writers.update(dict.fromkeys(np.flatnonzero(position != before).tolist(), lines[-1]) if lines else {})
        before[:] = position
        if event != "call":
            lines.pop()
        if event != "return":
            lines.append((frame.f_code.co_filename, frame.f_lineno))
        return watch

    tracer = sys.gettrace()
    sys.settrace(watch)
    try:
        play()
    finally:
        sys.settrace(tracer)
    return writers
