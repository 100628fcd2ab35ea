"""Looks for the best counter to each contestant, and then measures both on fights that no search has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena import Bout, Sides, opposite
from quintain.agents.players import PLAIN, Mixture
from quintain.agents.policy import Policy
from quintain.agents.program import Tactic
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Entrant
from quintain.evaluation.audit.search import Search, against, to_draw

POLICY_SHARE = 0.4  # of a search's budget, against a network, whose fights are slower
Contestant = tuple[Entrant, Sides]


@dataclass(frozen=True)
class Trial:
    entrant: Entrant
    sides: Sides
    counter: Entrant
    against_plain: Bout
    against_counter: Bout


@dataclass(frozen=True)
class Shortlist:
    """One side's contestants."""

    finalists: Sequence[Tactic]  # with special actions
    basic: Tactic
    staller: Tactic
    mixture: Entrant

    @property
    def tactics(self) -> list[Tactic]:
        return list(dict.fromkeys([PLAIN, *self.finalists, self.basic, self.staller]))


def shortlist(field: Field, view: Sides) -> Shortlist:
    lab, grammar, panel = field.lab, field.grammars[view], field.panel(view)
    basic_grammar = grammar.only({verb for verb in lab.scenario.game.verbs if verb.about.basic})
    basic = Search(lab, basic_grammar, against(lab, panel, view)).run(field.tactics(view), share=0.5)
    staller = Search(lab, grammar, against(lab, panel, view, to_draw)).run(field.tactics(view), share=0.5)
    field.add(view, [*basic, *staller])
    special = [tactic for tactic in field.standings(view) if special_verbs(lab.scenario, tactic)]
    return Shortlist(special[: lab.plan.effort.finalists], basic[0], staller[0], simplest(field.mixture(view)))


def simplest(mixture: Mixture) -> Entrant:
    return mixture if len(mixture.players) > 1 else mixture.players[0]


def search_counters(field: Field, contestants: Sequence[Contestant], on_search: Callable[[], None]) -> None:
    for entrant, view in contestants:
        field.counter(view, entrant, POLICY_SHARE if isinstance(entrant, Policy) else 1.0)
        on_search()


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
