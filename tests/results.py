"""A small result of every kind that has a page, each made by its own command."""

import json
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

from typer.testing import CliRunner

from audits import HOSTILE, TINY
from quintain.cli import app
from quintain.envs.files.toml import toml_text
from quintain.evaluation.audit.lab import effort
from quintain.evaluation.fixing import patching

SURE = replace(TINY, survey=200, generations=3, brood=60, confirmation_fights=3000)
DUEL = {
    "game": "trinakum",
    "description": HOSTILE,
    "rounds": 12,
    "map": "....\n....",
    "units": [{"side": "red", "name": HOSTILE, "at": [1, 0]}, {"side": "blue", "name": HOSTILE, "at": [2, 0]}],
}
COMMANDS = {
    "audit": ["audit", "duel.toml", "--no-train", "--build", "kempe,brut"],
    "unequal": ["audit", "steam-thieves", "--no-train"],
    "focus": ["audit", "duel.toml", "--focus", "menace"],
    "compare": ["compare", "duel.toml", "--set", "banned=hide", "--no-train"],
    "sweep": ["sweep", "duel.toml", "blue.count=1..2", "--set", "banned=hide"],
    "patch": ["patch", "duel.toml", "--remove", "hide", "--no-train"],
    "simulate": ["simulate", "duel.toml", "--games", "200", "--fit", "blue.count=1..2", "--aim", "wins=50%"],
    "day": ["simulate", "fifth-edition", "duel", "duel", "--games", "50"],
    "rank": ["rank", "trinakum", "kempe,brut,hood", "--scenario", "duel,duel.toml", "--games", "50"],
}


@contextmanager
def small_budgets(budget=TINY):
    efforts = {name: replace(budget, name=name) for name in effort.EFFORTS}
    with (
        mock.patch.dict(effort.EFFORTS, efforts),
        mock.patch.dict(patching.TRIALS, dict.fromkeys(efforts, 3)),
        mock.patch.object(patching, "TRIAL_EFFORT", TINY),
    ):
        yield


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0 or (arguments[0] == "patch" and result.exit_code == 1), result.output
    return result.stdout


def make_results(folder):
    """In the working folder, which must be `folder`. Gives each one's page and its result."""
    (folder / "duel.toml").write_text(toml_text(DUEL), encoding="utf-8")
    made = {}
    for kind, arguments in COMMANDS.items():
        with small_budgets(SURE if kind in ("audit", "compare", "patch") else TINY):
            result = json.loads(run(*arguments, "--out", kind, "--json"))
        names = ("patch", "comparison", "sweep", "forecast", "ranking", "report")
        made[kind] = next(path for name in names if (path := folder / kind / f"{name}.html").exists()), result
    return made
