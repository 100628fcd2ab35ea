"""The log of what happened, kept only on request."""

from quintain.envs.engine.core import LOG_LENGTH, MAX_BONUSES, Core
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
        entry.bonus_count = 0
        scratchpad.logged += 1


@rule
def conceal(state: Core, side: int) -> None:
    """Keeps the latest event or roll from a side, or with NOBODY tells it to both."""
    if state.scratchpad.recording:
        state.scratchpad.log[state.scratchpad.logged - 1].hidden_from = side


@rule
def note_bonus(state: Core, bonus: int, amount: int, against: bool = False) -> int:
    """Names what the latest roll or event adds to the dice, or with `against` to the number to beat.

    It returns the amount, so that it can stand in the sum itself. An amount of 0 is not shown.
    """
    scratchpad = state.scratchpad
    if scratchpad.recording and amount != 0 and scratchpad.logged > 0:
        entry = scratchpad.log[scratchpad.logged - 1]
        if entry.bonus_count == MAX_BONUSES:
            raise IndexError("a roll or event has more than 12 bonuses")
        entry.bonuses[entry.bonus_count], entry.bonus_amounts[entry.bonus_count] = 2 * bonus + against, amount
        entry.bonus_count += 1
    return amount
