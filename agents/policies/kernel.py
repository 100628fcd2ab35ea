"""Runs a trained policy inside the compiled loop."""

import math

from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import ask, send
from quintain.envs.engine.core import Core, CoreSetup, Scratchpad
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import arithmetic, rule
from quintain.envs.engine.menu import passing_choice

# The rows of a kernel's working space.
INPUTS, HIDDEN, OUTPUTS, WORKING_ROWS = 0, 1, 2, 3


@rule
def follow_network(state: Core, setup: CoreSetup, weights: Floats, start: int, width: int, work: Floats) -> int:
    """Samples a place in the menu. Only the legal actions' logits are worked out."""
    scratchpad = state.scratchpad
    send(state, setup, Request.FEATURES, state.actor, work.ctypes.data)
    start = dense_relu(weights, start, work[INPUTS], setup.feature_count, work[HIDDEN], width)
    start = dense_relu(weights, start, work[HIDDEN], width, work[INPUTS], width)
    logits, highest = work[OUTPUTS], -math.inf
    for index in range(scratchpad.choices):
        action = scratchpad.menu[index].action
        logits[index] = -math.inf
        if action < setup.portable_actions:
            row = start + action * (width + 1)
            logits[index] = dot(weights[row : row + width], work[INPUTS], width) + weights[row + width]
            highest = max(highest, logits[index])
    return worthiest(state, setup) if highest == -math.inf else sample(scratchpad, logits, highest)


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
        logits[index] = math.exp(logits[index] - highest)
        total += logits[index]
    left = agent_random(scratchpad) * total
    for index in range(scratchpad.choices):
        left -= logits[index]
        if left < 0:
            return index
    return likeliest


@arithmetic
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


@arithmetic
def dot(one: Floats, other: Floats, count: int) -> float:
    total = one[0] * other[0]
    for index in range(1, count):
        total += one[index] * other[index]
    return float(total)
