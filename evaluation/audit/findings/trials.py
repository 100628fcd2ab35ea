"""Measures contestants against `plain` and their best counters, on fights that no search has seen, and judges them.

Every test uses intervals, so what luck could explain stays inconclusive.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.kinds import Checks
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.intervals import Figure, proportion


@dataclass(frozen=True)
class Trial:
    entrant: Entrant | Searcher
    sides: Sides
    counter: Entrant | Searcher
    against_plain: Bout
    against_counter: Bout

    @property
    def quick_counter(self) -> Entrant:
        """The counter, or for a tree search the player that guides it."""
        return self.counter.guide if isinstance(self.counter, Searcher) else self.counter


def strength(trial: Trial) -> float:
    return trial.against_plain.score + trial.against_counter.score


def run_trial(population: Population, entrant: Entrant, view: Sides, fights: int | None = None) -> Trial:
    """Every counter that was found for anybody is a candidate. The choice and the measurement use different fights."""
    lab, rivals = population.lab, population.rivals(view)
    effort, ratings = lab.plan.effort, population.ratings_of(view, entrant)
    likeliest = [rivals[index] for index in np.argsort(ratings, kind="stable")[: tuning.COUNTER_CANDIDATES]]
    (bouts,) = lab.table([entrant], likeliest, view, tuning.COUNTER_CHOICE_FACTOR * effort.selection_fights)
    counter = likeliest[int(np.argmin([bout.score for bout in bouts]))]
    # Verdicts turn on the worst scores of those near the best, so most of the fights go there.
    fights = fights or (effort.rough_fights if is_outclassed(population, entrant, view) else effort.confirmation_fights)
    against_plain = lab.bout(entrant, PLAIN, view, fights // tuning.SECONDARY_DIVISOR)
    return Trial(entrant, view, counter, against_plain, lab.bout(entrant, counter, view, fights))


def is_outclassed(population: Population, entrant: Entrant, view: Sides) -> bool:
    """So far behind the best play that a better counter would change no verdict."""
    own, best = (population.ratings_of(view, each) for each in (entrant, population.best_play(view)))
    return bool(own.min() < best.min() - tuning.OUTCLASSED_MARGINS * population.lab.plan.thresholds.margin)


@dataclass(frozen=True)
class Judge:
    """Judges one side's trials."""

    lab: Lab
    trials: Sequence[Trial]

    @property
    def control(self) -> Trial:
        return next(trial for trial in self.trials if trial.entrant == PLAIN)

    @property
    def best_known(self) -> Trial:
        return max(self.trials, key=lambda trial: (trial.against_counter.score, trial.against_plain.score))

    @property
    def best_tactic(self) -> Trial:
        return max((trial for trial in self.trials if isinstance(trial.entrant, Tactic)), key=strength)

    @property
    def lopsided(self) -> bool:
        """Even `plain` wins against all that was found, or the best play loses to it."""
        least = self.lab.plan.thresholds.lopsided
        return self.control.against_counter.score > 1 - least or max(t.against_plain.score for t in self.trials) < least

    def share(self, bout: Bout, outcome: int) -> Figure:
        return proportion(int((bout.outcomes == outcome).sum()), len(bout.outcomes), self.lab.comparisons)

    def _worst(self, trial: Trial) -> Figure:
        return self.lab.score_of(trial.against_counter)

    def _sufficient(self, trial: Trial) -> bool | None:
        best, margin = self.best_known, self.lab.plan.thresholds.margin
        if isinstance(trial.counter, Searcher) and self.lab.scenario.mirrored:
            # Thinking beat it. The best play cannot be beaten from both seats, whether or not that play is known.
            return self._worst(trial).exceeds(0.5 - margin)
        close = True if trial is best else (self._worst(trial) - self._worst(best)).exceeds(-margin)
        return None if close and self.lopsided else close

    def outdoes_basics(self, trial: Trial) -> bool:
        """If a tactic of basic actions does as well, this one's special actions are not to blame."""
        margin, scenario = self.lab.plan.thresholds.margin, self.lab.scenario
        return all(
            trial.against_plain.score > other.against_plain.score + margin
            or trial.against_counter.score > other.against_counter.score + margin
            for other in self.trials
            if isinstance(other.entrant, Tactic) and not special_verbs(scenario, other.entrant)
        )

    def degeneracy(self, trial: Trial) -> Checks:
        limits = self.lab.plan.thresholds
        return {
            "simple": isinstance(trial.entrant, Tactic) and len(trial.entrant) <= limits.simple_lines,
            "winning": self.share(trial.against_plain, 1).exceeds(limits.winning),
            "unanswered": (self._worst(trial) - self._worst(self.control)).exceeds(limits.margin),
            "sufficient": self._sufficient(trial),
        }
