"""The audit that the editor starts. It is a process of its own, so that it can be stopped at any moment."""

import subprocess
import sys
import threading
from datetime import datetime
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import read_json, read_text
from quintain.envs.files.errors import InputError
from quintain.envs.spec.game import Game
from quintain.evaluation.pages.replay_formats import replay_in
from quintain.workbench.folder import Folder

SCENARIO, LOG, REPORT = "scenario.toml", "progress.txt", "report.json"
LONGEST_REPORT = 100_000_000  # bytes


class Audits:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._turn = folder, threading.Lock()
        self._running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, game: Game, text: str) -> str:
        """Returns the name of its folder under runs/."""
        if game.file is None and not game.module.startswith("quintain."):
            raise InputError("a game that has no file of its own is audited from Python, with quintain.audit")
        with self._turn:
            if any(each.poll() is None for each in self._running.values()):
                raise InputError("an audit is running already. Wait for it, or cancel it")
            name = f"audit-{game.name}-{datetime.now():%Y%m%d-%H%M%S-%f}"
            self._folder.save(f"runs/{name}/{SCENARIO}", text, None)
            home = self.home_of(name)
            scenario = [game.file or game.name, "--scenario", self._folder.name_of(home / SCENARIO)]
            options = ["--effort", "quick", "--no-train", "--out", self._folder.name_of(home)]
            command = [sys.executable, "-P", "-m", "quintain", "audit", *map(str, scenario), *options]
            with (home / LOG).open("wb") as log:
                self._running[name] = subprocess.Popen(
                    command, cwd=self._folder.root, stdout=subprocess.DEVNULL, stderr=log
                )
        return name

    def home_of(self, name: str) -> Path:
        if not (home := self._folder.path(f"runs/{name}")).joinpath(SCENARIO).is_file():
            raise InputError("there is no such audit")
        return home

    def cancel(self, name: str | None = None) -> None:
        """By default, any that is running."""
        for process in (each for key, each in list(self._running.items()) if name in (None, key)):
            process.terminate()
            process.wait()

    def standing(self, name: str) -> dict[str, Any]:
        is_running = name in self._running and self._running[name].poll() is None
        latest = ["Starting", *read_text(self._file(name, LOG)).strip().splitlines()][-1]
        if is_running or not self._file(name, REPORT).is_file():
            has_failed = name in self._running and (self._running[name].returncode or 0) > 0
            return {"state": "running" if is_running else "failed" if has_failed else "stopped", "progress": latest}
        findings = [{"title": each["title"], "number": number} for number, each in self._findings(name).items()]
        return {"state": "done", "progress": "", "findings": findings}

    def moment(self, name: str, number: int) -> dict[str, Any]:
        """A finding's replay up to just before its trick, and the side that plays that."""
        if not (finding := self._findings(name).get(number)):
            raise InputError("that finding has no replay")
        shown, replay = finding["replay"], replay_in(self._report(name), number + 1, name)
        played = shown["turn"]["frame"] - 1 if shown.get("turn") else 0
        return {"start": replay["start"], "side": shown["side"], "actions": replay["actions"][:played]}

    def _report(self, name: str) -> Any:
        return read_json(self._file(name, REPORT), LONGEST_REPORT)

    def _findings(self, name: str) -> dict[int, Any]:
        return {number: each for number, each in enumerate(self._report(name)["findings"]) if each["replay"]}

    def _file(self, name: str, file: str) -> Path:
        return self._folder.path(self._folder.name_of(self.home_of(name)) + f"/{file}")
