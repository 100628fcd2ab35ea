"""The PettingZoo AEC environment, for any game."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from quintain.envs.batch import REWARDS
from quintain.envs.engine.batching import nth_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import passing_choice
from quintain.envs.errors import IllegalAction, InputError
from quintain.envs.fight import Fight, action_number, find_choice, given_or_random, position_of
from quintain.envs.names import unknown
from quintain.envs.position import Lens, Position, potentials
from quintain.envs.scenario import Scenario
from quintain.envs.viewing import (
    RENDER_FPS,
    RENDER_MODES,
    Frame,
    Renderer,
    action_names,
    checked_shaping,
    masked_space,
    substitutes,
)

STEP = int(Request.STEP)


class FightEnv(AECEnv):
    """One agent for each unit. All agents finish together, with 1 for a win, -1 for a loss and 0 for a draw."""

    def __init__(
        self,
        scenario: Scenario,
        observation: str | None,
        render_mode: str | None,
        on_illegal: str,
        shaping: float = 0.0,
    ) -> None:
        super().__init__()
        self._scenario, self._lens, self._substitutes = scenario, Lens(scenario, observation), substitutes(on_illegal)
        self._renderer, self._shaping = Renderer(render_mode), checked_shaping(shaping)
        self.render_mode = self._renderer.mode
        name = f"{scenario.game.name.replace('-', '_')}_v{scenario.game.version}"
        self.metadata = {
            "name": name,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
            "render_fps": RENDER_FPS,
        }
        self._seat(scenario)
        self.possible_agents = list(self._units)
        self.action_names = action_names(scenario)
        self.observation_spaces = dict.fromkeys(self.possible_agents, masked_space(scenario, self._lens))
        self.state_space = spaces.Box(-1, 1, (len(self._units) * scenario.setup.feature_count,), np.float32)
        self.action_spaces = dict.fromkeys(self.possible_agents, spaces.Discrete(len(scenario.actions)))
        self.agents: list[str] = []
        self._fight: Fight | None = None
        self._seed, self._fights = given_or_random(None), 0

    def _seat(self, scenario: Scenario) -> None:
        self._players = [scenario.ids[member.player] for member in scenario.members]
        self._units = {agent: scenario.ids.index(agent) for agent in self._players}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def fight(self) -> Fight:
        """A copy of the fight as it stands, to show to an agent or to save."""
        return Fight(self._started().copy())

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._fights = given_or_random(seed), 0
        seed = nth_seed(self._seed, self._fights)
        if self._fight is None or self._started().scenario is not self._scenario.variant(seed):
            self._fight = Fight(Position(self._scenario.variant(seed)))
            self._seat(self._scenario.variant(seed))
        self._started().send(Request.RESTART, seed)
        self._fights += 1
        self.agents = list(self._units)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {"substituted": 0} for agent in self.agents}
        self._skip_agent_selection = None
        self._standing = self._potentials(self._started())
        self._pass_on(self._started())

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position = self._started()
        if agent not in self._units:
            raise InputError(unknown(agent, self._units, "agent"))
        actor = position.state.actor
        acting = self._players[actor] == agent
        seen = position.observe(self._lens, actor if acting else self._units[agent])
        return {"observation": seen, "action_mask": position.mask(acting)}

    def step(self, action: Any) -> None:
        position, agent = self._started(), self.agent_selection
        if position.over:
            if action is not None or not self.agents:
                raise IllegalAction("the fight is over: step each remaining agent with None, then call reset")
            self._was_dead_step(action)
            return
        numbers, substituted = position.actions.tolist(), 0
        if not isinstance(action, str) and (number := action_number(action)) in numbers:
            choice = numbers.index(number)
        else:
            choice, substituted = self._named_or_substitute(position, action)
        position.send(STEP, choice)
        self.infos[agent] = {"substituted": substituted}
        self._cumulative_rewards[agent] = 0.0
        self._pass_on(position)

    def _named_or_substitute(self, position: Position, action: object) -> tuple[int, int]:
        try:
            return find_choice(position, action), 0
        except IllegalAction:
            if not self._substitutes:
                raise
            return passing_choice(position.desk, position.scenario.setup), 1

    def _pass_on(self, position: Position) -> None:
        self.agent_selection: str = self._players[position.state.actor]
        if self._shaping or position.over:  # else no step has had a reward, so there is none to clear
            self._pay(position)
        if self.render_mode == "human":
            self.render()

    def _pay(self, position: Position) -> None:
        before, self._standing = self._standing, self._potentials(position)
        due = REWARDS[position.state.outcome] + self._shaping * (self._standing - before)
        for agent, unit in self._units.items():
            self.rewards[agent], self.terminations[agent] = (
                float(due[position.scenario.members[unit].side]),
                position.over,
            )
        self._accumulate_rewards()

    def _potentials(self, position: Position) -> NDArray[np.float32]:
        return potentials(
            self._scenario, np.array([position.ask(Request.PROGRESS, side) for side in (0, 1)], np.float32)
        )

    def state(self) -> NDArray[np.float32]:
        """Every agent's features in a row, so it holds what only one side can see."""
        position, lens = self._started(), Lens(self._scenario, "features")
        seen = {agent: position.observe(lens, unit) for agent, unit in self._units.items()}
        return np.concatenate([seen.get(agent, np.zeros(lens.shape, np.float32)) for agent in self.possible_agents])

    def render(self) -> Frame:
        return self._renderer.render(self._started())

    def close(self) -> None:
        self._renderer.close()

    def _started(self) -> Position:
        if self._fight is None:
            raise InputError("call reset() first")
        return position_of(self._fight)
