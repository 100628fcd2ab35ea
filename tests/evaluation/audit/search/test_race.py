"""The race that picks among a search's tactics, with made-up ratings."""

import numpy as np

from quintain.agents.tactics.tactic import Line, Tactic
from quintain.evaluation.audit.search.race import race

TACTICS = [Tactic([Line(verb)]) for verb in range(200)]


def by_rating(tactic, ratings):
    return ratings[0] - 0.001 * len(tactic)


class Dice:
    """Gives each tactic its true worth, plus luck that shrinks with the trials."""

    def __init__(self, worths, luck, seed=0):
        self.worths, self.luck, self.chance, self.trials = worths, luck, np.random.default_rng(seed), {}

    def __call__(self, tactics, trials):
        for each in tactics:
            self.trials[each] = self.trials.get(each, 0) + trials
        return [[self.worths.get(each, 0) + self.chance.normal(0, self.luck / trials**0.5)] for each in tactics]


def test_the_best_of_many_usually_wins_for_a_fraction_of_the_fights():
    raters = [Dice({TACTICS[77]: 0.3}, 0.3, seed) for seed in range(20)]
    winners = [race(TACTICS[:1], TACTICS, rater, by_rating, 4, 108)[0] for rater in raters]
    assert winners.count(TACTICS[77]) >= 16
    assert sum(raters[0].trials.values()) < 108 * len(TACTICS) / 7


def test_a_seeded_tactic_plays_every_heat_however_badly_it_starts():
    rater = Dice({TACTICS[0]: -5}, 0.3)
    assert race(TACTICS[:1], TACTICS, rater, by_rating, 4, 200)[-1] == TACTICS[0]
    assert rater.trials[TACTICS[0]] == 108


def test_of_tactics_that_play_alike_only_the_simplest_goes_on():
    longer = [Tactic([*TACTICS[0], *each]) for each in TACTICS[2:]]
    rater = Dice(dict.fromkeys([TACTICS[0], *longer], 1), 0)
    assert race([], [*longer, *TACTICS[:2]], rater, by_rating, 4, 108) == TACTICS[:2]
    assert {rater.trials[each] for each in longer} == {4}
