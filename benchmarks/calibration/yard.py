"""A small skirmish game whose special actions are all feeble until a setting makes one of them too good."""

from quintain.envs.authoring import (
    Action,
    Aim,
    Array,
    BaseSetup,
    BaseState,
    GridUnit,
    Names,
    Record,
    about,
    define_game,
    distance,
    flag,
    is_foe,
    next_turn,
    number,
    offer,
    offer_steps,
    per_unit,
    roll,
    rule,
    step,
    unit_ref,
)
from quintain.envs.engine.grid import direction_to

SPEED = 3


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    MOVE = Action("Step one space, before the action.", Aim.DIRECTION, basic=True)
    ATTACK = Action("Action: a d6 of damage.", Aim.FOE, basic=True, attack=True)
    SHOVE = Action("Action: push a foe one space. If it cannot go, it is hurt.", Aim.FOE)
    MARK = Action("Action: the next attack on the foe by another unit does more.", Aim.FOE)
    CROUCH = Action("Action: get ready to wind up.")
    WIND_UP = Action("Action, after crouching: get ready to smash.")
    SMASH = Action("Action, after winding up: hit a foe hard.", Aim.FOE)


class HouseRules(Record):
    slam: int = number("Damage from being shoved into something.", 0, 30)
    mark_bonus: int = number("What a mark adds.", 0, 30)
    smash: int = number("A smash's damage.", 0, 30, default=1)


class Fighter(GridUnit):
    hp: int = number("Hit points.", 0, 60, default=20)
    wound_up: int = number("1 if crouching, and 2 if wound up.", 0, 2)
    marked: bool = flag("It is marked.")
    marked_by: int = unit_ref("By whom.")


class State(BaseState):
    steps: int = number("Steps taken in this turn.", 0, SPEED)
    units: Array[Fighter] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


class Facts(Record):
    foe_adjacent: bool = about("a foe is next to you")
    foe_marked: bool = about("the nearest foe is marked")
    hp: int = number("your hit points", 0, 60)
    wound_up: int = number("how far you are wound up", 0, 2)


@rule
def legal(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    offer(state, Verb.END)
    offer(state, Verb.WIND_UP if unit.wound_up else Verb.CROUCH)
    if state.steps < SPEED:
        offer_steps(state, setup, Verb.MOVE)
    for other in range(setup.unit_count):
        if is_foe(unit, state.units[other]) and distance(unit, state.units[other]) == 1:
            offer(state, Verb.ATTACK, other)
            offer(state, Verb.SHOVE, other)
            offer(state, Verb.MARK, other)
            if unit.wound_up == 2:
                offer(state, Verb.SMASH, other)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, foe, rules = state.units[state.actor], state.units[target], setup.house_rules
    if verb == Verb.MOVE:
        step(state, setup, unit, target)
        state.steps += 1
        return
    if verb == Verb.ATTACK:
        helped = foe.marked and foe.marked_by != unit.id
        hurt(foe, roll(state, unit.id, 1, 6) + helped * rules.mark_bonus)
        foe.marked &= not helped
    elif verb == Verb.SHOVE and not step(state, setup, foe, direction_to(unit.at, foe.at)):
        hurt(foe, rules.slam)
    elif verb == Verb.MARK:
        foe.marked, foe.marked_by = True, unit.id
    elif verb == Verb.SMASH:
        hurt(foe, rules.smash)
    unit.wound_up, state.steps = 1 if verb == Verb.CROUCH else 2 if verb == Verb.WIND_UP else 0, 0
    next_turn(state, setup)


@rule
def hurt(unit: Fighter, damage: int) -> None:
    unit.hp = max(0, unit.hp - damage)
    unit.out = unit.hp == 0


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, nearest = state.units[state.actor], 99
    known.hp, known.wound_up = unit.hp, unit.wound_up
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_foe(unit, other) and distance(unit, other) < nearest:
            nearest, known.foe_marked = distance(unit, other), other.marked
    known.foe_adjacent = nearest == 1


@rule
def vigour(state: State, setup: Setup, unit: int) -> float:
    return state.units[unit].hp


GAME = define_game(
    "yard", state=State, setup=Setup, verbs=Verb, legal=legal, apply=apply, facts=(Facts, facts), vigour=vigour
)
