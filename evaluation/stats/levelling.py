"""A measurement that a longer search may still move, and whether it has stopped moving."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from quintain.evaluation.stats.intervals import Figure

DOUBLINGS = 2  # of the budget that must gain nothing


@dataclass(frozen=True)
class Course:
    """The measurement after each doubling of all that had been spent."""

    scores: tuple[float, ...]
    tolerance: float  # a smaller move is no gain
    exact: bool = False  # the solver gave it

    @property
    def _latest(self) -> tuple[float, ...]:
        return self.scores[-1 - DOUBLINGS :]

    @property
    def fall(self) -> float:
        return max(0.0, self._latest[0] - min(self._latest))

    @property
    def spread(self) -> float:
        return max(self._latest) - min(self._latest)

    @property
    def complement(self) -> "Course":
        """As the other side sees it."""
        return replace(self, scores=tuple(1 - score for score in self.scores))

    @property
    def has_peaked(self) -> bool:
        """It has no trend, or at least has stopped rising."""
        return self.is_level() or self.complement.holds()

    def holds(self, *, both_ways: bool = False) -> bool:
        """It has stopped falling. With `both_ways` it has no trend, though it may swing as each side replies."""
        move = max(abs(self._latest[0] - self._latest[-1]), self.spread / 2) if both_ways else self.fall
        return self.exact or (len(self.scores) > DOUBLINGS and float(move) <= self.tolerance)

    def is_level(self) -> bool:
        """It has no trend either way, as a score must when both sides reply."""
        return self.holds(both_ways=True)

    def ending_with(self, score: float) -> "Course":
        """What was found afterwards counts as a gain of the last doubling."""
        return self if self.exact else replace(self, scores=(*self.scores[:-1], score))

    def widened(self, figure: Figure, *, both_ways: bool = False, least: float = 0) -> Figure:
        """More search may move it again by as much as the last doublings did."""
        if self.exact:
            return Figure(*(self.scores[-1],) * 3)
        below, above = (self.spread, self.spread) if both_ways else (self.fall, 0)
        return Figure(figure.value, max(least, figure.low - below), min(1, figure.high + above))


def doublings(rounds: int) -> list[int]:
    """Budgets of 1, 1, 2, 4 and so on, so that each after the first doubles what has been spent."""
    return [2 ** max(0, number - 1) for number in range(rounds)]


def escalate(spend: Callable[[int], float], rounds: int, course: Course, enough: Callable[[Course], bool]) -> Course:
    """Goes on from `course`. `spend` is given each budget in turn, and measures again."""
    for size in doublings(rounds)[len(course.scores) :]:
        course = replace(course, scores=(*course.scores, spend(size)))
        if enough(course):
            break
    return course
