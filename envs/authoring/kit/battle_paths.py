"""Paths on a battle map. They lead through doors, shut or open."""

from typing import Any

from quintain.envs.authoring.kit.battle_map import blocks, fits, has_line_from, in_the_way, occupant, span
from quintain.envs.authoring.kit.records import BattleSetup, BattleState, BattleUnit, Placed
from quintain.envs.authoring.kit.units import fills_space, is_known
from quintain.envs.engine.battle_map import has_bit, walls_leave_room
from quintain.envs.engine.battle_routes import (
    Hindrance,
    Route,
    add_goal,
    clear_route,
    hinder_block,
    measure_from,
    new_route,
    spread_route,
)
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import HERE, NO_PATH, beside
from quintain.envs.engine.jit.compiling import rule


@rule
def begin_route(route: Route, setup: BattleSetup, unit: BattleUnit, slow_tiles: int, barred_tiles: int) -> None:
    """Starts a search in which walls, and the kinds of tile whose bits are set, are in the unit's way."""
    clear_route(route, setup.battle_map, unit.span, slow_tiles, barred_tiles)


@rule
def hinder(route: Route, setup: BattleSetup, x: int, y: int, width: int, hindrance: int) -> None:
    """Lays a `Hindrance` on a square block of that width."""
    hinder_block(route, setup.battle_map, x, y, width, hindrance)


@rule
def aim_beside(route: Route, state: BattleState, setup: BattleSetup, unit: BattleUnit, goal: Placed) -> None:
    """Each place that is not crowded or barred so far, and from which the unit would touch the goal, ends the route."""
    field = setup.battle_map
    for y in range(max(0, goal.at.y - unit.span), min(goal.at.y + span(goal) + 1, field.height)):
        for x in range(max(0, goal.at.x - unit.span), min(goal.at.x + span(goal) + 1, field.width)):
            is_free = has_bit(route.passable, x, y) and not has_bit(route.crowded, x, y)
            if is_free and has_line_from(state, setup, x, y, unit.span, goal):
                add_goal(route, x, y)


@rule
def aim_onto(route: Route, setup: BattleSetup, unit: BattleUnit, goal: Placed) -> None:
    """Each place where the unit would overlap the goal ends the route, barred or not."""
    for y in range(goal.at.y - unit.span + 1, goal.at.y + span(goal)):
        for x in range(goal.at.x - unit.span + 1, goal.at.x + span(goal)):
            if walls_leave_room(setup.battle_map, unit.span, x, y):
                add_goal(route, x, y)


@rule
def follow_route(
    route: Route, state: BattleState, setup: BattleSetup, unit: BattleUnit, goal: Placed, last: int
) -> int:
    """Fills `steps` for an agent, and returns the unit's own, counting `last` at the route's end.

    Of equal paths, the agent prefers the straightest toward `goal`.
    """
    paths = state.scratchpad.paths
    measure_from(route, setup.battle_map, paths, unit.at.x, unit.at.y, last)
    for direction in range(HERE + 1):
        x, y = beside(unit, direction)
        across, down = x - goal.at.x + (unit.span - span(goal)) // 2, y - goal.at.y + (unit.span - span(goal)) // 2
        paths.slant[direction] = across * across + down * down
    return paths.steps[HERE]


@rule
def path_length(state: Any, setup: BattleSetup, unit: BattleUnit, goal: Placed) -> int:
    route, holder = new_route(), occupant(state, setup, goal.at.x, goal.at.y)
    begin_route(route, setup, unit, setup.battle_map.slow_kinds, 0)
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_known(other, unit.side) and blocks(setup, other, unit):
            hinder(route, setup, other.at.x, other.at.y, other.span, Hindrance.BARRED)
    if holder == NOBODY or holder == unit.id or not is_known(state.units[holder], unit.side):
        aim_onto(route, setup, unit, goal)
        return follow_route(route, state, setup, unit, goal, 0)
    aim_beside(route, state, setup, unit, state.units[holder])
    return follow_route(route, state, setup, unit, state.units[holder], 1)


@rule
def measure_paths(state: Any, setup: BattleSetup, unit: BattleUnit, goal: Placed) -> int:
    steps, route = path_length(state, setup, unit, goal), new_route()
    if steps != NO_PATH:
        return steps
    begin_route(route, setup, unit, setup.battle_map.slow_kinds, 0)
    aim_onto(route, setup, unit, goal)
    return follow_route(route, state, setup, unit, goal, 0)


@rule
def is_underfoot(state: Any, setup: BattleSetup, unit: BattleUnit) -> bool:
    return not fills_space(setup, unit) and in_the_way(state, setup, unit, unit.at.x, unit.at.y) != NOBODY


@rule
def make_room(state: Any, setup: BattleSetup, unit: BattleUnit) -> bool:
    if in_the_way(state, setup, unit, unit.at.x, unit.at.y) == NOBODY:
        return False
    route, field, spreading, steps = new_route(), setup.battle_map, True, 0
    begin_route(route, setup, unit, 0, 0)
    add_goal(route, unit.at.x, unit.at.y)
    while spreading:
        spreading, steps = spread_route(route, field), steps + 1
        reach = steps if spreading else field.width + field.height  # a full room overflows through its walls
        for y in range(max(0, unit.at.y - reach), min(unit.at.y + reach + 1, field.height)):
            for x in range(max(0, unit.at.x - reach), min(unit.at.x + reach + 1, field.width)):
                is_there = (has_bit(route.reached, x, y) or not spreading) and fits(state, setup, unit, x, y)
                if is_there and in_the_way(state, setup, unit, x, y) == NOBODY:
                    unit.at.x, unit.at.y = x, y
                    return True
    return True


@rule
def with_a_route(state: BattleState, one: Any = 0, other: Any = 0, x: int = 0, y: int = 0) -> Any:
    raise ValueError("on a battle map, a search of your own begins with new_route and begin_route")
