"""The tactics that meet with the subject and without, and each side's best mixture of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN, Mixture
from quintain.agents.tactics.tactic import Line, Tactic
from quintain.agents.tactics.targets import passing_line
from quintain.agents.tactics.text import read_usable, write_tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import against, complexity
from quintain.evaluation.audit.search.grammar import named_by
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.race import race
from quintain.evaluation.audit.search.table import best_mixtures

Pair = tuple[Mixture, Mixture]
Pool = list[tuple[str, ...]]
"""Tactics as text, since the numbers of things can differ from one scenario to another."""


def pool_of(populations: Sequence[Population], view: Sides) -> Pool:
    found: Pool = [()]
    count = tuning.FOCUS_PLAYERS // len(populations)
    for population in populations:
        own = next(each for each in population.lab.views if view[0] in each)
        best = [*population.mixture(own).players, *population.standings(own)]
        tactics = [each for each in dict.fromkeys(best) if isinstance(each, Tactic)]
        found += [tuple(write_tactic(population.lab.scenario, each)) for each in tactics[:count]]
    return found


def recast(lab: Lab, view: Sides, best_play: Pair, name: str, ways: Sequence[Line]) -> Iterator[Tactic]:
    """Each of the side's best tactics with the subject put in, or with a pass in its place.

    A search may never hit on the subject, or may use it only as a way to wait. Either would pass for its worth.
    """
    scenario, stop = lab.scenario, passing_line(lab.scenario)
    for tactic in (each for each in best_play[0].players if isinstance(each, Tactic)):
        if any(name in named_by(scenario, line) for line in tactic):
            yield Tactic(line.doing(stop) if name in named_by(scenario, line) else line for line in tactic).tidied
        elif ways:
            places = [place for place in range(len(tactic) + 1) if place == len(tactic) or not tactic[place].follows]
            tried = [tactic.spliced(place, place, way) for place, way in product(places, ways)]
            rater, fights = against(lab, [best_play[1]], view), lab.plan.effort.selection_fights
            yield race([tactic], tried, rater, lambda _, ratings: ratings[0], tuning.SECOND_LOOK, fights)[0]


@dataclass(frozen=True)
class Meeting:
    """With the same seed in both scenarios, tactics that ignore the subject tie exactly."""

    lab: Lab
    view: Sides
    seed: int
    _scores: dict[tuple[Tactic, Tactic], float] = field(default_factory=dict)

    def equilibrium(self, own: Pool, other: Pool) -> Pair:
        lab = self.lab
        rows, columns = self._willing(own, self.view), self._willing(other, opposite(self.view))
        new = [pair for pair in product(rows, columns) if pair not in self._scores]
        bouts = lab.play(new, self.view, tuning.FOCUS_TABLE_FACTOR * lab.plan.effort.selection_fights, self.seed)
        self._scores.update(zip(new, (bout.score for bout in bouts), strict=True))
        scores = np.array([[self._scores[row, column] for column in columns] for row in rows])
        scores -= np.array([[complexity(lab.scenario, row) / tuning.FOCUS_COMPLEXITY_DIVISOR] for row in rows])
        return best_mixtures(rows, columns, scores, tuning.LEAST_FOCUS_WEIGHT)

    def _willing(self, pool: Pool, view: Sides) -> list[Tactic]:
        """Those that will close with a foe who keeps still. In a stand-off nothing is worth anything."""
        scenario = self.lab.scenario
        tactics = list(dict.fromkeys(read_usable(scenario, lines) for lines in pool))
        still = Tactic([passing_line(scenario)])
        bouts = self.lab.play([(tactic, still) for tactic in tactics], view, tuning.SECOND_LOOK, 0)
        results = zip(tactics, bouts, strict=True)
        return [tactic for tactic, bout in results if tactic == PLAIN or bout.share(0) < tuning.STANDOFF_DRAWS]
