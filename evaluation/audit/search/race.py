"""Picks the best of many tactics with few fights: all meet the same dice, and only the promising play on."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning

Rater = Callable[[Sequence[Tactic], int], Sequence[Sequence[float]]]
"""Rates tactics, on each of several counts, with a given number of trials."""
Merit = Callable[[Tactic, Sequence[float]], float]


def race(
    seeded: Sequence[Tactic], challengers: Sequence[Tactic], rater: Rater, merit: Merit, first: int, most: int
) -> list[Tactic]:
    """Those who finish, best first. The `seeded` play every heat. Their trials grow from `first` to at most `most`."""
    challengers = [each for each in dict.fromkeys(challengers) if each not in seeded]
    totals: dict[Tactic, NDArray[np.float64]] = {}
    played, due = 0, first
    while True:
        field = [*seeded, *challengers]
        for tactic, ratings in zip(field, rater(field, due - played), strict=True):
            totals[tactic] = totals.get(tactic, 0) + (due - played) * np.array(ratings)
        ranked = sorted(field, key=lambda each: -merit(each, (totals[each] / due).tolist()))
        # Most changes to a tactic never come into play. Its twins would fill the race, so only the simplest goes on.
        distinct = set({totals[each].tobytes(): each for each in ranked[::-1]}.values())
        ranked = [each for each in ranked if each in distinct]
        played, due = due, tuning.HEAT_FACTOR * due
        if due > most:
            return ranked
        challengers = [each for each in ranked if each not in seeded]
        challengers = challengers[: max(tuning.FEWEST_CHALLENGERS, len(challengers) // tuning.HEAT_FACTOR)]
