"""The league algorithm, for those who want SB3's own interface: callbacks, loggers and `predict`."""

import inspect
import io
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.save_util import load_from_zip_file
from torch import nn

from quintain.agents.arena.bouts import side_number, sides_for
from quintain.agents.arena.workers import Workers
from quintain.envs.engine.core import Outcome
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.loading.games import GameLike
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.algorithm import LeagueAlgorithm
from quintain.training.league import League
from quintain.training.rollout_kernel import Rollout
from quintain.training.settings import read_settings


class LeaguePPO(LeagueAlgorithm):
    """Keyword arguments past `device` are those of a settings file. It has past selves, but trains no exploiters."""

    def __init__(
        self,
        game: GameLike,
        *,
        scenario: FilePath | None = None,
        rules: FilePath | None = None,
        house_rules: Mapping[str, Any] | None = None,
        side: str | None = None,
        workers: int | None = None,
        device: str = "cpu",
        **settings: Any,
    ) -> None:
        plan, sides = read_settings(settings, "LeaguePPO").completed(), sides_for(side_number(side or None))
        league = League(load_scenario(game, scenario, rules, house_rules), plan, sides, None, Workers(workers))
        super().__init__(league, plan, device=device)

    def learn(self, total_timesteps: int, *args: Any, **kwargs: Any) -> Self:
        """The learning rate and the shaping fade over these steps."""
        given = inspect.signature(super().learn).bind(total_timesteps, *args, **kwargs).arguments
        if not given.get("use_masking", True):
            warnings.warn("LeaguePPO always masks illegal actions, so use_masking=False has no effect", stacklevel=2)
        done = 0 if given.get("reset_num_timesteps", True) else self.num_timesteps
        self.settings = read_settings(self.settings.model_dump() | {"steps": done + total_timesteps}, "learn")
        return super().learn(total_timesteps, *args, **kwargs)

    def _count_steps(self, rollout: Rollout, callback: BaseCallback) -> bool:
        """The rollout is played in one go. Callbacks then hear of it a step at a time, since they count their calls."""
        outcomes, sides = rollout.outcomes, rollout.sides
        dones, rewards = outcomes != Outcome.ONGOING, np.float32(1) * (outcomes == sides) - (outcomes == 1 - sides)
        for step in range(self.n_steps):
            self.num_timesteps += self.n_envs
            callback.update_locals(
                {
                    "env": self.env,
                    "n_steps": step,
                    "n_rollout_steps": self.n_steps,
                    "actions": rollout.actions[:, step].copy(),
                    "action_masks": rollout.masks[:, step].copy(),
                    "rewards": rewards[:, step],
                    "dones": dones[:, step],
                    "infos": [{} for _ in range(self.n_envs)],
                }
            )
            if not callback.on_step():
                return False
        return True

    def set_env(self, env: Any, force_reset: bool = True) -> None:
        if env is not self.env:
            advice = "Make another with the scenario that you want, or train MaskablePPO on quintain.make_sb3"
            raise InputError(f"LeaguePPO plays its own league, so set_env cannot give it an environment. {advice}")

    def set_parameters(self, load_path_or_dict: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(load_path_or_dict, dict):
            options = load_from_zip_file(load_path_or_dict, device="cpu")[0] or {}
            if (
                options.get("policy_kwargs", {}).get("activation_fn", nn.Tanh) is not nn.ReLU
                and not self.settings.sees_entities
            ):
                advice = "To play that model, give its path as an agent"
                raise InputError(
                    f"LeaguePPO's network is ReLU, and the weights in {load_path_or_dict} are not. {advice}"
                )
        super().set_parameters(load_path_or_dict, *args, **kwargs)

    def set_random_seed(self, seed: int | None = None) -> None:
        """Seeds its own fights and updates from here on, besides SB3's global generators."""
        if seed is not None:
            self.settings = read_settings(self.settings.model_dump() | {"seed": seed}, "set_random_seed")
            self.league.reseed(self.settings.seed)
            self.begin_afresh()
        super().set_random_seed(seed)

    def train(self) -> None:
        super().train()
        period = max(self.settings.steps // self.settings.checks, 1)
        if self.num_timesteps % period < self.n_steps * self.n_envs:
            self.league.admit("past self", self.snapshot())
            self.begin_afresh()

    def predict(self, observation: Any, *args: Any, action_masks: Any = None, **kwargs: Any) -> Any:
        """A flat network takes features, bare or with their mask, and plays only the portable block of any mask."""
        if self.settings.sees_entities:
            return super().predict(observation, *args, **kwargs, action_masks=action_masks)  # type: ignore[misc]
        if isinstance(observation, Mapping):
            action_masks = observation["action_mask"] if action_masks is None else action_masks
            observation = observation["observation"]
        portable = self.league.scenario.setup.portable_actions
        masks = None if action_masks is None else np.asarray(action_masks)[..., :portable]
        return super().predict(observation, *args, **kwargs, action_masks=masks)  # type: ignore[misc]

    def save(self, path: Any, *args: Any, **kwargs: Any) -> None:
        """Writes a policy file for `load_agent`, and never SB3's archive of pickles."""
        if hasattr(path, "write") and not isinstance(path, io.TextIOBase):
            path.write(self.snapshot().to_bytes())
            return
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"a policy is saved to a path or a binary file, not {shown(path)}")
        file = Path(f"{os.fsdecode(path).removesuffix('.safetensors')}.safetensors")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {file.parent}: {error.strerror}") from None
        self.snapshot().save(file)

    @classmethod
    def load(cls, path: Any, *args: Any, **kwargs: Any) -> Self:
        raise InputError("open a saved policy with quintain.load_agent. For a run that can go on, use quintain train")
