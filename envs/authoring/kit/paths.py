"""Paths round walls and units. A slow tile counts as two steps."""

from typing import Any

from quintain.envs.authoring.kit import battle_paths
from quintain.envs.authoring.kit.battle_map import on_battle_maps
from quintain.envs.authoring.kit.records import BaseSetup, BaseState, GridUnit, Placed
from quintain.envs.authoring.kit.units import fills_space, is_known
from quintain.envs.engine import grid
from quintain.envs.engine.core import Paths
from quintain.envs.engine.grid import HERE, NO_PATH
from quintain.envs.engine.jit.compiling import rule


@rule
def paths_of(state: BaseState) -> Paths:
    """The latest search."""
    return state.scratchpad.paths


@on_battle_maps(battle_paths.with_a_route)
@rule
def block_path(state: BaseState, place: Placed) -> None:
    """Makes the next search go round that space too."""
    paths = paths_of(state)
    paths.blocked[place.at.y] |= 1 << place.at.x
    paths.has_blocks = True


@on_battle_maps(battle_paths.path_length)
@rule
def path_length(state: Any, setup: BaseSetup, unit: GridUnit, goal: Placed) -> int:
    """The steps that would take the unit onto that space, if nobody were on it. NO_PATH if there is no way."""
    paths, x, y, steps = paths_of(state), goal.at.x, goal.at.y, 0
    _lay_obstacles(state, setup, unit)
    paths.passable[y] |= setup.board.open[y] & 1 << x
    grid.begin_spreading(paths, setup.board, goal.at, unit.at.x, unit.at.y)
    while not (paths.reached[y] >> x) & 1:
        if not grid.spread(paths, setup.board):
            return NO_PATH
        steps += 1
    return steps


@on_battle_maps(battle_paths.measure_paths)
@rule
def measure_paths(state: Any, setup: BaseSetup, unit: GridUnit, goal: Placed) -> int:
    """Fills `steps` for an agent, and returns the unit's own. Where units bar every way, it is as if they did not."""
    paths, board = paths_of(state), setup.board
    if setup.unit_count == 2 and not (board.has_walls or board.has_slow or paths.has_blocks):
        grid.measure_straight(paths, board, unit.at, goal.at.x, goal.at.y)
    else:
        _measure_detour(state, setup, unit, goal)
    return paths.steps[HERE]


@rule
def _measure_detour(state: Any, setup: BaseSetup, unit: GridUnit, goal: Placed) -> None:
    paths = paths_of(state)
    _lay_obstacles(state, setup, unit)
    grid.measure_steps(paths, setup.board, unit.at, goal.at)
    if paths.steps[HERE] == NO_PATH:
        grid.clear_paths(paths, setup.board)
        grid.measure_steps(paths, setup.board, unit.at, goal.at)


@rule
def _lay_obstacles(state: Any, setup: BaseSetup, unit: GridUnit) -> None:
    paths = paths_of(state)
    grid.clear_paths(paths, setup.board)
    for y in range(setup.board.height if paths.has_blocks else 0):
        paths.passable[y], paths.blocked[y] = paths.passable[y] & ~paths.blocked[y], 0
    paths.has_blocks = False
    for index in range(setup.unit_count):
        other = state.units[index]
        if index != unit.id and is_known(other, unit.side) and fills_space(setup, other):
            paths.passable[other.at.y] &= ~(1 << other.at.x)


@on_battle_maps(battle_paths.with_a_route)
@rule
def begin_paths(state: BaseState, setup: BaseSetup, start: Placed, x: int, y: int) -> Paths:
    """Starts a search of one's own from the goal at `x` and `y`, with only walls in the way."""
    paths = paths_of(state)
    grid.clear_paths(paths, setup.board)
    grid.begin_spreading(paths, setup.board, start.at, x, y)
    return paths


@on_battle_maps(battle_paths.with_a_route)
@rule
def spread_paths(state: BaseState, setup: BaseSetup) -> bool:
    """Takes it one step further. False once it reaches nothing new."""
    return grid.spread(paths_of(state), setup.board)
