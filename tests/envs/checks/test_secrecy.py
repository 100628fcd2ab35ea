"""A choice that `resample` keeps from a side must not be told to it."""

import pytest

from quintain.envs.authoring import (
    Action,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    conceal,
    define_game,
    flag,
    next_turn,
    note,
    number,
    offer,
    per_unit,
    roll,
    rule,
)
from quintain.envs.checks.contract import check_scenario
from quintain.envs.files.errors import BrokenGame
from quintain.envs.loading.scenarios import scenario_from_dict


class Verb(Names):
    LOW = Action("Choose low.", basic=True, passes=True)
    HIGH = Action("Choose high.", basic=True)


class Event(Names):
    LOW = "{unit} chooses low."
    HIGH = "{unit} chooses high."


class State(BaseState):
    reds_card: int = number("Unknown to blue.", 0, 2)
    units: Array[BaseUnit] = per_unit()


class Setup(BaseSetup):
    concealed: bool = flag("Blue is not told.")
    drawn: bool = flag("The card comes from a die, whichever action is taken.")


@rule
def legal(state, setup):
    offer(state, Verb.LOW)
    offer(state, Verb.HIGH)


@rule
def apply(state, setup, verb, target, dice):
    if state.actor == 0:
        state.reds_card = roll(state, 0, 1 + verb, 2) % 3 if setup.drawn else verb
        note(state, verb, 0)
        if setup.concealed:
            conceal(state, 1)
    next_turn(state, setup)


@rule
def resample(state, setup, side):
    if side == 1:
        state.reds_card = roll(state, 1, 1, 3) - 1


define_game("bluff", state=State, setup=Setup, verbs=Verb, legal=legal, apply=apply, resample=resample, events=Event)


def check(**keys):
    units = [{"side": "red"}, {"side": "blue"}]
    check_scenario(scenario_from_dict({"game": "bluff", "rounds": 4, "units": units, **keys}), 3, 0)


def test_a_secret_choice_is_a_leak_only_if_the_other_side_can_learn_it_from_its_events():
    with pytest.raises(BrokenGame, match=r'blue is told "red_0 chooses (low|high)\.", though resample'):
        check()
    check(concealed=True)
    check(drawn=True)
