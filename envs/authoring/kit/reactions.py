"""Reactions: a chosen action waits while each other unit that has an answer to it is asked, in the scenario's order."""

from typing import Any

import numpy as np

from quintain.envs.authoring.kit.records import BaseSetup, BaseState, Rule
from quintain.envs.authoring.kit.units import is_down
from quintain.envs.engine.core import MAX_DICE, MAX_VERBS, Aim, Outcome
from quintain.envs.engine.fields import BATTLE_UNITS, NOBODY, Names, Record, about, flag, number, unit_ref
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import action_key, offer, offered, withdraw


class Pending(Record):
    unit: int = unit_ref("Whose action is waiting, if anybody's.")
    verb: int = number("Which action, counting the game's verbs from 0.", 0, MAX_VERBS - 1)
    target: int = number("Its target.", 0, BATTLE_UNITS - 1)
    dice: int = number("Its dice.", 0, MAX_DICE)
    cancelled: bool = flag("A reaction has stopped it.")


class WithReactions(BaseState):
    """The state of a game with `reactions`."""

    pending: Pending = about("The action that is waiting for reactions.")


def interrupting(legal: Rule, apply: Rule, answers: Rule, decline: int, verbs: type[Names]) -> tuple[Rule, Rule]:
    """`answers` offers the actor's reactions to `state.pending`."""
    end = next(int(verb) for verb in verbs if verb.about.passes)
    is_paid_for = np.array([bool(verb.about.costs) for verb in verbs], np.int64)

    @rule
    def legal_or_answers(state: Any, setup: BaseSetup) -> None:
        if state.pending.unit == NOBODY:
            legal(state, setup)
        else:
            offer(state, decline)
            answers(state, setup)

    @rule
    def ask_next(state: Any, setup: BaseSetup, first: int) -> bool:
        for index in range(first, setup.unit_count):
            if index != state.pending.unit and not is_down(state.units[index]):
                state.actor, mark = index, offered(state)
                answers(state, setup)
                if withdraw(state, setup, state.units[index].side, mark):
                    return True
        return False

    @rule
    def apply_after_reactions(state: Any, setup: BaseSetup, verb: int, target: int, dice: int) -> None:
        pending, first, goes_ahead = state.pending, 0, True
        if pending.unit == NOBODY:
            pending.unit, pending.verb, pending.target, pending.dice = state.actor, verb, target, dice
        else:
            first = state.actor + 1
            if verb != decline:
                apply(state, setup, verb, target, dice)
            stopped = pending.cancelled or is_down(state.units[pending.unit])
            goes_ahead = state.outcome == Outcome.ONGOING and not stopped
        if goes_ahead and ask_next(state, setup, first):
            return
        state.actor, verb, target, dice = pending.unit, pending.verb, pending.target, pending.dice
        if pending.cancelled and not is_paid_for[verb] and state.outcome == Outcome.ONGOING:
            verb, target, dice, goes_ahead = end, 0, 0, True  # or its unit could simply try again
        pending.unit, pending.verb, pending.target, pending.dice, pending.cancelled = NOBODY, 0, 0, 0, False
        if goes_ahead:
            apply(state, setup, verb, target, dice)

    return legal_or_answers, apply_after_reactions


@rule
def is_sound(state: Any, setup: BaseSetup) -> bool:
    """Any action that is waiting is one that could have been chosen, and it waits for another unit."""
    pending = state.pending
    if pending.unit == NOBODY:
        return not pending.cancelled
    aim = setup.verbs[pending.verb].aim
    on_a_unit = aim == Aim.FOE or aim == Aim.ALLY
    known = setup.action_numbers[action_key(pending.verb, 0 if on_a_unit else pending.target, pending.dice)] >= 0
    return bool(known and pending.unit != state.actor and not (on_a_unit and pending.target >= setup.unit_count))
