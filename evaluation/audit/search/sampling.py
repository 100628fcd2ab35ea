"""Positions from real play."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Sides, fights_at_once
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.kernel import CALLER, play_seats
from quintain.agents.arena.opponents import actions_in
from quintain.agents.arena.players import PLAIN, Player, line_up
from quintain.agents.tactics.facts import facts_of
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import MAX_DICE
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.engine.jit.interruption import stop_if_abandoned
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.position import Position
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.sampling_kernel import sample_positions


@dataclass(frozen=True)
class Sample:
    batch: Batch  # owns the states
    states: Longs
    facts: Longs  # a row for each state
    legal: Longs  # by verb, dice and target: 1 if it was ever legal

    def positions(self) -> list[Position]:
        return [self.batch.position(slot) for slot in np.flatnonzero(~self.batch.over).tolist()]


def sample(lab: Lab, sides: Sides, own: Sequence[Player], opposing: Sequence[Player], size: int) -> Sample:
    """Decisions that `own` players faced in fights against `opposing` ones."""
    scenario, generator = lab.scenario, lab.generator()
    batch, slots = Batch(scenario, size, 0), np.arange(size)
    taken, seats = np.array(sides, np.int64)[slots % len(sides)], np.zeros((size, 2), np.int64)
    seats[slots, taken] = generator.integers(len(own), size=size)
    seats[slots, 1 - taken] = len(own) + generator.integers(len(opposing), size=size)
    asked = np.array([*facts_of(scenario.game)], np.int64)
    facts = np.tile(asked, (size, 1))
    legal = np.zeros((len(scenario.game.verbs), MAX_DICE + 1, BATTLE_UNITS), np.int64)
    lineup = line_up(scenario, [*own, *opposing])
    sample_positions(scenario.address, batch.states, lineup, seats, taken, lab.fresh_seed(), facts, legal)
    batch.refresh()
    return Sample(batch, batch.states[~batch.over], facts[~batch.over], legal)


def sample_decisions(lab: Lab, sides: Sides, agent: PythonPlayer, size: int) -> tuple[list[Position], Longs]:
    """One decision from each fight, with the action that it chose. Half are against itself, and half `plain`."""
    generator, seed, lineup = lab.generator(), lab.fresh_seed(), line_up(lab.scenario, [PLAIN])
    kept: dict[int, tuple[Position, int]] = {}
    for start in range(0, size, most := fights_at_once([agent])):
        numbers = np.arange(start, min(start + most, size))
        batch = Batch(lab.scenario, len(numbers), [branch_seed(seed, number) for number in numbers.tolist()])
        taken, decisions = np.array(sides)[numbers % len(sides)], np.zeros(len(numbers))
        against_itself = numbers // len(sides) % 2 == 1
        seats = np.where((taken[:, None] == [0, 1]) | against_itself[:, None], CALLER, 0).astype(np.int64)
        batch.restart()
        while True:
            stop_if_abandoned()
            play_seats(batch.states, lineup, seats)
            batch.refresh()
            if not len(slots := np.flatnonzero(~batch.over)):
                break
            actions, own = actions_in(batch, slots, agent), batch.sides[slots] == taken[slots]
            decisions[slots] += own
            replacing = own & (generator.random(len(slots)) * decisions[slots] < 1)  # so each is as likely to be left
            for slot, action in zip(slots[replacing].tolist(), actions[replacing].tolist(), strict=True):
                kept[start + slot] = batch.position(slot).copy(), action
            batch.step_some(slots, actions)
    return [position for position, _ in kept.values()], np.array([action for _, action in kept.values()], np.int64)
