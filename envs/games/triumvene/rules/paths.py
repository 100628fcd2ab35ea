"""Paths over the terrain, as one side knows it."""

from quintain.envs.authoring import (
    HERE,
    Space,
    begin_paths,
    beside,
    on_board,
    paths_of,
    rule,
    spread_paths,
    walking_distance,
)
from quintain.envs.games.triumvene.rules.movement import stride
from quintain.envs.games.triumvene.rules.status import is_known_to, stands
from quintain.envs.games.triumvene.rules.terrain import is_challenging, is_hazard
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import STRAIGHT, Terrain


@rule
def measure_path(state: State, setup: Setup, unit: Unit, goal: Space) -> None:
    """Fills `steps`. It goes through doors, and round hazards and units unless that wastes a whole turn."""
    careful = survey(state, setup, unit, goal, True)
    if careful > walking_distance(unit.at, goal) + setup.house_rules.movement:
        direct = survey(state, setup, unit, goal, False)
        if careful <= direct + setup.house_rules.movement:
            survey(state, setup, unit, goal, True)


@rule
def survey(state: State, setup: Setup, unit: Unit, goal: Space, careful: bool) -> int:
    """A step through allies is measured from where it lands. Returns the length of the unit's own path."""
    paths, landings = begin_paths(state, setup, unit.at, goal.x, goal.y), 0
    lay_terrain(state, setup, unit, careful)
    longest = 1
    for direction in STRAIGHT:
        spaces = max(1, stride(state, setup, unit, direction)[1])
        landings, longest = landings | spaces << (4 * direction), max(longest, spaces)  # a byte for each
    steps, spreading, gap = 0, True, walking_distance(unit.at, goal)
    while spreading and steps <= paths.steps[HERE] + 1:
        for direction in range(0, HERE + 1 if steps + longest >= gap else 0, 2):
            spaces = (landings >> (4 * direction)) & 255
            x, y = beside(unit.at, direction, spaces)
            if paths.steps[direction] > steps and on_board(setup, x, y) and (paths.reached[y] >> x) & 1:
                paths.steps[direction] = steps
                paths.steps[HERE] = min(paths.steps[HERE], steps + 2 * spaces)
        spreading = spread_paths(state, setup)
        steps += 1
    return paths.steps[HERE]


@rule
def lay_terrain(state: State, setup: Setup, unit: Unit, careful: bool) -> None:
    paths = paths_of(state)
    for y in range(setup.board.height if careful else 0):
        paths.passable[y] &= ~setup.hazards[y]
    for index in range(state.change_count):
        change = state.changes[index]
        y, bit = change.at.y, 1 << change.at.x
        paths.slow[y] = paths.slow[y] | bit if is_slow(change.tile) else paths.slow[y] & ~bit
        paths.passable[y] = paths.passable[y] & ~bit if careful and is_hazard(change.tile) else paths.passable[y] | bit
    for index in range(setup.unit_count if careful else 0):
        other = state.units[index]
        if stands(other) and is_known_to(other, unit.side):
            paths.passable[other.at.y] &= ~(1 << other.at.x)
    paths.passable[unit.at.y] |= 1 << unit.at.x


@rule
def is_slow(tile: int) -> bool:
    return is_challenging(tile) or tile == Terrain.DOOR
