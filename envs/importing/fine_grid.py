"""Draws a map's walls on a grid far finer than its squares, and finds the pieces into which they cut each square."""

from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from quintain.envs.importing.documents import Allowance
from quintain.envs.importing.source_map import Line, Mask, Obstacles, Part, Portal
from quintain.envs.scenarios.maps import Place

FINE = 16  # dots to a square
BERTH = 2  # dots kept clear on each side of a wall, which closes any crack under about 0.4 of a square
MARGIN = 8  # dots drawn beyond the border, so that a wall along it counts
MOST_LENGTH = 200_000  # squares, of all the walls together
SLIT = 0.01  # squares. A door no longer than this has no direction
JAMB, SILL = 0.19, 0.3  # squares: how far a doorway stops short of its door's ends, and reaches out from its faces

Labels = NDArray[np.int32]  # for each dot, the number of its piece, or 0
Dot = tuple[int, int]  # its row and column


class FineGrid:
    def __init__(self, obstacles: Obstacles, part: Part) -> None:
        self._part = part
        shapes = [shape for shape in obstacles.shapes if len(shape) > 1 and part.meets(shape)]
        lines = [pair for line in obstacles.lines for pair in pairwise(line) if part.meets(pair)]
        self.portals = [
            each for each in obstacles.portals if abs(each.end - each.start) > SLIT and part.meets(each[:2])
        ]
        leaves = [portal[:2] for portal in self.portals]
        outlines = (pair for shape in shapes for pair in pairwise([*shape, shape[0]]))
        length = sum(abs(end - start) for start, end in [*lines, *leaves, *outlines])
        Allowance(MOST_LENGTH, "squares of wall, end to end").spend(length)

        filled, doors = self._drawn([], shapes), _thickened(self._drawn(list(leaves), []))
        walls = _thickened(self._drawn(list(lines), []) | filled)
        solid = obstacles.squares.repeat(FINE, 0).repeat(FINE, 1)
        doorways = _trimmed(self._drawn([], [_doorway(portal) for portal in self.portals]))
        near_walls, near_doors = (_trimmed(ndimage.binary_dilation(each, iterations=BERTH)) for each in (walls, doors))
        self.walls, self.doors = _trimmed(walls), _trimmed(doors)
        self.covered = obstacles.squares | _trimmed(filled)[FINE // 2 - 1 :: FINE, FINE // 2 - 1 :: FINE]
        self.sides = _pieces(~(self.walls | self.doors))  # these reach right up to the walls
        self.shut = _pieces(~(near_walls | near_doors | solid))  # where a unit can be while the doors are shut
        self.open = _pieces(~((near_walls & ~doorways) | solid))  # and while they are open

    def _drawn(self, lines: list[Line], shapes: list[Line]) -> Mask:
        image = Image.new("1", (self._part.width * FINE + 2 * MARGIN, self._part.height * FINE + 2 * MARGIN))
        pen = ImageDraw.Draw(image)
        for line in lines:
            pen.line(_dots(line), 1)
        for shape in shapes:
            pen.polygon(_dots(shape), 1)
            pen.line(_dots([*shape, shape[0]]), 1)
        return np.array(image, bool)


def _dots(line: Line) -> list[tuple[int, int]]:
    return [(round(point.real * FINE) + MARGIN, round(point.imag * FINE) + MARGIN) for point in line]


def _thickened(drawn: Mask) -> Mask:
    """Two dots wide, so that a wall on a grid line lies evenly in the squares on both sides."""
    drawn[:-1] |= drawn[1:]
    drawn[:, :-1] |= drawn[:, 1:]
    return drawn


def _trimmed(drawn: Mask) -> Mask:
    return drawn[MARGIN:-MARGIN, MARGIN:-MARGIN]


def _doorway(portal: Portal) -> Line:
    """It is cleared, since a door may be narrow, and some programs run the wall straight through it."""
    length, middle = abs(portal.end - portal.start), (portal.start + portal.end) / 2 - (1 + 1j) / (2 * FINE)
    along, half = (portal.end - portal.start) / length, max(length / 2 - JAMB, 1 / FINE)
    return [middle + along * complex(*each) for each in ((-half, -SILL), (half, -SILL), (half, SILL), (-half, SILL))]


def _pieces(free: Mask) -> Labels:
    """No piece crosses from one square into another."""
    within_a_square = np.zeros((3, 3, 3, 3), bool)
    within_a_square[1, 1] = ndimage.generate_binary_structure(2, 1)
    labels: Labels = ndimage.label(by_square(free), within_a_square)[0]
    return labels.swapaxes(1, 2).reshape(free.shape)


def by_square(dots: NDArray[np.generic]) -> NDArray[np.int32]:
    """Indexed by a square's row and column, and then by a dot's within it."""
    return dots.reshape(len(dots) // FINE, FINE, -1, FINE).swapaxes(1, 2).astype(np.int32)


def contacts(labels: Labels) -> Counter[tuple[int, int]]:
    """For each piece and one in the next square to the east or south, the number of dots along which they touch."""
    found = Counter[tuple[int, int]]()
    for turned in (labels, labels.T):
        before, after = turned[FINE - 1 : -1 : FINE].astype(np.int64), turned[FINE::FINE]
        pairs, counts = np.unique((before << 32 | after)[(before > 0) & (after > 0)], return_counts=True)
        found.update(
            {divmod(pair, 1 << 32): count for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)}
        )
    return found


def squares_of(labels: Labels) -> dict[int, Place]:
    numbers = np.arange(labels.size // FINE**2, dtype=np.int32).reshape(len(labels) // FINE, -1)
    owners = np.zeros(labels.max() + 1, np.int32)
    owners[labels] = numbers.repeat(FINE, 0).repeat(FINE, 1)
    width = numbers.shape[1]
    return {piece: (owner % width, owner // width) for piece, owner in enumerate(owners.tolist()) if piece}
