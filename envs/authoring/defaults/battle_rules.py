"""The defaults that differ on a battle map."""

from typing import Any

from quintain.envs.authoring.kit.battle_map import blocks, distance, fits, gap_at
from quintain.envs.authoring.kit.records import BattleSetup
from quintain.envs.authoring.kit.units import fills_space, is_down, is_known
from quintain.envs.engine.battle_map import BATTLE_SPAN, walls_leave_room
from quintain.envs.engine.dice import roll
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import UNSEEN

TRIES = 1000  # at a place for one hidden unit


@rule
def remoteness(state: Any, setup: BattleSetup, viewer: int, other: int) -> int:
    unit, seen = state.units[viewer], state.units[other]
    return distance(unit, seen) + BATTLE_SPAN * is_down(seen) if is_known(seen, unit.side) else UNSEEN


@rule
def is_misplaced(state: Any, setup: BattleSetup) -> bool:
    for index in range(setup.unit_count):
        unit = state.units[index]
        is_on_map = walls_leave_room(setup.battle_map, unit.span, unit.at.x, unit.at.y)
        if not (is_on_map and (unit.out or fits(state, setup, unit, unit.at.x, unit.at.y))):
            return True
    return False


@rule
def is_crowded(state: Any, setup: BattleSetup, passer: int) -> bool:
    """Two units overlap, and neither is the one that may be passing through."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        for later in range(index + 1, setup.unit_count if index != passer and fills_space(setup, unit) else 0):
            if distance(unit, state.units[later]) == 0 and later != passer and blocks(setup, state.units[later], unit):
                return True
    return False


@rule
def scatter_hidden(state: Any, setup: BattleSetup, side: int) -> None:
    """Puts each hidden foe anywhere that it fits."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        for _ in range(0 if unit.out or is_known(unit, side) else TRIES):
            x, y = roll(state, index, 1, setup.board.width, 0) - 1, roll(state, index, 1, setup.board.height, 0) - 1
            free = fits(state, setup, unit, x, y)
            for number in range(setup.unit_count):
                other = state.units[number]
                free &= other.out or (number >= index and not is_known(other, side)) or gap_at(unit, x, y, other) > 0
            if free:
                unit.at.x, unit.at.y = x, y
                break
