"""Moves walls and doors that may lie anywhere onto the lines between squares."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from quintain.envs.importing.fine_grid import FINE, Dot, FineGrid, contacts
from quintain.envs.importing.footholds import Footholds
from quintain.envs.importing.layouts import Layout, are_near, sides_of
from quintain.envs.importing.pillars import with_pillars
from quintain.envs.importing.source_map import Mask, Obstacles, Part, Portal, counted, first_few
from quintain.envs.scenarios.floor_plans import Door, Edge
from quintain.envs.scenarios.maps import Place

WAY_ROUND = 5  # steps. With a way this short round a wall's end, nobody needs to squeeze past it


def snapped(obstacles: Obstacles, part: Part) -> tuple[Layout, list[str]]:
    """The layout, and notes on what the grid could not hold."""
    grid = FineGrid(obstacles, part)
    footholds = Footholds(grid)
    dots = footholds.dots
    edges = [Edge(x, y, south) for x, y in sorted(dots) for south in (False, True)]
    edges = [edge for edge in edges if sides_of(edge)[1] in dots]
    passable, portal_at = _passable(edges, grid, footholds)
    # A square that is walled in on every side is a pillar.
    floor = frozenset(place for edge in passable for place in sides_of(edge))
    walls = frozenset(edge for edge in edges if edge not in passable and floor.issuperset(sides_of(edge)))
    leaves = defaultdict[int, list[Edge]](list)
    for edge in sorted(passable & portal_at.keys()):
        leaves[portal_at[edge]].append(edge)
    doors = tuple(Door(tuple(leaves[number]), grid.portals[number].is_open) for number in sorted(leaves))
    layout = Layout(part.width, part.height, floor, walls, doors, frozenset(_beyond(grid, dots, part)))

    middles = [(each.start + each.end) / 2 for number, each in enumerate(grid.portals) if number not in leaves]
    inner = [(int(at.real), int(at.imag)) for at in middles if 0 < at.real < part.width and 0 < at.imag < part.height]
    notes = [
        f"Left out {counted(len(places), thing)} that the grid cannot hold, near {listed_places(places)}."
        for thing, places in (("door", inner), ("narrow passage", footholds.lost_passages))
        if places
    ]
    return with_pillars(layout, obstacles), notes


def listed_places(places: list[Place]) -> str:
    return first_few([f"[{x}, {y}]" for x, y in places])


def _passable(edges: list[Edge], grid: FineGrid, footholds: Footholds) -> tuple[set[Edge], dict[Edge, int]]:
    """Those that a unit can cross, and the portal that would stand in each."""
    ends = {edge: [footholds.dots[place] for place in sides_of(edge)] for edge in edges}
    widths = {edge: footholds.contacts[int(grid.open[a]), int(grid.open[b])] for edge, (a, b) in ends.items()}
    gaps, while_shut = [edge for edge in edges if widths[edge]], contacts(grid.shut)
    walled, barred = (_crossing(gaps, ends, drawn) for drawn in (grid.walls, grid.doors))
    barred |= {edge for edge in gaps if not while_shut[int(grid.shut[ends[edge][0]]), int(grid.shut[ends[edge][1]])]}
    portal_at = _portals_at(sorted(barred), grid.portals)
    passable = {*gaps} - walled - barred | _doorways(portal_at, widths, grid.portals)

    ways = defaultdict[Place, list[Place]](list)
    for edge in [*passable, *sorted({*gaps} - passable, key=lambda edge: (-widths[edge], edge))]:
        one, other = sides_of(edge)
        if edge in passable or not are_near((one, other), ways.__getitem__, WAY_ROUND):
            passable.add(edge)
            ways[one].append(other)
            ways[other].append(one)
    return passable, portal_at


def _crossing(edges: list[Edge], ends: dict[Edge, list[Dot]], drawn: Mask) -> set[Edge]:
    """Those where the straight line between the two footholds meets what is drawn."""
    starts, stops = np.array([ends[edge] for edge in edges], np.float32).reshape(-1, 2, 2).swapaxes(0, 1)
    rows, columns = np.linspace(starts, stops, 2 * FINE).round().astype(np.int32).T
    return {edge for edge, meets in zip(edges, drawn[rows, columns].any(1).tolist(), strict=True) if meets}


def _middle(edge: Edge) -> complex:
    left, top, right, bottom = edge.corners
    return complex(left + right, top + bottom) / 2


def _portals_at(edges: list[Edge], portals: list[Portal]) -> dict[Edge, int]:
    """The nearest to each."""
    starts = np.array([portal.start for portal in portals], complex)
    spans = np.array([portal.end for portal in portals], complex) - starts
    found = {}
    for edge in edges:
        offsets = _middle(edge) - starts
        found[edge] = int(np.argmin(abs(offsets - spans * (offsets / spans).real.clip(0, 1))))
    return found


def _doorways(portal_at: dict[Edge, int], widths: dict[Edge, int], portals: list[Portal]) -> set[Edge]:
    """Each door takes as many edges as it is long, from its middle outwards."""
    beside = defaultdict[int, list[Edge]](list)
    for edge, number in portal_at.items():
        beside[number].append(edge)
    found: set[Edge] = set()
    for number, edges in beside.items():
        start, end, _ = portals[number]
        edges.sort(key=lambda edge: (round(abs(_middle(edge) - (start + end) / 2), 2), -widths[edge]))
        found.update(edges[: max(1, round(abs((end - start).real) + abs((end - start).imag)))])
    return found


def _beyond(grid: FineGrid, dots: dict[Place, Dot], part: Part) -> Iterator[Place]:
    north, south, west, east = (set(each.tolist()) for each in (*grid.shut[[0, -1]], *grid.shut.T[[0, -1]]))
    for (x, y), dot in dots.items():
        exits = ((north, (x, -1)), (south, (x, part.height)), (west, (-1, y)), (east, (part.width, y)))
        piece = int(grid.shut[dot])
        yield from (place for pieces, place in exits if piece and piece in pieces)
