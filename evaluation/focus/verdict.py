"""What the weights come to."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean

from quintain.evaluation.audit.tuning import Thresholds
from quintain.evaluation.focus.arenas import BUILD, UNIT
from quintain.evaluation.focus.weighing import Weight
from quintain.evaluation.stats.intervals import Figure

TOO_STRONG, WORTHLESS, FINE, UNKNOWN = "too strong", "never worth taking", "no problem found", "inconclusive"


def best_career(weights: Sequence[Weight]) -> tuple[str, Figure]:
    """The user who gains most, averaged over its tiers.

    At one tier a single Wound can decide who needs a turn fewer, and then a trifle wins most fights between twins.
    """
    careers: dict[str, list[Figure]] = {}
    for each in [each for each in weights if each.arena.ordinary] or weights:
        careers.setdefault(each.arena.user, []).append(each.worth)
    user = max(careers, key=lambda name: fmean(worth.value for worth in careers[name]))
    mean = fmean(worth.value for worth in careers[user])
    margin = hypot(*(worth.high - worth.value for worth in careers[user])) / len(careers[user])
    return user, Figure(mean, mean - margin, mean + margin)


def verdict_of(weights: Sequence[Weight], kind: str, limits: Thresholds) -> str:
    if not any(each.came_up for each in weights):
        return UNKNOWN
    worths = [each.worth.value for each in weights]
    if kind == UNIT:  # a monster is meant to outclass some levels
        strong = all(each.having.score >= 0.5 + limits.too_strong for each in weights) and min(worths) > limits.margin
    else:
        strong = best_career(weights)[1].value >= limits.too_strong or max(worths) >= limits.overwhelming
    if strong:
        return TOO_STRONG
    if kind == BUILD:  # it meets a strong rival, so to draw level is to do well
        return WORTHLESS if max(worths) < -limits.too_strong else FINE
    return WORTHLESS if all(each.worth.value < limits.dead_option or each.worth.low <= 0 for each in weights) else FINE
