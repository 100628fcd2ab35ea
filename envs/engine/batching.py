"""Kernels that step many fights in one call. Each takes the states' addresses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.calls import ask, core_at, is_over, restart, send, setup_at, setup_of, step
from quintain.envs.engine.compiling import kernel, rule
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.lowering import zero_bytes
from quintain.envs.engine.menu import find_action, passing_choice

Longs = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
OVER, ILLEGAL = -1, -2


@rule
def nth_seed(seed: int, number: int) -> int:
    """An environment's first fight after seeding is that of `new_fight` with the same seed."""
    return branch_seed(seed, number) if number else seed


@kernel
def restart_fights(setup_address: int, states: Longs, which: Flags, streams: Longs, begun: Longs) -> None:
    """Each slot plays the fights of its own stream of seeds, and counts them in `begun`."""
    setup = setup_at(setup_address)
    for slot in range(len(states)):
        if which[slot]:
            seed = nth_seed(int(streams[slot]), int(begun[slot]))
            restart(core_at(states[slot]), setup, seed)
            begun[slot] += 1


@kernel
def step_fights(states: Longs, actions: Longs, substitute: bool, illegal: Flags) -> bool:
    """Marks `illegal` actions. With any of those and no leave to substitute, it steps nothing and returns False."""
    all_legal = True
    for slot in range(len(states)):
        state = core_at(states[slot])
        illegal[slot] = not is_over(state) and find_action(state.desk, actions[slot]) < 0
        all_legal &= not illegal[slot]
    if not (all_legal or substitute):
        return False
    for slot in range(len(states)):
        state = core_at(states[slot])
        if not is_over(state):
            desk, setup = state.desk, setup_of(state)
            step(state, setup, passing_choice(desk, setup) if illegal[slot] else find_action(desk, actions[slot]))
    return True


@kernel
def read_fights(states: Longs, outcomes: Longs, actors: Longs, sides: Longs, variants: Longs) -> None:
    for slot in range(len(states)):
        state = core_at(states[slot])
        outcomes[slot], actors[slot], sides[slot] = state.outcome, state.actor, setup_of(state).sides[state.actor]
        variants[slot] = state.desk.variant


@kernel
def observe_fights(states: Longs, request: int, viewers: Longs, observations: Floats, masks: NDArray[Any]) -> None:
    """`observations` has a row for each fight. Actions past the width of `masks` are left out."""
    zero_bytes(masks.ctypes.data, masks.size)
    for slot in range(len(states)):
        state = core_at(states[slot])
        send(state, setup_of(state), request, viewers[slot], observations.ctypes.data + slot * observations.strides[0])
        for index in range(state.desk.choices):
            action = state.desk.menu[index].action
            if action < masks.shape[1]:
                masks[slot, action] = 1


@kernel
def measure_progress(states: Longs, progress: Floats) -> None:
    for slot in range(len(states)):
        for side in range(2):
            progress[slot, side] = ask(core_at(states[slot]), setup_of(core_at(states[slot])), Request.PROGRESS, side)


@kernel
def step_one(address: int, action: int) -> int:
    """For the AEC loop, where each call from Python counts. Returns the next actor, or else OVER or ILLEGAL."""
    state = core_at(address)
    choice = find_action(state.desk, action)
    if choice < 0:
        return ILLEGAL
    step(state, setup_of(state), choice)
    return OVER if is_over(state) else state.actor


@kernel
def observe_one(address: int, request: int, observation: Floats, mask: NDArray[np.int8]) -> None:
    """What the actor sees. The mask must come blank."""
    state = core_at(address)
    send(state, setup_of(state), request, state.actor, observation.ctypes.data)
    for index in range(state.desk.choices):
        mask[state.desk.menu[index].action] = 1
