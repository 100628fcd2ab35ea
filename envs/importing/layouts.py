"""A map on the grid, before it is any game's."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from quintain.envs.scenarios.floor_plans import Door, Edge
from quintain.envs.scenarios.maps import Place

HEADINGS = ((0, -1), (0, 1), (-1, 0), (1, 0))
DETOUR = 6  # steps. A square may be filled only if those beside it are left this near to each other

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    floor: frozenset[Place]  # every other square is solid
    walls: frozenset[Edge]
    doors: tuple[Door, ...]
    beyond: frozenset[Place]  # just off the map, where no wall closes its border

    @cached_property
    def door_edges(self) -> frozenset[Edge]:
        return frozenset(edge for door in self.doors for edge in door.edges)

    @cached_property
    def doorways(self) -> frozenset[Place]:
        return frozenset(place for edge in self.door_edges for place in sides_of(edge))

    @cached_property
    def ways(self) -> dict[Place, list[Place]]:
        """The squares that are a step from each, if every door is open."""
        return ways_between(self.floor, self.walls)

    @cached_property
    def ways_in_rooms(self) -> dict[Place, list[Place]]:
        return ways_between(self.floor, self.walls | self.door_edges)

    @cached_property
    def rooms(self) -> list[set[Place]]:
        return regions(self.ways_in_rooms)


def around(place: Place) -> list[Place]:
    return [(place[0] + east, place[1] + south) for east, south in HEADINGS]


def sides_of(edge: Edge) -> tuple[Place, Place]:
    return (edge.x, edge.y), (edge.x + (not edge.south), edge.y + edge.south)


def edge_between(one: Place, other: Place) -> Edge:
    return Edge(*min(one, other), one[0] == other[0])


def ways_between(floor: frozenset[Place], barred: Iterable[Edge]) -> dict[Place, list[Place]]:
    ways = {place: [each for each in around(place) if each in floor] for place in sorted(floor)}
    for one, other in map(sides_of, barred):
        if one in floor and other in floor:
            ways[one].remove(other)
            ways[other].remove(one)
    return ways


def spreading(start: Node, ways: Callable[[Node], Iterable[Node]], most: int = -1) -> Iterator[tuple[Node, int]]:
    """Everything within `most` steps, or any number, with its steps. The nearest come first."""
    steps = {start: 0}
    for node in (queue := [start]):
        yield node, steps[node]
        for other in ways(node) if steps[node] != most else ():
            if other not in steps:
                steps[other] = steps[node] + 1
                queue.append(other)


def are_near(nodes: Iterable[Node], ways: Callable[[Node], Iterable[Node]], most: int) -> bool:
    """All of them are within that many steps of the first."""
    left = dict.fromkeys(nodes)
    for node, _ in spreading(next(iter(left)), ways, most) if left else ():
        left.pop(node, None)
        if not left:
            break
    return not left


def can_do_without(place: Place, layout: Layout, floor: set[Place]) -> bool:
    """Of the floor that is left, that square could be solid without closing a doorway or any other way."""

    def ways(start: Place) -> list[Place]:
        return [each for each in layout.ways[start] if each in floor and each != place]

    return place not in layout.doorways and are_near(ways(place), ways, DETOUR)


def regions(ways: dict[Place, list[Place]]) -> list[set[Place]]:
    found, seen = [], set[Place]()
    for start in (place for place in ways if place not in seen):
        found.append({place for place, _ in spreading(start, ways.__getitem__)})
        seen |= found[-1]
    return found
