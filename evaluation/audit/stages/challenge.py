"""Chooses a layer's contestants, and looks for the best counter to each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN, Mixture
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.tactics import find_in_trials
from quintain.evaluation.audit.findings.kinds import COUNTERABLE
from quintain.evaluation.audit.findings.trials import Judge, Trial, is_outclassed
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.evolution import Search, against, overall, to_draw
from quintain.evaluation.audit.search.grammar import basic_verbs, named_by, special_verbs
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.tree_search import improve_by_search

Contestant = tuple[Entrant, Sides]


def baseline_tactics(population: Population, view: Sides) -> list[Tactic]:
    """The best tactic of basic actions alone, and the best at forcing draws."""
    lab, grammar, panel = population.lab, population.grammars[view], population.panel(view)
    share, starts = tuning.BASELINE_BUDGET * population.share, population.starts(view)
    basic = Search(lab, grammar.only(basic_verbs(lab.scenario)), against(lab, panel, view), share).run(starts)
    staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run(starts)
    if lab.bout(staller[0], PLAIN, view, lab.plan.effort.selection_fights).share(0) > tuning.STALLING_DRAWS:
        panel += population.search(opposite(view), staller, share=tuning.BASELINE_BUDGET)
        starts = [*population.starts(view), *staller]
        staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run(starts)
    population.add(view, [*basic, *staller])
    return [*basic, *staller]


def finalists(population: Population) -> list[tuple[Tactic, Sides]]:
    """For each side, the leading tactics that use special actions."""
    lab, found = population.lab, []
    for view in lab.views:
        special = [each for each in population.standings(view) if special_verbs(lab.scenario, each)]
        found += [(tactic, view) for tactic in special[: lab.plan.effort.finalists]]
    return found


def search_counters(population: Population, contestants: Sequence[Contestant], done: list[Contestant]) -> None:
    """Adds each to `done`, and passes over those that are there."""
    for contestant in contestants:
        if contestant not in done:
            entrant, view = contestant
            slow = any(isinstance(each, Policy) for each in Mixture.of(entrant).players)
            cheap = slow or is_outclassed(population, entrant, view)
            population.counter(view, entrant, tuning.CHEAP_COUNTER_BUDGET if cheap else tuning.TACTIC_COUNTER_BUDGET)
            done.append(contestant)


def train_counters(population: Population, contestants: Sequence[Contestant], start: Policy) -> None:
    targets = [(entrant, opposite(view)) for entrant, view in contestants]
    for (_, view), response in zip(targets, population.lab.train_responses(targets, start), strict=True):
        population.add(view, [response])


def challenge_by_search(judge: Judge, users_agents: Sequence[Entrant]) -> Judge:
    """Sets tree search on each tactic that nothing else has answered, and then on those that it is compared with."""
    lab, tested = judge.lab, list[object]()

    def challenge(trial: Trial) -> Judge:
        entrant, counter, view = trial.entrant, trial.counter, trial.sides
        if entrant in tested or isinstance(entrant, Searcher) or isinstance(counter, Searcher):
            return judge
        tested.append(entrant)
        better = improve_by_search(lab, counter, entrant, opposite(view), trial.against_counter.reversed())
        answered = replace(trial, counter=better[0], against_counter=better[1].reversed()) if better else trial
        return Judge(lab, [answered if each is trial else each for each in judge.trials])

    def suspects() -> list[Trial]:
        return [each.trial for each in find_in_trials(judge) if each.trial and each.verdict != COUNTERABLE]

    for trial in [each for each in judge.trials if each.entrant in users_agents]:
        judge = challenge(trial)
    while untested := [each for each in suspects() if each.entrant not in tested]:
        judge = challenge(untested[0])
    if not tested or lab.scenario.mirrored:
        return judge
    # Between unequal sides nothing says what the best play is worth, so tree search plays this side too.
    for trial in (judge.control, judge.best_known):
        judge = challenge(trial)
    best = judge.best_known
    if isinstance(best.entrant, Searcher) or not suspects():
        return judge
    foe = best.quick_counter
    known = lab.bout(best.entrant, foe, best.sides, lab.plan.effort.rough_fights)
    if better := improve_by_search(lab, best.entrant, foe, best.sides, known):
        fights = len(better[1].outcomes) // tuning.SECONDARY_DIVISOR
        against_plain = lab.watch(replace(better[0], foe=PLAIN), PLAIN, best.sides, fights).bout
        return Judge(lab, [*judge.trials, Trial(better[0], best.sides, foe, against_plain, better[1])])
    return judge


def key_action(population: Population, tactic: Tactic, view: Sides) -> str:
    """The special action whose lines the tactic can least do without."""
    lab, scenario = population.lab, population.lab.scenario
    verbs = sorted(special_verbs(scenario, tactic))
    names = list(dict.fromkeys(named_by(scenario, line)[0] for verb in verbs for line in tactic if line.verb == verb))
    lacking = [Tactic(line for line in tactic if name not in named_by(scenario, line)[:1]) for name in names]
    ratings = against(lab, population.panel(view), view)(lacking, lab.plan.effort.selection_fights)
    return names[int(np.argmin([overall(rating) for rating in ratings]))]
