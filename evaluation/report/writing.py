"""Writes a report's files."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from quintain.agents.tactic_text import tactic_file
from quintain.envs.files import FilePath, claim_folder, write_atomically
from quintain.evaluation.report.sentences import percent

JSON_FILE, PAGE_FILE = "report.json", "report.html"


def claim_report_folder(folder: FilePath) -> Path:
    return claim_folder(Path(folder), [JSON_FILE, PAGE_FILE])


def write_report(report: Mapping[str, Any], folder: Path) -> None:
    write_atomically(folder / JSON_FILE, json.dumps(report, indent=1) + "\n")
    write_atomically(folder / PAGE_FILE, render_page(report))
    for number, finding in enumerate(report["findings"], 1):
        if finding["tactic"]:
            text = tactic_file(report["game"], report["game_version"], finding["tactic"])
            write_atomically(folder / f"finding-{number}.tactic", text)


def render_page(report: Mapping[str, Any]) -> str:
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["percent"] = percent
    return environment.get_template("page.html").render(report=report)
