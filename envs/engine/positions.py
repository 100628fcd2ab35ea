"""Copies and compares positions in compiled code, for searches and solvers."""

import numpy as np

from quintain.envs.engine.calls import core_at, send, setup_of
from quintain.envs.engine.core import MAX_POSITION_BYTES, Core, CoreSetup
from quintain.envs.engine.dice import FIRST_MIXER, scramble
from quintain.envs.engine.entry import POSITION_START, Request
from quintain.envs.engine.fields import Array, array, long
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.layout import Memory
from quintain.envs.engine.jit.lowering import Overlay
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, multiply_add, reader


class Words(Overlay):
    values: Array[int] = array(MAX_POSITION_BYTES // 8 + 1, long())


words_at = reader(Words)


@rule
def position_words(setup: CoreSetup) -> int:
    return (setup.position_bytes + 7) // 8


@rule
def position_at(state: Core) -> int:
    return address_of(state) + POSITION_START


@rule
def load_position(state: Core, setup: CoreSetup, source: int) -> None:
    """The menu must then be rebuilt, with SETTLE."""
    copy_bytes(position_at(state), source, 8 * position_words(setup))
    state.scratchpad.setup, state.scratchpad.latest_round = address_of(setup), 0


@rule
def forget_history(state: Core) -> None:
    """Clears what differs between two ways of reaching the same position."""
    state.generator = state.turn_steps = state.cut_offs = 0


@rule
def hash_words(address: int, count: int) -> int:
    words, total = words_at(address).values, 1
    for index in range(count):
        total = multiply_add(total ^ (total >> 29), FIRST_MIXER, words[index] ^ (words[index] >> 32))
    return scramble(total)


@rule
def position_key(state: Core, setup: CoreSetup) -> int:
    generator, turn_steps, cut_offs = state.generator, state.turn_steps, state.cut_offs
    forget_history(state)
    key = hash_words(position_at(state), position_words(setup))
    state.generator, state.turn_steps, state.cut_offs = generator, turn_steps, cut_offs
    return key


@rule
def copy_of(state: Core) -> Memory:
    """The whole of it, scratchpad included."""
    memory = zeros((setup_of(state).state_bytes,), np.uint8)
    copy_bytes(address_of(core_in(memory)), address_of(state), len(memory))
    return memory


@rule
def core_in(memory: Memory) -> Core:
    """The caller keeps the memory alive."""
    return core_at(memory.ctypes.data)


@rule
def imagined_by(state: Core, side: int, seed: int) -> Memory:
    """A copy with other dice to come, and with all that the side cannot see redrawn."""
    memory = copy_of(state)
    send(core_in(memory), setup_of(state), Request.RESAMPLE, seed, side)
    return memory
