"""Plays fights a decision at a time, and notes what becomes of each unit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.kernel import Lineup, choose
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, setup_at, step
from quintain.envs.engine.core import LOG_LENGTH, Aim, Core, CoreSetup
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import POSITION_START, Fate, Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import address_of, shorts_at
from quintain.envs.engine.menu import passing_choice

Shorts = NDArray[np.int16]
HELD = LOG_LENGTH // 4  # with this much in its log, the engine leaves even a forced decision to its caller
OUTCOME, ROUNDS, FIRST_SIDE, CUT_OFFS, DECISIONS, LAST_GAIN, FIGHT_COLUMNS = range(7)
FELL, FATE, DEALT, TAKEN, DEEDS, LAST_UP, VIGOUR_BEFORE, VIGOUR, UNIT_COLUMNS = range(9)
PLACE, SIGN, RESOURCE = range(3)  # the columns of `gauges`
PARTY, FOES = range(2)  # in the lineup


class Watch(NamedTuple):
    party: int  # its side
    lapse: float  # the chance that it is careless over a decision
    end_verb: int
    blow: int  # the event, or NOBODY
    gauges: Longs  # a row for each number of a unit's that measures a resource
    first_unit: int  # in shorts from the position's start
    unit_shorts: int
    carried: Longs  # places in the position, in shorts
    levels: Longs  # working space, by unit and gauge
    owed: Floats  # working space, by victim and culprit: blows whose harm has yet to land
    latest_deed: Longs  # working space, by side: the unit that did it


class Notes(NamedTuple):
    """Each has a row for each fight."""

    numbers: Longs  # from which its seed follows
    fights: Longs
    units: Floats
    spent: Shorts  # by unit and resource
    carried: Shorts  # what the position starts with at those places, and then what it ends with


@kernel
def watch_fights(setup_address: int, state_address: int, lineup: Lineup, seed: int, watch: Watch, notes: Notes) -> None:
    """With no lapses, the fights are those of `play_fights`. It writes what is carried into the setup's opening."""
    setup, state = setup_at(setup_address), core_at(state_address)
    scratchpad, position = state.scratchpad, shorts_at(state_address + POSITION_START).values
    for row in range(len(notes.numbers)):
        fight, units = notes.fights[row], notes.units[row]
        for column in range(len(watch.carried)):
            setup.opening[watch.carried[column]] = notes.carried[row, column]
        scratchpad.recording, scratchpad.logged = False, HELD
        restart(state, setup, branch_seed(seed, int(notes.numbers[row])))
        begin(state, setup, watch, units)
        fight[FIRST_SIDE], scratchpad.recording, furthest = NOBODY, watch.blow != NOBODY, (0.0, 0.0)
        while not is_over(state):
            side, round_before = setup.sides[state.actor], state.round
            if (
                fight[FIRST_SIDE] == NOBODY
                and scratchpad.menu[passing_choice(scratchpad, setup)].verb == watch.end_verb
            ):
                fight[FIRST_SIDE] = side
            fight[DECISIONS] += scratchpad.choices > 1
            play(state, setup, watch, units, decide(state, setup, lineup, watch) if scratchpad.choices > 1 else 0)
            take_stock(state, setup, watch, units, notes.spent[row])
            if state.round != round_before or is_over(state):
                progress = ask(state, setup, Request.PROGRESS, 0), ask(state, setup, Request.PROGRESS, 1)
                if progress[0] > furthest[0] or progress[1] > furthest[1]:
                    fight[LAST_GAIN] = round_before
                furthest = max(progress[0], furthest[0]), max(progress[1], furthest[1])
        fight[OUTCOME] = 1 if state.outcome == watch.party else -1 if state.outcome == 1 - watch.party else 0
        fight[ROUNDS], fight[CUT_OFFS] = state.round, state.cut_offs
        for column in range(len(watch.carried)):
            notes.carried[row, column] = position[watch.carried[column]]


@rule
def level_of(state: Core, watch: Watch, unit: int, gauge: int) -> int:
    place = watch.first_unit + unit * watch.unit_shorts + watch.gauges[gauge, PLACE]
    return int(shorts_at(address_of(state) + POSITION_START).values[place] * watch.gauges[gauge, SIGN])


