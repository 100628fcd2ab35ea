"""A Stable-Baselines3 VecEnv on the batch kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from quintain.envs.aec import observation_box, substitutes
from quintain.envs.batch import Batch, Opponent, begin_fights
from quintain.envs.engine.batching import Flags, Floats
from quintain.envs.fight import given_or_random
from quintain.envs.position import Lens


class FightVecEnv(VecEnv):
    """The learner plays all units of one side. With no side given, it changes sides after each fight."""

    render_mode = None

    def __init__(
        self, batch: Batch, opponent: Opponent, side: int | None, observation: str | None, on_illegal: str = "raise"
    ) -> None:
        scenario = batch.scenario
        self._batch, self._opponent, self._side = batch, opponent, side
        self._lens, self._substitutes = Lens(scenario, observation), substitutes(on_illegal)
        self._sides = np.zeros(batch.size, np.int64)
        self._first_units = np.array([[member.side for member in scenario.members].index(side) for side in (0, 1)])
        self._masks: Flags = np.zeros((batch.size, len(scenario.actions)), np.bool_)
        super().__init__(batch.size, observation_box(self._lens), spaces.Discrete(len(scenario.actions)))
        self._seed: int | None = None

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """Takes effect at the next reset."""
        self._seed = given_or_random(seed)
        return [self._seed] * self.num_envs

    def reset(self) -> Floats:
        if self._seed is not None:
            self._batch.reseed(self._seed)
            self._seed = None
        self._sides[:] = np.arange(self.num_envs) % 2 if self._side is None else self._side
        self._lengths = np.zeros(self.num_envs, np.int64)
        begin_fights(self._batch, np.ones(self.num_envs, np.bool_), self._opponent, self._sides)
        return self._observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        batch = self._batch
        batch.step(self._actions, substitute=self._substitutes)
        infos: list[dict[str, Any]] = [
            {"substituted": int(illegal), "TimeLimit.truncated": False} for illegal in batch.illegal.tolist()
        ]
        self._opponent.play(batch, self._sides)
        self._lengths += 1
        rewards, done = batch.rewards(self._sides), batch.over
        if len(ended := np.flatnonzero(done)):
            last_seen, _ = batch.observe(self._lens, ended, self._first_units[self._sides[ended]])
            for slot, observation in zip(ended, last_seen, strict=True):
                episode = {"r": float(rewards[slot]), "l": int(self._lengths[slot])}
                infos[slot].update(terminal_observation=observation, episode=episode)
            self._lengths[ended] = 0
            if self._side is None:
                self._sides[ended] ^= 1
            begin_fights(batch, done, self._opponent, self._sides)
        return self._observe(), rewards, done, infos

    def action_masks(self) -> Flags:
        return self._masks.copy()

    def _observe(self) -> Floats:
        observations, self._masks = self._batch.observe(self._lens)
        return observations

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the environments have no method {method_name!r}")
        return list(self._masks[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""
