"""Measures players against `plain` and their best counters, on fights that no search has seen, and judges them.

Every test uses intervals, so what luck could explain stays inconclusive.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.siege import Counter, Siege
from quintain.evaluation.audit.findings.kinds import Checks
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.search.table import is_slow
from quintain.evaluation.stats.intervals import EVEN, Figure, proportion
from quintain.evaluation.stats.levelling import Course


@dataclass(frozen=True)
class Trial:
    entrant: Entrant
    sides: Sides
    counter: Counter
    against_plain: Bout
    against_counter: Bout
    quick_counter: Entrant = PLAIN  # the best of those that need no Python
    most_lost: Bout | None = None  # if it stalls, its record against whoever beats it most often
    course: Course | None = None  # of the attacks on it
    methods: Sequence[str] = ()
    met_strong_play: bool = False
    is_evaded: bool = False  # its draws are its counter's doing

    @property
    def withstood(self) -> bool | None:
        """Independent attacks have stopped gaining on it."""
        return bool(self.course and (self.course.exact or (self.course.holds() and len(self.methods) > 1))) or None

    @property
    def with_more_fights(self) -> "Trial":
        """As it would be if a close call's further fights against its counter went the same way."""
        return replace(self, against_counter=Bout.joined([self.against_counter] * tuning.CLOSE_CALL_FACTOR))

    def worst(self, lab: Lab) -> Figure:
        figure = lab.score_of(self.against_counter)
        return self.course.widened(figure) if self.course else figure


def strength(trial: Trial) -> float:
    return trial.against_plain.score + trial.against_counter.score


def run_trial(siege: Siege, *, closely: bool) -> Trial:
    """Verdicts turn on the worst scores of those near the best, so they are measured `closely`."""
    entrant, view, table, effort = siege.entrant, siege.view, siege.population.table, siege.population.lab.plan.effort
    quick = siege.quick_counter()
    fights = effort.rough_fights // (tuning.NETWORK_DIVISOR if is_slow(entrant, quick) else 1)
    counter, against_counter = siege.worst(effort.confirmation_fights if closely else fights)
    against_plain = table.record(view, entrant, PLAIN, fights if is_slow(entrant) else effort.secondary_fights)
    most_lost = siege.most_lost(effort.rough_fights) if siege.stalls else None
    attacks = siege.course_now, tuple(siege.methods), siege.met_strong_play
    bar = siege.population.lab.plan.thresholds.stalemate
    willing = against_plain.share(0) < bar * tuning.STALLING_SUSPECT < against_counter.share(0)
    evaded = willing and table.record(view, PLAIN, quick, effort.selection_fights).share(0) > bar
    return Trial(entrant, view, counter, against_plain, against_counter, quick, most_lost, *attacks, evaded)


@dataclass(frozen=True)
class Judge:
    """Judges one side's trials."""

    lab: Lab
    trials: Sequence[Trial]
    par: Figure = EVEN  # what the best play scores. Between equal sides that is known, whatever it is
    par_is_settled: bool = True

    @property
    def control(self) -> Trial:
        return next(trial for trial in self.trials if trial.entrant == PLAIN)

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

    def _sufficient(self, trial: Trial) -> bool | None:
        close = (trial.worst(self.lab) - self.par).exceeds(-self.lab.plan.thresholds.margin)
        return None if close and (self.lopsided or not self.par_is_settled) else close

    def is_close_call(self, trial: Trial) -> bool:
        """More fights like those against its counter would say whether it is sufficient."""
        return self._sufficient(trial) is None and self._sufficient(trial.with_more_fights) is not None

    @property
    def basics(self) -> list[Trial]:
        """Those of `plain`, and of the other tactics that have only basic actions."""
        tactics = [(each, each.entrant) for each in self.trials if isinstance(each.entrant, Tactic)]
        return [trial for trial, tactic in tactics if not special_verbs(self.lab.scenario, tactic)]

    def edge_over_basics(self, trial: Trial) -> Figure:
        """Against `plain` or at its worst, whichever is more. If it has none, its special actions are not to blame."""

        def edge(other: Trial) -> Figure:
            against_plain = self.lab.score_of(trial.against_plain) - self.lab.score_of(other.against_plain)
            at_worst = trial.worst(self.lab) - self.lab.score_of(other.against_counter)
            return max(against_plain, at_worst, key=lambda each: each.value)

        return min(map(edge, self.basics), key=lambda each: each.value)

    def degeneracy(self, trial: Trial) -> Checks:
        limits = self.lab.plan.thresholds
        plains = self.lab.score_of(self.control.against_counter)
        return {
            "simple": isinstance(trial.entrant, Tactic) and len(trial.entrant) <= limits.simple_lines,
            "winning": self.share(trial.against_plain, 1).exceeds(limits.winning),
            "unanswered": (trial.worst(self.lab) - plains).exceeds(limits.margin),
            "sufficient": self._sufficient(trial),
            "attacked": trial.withstood,
        }
