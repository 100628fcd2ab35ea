"""The random generator, and the one function through which every die goes."""

from quintain.envs.engine.core import ROLL_ENTRY, Core, Scratchpad
from quintain.envs.engine.events import note
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import multiply_add

# SplitMix64 cut to 63 bits, on which Python's integers and wrapping int64s agree.
STRIDE = 0x1E3779B97F4A7C15
FIRST_MIXER = 0x3F58476D1CE4E5B9
SECOND_MIXER = 0x14D049BB133111EB
SAMPLES = 40  # a multiple of 20, so that the odds of a d20 are exact
# Each die has its own order of going through the samples. None shares a factor with SAMPLES, so it meets them all.
SAMPLE_STRIDES = (1, 11, 17, 7, 29, 23, 9, 33, 13, 27, 3, 31)


@rule
def scramble(bits: int) -> int:
    bits = multiply_add(bits ^ (bits >> 30), FIRST_MIXER, 0)
    bits = multiply_add(bits ^ (bits >> 27), SECOND_MIXER, 0)
    return bits ^ (bits >> 31)


@rule
def branch_seed(seed: int, branch: int) -> int:
    """A seed for the numbered part of a job. Neighbouring seeds share no branches."""
    return scramble(multiply_add(branch + 1, STRIDE, scramble(multiply_add(1, STRIDE, seed))))


@rule
def agent_random(scratchpad: Scratchpad) -> float:
    """A uniform number in [0, 1) for an agent."""
    scratchpad.agent_generator = multiply_add(1, STRIDE, scratchpad.agent_generator)
    return (scramble(scratchpad.agent_generator) >> 10) / 9007199254740992.0


@rule
def roll(state: Core, unit: int, count: int, sides: int, reason: int) -> int:
    """Rolls `count` dice, leaves their faces in `state.scratchpad.faces`, and returns their sum."""
    scratchpad = state.scratchpad
    if not (scratchpad.supplied.active and take_supplied(scratchpad, unit, count, sides, reason)):
        for die in range(count):
            state.generator = multiply_add(1, STRIDE, state.generator)
            scratchpad.faces[die] = (((scramble(state.generator) >> 31) * sides) >> 32) + 1
    if scratchpad.recording:
        note(state, ROLL_ENTRY, unit, NOBODY, reason, sides)
        entry = scratchpad.log[scratchpad.logged - 1]
        entry.count = count
        for die in range(count):
            entry.faces[die] = scratchpad.faces[die]
    total = 0
    for die in range(count):
        total += scratchpad.faces[die]
    return total


@rule
def take_supplied(scratchpad: Scratchpad, unit: int, count: int, sides: int, reason: int) -> bool:
    """After a failure the step runs on with generated dice, and its caller throws the result away."""
    supplied = scratchpad.supplied
    if supplied.sample:
        return take_sampled(scratchpad, count, sides)
    if supplied.short or supplied.bad_face:
        return False
    supplied.wanted.unit = unit
    supplied.wanted.count = count
    supplied.wanted.against = sides
    supplied.wanted.amount = reason
    for die in range(count):
        if supplied.used + die == supplied.count:
            supplied.short = True
            return False
        scratchpad.faces[die] = supplied.faces[supplied.used + die]
        if scratchpad.faces[die] > sides:
            supplied.bad_face = True
            return False
    supplied.used += count
    return True


@rule
def take_sampled(scratchpad: Scratchpad, count: int, sides: int) -> bool:
    """Over SAMPLES samples, each die shows its faces equally often. That estimates a mean better than chance does."""
    supplied = scratchpad.supplied
    if supplied.used + count > len(SAMPLE_STRIDES):
        return False
    for die in range(count):
        share = 2 * (supplied.sample * SAMPLE_STRIDES[supplied.used + die] % SAMPLES) + 1
        scratchpad.faces[die] = share * sides // (2 * SAMPLES) + 1
    supplied.used += count
    return True
