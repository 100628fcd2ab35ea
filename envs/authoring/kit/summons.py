"""Units that others bring into the fight. Each has its place in `units` from the start, and is out until summoned."""

from typing import Any

from quintain.envs.authoring.kit.map import is_open, occupant
from quintain.envs.authoring.kit.records import BaseSetup, GridUnit
from quintain.envs.authoring.kit.units import reset_unit
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import beside, can_enter
from quintain.envs.engine.jit.compiling import rule


@rule
def absent_companion(state: Any, setup: BaseSetup, unit: GridUnit) -> int:
    """The first that the unit could summon, or NOBODY."""
    for index in range(setup.unit_count):
        if setup.companion_of[index] == unit.id and state.units[index].out:
            return index
    return NOBODY


@rule
def has_room(state: Any, setup: BaseSetup, more: int) -> bool:
    """With that many more spaces taken, the map would still have one for each unit, even if all the fallen got up."""
    for index in range(setup.unit_count):
        more += not state.units[index].out
    for space in range(setup.board.width * setup.board.height):
        more -= is_open(setup, space % setup.board.width, space // setup.board.width)
        if more <= 0:
            return True
    return False


@rule
def summon(state: Any, setup: BaseSetup, unit: GridUnit, direction: int) -> int:
    """Brings it fresh onto the next space, and returns it. NOBODY if it has none left, or the space is not free."""
    index, (x, y) = absent_companion(state, setup, unit), beside(unit.at, direction)
    if index == NOBODY or not can_enter(setup.board, unit.at, x, y) or occupant(state, setup, x, y) != NOBODY:
        return NOBODY
    if not has_room(state, setup, 1):
        return NOBODY
    companion = state.units[index]
    reset_unit(state, setup, companion)
    companion.out, companion.at.x, companion.at.y = False, x, y
    return index
