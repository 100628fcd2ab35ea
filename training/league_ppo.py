"""The league algorithm, for those who want SB3's own interface: callbacks, loggers and `predict`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np

from quintain.agents.arena.bouts import side_number, sides_for
from quintain.agents.arena.workers import Workers
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.loading.games import GameLike
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.algorithm import LeagueAlgorithm
from quintain.training.league import League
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
        plan, sides = read_settings(settings, "LeaguePPO"), sides_for(side_number(side or None))
        league = League(load_scenario(game, scenario, rules, house_rules), plan, sides, None, Workers(workers))
        super().__init__(league, plan, device=device)

    def learn(self, total_timesteps: int, *args: Any, **kwargs: Any) -> Self:
        """The learning rate and the shaping fade over these steps."""
        done = 0 if kwargs.get("reset_num_timesteps", True) else self.num_timesteps
        self.settings = read_settings(self.settings.model_dump() | {"steps": done + total_timesteps}, "learn")
        return super().learn(total_timesteps, *args, **kwargs)

    def train(self) -> None:
        super().train()
        period = max(self.settings.steps // self.settings.checks, 1)
        if self.num_timesteps % period < self.n_steps * self.n_envs:
            self.league.admit("past self", self.snapshot())
            self.begin_afresh()

    def predict(self, observation: Any, *args: Any, action_masks: Any = None, **kwargs: Any) -> Any:
        """Takes features. Masks may be the environment's whole ones: it plays only their portable block."""
        portable = self.league.scenario.setup.portable_actions
        masks = None if action_masks is None else np.asarray(action_masks)[..., :portable]
        return super().predict(observation, *args, **kwargs, action_masks=masks)  # type: ignore[misc]

    def save(self, path: Any, *args: Any, **kwargs: Any) -> None:
        """Writes a policy file for `load_agent`, and never SB3's archive of pickles."""
        name = str(path)
        self.snapshot().save(Path(name if name.endswith(".safetensors") else f"{name}.safetensors"))

    @classmethod
    def load(cls, path: Any, *args: Any, **kwargs: Any) -> Self:
        raise InputError("open a saved policy with quintain.load_agent. For a run that can go on, use quintain train")
