"""What depends on several units of a scenario, or on its map."""

from typing import Any

from quintain.envs.authoring import SIDES, SOUND, on_board, paths_of, rule, tile_at
from quintain.envs.games.triumvene.faults import Fault
from quintain.envs.games.triumvene.rules.terrain import is_hazard, is_solid
from quintain.envs.games.triumvene.state import MOST_DOORS, Setup, State
from quintain.envs.games.triumvene.tables import BUILDS, WEAPONS
from quintain.envs.games.triumvene.vocabulary import PARTY, Terrain

SIDE_COUNT = len(SIDES)
LEFTWARD = 2**63 - 1  # a row's last column is its sign, which a shift would copy


@rule
def arrange(opening: State, setup: Setup) -> int:
    """For an exported game's own line-ups, which are one encounter in which to defeat all."""
    order_turns(setup)
    encounter, someone_hides = setup.encounters[0], False
    for index in range(setup.unit_count):
        unit, sheet = opening.units[index], setup.sheets[index]
        unit.last_seen.x, unit.last_seen.y, someone_hides = unit.at.x, unit.at.y, someone_hides or unit.hidden
        for number in range(sheet.waypoint_count):
            x, y = sheet.waypoints[number].x, sheet.waypoints[number].y
            if not on_board(setup, x, y) or is_solid(tile_at(setup, x, y)):
                return Fault.PATROL
    encounter.timers[0].turns = setup.rounds
    encounter.alerted = opening.alerted = setup.house_rules.both_players or not someone_hides
    if read_terrain(setup) > MOST_DOORS:
        return Fault.DOORS
    return SOUND if can_meet(opening, setup) else Fault.NO_WAY


@rule
def order_turns(setup: Setup) -> None:
    """The party, then the opposition."""
    place = 0
    for side in range(SIDE_COUNT):
        for index in range(setup.unit_count):
            if setup.sides[index] == side:
                setup.order[place], setup.place_in_order[index], place = index, place, place + 1


@rule
def read_terrain(setup: Setup) -> int:
    """Notes what is not floor, the hazards, and whether solid spaces meet at a corner. Returns the number of doors."""
    doors = above = 0
    setup.solids_meet = False
    for y in range(setup.board.height):
        solids = hazards = furnished = 0
        for x in range(setup.board.width):
            tile = tile_at(setup, x, y)
            doors += Terrain.OPEN_DOOR <= tile <= Terrain.DOOR
            solids, hazards = solids | is_solid(tile) << x, hazards | is_hazard(tile) << x
            furnished |= (tile != Terrain.FLOOR) << x
        setup.solids_meet |= (above << 1 & solids | solids << 1 & above) != 0
        setup.hazards[y], setup.furnished[y], above = hazards, furnished, solids
    return doors


@rule
def can_meet(opening: State, setup: Setup) -> bool:
    """The party's characters can walk to every foe."""
    reached, height, is_growing = paths_of(opening).reached, setup.board.height, True
    for y in range(height):
        reached[y] = 0
    for index in range(setup.unit_count):
        unit = opening.units[index]
        reached[unit.at.y] |= (unit.side == PARTY and not setup.sheets[index].ward) << unit.at.x
    while is_growing:
        is_growing = False
        for y in range(height):
            for x in range(setup.board.width):
                beside = reached[y] << 1 | reached[y] >> 1 & LEFTWARD | reached[max(y - 1, 0)]
                if ((beside | reached[min(y + 1, height - 1)]) & ~reached[y] & setup.board.open[y]) >> x & 1:
                    reached[y], is_growing = reached[y] | 1 << x, True
    for index in range(setup.unit_count):
        unit = opening.units[index]
        if unit.side != PARTY and not reached[unit.at.y] >> unit.at.x & 1:
            return False
    return True


def roster() -> list[dict[str, Any]]:
    """Each build as it is, hidden, and with any one weapon."""
    kits: list[dict[str, Any]] = [{}, {"hidden": True}, *({"weapons": [weapon]} for weapon in WEAPONS)]
    return [{}, *({"build": name} | kit for name in BUILDS for kit in kits)]
