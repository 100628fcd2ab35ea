"""Plays a lookup inside the compiled loop.

Each of its views rounds a few of the things that the actor knows, and hashes them to a key. The number at a key is
part of the position's value, and those after it are parts of each action's. An action's value sums all the views.
"""

from quintain.agents.policies.kernel import HIDDEN, INPUTS, OUTPUTS
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import send
from quintain.envs.engine.core import MAX_FACTS, Core, CoreSetup
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.positions import hash_words

ACTS_LATE, ROUNDS_LEFT, FEATURES = range(MAX_FACTS, MAX_FACTS + 3)  # the inputs that follow the facts
LAST_ROUNDS = 2  # that are told apart, since play can change just before time is up
VIEWS, SPAN = 32, 6  # the last view has every input, and each other has up to SPAN
INPUT, SCALE, OFFSET, PART = range(4)  # a view has a PART for each input, and rounds it down after scaling it
VALUES_AT, VALUES = VIEWS * SPAN * PART, 1 << 18  # after the views. Keys may collide, which only adds noise
POSITION = -1  # in place of an action, for the position's own value
MIXER, HASH_BITS = 1009, (1 << 44) - 1


@rule
def follow_lookup(state: Core, setup: CoreSetup, lookup: Floats, work: Floats) -> int:
    find_keys(state, setup, lookup, work[INPUTS], work[HIDDEN])
    choices = list_actions(state, work[OUTPUTS])
    return best_action(lookup, work[HIDDEN], work[OUTPUTS, :choices])


@rule
def list_actions(state: Core, room: Floats) -> int:
    """Writes the numbers of as many on the menu as there is room for, and returns how many."""
    count = min(state.scratchpad.choices, len(room))
    for index in range(count):
        room[index] = state.scratchpad.menu[index].action
    return count


@rule
def read_inputs(state: Core, setup: CoreSetup, inputs: Floats) -> None:
    """None of them is a secret from the actor."""
    send(state, setup, Request.FACTS, 0, 0)
    for fact in range(MAX_FACTS):
        inputs[fact] = state.scratchpad.facts[fact]
    inputs[ACTS_LATE] = state.scratchpad.round_steps > state.turn_steps
    inputs[ROUNDS_LEFT] = min(setup.rounds - state.round, LAST_ROUNDS)
    send(state, setup, Request.FEATURES, state.actor, inputs[FEATURES:].ctypes.data)


@rule
def find_keys(state: Core, setup: CoreSetup, lookup: Floats, inputs: Floats, keys: Floats) -> None:
    read_inputs(state, setup, inputs)
    side = setup.sides[state.actor]
    for view in range(VIEWS - 1):
        total = 2 * view + side + 1
        for part in range(view * SPAN * PART, (view + 1) * SPAN * PART, PART):
            rounded = int(inputs[int(lookup[part + INPUT])] * lookup[part + SCALE] + lookup[part + OFFSET])
            total = (total * MIXER + rounded) & HASH_BITS
        keys[view] = branch_seed(total, 0) % VALUES
    keys[VIEWS - 1] = branch_seed(hash_words(inputs.ctypes.data, (FEATURES + setup.feature_count) // 2), side) % VALUES


@rule
def place_of(key: float, action: float) -> int:
    return VALUES_AT + ((int(key) + int(action) - POSITION) & (VALUES - 1))


@rule
def value_of(lookup: Floats, keys: Floats, action: float) -> float:
    total = 0.0
    for view in range(VIEWS):
        total += lookup[place_of(keys[view], action)]
    return total


@rule
def best_action(lookup: Floats, keys: Floats, actions: Floats) -> int:
    """Its place among the actions."""
    best, most = 0, value_of(lookup, keys, actions[0])
    for index in range(1, len(actions)):
        value = value_of(lookup, keys, actions[index])
        if value > most:
            best, most = index, value
    return best
