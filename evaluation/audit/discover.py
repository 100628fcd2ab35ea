"""Searches for tactics, then for their counters, then for tactics that survive those."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena import Sides, opposite
from quintain.agents.players import PLAIN, Mixture, Player
from quintain.agents.program import Tactic
from quintain.evaluation.audit.grammar import basic_verbs, learn_grammar, special_verbs
from quintain.evaluation.audit.lab import Entrant, Lab
from quintain.evaluation.audit.search import Search, against, complexity, overall, to_win
from quintain.evaluation.equilibrium import maximin

PANEL_SIZE = 3  # besides `plain`
LEAST_WEIGHT = 0.02


class Field:
    """The players known for each side, and how they do against each other."""

    def __init__(self, lab: Lab, known: Callable[[Sides], Iterable[Tactic]] = lambda sides: ()) -> None:
        self.lab = lab
        self.grammars = {view: learn_grammar(lab, view) for view in lab.views}
        self.players: dict[Sides, list[Player]] = {view: [PLAIN] for view in lab.views}
        self._ratings: dict[tuple[Sides, Player, Player], float] = {}
        for view in lab.views:
            self.add(view, known(view))

    def add(self, view: Sides, players: Iterable[Player]) -> None:
        self.players[view] = list(dict.fromkeys([*self.players[view], *players]))

    def tactics(self, view: Sides) -> list[Tactic]:
        """Those known for any of the sides."""
        pools = [players for known, players in self.players.items() if set(known) & set(view)]
        return [player for players in pools for player in players if isinstance(player, tuple)]

    def explore(self, rounds: int, share: float = 1.0, on_search: Callable[[], None] = lambda: None) -> None:
        for _ in range(rounds):
            for view in self.lab.views:
                winners = self.search(view, self.panel(view), self.lab.plan.effort.finalists, share)
                if len(self.lab.views) == 1:  # with two views, each side's search is the other's counter
                    self.counter(view, winners[0], share)
                on_search()

    def search(self, view: Sides, panel: Sequence[Entrant], count: int = 1, share: float = 1.0) -> list[Tactic]:
        winners = Search(self.lab, self.grammars[view], against(self.lab, panel, view)).run(
            self.tactics(view), count, share
        )
        self.add(view, winners)
        return winners

    def counter(self, view: Sides, entrant: Entrant, share: float = 1.0) -> None:
        self.search(opposite(view), [entrant], share=share)

    def mend(self, view: Sides, tactic: Tactic) -> None:
        """Searches among tactics with the same special actions for one that survives this one's worst matchups."""
        scenario, rivals = self.lab.scenario, self.players[opposite(view)]
        worst = np.argsort(self.ratings(view, [tactic], rivals)[0], kind="stable")[:2]
        judge = against(self.lab, list(dict.fromkeys([PLAIN, *(rivals[index] for index in worst)])), view)
        grammar = self.grammars[view].only(basic_verbs(scenario) | special_verbs(scenario, tactic))
        self.add(view, Search(self.lab, grammar, judge).run(self.tactics(view), share=0.75))

    def ratings(self, view: Sides, rows: Sequence[Player], columns: Sequence[Player]) -> NDArray[np.float64]:
        new = [(row, column) for row in rows for column in columns if (view, row, column) not in self._ratings]
        for pair, bout in zip(new, self.lab.play(new, view, self.lab.plan.effort.selection_fights), strict=True):
            self._ratings[opposite(view), *pair[::-1]] = 1 - to_win(bout)
            self._ratings[view, *pair] = to_win(bout) if pair[0] != pair[1] or view != opposite(view) else 0.5
        return np.array([[self._ratings[view, row, column] for column in columns] for row in rows])

    def mixture(self, view: Sides) -> Mixture:
        """The equilibrium among the tactics known, likeliest first."""
        rows = self.tactics(view)
        weights = maximin(self.ratings(view, rows, self.tactics(opposite(view))))
        kept = [
            index for index in np.argsort(-weights, kind="stable") if weights[index] >= min(LEAST_WEIGHT, weights.max())
        ]
        return Mixture(tuple(rows[index] for index in kept), tuple(float(weights[index]) for index in kept))

    def panel(self, view: Sides) -> list[Player]:
        """What a new tactic must face: `plain`, the newest counter, and the other side's equilibrium."""
        rivals = [self.tactics(opposite(view))[-1], *self.mixture(opposite(view)).players]
        return list(dict.fromkeys([PLAIN, *rivals]))[: 1 + PANEL_SIZE]

    def standings(self, view: Sides) -> list[Tactic]:
        """The best tactic with each set of special actions, by how it does against `plain` and at its worst."""
        rows = self.tactics(view)
        best: dict[frozenset[int], Tactic] = {}
        ratings = self.ratings(view, rows, self.players[opposite(view)])
        merits = [
            overall([row[0], row.min()]) - complexity(self.lab.scenario, each)
            for row, each in zip(ratings, rows, strict=True)
        ]
        for index in np.argsort(np.negative(merits), kind="stable"):
            best.setdefault(special_verbs(self.lab.scenario, rows[index]), rows[index])
        return list(best.values())
