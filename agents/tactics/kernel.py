"""Runs a tactic inside the compiled loop."""

from quintain.agents.tactics.tactic import BEST_ATTACK, CONDITIONS, MOST_DICE, NO_FACT, ROW_LENGTH, Heading, Pick, Test
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.calls import ask
from quintain.envs.engine.core import Aim, Choice, Core, CoreSetup
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import HERE, NO_PATH
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import passing_choice

VERB, PICK, HEADING, THING, DICE = range(CONDITIONS)  # a line's first columns, in the order of its fields
NO_CHOICE = -1
UNFIT = -1e18
TIE = 1e-6  # small enough only to break ties between worths


@rule
def follow_tactic(state: Core, setup: CoreSetup, lines: Longs, first: int, last: int) -> int:
    """The place in the menu that the first fitting line names. With none, the actor passes."""
    scratchpad = state.scratchpad
    offered, knows_facts = 0, False
    for index in range(scratchpad.choices):
        offered |= verb_bit(scratchpad.menu[index].verb)
    for line in range(first, last):
        verb = lines[line, VERB]
        if verb != BEST_ATTACK and not offered & verb_bit(verb):
            continue
        if lines[line, CONDITIONS] != NO_FACT:
            if not knows_facts:
                ask(state, setup, Request.FACTS, 0)
                knows_facts = True
            if not conditions_hold(state, lines, line):
                continue
        choice = best_fit(state, setup, lines, line)
        if choice != NO_CHOICE:
            return choice
    return passing_choice(scratchpad, setup)


@rule
def verb_bit(verb: int) -> int:
    """Verbs may share a bit. That only costs a look at the menu."""
    return 1 << (int(verb) % 63)


@rule
def conditions_hold(state: Core, lines: Longs, line: int) -> bool:
    for column in range(CONDITIONS, ROW_LENGTH, 3):
        fact, test, value = lines[line, column], lines[line, column + 1], lines[line, column + 2]
        if fact != NO_FACT:
            known = state.scratchpad.facts[fact]
            if test == Test.OTHER_THAN:
                if known == value:
                    return False
            elif (known < value and test != Test.AT_MOST) or (known > value and test != Test.AT_LEAST):
                return False
    return True


@rule
def best_fit(state: Core, setup: CoreSetup, lines: Longs, line: int) -> int:
    scratchpad = state.scratchpad
    verb, pick, heading, dice = lines[line, VERB], lines[line, PICK], lines[line, HEADING], lines[line, DICE]
    if heading != Heading.NONE:
        landmark = find_landmark(state, setup, pick)
        if landmark == NOBODY and pick != Pick.GOAL:
            return NO_CHOICE
        ask(state, setup, Request.ROUTES, landmark)
    best, best_merit = NO_CHOICE, UNFIT
    for index in range(scratchpad.choices):
        choice = scratchpad.menu[index]
        if not (choice.verb == verb or (verb == BEST_ATTACK and setup.verbs[choice.verb].attack)):
            continue
        if dice > 0 and choice.dice != dice:
            continue
        if heading != Heading.NONE:
            merit = step_merit(state, heading, choice.target)
        elif pick == Pick.BEST:
            merit = worth_merit(state, setup, index, choice)
        elif pick == Pick.NAMED:
            merit = 0.0 if choice.target == lines[line, THING] else UNFIT
        else:
            merit = 0.0 if pick == Pick.ANY else unit_merit(state, setup, pick, choice.target)
        if merit > best_merit:
            best, best_merit = index, merit
        elif merit == best_merit and best != NO_CHOICE:
            more_dice = choice.dice - scratchpad.menu[best].dice
            if more_dice > 0 if dice == MOST_DICE else more_dice < 0:
                best = index
    return best


@rule
def worth_merit(state: Core, setup: CoreSetup, index: int, choice: Choice) -> float:
    """Equal worths go to the weakest target."""
    worth = ask(state, setup, Request.WORTH, index)
    if worth <= 0:
        return UNFIT
    if setup.verbs[choice.verb].aim == Aim.FOE and state.scratchpad.ranking.foe_count > 1:
        return worth - TIE * ask(state, setup, Request.VIGOUR, choice.target)
    return worth


@rule
def unit_merit(state: Core, setup: CoreSetup, pick: int, unit: int) -> float:
    slot = state.scratchpad.ranking.slot[unit]
    if pick == Pick.SELF:
        return 0.0 if unit == state.actor else UNFIT
    if pick == Pick.NEAREST_FOE or pick == Pick.NEAREST_ALLY:
        return UNFIT if unit == state.actor else -float(slot)
    vigour = ask(state, setup, Request.VIGOUR, unit)
    if pick == Pick.WEAKEST_FOE and vigour <= 0:
        return -1e6 - slot  # one with nothing left is beaten already
    return (vigour if pick == Pick.STRONGEST_FOE else -vigour) - TIE * slot


@rule
def find_landmark(state: Core, setup: CoreSetup, pick: int) -> int:
    ranking = state.scratchpad.ranking
    if pick == Pick.GOAL:
        return NOBODY
    allied = pick >= Pick.SELF
    best, best_merit = NOBODY, UNFIT
    for slot in range(1 if allied else 0, ranking.ally_count if allied else ranking.foe_count):
        unit = ranking.allies[slot] if allied else ranking.foes[slot]
        merit = unit_merit(state, setup, pick, unit)
        if merit > best_merit:
            best, best_merit = unit, merit
    return best


@rule
def step_merit(state: Core, heading: int, direction: int) -> float:
    """Toward must shorten the path, and around must keep it. Away must lengthen it, or at least the straight line."""
    paths = state.scratchpad.paths
    longer = paths.steps[direction] - paths.steps[HERE]
    wider = paths.slant[direction] - paths.slant[HERE]
    if heading == Heading.TOWARD:
        return -float(wider) if longer < 0 else UNFIT
    if heading == Heading.AROUND:
        return -float(abs(wider)) if longer == 0 and paths.steps[HERE] != NO_PATH else UNFIT
    return 1000.0 * min(longer, 1) + wider if longer > 0 or (longer == 0 and wider > 0) else UNFIT
