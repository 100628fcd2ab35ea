"""Scores and their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist

import numpy as np

from quintain.envs.engine.batch_kernel import Floats

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Figure:
    """A measurement and its interval."""

    value: float
    low: float
    high: float

    def __neg__(self) -> "Figure":
        return Figure(-self.value, -self.high, -self.low)

    def __sub__(self, other: "Figure") -> "Figure":
        """Newcombe's interval, for measurements from different fights."""
        value = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        return Figure(value, value - below, value + hypot(self.high - self.value, other.value - other.low))

    @property
    def complement(self) -> "Figure":
        """The other side's score."""
        return Figure(1 - self.value, 1 - self.high, 1 - self.low)

    def spanning(self, others: "Sequence[Figure]") -> "Figure":
        lows, highs = zip(*((each.low, each.high) for each in [self, *others]), strict=True)
        return Figure(self.value, min(lows), max(highs))

    def exceeds(self, bar: float) -> bool | None:
        """None if the interval allows either answer."""
        return True if self.low > bar else False if self.high < bar else None


EVEN = Figure(0.5, 0.5, 0.5)


def critical_value(comparisons: int) -> float:
    """In standard errors, so that all of that many intervals hold together."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))


def paired_gap(one: Floats, other: Floats, comparisons: int) -> Figure:
    """The difference in score between fights from the same seeds. One each way is added, as Bonett and Price do."""
    gaps = (one.astype(np.float64) - other) / 2
    margin = critical_value(comparisons) * float(np.append(gaps, [1, -1]).std()) / sqrt(len(gaps) + 2)
    return Figure(mean := float(gaps.mean()), mean - margin, mean + margin)


def mean_of(values: Floats, comparisons: int) -> Figure:
    from scipy.special import stdtrit  # only here, since it is slow to import

    spread = float(values.std(ddof=1, dtype=np.float64)) / sqrt(len(values))
    margin = spread * float(stdtrit(len(values) - 1, 1 - (1 - CONFIDENCE) / (2 * comparisons)))
    return Figure(mean := float(values.mean(dtype=np.float64)), mean - margin, mean + margin)


@dataclass(frozen=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, outcomes: Floats) -> "Tally":
        return cls(*(int(np.count_nonzero(outcomes == outcome)) for outcome in (1, 0, -1)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """A draw counts as half."""
        return (self.wins + self.draws / 2) / self.games

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """Agresti and Coull's interval, extended to draws. All of `comparisons` such intervals hold together."""
        z = critical_value(comparisons)
        wins, games = self.wins + z * z / 2, self.games + z * z
        mean = (wins + self.draws / 2) / games
        margin = z * sqrt(((wins + self.draws / 4) / games - mean * mean) / games)
        return max(0.0, mean - margin), min(1.0, mean + margin)

    def figure(self, comparisons: int = 1) -> Figure:
        return Figure(self.score, *self.interval(comparisons))


def proportion(count: int, total: int, comparisons: int) -> Figure:
    return Tally(count, 0, total - count).figure(comparisons) if total else Figure(0, 0, 1)
