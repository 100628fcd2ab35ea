"""What the reader of each kind of file hands on. Every length is in squares."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import plain_name, shown, unknown
from quintain.envs.importing.images import Backdrop

MOST_POINTS = 200_000  # of all the walls in a file
FARTHEST = 100_000  # squares from the origin
LOOP_GAP = 0.25  # an outline is closed if its ends are this near
MOST_NAMED = 5
NO_LAYERS = "none"

Line = Sequence[complex]  # each point is its column plus its row times 1j
Mask = NDArray[np.bool_]  # indexed by row and then column


class Part(NamedTuple):
    """The squares of a map that are taken."""

    left: int
    top: int
    width: int
    height: int

    @property
    def corner(self) -> complex:
        return complex(self.left, self.top)

    def meets(self, line: Line) -> bool:
        """The line is measured from this part's corner. Only the box round it is looked at."""
        columns, rows = [point.real for point in line], [point.imag for point in line]
        return min(columns) <= self.width + 1 and min(rows) <= self.height + 1 and min(max(columns), max(rows)) >= -1


class Portal(NamedTuple):
    start: complex
    end: complex
    is_open: bool


@dataclass
class Obstacles:
    """Measured from the corner of the part that is taken."""

    layers: list[str]  # that they came from
    squares: Mask  # that are wholly solid
    lines: list[Line] = field(default_factory=list)
    shapes: list[Line] = field(default_factory=list)  # closed, and solid within
    portals: list[Portal] = field(default_factory=list)


class SourceMap(Protocol):
    size: tuple[int, int]

    @property
    def notes(self) -> list[str]:
        """What a user should know about how it has been read so far."""

    def obstacles(self, layers: Sequence[str], part: Part) -> Obstacles:
        """With no layers named, the file's own signs say which block."""

    def backdrop(self, part: Part) -> Backdrop | None:
        """The map's own image of that part."""


def is_loop(line: Line) -> bool:
    return len(line) > 3 and abs(line[0] - line[-1]) < LOOP_GAP


def named_layers(given: Sequence[str], known: Sequence[str]) -> set[str]:
    """Each may be several, with commas between them, unless a layer's own name has that comma."""
    found: set[str] = set()
    for text in given:
        is_one = plain_name(text) in map(plain_name, known)
        for name in [text] if is_one else text.split(","):
            same = {name} & {*known} or {each for each in known if plain_name(each) == plain_name(name)}
            if not same and plain_name(name) != NO_LAYERS:
                raise InputError(f"--walls: {unknown(name, (shown(each, quote=False) for each in known), 'layer')}")
            found |= same
    return found


def first_few(things: Sequence[str]) -> str:
    return ", ".join(things[:MOST_NAMED]) + f" and {len(things) - MOST_NAMED:,} more" * (len(things) > MOST_NAMED)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
