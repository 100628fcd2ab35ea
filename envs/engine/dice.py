"""The random generator, and the one function through which every die goes."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.core import ROLL_ENTRY, Core, Desk
from quintain.envs.engine.events import note
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.lowering import multiply_add

# SplitMix64 cut to 63 bits, on which Python's integers and wrapping int64s agree.
STRIDE = 0x1E3779B97F4A7C15
FIRST_MIXER = 0x3F58476D1CE4E5B9
SECOND_MIXER = 0x14D049BB133111EB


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
def whim(desk: Desk) -> float:
    """A uniform number in [0, 1) for an agent."""
    desk.whim = multiply_add(1, STRIDE, desk.whim)
    return (scramble(desk.whim) >> 10) / 9007199254740992.0


@rule
def roll(state: Core, unit: int, count: int, sides: int, reason: int) -> int:
    """Rolls `count` dice, leaves their faces in `state.desk.faces`, and returns their sum."""
    desk = state.desk
    if not (desk.tray.active and take_supplied(desk, unit, count, sides, reason)):
        for die in range(count):
            state.generator = multiply_add(1, STRIDE, state.generator)
            desk.faces[die] = (((scramble(state.generator) >> 31) * sides) >> 32) + 1
    if desk.recording:
        note(state, ROLL_ENTRY, unit, NOBODY, reason, sides)
        entry = desk.log[desk.logged - 1]
        entry.count = count
        for die in range(count):
            entry.faces[die] = desk.faces[die]
    total = 0
    for die in range(count):
        total += desk.faces[die]
    return total


@rule
def take_supplied(desk: Desk, unit: int, count: int, sides: int, reason: int) -> bool:
    """After a failure the step runs on with generated dice, and its caller throws the result away."""
    tray = desk.tray
    if tray.short or tray.bad_face:
        return False
    tray.wanted.unit = unit
    tray.wanted.count = count
    tray.wanted.against = sides
    tray.wanted.amount = reason
    for die in range(count):
        if tray.used + die == tray.count:
            tray.short = True
            return False
        desk.faces[die] = tray.faces[tray.used + die]
        if desk.faces[die] > sides:
            tray.bad_face = True
            return False
    tray.used += count
    return True
