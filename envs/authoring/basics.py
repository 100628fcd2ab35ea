"""The records that an author extends, and the rules that most games share."""

from typing import Any

from quintain.envs.engine import dice, events, grid, menu
from quintain.envs.engine.core import DIRECTION_COUNT, MAX_FACES, Core, CoreSetup, CoreUnit, Outcome, Space
from quintain.envs.engine.fields import NOBODY, Array, about, flag, per_unit, unstored
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.sides import outcome_of

MOST_SIDES = 1000


class BaseUnit(CoreUnit):
    """It has an `id`, and a `side` that is 0 for red and 1 for blue."""

    out: bool = flag("It is out of the fight.")
    hidden: bool = flag("The other side does not know where it is.")


class GridUnit(BaseUnit):
    at: Space = about("Where it is.")


class BaseState(Core):
    """It has the `actor`, the `round` and the `outcome`. The last field of a game's own state is `units`."""


class BaseSetup(CoreSetup):
    """It has `rounds` and `unit_count`. Rules only read it."""

    full_vigour: Array[float] = per_unit(unstored())


@rule
def roll(state: Any, unit: int, count: int, sides: int, reason: int = 0) -> int:
    """The unit rolls `count` dice. Returns their sum."""
    if not (0 <= count <= MAX_FACES and 1 <= sides <= MOST_SIDES):
        raise ValueError("a roll has from 0 to 12 dice, of 1 to 1000 sides")
    if count == 0:
        return 0
    total = dice.roll(state, unit, count, sides, reason)
    keep_secret(state, unit)
    return total


@rule
def face(state: Any, die: int) -> int:
    """Of the latest roll, counting dice from 0."""
    return int(state.scratchpad.faces[die])


@rule
def note(state: Any, event: int, unit: int, target: int = NOBODY, amount: int = 0, against: int = 0) -> None:
    """Logs one of the game's events. The other side is not told of one that names a hidden unit."""
    events.note(state, event, unit, target, amount, against)
    keep_secret(state, unit)
    keep_secret(state, target)


@rule
def keep_secret(state: Any, unit: int) -> None:
    if unit != NOBODY and state.units[unit].hidden:
        events.conceal(state, 1 - state.units[unit].side)


@rule
def offer(state: Any, verb: int, target: int = 0, dice: int = 0) -> None:
    """Makes an action legal. Its target is a unit's id, a direction, or a place in a list, as its aim says."""
    menu.offer(state, verb, target, dice)


@rule
def has(names: int, name: int) -> bool:
    """Whether a `some_of` field holds that member."""
    return (names >> name) & 1 == 1


@rule
def is_foe(unit: BaseUnit, other: BaseUnit) -> bool:
    """One that the unit can target: on the other side, still in the fight and not hidden."""
    return other.side != unit.side and not other.out and not other.hidden


@rule
def give_turn(state: Any, unit: int) -> None:
    """Starts that unit's turn. For a reaction within a turn, set `state.actor`."""
    state.actor, state.turn_steps = unit, 0


@rule
def next_turn(state: Any, setup: BaseSetup) -> None:
    """The next unit in the scenario's order takes its turn, unless a side has nobody left or the rounds are up."""
    standing, unit = 0, state.actor
    for index in range(setup.unit_count):
        standing |= (not state.units[index].out) << state.units[index].side
    if state.outcome == Outcome.ONGOING:
        state.outcome = outcome_of(standing)
    while state.outcome == Outcome.ONGOING:
        unit = (unit + 1) % setup.unit_count
        if unit == 0 and state.round == setup.rounds:
            state.outcome = Outcome.DRAW
            return
        state.round += unit == 0
        if not state.units[unit].out:
            give_turn(state, unit)
            return


@rule
def distance(one: GridUnit, other: GridUnit) -> int:
    """In spaces. A diagonal step counts as one."""
    return grid.distance(one.at, other.at)


@rule
def can_see(setup: BaseSetup, one: GridUnit, other: GridUnit) -> bool:
    """No wall is between them."""
    return grid.in_sight(setup.board, one.at, other.at)


@rule
def occupant(state: Any, setup: BaseSetup, x: int, y: int) -> int:
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.at.x == x and unit.at.y == y and not unit.out:
            return index
    return NOBODY


@rule
def is_known(other: BaseUnit, side: int) -> bool:
    return not other.out and (other.side == side or not other.hidden)


@rule
def free_directions(state: Any, setup: BaseSetup, unit: GridUnit) -> int:
    """A bit for each direction with no wall and nobody whom the unit knows of."""
    free = grid.open_directions(setup.board, unit.at)
    for index in range(setup.unit_count):
        if is_known(state.units[index], unit.side):
            free &= ~(1 << grid.direction_to(unit.at, state.units[index].at))
    return free & ((1 << DIRECTION_COUNT) - 1)


@rule
def offer_steps(state: Any, setup: BaseSetup, verb: int) -> None:
    """Makes the verb legal in each direction in which the actor can step."""
    menu.offer_each(state, verb, free_directions(state, setup, state.units[state.actor]))


@rule
def step(state: Any, setup: BaseSetup, unit: GridUnit, direction: int) -> bool:
    """Moves a unit one space, or returns False if something is in the way. Running into a hidden unit reveals it."""
    x, y = grid.beside(unit.at, direction % DIRECTION_COUNT)
    other = occupant(state, setup, x, y)
    if other != NOBODY:
        state.units[other].hidden &= state.units[other].side == unit.side
    elif grid.is_open(setup.board, x, y):
        unit.at.x, unit.at.y = x, y
        return True
    return False
