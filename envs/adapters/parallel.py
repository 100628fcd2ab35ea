"""The PettingZoo Parallel environment, for any game."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from quintain.envs.adapters.aec import FightEnv
from quintain.envs.adapters.common import Frame
from quintain.envs.fights.fight import Fight
from quintain.envs.files.errors import IllegalAction

ByAgent = dict[str, Any]


class ParallelFightEnv(ParallelEnv):
    """Every agent gives an action at each step, and only the actor's is played.

    Agents that a random scenario lacks stay, seeing and earning nothing, since vectorisers need a fixed set.
    """

    def __init__(self, turns: FightEnv, idle_action: int) -> None:
        self._turns, self._idle = turns, idle_action
        self.metadata, self.render_mode, self.action_names = dict(turns.metadata), turns.render_mode, turns.action_names
        self.possible_agents, self.state_space = turns.possible_agents, turns.state_space
        self.observation_spaces, self.action_spaces = turns.observation_spaces, turns.action_spaces
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def fight(self) -> Fight:
        """A copy of the fight as it stands, to show to an agent or to save."""
        return self._turns.fight

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self._turns.reset(seed, options)
        self.agents = list(self.possible_agents)
        return self._report(None)

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        turns = self._turns
        if not self.agents:
            raise IllegalAction("no fight is under way: call reset")
        actor = turns.agent_selection
        if not isinstance(actions, Mapping) or actor not in actions:
            raise IllegalAction(f"{actor} is to decide, so the actions must be a dict that has its action")
        if not turns.terminations[actor]:  # a fight can be over before any decision
            turns.step(actions[actor])
        observations, infos = self._report(actor)
        agents, over = self.agents, turns.terminations[actor]
        self.agents = [] if over else agents
        rewards = dict.fromkeys(agents, 0.0) | turns.rewards
        return observations, rewards, dict.fromkeys(agents, over), dict.fromkeys(agents, False), infos

    def _report(self, stepped: str | None) -> tuple[ByAgent, ByAgent]:
        observations, infos = {agent: self._turns.observe(agent) for agent in self.agents}, {}
        for agent, seen in observations.items():
            acting = bool(seen["action_mask"].any())
            seen["action_mask"][self._idle] |= not acting
            substituted = self._turns.infos[agent]["substituted"] if agent == stepped else 0
            # No mask here: TorchRL fails on one that is in both the observation and the info.
            infos[agent] = {"acting": int(acting), "substituted": substituted}
        return observations, infos

    def state(self) -> NDArray[np.float32]:
        return self._turns.state()

    def render(self) -> Frame:
        return self._turns.render()

    def close(self) -> None:
        self._turns.close()
