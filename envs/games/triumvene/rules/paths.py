"""Paths over the terrain, as one side knows it."""

from quintain.envs.engine.core import DIRECTION_COUNT, Space
from quintain.envs.engine.grid import (
    HERE,
    NO_PATH,
    STEP_X,
    STEP_Y,
    begin_spreading,
    block_path,
    clear_paths,
    measure_straight,
    on_board,
    spread,
    walking_distance,
)
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.games.triumvene.rules.movement import stride
from quintain.envs.games.triumvene.rules.status import is_known_to, stands
from quintain.envs.games.triumvene.rules.terrain import is_challenging, is_hazard
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Terrain


@rule
def measure_path(state: State, setup: Setup, unit: Unit, goal: Space) -> None:
    """Fills `scratchpad.steps`. It goes through doors, and round hazards and units unless that wastes a whole turn."""
    careful = survey(state, setup, unit, goal, True)
    if careful > walking_distance(unit.at, goal) + setup.house_rules.movement:
        direct = survey(state, setup, unit, goal, False)
        if careful <= direct + setup.house_rules.movement:
            survey(state, setup, unit, goal, True)


@rule
def survey(state: State, setup: Setup, unit: Unit, goal: Space, careful: bool) -> int:
    """A step through allies is measured from where it lands. Returns the length of the unit's own path."""
    scratchpad, board, landings = state.scratchpad, setup.board, 0
    lay_terrain(state, setup, unit, careful)
    measure_straight(scratchpad, board, unit.at, goal)
    for direction in range(HERE + 1):
        scratchpad.steps[direction] = NO_PATH
    for direction in range(0, DIRECTION_COUNT, 2):
        landings |= max(1, stride(state, setup, unit, direction)[1]) << (4 * direction)  # a byte for each
    begin_spreading(scratchpad, board, goal.x, goal.y)
    steps, spreading, gap = 0, True, walking_distance(unit.at, goal)
    while spreading and steps <= scratchpad.steps[HERE] + 1:
        for direction in range(0, HERE + 1 if steps + setup.unit_count > gap else 0, 2):
            spaces = (landings >> (4 * direction)) & 255
            x, y = unit.at.x + spaces * int(STEP_X[direction]), unit.at.y + spaces * int(STEP_Y[direction])
            if scratchpad.steps[direction] > steps and on_board(board, x, y) and (scratchpad.reached[y] >> x) & 1:
                scratchpad.steps[direction] = steps
                scratchpad.steps[HERE] = min(scratchpad.steps[HERE], steps + 2 * spaces)
        spreading = spread(scratchpad, board)
        steps += 1
    return scratchpad.steps[HERE]


@rule
def lay_terrain(state: State, setup: Setup, unit: Unit, careful: bool) -> None:
    scratchpad = state.scratchpad
    clear_paths(scratchpad, setup.board)
    for y in range(setup.board.height):
        scratchpad.slow[y] = setup.slow[y]
        scratchpad.passable[y] &= ~setup.hazards[y] if careful else -1
    for index in range(state.change_count):
        change = state.changes[index]
        y, bit = change.at.y, 1 << change.at.x
        scratchpad.slow[y] = scratchpad.slow[y] | bit if is_slow(change.tile) else scratchpad.slow[y] & ~bit
        scratchpad.passable[y] = (
            scratchpad.passable[y] & ~bit if careful and is_hazard(change.tile) else scratchpad.passable[y] | bit
        )
    for index in range(setup.unit_count if careful else 0):
        if stands(state.units[index]) and is_known_to(state.units[index], unit.side):
            block_path(scratchpad, state.units[index].at)
    scratchpad.passable[unit.at.y] |= 1 << unit.at.x


@rule
def is_slow(tile: int) -> bool:
    return is_challenging(tile) or tile == Terrain.DOOR
