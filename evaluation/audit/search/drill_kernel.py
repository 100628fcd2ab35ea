"""Teaches a lookup by trial and error, with Q-learning. After each fight it goes back over its decisions."""

import math
from typing import NamedTuple

from quintain.agents.arena.kernel import Lineup, choose, result
from quintain.agents.lookups.kernel import (
    POSITION,
    VIEWS,
    best_action,
    find_keys,
    list_actions,
    place_of,
    read_inputs,
    value_of,
)
from quintain.agents.policies.kernel import INPUTS
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, setup_at, setup_of, step
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule

GUIDE = 0  # its place in the lineup
STEPS, FIGHTS, COUNTS = range(3)  # the places in `counts`
LEAD, CHOSEN, CHOICES, KEYS = range(4)  # the columns of `notes`
ACTIONS, MOST_ACTIONS, MOST_NOTES = KEYS + VIEWS, 128, 2048  # it learns nothing about actions or decisions past these
GUIDED_SHARE = 0.5  # of the first fights, in which it watches its guide. That falls to nothing by half way
WHIMS, WHIMS_FADE = 0.15, 0.8  # the share of random actions, and how much of that is gone by the end
RATE, RATE_FADE, LEAST_RATE = 0.5, 0.9, 0.005  # each value's own rate also falls with the root of its visits
TRACE = 0.6  # of a surprise, that is passed on to the decision before
LEAD_WORTH = 0.5  # a position's value starts from the side's lead, so that it need only learn the rest


class Drill(NamedTuple):
    lookup: Floats
    visits: Floats  # for each of its values
    notes: Floats  # a row for each decision of the fight in hand
    counts: Longs
    seats: Longs  # rows of a setup's address and a side, which it takes in rotation
    foes: Longs  # likewise, as places in the lineup
    steps: int  # in all
    draw: float  # what one is worth, where a win is 1 and a loss is -1


@kernel
def read_each(states: Longs, inputs: Floats) -> None:
    for slot in range(len(states)):
        read_inputs(core_at(states[slot]), setup_of(core_at(states[slot])), inputs[slot])


@kernel
def drill_until(state_address: int, lineup: Lineup, drill: Drill, seed: int, stop: int) -> None:
    """Plays whole fights until it has taken `stop` steps."""
    state, counts = core_at(state_address), drill.counts
    while counts[STEPS] < stop:
        number, done = counts[FIGHTS], counts[STEPS] / drill.steps
        seat, foe = drill.seats[number % len(drill.seats)], drill.foes[number // len(drill.seats) % len(drill.foes)]
        setup, side = restart(state, setup_at(seat[0]), branch_seed(seed, number)), seat[1]
        is_guided, noted = agent_random(state.scratchpad) < GUIDED_SHARE * (1 - 2 * done), 0
        while not is_over(state):
            is_foe = setup.sides[state.actor] != side
            if is_foe or noted == MOST_NOTES:
                step(state, setup, choose(state, setup, lineup, foe if is_foe else GUIDE))
            else:
                choice = try_an_action(state, setup, lineup, drill.lookup, drill.notes[noted], is_guided, done)
                step(state, setup, choice)
                noted += 1
        earned = result(state) * (1 - 2 * side) if result(state) else drill.draw
        look_back(drill, noted, earned, RATE * (1 - RATE_FADE * done) / VIEWS)
        counts[STEPS] += noted + 1
        counts[FIGHTS] += 1


@rule
def try_an_action(
    state: Core, setup: CoreSetup, lineup: Lineup, lookup: Floats, note: Floats, is_guided: bool, done: float
) -> int:
    side, choices = setup.sides[state.actor], list_actions(state, note[ACTIONS:])
    find_keys(state, setup, lookup, lineup.work[INPUTS], note[KEYS:])
    if agent_random(state.scratchpad) < WHIMS * (1 - WHIMS_FADE * done):
        choice = int(agent_random(state.scratchpad) * choices)
    elif is_guided:
        choice = min(choose(state, setup, lineup, GUIDE), choices - 1)
    else:
        choice = best_action(lookup, note[KEYS:], note[ACTIONS : ACTIONS + choices])
    note[LEAD] = ask(state, setup, Request.PROGRESS, side) - ask(state, setup, Request.PROGRESS, 1 - side)
    note[CHOSEN], note[CHOICES] = choice, choices
    return choice


@rule
def look_back(drill: Drill, noted: int, later: float, rate: float) -> None:
    """Moves each action's value toward that of the best play from the next decision on, which is `later`."""
    lookup = drill.lookup
    for number in range(noted - 1, -1, -1):
        note = drill.notes[number]
        keys, actions = note[KEYS:], note[ACTIONS : ACTIONS + int(note[CHOICES])]
        chosen, best = actions[int(note[CHOSEN])], actions[best_action(lookup, keys, actions)]
        standing = LEAD_WORTH * note[LEAD] + value_of(lookup, keys, POSITION)
        surprise = later - standing - value_of(lookup, keys, chosen)
        hoped = standing + value_of(lookup, keys, best) + TRACE * surprise * (chosen == best)
        later = max(-1.0, min(hoped, 1.0))
        for view in range(VIEWS):
            place = place_of(keys[view], chosen)
            drill.visits[place] += 1
            change = rate * surprise * (LEAST_RATE + 1 / math.sqrt(drill.visits[place]))
            lookup[place] += change
            lookup[place_of(keys[view], POSITION)] += change * (chosen == best)
