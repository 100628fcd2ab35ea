"""Writes the site. All of it is in one file, since a browser loads no modules from a folder on disk."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from quintain.agents.agent import AgentLike
from quintain.envs.files.disk import is_file, read_text
from quintain.envs.files.errors import InputError
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.pages.frames import stage_of
from quintain.exporting.library import ExportedGame
from quintain.exporting.linking import WEB
from quintain.exporting.packages import GameJob
from quintain.exporting.site.drawing import drawing_program
from quintain.workbench.portraits import CREDIT, setting_of, with_names

BOARD, SHARED = Path(str(files("quintain"))) / "board", Path(str(files("quintain.evaluation.pages")))
IMPORT = re.compile(r'(?<=from ")\.[^"]+')
CREDITS = f"{CREDIT} The page runs Brython, by Pierre Quentel, under the BSD licence."


class SiteJob(GameJob):
    kind, for_site = "site", True

    def __init__(self, scenarios: Sequence[Scenario], agent: AgentLike) -> None:
        super().__init__([scenario_from_dict(with_names(each), each.game) for each in scenarios], agent)
        self._tables = {
            named.name: {"stage": stage_of(named), **setting_of(named), "image": _picture(given)}
            for named, given in zip(self._scenarios, scenarios, strict=True)
        }
        self._drawing = drawing_program(self._scenarios)
        self.files, self.written = {"page": "index.html"}, ["index.html"]
        self.caveat = "That one file is the whole site. Open it, send it, or put it on any web host."

    def _contents(self, exported: ExportedGame) -> dict[str, bytes]:
        wasm = exported.linked("game", WEB)["game.wasm"]
        opening = {"game": self._game.name, "side": "red", "level": "normal", "seed": None, "credit": CREDITS}
        data = {"opening": opening, "tables": self._tables, "drawing": self._drawing.source}
        data |= {"game": _address(wasm, "application/wasm"), "id": hashlib.sha256(wasm).hexdigest()[:12]}
        brython = ["brython.js", *["brython_stdlib.js"] * self._drawing.needs_library]
        scripts = [SHARED / "board.js", *(Path(str(files("brython"))) / "data" / name for name in brython)]
        tags = [
            f'<script type="application/json" id="site">{_as_json(data)}</script>',
            f'<script type="importmap">{_as_json({"imports": _modules(BOARD / "site" / "main.js", {})})}</script>',
            # Or else Brython would take minutes to parse its own address.
            "<script>var __BRYTHON__ = { brython_path: location.href };</script>",
            *(f'<script src="{_address(each.read_bytes(), "text/javascript")}"></script>' for each in scripts),
            '<script type="module">import "board/site/main.js";</script>',
        ]
        head, _, _ = read_text(BOARD / "index.html").partition("<script")
        head = re.sub(r'(?<=href=")\w+\.css', lambda found: _style(found[0]), head)
        lines = [head.replace("<body>", '<body class="site">'), *tags, "</body>", "</html>"]
        return {"index.html": "\n".join(lines).encode()}


def _modules(path: Path, found: dict[str, str]) -> dict[str, str]:
    """Adds that one and all that it imports, under names that an import map can give to them."""

    def name_of(module: Path) -> str:
        return module.resolve().relative_to(BOARD.parent.resolve()).as_posix()

    if name_of(path) not in found:
        source = read_text(path)
        renamed = IMPORT.sub(lambda relative: name_of(path.parent / relative[0]), source)
        found[name_of(path)] = _address(renamed.encode(), "text/javascript")
        for relative in IMPORT.findall(source):
            _modules(path.parent / relative, found)
    return found


def _style(name: str) -> str:
    return _address((BOARD / name if (BOARD / name).exists() else SHARED / name).read_bytes(), "text/css")


def _picture(scenario: Scenario) -> str | None:
    if not (path := scenario.image):
        return None
    if not is_file(path):
        raise InputError(f"there is no picture at {path}. Put it there, or remove map_image from the scenario")
    return _address(path.read_bytes(), "image/" + path.suffix[1:].lower().replace("jpg", "jpeg"))


def _address(content: bytes, kind: str) -> str:
    return f"data:{kind}{';charset=utf-8' * kind.startswith('text')};base64,{base64.b64encode(content).decode()}"


def _as_json(value: Any) -> str:
    return json.dumps(value).replace("<", "\\u003c")  # so that no text of a user's can end the script
