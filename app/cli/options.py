"""The arguments that commands share."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quintain.cli.output import keep_ray_off_stdout
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import checked_seed, plain_name, shown, whole_number

if TYPE_CHECKING:
    from quintain.agents.arena.workers import Workers
    from quintain.envs.scenarios.scenario import Scenario
    from quintain.training.settings import Settings

RUNS = Path("runs")

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="A game's name or Python file, or a scenario file.")]
ScenarioOption = Annotated[str | None, typer.Option("--scenario", help="A shipped scenario's name, or a file.")]
RulesOption = Annotated[str | None, typer.Option("--rules", help="A preset's name, or a file of house rules.")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A house rule, such as banned=hide. Repeatable.")
]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same result.")]
WorkersOption = Annotated[int | None, typer.Option("--workers", help="How many cores to use.", show_default="all")]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play the fights on this Ray cluster.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
OutOption = Annotated[
    Path | None, typer.Option("--out", help="Where to write.", show_default="a new folder under runs/")
]
SideOption = Annotated[str | None, typer.Option("--side", help="Play only red, or only blue.", show_default="both")]
StepsOption = Annotated[
    int | None, typer.Option("--steps", help="How many decisions to learn from.", show_default="1500000")
]
ConfigOption = Annotated[Path | None, typer.Option("--config", help="A TOML file of training settings.")]
EffortOption = Annotated[str, typer.Option("--effort", help="How hard to look: quick, standard or deep.")]
BuildsOption = Annotated[bool, typer.Option("--builds", help="Also compare the game's builds.")]
BuildOption = Annotated[
    list[str] | None, typer.Option("--build", metavar="NAME", help="Compare only these builds. Repeatable.")
]
CounterOption = Annotated[
    list[str] | None,
    typer.Option(
        "--counter", metavar="FILE", help="Your tactic, policy or model that may answer a finding. Repeatable."
    ),
]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Go on with the same command, which was interrupted.")]
ThresholdOption = Annotated[
    list[str] | None, typer.Option("--threshold", metavar="NAME=VALUE", help="Such as burst=0.4. Repeatable.")
]
TrainOption = Annotated[
    bool | None,
    typer.Option("--train/--no-train", help="Train policies as the reference.", show_default="if installed"),
]
AGENT_HELP = (
    "random, plain, trained, easy, normal, hard, expert, search, search:100ms, or a tactic, policy, ONNX or SB3 file."
)


def training_settings(config: Path | None, steps: int | None, seed: int | None) -> Settings:
    from quintain.envs.files.forms import keyed
    from quintain.envs.files.toml import read_toml
    from quintain.training.settings import read_settings

    given = {} if steps is None else {"steps": whole_number(steps, 1, 10**12, "steps")}
    given |= {} if seed is None else {"seed": checked_seed(seed)}
    return read_settings((keyed(read_toml(config)) if config else {}) | given, str(config))


def scenario_from(game: str, scenario: str | None, rules: str | None, settings: list[str] | None) -> Scenario:
    from quintain.envs.loading.scenarios import load_scenario

    loaded = load_scenario(game, scenario, rules, pairs(settings))
    for warning in loaded.warnings:
        typer.echo(f"Note: {warning}", err=True)
    return loaded


def workers_from(cluster: str | None, count: int | None) -> Workers:
    from quintain.agents.arena.cluster import workers_on

    if cluster is not None:
        keep_ray_off_stdout()
    return workers_on(cluster, count)


def audit_extras(
    thresholds: list[str] | None, builds: bool, only: list[str] | None, counters: list[str] | None
) -> dict[str, Any]:
    """As keyword arguments for `plan_audit`."""
    return {"thresholds": pairs(thresholds, "--threshold"), "builds": split(only) or builds, "counters": counters or ()}


def split(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def pairs(settings: list[str] | None, option: str = "--set") -> dict[str, str]:
    house_rules: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"{option} takes NAME=VALUE, not {shown(setting)}")
        name, value = plain_name(name), re.sub(r"""[\[\]"']""", "", value).strip()
        adds = name in house_rules and name.startswith("banned")
        house_rules[name] = f"{house_rules[name]},{value}" if adds else value
    return house_rules


def out_folder(out: Path | None, job: str, scenario: Scenario, files: Collection[str]) -> AbstractContextManager[Path]:
    """The one given, or else a new one under runs/. Those files would replace nothing, and are this job's alone."""
    from quintain.envs.files.folders import claimed

    return claimed(out or new_run_folder(job, scenario), files)


def new_run_folder(job: str, scenario: Scenario) -> Path:
    return new_folder(f"{job}-{scenario.game.name}-{scenario.name[:60]}")


def new_folder(name: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", f"{name}-{datetime.now():%Y%m%d-%H%M%S}")
    folder, attempts = RUNS / stem, count(2)
    while True:
        try:
            folder.mkdir(parents=True)
            return folder
        except OSError as error:
            if not folder.is_dir():
                problem = f"cannot make the folder {folder}: {error.strerror}"
                raise InputError(f"{problem}. Choose another with --out") from None
        folder = RUNS / f"{stem}-{next(attempts)}"
