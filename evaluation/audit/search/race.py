"""Picks the best of many players with few fights: all meet the same dice, and only the promising play on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.players import Player
from quintain.evaluation.audit import tuning

Racer = TypeVar("Racer", bound=Player)
Rater = Callable[[Sequence[Racer], int], Sequence[Sequence[float]]]
"""Rates players, on each of several counts, with a given number of trials."""
Merit = Callable[[Racer, Sequence[float]], float]


def race(
    seeded: Sequence[Racer],
    challengers: Sequence[Racer],
    rater: Rater[Racer],
    merit: Merit[Racer],
    first: int,
    most: int,
) -> list[Racer]:
    """Those who finish, best first. The `seeded` play every heat. Their trials grow from `first` to at most `most`."""
    challengers = [each for each in dict.fromkeys(challengers) if each not in seeded]
    totals: dict[Racer, NDArray[np.float64]] = {}
    played, due = 0, first
    while True:
        field = [*seeded, *challengers]
        for player, ratings in zip(field, rater(field, due - played), strict=True):
            totals[player] = totals.get(player, 0) + (due - played) * np.array(ratings)
        ranked = sorted(field, key=lambda each: -merit(each, (totals[each] / due).tolist()))
        # Most changes to a player never come into play. Its twins would fill the race, so only the simplest goes on.
        distinct = set({totals[each].tobytes(): each for each in ranked[::-1]}.values())
        ranked = [each for each in ranked if each in distinct]
        played, due = due, tuning.HEAT_FACTOR * due
        if due > most:
            return ranked
        challengers = [each for each in ranked if each not in seeded]
        challengers = challengers[: max(tuning.FEWEST_CHALLENGERS, len(challengers) // tuning.HEAT_FACTOR)]
