"""Runs a trained policy inside the compiled loop."""

import math

import numpy as np

from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import ask, core_at, send, setup_of
from quintain.envs.engine.core import Core, CoreSetup, Scratchpad
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.vectors import BLOCK, dot_of_blocks
from quintain.envs.engine.menu import passing_choice

# The rows of a kernel's working space.
INPUTS, HIDDEN, OUTPUTS, WORKING_ROWS = 0, 1, 2, 3
UNNAMED = -1e4  # the logit for an action past the portable block


@rule
def follow_network(state: Core, setup: CoreSetup, weights: Floats, start: int, width: int, work: Floats) -> int:
    """Samples a place in the menu."""
    highest = score_legal(state, setup, weights, start, width, work)
    return worthiest(state, setup) if highest == -math.inf else sample(state.scratchpad, work[OUTPUTS], highest)


@rule
def score_legal(state: Core, setup: CoreSetup, weights: Floats, start: int, width: int, work: Floats) -> float:
    """Fills the OUTPUTS with the logits in the menu's order, and returns the highest."""
    scratchpad, logits, highest = state.scratchpad, work[OUTPUTS], -math.inf
    start = hidden_layers(state, setup, weights, start, width, work)
    for index in range(scratchpad.choices):
        action = scratchpad.menu[index].action
        logits[index] = -math.inf
        if action < setup.portable_actions:
            row = start + action * (width + 1)
            logits[index] = dot(weights[row : row + width], work[INPUTS], width) + weights[row + width]
            highest = max(highest, logits[index])
    return highest


@rule
def critics_value(state: Core, setup: CoreSetup, critic: Floats, width: int, work: Floats) -> float:
    start = hidden_layers(state, setup, critic, 0, width, work)
    return float(dot(critic[start : start + width], work[INPUTS], width) + critic[start + width])


@rule
def hidden_layers(state: Core, setup: CoreSetup, weights: Floats, start: int, width: int, work: Floats) -> int:
    """Leaves their result in the INPUTS, and returns where the last layer's weights begin."""
    send(state, setup, Request.FEATURES, state.actor, work.ctypes.data)
    start = dense_relu(weights, start, work[INPUTS], setup.feature_count, work[HIDDEN], width)
    return dense_relu(weights, start, work[HIDDEN], width, work[INPUTS], width)


@kernel
def judge_flat(address: int, weights: Floats, critic: Floats, width: int, work: Floats, logits: Floats) -> float:
    """Fills `logits`, and returns the critic's value."""
    state = core_at(address)
    score_legal(state, setup_of(state), weights, 0, width, work)
    for index in range(len(logits)):
        logits[index] = max(work[OUTPUTS, index], UNNAMED)
    return critics_value(state, setup_of(state), critic, width, work)


@rule
def worthiest(state: Core, setup: CoreSetup) -> int:
    """For a decision in which the network can name no legal action."""
    best, most = passing_choice(state.scratchpad, setup), 0.0
    for index in range(state.scratchpad.choices):
        worth = ask(state, setup, Request.WORTH, index)
        if worth > most:
            best, most = index, worth
    return best


@rule
def sample(scratchpad: Scratchpad, logits: Floats, highest: float) -> int:
    """Overwrites `logits` with weights that are in proportion to the probabilities."""
    total, likeliest = 0.0, 0
    for index in range(scratchpad.choices):
        if logits[index] == highest:
            likeliest = index
        logits[index] = math.exp(np.float64(logits[index] - highest))  # systems round a single float's differently
        total += logits[index]
    left = agent_random(scratchpad) * total
    for index in range(scratchpad.choices):
        left -= logits[index]
        if left < 0:
            return index
    return likeliest


@rule
def dense_relu(weights: Floats, start: int, inputs: Floats, count: int, outputs: Floats, width: int) -> int:
    """The layer holds a row for each input and then the biases. Most inputs are 0, and are skipped."""
    biases = weights[start + count * width : start + (count + 1) * width]
    for unit in range(width):
        outputs[unit] = biases[unit]
    for index in range(count):
        value = inputs[index]
        if value != 0:
            row = weights[start + index * width : start + (index + 1) * width]
            for unit in range(width):
                outputs[unit] += value * row[unit]
    for unit in range(width):
        outputs[unit] = outputs[unit] if outputs[unit] > 0 else outputs[unit] - outputs[unit]
    return start + (count + 1) * width


@rule
def dot(one: Floats, other: Floats, count: int) -> float:
    whole = count - count % BLOCK
    total = dot_of_blocks(one.ctypes.data, other.ctypes.data, whole)
    for index in range(whole, count):
        total += one[index] * other[index]
    return total
