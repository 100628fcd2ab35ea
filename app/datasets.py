"""Writes an agent's fights as a Minari dataset."""

import json
import os
import warnings
from collections.abc import Mapping
from importlib.metadata import version
from itertools import islice
from typing import Any

import minari
import numpy as np
from gymnasium.envs.registration import EnvSpec
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.storage import get_dataset_path

from quintain.agents.agent import Agent, AgentLike, contender, name_of
from quintain.api import make_gym
from quintain.envs.adapters.gym import FightGym
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.fight import find_choice, position_of
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import MAX_SEED, shown
from quintain.envs.loading.registry import TASKS
from quintain.envs.loading.scenarios import load_scenario

AT_A_TIME = 50  # fights, so that memory does not grow with the dataset


def write_dataset(name: str, options: Mapping[str, Any], agent: AgentLike, games: int, seed: int) -> dict[str, Any]:
    """`options` are those of `make_gym`."""
    _require_free(name)
    env = make_gym(**options)
    scenario = load_scenario(options["game"], options.get("scenario"), options.get("rules"), options.get("house_rules"))
    observing = ObservationKind(scenario, options.get("observation"))
    player = Agent(name_of(agent), scenario.game, lambda each: contender(agent, each, observing), seed)
    episodes = (_episode(env, player, number, branch_seed(seed, number) & MAX_SEED) for number in range(games))
    first, env.spec = list(islice(episodes, AT_A_TIME)), _spec_of(options)
    opponent, about = name_of(options.get("opponent", "plain")), f"{scenario.game.title}: {scenario.name}"
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that it has no author, and the like
        dataset = minari.create_dataset_from_buffers(
            name,
            first,
            env,
            algorithm_name=player.name,
            description=f"{player.name} against {opponent}, in {about}. Recorded by Quintain {version('quintain')}.",
        )
    while more := list(islice(episodes, AT_A_TIME)):
        dataset.update_dataset_from_buffer(more)
    return {"dataset": name, "folder": str(get_dataset_path(name)), "games": games, "steps": int(dataset.total_steps)}


def _require_free(name: str) -> None:
    try:
        parse_dataset_id(name)
    except (ValueError, TypeError):
        raise InputError(f"a dataset's id looks like mine/duel-v0, and not {shown(name)}") from None
    if (folder := get_dataset_path(name)).exists():
        raise InputError(f"{folder} already holds a dataset. Choose another id, or run: minari delete {name}")


def _spec_of(options: Mapping[str, Any]) -> EnvSpec | None:
    """With which Minari makes the environment again. An object of the caller's cannot be stored."""
    try:
        stored = json.loads(json.dumps(options, default=os.fspath))
    except TypeError:
        return None
    name = next((name for name, task in TASKS.items() if task.options() == stored), "recorded-v0")
    return EnvSpec(f"quintain/{name}", "quintain:make_gym", kwargs=stored)


def _episode(env: FightGym, agent: Agent, number: int, seed: int) -> EpisodeBuffer:
    seen, actions, rewards, ends = [env.reset(seed=seed)[0]], [], [], [False]
    while not ends[-1]:
        position = position_of(fight := env.fight)
        actions.append(position.actions[find_choice(position, agent.decide(fight))])
        observation, reward, has_ended, _, _ = env.step(actions[-1])
        seen.append(observation)
        rewards.append(reward)
        ends.append(has_ended)
    observations = {key: np.stack([each[key] for each in seen]) for key in seen[0]}
    return EpisodeBuffer(number, seed, None, observations, actions, rewards, ends[1:], [False] * len(actions), {})
