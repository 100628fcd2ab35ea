"""Whom the learner fights."""

from collections import deque

import numpy as np
from gymnasium import spaces

from quintain.agents.arena import Sides
from quintain.agents.opponents import CompiledOpponent
from quintain.agents.players import PLAIN, RANDOM, Mixture, Player, line_up
from quintain.agents.policy import Policy
from quintain.envs.batch import Batch
from quintain.envs.engine.dice import branch_seed
from quintain.envs.episodes import Episodes, Options
from quintain.envs.errors import InputError
from quintain.envs.position import Lens
from quintain.envs.sb3 import FightVecEnv
from quintain.envs.scenario import Scenario
from quintain.envs.workers import Workers
from quintain.training.rollout_kernel import Rollout, Table, collect
from quintain.training.settings import Settings


class League(FightVecEnv):
    """The learner itself, its past selves, `random` and `plain`. With a `target`, only that."""

    def __init__(
        self, scenario: Scenario, settings: Settings, sides: Sides, target: Player | Mixture | None, workers: Workers
    ) -> None:
        size = settings.fights_at_once
        batch, options = Batch(scenario, size, settings.seed), Options(Lens(scenario, "features"), sides)
        super().__init__(Episodes(batch, CompiledOpponent(scenario, PLAIN), options))
        self.action_space = spaces.Discrete(scenario.setup.portable_actions)
        self.scenario, self._settings, self._workers = scenario, settings, workers
        self._target = target if target is None or isinstance(target, Mixture) else Mixture((target,), (1.0,))
        self._past: deque[Policy] = deque(maxlen=settings.past_selves)
        seeds = np.array([branch_seed(settings.seed, slot) for slot in range(size)], np.int64)
        unseated = np.full((size, 2), -1, np.int64)
        self._table = Table(batch.states, unseated, seeds, np.array(sides, np.int64), np.ones(1, np.float32))
        shape = (size, settings.rollout_steps)
        self._rollout = Rollout(
            np.zeros((*shape, scenario.setup.feature_count), np.float32),
            np.zeros((*shape, scenario.setup.portable_actions), np.bool_),
            actions=np.zeros(shape, np.int64),
            sides=np.zeros(shape, np.int64),
            gains=np.zeros((*shape, 2), np.float32),
            outcomes=np.zeros(shape, np.int64),
        )

    def remember(self, policy: Policy) -> None:
        self._past.append(policy)

    def play(self, learner: Policy) -> Rollout:
        """The next rollout. It reuses the last one's memory."""
        players, shares = self._roster(learner)
        table = self._table._replace(chances=(np.cumsum(shares) / sum(shares)).astype(np.float32))

        def fill(slots: range) -> bool:
            lineup = line_up(self.scenario, players)
            return collect(self.scenario.address, lineup, table, slots.start, slots.stop, self._rollout)

        if not all(self._workers.map(fill, self._workers.split(self.num_envs))):
            raise InputError("the fights end before the learner has anything to decide")
        return self._rollout

    def _roster(self, learner: Policy) -> tuple[list[Player], list[float]]:
        """The learner comes first. The list only grows, so a fight in progress keeps a valid opponent."""
        if self._target is not None:
            return [learner, *self._target.players], [0.0, *self._target.weights]
        settings = self._settings
        others = [
            settings.random_share,
            settings.plain_share,
            *(settings.past_share / len(self._past) for _ in self._past),
        ]
        return [learner, RANDOM, PLAIN, *self._past], [1 - sum(others), *others]