@rule
def begin(state: Core, setup: CoreSetup, watch: Watch, units: Floats) -> None:
    watch.latest_deed[0] = watch.latest_deed[1] = NOBODY
    for unit in range(setup.unit_count):
        units[unit, VIGOUR_BEFORE] = units[unit, VIGOUR] = ask(state, setup, Request.VIGOUR, unit)
        units[unit, FATE] = ask(state, setup, Request.FATE, unit)
        for gauge in range(len(watch.gauges)):
            watch.levels[unit, gauge] = level_of(state, watch, unit, gauge)
        for other in range(setup.unit_count):
            watch.owed[unit, other] = 0


@rule
def decide(state: Core, setup: CoreSetup, lineup: Lineup, watch: Watch) -> int:
    """A lapse never changes a step or a pass. In place of a deed it picks any that looks useful, or passes."""
    scratchpad, is_party = state.scratchpad, setup.sides[state.actor] == watch.party
    meant = choose(state, setup, lineup, PARTY if is_party else FOES)
    verb = setup.verbs[scratchpad.menu[meant].verb]
    if not is_party or not watch.lapse or verb.steps or verb.passes or agent_random(scratchpad) >= watch.lapse:
        return meant
    chosen, seen = meant, 1
    for place in range(scratchpad.choices):
        other = setup.verbs[scratchpad.menu[place].verb]
        if place != meant and not other.steps and (other.passes or ask(state, setup, Request.WORTH, place) > 0):
            seen += 1
            chosen = place if agent_random(scratchpad) * seen < 1 else chosen
    return chosen


@rule
def play(state: Core, setup: CoreSetup, watch: Watch, units: Floats, choice: int) -> None:
    scratchpad, actor = state.scratchpad, state.actor
    verb = setup.verbs[scratchpad.menu[choice].verb]
    if not (verb.steps or verb.passes):
        watch.latest_deed[setup.sides[actor]] = actor
        units[actor, DEEDS] += verb.attack or verb.aim == Aim.FOE or verb.aim == Aim.ALLY
    scratchpad.logged = HELD
    step(state, setup, choice)
    for place in range(HELD, scratchpad.logged):
        entry = scratchpad.log[place]
        if entry.kind == watch.blow and entry.unit != NOBODY and entry.target != NOBODY:
            watch.owed[entry.target, entry.unit] += entry.amount


@rule
def take_stock(state: Core, setup: CoreSetup, watch: Watch, units: Floats, spent: Shorts) -> None:
    for unit in range(setup.unit_count):
        own, fate = units[unit], ask(state, setup, Request.FATE, unit)
        before, own[VIGOUR] = own[VIGOUR], ask(state, setup, Request.VIGOUR, unit)
        if own[VIGOUR] < before:
            own[TAKEN] += before - own[VIGOUR]
            credit(setup, watch, units, unit, before - own[VIGOUR])
        if fate == Fate.STANDING:
            own[LAST_UP] = state.round
        else:
            own[FELL] = max(own[FELL], own[FATE] == Fate.STANDING)
            forgive(setup, watch, unit)  # blows on the fallen are no part of the harm that they take if they get up
        own[FATE] = fate
        for gauge in range(len(watch.gauges)):
            level = level_of(state, watch, unit, gauge)
            spent[unit, watch.gauges[gauge, RESOURCE]] += max(0, watch.levels[unit, gauge] - level)
            watch.levels[unit, gauge] = level


@rule
def credit(setup: CoreSetup, watch: Watch, units: Floats, victim: int, harm: float) -> None:
    """To the foes whose blows it was. In a game that tells of no blows, to the foe that last did anything."""
    owed, total, latest = watch.owed[victim], 0.0, watch.latest_deed[1 - setup.sides[victim]]
    if watch.blow == NOBODY and latest != NOBODY:
        owed[latest] = 1
    for unit in range(setup.unit_count):
        total += owed[unit]
    for unit in range(setup.unit_count if total else 0):
        units[unit, DEALT] += harm * owed[unit] / total * (setup.sides[unit] != setup.sides[victim])
    forgive(setup, watch, victim)


@rule
def forgive(setup: CoreSetup, watch: Watch, victim: int) -> None:
    for unit in range(setup.unit_count):
        watch.owed[victim, unit] = 0
