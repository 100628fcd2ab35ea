"""Sight, steps and doors on a battle map. `map.py` hands its questions on to these."""

from collections.abc import Callable
from typing import Any

from quintain.envs.authoring.kit.records import BattleSetup, BattleState, BattleUnit, Placed
from quintain.envs.authoring.kit.units import fills_space, is_ally, is_down, is_foe, is_known
from quintain.envs.engine.battle_map import (
    BATTLE_SPAN,
    NO_LINE,
    WALL,
    gap_between,
    line_cover,
    linked_ways,
    next_door,
    tile_on,
    walls_leave_room,
    ways_past_doors,
)
from quintain.envs.engine.core import DIRECTION_COUNT
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import HERE, beside
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import Function
from quintain.envs.engine.jit.primitives import Planes, by_record_class, or_else
from quintain.envs.engine.menu import offer


def on_battle_maps(special: Callable[..., Any]) -> Callable[[Function], Function]:
    """Makes a rule give way to `special` in a game that is played on battle maps."""
    return lambda usual: or_else((BattleSetup, BattleState, BattleUnit), special, usual)


def _span_in(record: type) -> Callable[[Any], int]:
    return (lambda unit: unit.span) if issubclass(record, BattleUnit) else (lambda space: 1)


span = by_record_class(_span_in)


@rule
def distance(one: Placed, other: Placed) -> int:
    return gap_between(one.at.x, one.at.y, span(one), other.at.x, other.at.y, span(other))


@rule
def gap_at(unit: BattleUnit, x: int, y: int, other: Placed) -> int:
    """The distance, if the unit's top left square were at `x` and `y`."""
    return gap_between(x, y, unit.span, other.at.x, other.at.y, span(other))


@rule
def is_open(setup: BattleSetup, x: int, y: int) -> bool:
    return walls_leave_room(setup.battle_map, 1, x, y)


@rule
def tile_at(setup: BattleSetup, x: int, y: int) -> int:
    return tile_on(setup.battle_map, x, y)


@rule
def tiles_under(setup: BattleSetup, unit: BattleUnit, x: int, y: int) -> int:
    """A bit for each kind of tile that the unit would stand on there. It must fit."""
    kinds = 0
    for row in range(y, y + unit.span):
        for column in range(x, x + unit.span):
            kinds |= 1 << tile_on(setup.battle_map, column, row)
    return kinds


@rule
def cover_from(state: BattleState, setup: BattleSetup, x: int, y: int, width: int, target: Placed) -> int:
    """What the map gives against a block of squares, along the clearest line from any of them to any of its own."""
    return 0 if setup.battle_map.is_bare else _clearest(state, setup, x, y, width, target, 0)


@rule
def _clearest(state: BattleState, setup: BattleSetup, x: int, y: int, width: int, target: Placed, enough: int) -> int:
    """It stops at the first line with no more cover than `enough`."""
    best, end, size = NO_LINE, target.at, span(target)
    for start_y in range(y, y + width):
        for start_x in range(x, x + width):
            for end_y in range(end.y, end.y + size):
                for end_x in range(end.x, end.x + size):
                    best = min(best, line_cover(setup.battle_map, state.doors, start_x, start_y, end_x, end_y))
                    if best <= enough:
                        return best
    return best


@rule
def has_line_from(state: BattleState, setup: BattleSetup, x: int, y: int, width: int, target: Placed) -> bool:
    return setup.battle_map.is_bare or _clearest(state, setup, x, y, width, target, NO_LINE - 1) != NO_LINE


@rule
def has_line(state: BattleState, setup: BattleSetup, one: Placed, other: Placed) -> bool:
    """No wall or shut door is between them."""
    return has_line_from(state, setup, one.at.x, one.at.y, span(one), other)


@rule
def cover(state: Any, setup: BattleSetup, attacker: Placed, target: Placed) -> int:
    best = cover_from(state, setup, attacker.at.x, attacker.at.y, span(attacker), target)
    if best or distance(attacker, target) <= 1:
        return best
    # In halves of a square, from the attacker's centre.
    x, y = 2 * attacker.at.x + span(attacker), 2 * attacker.at.y + span(attacker)
    across, down = 2 * target.at.x + span(target) - x, 2 * target.at.y + span(target) - y
    for index in range(setup.unit_count):
        other = state.units[index]
        east, south = 2 * other.at.x + other.span - x, 2 * other.at.y + other.span - y
        is_between = 0 < east * across + south * down < across * across + down * down
        in_line = is_between and abs(east * down - south * across) < other.span * max(abs(across), abs(down))
        if in_line and not (is_down(other) or other.hidden) and distance(attacker, other) and distance(other, target):
            return 1
    return 0


@rule
def blocks(setup: BattleSetup, other: BattleUnit, unit: BattleUnit) -> bool:
    """The unit cannot stop on the other's squares."""
    return other.id != unit.id and fills_space(setup, other) and not (other.shares_space or unit.shares_space)


@rule
def occupant(state: Any, setup: BattleSetup, x: int, y: int) -> int:
    for index in range(setup.unit_count):
        unit = state.units[index]
        if 0 <= x - unit.at.x < unit.span and 0 <= y - unit.at.y < unit.span and fills_space(setup, unit):
            return index
    return NOBODY


