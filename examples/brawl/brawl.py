"""Brawl: roll a d20 against armour class until one side has no hit points left."""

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
    touches,
)


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    MOVE = Action("Step one space, before the action.", Aim.DIRECTION, basic=True)
    ATTACK = Action("Action: d20 + bonus against armour class, for a d8 of damage.", Aim.FOE, basic=True, attack=True)
    DEFEND = Action("Action: +4 to armour class until your next turn.")
    TRIP = Action("Action: d20 + bonus against 10, for a d4 of damage and a fall.", Aim.FOE)


class HouseRules(Record):
    speed: int = number("Steps in a turn.", 1, 12, default=4)
    standing_takes_turn: bool = flag("Getting up takes the whole turn, and not only its movement.", default=True)


class Fighter(GridUnit):
    hp: int = number("Hit points.", 0, 60, default=20)
    armour: int = number("Armour class.", 5, 25, default=15)
    bonus: int = number("Added to attack rolls.", 0, 10, default=4)
    defending: bool = flag("It took the defend action.")
    prone: bool = flag("It has been tripped.")


class State(BaseState):
    steps: int = number("Steps taken in this turn.", 0, 12)
    units: Array[Fighter] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


class Facts(Record):
    foe_adjacent: bool = about("a foe is next to you")
    hp: int = number("your hit points", 0, 60)
    steps: int = number("the number of steps that you have taken", 0, 12)


@rule
def legal(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    offer(state, Verb.END)
    if unit.prone:
        return
    offer(state, Verb.DEFEND)
    if state.steps < setup.house_rules.speed:
        offer_steps(state, setup, Verb.MOVE)
    for other in range(setup.unit_count):
        if is_foe(unit, state.units[other]) and touches(setup, unit, state.units[other]):
            offer(state, Verb.ATTACK, other)
            offer(state, Verb.TRIP, other)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit = state.units[state.actor]
    if verb == Verb.MOVE:
        step(state, setup, unit, target)
        state.steps += 1
        return
    if verb == Verb.ATTACK:
        strike(state, unit, state.units[target], armour_class(state.units[target]), 8)
    elif verb == Verb.TRIP:
        state.units[target].prone |= strike(state, unit, state.units[target], 10, 4)
    unit.defending, unit.prone = verb == Verb.DEFEND, False
    next_turn(state, setup)
    begin_turn(state, setup)


@rule
def begin_turn(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    state.steps = setup.house_rules.speed if unit.prone else 0
    unit.defending = False
    unit.prone &= setup.house_rules.standing_takes_turn


@rule
def armour_class(unit: Fighter) -> int:
    return unit.armour + 4 * unit.defending


@rule
def strike(state: State, unit: Fighter, foe: Fighter, needed: int, damage_die: int) -> bool:
    hit = roll(state, unit.id, 1, 20) + unit.bonus >= needed
    if hit:
        foe.hp = max(0, foe.hp - roll(state, unit.id, 1, damage_die))
        foe.out = foe.hp == 0
    return hit


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit = state.units[state.actor]
    known.hp, known.steps = unit.hp, state.steps
    for other in range(setup.unit_count):
        known.foe_adjacent |= is_foe(unit, state.units[other]) and touches(setup, unit, state.units[other])


@rule
def vigour(state: State, setup: Setup, unit: int) -> float:
    return state.units[unit].hp


GAME = define_game(
    "brawl", state=State, setup=Setup, verbs=Verb, legal=legal, apply=apply, facts=(Facts, facts), vigour=vigour
)
