"""Decides what the trials of tactics show. Every test uses intervals, so what luck could explain stays inconclusive."""

from collections.abc import Sequence
from dataclasses import dataclass

from quintain.agents.arena.bouts import Bout
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings import DOMINANT, SHALLOW, STALEMATE, VERDICTS, Checks, Finding, Probe, Trial
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Lab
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

    def _share(self, bout: Bout, outcome: int) -> Figure:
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

    def _outdoes_basics(self, trial: Trial) -> bool:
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
            "winning": self._share(trial.against_plain, 1).exceeds(limits.winning),
            "unanswered": (self._worst(trial) - self._worst(self.control)).exceeds(limits.margin),
            "sufficient": self._sufficient(trial),
        }

    def findings(self) -> list[Finding]:
        found = [finding for trial in self.trials for finding in self._findings_of(trial)]
        found.sort(key=lambda each: (VERDICTS.index(each.verdict), len(self._uses(each)), -_merit(each)))
        kept: list[Finding] = []
        for finding in found:
            # One that only adds actions to a finding of the same kind is that finding again.
            if not any(other.kind == finding.kind and self._uses(other) <= self._uses(finding) for other in kept):
                kept.append(finding)
        return kept

    def _uses(self, finding: Finding) -> frozenset[int]:
        assert isinstance(finding.player, Tactic)
        return special_verbs(self.lab.scenario, finding.player)

    def _findings_of(self, trial: Trial) -> list[Finding]:
        if not isinstance(tactic := trial.entrant, Tactic):
            return []
        lab, view, limits, checks = self.lab, trial.sides, self.lab.plan.thresholds, self.degeneracy(trial)
        counter = trial.quick_counter

        def edge(other: Lab, fights: int, seed: int) -> float:
            own, plain = other.play([(tactic, PLAIN), (PLAIN, PLAIN)], view, fights, seed)
            return own.score - plain.score

        def drawn(other: Lab, fights: int, seed: int) -> float:
            return other.bout(tactic, counter, view, fights, seed).share(0)

        found, draws = [], self._share(trial.against_counter, 0)
        if (stalls := draws.exceeds(limits.stalemate)) is not False:
            probe = Probe(drawn, limits.stalemate)
            found.append(Finding(STALEMATE, lab, view, {"draws": stalls}, trial, tactic, counter, draws, probe=probe))
        gains = trial.against_plain.score > self.control.against_plain.score + limits.margin
        if special_verbs(lab.scenario, tactic):
            if checks["winning"] is not False and gains and self._outdoes_basics(trial):
                found.append(Finding(DOMINANT, lab, view, checks, trial, tactic, probe=Probe(edge)))
        elif checks["sufficient"] is not False and not stalls:
            enough: Checks = {"sufficient": checks["sufficient"]}
            found.append(Finding(SHALLOW, lab, view, enough, trial, tactic, probe=Probe(edge) if gains else None))
        return found


def strength(trial: Trial) -> float:
    return trial.against_plain.score + trial.against_counter.score


def _merit(finding: Finding) -> float:
    assert finding.trial and isinstance(finding.player, Tactic)
    return strength(finding.trial) if finding.kind == DOMINANT else -len(finding.player)
