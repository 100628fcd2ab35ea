"""Chooses, for each square that walls cut into pieces, the one piece in which a unit stands.

Squares are joined only where their chosen pieces touch, so no choice can open a closed room. A poor one can close a
corridor, so squares along a narrow or slanting passage are given to it.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from quintain.envs.importing.fine_grid import FINE, Dot, FineGrid, by_square, contacts, squares_of
from quintain.envs.importing.layouts import are_near, spreading
from quintain.envs.scenarios.maps import Place

DETOUR = 8  # steps. A passage that saves no more than this is not worth a square
NOOK = 3  # squares, which a passage may cut off from the room beside it
ROUNDS = 4
FAR = 10_000

_rows, _columns = np.indices((FINE, FINE)).reshape(2, -1)
# Just off the middle, so that a wall through the middles of squares leaves them all on the same side.
OFF_MIDDLE = np.hypot(_rows - 7.2, _columns - 7.1).astype(np.float32)


class Footholds:
    def __init__(self, grid: FineGrid) -> None:
        self._grid, self._squares = grid, squares_of(grid.open)
        self.contacts = contacts(grid.open)
        self._touching = defaultdict[int, list[int]](list)
        for one, other in self.contacts:
            self._touching[one].append(other)
            self._touching[other].append(one)
        self.dots = _middles(grid)
        self._chosen = {place: int(grid.open[dot]) for place, dot in self.dots.items()}
        self._settled: set[Place] = set()
        for _ in range(ROUNDS):
            if not sum(map(self._clear, self._passages())):
                break

    @property
    def lost_passages(self) -> list[Place]:
        """Where each is that joins two places of some size, between which the grid has no way."""
        region: dict[int, int] = {}
        for start in (piece for piece in self._chosen.values() if piece not in region):
            region |= {piece: start for piece, _ in spreading(start, self._ways)}
        lost = {
            frozenset((region[path[0]], region[path[-1]])): self._squares[path[len(path) // 2]]
            for path in self._passages()
            if region[path[0]] != region[path[-1]] and not self._is_nook(path[0]) and not self._is_nook(path[-1])
        }
        return sorted(lost.values())

    def _is_chosen(self, piece: int) -> bool:
        return self._chosen.get(self._squares[piece]) == piece

    def _ways(self, piece: int) -> Iterator[int]:
        return filter(self._is_chosen, self._touching[piece])

    def _is_nook(self, piece: int) -> bool:
        return len(list(islice(spreading(piece, self._ways), NOOK + 1))) <= NOOK

    def _passages(self) -> list[list[int]]:
        """Chains of pieces, the shortest first, that lead from a chosen one to another through some that are not."""
        came_from = dict.fromkeys(self._chosen.values(), 0)
        for piece in (queue := list(came_from)):
            for other in (each for each in self._touching[piece] if each not in came_from):
                came_from[other] = piece
                queue.append(other)

        def back_from(piece: int) -> Iterator[int]:
            while piece:
                yield piece
                piece = came_from[piece]

        meetings = (pair for pair in self.contacts if came_from.get(pair[0]) or came_from.get(pair[1]))
        paths = ([*reversed([*back_from(one)]), *back_from(other)] for one, other in meetings)
        return sorted((path for path in paths if path[0] != path[-1]), key=len)

    def _clear(self, path: list[int]) -> bool:
        """Gives the passage its squares, if it is needed and that cuts no other way."""
        ends, places = (path[0], path[-1]), [self._squares[piece] for piece in path]
        changes = {self._squares[piece]: piece for piece in path if not self._is_chosen(piece)}
        if len(set(places)) < len(places) or not all(map(self._is_chosen, ends)) or self._settled & changes.keys():
            return False
        if are_near(ends, self._ways, len(path) + DETOUR):
            return False
        before = {place: self._chosen.get(place, 0) for place in changes}
        given_up = set(before.values()) - {0}
        flanks = [self._flanks(piece, given_up) for piece in given_up]
        self._chosen |= changes
        rooms = ([piece for piece in flank if not self._is_nook(piece)] for flank in flanks)
        if all(are_near(pieces, self._ways, len(path) + DETOUR) for pieces in rooms):
            self.dots |= {place: self._dot_in(place, piece) for place, piece in changes.items()}
            self._settled |= changes.keys()
            return True
        for place, piece in before.items():
            self._chosen[place] = piece
            if not piece:
                del self._chosen[place]
        return False

    def _flanks(self, piece: int, given_up: set[int]) -> list[int]:
        """The pieces that are joined to each other through this one, and others that are given up with it."""
        reached = spreading(piece, lambda each: self._ways(each) if each in given_up else (), 2)
        return [each for each, _ in reached if each not in given_up]

    def _dot_in(self, place: Place, piece: int) -> Dot:
        top, left = place[1] * FINE, place[0] * FINE
        window = np.s_[top : top + FINE, left : left + FINE]
        is_elsewhere, is_in_door = self._grid.open[window].ravel() != piece, self._grid.shut[window].ravel() == 0
        row, column = divmod(int(np.argmin(OFF_MIDDLE + FAR * (2 * is_elsewhere + is_in_door))), FINE)
        return top + row, left + column


def _middles(grid: FineGrid) -> dict[Place, Dot]:
    """The clear dot nearest to each square's middle, and on its side of every wall. A square with none is solid."""
    sides, clear = (by_square(each).reshape(*grid.covered.shape, -1) for each in (grid.sides, grid.shut))
    middles = np.where(sides > 0, OFF_MIDDLE, FAR).argmin(2, keepdims=True)
    is_fit = (clear > 0) & (sides == np.take_along_axis(sides, middles, 2))
    best = np.where(is_fit, OFF_MIDDLE, FAR).argmin(2).tolist()
    squares = np.argwhere(is_fit.any(2) & ~grid.covered).tolist()
    return {(x, y): (y * FINE + best[y][x] // FINE, x * FINE + best[y][x] % FINE) for y, x in squares}
