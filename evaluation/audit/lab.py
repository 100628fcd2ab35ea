"""Where an audit plays its fights. It hands out seeds that are never used twice, and counts what is spent."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from quintain.agents.arena import BOTH_SIDES, Bout, Sides, play_bouts
from quintain.agents.players import Mixture, Player
from quintain.agents.policy import Policy
from quintain.envs.engine.dice import branch_seed
from quintain.envs.scenario import Scenario
from quintain.envs.workers import Workers
from quintain.evaluation.audit.plan import Plan

Entrant = Player | Mixture
JOBS_A_WORKER = 4
NETWORK_WIDTH = 64  # enough for one scenario


@dataclass
class Ledger:
    seeds: int = 0
    fights: int = 0
    searches: int = 0
    tactics: int = 0
    training_steps: int = 0


@dataclass(frozen=True)
class Lab:
    plan: Plan
    scenario: Scenario
    ledger: Ledger = field(default_factory=Ledger)

    @property
    def views(self) -> tuple[Sides, ...]:
        """Equal sides are judged together, from both seats. Unequal sides are judged each on its own."""
        return (BOTH_SIDES,) if self.scenario.mirrored else ((0,), (1,))

    def banning(self, name: str, side: int | None = None) -> "Lab":
        return replace(self, scenario=self.scenario.banning(name, side))

    def fresh_seed(self) -> int:
        self.ledger.seeds += 1
        return branch_seed(self.plan.seed, self.ledger.seeds)

    def play(self, pairs: Sequence[tuple[Entrant, Entrant]], sides: Sides, fights: int) -> list[Bout]:
        seed, workers = self.fresh_seed(), self.plan.workers
        self.ledger.fights += len(pairs) * fights
        share = max(1, len(pairs) // (workers.count * JOBS_A_WORKER))

        def play(start: int) -> list[Bout]:
            return play_bouts(self.scenario, pairs[start : start + share], sides, range(fights), seed)

        return [bout for bouts in workers.map(play, range(0, len(pairs), share)) for bout in bouts]

    def table(self, rows: Sequence[Entrant], columns: Sequence[Entrant], sides: Sides, fights: int) -> list[list[Bout]]:
        bouts = self.play([(row, column) for row in rows for column in columns], sides, fights)
        return [bouts[start : start + len(columns)] for start in range(0, len(bouts), len(columns))]

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self.fresh_seed())

    def train_reference(self) -> Policy:
        from quintain.training.settings import Settings
        from quintain.training.trainer import train

        settings = Settings(
            steps=self.plan.effort.reference_steps,
            seed=self.fresh_seed(),
            width=NETWORK_WIDTH,
            checks=10,
            exploiter_steps=0,
            panel_fights=100,
        )
        self.ledger.training_steps += settings.steps
        return train(self.scenario, settings, self.plan.workers)

    def train_responses(self, targets: Sequence[tuple[Entrant, Sides]], start: Policy) -> list[Policy]:
        """A best response to each target, trained on the given sides."""
        from quintain.training.settings import Settings
        from quintain.training.trainer import train

        steps = self.plan.effort.response_steps
        jobs = [
            (*target, Settings(steps=steps, seed=self.fresh_seed(), width=start.width, checks=1, panel_fights=2))
            for target in targets
        ]
        self.ledger.training_steps += steps * len(jobs)
        return self.plan.workers.map(
            lambda job: train(self.scenario, job[2], Workers(1), target=job[0], sides=job[1], start=start), jobs
        )
