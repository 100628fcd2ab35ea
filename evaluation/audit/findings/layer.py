"""What is known under one set of rules: those given, or those with the exploits found so far banned."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from quintain.agents.arena.bouts import Sides
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.findings.blame import Stake, stakes_of
from quintain.evaluation.audit.findings.finding import Finding, worst_first
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, DOMINANT, OPTION, STALEMATE
from quintain.evaluation.audit.findings.options import Option, options_of
from quintain.evaluation.audit.findings.trials import Judge, Trial
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.evolution import Objective, to_win
from quintain.evaluation.audit.search.grammar import names_in
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.intervals import EVEN, Figure
from quintain.evaluation.stats.levelling import Course


@dataclass(frozen=True, eq=False)
class Weighing:
    """A contest in which one side has lost an option."""

    option: Option
    contest: Contest
    always_on: bool  # it works without being chosen in play
    holds_with_thought: bool | None = True  # None if the loss was far smaller when both sides searched


@dataclass(eq=False)
class Layer:
    number: int
    population: Population
    sieges: dict[tuple[Entrant, Sides], Siege] = field(default_factory=dict)  # one for each contestant
    weighings: list[Weighing] = field(default_factory=list)
    judges: dict[Sides, Judge] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    exploit: str = ""  # that the next layer bans
    is_outplayed: bool = False  # tree search clearly betters a side's best play
    distilled: dict[Sides, Tactic] = field(default_factory=dict)  # the short tactic nearest to the user's agent
    model_trials: dict[Sides, Trial] = field(default_factory=dict)  # of a model, which takes no part in the findings
    basic_searches: Counter[Sides] = field(default_factory=Counter)  # for a match to a suspect with a narrow edge
    _stakes: dict[object, dict[str, Stake]] = field(default_factory=dict)

    @property
    def lab(self) -> Lab:
        return self.population.lab

    @cached_property
    def options(self) -> dict[Sides, list[Option]]:
        return {view: list(options_of(self.population, view)) for view in self.lab.views}

    @cached_property
    def contest(self) -> Contest:
        """Under its own rules. It is held only when a verdict between unequal sides turns on it."""
        return Contest(self.population, self.lab.views[0])

    def par(self, view: Sides) -> tuple[Figure, bool]:
        """What the best play scores, and whether more search has stopped moving that."""
        score, course = EVEN if self.lab.scenario.mirrored else self.contest.score, self.par_course(view)
        return score if view == self.contest.view else score.complement, bool(course and course.is_level())

    def par_course(self, view: Sides) -> Course | None:
        """None until the contest is held. Between equal sides none is needed."""
        course = Course((EVEN.value,), 0, exact=True) if self.lab.scenario.mirrored else self.contest.course_now
        return course and (course if view == self.contest.view else course.complement)

    def enter(self, entrant: Entrant, view: Sides) -> Siege:
        return self.sieges.setdefault((entrant, view), Siege(self.population, entrant, view))

    def stakes(self, tactic: Tactic, view: Sides, rate: Objective = to_win, *, named: bool = False) -> dict[str, Stake]:
        """With `named`, only of the options that its own lines name. In a party the others are many."""
        if (key := (tactic, view, rate, named)) not in self._stakes:
            names = names_in(self.lab.scenario, tactic)
            options = [each for each in self.options[view] if each.name in names or not named]
            self._stakes[key] = stakes_of(self.population, options, tactic, view, rate) if options else {}
        return self._stakes[key]


def worst_exploit(layer: Layer) -> str:
    """The option to ban next. Empty if nothing is left that hides what lies under it."""
    exploits = [each for each in worst_first(layer.findings) if each.kind in (DOMINANT, OPTION, STALEMATE)]
    standing = [each for each in exploits if each.verdict != COUNTERABLE and not each.always_on]
    return next((each.subject for each in standing if each.subject), "")
