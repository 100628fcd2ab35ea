"""The errors that a user's own input can cause."""

from collections.abc import Sequence


class QuintainError(Exception):
    """The base of every error that names a mistake of the caller's."""


class InputError(QuintainError, ValueError):
    """A file, a name or an argument is wrong."""

    _places: Sequence[str] = ()  # within the input, such as "unit 2, gear"


class IllegalAction(QuintainError, ValueError):
    """The action is not legal now. The fight is unchanged."""


class BrokenGame(QuintainError, RuntimeError):
    """A game's own code cannot be compiled, raised an error or breaks the contract."""


class MissingExtra(QuintainError, ImportError):
    """An optional part of Quintain is not installed."""


class DiceNeeded(QuintainError):
    """The supplied faces ran out. The fight is unchanged: repeat the call with `missing` more faces."""

    def __init__(self, unit: str, count: int, sides: int, reason: str, missing: int) -> None:
        super().__init__(unit, count, sides, reason, missing)
        self.unit, self.count, self.sides, self.reason, self.missing = unit, count, sides, reason, missing

    def __str__(self) -> str:
        return f"{self.unit} must roll {self.count}d{self.sides} for {self.reason}: supply {self.missing} more"
