"""Gives a square to each pillar or statue that stands between squares, and so covers the middle of none."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from quintain.envs.importing.layouts import Layout, can_do_without, sides_of
from quintain.envs.importing.source_map import Line, Obstacles, is_loop
from quintain.envs.scenarios.maps import Place

SLIMMEST, STOUTEST = 0.5, 1.5  # squares across


def with_pillars(layout: Layout, obstacles: Obstacles) -> Layout:
    """None is put in a doorway, or where it would close a way."""
    floor = set(layout.floor)
    for outline in [*obstacles.shapes, *filter(is_loop, obstacles.lines)]:
        under = list(_squares_under(outline)) if outline else []
        if floor.issuperset(under):
            floor.difference_update([place for place in under if can_do_without(place, layout, floor)][:1])
    walls = frozenset(wall for wall in layout.walls if floor.issuperset(sides_of(wall)))
    return replace(layout, floor=frozenset(floor), walls=walls)


def _squares_under(outline: Line) -> Iterator[Place]:
    """The nearest to its middle first, and none if it is not the size of a pillar."""
    extents = [(min(each), max(each)) for each in ([at.real for at in outline], [at.imag for at in outline])]
    if all(SLIMMEST <= high - low <= STOUTEST for low, high in extents):
        middle = [(low + high - 1) / 2 for low, high in extents]
        columns, rows = (range(math.floor(low + 0.1), math.ceil(high - 0.1)) for low, high in extents)
        yield from sorted(product(columns, rows), key=lambda place: math.dist(place, middle))
