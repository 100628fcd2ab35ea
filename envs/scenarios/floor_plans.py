"""A map as plain data: its tiles and, on a battle map, the thin walls and doors between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from quintain.envs.engine.battle_map import BATTLE_SPAN, MOST_DOORS, WIDEST_UNIT
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import plain_minus, shown
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.maps import Place, read_map
from quintain.envs.spec.tiles import Legend

MOST_EDGES = 4 * BATTLE_SPAN * BATTLE_SPAN  # twice as many as a map has

Rows = list[int]  # a number for each row, with a bit for each column


class Edge(NamedTuple):
    """The east side of a square, or its south side."""

    x: int
    y: int
    south: bool

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x + (not self.south), self.y + self.south, self.x + 1, self.y + 1


class Door(NamedTuple):
    edges: tuple[Edge, ...]
    is_open: bool


class Passages(NamedTuple):
    """As the engine's `Links` has them."""

    fits: Rows
    east: Rows
    south: Rows
    corner: Rows


@dataclass(frozen=True)
class FloorPlan:
    rows: tuple[str, ...]  # empty if there is no map, or it has a problem
    legend: Legend
    walls: frozenset[Edge] = frozenset()
    doors: tuple[Door, ...] = ()

    @property
    def lists(self) -> dict[str, list[str]]:
        return {"door": [f"door-{number}" for number in range(1, len(self.doors) + 1)]}

    def squares_of(self, symbols: Sequence[str]) -> Rows:
        digits = str.maketrans({symbol: str(int(symbol in symbols)) for symbol in self.legend})
        return [int(row.translate(digits)[::-1], 2) for row in self.rows]

    @cached_property
    def passages(self) -> dict[int, Passages]:
        """For a unit of each span."""
        fits = self.squares_of([symbol for symbol, tile in self.legend.items() if tile.door or not tile.solid])
        found = {1: _linked(fits, self.walls)}
        for span in range(2, WIDEST_UNIT + 1):
            found[span] = _linked(found[span - 1].corner, frozenset())
        return found

    def fits(self, place: Place, span: int) -> bool:
        """Where it can start: not in a wall, and not astride a shut door."""
        x, y = place
        if y >= len(self.rows) or not self.passages[span].fits[y] >> x & 1:
            return False
        inside = [(x + column, y + row) for column in range(span) for row in range(span)]
        if any(self.legend[self.rows[row][column]].solid for column, row in inside):
            return False
        return not any(self._shut.get(square, set()) & {*inside} for square in inside)

    @cached_property
    def _shut(self) -> dict[Place, set[Place]]:
        """For a square, those that lie behind a shut door to its east or south."""
        behind: dict[Place, set[Place]] = {}
        for x, y, south in (edge for door in self.doors if not door.is_open for edge in door.edges):
            behind.setdefault((x, y), set()).add((x + (not south), y + south))
        return behind

    def walk(self, start: Place, span: int = 1, *, through_doors: bool = True) -> Iterator[Place]:
        """The places that a unit can reach, nearest first."""
        _, east, south, _ = self.passages[span]
        seen, shut = {start}, {} if through_doors else self._shut
        for x, y in (queue := [start]):
            yield x, y
            ways = {
                (x, y - 1): y > 0 and south[y - 1] >> x & 1,
                (x, y + 1): south[y] >> x & 1,
                (x - 1, y): x > 0 and east[y] >> x - 1 & 1,
                (x + 1, y): east[y] >> x & 1,
            }
            for place in (place for place, is_linked in ways.items() if is_linked and place not in seen):
                if max(place, (x, y)) not in shut.get(min(place, (x, y)), ()):
                    seen.add(place)
                    queue.append(place)


def _linked(fits: Rows, walls: frozenset[Edge]) -> Passages:
    east, south = [row & row >> 1 for row in fits], [upper & lower for upper, lower in pairwise([*fits, 0])]
    for edge in walls:
        (south if edge.south else east)[edge.y] &= ~(1 << edge.x)
    corner = [top & bottom & down & down >> 1 for (top, bottom), down in zip(pairwise([*east, 0]), south, strict=True)]
    return Passages(fits, east, south, corner)


def read_plan(form: Any, text: str, legend: Legend, problems: Problems) -> FloorPlan:
    """A door takes the place of any wall that it lies on."""
    if not (rows := read_map(text, legend, problems, BATTLE_SPAN)):
        return FloorPlan(rows, legend)
    chains: dict[str, list[tuple[Edge, ...]]] = {"walls": [], "doors": [], "open_doors": []}
    for key, found in chains.items():
        with problems.at(key):
            found += _chains_in(getattr(form, key), len(rows[0]), len(rows))
    doors = [Door(edges, key == "open_doors") for key in ("doors", "open_doors") for edges in chains[key] if edges]
    in_doors = [edge for door in doors for edge in set(door.edges)]
    if len(doors) > MOST_DOORS:
        problems.add("doors", f"there are {len(doors)}, and the limit is {MOST_DOORS}")
    elif len(set(in_doors)) < len(in_doors):
        problems.add("doors", "two of them lie on the same side of a square")
    walls = frozenset(edge for edges in chains["walls"] for edge in edges) - {*in_doors}
    return FloorPlan(rows, legend, walls, tuple(doors[:MOST_DOORS]))


def _chains_in(text: str, width: int, height: int) -> Iterator[tuple[Edge, ...]]:
    left = MOST_EDGES
    for line in filter(str.strip, text.splitlines()):
        edges = tuple(islice(_edges_along(line.strip(), width, height), left + 1))
        if (left := left - max(1, len(edges))) < 0:
            raise InputError(f"together they are longer than the limit of {MOST_EDGES:,} squares")
        yield edges


def _edges_along(line: str, width: int, height: int) -> Iterator[Edge]:
    """The map's own border needs none."""
    words = re.sub(r"[,;()\[\]']", " ", plain_minus(line)).split()
    if len(words) < 4 or len(words) % 2 or not all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
        raise InputError(f"give two or more corners, each as a column and a row, as in 3,0 3,5, not {shown(line)}")
    corners = list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))
    for x, y in corners:
        if not (0 <= x <= width and 0 <= y <= height):
            raise InputError(f"the corner {x},{y} is off the map, whose corners run from 0,0 to {width},{height}")
    for (x, y), (end_x, end_y) in pairwise(corners):
        if x != end_x and y != end_y:
            raise InputError(f"from {x},{y} to {end_x},{end_y} is a slant. Go along a row or a column")
        if 0 < x < width:
            yield from (Edge(x - 1, row, False) for row in range(min(y, end_y), max(y, end_y)))
        if 0 < y < height:
            yield from (Edge(column, y - 1, True) for column in range(min(x, end_x), max(x, end_x)))
