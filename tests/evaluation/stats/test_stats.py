import numpy as np
import pytest

from quintain.evaluation.stats.equilibrium import maximin
from quintain.evaluation.stats.intervals import paired_gap
from quintain.evaluation.stats.levelling import Course, escalate


def test_a_paired_interval_covers_the_true_gap():
    chance, covered = np.random.default_rng(0), 0
    for _ in range(400):
        luck = chance.random(500)
        gap = paired_gap(np.where(luck < 0.53, 1.0, -1.0), np.where(luck < 0.5, 1.0, -1.0), 1)
        covered += gap.low <= 0.03 <= gap.high
    assert 0.92 < covered / 400 < 0.995


def test_the_equilibrium_of_rock_paper_scissors_leaves_out_a_dominated_row():
    scores = np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5], [0.1, 0.1, 0.1]])
    assert maximin(scores) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.parametrize(
    ("scores", "budgets", "holds"),
    [
        ([0.5, 0.5, 0.49], [1, 1, 2], True),
        ([0.6, 0.5, 0.5, 0.5], [1, 1, 2, 4], True),
        ([0.6, 0.5, 0.4, 0.3], [1, 1, 2, 4], False),
    ],
)
def test_a_budget_doubles_until_two_doublings_gain_nothing(scores, budgets, holds):
    spent = []
    course = escalate(lambda size: spent.append(size) or scores[len(spent) - 1], 4, Course((), 0.03), Course.holds)
    assert (spent, course.holds()) == (budgets, holds)
