"""Decides what the trials of tactics show. Every test uses intervals, so what luck could explain stays inconclusive."""

from collections.abc import Sequence
from dataclasses import dataclass

from quintain.agents.arena.bouts import Bout
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.kinds import Checks
from quintain.evaluation.audit.findings.trials import Trial, strength
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.stats.intervals import Figure, proportion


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
