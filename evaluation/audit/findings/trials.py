"""Measures a contestant against `plain` and against its best counter, on fights that no search has seen."""

from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.population import Population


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
