"""The odds of an attack roll, counted over every way the dice can fall."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from quintain.envs.authoring import rule
from quintain.envs.games.trinakum.state import MOST_DICE

OUT_OF_REACH = 6 * MOST_DICE + 1


def _mean_multipliers() -> NDArray[np.float64]:
    """By dice and total needed, with a miss counting as 0."""
    table = np.zeros((MOST_DICE + 1, OUT_OF_REACH + 1))
    ways = Counter({(0, 0): 1})  # by total and number of sixes
    for dice in range(1, MOST_DICE + 1):
        before, ways = ways, Counter()
        for (total, sixes), count in before.items():
            for face in range(1, 7):
                ways[total + face, sixes + (face == 6)] += count
        for (total, sixes), count in ways.items():
            table[dice, : total + 1] += count * max(1, min(sixes, 3)) / 6**dice
    return table


MEAN_MULTIPLIERS = _mean_multipliers()


@rule
def mean_multiplier(dice: int, needed: int, can_fumble: bool) -> float:
    least = 2 if can_fumble and dice == 1 else 0
    return float(MEAN_MULTIPLIERS[dice, min(max(needed, least), OUT_OF_REACH)])
