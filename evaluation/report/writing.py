"""Writes a report's files."""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from quintain.agents.tactics.text import tactic_file
from quintain.envs.files.disk import write_atomically
from quintain.envs.spec.scenario_form import scenario_text
from quintain.evaluation.report.sentences import listed, percent, points

REPORT_FILES = JSON_FILE, PAGE_FILE = "report.json", "report.html"


def write_report(report: Mapping[str, Any], folder: Path) -> None:
    for number, finding in enumerate(report["findings"], 1):
        if finding["tactic"]:
            text = tactic_file(report["game"], report["game_version"], finding["tactic"])
            write_atomically(folder / f"finding-{number}.tactic", text)
        if finding["setup"]:
            write_atomically(folder / f"finding-{number}.toml", scenario_text(finding["setup"]))
    write_atomically(folder / PAGE_FILE, render_page(report))
    write_atomically(folder / JSON_FILE, json.dumps(report) + "\n")


def render_page(report: Mapping[str, Any]) -> str:
    return template("page.html").render(report=report)


def _abridged(frames: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A token that is as it was in the frame before becomes 0, which replay.js puts back."""
    shown = [dict(frames[0])]
    for before, frame in pairwise(frames):
        pairs = zip_longest(frame["tokens"], before["tokens"][: len(frame["tokens"])])
        shown.append({**frame, "tokens": [0 if token == old else token for token, old in pairs]})
    return shown


def template(name: str) -> Template:
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(percent=percent, points=points, listed=listed, thousands="{:,}".format)
    environment.filters["abridged"] = _abridged
    environment.tests["startingwith"] = str.startswith
    return environment.get_template(name)
