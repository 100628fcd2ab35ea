"""Questions about the map, and steps on it. Wherever a place is asked for, a unit or a `Space` will do."""

from typing import Any

from quintain.envs.authoring.kit import battle_map
from quintain.envs.authoring.kit.battle_map import on_battle_maps
from quintain.envs.authoring.kit.records import BaseSetup, GridUnit, Placed
from quintain.envs.authoring.kit.units import fills_space, is_ally, is_down, is_foe, is_known
from quintain.envs.engine import grid
from quintain.envs.engine.core import DIRECTION_COUNT, MAX_SPAN
from quintain.envs.engine.fields import NOBODY, SHORT_HIGH
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import offer, offer_each


@on_battle_maps(battle_map.distance)
@rule
def distance(one: Any, other: Any) -> int:
    """Between two units or spaces. A diagonal step counts as one."""
    return grid.distance(one, other)


@rule
def on_board(setup: BaseSetup, x: int, y: int) -> bool:
    """Whether that space is within the map's edges."""
    return grid.on_board(setup.board, x, y)


@on_battle_maps(battle_map.is_open)
@rule
def is_open(setup: BaseSetup, x: int, y: int) -> bool:
    """It is on the map, and no wall."""
    return grid.is_open(setup.board, x, y)


@on_battle_maps(battle_map.tile_at)
@rule
def tile_at(setup: BaseSetup, x: int, y: int) -> int:
    """A member of the game's terrain. The space must be on the map."""
    return setup.board.tiles[y * MAX_SPAN + x]


@on_battle_maps(battle_map.without_doors)
@rule
def can_see(setup: BaseSetup, one: Placed, other: Placed) -> bool:
    """No wall is between them."""
    return grid.in_sight(setup.board, one.at, other.at)


@on_battle_maps(battle_map.without_doors)
@rule
def touches(setup: BaseSetup, one: Placed, other: Placed) -> bool:
    """On the same space or the next, and not across two walls that meet at a corner."""
    return grid.touches(setup.board, one.at, other.at)


@on_battle_maps(battle_map.without_doors)
@rule
def in_range(setup: BaseSetup, one: Placed, other: Placed, reach: int) -> bool:
    """In sight, and no more than `reach` spaces away. A reach of 0 reaches nothing."""
    gap = grid.distance(one.at, other.at)
    return max(gap, 1) <= reach and grid.in_sight(setup.board, one.at, other.at)


@on_battle_maps(battle_map.cover)
@rule
def cover(state: Any, setup: BaseSetup, attacker: Any, target: Placed) -> int:
    """The best cover among the target's tile and those on the way to it. A unit gives 1, and a wall 32,767."""
    if not grid.in_sight(setup.board, attacker.at, target.at):
        return SHORT_HIGH
    best = setup.board.cover[tile_at(setup, target.at.x, target.at.y)]
    for gap in range(1, grid.distance(attacker.at, target.at)):
        x, y, other_x, other_y = grid.crossed(attacker.at, target.at, gap)
        one, other = _cover_at(state, setup, attacker, x, y), _cover_at(state, setup, attacker, other_x, other_y)
        best = max(best, min(one, other))  # a line that runs between two spaces takes the easier
    return best


@rule
def _cover_at(state: Any, setup: BaseSetup, attacker: GridUnit, x: int, y: int) -> int:
    if not (setup.board.clear[y] >> x) & 1:
        return SHORT_HIGH
    other = occupant(state, setup, x, y)
    screens = other != NOBODY and is_known(state.units[other], attacker.side) and not is_down(state.units[other])
    return max(setup.board.cover[tile_at(setup, x, y)], int(screens))


@on_battle_maps(battle_map.occupant)
@rule
def occupant(state: Any, setup: BaseSetup, x: int, y: int) -> int:
    """The unit that fills that space, or NOBODY."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.at.x == x and unit.at.y == y and fills_space(setup, unit):
            return index
    return NOBODY


@on_battle_maps(battle_map.foes_beside)
@rule
def foes_beside(state: Any, setup: BaseSetup, unit: GridUnit) -> int:
    """How many it touches."""
    count = 0
    for index in range(setup.unit_count):
        other = state.units[index]
        if grid.distance(unit.at, other.at) <= 1 and is_foe(unit, other):
            count += not setup.board.has_corners or grid.in_sight(setup.board, unit.at, other.at)
    return count


@on_battle_maps(battle_map.without_doors)
@rule
def open_directions(setup: BaseSetup, place: Placed) -> int:
    """A bit for each direction with no wall, and no two that meet at a corner."""
    return grid.open_directions(setup.board, place.at)


@on_battle_maps(battle_map.free_directions)
@rule
def free_directions(state: Any, setup: BaseSetup, unit: GridUnit) -> int:
    """The open directions, less those of spaces that are filled by somebody whom the unit knows of."""
    free = grid.open_directions(setup.board, unit.at)
    for index in range(setup.unit_count):
        other = state.units[index]
        if index != unit.id and grid.distance(unit.at, other.at) <= 1:
            free &= ~(
                (is_known(other, unit.side) and fills_space(setup, other)) << grid.direction_to(unit.at, other.at)
            )
    return free & ((1 << DIRECTION_COUNT) - 1)


@rule
def offer_steps(state: Any, setup: BaseSetup, verb: int) -> None:
    """Makes the verb legal in each direction in which the actor can step."""
    offer_each(state, verb, free_directions(state, setup, state.units[state.actor]))


@on_battle_maps(battle_map.step)
@rule
def step(state: Any, setup: BaseSetup, unit: GridUnit, direction: int) -> bool:
    """Moves a unit one space, or returns False if something is in the way. Running into a hidden unit reveals it."""
    x, y = grid.beside(unit.at, direction % DIRECTION_COUNT)
    if not grid.can_enter(setup.board, unit.at, x, y):
        return False
    other = occupant(state, setup, x, y)
    if other != NOBODY:
        state.units[other].hidden &= state.units[other].side == unit.side
        return False
    unit.at.x, unit.at.y = x, y
    return True


@on_battle_maps(battle_map.offer_foes)
@rule
def offer_foes(state: Any, setup: BaseSetup, verb: int, reach: int) -> None:
    """Makes the verb legal against each foe in range of the actor."""
    unit = state.units[state.actor]
    for index in range(setup.unit_count):
        if is_foe(unit, state.units[index]) and in_range(setup, unit.at, state.units[index].at, reach):
            offer(state, verb, index)


@on_battle_maps(battle_map.offer_allies)
@rule
def offer_allies(state: Any, setup: BaseSetup, verb: int, reach: int) -> None:
    """Makes the verb legal for the actor, and for each ally in range."""
    unit = state.units[state.actor]
    for index in range(setup.unit_count):
        if is_ally(unit, state.units[index]) and in_range(setup, unit.at, state.units[index].at, reach):
            offer(state, verb, index)
