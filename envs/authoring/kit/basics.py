"""Dice and events, which keep what a hidden unit does from the other side."""

from typing import Any

from quintain.envs.authoring.kit.records import BaseState
from quintain.envs.engine import dice, events
from quintain.envs.engine.core import MAX_FACES
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import rule

MOST_SIDES = 1000


@rule
def roll(state: Any, unit: int, count: int, sides: int, reason: int = 0) -> int:
    """The unit rolls `count` dice. Returns their sum."""
    if not (0 <= count <= MAX_FACES and 1 <= sides <= MOST_SIDES):
        raise ValueError("a roll has from 0 to 12 dice, of 1 to 1000 sides")
    if count == 0:
        return 0
    total = dice.roll(state, unit, count, sides, reason)
    keep_secret(state, unit)
    return total


@rule
def face(state: Any, die: int) -> int:
    """Of the latest roll, counting dice from 0."""
    return int(state.scratchpad.faces[die])


@rule
def note(state: Any, event: int, unit: int, target: int = NOBODY, amount: int = 0, against: int = 0) -> None:
    """Logs one of the game's events. The other side is not told of one that names a hidden unit."""
    if state.scratchpad.recording:
        events.note(state, event, unit, target, amount, against)
        keep_secret(state, unit)
        keep_secret(state, target)


@rule
def is_narrated(state: BaseState) -> bool:
    """False in the many fights whose events nobody reads."""
    return state.scratchpad.recording


@rule
def keep_secret(state: Any, unit: int) -> None:
    if state.scratchpad.recording and unit != NOBODY and state.units[unit].hidden:
        events.conceal(state, 1 - state.units[unit].side)


@rule
def has(names: int, name: int) -> bool:
    """Whether a `some_of` field holds that member."""
    return (names >> name) & 1 == 1
