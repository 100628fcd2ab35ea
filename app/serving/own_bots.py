"""The agents that the user gave when starting. A request can name one of these, and never a file."""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import get_args

import numpy as np

from quintain.agents.agent import Agent, AgentLike, contender, open_agent
from quintain.agents.arena.deciders import Advice, Advisor, Decider, is_shareable
from quintain.agents.arena.opponents import consult
from quintain.agents.levels import CompiledAdvisor
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import shown
from quintain.envs.scenarios.scenario import Scenario
from quintain.serving.messages import BuiltInBot

BUILT_IN_BOTS: tuple[str, ...] = get_args(BuiltInBot)


class OwnBot(Advisor):
    def __init__(self, agent: Agent, scenarios: Sequence[Scenario]) -> None:
        """It must fit one of those scenarios."""
        self._agent, refusals = agent, []
        for scenario in scenarios:
            try:
                player = contender(agent, scenario)
            except InputError as error:
                refusals.append(error)
            else:
                self._turn: AbstractContextManager[object] = nullcontext() if is_shareable(player) else threading.Lock()
                return
        raise refusals[0]

    def advise(self, position: Position, barred: Flags) -> Advice:
        with self._turn:
            player = contender(self._agent, position.scenario)
            if isinstance(player, Advisor):
                return player.advise(position, barred)
            if not isinstance(player, Decider):
                return CompiledAdvisor(player).advise(position, barred)
            if barred[choice := consult(player, position)]:
                raise IllegalAction(f"{self._agent.name} chose {position.names()[choice]}, which is not allowed")
            return Advice(choice, (np.arange(len(barred)) == choice).astype(np.float32))


def open_bots(
    agents: Mapping[str, AgentLike], scenarios: Mapping[str, Sequence[Scenario]]
) -> dict[str, dict[str, OwnBot]]:
    """By game and name. Each is offered in every game that it fits, and must fit one."""
    bots: dict[str, dict[str, OwnBot]] = {game: {} for game in scenarios}
    for name, source in agents.items():
        if not isinstance(name, str) or not re.fullmatch(r"[\w-]{1,40}", name) or name.lower() in BUILT_IN_BOTS:
            problem = f"an agent cannot be called {shown(name)}"
            raise InputError(f"{problem}. Use up to 40 letters, digits and hyphens, and no built-in level's name")
        refusals = []
        for game, each in scenarios.items():
            try:
                bots[game][name] = OwnBot(open_agent(source, each[0], called=name), each)
            except InputError as error:
                refusals.append(str(error))
        if len(refusals) == len(scenarios):
            raise InputError("\n".join(dict.fromkeys(refusals)))
    return bots
