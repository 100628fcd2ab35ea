"""One decision of a compiled player, among the choices that are not barred, with its liking for each."""

import math
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.kernel import Lineup, Method, choose_each, is_network
from quintain.agents.policies.entity_kernel import judge
from quintain.agents.policies.kernel import UNNAMED, judge_flat
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.core import Choice, Core
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.engine.menu import find_action
from quintain.envs.engine.positions import copy_of, core_in

SHARPNESS = 4.0  # training keeps a policy trying things, and play need not
CHOICE_BYTES = size_of(Choice)


class Seat(NamedTuple):
    """The first player of a lineup."""

    lineup: Lineup
    critic: Floats  # empty unless it is a flat network
    sharpness: float  # what its logits are multiplied by


@rule
def advise(state: Core, seat: Seat, barred: Flags, preferences: Floats) -> int:
    """Fills `preferences`, which for a policy are its probabilities, and returns a place in the menu."""
    if is_network(seat.lineup.players[0, 0]):
        logits = zeros((len(barred),), np.float32)
        judgement(state, seat, logits)
        if logits[highest_of(logits, barred)] > UNNAMED:
            fill_shares(logits, SHARPNESS * seat.sharpness, barred, preferences)
            choice = draw(preferences, agent_random(state.scratchpad))
            fill_shares(logits, seat.sharpness, barred, preferences)
            return choice
    choice = choose_among(state, seat.lineup, barred)
    for place in range(len(barred)):
        preferences[place] = place == choice
    return choice


@rule
def judgement(state: Core, seat: Seat, logits: Floats) -> float:
    """Fills in a policy's logit for each place in the menu, and returns its critic's value."""
    lineup, width = seat.lineup, int(seat.lineup.players[0, 2])
    if lineup.players[0, 0] == Method.ENTITIES:
        return judge(address_of(state), lineup.weights, width, lineup.mind.ctypes.data, logits)
    return judge_flat(address_of(state), lineup.weights, seat.critic, width, lineup.work, logits)


@rule
def choose_among(state: Core, lineup: Lineup, barred: Flags) -> int:
    """It chooses in a copy, whose menu has nothing else."""
    memory = copy_of(state)
    narrowed, kept = core_in(memory).scratchpad, 0
    for place in range(len(barred)):
        if not barred[place]:
            copy_bytes(address_of(narrowed.menu[kept]), address_of(state.scratchpad.menu[place]), CHOICE_BYTES)
            kept += 1
    narrowed.choices, asked = kept, zeros((3, 1), np.int64)
    asked[0, 0] = address_of(core_in(memory))
    choose_each(asked[0], lineup, asked[1], asked[2])
    state.scratchpad.agent_generator = narrowed.agent_generator
    return find_action(state.scratchpad, asked[2, 0])


@kernel
def highest_of(values: Floats, barred: Flags) -> int:
    """The place of the first that is not barred, and that no other such exceeds."""
    best = -1
    for place in range(len(barred)):
        if not barred[place] and (best < 0 or values[place] > values[best]):
            best = place
    return best


@kernel
def fill_shares(logits: Floats, factor: float, barred: Flags, out: Floats) -> None:
    highest, total = np.float64(logits[highest_of(logits, barred)]), 0.0
    for place in range(len(barred)):
        out[place] = 0.0 if barred[place] else math.exp(factor * (logits[place] - highest))
        total += out[place]
    for place in range(len(barred)):
        out[place] /= total


@kernel
def draw(weights: Floats, chance: float) -> int:
    total, last = 0.0, 0
    for place in range(len(weights)):
        total, last = total + weights[place], place if weights[place] > 0 else last
    left = chance * total
    for place in range(last):
        left -= weights[place]
        if left < 0:
            return place
    return last


def shares(logits: Floats, barred: Flags) -> Floats:
    """The probabilities that those logits give."""
    out = np.empty(len(barred), np.float32)
    fill_shares(np.array(logits, np.float32), 1.0, np.array(barred, np.bool_), out)
    return out
