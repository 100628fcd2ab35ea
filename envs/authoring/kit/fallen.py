"""Units that are down, and share a space with one that has stepped over them."""

from typing import Any

from quintain.envs.authoring.kit import battle_paths
from quintain.envs.authoring.kit.battle_map import on_battle_maps
from quintain.envs.authoring.kit.map import occupant
from quintain.envs.authoring.kit.paths import begin_paths, block_path, paths_of, spread_paths
from quintain.envs.authoring.kit.records import BaseSetup, GridUnit, Rule
from quintain.envs.authoring.kit.units import fills_space, is_down
from quintain.envs.engine.core import Board, Paths
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import distance
from quintain.envs.engine.jit.compiling import rule


@on_battle_maps(battle_paths.is_underfoot)
@rule
def is_underfoot(state: Any, setup: BaseSetup, unit: GridUnit) -> bool:
    """It is down, and another stands on its space."""
    return not fills_space(setup, unit) and occupant(state, setup, unit.at.x, unit.at.y) != NOBODY


@on_battle_maps(battle_paths.make_room)
@rule
def make_room(state: Any, setup: BaseSetup, unit: GridUnit) -> bool:
    """For a unit that has got up. If another stands on its space, it takes the nearest free one, and this is True."""
    paths, board, crowded = paths_of(state), setup.board, False
    for index in range(setup.unit_count):
        other = state.units[index]
        if index != unit.id and fills_space(setup, other):
            crowded |= distance(unit, other) == 0
            block_path(state, other)
    if crowded:
        begin_paths(state, setup, unit, unit.at.x, unit.at.y)
        while not _take_free_space(paths, board, unit):
            if not spread_paths(state, setup):  # a full room overflows through its walls
                for y in range(board.height):
                    paths.reached[y] = board.open[y]
                _take_free_space(paths, board, unit)
                break
    for y in range(board.height):
        paths.blocked[y] = 0
    paths.has_blocks = False
    return crowded


@rule
def _take_free_space(paths: Paths, board: Board, unit: GridUnit) -> bool:
    for y in range(board.height):
        for x in range(board.width):
            if (paths.reached[y] & ~paths.blocked[y]) >> x & 1:
                unit.at.x, unit.at.y = x, y
                return True
    return False


def getting_up(apply: Rule) -> Rule:
    @rule
    def apply_and_make_room(state: Any, setup: BaseSetup, verb: int, target: int, dice: int) -> None:
        fallen = 0
        for index in range(setup.unit_count):
            fallen |= (is_down(state.units[index]) and not state.units[index].out) << index
        apply(state, setup, verb, target, dice)
        for index in range(setup.unit_count if fallen else 0):
            if (fallen >> index) & 1 and not is_down(state.units[index]):
                make_room(state, setup, state.units[index])

    return apply_and_make_room
