"""Measures each claim, with bots that have adapted to the scenario that it describes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quintain.agents.arena.bouts import BOTH_SIDES, Sides, opposite
from quintain.agents.arena.kernel import Column
from quintain.envs.engine.core import SIDES
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.claims import Case
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.claim_questions import Experiment, Question, Setting
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Entrant, Lab, ignore_progress
from quintain.evaluation.audit.lab.plan import fit_to_fights
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.stats.intervals import Figure, Tally, mean_of, proportion

HOLDS, FAILS, UNSETTLED = "holds", "fails", "inconclusive"
WORDS = {True: HOLDS, False: FAILS, None: UNSETTLED}


@dataclass(frozen=True)
class CaseResult:
    case: Case
    figure: Figure
    parts: Sequence[float]  # of a difference

    @property
    def verdict(self) -> str:
        case = self.case
        over = True if case.above is None else self.figure.exceeds(case.above)
        under = True if case.below is None else (-self.figure).exceeds(-case.below)
        return WORDS[False if False in (over, under) else over and under]


@dataclass(frozen=True)
class Answer:
    question: Question
    results: Sequence[CaseResult]

    @property
    def verdict(self) -> str:
        verdicts = {each.verdict for each in self.results}
        order = (FAILS, UNSETTLED, HOLDS) if self.question.claim.needs == "all" else (HOLDS, UNSETTLED, FAILS)
        return next(each for each in order if each in verdicts)


def answer_claims(lab: Lab, audited: Population) -> list[Answer]:
    """`audited` has the players that the audit has found already."""
    experiments = sum(len(question.experiments) for question in lab.plan.questions)
    if not experiments:
        return []
    advance, answers = lab.stage("Testing claims", experiments), []
    experimenter = _Experimenter(replace(lab, on_progress=ignore_progress), audited, 2 * experiments)
    for question in lab.plan.questions:
        results = []
        for experiment in question.experiments:
            results.append(experimenter.run(experiment))
            advance()
        answers.append(Answer(question, results))
    return answers


class _Experimenter:
    def __init__(self, lab: Lab, audited: Population, comparisons: int) -> None:
        self._lab, self._comparisons = lab, comparisons
        self._populations = {_key(audited.lab.scenario): audited}

    def run(self, experiment: Experiment) -> CaseResult:
        case, settings = experiment.case, filter(None, [experiment.setting, experiment.baseline])
        seed = self._lab.fresh_seed() if case.measure == "changed" else None
        watches = [self._watch(each, SIDES.index(case.side), seed) for each in settings]
        if case.measure == "changed":
            differs = (watches[0].results != watches[1].results).any(axis=1)
            return CaseResult(case, proportion(int(differs.sum()), len(differs), self._comparisons), ())
        first, *rest = figures = [self._measure(case.measure, each) for each in watches]
        if not rest:
            return CaseResult(case, first, ())
        return CaseResult(case, first - rest[0], [each.value for each in figures])

    def _lab_for(self, scenario: Scenario) -> Lab:
        plan = replace(self._lab.plan, scenario=scenario, trains=False)
        return replace(self._lab, plan=fit_to_fights(plan), scenario=scenario)

    def _watch(self, setting: Setting, side: int, seed: int | None) -> FightLog:
        view = BOTH_SIDES if setting.scenario.mirrored else (side,)
        own, other = setting.players[side], setting.players[1 - side]
        first = self._best(setting.scenario, view, other) if own is None else own
        second = self._best(setting.scenario, opposite(view), own) if other is None else other
        return self._lab.on(setting.scenario).watch(first, second, view, self._lab.plan.effort.secondary_fights, seed)

    def _best(self, scenario: Scenario, view: Sides, foe: Entrant | None) -> Entrant:
        """Against a given foe, the best reply. Against the best foe, the equilibrium."""
        if foe is not None:
            population = Population(self._lab_for(scenario), self._populations.get(_key(scenario)))
            population.survey(view)
            return population.search(view, [foe])[0]
        if (key := _key(scenario)) not in self._populations:
            self._populations[key] = discover(self._lab_for(scenario), None, tuning.CLAIM_BUDGET, tuning.CLAIM_ROUNDS)
        return self._populations[key].best_play(view)

    def _measure(self, measure: str, seen: FightLog) -> Figure:
        tally = Tally.of(seen.bout.outcomes)
        return {
            "score": tally.figure(self._comparisons),
            "wins": proportion(tally.wins, tally.games, self._comparisons),
            "draws": proportion(tally.draws, tally.games, self._comparisons),
            "first-mover": seen.first_movers.figure(self._comparisons),
            "rounds": mean_of(seen.results[:, Column.ROUNDS], self._comparisons),
            "unhurt": proportion(int((seen.results[:, Column.PERIL] == 0).sum()), tally.games, self._comparisons),
            "standing": mean_of(seen.standing, self._comparisons),
            "burst": proportion(*seen.bursts, self._comparisons),
        }[measure]


def _key(scenario: Scenario) -> str:
    return json.dumps(scenario.to_dict(), sort_keys=True)
