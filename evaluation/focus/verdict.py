"""The verdict on a subject, from its measured worth."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean

from quintain.evaluation.audit.tuning import Thresholds
from quintain.evaluation.focus.arenas import BUILD, UNIT
from quintain.evaluation.focus.worth import Measurement
from quintain.evaluation.stats.intervals import Figure

TOO_STRONG, WORTHLESS, FINE, UNKNOWN = "too strong", "never worth taking", "no problem found", "inconclusive"


def best_career(measurements: Sequence[Measurement]) -> tuple[str, Figure]:
    """The user who gains most, averaged over its tiers.

    At one tier a single Wound can decide who needs a turn fewer, and then a trifle wins most fights between twins.
    """
    careers: dict[str, list[Figure]] = {}
    for each in [each for each in measurements if each.arena.ordinary] or measurements:
        careers.setdefault(each.arena.user, []).append(each.worth)
    user = max(careers, key=lambda name: fmean(worth.value for worth in careers[name]))
    mean = fmean(worth.value for worth in careers[user])
    margin = hypot(*(worth.high - worth.value for worth in careers[user])) / len(careers[user])
    return user, Figure(mean, mean - margin, mean + margin)


def verdict_of(measurements: Sequence[Measurement], kind: str, limits: Thresholds) -> str:
    if not any(each.came_up for each in measurements):
        return UNKNOWN
    worths = [each.worth.value for each in measurements]
    if kind == UNIT:  # a monster is meant to outclass some levels
        least = min(each.having.score for each in measurements)
        strong = least >= 0.5 + limits.too_strong and min(worths) > limits.margin
    else:
        strong = best_career(measurements)[1].value >= limits.too_strong or max(worths) >= limits.overwhelming
    if strong:
        return TOO_STRONG
    if kind == BUILD:  # it meets a strong rival, so to draw level is to do well
        return WORTHLESS if max(worths) < -limits.too_strong else FINE
    worthless = all(each.worth.value < limits.dead_option or each.worth.low <= 0 for each in measurements)
    return WORTHLESS if worthless else FINE
