"""Agents as users meet them: loaded by name or from a file, and asked one decision at a time."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

from quintain.agents.arena.deciders import Decider, PythonPlayer, is_slow
from quintain.agents.arena.kernel import Lineup
from quintain.agents.arena.opponents import choice_of
from quintain.agents.arena.players import PLAIN, RANDOM, Player, action_of, line_up
from quintain.agents.levels import LEVELS, level_for
from quintain.agents.models.fitting import check_game, fit
from quintain.agents.models.network import Network
from quintain.agents.models.opening import MODEL_SUFFIXES, network_in_file, network_of
from quintain.agents.policies.policy import NETWORKS, Policy, load_policy
from quintain.agents.search.searcher import Searcher, read_budget
from quintain.agents.shipped import trained
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.fight import Fight, find_choice, given_or_random, position_of
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.files.disk import FilePath, is_file, read_text
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import plain_name, shown, unknown
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game

BUILT_IN: dict[str, Player] = {"random": RANDOM, "plain": PLAIN}
SEARCH, TRAINED, RUTHLESS = "search", "trained", "exploits"
AGENT_NAMES = (*BUILT_IN, SEARCH, TRAINED, *LEVELS)
KINDS_OF_TRAINED = {TRAINED: None} | {f"{TRAINED}:{network}": network for network in NETWORKS}
POLICY_SUFFIX = ".safetensors"
POLICY_FILE = f"policy{POLICY_SUFFIX}"
GREEDY = ":greedy"

Cast = Callable[[Scenario], Player | PythonPlayer]


class Agent:
    """Get one from `quintain.load_agent`."""

    def __init__(self, name: str, game: Game, cast: Cast, seed: int | None) -> None:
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
        if isinstance(player := _player(self, position.scenario), PythonPlayer):
            return position.names()[choice_of(player, position)]
        return position.names()[find_choice(position, action_of(position, _lineup(self, position.scenario)))]

    def __repr__(self) -> str:
        return f"<Agent {self.name} for {self._game.name}>"


class Predictor(Protocol):
    """A model of Stable-Baselines3's."""

    def predict(self, observation: Any) -> Any: ...


AgentLike = FilePath | Decider | Predictor | Callable[[Any, Any], Any]


@lru_cache(maxsize=16)
def _player(agent: Agent, scenario: Scenario) -> Player | PythonPlayer:
    if agent._game is not scenario.game and agent._game.name == scenario.game.name:
        raise InputError(f"{scenario.game.name} has changed since the agent {agent.name} was loaded. Load it again")
    if agent._game is not scenario.game:
        raise InputError(f"the agent {agent.name} plays {agent._game.name}, not {scenario.game.name}")
    return agent._cast(scenario)


@lru_cache(maxsize=16)
def _lineup(agent: Agent, scenario: Scenario) -> Lineup:
    return line_up(scenario, [player_of(agent, scenario)])


def name_of(agent: AgentLike) -> str:
    if isinstance(agent, Agent):
        return agent.name
    if isinstance(agent, str | os.PathLike):
        return os.fspath(agent)
    return getattr(agent, "__name__", type(agent).__name__)


def open_agent(
    source: AgentLike,
    scenario: Scenario,
    seed: int | None = None,
    *,
    observation: str | None = None,
    greedy: bool = False,
    called: str | None = None,
) -> Agent:
    """A built-in agent, a file, a training run's folder, or the caller's own model, function or object.

    A path can run the pickles in a zip, so `source` must come from the user, and never from a file or a request.
    """
    if isinstance(source, str) and source.endswith(GREEDY):
        source, greedy, called = source.removesuffix(GREEDY), True, called or source
    name, game = called or name_of(source), scenario.game
    if network := _network(source, name):
        check_game(network, scenario, observation)
        return Agent(name, game, lambda each: fit(network, each, observation, None, greedy), seed)
    if isinstance(source, str | os.PathLike):
        agent = _named(source, scenario, seed)
    elif isinstance(source, Agent):
        agent = Agent(name, game, lambda each: _player(source, each), seed)
    elif isinstance(source, Decider):
        agent = Agent(name, game, lambda _: source, seed)
    else:
        allowed = "a name, a file's path, a model, an object with decide(fight) or a function"
        raise InputError(f"an agent is {allowed}, not {shown(source)}")
    if greedy or observation is not None:
        raise InputError(f"greedy and observation are for ONNX, SB3, torch and functions, and {name} is none of those")
    return agent


def _network(source: AgentLike, name: str) -> Network | None:
    if isinstance(source, str | os.PathLike):
        return network_in_file(name, Path(source)) if is_file(source) else None
    return None if isinstance(source, Decider) else network_of(name, source)


def _named(name: FilePath, scenario: Scenario, seed: int | None) -> Agent:
    game = scenario.game
    typed = name if isinstance(name, str) else ""  # a path object never names a built-in agent
    if (word := plain_name(typed)) in BUILT_IN:
        return Agent(word, game, lambda _: BUILT_IN[word], seed)
    if word in KINDS_OF_TRAINED:
        trained(scenario, network := KINDS_OF_TRAINED[word])
        return Agent(word, game, lambda each: trained(each, network), seed)
    if (level := word.removesuffix(f":{RUTHLESS}")) in LEVELS:
        return Agent(typed, game, lambda each: level_for(each, level, exploits=":" in typed), seed)
    if plain_name((parts := [*typed.split(":", 2), "", ""])[0]) == SEARCH:
        searcher = _searcher(parts[1], parts[2], scenario)
        return Agent(typed, game, lambda _: searcher, seed)
    path = Path(name) / POLICY_FILE if is_file(Path(name) / POLICY_FILE) else Path(name)
    if not is_file(path):
        if path.suffix or len(path.parts) > 1:
            kind = "model" if path.suffix.lower() in MODEL_SUFFIXES else "tactic or policy"
            raise InputError(f"there is no {kind} file at {path}")
        raise InputError(f"{unknown(str(name), AGENT_NAMES, 'agent')} (or give the path of a tactic, policy or model)")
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
    if isinstance(player := _player(agent, scenario), PythonPlayer):
        raise InputError(f"{agent.name} is too slow for this. Use random, plain, trained, a tactic or a policy")
    return player


def studied_player(agent: Agent, scenario: Scenario) -> Player | PythonPlayer:
    """For an audit or a best response, which play more fights than our searches and levels could."""
    player = _player(agent, scenario)
    if is_slow(player):
        advice = "Use random, plain, trained, a tactic, a policy or a model"
        raise InputError(f"{agent.name} is too slow for this. {advice}")
    return player


def contender(agent: AgentLike, scenario: Scenario, observing: ObservationKind | None = None) -> Player | PythonPlayer:
    """`observing` is for a function, or for a module that could read more than one kind."""
    if isinstance(agent, Agent):
        return _player(agent, scenario)
    if isinstance(agent, Decider):
        return agent
    if not isinstance(agent, str | os.PathLike) and (network := network_of(name_of(agent), agent)):
        return fit(network, scenario, None, observing.kind if observing else None, False)
    return _player(open_agent(agent, scenario), scenario)
