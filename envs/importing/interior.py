"""Tells a map's playable area from the void round it, which a file of walls leaves just as open."""

from collections import Counter
from typing import NamedTuple

from quintain.envs.importing.layouts import HEADINGS, Layout, around, regions, ways_between
from quintain.envs.scenarios.maps import Place

LEAST_SHARE = 0.06  # of the floor. Anything smaller may be a boulder, or a hut in a field


class Interior(NamedTuple):
    reachable: set[Place]  # the one region that is played in
    inside: set[Place]  # the part of it where units may start


def interior_of(layout: Layout, room_for: int) -> Interior:
    shelter, parts = _shelter(layout), regions(layout.ways)
    large = [part for part in parts if len(part) >= max(room_for, LEAST_SHARE * len(layout.floor))]
    # Shelter counts for far more than size, since the rock beside a cave is often larger than the cave.
    region = max(large, key=lambda part: sum(shelter[each] ** 3 + 0.1 for each in part), default=None)
    region = region or max(parts, key=len, default=set())
    closed = (room for room in layout.rooms if layout.beyond.isdisjoint(each for at in room for each in around(at)))
    indoors = region & {place for room in closed for place in room}
    least = max(2 * room_for, LEAST_SHARE * len(region))
    if len(indoors) >= least:
        return Interior(region, indoors)

    def depth(patch: set[Place]) -> int:
        return sum(shelter[place] == len(HEADINGS) for place in patch)

    # No door closes it off. The squares in line with its entrance are open in one direction.
    sheltered = frozenset(place for place in region if shelter[place] >= len(HEADINGS) - 1)
    cave = max(regions(ways_between(sheltered, layout.walls)), key=depth, default=set())
    return Interior(region, cave if depth(cave) >= least else region)


def _shelter(layout: Layout) -> Counter[Place]:
    """In how many of the four directions a wall comes before the edge of the map."""
    found = Counter[Place]()
    for east, south in HEADINGS:
        exposed: set[Place] = set()
        for x, y in sorted(layout.floor, reverse=east + south > 0):
            ahead = x + east, y + south
            if ahead in layout.beyond or (ahead in exposed and ahead in layout.ways_in_rooms[x, y]):
                exposed.add((x, y))
        found.update(layout.floor - exposed)
    return found
