"""Who is a friend or a foe, who is down, and who has won."""

from collections.abc import Callable
from typing import Any

from quintain.envs.authoring.kit.records import BaseSetup, BaseUnit, Rule
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.fields import derived, number
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import derived_fields, size_of
from quintain.envs.engine.jit.primitives import address_of, by_record_class, copy_bytes


class Mortal(BaseUnit):
    """A unit with hit points. With none it is down: it takes no turns, and can be stepped over or healed."""

    hp: int = number("Hit points.", 0, 999, default=10)
    max_hp: int = number("What healing can bring it back to. 0 is the hit points that it starts with.", 0, 999)
    down: bool = derived("It has no hit points.", lambda unit: unit.hp == 0)


@rule
def harm(unit: Mortal, amount: int) -> bool:
    """Takes hit points, and says whether it is down now."""
    unit.hp = max(0, unit.hp - max(0, amount))
    return unit.down


@rule
def heal(unit: Mortal, amount: int) -> None:
    """Gives hit points back, which revives a unit that is down."""
    unit.hp = max(unit.hp, min(unit.hp + amount, unit.max_hp))


def _down_in(record: type[BaseUnit]) -> Callable[[Any], bool]:
    if "down" in derived_fields(record):
        return lambda unit: bool(unit.out | unit.down)
    return lambda unit: bool(unit.out)


_is_down = by_record_class(_down_in)


@rule
def is_down(unit: BaseUnit) -> bool:
    """It is out, or else `down` in a game that derives such a field."""
    return _is_down(unit)


@rule
def fills_space(setup: BaseSetup, unit: BaseUnit) -> bool:
    """Others can step over one that is down."""
    return not (unit.out if setup.board.fallen_block else is_down(unit))


@rule
def is_foe(unit: BaseUnit, other: BaseUnit) -> bool:
    """One that the unit can target: on the other side, and neither out, down nor hidden."""
    return other.side != unit.side and not is_down(other) and not other.hidden


@rule
def is_ally(unit: BaseUnit, other: BaseUnit) -> bool:
    """The unit itself, or another on its side that is not out. It may be down."""
    return other.side == unit.side and not other.out


@rule
def is_known(other: BaseUnit, side: int) -> bool:
    return not other.out and (other.side == side or not other.hidden)


@rule
def winner(state: Any, setup: BaseSetup) -> int:
    """The outcome, if a side loses when all its units are down or out."""
    red = blue = False
    for index in range(setup.unit_count):
        if not is_down(state.units[index]):
            red, blue = red or state.units[index].side == 0, blue or state.units[index].side == 1
    return Outcome.ONGOING if red and blue else Outcome.RED if red else Outcome.BLUE if blue else Outcome.DRAW


def _size_in(record: type[BaseUnit]) -> Callable[[Any], int]:
    size = size_of(record)
    return lambda unit: size


_bytes_in = by_record_class(_size_in)


@rule
def reset_unit(state: Any, setup: BaseSetup, unit: BaseUnit) -> None:
    """Puts each of its fields back to what the scenario gave it."""
    place = address_of(state.units[unit.id]) - address_of(state) - POSITION_START
    copy_bytes(address_of(unit), address_of(setup.opening) + place, _bytes_in(unit))


def ending_at_once(apply: Rule) -> Rule:
    """The fight ends as the last of a side goes down, and not only when the turn does."""

    @rule
    def apply_and_judge(state: Any, setup: BaseSetup, verb: int, target: int, dice: int) -> None:
        apply(state, setup, verb, target, dice)
        if state.outcome == Outcome.ONGOING:
            state.outcome = winner(state, setup)

    return apply_and_judge
