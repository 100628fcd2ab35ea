"""Decides what the measurements show. Every test uses intervals, so what luck could explain stays inconclusive."""

from collections.abc import Sequence
from dataclasses import dataclass

from quintain.agents.arena import Bout
from quintain.agents.players import PLAIN
from quintain.agents.program import Tactic
from quintain.envs.scenario import Scenario
from quintain.evaluation.audit.challenge import Trial
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.plan import Thresholds
from quintain.evaluation.statistics import Tally

DOMINANT, SHALLOW, STALEMATE = KINDS = ("dominant-tactic", "shallow", "stalemate")
CONFIRMED, INCONCLUSIVE, COUNTERABLE = VERDICTS = ("confirmed", "inconclusive", "counterable")
Interval = tuple[float, float]
Checks = dict[str, bool | None]  # None where the intervals allow either answer


@dataclass(frozen=True)
class Finding:
    kind: str
    trial: Trial
    tactic: Tactic
    checks: Checks

    @property
    def verdict(self) -> str:
        answers = set(self.checks.values())
        return COUNTERABLE if False in answers else INCONCLUSIVE if None in answers else CONFIRMED


def exceeds(interval: Interval, bar: Interval, margin: float = 0.0) -> bool | None:
    return True if interval[0] > bar[1] + margin else False if interval[1] < bar[0] + margin else None


@dataclass(frozen=True)
class Judge:
    """Judges one side's trials."""

    scenario: Scenario
    thresholds: Thresholds
    trials: Sequence[Trial]
    comparisons: int

    def interval(self, bout: Bout) -> Interval:
        return Tally.of(bout.outcomes).interval(self.comparisons)

    def share(self, bout: Bout, outcome: int) -> Interval:
        tally = Tally.of(bout.outcomes)
        return tally.share_interval(tally.wins if outcome else tally.draws, self.comparisons)

    @property
    def control(self) -> Trial:
        return next(trial for trial in self.trials if trial.entrant == PLAIN)

    @property
    def best_known(self) -> Trial:
        return max(self.trials, key=lambda trial: (trial.against_counter.score, trial.against_plain.score))

    @property
    def lopsided(self) -> bool:
        """Even `plain` wins against all that was found, or the best play loses to it."""
        least = self.thresholds.lopsided
        return self.control.against_counter.score > 1 - least or max(t.against_plain.score for t in self.trials) < least

    def findings(self) -> list[Finding]:
        found = [finding for trial in self.trials for finding in self._findings_of(trial)]
        found.sort(key=lambda f: (VERDICTS.index(f.verdict), len(self._uses(f)), -self._strength(f)))
        kept: list[Finding] = []
        for finding in found:
            # One that only adds actions to a finding of the same kind is that finding again.
            if not any(other.kind == finding.kind and self._uses(other) <= self._uses(finding) for other in kept):
                kept.append(finding)
        return kept

    def _uses(self, finding: Finding) -> frozenset[int]:
        return special_verbs(self.scenario, finding.tactic)

    def _strength(self, finding: Finding) -> float:
        trial = finding.trial
        if finding.kind == DOMINANT:
            return trial.against_plain.score + trial.against_counter.score
        return -len(finding.tactic)

    def _findings_of(self, trial: Trial) -> list[Finding]:
        if not isinstance(tactic := trial.entrant, tuple):
            return []
        limits, worst = self.thresholds, self.interval(trial.against_counter)
        sufficient = exceeds(worst, self.interval(self.best_known.against_counter), -limits.margin)
        if self.lopsided and sufficient:
            sufficient = None
        stalls = exceeds(self.share(trial.against_counter, 0), (limits.stalemate,) * 2)
        found = [Finding(STALEMATE, trial, tactic, {"draws": stalls})] if stalls is not False else []
        if special_verbs(self.scenario, tactic):
            winning = exceeds(self.share(trial.against_plain, 1), (limits.winning,) * 2)
            unanswered = exceeds(worst, self.interval(self.control.against_counter), limits.margin)
            checks = {"simple": len(tactic) <= limits.simple_lines, "winning": winning}
            if winning is not False and trial.against_plain.score > self.control.against_plain.score + limits.margin:
                found.append(
                    Finding(DOMINANT, trial, tactic, checks | {"unanswered": unanswered, "sufficient": sufficient})
                )
        elif sufficient is not False and not stalls:
            found.append(Finding(SHALLOW, trial, tactic, {"sufficient": sufficient}))
        return found
