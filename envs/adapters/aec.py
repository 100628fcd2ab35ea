"""The PettingZoo AEC environment, for any game."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from quintain.envs.adapters.common import Frame, Renderer, action_names, checked_shaping, masked_space, substitutes
from quintain.envs.adapters.seeds import SeedStream
from quintain.envs.adapters.states import agents_of, state_box
from quintain.envs.engine.batch_kernel import ILLEGAL, OVER, observe_one, step_one
from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import passing_choice
from quintain.envs.fights.fight import Fight, action_number, find_choice, position_of
from quintain.envs.fights.observations import ObservationKind, with_mask
from quintain.envs.fights.position import Position, potentials
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import unknown
from quintain.envs.scenarios.scenario import Scenario

REWARDS = np.array([[1, -1], [-1, 1], [0, 0], [0, 0]], np.float32)  # by outcome and side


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
        # Keep this class under 30 attributes. From there on CPython finds each more slowly, and a step takes 5% longer.
        self._scenario, self._observing = scenario, ObservationKind(scenario, observation)
        self._substitutes = substitutes(on_illegal)
        self._renderer, self._shaping = Renderer(render_mode), checked_shaping(shaping)
        self.render_mode = self._renderer.mode
        name = f"{scenario.game.name.replace('-', '_')}_v{scenario.game.version}"
        self.metadata = {"name": name, "is_parallelizable": False, **self._renderer.metadata}
        self._seat(scenario)
        self.possible_agents = list(self._units)
        self.action_names = action_names(scenario)
        self.observation_spaces = dict.fromkeys(self.possible_agents, masked_space(scenario, self._observing))
        self.state_space = state_box(scenario)
        self.action_spaces = dict.fromkeys(self.possible_agents, spaces.Discrete(len(scenario.actions)))
        self.agents: list[str] = []
        self._fight: Fight | None = None
        self._seeds = SeedStream()

    def _seat(self, scenario: Scenario) -> None:
        self._players = [scenario.ids[member.player] for member in scenario.members]
        self._units = agents_of(scenario)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def fight(self) -> Fight:
        """A copy of the fight as it stands, to show to an agent or to save."""
        return Fight(self._started().copy())

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed = self._seeds.take(seed)
        if self._fight is None or self._started().scenario is not self._scenario.variant(seed):
            self._fight = Fight(Position(self._scenario.variant(seed)))
            self._seat(self._scenario.variant(seed))
        self._started().send(Request.RESTART, seed)
        self.agents = list(self._units)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {"substituted": 0} for agent in self.agents}
        self._skip_agent_selection = None
        self._standing = self._potentials(self._started()) if self._shaping else np.zeros(2, np.float32)
        self._pass_on(position := self._started(), OVER if position.over else position.state.actor, afresh=True)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position = self._started()
        if agent not in self._units:
            return self._absent_view(agent)
        if agent != self._decider:
            return with_mask(position.observe(self._observing, self._units[agent]), position.mask(False))
        if self._observing.rows:
            return with_mask(position.observe(self._observing, position.state.actor), position.mask())
        seen, mask = np.empty(self._observing.shape, np.float32), np.zeros(len(self.action_names), np.int8)
        observe_one(position.address, self._observing.request, seen, mask)
        return {"observation": seen, "action_mask": mask}

    def _absent_view(self, agent: str) -> dict[str, NDArray[Any]]:
        """A random scenario may lack some of the possible agents."""
        if agent not in self.possible_agents:
            raise InputError(unknown(agent, self.possible_agents, "agent"))
        return with_mask(self._observing.blank(), self._started().mask(False))

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """A generator is quicker than PettingZoo's iterator."""
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def step(self, action: Any) -> None:
        position, agent = self._started(), self.agent_selection
        if self._over:
            if action is not None or not self.agents:
                raise IllegalAction("the fight is over: step each remaining agent with None, then call reset")
            self._was_dead_step(action)
            return
        number, substituted = -1 if isinstance(action, str) else action_number(action), 0
        actor = step_one(position.address, number) if 0 <= number < len(self.action_names) else ILLEGAL
        if actor == ILLEGAL:
            choice, substituted = self._named_or_substitute(position, action)
            actor = step_one(position.address, int(position.actions[choice]))
        self.infos[agent] = {"substituted": substituted}
        self._cumulative_rewards[agent] = 0.0
        self._pass_on(position, actor)

    def _named_or_substitute(self, position: Position, action: object) -> tuple[int, int]:
        try:
            return find_choice(position, action), 0
        except IllegalAction:
            if not self._substitutes:
                raise
            return passing_choice(position.scratchpad, position.scenario.setup), 1

    def _pass_on(self, position: Position, actor: int, afresh: bool = False) -> None:
        self._over: bool = actor == OVER
        self._decider: str = self._players[position.state.actor if self._over else actor]
        self.agent_selection: str = self._decider
        if self._shaping or self._over:  # else no step has had a reward, so there is none to clear
            self._pay(position)
        if self._renderer.follows:
            self._renderer.follow(position, afresh=afresh)

    def _pay(self, position: Position) -> None:
        before, self._standing = self._standing, self._potentials(position)
        due = REWARDS[position.state.outcome] + self._shaping * (self._standing - before)
        for agent, unit in self._units.items():
            self.rewards[agent] = float(due[position.scenario.members[unit].side])
            self.terminations[agent] = position.over
        self._accumulate_rewards()

    def _potentials(self, position: Position) -> NDArray[np.float32]:
        progress = [position.ask(Request.PROGRESS, side) for side in (0, 1)]
        return potentials(self._scenario, np.array(progress, np.float32))

    def state(self) -> NDArray[np.float32]:
        """Every agent's features in a row, so it holds what only one side can see."""
        position, observing = self._started(), ObservationKind(self._scenario, "features")
        seen = {agent: position.observe(observing, unit) for agent, unit in self._units.items()}
        absent = np.zeros(observing.shape, np.float32)
        return np.concatenate([seen.get(agent, absent) for agent in self.possible_agents])

    def render(self) -> Frame:
        return self._renderer.render(self._started())

    def close(self) -> None:
        self._renderer.close()

    def _started(self) -> Position:
        if self._fight is None:
            raise InputError("call reset() first")
        return position_of(self._fight)
