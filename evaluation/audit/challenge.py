"""Looks for the best counter to each contestant, and then measures both on fights that no search has seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena import Bout, Sides, opposite
from quintain.agents.players import PLAIN, Mixture
from quintain.agents.policy import Policy
from quintain.agents.program import Tactic
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.grammar import basic_verbs, special_verbs
from quintain.evaluation.audit.lab import Entrant
from quintain.evaluation.audit.search import Search, against, to_draw

# Shares of a search's budget. A network's fights are slow, and a missed counter to a tactic would confirm it wrongly.
POLICY_SHARE, TACTIC_SHARE = 0.5, 2.0
Contestant = tuple[Entrant, Sides]


@dataclass(frozen=True)
class Trial:
    entrant: Entrant
    sides: Sides
    counter: Entrant
    against_plain: Bout
    against_counter: Bout


def hopefuls(field: Field, view: Sides) -> list[Tactic]:
    """The best tactic of basic actions alone, and the best at forcing draws."""
    lab, grammar, panel = field.lab, field.grammars[view], field.panel(view)
    basic_grammar = grammar.only(basic_verbs(lab.scenario))
    basic = Search(lab, basic_grammar, against(lab, panel, view)).run(field.tactics(view), share=0.5)
    staller = Search(lab, grammar, against(lab, panel, view, to_draw)).run(field.tactics(view), share=0.5)
    panel += field.search(opposite(view), staller, share=0.5)
    staller = Search(lab, grammar, against(lab, panel, view, to_draw)).run(field.tactics(view), share=0.5)
    field.add(view, [*basic, *staller])
    return [*basic, *staller]


def finalists(field: Field) -> list[tuple[Tactic, Sides]]:
    """For each side, the leading tactics that use special actions."""
    scenario, count = field.lab.scenario, field.lab.plan.effort.finalists
    special = {
        view: [each for each in field.standings(view) if special_verbs(scenario, each)] for view in field.lab.views
    }
    return [(tactic, view) for view, tactics in special.items() for tactic in tactics[:count]]


def equilibrium(field: Field, view: Sides) -> Entrant:
    mixture = field.mixture(view)
    return mixture if len(mixture.players) > 1 else mixture.players[0]


def search_counters(field: Field, contestants: Sequence[Contestant], done: list[Contestant]) -> None:
    """Adds each to `done`, and passes over those that are there."""
    for contestant in contestants:
        if contestant not in done:
            entrant, view = contestant
            field.counter(
                view, entrant, POLICY_SHARE if isinstance(entrant, Policy) or entrant == PLAIN else TACTIC_SHARE
            )
            done.append(contestant)


def train_counters(field: Field, contestants: Sequence[Contestant], start: Policy) -> None:
    targets = [(entrant, opposite(view)) for entrant, view in contestants]
    for (_, view), response in zip(targets, field.lab.train_responses(targets, start), strict=True):
        field.add(view, [response])


def try_out(field: Field, entrant: Entrant, view: Sides) -> Trial:
    """Every counter that was found for anybody is a candidate. The choice and the measurement use different fights."""
    lab, rivals = field.lab, field.players[opposite(view)]
    effort = lab.plan.effort
    players, weights = (entrant.players, entrant.weights) if isinstance(entrant, Mixture) else ((entrant,), (1.0,))
    ratings = np.average(field.ratings(view, players, rivals), axis=0, weights=weights)
    likeliest = [rivals[index] for index in np.argsort(ratings, kind="stable")[:3]]
    scores = [bout.score for bout in lab.table([entrant], likeliest, view, 3 * effort.selection_fights)[0]]
    counter = likeliest[int(np.argmin(scores))]
    return Trial(entrant, view, counter, *lab.table([entrant], [PLAIN, counter], view, effort.confirmation_fights)[0])
