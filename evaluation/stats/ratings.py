"""What a table of results says: ratings, the equilibrium, and who beats whom in a circle."""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

from quintain.evaluation.stats.equilibrium import maximin
from quintain.evaluation.stats.intervals import CONFIDENCE, Tally

Table = NDArray[np.float64]
ELO = 400 / np.log(10)
RESAMPLES = 400
NEWTON_STEPS = 30


def fit_ratings(points: Table) -> Table:
    """Bradley and Terry's model on Elo's scale, about a mean of 0. `points[a, b]` is what a scored against b.

    Each pair is given one extra draw, so that an agent who never loses still has a finite rating.
    """
    points = points + 0.5 * (1 - np.eye(len(points)))
    games, strengths = points + points.T, np.zeros(len(points))
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = games * chances * chances.T
        # Adding 1 to every entry pins the mean, which the results leave free.
        step = np.linalg.solve(np.diag(weights.sum(axis=1)) - weights + 1, (points - games * chances).sum(axis=1))
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    ratings: Table = ELO * (strengths - strengths.mean())
    return ratings


def rating_intervals(tallies: dict[tuple[int, int], Tally], count: int, seed: int) -> Table:
    """By refitting to results drawn again from each pairing's own."""
    generator, points = np.random.default_rng(seed), np.zeros((RESAMPLES, count, count))
    for (one, other), tally in tallies.items():
        shares = (np.array([tally.wins, tally.draws, tally.losses]) + np.array([0.5, 0, 0.5])) / (tally.games + 1)
        wins, draws, losses = generator.multinomial(tally.games, shares, RESAMPLES).T
        points[:, one, other], points[:, other, one] = wins + draws / 2, losses + draws / 2
    tails = [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]
    intervals: Table = np.quantile([fit_ratings(each) for each in points], tails, axis=0).T
    return intervals


def nash_mixture(scores: Table) -> Table:
    weights = maximin(scores)
    mixture: Table = weights / weights.sum()
    return mixture


def cycles(tallies: dict[tuple[int, int], Tally], count: int) -> list[tuple[int, ...]]:
    """For each win that is part of a circle, the shortest one. A win counts only if luck cannot explain it."""
    beats = np.zeros((count, count))
    for (one, other), tally in tallies.items():
        low, high = tally.interval(len(tallies))
        beats[one, other], beats[other, one] = low > 0.5, high < 0.5
    _, before = shortest_path(beats, unweighted=True, return_predecessors=True)
    found = set()
    for winner, loser in permutations(range(count), 2):
        if beats[winner, loser] and before[loser, winner] >= 0:
            circle = [winner]
            while circle[0] != loser:
                circle.insert(0, int(before[loser, circle[0]]))
            first = circle.index(min(circle))
            found.add((*circle[first:], *circle[:first]))
    return sorted(found, key=lambda circle: (len(circle), circle))
