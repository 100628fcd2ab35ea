"""Search on a learnt value. Each simulation tries one action, lets the guide play a few turns on, and asks its critic.

Every action meets the same dice as the guide's favourite, and is credited only with the difference. That evidence is
weighed against the guide's own opinion, so a few simulations change its mind only if the gain is clear.
"""

import math
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.advice import highest_of
from quintain.agents.arena.kernel import Lineup, choose, reds_value, result
from quintain.agents.policies.entity_kernel import address_in, mind_at, score_actions
from quintain.agents.policies.kernel import OUTPUTS
from quintain.agents.search.tree_kernel import FOE, GUIDE, SQUARES, TOTAL, VISITS, imagine, record
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, setup_of, step
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import BATTLE_UNITS, MAX_UNITS
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.hosting import zeros

EXPECTED, MEAN, ERROR, GAIN_COLUMNS = range(3, 7)  # after VISITS, TOTAL and SQUARES: the gain before trials, and after
DICE, CHOICES, ROUND, STREAM_COLUMNS = range(4)  # a unit's generators, and the round that they were seeded for
TURNS = 5  # how often the actor changes in a simulation. Twice as many cost more than they gain
LONGEST = 400  # decisions in a simulation, for a game in which one side can go on for ever
USUAL_LEAD = 0.5  # of a winner at the end, which puts the critic's value on the scale of a result
# A fight's value runs from -1 to 1.
SURPRISE = 0.05  # how far an action's gain usually is from what the guide expects
NOISE = 0.15  # how far one simulation is taken to be from the mean, until there are enough to tell
LOSS_A_LOGIT, MOST_LOGITS = 0.005, 10.0  # what an action is expected to lose for being less likely than the favourite
OPTIMISM, CAUTION = 2.0, 0.5  # in standard errors: for trying an action, and for preferring it to the favourite


class Trials(NamedTuple):
    gains: Floats  # for each place in the menu, over the favourite
    baseline: Floats  # the favourite's value in each numbered simulation
    streams: Longs  # for each unit
    barred: Flags
    favourite: int
    lead_weight: float  # in the rewards that the critic learnt from


@rule
def new_trials(logits: Floats, barred: Flags, simulations: int, lead_weight: float) -> Trials:
    gains, favourite = zeros((len(barred), GAIN_COLUMNS), np.float32), highest_of(logits, barred)
    for choice in range(len(barred)):
        expected = LOSS_A_LOGIT * max(np.float64(logits[choice] - logits[favourite]), -MOST_LOGITS)
        gains[choice, EXPECTED], gains[choice, MEAN], gains[choice, ERROR] = expected, expected, SURPRISE
    baseline, streams = zeros((simulations,), np.float32), zeros((BATTLE_UNITS, STREAM_COLUMNS), np.int64)
    return Trials(gains, baseline, streams, barred, favourite, lead_weight)


@rule
def trial_merits(trials: Trials) -> Floats:
    merits = zeros((len(trials.barred),), np.float32)
    for choice in range(len(merits)):
        merits[choice] = trials.gains[choice, MEAN]
    return merits


@kernel
def look_ahead(root_address: int, state_address: int, lineup: Lineup, trials: Trials, seed: int, count: int) -> int:
    """Runs that many more simulations, or until no other action has a hope, and returns the best place in the menu."""
    root, state, gains = core_at(root_address), core_at(state_address), trials.gains
    setup, favourite = setup_of(root), trials.favourite
    for _ in range(count):
        choice = most_hopeful(trials, OPTIMISM)
        if choice == favourite:
            break
        choice = favourite if gains[choice, VISITS] >= gains[favourite, VISITS] else choice
        number = int(gains[choice, VISITS])
        imagine(state, setup, root, branch_seed(seed, number))
        value = play_on(state, setup, lineup, trials, choice, branch_seed(seed, number))
        if choice == favourite:
            trials.baseline[number] = value
        record(gains, choice, value - trials.baseline[number])
        weigh(gains, choice)
    return most_hopeful(trials, -CAUTION)


@rule
def weigh(gains: Floats, choice: int) -> None:
    """Bayes' rule, with normal distributions for the guide's error and for the dice."""
    count, total = gains[choice, VISITS], gains[choice, TOTAL]
    variance = (max(0.0, gains[choice, SQUARES] - total * total / count) + 2 * NOISE**2) / (count + 1)
    precision = 1 / SURPRISE**2 + count / variance
    gains[choice, MEAN] = (gains[choice, EXPECTED] / SURPRISE**2 + total / variance) / precision
    gains[choice, ERROR] = 1 / math.sqrt(precision)


@rule
def most_hopeful(trials: Trials, errors: float) -> int:
    """By its likely gain plus that many standard errors. With no gain to show, the favourite."""
    best, most = trials.favourite, 0.0
    for choice in range(len(trials.barred)):
        hope = trials.gains[choice, MEAN] + errors * trials.gains[choice, ERROR]
        if hope > most and choice != trials.favourite and not trials.barred[choice]:
            best, most = choice, hope
    return best


@rule
def play_on(state: Core, setup: CoreSetup, lineup: Lineup, trials: Trials, first: int, seed: int) -> float:
    """It stops where the searcher's own side decides, since a critic that met weaker foes flatters whoever asks."""
    side, turns, streams = setup.sides[state.actor], 0, trials.streams
    for unit in range(setup.unit_count):
        streams[unit, ROUND] = -1
    for decisions in range(LONGEST):
        actor, own = state.actor, setup.sides[state.actor] == side
        if own and turns >= TURNS:
            break
        use_own_dice(state, streams, seed)
        if decisions == 0:
            step(state, setup, first)
        else:
            step(state, setup, likeliest(state, setup, lineup) if own else choose(state, setup, lineup, FOE))
        if is_over(state):
            return result(state) * (1 - 2 * side)
        streams[actor, DICE], streams[actor, CHOICES] = state.generator, state.scratchpad.agent_generator
        turns += state.actor != actor
    lead = ask(state, setup, Request.PROGRESS, side) - ask(state, setup, Request.PROGRESS, 1 - side)
    to_come = reds_value(state, setup, lineup, GUIDE) * (1 - 2 * side)
    return (to_come + trials.lead_weight * lead) / (1 + trials.lead_weight * USUAL_LEAD)


@rule
def use_own_dice(state: Core, streams: Longs, seed: int) -> None:
    """Each unit has its own in each round, so an action that rolls one more die changes nobody else's."""
    actor = state.actor
    if streams[actor, ROUND] != state.round:
        dice = branch_seed(seed, MAX_UNITS * (1 + state.round) + actor)
        streams[actor, DICE], streams[actor, CHOICES], streams[actor, ROUND] = dice, branch_seed(dice, 1), state.round
    state.generator, state.scratchpad.agent_generator = streams[actor, DICE], streams[actor, CHOICES]


@rule
def likeliest(state: Core, setup: CoreSetup, lineup: Lineup) -> int:
    weights, logits = address_in(lineup.weights, lineup.players[GUIDE, 1]), lineup.work[OUTPUTS]
    highest = score_actions(state, setup, weights, lineup.players[GUIDE, 2], mind_at(lineup.mind.ctypes.data), logits)
    choice = 0
    while logits[choice] < highest:
        choice += 1
    return choice
