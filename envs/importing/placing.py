"""Finds two camps on a map, a short walk apart, and a place in its own camp for each of the newcomers."""

from collections.abc import Iterable
from itertools import product

from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.importing.layouts import Layout, regions, spreading
from quintain.envs.importing.newcomers import Newcomers
from quintain.envs.scenarios.floor_plans import FloorPlan
from quintain.envs.scenarios.maps import Place

APART = 10  # steps between the camps, where there is room
ELBOW_ROOM, SMALLEST_ARENA = 3, 16  # squares for each one that is stood on, and in all, for a fight in one room


def starting_places(layout: Layout, plan: FloorPlan, inside: set[Place], newcomers: Newcomers) -> list[Place]:
    """For the first unit of each troop. Its copies will gather round it."""
    inside = {place for place in inside & layout.floor if plan.fits(place, 1)}
    arena = max((room & inside for room in layout.rooms), key=len, default=set())
    ways = layout.ways_in_rooms
    if len(arena) < max(SMALLEST_ARENA, ELBOW_ROOM * newcomers.squares):
        arena, ways = max((region & inside for region in regions(layout.ways)), key=len, default=set()), layout.ways
    if len(arena) < newcomers.squares:
        raise _cramped(newcomers)
    widest = max(troop.span for troop in newcomers.troops)
    camps = dict(zip(SIDES, _camps(_roamed(arena, plan, widest) or arena, ways, plan), strict=True))

    places, taken = {}, set[Place]()
    for index, troop in sorted(enumerate(newcomers.troops), key=lambda each: -each[1].span):
        near = [place for place, _ in spreading(camps[troop.side], ways.__getitem__)]
        near.sort(key=lambda place: place not in arena)
        for copy in range(troop.number):
            blocks = ((place, _block(place, troop.span)) for place in near if plan.fits(place, troop.span))
            if not (free := next((each for each in blocks if taken.isdisjoint(each[1])), None)):
                raise _cramped(newcomers)
            taken.update(free[1])
            if not copy:
                places[index] = free[0]
    return [places[index] for index in sorted(places)]


def _cramped(newcomers: Newcomers) -> InputError:
    return InputError(
        f"it has no open area with room for the party and its foes, who take {newcomers.squares} squares. "
        "Check which layers block with --walls, or take another part with --crop"
    )


def _block(place: Place, span: int) -> Iterable[Place]:
    return list(product(range(place[0], place[0] + span), range(place[1], place[1] + span)))


def _roamed(arena: set[Place], plan: FloorPlan, span: int) -> set[Place]:
    """The largest part of it that a unit of that span can walk about in."""
    left, largest = {place for place in arena if plan.fits(place, span)}, set[Place]()
    while len(left) > len(largest):
        reached = left.intersection(plan.walk(min(left), span))
        left, largest = left - reached, max(largest, reached, key=len)
    return largest


def _camps(arena: set[Place], ways: dict[Place, list[Place]], plan: FloorPlan) -> list[Place]:
    """On either side of its middle, and the western one first."""
    centre = sum(complex(*place) for place in arena) / len(arena)

    def is_roomy(place: Place) -> bool:
        return min(place) > 0 and plan.fits((place[0] - 1, place[1] - 1), 3)

    def farthest(start: Place, most: int) -> Place:
        near = (place for place, _ in spreading(start, ways.__getitem__, most) if place in arena)
        # Open ground is worth a step or so, and a fight goes across the board rather than down it.
        return max(
            near, key=lambda at: abs(complex(*at) - complex(*start)) + 1.5 * is_roomy(at) + abs(at[0] - start[0]) / 100
        )

    middle = min(sorted(arena), key=lambda place: abs(complex(*place) - centre) - 2 * is_roomy(place))
    first = farthest(middle, APART // 2)
    second = farthest(first, APART)
    if abs(complex(*first) - complex(*second)) < APART / 2:  # the first was on a short side of the room
        first = farthest(second, APART)
    return sorted([first, second])
