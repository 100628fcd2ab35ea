"""The Gymnasium environments, single and vector, for any game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from quintain.envs.adapters.common import RENDER_FPS, RENDER_MODES, Frame, Renderer, action_names, masked_space
from quintain.envs.adapters.episodes import Episodes
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.fields import MAX_UNITS
from quintain.envs.fights.fight import Fight, action_number, find_choice
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import checked_seed, pick, shown

Seen = dict[str, NDArray[Any]]
AUTORESET_MODES = {"next-step": AutoresetMode.NEXT_STEP, "same-step": AutoresetMode.SAME_STEP}


class FightGym(Env[Seen, Any]):
    """The learner plays every unit of one side."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012 (Gymnasium reads it here)

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        self._episodes, self._renderer = episodes, Renderer(render_mode)
        self.render_mode, self.action_names = self._renderer.mode, action_names(episodes.scenario)
        self.observation_space = masked_space(episodes.scenario, episodes.options.observing)
        self.action_space = spaces.Discrete(len(self.action_names))

    @property
    def fight(self) -> Fight:
        """A copy of the fight as it stands, to show to an agent or to save."""
        return Fight(self._episodes.position(0).copy())

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Seen, dict[str, Any]]:
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._episodes.reset(seed)
        return self._report(False)

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        episodes, position = self._episodes, self._episodes.position(0)
        if position.over and not episodes.options.substitutes:
            raise IllegalAction("the fight is over: call reset")
        try:
            named = isinstance(action, str)
            number = action_number(position.actions[find_choice(position, action)] if named else action)
        except IllegalAction:
            if not episodes.options.substitutes:
                raise
            number = -1
        scores = episodes.step([max(-1, min(number, len(self.action_names)))])
        seen, info = self._report(bool(episodes.batch.illegal[0]))
        return seen, float(scores.earned[0]), position.over, False, info

    def action_masks(self) -> Flags:
        """Where MaskablePPO looks for the mask."""
        mask: Flags = self._episodes.observe()[1][0]
        return mask

    def _report(self, substituted: bool) -> tuple[Seen, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        mask, side = masks[0].astype(np.int8), int(self._episodes.sides[0])
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": mask.copy(), "side": side, "substituted": int(substituted)}
        return {"observation": observations[0], "action_mask": mask}, info

    def render(self) -> Frame:
        return self._renderer.render(self._episodes.position(0))

    def close(self) -> None:
        self._renderer.close()


class FightVector(VectorEnv[Seen, Any, Any]):
    """Many fights, and their opponent, stepped in compiled code."""

    metadata = {"render_modes": RENDER_MODES[:2], "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, episodes: Episodes, render_mode: str | None, autoreset_mode: str | AutoresetMode) -> None:
        self._episodes, self.num_envs = episodes, episodes.batch.size
        self._renderer = Renderer(render_mode and pick(render_mode, RENDER_MODES[:2], "render_mode"))
        self.render_mode, self.action_names = self._renderer.mode, action_names(episodes.scenario)
        self.unit_ids, self._everywhere = episodes.scenario.ids, np.ones(self.num_envs, np.bool_)
        self._places = np.zeros((len(episodes.scenario.variants), MAX_UNITS), np.int64)
        for row, each in zip(self._places, episodes.scenario.variants, strict=True):
            row[: len(each.ids)] = [self.unit_ids.index(unit) for unit in each.ids]
        mode = pick(getattr(autoreset_mode, "name", autoreset_mode), AUTORESET_MODES, "autoreset_mode")
        self.metadata = {**self.metadata, "autoreset_mode": AUTORESET_MODES[mode]}
        self.single_observation_space = masked_space(episodes.scenario, episodes.options.observing)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """With a list of seeds, each environment plays the fights of a single one with that seed."""
        if isinstance(seed, Sequence | np.ndarray) and not isinstance(seed, str):
            if len(seed) != self.num_envs:
                raise InputError(f"give one seed, or one for each of {self.num_envs} environments, not {shown(seed)}")
            self._episodes.reset([checked_seed(each) for each in seed])
        else:
            super().reset(seed=None if seed is None else checked_seed(seed))
            self._episodes.reset(None if seed is None else checked_seed(seed))
        return self._report(np.zeros((self.num_envs, 2), np.float32), np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Seen, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        episodes, batch = self._episodes, self._episodes.batch
        waiting, final = batch.over, {}
        rewards, earned, ended = episodes.step(actions)
        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP and np.count_nonzero(ended):
            final, waiting = self._last_looks(ended), ended
        if np.count_nonzero(waiting):
            episodes.restart(waiting)
        seen, info = self._report(rewards, batch.illegal)
        return seen, earned, ended, np.zeros(self.num_envs, np.bool_), info | final

    def action_masks(self) -> Flags:
        return self._episodes.observe()[1]

    def _report(self, rewards: NDArray[np.float32], substituted: Flags) -> tuple[Seen, dict[str, Any]]:
        episodes, batch = self._episodes, self._episodes.batch
        observations, masks = episodes.observe()
        actors = batch.actors.copy() if len(self._places) == 1 else self._places[batch.variants, batch.actors]
        actors[batch.over] = -1
        info = {
            "action_mask": masks.view(np.int8).copy(),
            "actor": actors,
            "side": episodes.sides.copy(),
            "substituted": substituted.astype(np.int8),
        } | ({} if episodes.has_opponent else {"rewards": rewards})
        present = {f"_{key}": self._everywhere.copy() for key in info}
        return {"observation": observations, "action_mask": masks.view(np.int8)}, info | present

    def _last_looks(self, ended: Flags) -> dict[str, Any]:
        slots, looks = ended.nonzero()[0], np.empty(self.num_envs, object)
        observations, masks = self._episodes.observe(slots)
        for slot, observation, mask in zip(slots.tolist(), observations, masks.view(np.int8), strict=True):
            looks[slot] = {"observation": observation, "action_mask": mask}
        return {"final_obs": looks, "_final_obs": ended.copy(), "final_info": {}, "_final_info": ended.copy()}

    def render(self) -> tuple[Any, ...]:
        return tuple(self._renderer.render(self._episodes.position(slot)) for slot in range(self.num_envs))
