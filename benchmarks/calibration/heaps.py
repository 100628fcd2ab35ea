"""A clean game: Nim. Take up to three stones from a heap, and whoever takes the last stone wins.

The winning move depends on remainders over four. A perfect foe can set a player fifteen different heaps on the way
down, each needing another move than its neighbours, and a short tactic can tell at most nine stretches apart.
"""

from quintain.envs.authoring import (
    Action,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Record,
    define_game,
    flag,
    give_turn,
    next_turn,
    number,
    offer,
    per_unit,
    roll,
    rule,
)


class Verb(Names):
    ONE = Action("Take one from the first heap that has any.", basic=True, passes=True)
    TWO = Action("Take two from the first heap.")
    THREE = Action("Take three from the first heap.")
    OTHER_ONE = Action("Take one from the second heap.")
    OTHER_TWO = Action("Take two from the second heap.")
    OTHER_THREE = Action("Take three from the second heap.")


class HouseRules(Record):
    second_heap: int = number("The sides of the die for the second heap's size, or 0 for none.", 0, 12)
    red_starts: bool = flag("If not, a coin decides.")


class Player(BaseUnit):
    pass


class State(BaseState):
    first: int = number("Stones in the first heap.", 0, 30)
    second: int = number("Stones in the second.", 0, 12)
    units: Array[Player] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


class Facts(Record):
    first: int = number("the size of the first heap", 0, 30)
    second: int = number("the size of the second heap", 0, 12)


@rule
def start(state: State, setup: Setup) -> None:
    rules = setup.house_rules
    give_turn(state, 0 if rules.red_starts else roll(state, 0, 1, 2) - 1)
    state.first = 19 + roll(state, 0, 1, 8)
    state.second = roll(state, 0, 1, rules.second_heap) if rules.second_heap else 0


@rule
def legal(state: State, setup: Setup) -> None:
    offer(state, Verb.ONE)
    for verb in range(Verb.TWO, Verb.OTHER_THREE + 1):
        if verb % 3 < (state.first if verb <= Verb.THREE else state.second):
            offer(state, verb)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    if verb <= Verb.THREE and state.first:
        state.first -= 1 + verb % 3
    else:
        state.second -= 1 + verb % 3
    state.units[1 - state.actor].out = state.first + state.second == 0
    next_turn(state, setup)


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    known.first, known.second = state.first, state.second


GAME = define_game(
    "heaps",
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    facts=(Facts, facts),
    deadly=True,
)
