"""The log of what happened, kept only on request."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.core import LOG_LENGTH, Core


@rule
def note(state: Core, kind: int, unit: int, target: int, amount: int, against: int) -> None:
    """Logs one of the game's events. Its sentence says what the two numbers mean."""
    desk = state.desk
    if desk.recording:
        if desk.logged == LOG_LENGTH:
            raise IndexError("one decision logged more events than the log holds")
        entry = desk.log[desk.logged]
        entry.kind = kind
        entry.unit = unit
        entry.target = target
        entry.amount = amount
        entry.against = against
        desk.logged += 1
