"""Fights that are watched, for what a result alone does not show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.kernel import CALLER, Column
from quintain.agents.arena.opponents import actions_in
from quintain.agents.arena.players import RANDOM, Mixture, Player, line_up
from quintain.agents.tactics.targets import passing_line
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.core import MAX_DICE
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.engine.jit.layout import members, offset_of, size_of
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.fight import find_choice
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.lab import fight_log_kernel as kernel
from quintain.evaluation.stats.intervals import Tally

Watched = Player | Mixture | PythonPlayer


class FightLog(NamedTuple):
    """Of the first contender. `fight_log_kernel.Log` explains the fields."""

    notes: Longs
    results: Floats
    dice: Longs
    targets: Longs
    places: Longs

    @classmethod
    def joined(cls, parts: Sequence["FightLog"]) -> "FightLog":
        notes, results, *counts = zip(*parts, strict=True)
        return cls(np.concatenate(notes), np.concatenate(results), *(np.sum(each, axis=0) for each in counts))

    @property
    def bout(self) -> Bout:
        return Bout(self.notes[:, kernel.SIDE], self.results, self.dice.sum(axis=1))

    @property
    def first_movers(self) -> Tally:
        first, outcomes = self.notes[:, kernel.FIRST], self.results[:, Column.OUTCOME]
        kept = np.where(first == self.notes[:, kernel.SIDE], outcomes, -outcomes)[first != kernel.UNKNOWN]
        return Tally.of(kept) if len(kept) else Tally(draws=1)

    @property
    def standing(self) -> Floats:
        """For each fight, the share of its units."""
        return (self.notes[:, kernel.STANDING] / np.maximum(1, self.notes[:, kernel.UNITS])).astype(np.float32)

    @property
    def bursts(self) -> tuple[int, int]:
        """The turns that took a fresh foe out, and those that tried."""
        return int(self.notes[:, kernel.BURSTS].sum()), int(self.notes[:, kernel.ATTEMPTS].sum())


def watch_fights(
    scenario: Scenario, first: Watched, second: Watched, sides: Sides, fights: range, seed: int
) -> FightLog:
    """The fights are those that `play_bout` would play."""
    size, slots = len(fights), np.arange(len(fights))
    log = _blank_log(scenario, size)
    taken = log.notes[:, kernel.SIDE] = np.array(sides)[np.array(fights) % len(sides)]
    players: list[Player] = [RANDOM]
    seats = np.full((size, 2), CALLER)
    for contender, side, branch in ((first, taken, -1), (second, 1 - taken, -2)):
        if not isinstance(contender, PythonPlayer):
            mixture = Mixture.of(contender)
            seats[slots, side] = len(players) + mixture.draw(branch_seed(seed, branch), fights.stop)[fights.start :]
            players += mixture.players
    batch, lineup = Batch(scenario, size, [branch_seed(seed, number) for number in fights]), line_up(scenario, players)
    batch.restart()
    positions = [batch.position(slot) for slot in range(size)] if (seats == CALLER).any() else []
    while True:
        kernel.watch_seats(batch.states, lineup, seats, log)
        batch.refresh()
        if batch.over.all():
            return FightLog(log.notes, log.results, log.dice, log.targets, log.places)
        for contender, side in ((first, taken), (second, 1 - taken)):
            if len(waiting := np.flatnonzero(~batch.over & (batch.sides == side))):
                assert isinstance(contender, PythonPlayer)
                for slot, action in zip(waiting, actions_in(batch, waiting, contender), strict=True):
                    places = np.flatnonzero(positions[slot].actions == action)
                    log.notes[slot, kernel.PENDING] = places[0] if len(places) else find_choice(positions[slot], action)


def _blank_log(scenario: Scenario, size: int) -> kernel.Log:
    game, notes = scenario.game, np.zeros((size, kernel.NOTE_COUNT), np.int64)
    notes[:, [kernel.PENDING, kernel.FIRST]] = kernel.UNKNOWN
    unit, board = members(game.rules.state)[-1].item, scenario.setup.board
    return kernel.Log(
        notes=notes,
        results=np.zeros((size, len(Column)), np.float32),
        full_vigour=np.zeros((size, BATTLE_UNITS), np.float32),
        dice=np.zeros((len(game.verbs), MAX_DICE + 1), np.int64),
        targets=np.zeros((len(game.verbs), BATTLE_UNITS), np.int64),
        places=np.zeros((2, board.height, board.width), np.int64),
        end_verb=passing_line(scenario).verb,
        out_vigour=float(game.out_vigour),
        first_place=offset_of(game.rules.state, "units") + offset_of(unit, "at") if game.has_grid else 0,
        unit_bytes=size_of(unit),
    )
