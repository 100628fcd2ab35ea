"""Searches for tactics, then for their counters, then for tactics that survive those."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN, Mixture, Player
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant, Lab, Pair
from quintain.evaluation.audit.search.distil import distil
from quintain.evaluation.audit.search.evolution import Search, against, merit, to_win
from quintain.evaluation.audit.search.grammar import basic_verbs, learn_grammar, special_verbs
from quintain.evaluation.audit.search.survey import survey
from quintain.evaluation.stats.equilibrium import maximin, support


class Inheritance(NamedTuple):
    """What was found for a side under one set of rules, to try under another."""

    view: Sides
    leaders: Sequence[Tactic]
    starts: Sequence[Tactic]


class Population:
    """The players known for each side, and how they do against each other."""

    def __init__(self, lab: Lab, earlier: "Population | None" = None, share: float = 1.0) -> None:
        """It takes over what is still legal of an `earlier` one's players. `share` scales each search's budget."""
        self.lab, self.share = lab, share
        self.reference: Policy | None = None
        self._policies: dict[Sides, list[Player]] = {view: [] for view in lab.views}  # fit to play anybody
        self._starting_points: dict[Sides, list[Tactic]] = {view: [] for view in lab.views}  # only for searches
        self.grammars = {view: learn_grammar(lab, view) for view in lab.views}
        self.players: dict[Sides, list[Player]] = {view: [PLAIN] for view in lab.views}
        self._ratings: dict[tuple[Sides, Player, Player], float] = {}
        self.inherit(earlier.inheritances() if earlier else [])
        if earlier and earlier.reference and lab.plan.trains:
            self.adopt(earlier.reference)

    def inheritances(self) -> list[Inheritance]:
        found = []
        for view in self.lab.views:
            leaders = [*self.standings(view)[: tuning.INHERITED_LEADERS], *self.mixture(view, self.tactics).players]
            found.append(Inheritance(view, [each for each in leaders if isinstance(each, Tactic)], self.starts(view)))
        return found

    def inherit(self, inheritances: Sequence[Inheritance]) -> None:
        verbs = self.lab.scenario.setup.verbs

        def legal(view: Sides, tactic: Tactic) -> Tactic:
            return Tactic(line for line in tactic if line.verb < 0 or not verbs[line.verb].banned[view[0]])

        for view, each in product(self.lab.views, inheritances):
            if set(each.view) & set(view):
                self.add(view, [legal(view, tactic) for tactic in each.leaders])
                self._starting_points[view] += [legal(view, tactic) for tactic in each.starts]

    def adopt(self, policy: Policy, view: Sides | None = None) -> None:
        """As the reference, unless it is for one side."""
        self.reference = self.reference if view else policy
        for each in [view] if view else self.lab.views:
            self._policies[each] = [*(self._policies[each] if view else []), policy]
            self.add(each, [policy])

    def survey(self, view: Sides) -> None:
        self._starting_points[view] += survey(self.lab, self.grammars[view], view, self.share)

    def starts(self, view: Sides) -> list[Tactic]:
        return list(dict.fromkeys([*self._starting_points[view], *self.tactics(view)]))[-tuning.MOST_STARTS :]

    def add(self, view: Sides, players: Iterable[Player]) -> None:
        self.players[view] = list(dict.fromkeys([*self.players[view], *players]))

    def rivals(self, view: Sides) -> list[Player]:
        return self.players[opposite(view)]

    def tactics(self, view: Sides) -> list[Tactic]:
        """Those known for any of the sides."""
        pools = [players for known, players in self.players.items() if set(known) & set(view)]
        return [player for players in pools for player in players if isinstance(player, Tactic)]

    def explore(self, rounds: int, on_search: Callable[[], None] = lambda: None) -> None:
        for _ in range(rounds):
            for view in self.lab.views:
                winners = self.search(view, self.panel(view), self.lab.plan.effort.finalists)
                if len(self.lab.views) == 1:  # with two views, each side's search is the other's counter
                    self.counter(view, winners[0], tuning.COUNTER_BUDGET)
                on_search()

    def search(self, view: Sides, panel: Sequence[Entrant], count: int = 1, share: float = 1.0) -> list[Tactic]:
        search = Search(self.lab, self.grammars[view], against(self.lab, panel, view), share * self.share)
        winners = search.run(self.starts(view), count)
        self.add(view, winners)
        return winners

    def counter(self, view: Sides, entrant: Entrant, share: float = 1.0) -> None:
        self.search(opposite(view), [entrant], share=share)

    def mend(self, view: Sides, tactic: Tactic) -> None:
        """Searches among tactics with the same special actions for one that survives this one's worst matchups."""
        scenario, rivals = self.lab.scenario, self.rivals(view)
        worst = np.argsort(self.ratings(view, [tactic], rivals)[0], kind="stable")[: tuning.MENDING_RIVALS]
        rater = against(self.lab, list(dict.fromkeys([PLAIN, *(rivals[index] for index in worst)])), view)
        grammar = self.grammars[view].only(basic_verbs(scenario) | special_verbs(scenario, tactic))
        self.add(view, Search(self.lab, grammar, rater, tuning.MENDING_BUDGET * self.share).run(self.starts(view)))

    def ratings(self, view: Sides, rows: Sequence[Player], columns: Sequence[Player]) -> NDArray[np.float64]:
        new = [(row, column) for row in rows for column in columns if (view, row, column) not in self._ratings]
        for pair, bout in zip(new, self.lab.play(new, view, self.lab.plan.effort.selection_fights), strict=True):
            self._ratings[opposite(view), *pair[::-1]] = 1 - to_win(bout)
            self._ratings[view, *pair] = to_win(bout) if pair[0] != pair[1] or view != opposite(view) else 0.5
        return np.array([[self._ratings[view, row, column] for column in columns] for row in rows])

    def ratings_of(self, view: Sides, entrant: Entrant) -> NDArray[np.float64]:
        """Against each rival."""
        mixture = Mixture.of(entrant)
        return np.asarray(np.average(self.ratings(view, mixture.players, self.rivals(view)), 0, mixture.weights))

    def best_play(self, view: Sides) -> Entrant:
        """The equilibrium among the tactics and the policies that can play anybody."""
        mixture = self.mixture(view, lambda each: [*self.tactics(each), *self._policies[each]])
        return mixture if len(mixture.players) > 1 else mixture.players[0]

    def best_pair(self, view: Sides) -> Pair:
        return self.best_play(view), self.best_play(opposite(view))

    def mixture(self, view: Sides, pool: Callable[[Sides], Sequence[Player]]) -> Mixture:
        """The equilibrium among each side's pool, likeliest first."""
        rows = pool(view)
        weights = maximin(self.ratings(view, rows, pool(opposite(view))))
        kept = support(weights, tuning.LEAST_PLAYER_WEIGHT)
        return Mixture(tuple(rows[index] for index in kept), tuple(float(weights[index]) for index in kept))

    def panel(self, view: Sides) -> list[Player]:
        """What a new tactic must face: `plain`, the newest counter, and the other side's equilibrium."""
        rivals = [self.tactics(opposite(view))[-1], *self.mixture(opposite(view), self.tactics).players]
        return list(dict.fromkeys([PLAIN, *rivals]))[: 1 + tuning.PANEL_SIZE]

    def standings(self, view: Sides) -> list[Tactic]:
        """The best tactic with each set of special actions, by how it does against `plain` and at its worst."""
        rows = self.tactics(view)
        best: dict[frozenset[int], Tactic] = {}
        ratings = self.ratings(view, rows, self.rivals(view))
        scenario = self.lab.scenario
        merits = [merit(scenario, each, [row[0], row.min()]) for row, each in zip(ratings, rows, strict=True)]
        for index in np.argsort(np.negative(merits), kind="stable"):
            best.setdefault(special_verbs(scenario, rows[index]), rows[index])
        return list(best.values())


def discover(lab: Lab, earlier: Population | None = None, share: float = 1.0, rounds: int = 0) -> Population:
    population = Population(lab, earlier, share)
    rounds = rounds or lab.plan.effort.rounds - (share < 1)
    if lab.plan.trains:
        population.adopt(lab.train_reference(earlier.reference if earlier else None))
    advance = lab.stage("Discovering tactics", (rounds + 1) * len(lab.views))
    for view in lab.views:
        population.survey(view)
        if population.reference and not earlier:
            population.add(view, [distil(lab, population.grammars[view], population.reference, view)])
        advance()
    population.explore(rounds, advance)
    return population
