"""Looks for the best counter to each contestant, and then measures both on fights that no search has seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.findings import COUNTERABLE, Trial
from quintain.evaluation.audit.grammar import basic_verbs, named_by, special_verbs
from quintain.evaluation.audit.lab import Entrant
from quintain.evaluation.audit.search import Search, against, overall, to_draw
from quintain.evaluation.audit.thinking import outthink
from quintain.evaluation.audit.verdicts import Judge

Contestant = tuple[Entrant, Sides]


def hopefuls(field: Field, view: Sides) -> list[Tactic]:
    """The best tactic of basic actions alone, and the best at forcing draws."""
    lab, grammar, panel = field.lab, field.grammars[view], field.panel(view)
    basic_grammar = grammar.only(basic_verbs(lab.scenario))
    share = tuning.BASELINE_BUDGET * field.share
    basic = Search(lab, basic_grammar, against(lab, panel, view), share).run(field.starts(view))
    staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run(field.starts(view))
    if lab.bout(staller[0], PLAIN, view, lab.plan.effort.selection_fights).share(0) > tuning.STALLING_DRAWS:
        panel += field.search(opposite(view), staller, share=tuning.BASELINE_BUDGET)
        staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run([*field.starts(view), *staller])
    field.add(view, [*basic, *staller])
    return [*basic, *staller]


def finalists(field: Field) -> list[tuple[Tactic, Sides]]:
    """For each side, the leading tactics that use special actions."""
    scenario, count = field.lab.scenario, field.lab.plan.effort.finalists
    special = {
        view: [each for each in field.standings(view) if special_verbs(scenario, each)] for view in field.lab.views
    }
    return [(tactic, view) for view, tactics in special.items() for tactic in tactics[:count]]


def search_counters(field: Field, contestants: Sequence[Contestant], done: list[Contestant]) -> None:
    """Adds each to `done`, and passes over those that are there."""
    for contestant in contestants:
        if contestant not in done:
            entrant, view = contestant
            slow = any(isinstance(each, Policy) for each in getattr(entrant, "players", [entrant]))
            cheap = slow or _is_beaten(field, contestant)
            field.counter(view, entrant, tuning.CHEAP_COUNTER_BUDGET if cheap else tuning.TACTIC_COUNTER_BUDGET)
            done.append(contestant)


def _is_beaten(field: Field, contestant: Contestant) -> bool:
    """So far behind the best play that a better counter would change no verdict."""
    entrant, view = contestant
    own, best = (field.ratings_of(view, each) for each in (entrant, field.best_play(view)))
    return bool(own.min() < best.min() - tuning.OUTCLASSED_MARGINS * field.lab.plan.thresholds.margin)


def train_counters(field: Field, contestants: Sequence[Contestant], start: Policy) -> None:
    targets = [(entrant, opposite(view)) for entrant, view in contestants]
    for (_, view), response in zip(targets, field.lab.train_responses(targets, start), strict=True):
        field.add(view, [response])


def try_out(field: Field, entrant: Entrant, view: Sides, fights: int | None = None) -> Trial:
    """Every counter that was found for anybody is a candidate. The choice and the measurement use different fights."""
    lab, rivals = field.lab, field.rivals(view)
    effort, ratings = lab.plan.effort, field.ratings_of(view, entrant)
    likeliest = [rivals[index] for index in np.argsort(ratings, kind="stable")[: tuning.COUNTER_CANDIDATES]]
    (bouts,) = lab.table([entrant], likeliest, view, tuning.COUNTER_CHOICE_FACTOR * effort.selection_fights)
    counter = likeliest[int(np.argmin([bout.score for bout in bouts]))]
    # Verdicts turn on the worst scores of those near the best, so most of the fights go there.
    fights = fights or (effort.rough_fights if _is_beaten(field, (entrant, view)) else effort.confirmation_fights)
    against_plain = lab.bout(entrant, PLAIN, view, fights // tuning.SECONDARY_DIVISOR)
    return Trial(entrant, view, counter, against_plain, lab.bout(entrant, counter, view, fights))


def think_again(judge: Judge, guests: Sequence[Entrant]) -> Judge:
    """Sets tree search on each tactic that nothing else has answered, and then on those that it is compared with."""
    lab, tested = judge.lab, list[object]()

    def challenge(trial: Trial) -> Judge:
        entrant, counter, view = trial.entrant, trial.counter, trial.sides
        if entrant in tested or isinstance(entrant, Searcher) or isinstance(counter, Searcher):
            return judge
        tested.append(entrant)
        better = outthink(lab, counter, entrant, opposite(view), trial.against_counter.reversed())
        answered = replace(trial, counter=better[0], against_counter=better[1].reversed()) if better else trial
        return Judge(lab, [answered if each is trial else each for each in judge.trials])

    def suspects() -> list[Trial]:
        return [each.trial for each in judge.findings() if each.trial and each.verdict != COUNTERABLE]

    for trial in [each for each in judge.trials if each.entrant in guests]:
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
    if better := outthink(lab, best.entrant, foe, best.sides, known):
        fights = len(better[1].outcomes) // tuning.SECONDARY_DIVISOR
        against_plain = lab.watch(replace(better[0], foe=PLAIN), PLAIN, best.sides, fights).bout
        return Judge(lab, [*judge.trials, Trial(better[0], best.sides, foe, against_plain, better[1])])
    return judge


def key_action(field: Field, tactic: Tactic, view: Sides) -> str:
    """The special action whose lines the tactic can least do without."""
    scenario = field.lab.scenario
    verbs = sorted(special_verbs(scenario, tactic))
    names = list(dict.fromkeys(named_by(scenario, line)[0] for verb in verbs for line in tactic if line.verb == verb))
    lacking = [Tactic(line for line in tactic if name not in named_by(scenario, line)[:1]) for name in names]
    ratings = against(field.lab, field.panel(view), view)(lacking, field.lab.plan.effort.selection_fights)
    return names[int(np.argmin([overall(rating) for rating in ratings]))]
