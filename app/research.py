"""The benchmark, and fights as a dataset."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import checked_seed, pick, whole_number
from quintain.envs.loading.registry import TASKS

if TYPE_CHECKING:
    from quintain.agents.agent import AgentLike
    from quintain.api import HouseRules
    from quintain.envs.files.disk import FilePath
    from quintain.envs.loading.games import GameLike

GAMES, STEPS = 2000, 200_000
MOST_GAMES = 10_000_000


def benchmark(
    agent: AgentLike,
    *,
    tasks: Sequence[str] | None = None,
    games: int = GAMES,
    steps: int = STEPS,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """Scores an agent on the benchmark's tasks. The result is that of `quintain benchmark --json`.

    By default it takes every task that the agent fits. In a path, `{task}` stands for each task's name.
    There are `games` fights against each opponent, and a best response trains for `steps`, or with 0 is left out.
    """
    return run_benchmark(agent, tasks, games, steps, seed, workers, lambda task, done: None)


def run_benchmark(
    agent: AgentLike,
    tasks: Sequence[str] | None,
    games: int,
    steps: int,
    seed: int,
    workers: int | None,
    show: Callable[[str, float], None],
) -> dict[str, Any]:
    from quintain.agents.agent import name_of
    from quintain.agents.arena.workers import Workers
    from quintain.evaluation.benchmark import Budget, Trial

    games, steps = whole_number(games, 1, MOST_GAMES, "games"), whole_number(steps, 0, 10**12, "steps")
    budget, trials, skipped = Budget(games, steps, checked_seed(seed), Workers(workers)), {}, {}
    for name in map(_task_named, [tasks] if isinstance(tasks, str) else tasks or TASKS):
        try:
            trials[name] = Trial(TASKS[name], _for_task(agent, name))
        except InputError as error:
            if tasks:
                raise
            skipped[name] = str(error)
    if not trials:
        raise InputError(next(iter(skipped.values())))
    scores = {}
    for name, trial in trials.items():
        show(name, 0)
        scores[name] = trial.scores(budget, lambda done: show(name, done))  # noqa: B023 (it is called at once)
        show(name, 1)
    about = {"quintain": version("quintain"), "agent": name_of(agent), "games": games, "steps": steps}
    return about | {"seed": budget.seed, "tasks": scores, "skipped": skipped}


def _task_named(name: str) -> str:
    return pick(name.removeprefix("quintain/") if isinstance(name, str) else name, TASKS, "task")


def _for_task(agent: AgentLike, task: str) -> AgentLike:
    is_pattern = isinstance(agent, str | os.PathLike) and "{task}" in os.fspath(agent)
    return str(agent).replace("{task}", task) if is_pattern else agent


def record(
    game: GameLike,
    agent: AgentLike,
    dataset: str,
    *,
    games: int = 100,
    opponent: AgentLike | None = None,
    side: str | None = None,
    observation: str | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
) -> dict[str, Any]:
    """Writes the agent's fights as a Minari dataset with that id, such as "mine/duel-v0", and says what it holds.

    `game` may also be a benchmark's task. The opponent is `plain` unless you name another.
    """
    require("record", ["minari", "h5py"], "Recording fights")
    from quintain.datasets import write_dataset

    task = TASKS.get(game.removeprefix("quintain/")) if isinstance(game, str) else None
    if task and (scenario or rules or house_rules):
        raise InputError(f"the task {game} has its own scenario and rules. To change them, name its game, {task.game}")
    given = {"opponent": opponent, "side": side, "observation": observation, "scenario": scenario, "rules": rules}
    options: dict[str, Any] = dict(task.options()) if task else {"game": game}
    options |= {key: value for key, value in (given | {"house_rules": house_rules}).items() if value}
    return write_dataset(dataset, options, agent, whole_number(games, 1, MOST_GAMES, "games"), checked_seed(seed))
