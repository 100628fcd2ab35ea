"""The way to a foe, through allies and round difficult ground."""

from quintain.envs.authoring import (
    NO_PATH,
    NOBODY,
    Hindrance,
    Route,
    aim_beside,
    aim_onto,
    begin_route,
    blocks,
    distance,
    follow_route,
    hinder,
    new_route,
    ranking_of,
    rule,
)
from quintain.envs.games.fifth_edition.rules.movement import can_pass, is_sharing
from quintain.envs.games.fifth_edition.rules.speed import WATER, movement_left, slow_tiles, speed_of
from quintain.envs.games.fifth_edition.rules.status import can_fly
from quintain.envs.games.fifth_edition.rules.zones import DIFFICULT, has_difficult_zone, hazards_at
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit

EVERY_TILE = 0xFF


@rule
def routes(state: State, setup: Setup, target: int) -> None:
    measure(state, setup, state.units[state.actor], target)


@rule
def measure(state: State, setup: Setup, unit: Unit, target: int) -> None:
    """The goal is any foe that is standing, or with none in sight, where one was last seen.

    Where others bar every way, it is as if they did not.
    """
    route, ranking, sheet = new_route(), ranking_of(state), setup.sheets[unit.id]
    sees_a_foe = ranking.foe_count > 0 and not state.units[ranking.foes[0]].down
    nearest = state.units[target if target != NOBODY else ranking.foes[0] if ranking.foe_count else unit.id]
    barred = EVERY_TILE & ~WATER if sheet.speed == 0 and not can_fly(setup, unit) else 0
    for is_clear in (False, True):
        begin_route(route, setup, unit, slow_tiles(setup, unit), barred)
        if not is_clear:
            lay_obstacles(route, state, setup, unit)
        for index in range(setup.unit_count):
            other = state.units[index]
            if index != target and (target != NOBODY or other.side == unit.side or other.out or other.down):
                continue
            if other.hidden and other.side != unit.side:
                if not sees_a_foe:
                    aim_onto(route, setup, unit, other.last_seen)
            elif is_clear or unit.shares_space:
                aim_onto(route, setup, unit, other)
            else:
                aim_beside(route, state, setup, unit, other)
        if follow_route(route, state, setup, unit, nearest, 0 if is_clear else 1) != NO_PATH:
            return


@rule
def lay_obstacles(route: Route, state: State, setup: Setup, unit: Unit) -> None:
    """The way leads through another unit only if there is the movement to come out on its far side."""
    is_own_turn, speed = state.turn.unit == unit.id, speed_of(state, setup, unit)
    left = movement_left(state, setup, speed) if is_own_turn else speed
    is_within_another = is_own_turn and is_sharing(state, setup, unit)
    for index in range(setup.unit_count):
        other = state.units[index]
        if blocks(setup, other, unit) and (other.side == unit.side or not other.hidden):
            can_cross = is_within_another or 2 * (unit.span + other.span - 1) + distance(unit, other) <= left
            hindrance = Hindrance.CROWDED if can_cross and can_pass(setup, unit, other) else Hindrance.BARRED
            hinder(route, setup, other.at.x, other.at.y, other.span, hindrance)
    for place in range(state.zone_count if has_difficult_zone(state, setup) else 0):
        zone = state.zones[place]
        reach = setup.sheets[zone.source].powers[zone.power].size
        for y in range(max(0, zone.at.y - reach), min(zone.at.y + reach + 1, setup.board.height)):
            for x in range(max(0, zone.at.x - reach), min(zone.at.x + reach + 1, setup.board.width)):
                if hazards_at(state, setup, unit, x, y) & DIFFICULT:
                    hinder(route, setup, x, y, 1, Hindrance.SLOW)
