"""Scores and their intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

from quintain.envs.engine.batching import Floats

CONFIDENCE = 0.95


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
        z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
        wins, games = self.wins + z * z / 2, self.games + z * z
        mean = (wins + self.draws / 2) / games
        margin = z * sqrt(((wins + self.draws / 4) / games - mean * mean) / games)
        return max(0.0, mean - margin), min(1.0, mean + margin)

    def share_interval(self, count: int, comparisons: int = 1) -> tuple[float, float]:
        return Tally(count, 0, self.games - count).interval(comparisons)
