"""Kernels that step many fights in one call. Each takes the states' addresses."""

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.calls import ask, core_at, is_over, restart, send, setup_at, setup_of, step
from quintain.envs.engine.core import Core, Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import zero_bytes
from quintain.envs.engine.menu import find_action, passing_choice

Longs = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
OVER, ILLEGAL = -1, -2
OUTCOME, ACTOR, SIDE, VARIANT, STANDING_ROWS = range(5)  # of `standing`, which has a column for each fight


@rule
def nth_seed(seed: int, number: int) -> int:
    """An environment's first fight after seeding is that of `new_fight` with the same seed."""
    return branch_seed(seed, number) if number else seed


@rule
def note_standing(state: Core, standing: Longs, slot: int) -> None:
    standing[OUTCOME, slot], standing[ACTOR, slot] = state.outcome, state.actor
    standing[SIDE, slot], standing[VARIANT, slot] = setup_of(state).sides[state.actor], state.scratchpad.variant


@kernel
def restart_fights(
    setup_address: int, states: Longs, standing: Longs, which: Flags, streams: Longs, begun: Longs
) -> None:
    """Each slot plays the fights of its own stream of seeds, and counts them in `begun`."""
    setup = setup_at(setup_address)
    for slot in range(len(states)):
        if which[slot]:
            seed = nth_seed(int(streams[slot]), int(begun[slot]))
            restart(core_at(states[slot]), setup, seed)
            note_standing(core_at(states[slot]), standing, slot)
            begun[slot] += 1


@kernel
def step_fights(
    states: Longs, standing: Longs, actions: Longs, substitute: bool, illegal: Flags, choices: Longs
) -> bool:
    """Marks `illegal` actions. With any of those and no leave to substitute, it steps nothing and returns False.

    `choices` is working space.
    """
    all_legal = True
    for slot in range(len(states)):
        state = core_at(states[slot])
        choices[slot] = find_action(state.scratchpad, actions[slot])
        illegal[slot] = not is_over(state) and choices[slot] < 0
        all_legal &= not illegal[slot]
    if not (all_legal or substitute):
        return False
    for slot in range(len(states)):
        state = core_at(states[slot])
        if not is_over(state):
            setup = setup_of(state)
            step(state, setup, passing_choice(state.scratchpad, setup) if illegal[slot] else choices[slot])
            note_standing(state, standing, slot)
    return True


@kernel
def read_fights(states: Longs, standing: Longs) -> None:
    for slot in range(len(states)):
        note_standing(core_at(states[slot]), standing, slot)


@kernel
def score_fights(standing: Longs, waiting: Flags, sides: Longs, rewards: Floats, earned: Floats, ended: Flags) -> None:
    """Fills the last three: each side's reward, that of the one in `sides`, and whether the fight has just ended."""
    for slot in range(len(sides)):
        outcome = standing[OUTCOME, slot]
        ended[slot] = outcome != Outcome.ONGOING and not waiting[slot]
        red = 1 - 2 * outcome if ended[slot] and outcome != Outcome.DRAW else 0
        rewards[slot, 0], rewards[slot, 1], earned[slot] = red, -red, -red if sides[slot] else red


@kernel
def observe_fights(
    states: Longs, request: int, sides: Longs, idle: int, viewers: Longs, observations: Floats, masks: Flags
) -> None:
    """Fills the last three, of which `observations` may be empty.

    The viewer is the actor. A finished fight is seen by the first unit of its side, who may only idle.
    """
    zero_bytes(masks.ctypes.data, masks.size)
    for slot in range(len(states)):
        state = core_at(states[slot])
        setup, viewer = setup_of(state), state.actor
        if is_over(state):
            viewer, masks[slot, idle] = 0, True
            while setup.sides[viewer] != sides[slot]:
                viewer += 1
        viewers[slot] = viewer
        if len(observations):
            send(state, setup, request, viewer, observations.ctypes.data + slot * observations.strides[0])
        for index in range(state.scratchpad.choices):
            masks[slot, np.uintp(state.scratchpad.menu[index].action)] = True  # unsigned, to skip the test for wrapping


@kernel
def measure_progress(states: Longs, progress: Floats) -> None:
    for slot in range(len(states)):
        for side in range(2):
            progress[slot, side] = ask(core_at(states[slot]), setup_of(core_at(states[slot])), Request.PROGRESS, side)


@kernel
def step_one(address: int, action: int) -> int:
    """For the AEC loop, where each call from Python counts. Returns the next actor, or else OVER or ILLEGAL."""
    state = core_at(address)
    choice = find_action(state.scratchpad, action)
    if choice < 0:
        return ILLEGAL
    step(state, setup_of(state), choice)
    return OVER if is_over(state) else state.actor


@kernel
def observe_one(address: int, request: int, observation: Floats, mask: NDArray[np.int8]) -> None:
    """What the actor sees. The mask must come blank."""
    state = core_at(address)
    send(state, setup_of(state), request, state.actor, observation.ctypes.data)
    for index in range(state.scratchpad.choices):
        mask[state.scratchpad.menu[index].action] = 1