@rule
def in_the_way(state: Any, setup: BattleSetup, unit: BattleUnit, x: int, y: int) -> int:
    """Another unit that fills some of the squares which this one would fill there, or NOBODY. It may be hidden."""
    for index in range(setup.unit_count):
        other = state.units[index]
        if gap_at(unit, x, y, other) == 0 and blocks(setup, other, unit):
            return index
    return NOBODY


@rule
def fits(state: BattleState, setup: BattleSetup, unit: BattleUnit, x: int, y: int) -> bool:
    """Walls and shut doors leave room for the unit with its top left square there."""
    if not walls_leave_room(setup.battle_map, unit.span, x, y):
        return False
    return unit.span == 1 or next_door(setup.battle_map, state.doors, False, x, y, unit.span, HERE) == 0


@rule
def door_directions(state: BattleState, setup: BattleSetup, unit: BattleUnit, is_open: bool) -> int:
    """A bit for each direction in which a step would pass a door that is open, or that is shut."""
    return ways_past_doors(setup.battle_map, state.doors, is_open, unit.at.x, unit.at.y, unit.span)


@rule
def clear_directions(state: BattleState, setup: BattleSetup, unit: BattleUnit) -> int:
    """A bit for each direction in which walls and shut doors allow a step."""
    ways = linked_ways(setup.battle_map, unit.span, unit.at.x, unit.at.y)
    return ways & ~door_directions(state, setup, unit, False) if setup.battle_map.door_count else ways


@rule
def swing_door(state: Any, setup: BattleSetup, unit: BattleUnit, direction: int) -> bool:
    """Opens a shut door that way, or else shuts an open one. False if there is none, or if a unit stands in it."""
    field = setup.battle_map
    if not (linked_ways(field, unit.span, unit.at.x, unit.at.y) >> direction) & 1:
        return False
    door = next_door(field, state.doors, False, unit.at.x, unit.at.y, unit.span, direction)
    door = door or next_door(field, state.doors, True, unit.at.x, unit.at.y, unit.span, direction)
    if door == 0:
        return False
    state.doors[door - 1] = not state.doors[door - 1]
    for index in range(setup.unit_count):
        other = state.units[index]
        if not (other.out or fits(state, setup, other, other.at.x, other.at.y)):
            state.doors[door - 1] = True
            return False
    return True


@rule
def directions_into(unit: BattleUnit, other: BattleUnit) -> int:
    """A bit for each direction in which a step would leave the unit on some of the other's squares."""
    ways = 0
    for direction in range(DIRECTION_COUNT if distance(unit, other) <= 1 else 0):
        x, y = beside(unit, direction)
        ways |= (gap_at(unit, x, y, other) == 0) << direction
    return ways


@rule
def free_directions(state: Any, setup: BattleSetup, unit: BattleUnit) -> int:
    free = clear_directions(state, setup, unit)
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_known(other, unit.side) and blocks(setup, other, unit):
            free &= ~directions_into(unit, other)
    return free


@rule
def step(state: Any, setup: BattleSetup, unit: BattleUnit, direction: int) -> bool:
    x, y = beside(unit, direction % DIRECTION_COUNT)
    if not (clear_directions(state, setup, unit) >> direction % DIRECTION_COUNT) & 1:
        return False
    other = in_the_way(state, setup, unit, x, y)
    if other != NOBODY:
        state.units[other].hidden &= state.units[other].side == unit.side
        return False
    unit.at.x, unit.at.y = x, y
    return True


@rule
def step_price(state: Any, setup: BattleSetup, verb: int, target: int) -> int:
    unit = state.units[state.actor]
    if not setup.verbs[verb].steps:
        return 1
    x, y = beside(unit, target)
    is_there = walls_leave_room(setup.battle_map, unit.span, x, y)
    return 2 if is_there and tiles_under(setup, unit, x, y) & setup.battle_map.slow_kinds else 1


@rule
def foes_beside(state: Any, setup: BattleSetup, unit: BattleUnit) -> int:
    count = 0
    for index in range(setup.unit_count):
        other = state.units[index]
        count += distance(unit, other) <= 1 and is_foe(unit, other) and has_line(state, setup, unit, other)
    return count


@rule
def offer_foes(state: Any, setup: BattleSetup, verb: int, reach: int) -> None:
    unit = state.units[state.actor]
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_foe(unit, other) and max(1, distance(unit, other)) <= reach and has_line(state, setup, unit, other):
            offer(state, verb, index)


@rule
def offer_allies(state: Any, setup: BattleSetup, verb: int, reach: int) -> None:
    unit = state.units[state.actor]
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_ally(unit, other) and max(1, distance(unit, other)) <= reach and has_line(state, setup, unit, other):
            offer(state, verb, index)


@rule
def draw_edges(state: BattleState, setup: BattleSetup, planes: Planes, plane: int) -> None:
    """What lies east of each square, and on the next plane what lies south: 1 for a wall, 0.5 for a shut door."""
    field = setup.battle_map
    for y in range(0 if field.is_bare else field.height):
        for x in range(field.width):
            for way, edge in enumerate((field.east_edges[y * BATTLE_SPAN + x], field.south_edges[y * BATTLE_SPAN + x])):
                if edge:
                    planes[plane + way, y, x] = 1.0 if edge == WALL else 0.5 * (not state.doors[edge - 1])


@rule
def without_doors(setup: BattleSetup, one: Placed, other: Any = 0, reach: int = 0) -> bool:
    raise ValueError("on a battle map, ask has_line or clear_directions, which take the state and know of its doors")
