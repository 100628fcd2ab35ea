"""The compiled parts of the contract that an author may leave out."""

from collections.abc import Callable
from typing import Any

from quintain.envs.authoring.basics import distance, is_known, occupant
from quintain.envs.engine import grid
from quintain.envs.engine.dice import roll
from quintain.envs.engine.entry import SOUND
from quintain.envs.engine.fields import NOBODY, Names, Record, about
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import UNSEEN

Rule = Callable[..., Any]


class Fault(Names):
    PLACE = "a unit is off the map, in a wall or on another unit"


class Facts(Record):
    round: int = about("the round")
    foes: int = about("the number of foes that you know of")
    distance: int = about("the distance to the nearest foe")


@rule
def facts(state: Any, setup: Any, known: Facts) -> None:
    ranking = state.scratchpad.ranking
    known.round, known.foes = state.round, ranking.foe_count
    known.distance = ranking.remoteness[ranking.foes[0]] if ranking.foe_count else 0


@rule
def do_nothing(state: Any, setup: Any, number: int = 0) -> None:
    pass


@rule
def worth(state: Any, setup: Any, verb: int, target: int, dice: int) -> float:
    return 1.0


@rule
def vigour(state: Any, setup: Any, unit: int) -> float:
    return 1.0


@rule
def nothing_wrong(state: Any, setup: Any) -> int:
    return SOUND


@rule
def remoteness(state: Any, setup: Any, viewer: int, other: int) -> int:
    return 0 if is_known(state.units[other], state.units[viewer].side) else UNSEEN


@rule
def grid_remoteness(state: Any, setup: Any, viewer: int, other: int) -> int:
    unit = state.units[viewer]
    return distance(unit, state.units[other]) if is_known(state.units[other], unit.side) else UNSEEN


@rule
def measure_to(state: Any, setup: Any, unit: Any, target: int) -> None:
    scratchpad, goal = state.scratchpad, unit.at if target == NOBODY else state.units[target].at
    if not setup.board.has_walls and setup.unit_count == 2:
        grid.measure_straight(scratchpad, setup.board, unit.at, goal)
        return
    grid.clear_paths(scratchpad, setup.board)
    for index in range(setup.unit_count):
        if index != unit.id and is_known(state.units[index], unit.side):
            grid.block_path(scratchpad, state.units[index].at)
    grid.measure_detour(scratchpad, setup.board, unit.at, goal)


@rule
def grid_routes(state: Any, setup: Any, target: int) -> None:
    """A unit's goal is the nearest foe."""
    ranking = state.scratchpad.ranking
    measure_to(state, setup, state.units[state.actor], ranking.foes[0] if target < 0 < ranking.foe_count else target)


@rule
def grid_check(state: Any, setup: Any) -> int:
    for index in range(setup.unit_count):
        unit = state.units[index]
        if not grid.is_open(setup.board, unit.at.x, unit.at.y):
            return Fault.PLACE
        if not unit.out and occupant(state, setup, unit.at.x, unit.at.y) != index:
            return Fault.PLACE
    return SOUND


@rule
def scatter_hidden(state: Any, setup: Any, side: int) -> None:
    """Puts each hidden foe on any free space."""
    board, secret = setup.board, 0
    for index in range(setup.unit_count):
        if not state.units[index].out and not is_known(state.units[index], side):
            secret, state.units[index].out = secret | 1 << index, True
    for index in range(setup.unit_count):
        unit = state.units[index]
        while (secret >> index) & 1 and unit.out:
            unit.at.x = roll(state, index, 1, board.width, 0) - 1
            unit.at.y = roll(state, index, 1, board.height, 0) - 1
            free = occupant(state, setup, unit.at.x, unit.at.y) == NOBODY
            unit.out = not (free and grid.is_open(board, unit.at.x, unit.at.y))


def starting(start: Rule) -> Rule:
    @rule
    def begin(state: Any, setup: Any) -> None:
        state.actor = 0
        start(state, setup)

    return begin


def while_in(vigour: Rule) -> Rule:
    @rule
    def vigour_left(state: Any, setup: Any, unit: int) -> float:
        return 0.0 if state.units[unit].out else max(0.0, 1.0 * vigour(state, setup, unit))

    return vigour_left


def progress_by(vigour: Rule) -> Rule:
    @rule
    def progress(state: Any, setup: Any, side: int) -> float:
        """The share of the foes' vigour that they have lost."""
        left, full = 0.0, 0.0
        for index in range(setup.unit_count):
            if state.units[index].side != side:
                left, full = left + vigour(state, setup, index), full + setup.full_vigour[index]
        return max(0.0, 1 - left / full) if full else 0.0

    return progress


def checking(place_check: Rule, own_check: Rule) -> Rule:
    """The author's faults are numbered after ours."""
    ours = len(Fault)

    @rule
    def check(state: Any, setup: Any) -> int:
        fault = place_check(state, setup)
        if fault != SOUND:
            return int(fault)
        fault = own_check(state, setup)
        return SOUND if fault == SOUND else int(ours + fault)

    return check


def resampling(scatter: Rule, own_resample: Rule) -> Rule:
    @rule
    def resample(state: Any, setup: Any, side: int) -> None:
        scatter(state, setup, side)
        own_resample(state, setup, side)

    return resample
