"""Commands that a reader can run as they are written, and the files that they need."""

import os
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from quintain.agents.tactics.text import tactic_file
from quintain.envs.files.disk import is_file
from quintain.envs.files.errors import QuintainError
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, stored_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.scenario_form import scenario_text
from quintain.evaluation.pages.words import Entry, spelt


def source_of(scenario: Scenario) -> dict[str, Any]:
    """How a command can name it: by its game's file, if any, and by its name or file and a preset if that is enough."""
    game = scenario.game
    source = {"game_file": _as_typed(game.file), "scenario": None, "file": None, "rules": None}
    is_shipped = scenario.name in game.scenarios and scenario.file in (None, game.scenarios[scenario.name])
    key, name = ("scenario", scenario.name) if is_shipped else ("file", _as_typed(scenario.file))
    for preset in [None, *game.presets] if name else []:
        with suppress(QuintainError):
            if load_scenario(game, name, preset).to_dict() == scenario.to_dict():
                return source | {key: name, "rules": preset}
    return source


def _as_typed(path: Path | None) -> str | None:
    if path and path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return _no_flag(str(path)) if path else None


def _no_flag(path: str) -> str:
    return f"{os.curdir}{os.sep}{path}" if path.startswith("-") else path


class Commands:
    """Paths start with `folder` as the user gave it, so the commands run from where the report was made."""

    def __init__(self, report: Entry, folder: Path, game_file: str | None = None) -> None:
        self._report, self._folder = report, folder
        source = report.get("source") or next((each.get("source") for each in report.get("scenarios", ())), None) or {}
        self._game_file = game_file or source.get("game_file")
        self.files: dict[str, str] = {}

    @property
    def game(self) -> str | None:
        """None for a game that was defined in a notebook."""
        return self._report["game"] if self._report["game"] in GAMES else self._game_file

    def path(self, name: str) -> str:
        return _no_flag(str(self._folder / name))

    def has(self, name: str) -> bool:
        """Whether that file lies beside the page, so that a link or a command can name it."""
        return (self._folder / name).is_file()

    def file(self, name: str, text: str) -> str:
        self.files[name] = text
        return self.path(name)

    def tactic(self, name: str, lines: list[str]) -> str:
        return self.file(name, tactic_file(self._report["game"], self._report["game_version"], lines))

    def scenario_file(self, name: str, setup: Entry) -> str:
        with suppress(QuintainError):  # an earlier version may have meant something else by a key
            setup = stored_scenario(setup).to_dict()
        return self.file(name, scenario_text(setup))

    def scenario(self, holder: Entry, name: str) -> list[str]:
        """The arguments that name the scenario of a report, or of a part of one. Empty if it does not say."""
        source, game = holder.get("source") or {}, self.game
        rules = ["--rules", source["rules"]] if source.get("rules") else []
        if game and source.get("scenario"):
            return [game, "--scenario", source["scenario"], *rules]
        if not (game and holder.get("setup")):
            return []
        is_at_hand = source.get("file") and is_file(source["file"])
        words = [source["file"], *rules] if is_at_hand else [self.scenario_file(name, holder["setup"])]
        return words if game in GAMES else [game, "--scenario", *words]


def command(verb: str, subject: list[str], *arguments: str) -> str:
    words = ["quintain", verb, *subject, *arguments]
    return "" if not subject else subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def setting(name: str, value: object) -> list[str]:
    return ["--set", f"{name}={','.join(map(str, value)) if isinstance(value, list) else spelt(value)}"]


def more_effort(effort: str) -> list[str]:
    """Empty at the greatest."""
    return [] if effort == "deep" else ["--effort", "deep" if effort == "standard" else "standard"]
