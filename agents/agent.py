"""Agents as users meet them: loaded by name or from a file, and asked one decision at a time."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from quintain.agents.arena.deciders import Advisor, BatchFunction, Decider, PythonPlayer
from quintain.agents.arena.kernel import Lineup
from quintain.agents.arena.players import PLAIN, RANDOM, Player, action_of, line_up
from quintain.agents.levels import LEVELS, level_for
from quintain.agents.policies.policy import Policy, load_policy
from quintain.agents.search.searcher import Searcher, read_budget
from quintain.agents.shipped import trained
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.fight import Fight, find_choice, given_or_random, position_of
from quintain.envs.fights.position import ObservationKind
from quintain.envs.files.disk import FilePath, is_file, read_text
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import plain_name, shown, unknown
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game

BUILT_IN: dict[str, Player] = {"random": RANDOM, "plain": PLAIN}
SEARCH, TRAINED, RUTHLESS = "search", "trained", "exploits"
AGENT_NAMES = (*BUILT_IN, SEARCH, TRAINED, *LEVELS)
POLICY_SUFFIX = ".safetensors"
POLICY_FILE = f"policy{POLICY_SUFFIX}"


class Agent:
    """Get one from `quintain.load_agent`."""

    def __init__(self, name: str, game: Game, cast: Callable[[Scenario], Player | Advisor], seed: int | None) -> None:
        self.name, self._game, self._cast = name, game, cast
        self._seed, self._decisions = given_or_random(seed), 0

    def decide(self, fight: Fight) -> str:
        """The name of the action that it would play. The fight does not change."""
        if not isinstance(fight, Fight):
            raise InputError(f"decide takes a Fight, such as env.fight, not {shown(fight)}")
        position = position_of(fight)
        if position.over:
            raise IllegalAction("the fight is over, so there is nothing to decide")
        self._decisions += 1
        position.scratchpad.agent_generator = branch_seed(self._seed, self._decisions)
        if isinstance(player := _player(self, position.scenario), Advisor):
            return position.names()[player.choose(position)]
        return position.names()[find_choice(position, action_of(position, _lineup(self, position.scenario)))]

    def __repr__(self) -> str:
        return f"<Agent {self.name} for {self._game.name}>"


AgentLike = FilePath | Decider | Callable[[Any, Any], Any]


@lru_cache(maxsize=16)
def _player(agent: Agent, scenario: Scenario) -> Player | Advisor:
    if agent._game is not scenario.game and agent._game.name == scenario.game.name:
        raise InputError(f"{scenario.game.name} has changed since the agent {agent.name} was loaded. Load it again")
    if agent._game is not scenario.game:
        raise InputError(f"the agent {agent.name} plays {agent._game.name}, not {scenario.game.name}")
    return agent._cast(scenario)


@lru_cache(maxsize=16)
def _lineup(agent: Agent, scenario: Scenario) -> Lineup:
    return line_up(scenario, [player_of(agent, scenario)])


def open_agent(name: FilePath, scenario: Scenario, seed: int | None = None) -> Agent:
    """A built-in agent, a tactic file, a policy file, or a training run's folder."""
    game = scenario.game
    if not isinstance(name, str) and not hasattr(name, "__fspath__"):
        allowed = "a name, a file's path, an object with decide(fight) or a function"
        raise InputError(f"an agent is {allowed}, not {shown(name)}")
    typed = name if isinstance(name, str) else ""  # a path object never names a built-in agent
    if (word := plain_name(typed)) in BUILT_IN:
        return Agent(word, game, lambda _: BUILT_IN[word], seed)
    if word == TRAINED:
        trained(scenario)
        return Agent(TRAINED, game, trained, seed)
    if (level := word.removesuffix(f":{RUTHLESS}")) in LEVELS:
        return Agent(typed, game, lambda each: level_for(each, level, exploits=":" in typed), seed)
    if plain_name((parts := [*typed.split(":", 2), "", ""])[0]) == SEARCH:
        searcher = _searcher(parts[1], parts[2], scenario)
        return Agent(typed, game, lambda _: searcher, seed)
    path = Path(name) / POLICY_FILE if is_file(Path(name) / POLICY_FILE) else Path(name)
    if not is_file(path):
        if path.suffix or len(path.parts) > 1:
            raise InputError(f"there is no tactic or policy file at {path}")
        raise InputError(f"{unknown(str(name), AGENT_NAMES, 'agent')} (or give the path of a tactic or policy file)")
    if path.suffix.lower() == POLICY_SUFFIX:
        policy = load_policy(path, game)
        return Agent(str(name), game, lambda _: policy, seed)
    text = read_text(path)
    read_tactic(scenario, text, str(path))  # so that a mistake shows now, and not in the first fight
    return Agent(str(name), game, lambda scenario: read_tactic(scenario, text, str(path)), seed)


def _searcher(budget: str, guide: str, scenario: Scenario) -> Searcher:
    policy = player_of(open_agent(guide, scenario), scenario) if guide else None
    if not isinstance(policy, Policy | None):
        raise InputError(f"a search is guided by a trained policy, and {shown(guide)} is none")
    return Searcher(*read_budget(budget), policy or PLAIN)


def player_of(agent: Agent, scenario: Scenario) -> Player:
    """For loops that run wholly in compiled code."""
    if isinstance(player := _player(agent, scenario), Advisor):
        raise InputError(f"{agent.name} is too slow for this. Use random, plain, trained, a tactic or a policy")
    return player


def contender(agent: AgentLike, scenario: Scenario, observing: ObservationKind) -> Player | PythonPlayer:
    """A compiled player, unless the agent is the caller's own object or function."""
    if isinstance(agent, Agent):
        return _player(agent, scenario)
    if isinstance(agent, Decider):
        return agent
    return BatchFunction(agent, observing) if callable(agent) else _player(open_agent(agent, scenario), scenario)
