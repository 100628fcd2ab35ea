"""A game that makes whichever mistake its house rule names, so that one compile serves them all."""

import os

import numpy as np

from quintain.envs.authoring import (
    NOBODY,
    Action,
    Aim,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Record,
    array,
    define_game,
    next_turn,
    number,
    offer,
    one_of,
    per_unit,
    roll,
    rule,
)

TABLE = np.array([1, 2, 3])
KINDS = "none far near nobody tally table dice short range helper start division fraction loop long-loop raised offer"
KINDS += " twice setup vigour opening status"
Mistake = Names("Mistake", {kind.upper().replace("-", "_"): kind for kind in KINDS.split()})


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    HIT = Action("Deal a d4.", Aim.FOE, basic=True, attack=True)


class HouseRules(Record):
    mistake: int = one_of(Mistake, "Which one it makes.")
    spare: int = number("Unused.", 0, 999)


class Boxer(BaseUnit):
    hp: int = number("Hit points.", 0, 20, default=10)
    bruises: int = number("Blows taken.", 0, 10)
    tally: Array[int] = array(2, number("Unused.", 0, 9))


class State(BaseState):
    units: Array[Boxer] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


@rule
def start(state, setup):
    if setup.house_rules.mistake == Mistake.START:
        state.units[0].hp = 21  # start


@rule
def legal(state, setup):  # offer, twice
    offer(state, Verb.END)
    offer(state, Verb.HIT, state.actor if setup.house_rules.mistake == Mistake.OFFER else 1 - state.actor)
    if setup.house_rules.mistake == Mistake.TWICE:
        offer(state, Verb.END)


@rule
def bruise(unit, amount):
    unit.bruises += amount  # helper


@rule
def apply(state, setup, verb, target, dice):  # setup
    if verb == Verb.HIT:
        foe = state.units[target]
        foe.hp -= roll(state, state.actor, 1, 4)  # below 0 for a moment, which is no mistake
        foe.hp = max(foe.hp, 0)
        foe.out = foe.hp == 0
        blunder(state, setup, foe, setup.house_rules.mistake)
    next_turn(state, setup)


@rule
def blunder(state, setup, foe, mistake):
    zero, _unused = foe.bruises, state.units[7]  # to fetch one that is not in the fight is no mistake
    if mistake == Mistake.FAR:
        state.units[foe.id + 10**9].hp = 0  # far
    elif mistake == Mistake.NEAR:
        foe.hp = state.units[setup.unit_count].hp  # near
    elif mistake == Mistake.NOBODY:
        foe.hp = state.units[NOBODY + zero].hp  # nobody
    elif mistake == Mistake.TALLY:
        foe.tally[2 + zero] = 1  # tally
    elif mistake == Mistake.TABLE:
        foe.hp = TABLE[3 + zero]  # table
    elif mistake == Mistake.DICE:
        roll(state, foe.id, 13, 6)  # dice
    elif mistake == Mistake.SHORT:
        foe.hp += 65536  # short
    elif mistake == Mistake.RANGE:
        foe.hp += 20  # range
        foe.out = False
    elif mistake == Mistake.HELPER:
        foe.bruises = 1
        bruise(foe, 10)
    elif mistake == Mistake.DIVISION:
        foe.hp //= zero  # division
    elif mistake == Mistake.FRACTION:
        foe.out = foe.hp / zero < 1  # fraction
    elif mistake == Mistake.LOOP:
        while foe.hp > -1: roll(state, foe.id, 1, 6)  # loop  # noqa: E701  # fmt: skip
    elif mistake == Mistake.LONG_LOOP:
        for _ in range(10**17): roll(state, foe.id, 1, 6)  # long-loop  # noqa: E701  # fmt: skip
    elif mistake == Mistake.RAISED:
        raise ValueError("no such blow")  # raised
    elif mistake == Mistake.SETUP:
        setup.house_rules.spare = 1


@rule
def vigour(state, setup, unit):
    while setup.house_rules.mistake == Mistake.OPENING: unit += 0  # opening  # noqa: E701  # fmt: skip
    hp = state.units[unit].hp
    return 1.0 * hp if setup.house_rules.mistake != Mistake.VIGOUR else 100 / hp + 1 / (hp - 9)  # vigour


def status(state, setup, unit):
    return {Mistake.STATUS: None}.get(setup.house_rules.mistake, "ready").title()  # status


GAME = define_game(
    "blunders",
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    vigour=vigour,
    status=status,
    checks=os.environ.get("BLUNDERS_CHECKS", "always"),
)
