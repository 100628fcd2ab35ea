"""Positions from real play."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import Player, line_up
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import MAX_DICE
from quintain.envs.engine.fields import MAX_UNITS
from quintain.envs.engine.jit.layout import members
from quintain.envs.fights.batch import Batch
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.sampling_kernel import sample_positions


@dataclass(frozen=True)
class Sample:
    batch: Batch  # owns the states
    states: Longs
    facts: Longs  # a row for each state
    legal: Longs  # by verb, dice and target: 1 if it was ever legal


def sample(lab: Lab, sides: Sides, own: Sequence[Player], opposing: Sequence[Player], size: int) -> Sample:
    """Decisions that `own` players faced in fights against `opposing` ones."""
    scenario, generator = lab.scenario, lab.generator()
    batch, slots = Batch(scenario, size, 0), np.arange(size)
    taken, seats = np.array(sides, np.int64)[slots % len(sides)], np.zeros((size, 2), np.int64)
    seats[slots, taken] = generator.integers(len(own), size=size)
    seats[slots, 1 - taken] = len(own) + generator.integers(len(opposing), size=size)
    facts = np.zeros((size, len(members(scenario.game.rules.fact_record))), np.int64)
    legal = np.zeros((len(scenario.game.verbs), MAX_DICE + 1, MAX_UNITS), np.int64)
    lineup = line_up(scenario, [*own, *opposing])
    sample_positions(scenario.address, batch.states, lineup, seats, taken, lab.fresh_seed(), facts, legal)
    batch.refresh()
    return Sample(batch, batch.states[~batch.over], facts[~batch.over], legal)
