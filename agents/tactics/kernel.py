"""Runs a tactic inside the compiled loop."""

from quintain.agents.tactics.places_kernel import common_fact, measure_to_place
from quintain.agents.tactics.tactic import (
    BEST_ATTACK,
    COMMON_FACTS,
    CONDITIONS,
    MOST_DICE,
    NO_FACT,
    ROW_LENGTH,
    Heading,
    Pick,
    Test,
)
from quintain.agents.tactics.units_kernel import TIE, UNFIT, find_landmark, size_up, unit_merit
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask
from quintain.envs.engine.core import Aim, Choice, Core, CoreSetup, Paths
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import HERE, NO_PATH
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import temporary
from quintain.envs.engine.menu import passing_choice

VERB, PICK, HEADING, THING, DICE, UNITS, FOLLOWS = range(CONDITIONS)  # a line's first columns, as its fields go
NO_CHOICE = -1

new_paths = temporary(Paths)


@rule
def follow_tactic(state: Core, setup: CoreSetup, lines: Longs, first: int, last: int, work: Floats) -> int:
    """The place in the menu that the first fitting line names. With none, the actor passes."""
    scratchpad = state.scratchpad
    offered, knows_facts, start, stop = 0, False, first, first
    for index in range(scratchpad.choices):
        offered |= verb_bit(scratchpad.menu[index].verb)
    for place in range(first, last):
        if place == stop:
            start, stop = place, place + 1
            while stop < last and lines[stop, FOLLOWS]:
                stop += 1
        line = start + stop - 1 - place  # a sequence is tried from its end, so that one that has begun goes on
        verb = lines[line, VERB]
        if verb != BEST_ATTACK and not offered & verb_bit(verb):
            continue
        if lines[line, UNITS] and not (lines[line, UNITS] >> state.actor) & 1:
            continue
        if line > start and not is_due(state, setup, lines, start, line, stop):
            continue
        if lines[line, CONDITIONS] != NO_FACT:
            if not knows_facts:
                ask(state, setup, Request.FACTS, 0)
                knows_facts = True
            if not conditions_hold(state, setup, lines, line):
                continue
        choice = best_fit(state, setup, lines, line, work)
        if choice != NO_CHOICE:
            return choice
    return passing_choice(scratchpad, setup)


@rule
def verb_bit(verb: int) -> int:
    """Verbs may share a bit. That only costs a look at the menu."""
    return 1 << (int(verb) % 63)


@rule
def is_due(state: Core, setup: CoreSetup, lines: Longs, start: int, line: int, stop: int) -> bool:
    """Of the actions in its sequence, those before this line are the last that the actor took.

    Steps and passes are not recalled, so one that follows another line holds for the rest of that round.
    """
    memory = state.scratchpad.memory
    if not is_recalled(setup, lines[line, VERB]) and memory.deed_round[state.actor] != state.round:
        return False
    deeds = memory.deeds[state.actor]
    for earlier in range(line - 1, start - 1, -1):
        if is_recalled(setup, lines[earlier, VERB]):
            while deeds and not names_verb(setup, lines, start, stop, (deeds & 255) - 1):
                deeds >>= 8
            if not (deeds and names_verb(setup, lines, earlier, earlier + 1, (deeds & 255) - 1)):
                return False
            deeds >>= 8
    return True


@rule
def is_recalled(setup: CoreSetup, verb: int) -> bool:
    return verb == BEST_ATTACK or not (setup.verbs[verb].steps or setup.verbs[verb].passes)


@rule
def names_verb(setup: CoreSetup, lines: Longs, start: int, stop: int, verb: int) -> bool:
    named = False
    for line in range(start, stop):
        named |= lines[line, VERB] == verb or (lines[line, VERB] == BEST_ATTACK and setup.verbs[verb].attack)
    return named


@rule
def fact_value(state: Core, setup: CoreSetup, fact: int) -> int:
    """The game's own facts must be on the scratchpad."""
    return state.scratchpad.facts[fact] if fact < COMMON_FACTS else common_fact(state, setup, fact - COMMON_FACTS)


@rule
def conditions_hold(state: Core, setup: CoreSetup, lines: Longs, line: int) -> bool:
    for column in range(CONDITIONS, ROW_LENGTH, 3):
        fact, test, value = lines[line, column], lines[line, column + 1], lines[line, column + 2]
        if fact != NO_FACT:
            known = fact_value(state, setup, fact)
            if test == Test.OTHER_THAN:
                if known == value:
                    return False
            elif (known < value and test != Test.AT_MOST) or (known > value and test != Test.AT_LEAST):
                return False
    return True


@rule
def best_fit(state: Core, setup: CoreSetup, lines: Longs, line: int, work: Floats) -> int:
    scratchpad, paths = state.scratchpad, state.scratchpad.paths
    verb, pick, heading, dice = lines[line, VERB], lines[line, PICK], lines[line, HEADING], lines[line, DICE]
    thing = lines[line, THING]
    size_up(state, setup, pick, thing, work)
    if pick >= Pick.PLACE:
        paths = new_paths()  # a game may rely on what it left in its own
        measure_to_place(state, setup, pick, thing, paths)
    elif heading != Heading.NONE:
        landmark = find_landmark(state, setup, pick, thing, work)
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
            merit = step_merit(paths, heading, choice.target)
        elif pick == Pick.BEST:
            merit = worth_merit(state, setup, index, choice)
        elif pick == Pick.NAMED:
            merit = 0.0 if choice.target == thing else UNFIT
        else:
            merit = 0.0 if pick == Pick.ANY else unit_merit(state, setup, pick, thing, choice.target, work)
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
def step_merit(paths: Paths, heading: int, direction: int) -> float:
    """Toward must shorten the path, and around must keep it. Away must lengthen it, or at least the straight line."""
    longer = paths.steps[direction] - paths.steps[HERE]
    wider = paths.slant[direction] - paths.slant[HERE]
    if heading == Heading.TOWARD:
        return -float(wider) if longer < 0 else UNFIT
    if heading == Heading.AROUND:
        return -float(abs(wider)) if longer == 0 and paths.steps[HERE] != NO_PATH else UNFIT
    return 1000.0 * min(longer, 1) + wider if longer > 0 or (longer == 0 and wider > 0) else UNFIT
