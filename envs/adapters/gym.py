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
from quintain.envs.adapters.gym_seeding import GymSeeding
from quintain.envs.adapters.states import state_box
from quintain.envs.adapters.vector_options import checked_autoreset, checked_seeds, reset_mask
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.fights.fight import Fight, action_number, find_choice
from quintain.envs.fights.observations import one_by_one, picked, with_mask
from quintain.envs.files.errors import IllegalAction
from quintain.envs.files.names import checked_seed

Seen = dict[str, NDArray[Any]]


class FightGym(GymSeeding, Env[Seen, Any]):
    """The learner plays every unit of one side."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012 (Gymnasium reads it here)

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        self._episodes, self._renderer = episodes, Renderer(render_mode)
        self.render_mode, self.action_names = self._renderer.mode, action_names(episodes.scenario)
        self.observation_space: Any = masked_space(episodes.scenario, episodes.options.observing)
        self.action_space, self.state_space = spaces.Discrete(len(self.action_names)), state_box(episodes.scenario)
        self.metadata = self._renderer.metadata
        self._show_seed()

    @property
    def fight(self) -> Fight:
        """A copy of the fight as it stands, to show to an agent or to save."""
        return Fight(self._episodes.position(0).copy())

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Seen, dict[str, Any]]:
        self._reset_episodes(None if seed is None else checked_seed(seed))
        return self._report(False, afresh=True)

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

    def state(self) -> Floats:
        """Every agent's features in a row, so it holds what only one side can see."""
        state: Floats = self._episodes.states()[0]
        return state

    def _report(self, substituted: bool, afresh: bool = False) -> tuple[Seen, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        mask, side = masks[0].astype(np.int8), int(self._episodes.sides[0])
        if self._renderer.follows:
            self._renderer.follow(self._episodes.position(0), afresh=afresh)
        info = {"action_mask": mask.copy(), "side": side, "substituted": int(substituted)}
        return with_mask(picked(observations, 0), mask), info

    def render(self) -> Frame:
        return self._renderer.render(self._episodes.position(0))

    def close(self) -> None:
        self._renderer.close()


class FightVector(GymSeeding, VectorEnv[Seen, Any, Any]):
    """Many fights, and their opponent, stepped in compiled code."""

    metadata = {"render_modes": RENDER_MODES[:2], "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, episodes: Episodes, render_mode: str | None, autoreset_mode: str | AutoresetMode) -> None:
        self._episodes, self.num_envs = episodes, episodes.batch.size
        self._renderer = Renderer(render_mode, RENDER_MODES[:2])
        self._collectors = [Renderer(render_mode) for _ in range(self.num_envs * self._renderer.collects)]
        self.render_mode, self.action_names = self._renderer.mode, action_names(episodes.scenario)
        self.unit_ids, self._everywhere = episodes.scenario.ids, np.ones(self.num_envs, np.bool_)
        self._places = np.zeros((len(episodes.scenario.variants), BATTLE_UNITS), np.int64)
        for row, each in zip(self._places, episodes.scenario.variants, strict=True):
            row[: len(each.ids)] = [self.unit_ids.index(unit) for unit in each.ids]
        self._every_seat = not episodes.has_opponent
        mode = checked_autoreset(autoreset_mode)
        self._same_step, self._disabled = mode == AutoresetMode.SAME_STEP, mode == AutoresetMode.DISABLED
        self.metadata = {**self._renderer.metadata, "autoreset_mode": mode}
        self.single_observation_space = masked_space(episodes.scenario, episodes.options.observing)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.single_state_space = state_box(episodes.scenario)
        self.state_space = batch_space(self.single_state_space, self.num_envs)
        self._show_seed()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """With a list of seeds, each environment plays the fights of a single one with that seed."""
        which = reset_mask(options, self.num_envs)
        self._reset_episodes(checked_seeds(seed, self.num_envs), which)
        self._collect_frames(which, which)
        return self._report(np.zeros((self.num_envs, 2), np.float32), np.zeros(self.num_envs, np.bool_), which)

    def step(self, actions: Any) -> tuple[Seen, Floats, Flags, Flags, dict[str, Any]]:
        episodes, batch = self._episodes, self._episodes.batch
        if self._same_step:
            rewards, earned, ended = episodes.step(actions)
            restarting = ended
        elif self._disabled:
            self._refuse_finished()
            rewards, earned, _ = episodes.step(actions)
            restarting, ended = ~self._everywhere, batch.over
        else:
            restarting = batch.over
            rewards, earned, ended = episodes.step(actions)
        final = None
        if len(slots := restarting.nonzero()[0]):
            final = self._last_looks(slots, ended, rewards) if self._same_step else None
            episodes.restart(restarting)
        if self._collectors:
            self._collect_frames(self._everywhere, restarting)
        seen, info = self._report(rewards, batch.illegal, self._everywhere)
        if final:
            info.update(final)
        return seen, earned, ended, np.zeros(self.num_envs, np.bool_), info

    def _refuse_finished(self) -> None:
        episodes = self._episodes
        episodes.require_reset()
        if not episodes.options.substitutes and (over := episodes.batch.over).any():
            advice = 'call reset(options={"reset_mask": terminated})'
            raise IllegalAction(f"in environment {over.argmax()}, the fight is over: {advice}")

    def action_masks(self) -> Flags:
        return self._episodes.observe()[1]

    def state(self) -> Floats:
        """For each fight, every agent's features in a row, so it holds what only one side can see."""
        return self._episodes.states()

    def _report(self, rewards: Floats, substituted: Flags, which: Flags) -> tuple[Seen, dict[str, Any]]:
        episodes, batch = self._episodes, self._episodes.batch
        observations, flags = episodes.observe()
        masks = flags.view(np.int8)
        actors = batch.actors.copy() if len(self._places) == 1 else self._places[batch.variants, batch.actors]
        if not self._same_step:  # in which no fight is ever left over
            actors[batch.over] = -1
        info = self._info(masks.copy(), actors, substituted, rewards, which)
        return with_mask(observations, masks), info

    def _info(
        self, masks: NDArray[np.int8], actors: Longs, substituted: Flags, rewards: Floats, which: Flags
    ) -> dict[str, Any]:
        """Gymnasium pairs each key with flags for the environments that it speaks of."""
        info = {
            "action_mask": masks,
            "actor": actors,
            "side": self._episodes.sides.copy(),
            "substituted": substituted.view(np.int8).copy(),
            "_action_mask": which.copy(),
            "_actor": which.copy(),
            "_side": which.copy(),
            "_substituted": which.copy(),
        }
        if self._every_seat:
            info["rewards"], info["_rewards"] = rewards, which.copy()
        return info

    def _last_looks(self, slots: Longs, ended: Flags, rewards: Floats) -> dict[str, Any]:
        observations, flags = self._episodes.observe(slots)
        looks, masks = np.empty(self.num_envs, object), flags.view(np.int8)
        for slot, look in zip(slots.tolist(), one_by_one(observations, masks), strict=True):
            looks[slot] = look
        all_masks, nobody = np.zeros((self.num_envs, masks.shape[1]), np.int8), np.full(self.num_envs, -1, np.int64)
        all_masks[slots] = masks
        info = self._info(all_masks, nobody, self._episodes.batch.illegal, rewards.copy(), ended)
        return {"final_obs": looks, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}

    def _collect_frames(self, which: Flags, restarted: Flags) -> None:
        for slot, collector in enumerate(self._collectors):
            if which[slot]:
                collector.follow(self._episodes.position(slot), afresh=restarted[slot])

    def render(self) -> tuple[Any, ...]:
        renderers = self._collectors or [self._renderer] * self.num_envs
        return tuple(renderer.render(self._episodes.position(slot)) for slot, renderer in enumerate(renderers))
