"""The order of play, and what runs out or comes back with each turn."""

from collections.abc import Callable
from typing import Any

import numpy as np

from quintain.envs.authoring.kit.basics import roll
from quintain.envs.authoring.kit.records import BaseSetup, BaseUnit, Rule
from quintain.envs.authoring.kit.scalars import scalars
from quintain.envs.authoring.kit.units import is_down, winner
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.fields import BATTLE_UNITS, NOBODY, number
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, by_record_class, shorts_at
from quintain.envs.engine.menu import offer

HIGHEST_INITIATIVE = 999
FIRST, LAST = -1, 1 << 30  # places in the order of play, before and after every unit


class Initiative(BaseUnit):
    """A unit that acts in order of initiative: the highest first, and equals in the scenario's order."""

    initiative_bonus: int = number("Added to its d20 for initiative.", -20, 20)
    initiative: int = number("Its initiative. 0 is rolled for as the fight starts.", -40, 40)


def _initiative_in(record: type[BaseUnit]) -> Callable[[Any], int]:
    return (lambda unit: unit.initiative) if issubclass(record, Initiative) else (lambda unit: 0)


def _counting_down(record: type[BaseUnit], moment: str) -> Callable[[Any], None]:
    places = np.array([each.place for each in scalars(record) if each.member.field.counts_down == moment], np.int64)

    def count_down(unit: Any) -> None:
        values = shorts_at(address_of(unit)).values
        for index in range(len(places)):
            values[places[index]] = max(0, values[places[index]] - 1)

    return count_down


def _refilling(record: type[BaseUnit]) -> Callable[[Any], None]:
    place_of = {each.name: each.place for each in scalars(record)}
    allowances = [(each.place, each.member.field) for each in scalars(record) if each.member.field.refill]
    # For each: its place, the most that it holds, and the place that it is filled from, if any.
    table = np.array([(at, field.high, place_of.get(str(field.refill), -1)) for at, field in allowances], np.int64)
    table = table.reshape(-1, 3)

    def refill(unit: Any) -> None:
        values = shorts_at(address_of(unit)).values
        for row in range(len(table)):
            most, source = table[row, 1], table[row, 2]
            values[table[row, 0]] = most if source < 0 else max(0, min(values[source], most))

    return refill


_initiative_of = by_record_class(_initiative_in)
_count_down_at_start = by_record_class(lambda record: _counting_down(record, "start"))
_count_down_at_end = by_record_class(lambda record: _counting_down(record, "end"))
refill_allowances = by_record_class(_refilling)


@rule
def count_down(unit: BaseUnit) -> None:
    """Takes one from each duration that runs out as its turns end. `next_turn` does this by itself."""
    _count_down_at_end(unit)


@rule
def give_turn(state: Any, unit: int) -> None:
    """Starts that unit's turn, and refills its allowances."""
    state.actor, state.turn_steps = unit, 0
    if unit != NOBODY:
        _count_down_at_start(state.units[unit])
        refill_allowances(state.units[unit])


@rule
def next_turn(state: Any, setup: BaseSetup, downed_act: bool = False) -> None:
    """Ends the actor's turn and starts the next, unless a side has lost or the rounds are up."""
    place = LAST
    if state.actor != NOBODY:
        count_down(state.units[state.actor])
        place = place_in_order(state.units[state.actor])
    turn_after(state, setup, place, downed_act)


@rule
def first_turn(state: Any, setup: BaseSetup) -> None:
    """Rolls each initiative that is still 0, and starts the turn of the highest."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        unit.initiative = unit.initiative or roll(state, index, 1, 20) + unit.initiative_bonus
    turn_after(state, setup, FIRST, False)


@rule
def place_in_order(unit: BaseUnit) -> int:
    return (HIGHEST_INITIATIVE - _initiative_of(unit)) * BATTLE_UNITS + unit.id


@rule
def turn_after(state: Any, setup: BaseSetup, place: int, downed_act: bool) -> None:
    if state.outcome == Outcome.ONGOING:
        state.outcome = winner(state, setup)
    while state.outcome == Outcome.ONGOING:
        after, place = place, LAST
        for index in range(setup.unit_count):
            if not state.units[index].out and place_in_order(state.units[index]) > after:
                place = min(place, place_in_order(state.units[index]))
        if place != LAST:
            give_turn(state, place % BATTLE_UNITS)
            if downed_act or not is_down(state.units[state.actor]):
                return
            count_down(state.units[state.actor])
        elif state.round == setup.rounds:
            state.outcome = Outcome.DRAW
        else:
            state.round, place = state.round + 1, FIRST


def only_passing_when_down(legal: Rule, end: int) -> Rule:
    @rule
    def legal_unless_down(state: Any, setup: BaseSetup) -> None:
        if is_down(state.units[state.actor]):
            offer(state, end)
        else:
            legal(state, setup)

    return legal_unless_down
