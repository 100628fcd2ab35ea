"""The one record of how the players known under a set of rules do against each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.agents.arena.players import Mixture, Player
from quintain.agents.lookups.lookup import Lookup
from quintain.agents.policies.policy import Policy
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant, Lab, Pairs
from quintain.evaluation.audit.search.evolution import Objective, to_win
from quintain.evaluation.stats.equilibrium import maximin, support


def is_slow(*entrants: Entrant) -> bool:
    return any(isinstance(player, Policy | Lookup) for each in entrants for player in Mixture.of(each).players)


class Table:
    """Its cells choose between players. Its records are other fights, played afterwards, and only they are reported."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._dice, self._second_dice = lab.fresh_seed(), lab.fresh_seed()  # shared, so that cells compare closely
        self._cells: dict[tuple[Sides, Player, Player], Bout] = {}
        self._seconds: dict[tuple[Sides, Entrant, Entrant], Bout] = {}
        self._records: dict[tuple[Sides, Entrant, Entrant], Bout] = {}

    def ratings(
        self, view: Sides, rows: Sequence[Player], columns: Sequence[Player], rate: Objective = to_win
    ) -> NDArray[np.float64]:
        new = [(row, column) for row in rows for column in columns if (view, row, column) not in self._cells]
        effort = self.lab.plan.effort
        for slow, fights in ((False, effort.tactic_fights), (True, effort.selection_fights // tuning.NETWORK_DIVISOR)):
            pairs = [pair for pair in new if is_slow(*pair) == slow]
            for pair, bout in zip(pairs, self._from_each_seat(pairs, view, fights, self._dice), strict=True):
                self._cells[opposite(view), *pair[::-1]], self._cells[view, *pair] = bout.reversed(), bout
        return np.array([[rate(self._cells[view, row, column]) for column in columns] for row in rows])

    def _from_each_seat(self, pairs: Pairs, view: Sides, fights: int, dice: int) -> list[Bout]:
        """Equal sides change seats and play the same dice again, so that neither player is the luckier."""
        seats = [self.lab.play(pairs, (side,), fights // len(view), dice) for side in view]
        return [Bout.joined(parts) for parts in zip(*seats, strict=True)]

    def against_each(
        self, view: Sides, entrant: Entrant, rivals: Sequence[Player], rate: Objective = to_win
    ) -> NDArray[np.float64]:
        mixture = Mixture.of(entrant)
        return np.asarray(np.average(self.ratings(view, mixture.players, rivals, rate), 0, mixture.weights))

    def hardest(self, view: Sides, entrant: Entrant, rivals: Sequence[Player], rate: Objective) -> Player:
        """The cells are rough, so the likeliest play again."""
        ratings = self.against_each(view, entrant, rivals, rate)
        places = np.argsort(ratings, kind="stable")[: tuning.COUNTER_CANDIDATES]
        likeliest = [
            rivals[place] for place in map(int, places) if ratings[place] < ratings.min() + tuning.CLEARLY_BEHIND
        ]
        if len(likeliest) == 1:
            return likeliest[0]
        new = [rival for rival in likeliest if (view, entrant, rival) not in self._seconds]
        fights = tuning.COUNTER_CHOICE_FACTOR * self.lab.plan.effort.selection_fights
        bouts = self._from_each_seat([(entrant, rival) for rival in new], view, fights, self._second_dice)
        for rival, bout in zip(new, bouts, strict=True):
            self._seconds[view, entrant, rival] = bout
        return min(likeliest, key=lambda rival: rate(self._seconds[view, entrant, rival]))

    def record(self, view: Sides, entrant: Entrant, rival: Entrant, fights: int) -> Bout:
        """Of at least that many fights."""
        known = [self._records[key]] if (key := (view, entrant, rival)) in self._records else []
        if (more := fights - sum(len(each.outcomes) for each in known)) > 0:
            self._records[key] = Bout.joined([*known, self.lab.bout(entrant, rival, view, more)])
        return self._records[key]

    def equilibrium(self, view: Sides, rows: Sequence[Player], columns: Sequence[Player]) -> tuple[Mixture, Mixture]:
        """Likeliest first. Only a player who improves on the mixtures so far has to meet everybody."""
        own, other = [rows[0]], [columns[0]]
        while True:
            ratings = self.ratings(view, own, other)
            pair = best_mixtures(own, other, ratings, tuning.LEAST_PLAYER_WEIGHT)
            row = rows[int(np.argmin(self.against_each(opposite(view), pair[1], rows)))]
            column = columns[int(np.argmin(self.against_each(view, pair[0], columns)))]
            if row in own and column in other:
                return pair
            own, other = list(dict.fromkeys([*own, row])), list(dict.fromkeys([*other, column]))


def best_mixtures(
    rows: Sequence[Player], columns: Sequence[Player], ratings: NDArray[np.float64], least: float
) -> tuple[Mixture, Mixture]:
    """Each side's, without the players who get under the `least` weight."""
    return _mixture(rows, maximin(ratings), least), _mixture(columns, maximin(1 - ratings.T), least)


def _mixture(players: Sequence[Player], weights: NDArray[np.float64], least: float) -> Mixture:
    kept = support(weights, least)
    return Mixture(tuple(players[index] for index in kept), tuple(float(weights[index]) for index in kept))
