"""Trains and scores the benchmark's baselines, and writes their table and curves into the manual.

It resumes from build/baselines. Several copies can run side by side, each with its own tasks.
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from sb3_contrib import MaskablePPO
from scipy.stats import t as student

import quintain
from quintain.agents.arena.bouts import side_number, sides_for
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import ENTITIES
from quintain.envs.loading.registry import TASKS, Task
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.settings import Settings
from quintain.training.trainer import Run, RunPlan

KEPT, PAGE, CURVES = Path("build/baselines"), Path("docs/benchmark.md"), Path("docs/benchmark.png")
SEEDS, STEPS, POINTS = range(5), 196_608, 6
GAMES, CURVE_GAMES, SEARCHED_GAMES = 1000, 200, 20
SEARCH = "search:20"

Stages = Iterator[Any]  # an agent, after each equal part of its training


def stock_ppo(task: Task, seed: int, folder: Path) -> Stages:
    """SB3's own trainer and network. The settings are those that did best in Trinakum's duel."""
    options: Any = task.options()
    env = quintain.make_sb3(**options, num_envs=64, shaping=10, seed=seed)
    network = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
    model = MaskablePPO("MlpPolicy", env, 2e-3, 64, 512, 2, 0.95, 0.8, policy_kwargs=network, seed=seed)
    for _ in range(POINTS):
        yield model.learn(STEPS // POINTS, reset_num_timesteps=False)


def our_trainer(task: Task, seed: int, folder: Path) -> Stages:
    """As `quintain train` does."""
    settings = Settings(steps=STEPS, seed=seed, checks=POINTS, panel_fights=2).completed(None, ENTITIES)
    plan = RunPlan(load_scenario(task.game, task.scenario, task.rules), settings, sides_for(side_number(task.side)))
    run, saved = Run(plan, Workers(1)), list[Path]()

    def save() -> None:
        saved.append(folder / f"{len(saved)}.safetensors")
        run.policy.save(saved[-1])

    run.finish(on_check=save)
    yield from saved


LEARNERS: dict[str, Callable[[Task, int, Path], Stages]] = {"MaskablePPO": stock_ppo, "quintain train": our_trainer}
AGENTS = ("random", "plain", *LEARNERS, SEARCH)


def measure(name: str, baseline: str, seed: int, folder: Path) -> dict[str, Any]:
    task, agent, curve, seconds = TASKS[name], baseline, [], 0.0
    tested: Any = {key: value for key, value in task.options(testing=True).items() if key != "opponent"}

    def against_plain(player: Any, games: int) -> float:
        return float(quintain.match(first=player, second="plain", games=games, seed=seed, workers=1, **tested)["score"])

    began = time.process_time()
    for agent in LEARNERS[baseline](task, seed, folder) if baseline in LEARNERS else ():
        seconds += time.process_time() - began
        curve.append(against_plain(agent, CURVE_GAMES))
        began = time.process_time()
    score = against_plain(agent, SEARCHED_GAMES if baseline == SEARCH else GAMES)
    found = {"score": score, "curve": curve, "seconds": seconds or time.process_time() - began}
    if seed == 0 and baseline != "random" and (baseline != SEARCH or task.is_solved):
        scores = quintain.benchmark(agent, tasks=[name], games=GAMES, workers=1)["tasks"][name]["against"]
        found["best_response"] = scores["best_response"]["score"]
    return found


def result(name: str, baseline: str, seed: int) -> dict[str, Any]:
    folder = KEPT / name / f"{re.sub('[ :]', '-', baseline)}-{seed}"
    if not (path := folder / "result.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(found := measure(name, baseline, seed, folder)))
        print(name, baseline, seed, found, flush=True)
    return dict(json.loads(path.read_text()))


def with_interval(runs: list[dict[str, Any]]) -> str:
    scores = 100 * np.array([each["score"] for each in runs])
    return f"{scores.mean():.0f} ± {student.ppf(0.975, len(scores) - 1) * scores.std(ddof=1) / len(scores) ** 0.5:.0f}"


TABLES: dict[str, Callable[[list[dict[str, Any]]], str]] = {
    "scores": with_interval,
    "responses": lambda runs: f"{100 * runs[0]['best_response']:.0f}" if "best_response" in runs[0] else "",
    "costs": lambda runs: f"{np.median([each['seconds'] for each in runs]):.2f}",
}


def facts_of(name: str, task: Task) -> list[Any]:
    scenario = load_scenario(task.game, task.scenario, task.rules)
    sizes = scenario.setup.feature_count, len(scenario.actions), max(each.setup.rounds for each in scenario.variants)
    return [f"`{name}`", f"`{task.rules}`", task.side, *sizes]


def with_table(page: str, kind: str, rows: list[list[Any]]) -> str:
    table = "".join(f"| {' | '.join(map(str, row))} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
    return re.sub(rf"(?s)(?<=<!-- table: {kind} -->\n).*?(?=<!-- end -->)", f"\n{table}\n", page, count=1)


def publish() -> None:
    runs = {(name, each): [result(name, each, seed) for seed in SEEDS] for name in TASKS for each in AGENTS}
    page = PAGE.read_text(encoding="utf-8")
    for kind, cell in TABLES.items():
        shown = [each for each in AGENTS if any(cell(runs[name, each]) for name in TASKS)]
        rows = [[f"`{name}`", *(cell(runs[name, each]) for each in shown)] for name in TASKS]
        page = with_table(page, kind, [["Task", *(f"`{each}`" for each in shown)], *rows])
    heading = ["Task", "Rules", "Your side", "Features", "Actions", "Rounds at most"]
    page = with_table(page, "tasks", [heading, *(facts_of(name, task) for name, task in TASKS.items())])
    PAGE.write_text(page, encoding="utf-8")
    figure, steps = Figure((12, 6), layout="constrained"), np.arange(1, POINTS + 1) * STEPS / POINTS
    for axes, name in zip(figure.subplots(2, 4, sharex=True, sharey=True).flat, TASKS, strict=True):
        for learner in LEARNERS:
            curves = np.array([each["curve"] for each in runs[name, learner]])
            axes.plot(steps, curves.mean(axis=0), marker=".", label=learner)
            axes.fill_between(steps, curves.min(axis=0), curves.max(axis=0), alpha=0.2)
        axes.axhline(np.mean([each["score"] for each in runs[name, "plain"]]), color="grey", ls="--", label="plain")
        axes.set(title=name, ylim=(-0.02, 1.02), xlim=(0, None))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    figure.supxlabel("Steps of training")
    figure.supylabel("Score against plain")
    figure.savefig(CURVES, dpi=90)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", help="Measure only these, and write nothing into the manual.")
    chosen = parser.parse_args().tasks
    torch.set_num_threads(1)
    for task_name in chosen:
        for baseline_name in AGENTS:
            for number in SEEDS:
                result(task_name, baseline_name, number)
    if not chosen:
        publish()
