"""Turns thin walls into solid squares, for a game that has only those."""

from dataclasses import replace
from typing import NamedTuple

from quintain.envs.importing.interior import Interior
from quintain.envs.importing.layouts import Layout, around, can_do_without, edge_between, sides_of
from quintain.envs.scenarios.floor_plans import Edge
from quintain.envs.scenarios.maps import Place


class Thickened(NamedTuple):
    layout: Layout
    shut_doors: set[Place]  # the squares in which they stand
    left_out: list[Edge]  # walls that could not be filled in on either side without closing a way


def thickened(layout: Layout, interior: Interior) -> Thickened:
    floor = set(layout.floor)
    room_size = {place: len(room) for room in layout.rooms for place in room}

    def worth(place: Place) -> tuple[bool, bool, int]:
        """The void is given up first, and then the larger room."""
        return place in interior.reachable, place in interior.inside, -room_size[place]

    def fill(place: Place) -> None:
        if place not in interior.reachable or can_do_without(place, layout, floor):
            floor.remove(place)

    def is_missing(wall: Edge) -> bool:
        return floor.issuperset(sides_of(wall))

    walls = sorted(layout.walls)
    for choice in (0, 1, 0):  # the last, because filling the far side of one wall may have freed a square
        for wall in filter(is_missing, walls):
            fill(sorted(sides_of(wall), key=worth)[choice])
    for corner in [place for place in sorted(floor) if _is_corner(place, layout, floor)]:
        fill(corner)

    def is_framed(place: Place) -> int:
        return sum(each not in floor for each in around(place))

    shut = (sides_of(edge) for door in layout.doors if not door.is_open for edge in door.edges)
    doors = {max(sides[::-1], key=is_framed) for sides in shut if floor.issuperset(sides)}
    solid = replace(layout, floor=frozenset(floor), walls=frozenset())
    return Thickened(solid, doors, list(filter(is_missing, walls)))


def _is_corner(place: Place, layout: Layout, floor: set[Place]) -> bool:
    """It is the notch that is left where two walls meet, if both were filled in on the outside."""
    x, y = place
    return any(
        (column, row) in floor
        and all(
            each not in floor and edge_between(each, (column, row)) in layout.walls for each in ((column, y), (x, row))
        )
        for column in (x - 1, x + 1)
        for row in (y - 1, y + 1)
    )
