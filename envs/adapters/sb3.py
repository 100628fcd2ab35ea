"""A Stable-Baselines3 VecEnv on the batch kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from quintain.envs.adapters.common import RENDER_MODES, Renderer, action_names, masked_space
from quintain.envs.adapters.episodes import Episodes
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.fights.fight import given_or_random
from quintain.envs.fights.observations import picked, with_mask


class FightVecEnv(VecEnv):
    """The learner plays every unit of one side."""

    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012 (SB3 reads it here)

    def __init__(self, episodes: Episodes, render_mode: str | None = None) -> None:
        self._episodes, self._renderer, size = episodes, Renderer(render_mode), episodes.batch.size
        self.render_mode, self.action_names = self._renderer.mode, action_names(episodes.scenario)
        self._masks: Flags = np.zeros((size, len(self.action_names)), np.bool_)
        whole = masked_space(episodes.scenario, observing := episodes.options.observing)
        super().__init__(
            size, whole if observing.rows else whole["observation"], spaces.Discrete(len(self.action_names))
        )
        self._seed: int | None = None

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """Takes effect at the next reset."""
        self._seed = given_or_random(seed)
        return [self._seed] * self.num_envs

    def reset(self) -> Any:
        self._episodes.reset(self._seed)
        self._seed, self._lengths, self._returns = None, np.zeros(self.num_envs, np.int64), np.zeros(self.num_envs)
        if self._renderer.collects:
            self._renderer.follow(self._episodes.position(0), afresh=True)
        return self._observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        episodes, batch = self._episodes, self._episodes.batch
        _, rewards, done = episodes.step(self._actions)
        infos: list[Any] = [{"substituted": int(each), "TimeLimit.truncated": False} for each in batch.illegal.tolist()]
        self._lengths += 1
        self._returns += rewards
        if len(ended := np.flatnonzero(done)):
            last_looks = _as_seen(*episodes.observe(ended))
            for place, slot in enumerate(ended):
                episode = {"r": float(self._returns[slot]), "l": int(self._lengths[slot])}
                infos[slot].update(terminal_observation=picked(last_looks, place), episode=episode)
                infos[slot]["is_success"] = bool(batch.outcomes[slot] == episodes.sides[slot])  # a win, for SB3's log
            self._lengths[ended] = self._returns[ended] = 0
            episodes.restart(done)
        if self._renderer.collects:
            self._renderer.follow(episodes.position(0), afresh=done[0])
        return self._observe(), rewards, done, infos

    def get_images(self) -> list[Any]:
        return [self._renderer.render(self._episodes.position(slot)) for slot in range(self.num_envs)]

    def render(self, mode: str | None = None) -> Any:
        """Pictures are tiled. Text, lists of frames and the window show the first environment."""
        tiled = self.render_mode == "rgb_array"
        return super().render(mode) if tiled else self._renderer.render(self._episodes.position(0))

    def action_masks(self) -> Flags:
        return self._masks.copy()

    def state(self) -> Floats:
        """For each fight, every agent's features in a row, so it holds what only one side can see."""
        return self._episodes.states()

    def _observe(self) -> Any:
        observations, self._masks = self._episodes.observe()
        return _as_seen(observations, self._masks)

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
        self._renderer.close()


def _as_seen(observations: Any, masks: Flags) -> Any:
    """Entities keep their mask, which says which rows of actions there are."""
    return with_mask(observations, masks.astype(np.int8)) if isinstance(observations, dict) else observations
