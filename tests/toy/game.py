"""A game with no grid that compiles in seconds: each side hauls or rests, and the first to 20 wins."""

from quintain.envs.authoring import (
    Action,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Outcome,
    Record,
    about,
    added,
    define_game,
    number,
    offer,
    per_unit,
    roll,
    rule,
)

from .numbers import haul


class Verb(Names):
    REST = Action("Do nothing.", basic=True, passes=True)
    HAUL = Action("Gain a die.", basic=True, attack=True)


class Reason(Names):
    HAUL = "to haul"


class HouseRules(Record):
    goal: int = number("What wins.", 1, 500, default=20)
    stray: int = added(number("An index, to plant a bad one.", 0, 999))
    slips: int = number("1 if a haul does nothing, and does not end the turn.", 0, 1)


class Unit(BaseUnit):
    gained: int = number("Its total.", 0, 99)


class State(BaseState):
    units: Array[Unit] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


class Facts(Record):
    gained: int = about("your total")


@rule
def legal(state, setup):
    offer(state, Verb.REST)
    offer(state, Verb.HAUL)


@rule
def apply(state, setup, verb, target, dice):
    unit = state.units[state.actor + setup.house_rules.stray]
    if verb == Verb.HAUL and setup.house_rules.slips:
        return
    state.turn_steps = 0
    if verb == Verb.HAUL:
        unit.gained += haul(roll(state, unit.id, 1, 6, Reason.HAUL))
    if unit.gained >= setup.house_rules.goal:
        state.outcome = unit.side
    elif state.actor == 1 and state.round == setup.rounds:
        state.outcome = Outcome.DRAW
    else:
        state.round += state.actor
        state.actor = 1 - state.actor


@rule
def facts(state, setup, known):
    known.gained = state.units[state.actor].gained


@rule
def progress(state, setup, side):
    return min(1.0, state.units[side].gained / setup.house_rules.goal)


GAME = define_game(
    __package__,
    title="Toy",
    default_scenario="pull",
    state=State,
    setup=Setup,
    verbs=Verb,
    legal=legal,
    apply=apply,
    facts=(Facts, facts),
    worth=rule(lambda state, setup, verb, target, dice: 1.0),
    vigour=progress,
    progress=progress,
    rolls=Reason,
    foes=1,
    allies=1,
    checks="never",
)
