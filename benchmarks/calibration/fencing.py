"""A clean game. Each turn a d36 shows the foe's guard, and its remainder over three says which line is open.

The guard is the only fact. Four lines of two conditions cut its range into at most nine stretches, and one line is
open in at most (length + 2) / 3 of a stretch, so no short tactic finds the opening more than half of the time.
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

GUARDS = 36


class Verb(Names):
    END = Action("Do nothing.", basic=True, passes=True)
    HIGH = Action("Attack in the first line.", basic=True, attack=True)
    MIDDLE = Action("Attack in the second.", basic=True, attack=True)
    LOW = Action("Attack in the third.", basic=True, attack=True)
    CUT = Action("The same as high.")
    THRUST = Action("The same as middle.")
    SWEEP = Action("The same as low.")


class HouseRules(Record):
    open_hits: int = number("Faces of a d6 that hit in the open line.", 0, 6, default=5)
    closed_hits: int = number("Faces that hit in another.", 0, 6, default=2)
    red_starts: bool = flag("If not, a coin decides.")


class Fencer(BaseUnit):
    touches: int = number("How many more it can take.", 0, 9, default=4)
    school: int = number("Each school hits the next on one more face.", 0, 2)


class State(BaseState):
    guard: int = number("The foe's guard.", 0, GUARDS)
    units: Array[Fencer] = per_unit()


class Setup(BaseSetup):
    house_rules: HouseRules


class Facts(Record):
    guard: int = number("the foe's guard", 0, GUARDS)


@rule
def start(state: State, setup: Setup) -> None:
    give_turn(state, 0 if setup.house_rules.red_starts else roll(state, 0, 1, 2) - 1)
    state.guard = roll(state, state.actor, 1, GUARDS)


@rule
def legal(state: State, setup: Setup) -> None:
    for verb in range(Verb.SWEEP + 1):
        offer(state, verb)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, foe, rules = state.units[state.actor], state.units[1 - state.actor], setup.house_rules
    faces = rules.open_hits if verb % 3 == state.guard % 3 else rules.closed_hits
    if verb != Verb.END and roll(state, unit.id, 1, 6) <= faces + ((unit.school + 1) % 3 == foe.school):
        foe.touches -= 1
        foe.out = foe.touches == 0
    next_turn(state, setup)
    state.guard = roll(state, state.actor, 1, GUARDS)


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    known.guard = state.guard


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    """The default would find the open line, and `best attack` would then be a short tactic that plays perfectly."""
    return 1.0


@rule
def vigour(state: State, setup: Setup, unit: int) -> float:
    return state.units[unit].touches


GAME = define_game(
    "fencing",
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    facts=(Facts, facts),
    vigour=vigour,
    worth=worth,
    builds={name: {"school": school} for school, name in enumerate(["northern", "southern", "eastern"])},
)
