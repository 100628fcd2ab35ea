"""A small duel whose every option has a known worth."""

from quintain.envs.authoring import (
    Action,
    Aim,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Record,
    define_game,
    next_turn,
    number,
    offer,
    per_unit,
    roll,
    rule,
)


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    HIT = Action("A d4 of damage.", Aim.FOE, basic=True, attack=True)
    POKE = Action("A d2 of damage.", Aim.FOE, attack=True)
    TAUNT = Action("Nothing happens, and the turn goes on. Once a turn.")
    WIND = Action("Wind up, and end the turn.")
    SMASH = Action("Once wound up, a great blow.", Aim.FOE, attack=True)


class HouseRules(Record):
    smash: int = number("Its damage.", 0, 40, default=24)


class Fighter(BaseUnit):
    hp: int = number("Hit points.", 0, 60, default=24)
    wound_up: int = number("It may smash.", 0, 1)


class State(BaseState):
    taunted: int = number("In this turn.", 0, 1)
    units: Array[Fighter] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


@rule
def legal(state, setup):
    for verb in (Verb.END, Verb.WIND):
        offer(state, verb)
    for verb in (Verb.HIT, Verb.POKE):
        offer(state, verb, 1 - state.actor)
    if not state.taunted:
        offer(state, Verb.TAUNT)
    if state.units[state.actor].wound_up:
        offer(state, Verb.SMASH, 1 - state.actor)


@rule
def apply(state, setup, verb, target, dice):
    unit, foe = state.units[state.actor], state.units[1 - state.actor]
    state.taunted = verb == Verb.TAUNT
    if verb == Verb.TAUNT:
        return
    if verb == Verb.HIT or verb == Verb.POKE:
        foe.hp = max(0, foe.hp - roll(state, unit.id, 1, 4 if verb == Verb.HIT else 2))
    elif verb == Verb.SMASH:
        foe.hp = max(0, foe.hp - setup.house_rules.smash)
    unit.wound_up, foe.out = verb == Verb.WIND, foe.hp == 0
    next_turn(state, setup)


@rule
def worth(state, setup, verb, target, dice):
    return 2.5 * (verb == Verb.HIT) + 1.5 * (verb == Verb.POKE) + setup.house_rules.smash * (verb == Verb.SMASH)


@rule
def vigour(state, setup, unit):
    return state.units[unit].hp


SPARRING = define_game(
    "sparring", state=State, setup=Setup, verbs=Verb, legal=legal, apply=apply, worth=worth, vigour=vigour
)
