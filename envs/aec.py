"""The PettingZoo AEC environment, for any game."""

from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from quintain.envs.engine.core import Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import passing_choice
from quintain.envs.errors import IllegalAction, InputError
from quintain.envs.fight import Fight, action_number, find_choice, given_or_random, position_of
from quintain.envs.names import pick, unknown
from quintain.envs.position import Lens, Position
from quintain.envs.scenario import Scenario
from quintain.envs.text import draw_text

RENDER_MODES = ["ansi", "rgb_array", "human"]
STEP = int(Request.STEP)


def substitutes(on_illegal: str) -> bool:
    return pick(on_illegal, ("raise", "substitute"), "on_illegal") == "substitute"


def observation_box(lens: Lens) -> spaces.Box:
    return spaces.Box(lens.low, 1.0, lens.shape, np.float32)


class FightEnv(AECEnv):
    """One agent for each unit. All agents finish together, with 1 for a win, -1 for a loss and 0 for a draw."""

    def __init__(self, scenario: Scenario, observation: str | None, render_mode: str | None, on_illegal: str) -> None:
        super().__init__()
        self._scenario, self._lens, self._substitutes = scenario, Lens(scenario, observation), substitutes(on_illegal)
        self.render_mode = render_mode and pick(render_mode, RENDER_MODES, "render_mode")
        name = f"{scenario.game.name.replace('-', '_')}_v{scenario.game.version}"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False, "render_fps": 4}
        self._players = [scenario.ids[member.player] for member in scenario.members]
        self.possible_agents = list(dict.fromkeys(self._players))
        self._units = {agent: scenario.ids.index(agent) for agent in self.possible_agents}
        self.action_names = tuple(scenario.slot_name(row) for row in scenario.actions)
        mask_space = spaces.Box(0, 1, (len(scenario.actions),), np.int8)
        seen = spaces.Dict({"observation": observation_box(self._lens), "action_mask": mask_space})
        self.observation_spaces = dict.fromkeys(self.possible_agents, seen)
        self.action_spaces = dict.fromkeys(self.possible_agents, spaces.Discrete(len(scenario.actions)))
        self.agents: list[str] = []
        self._fight: Fight | None = None
        self._seed, self._fights = given_or_random(None), 0

    def observation_space(self, agent: str) -> spaces.Dict:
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
        self._fight = self._fight or Fight(Position(self._scenario))
        # The first fight after seeding is that of new_fight with the same seed.
        self._started().send(Request.RESTART, branch_seed(self._seed, self._fights) if self._fights else self._seed)
        self._fights += 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {"substituted": 0} for agent in self.agents}
        self._skip_agent_selection = None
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
        self._pass_on(position)

    def _named_or_substitute(self, position: Position, action: object) -> tuple[int, int]:
        try:
            return find_choice(position, action), 0
        except IllegalAction:
            if not self._substitutes:
                raise
            return passing_choice(position.desk, self._scenario.setup), 1

    def _pass_on(self, position: Position) -> None:
        self.agent_selection: str = self._players[position.state.actor]
        if position.over:  # the only rewards are these, so there are none to clear on earlier steps
            outcome = position.state.outcome
            for agent, unit in self._units.items():
                won = outcome == self._scenario.members[unit].side
                self.rewards[agent] = 0.0 if outcome == Outcome.DRAW else 1.0 if won else -1.0
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "ansi":
            return draw_text(self._started())
        if self.render_mode == "rgb_array":
            from quintain.envs.picture import draw_picture

            return draw_picture(self._started())
        if self.render_mode == "human":
            print(draw_text(self._started()), end="\n\n")
        else:
            logger.warn("render() does nothing unless make() is given a render_mode")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _started(self) -> Position:
        if self._fight is None:
            raise InputError("call reset() first")
        return position_of(self._fight)
