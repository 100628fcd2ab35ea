"""The log of what happened, kept only on request."""

from quintain.envs.engine.core import LOG_LENGTH, Core
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import rule


@rule
def note(state: Core, kind: int, unit: int, target: int, amount: int, against: int) -> None:
    """Logs one of the game's events. Its sentence says what the two numbers mean."""
    scratchpad = state.scratchpad
    if scratchpad.recording:
        if scratchpad.logged == LOG_LENGTH:
            raise IndexError("one decision logged more events than the log holds")
        entry = scratchpad.log[scratchpad.logged]
        entry.kind = kind
        entry.unit = unit
        entry.target = target
        entry.amount = amount
        entry.against = against
        entry.hidden_from = NOBODY
        scratchpad.logged += 1


@rule
def conceal(state: Core, side: int) -> None:
    """Keeps the latest event or roll from a side, or with NOBODY tells it to both."""
    if state.scratchpad.recording:
        state.scratchpad.log[state.scratchpad.logged - 1].hidden_from = side
