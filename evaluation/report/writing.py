"""Writes an audit's files."""

import json
from pathlib import Path

from quintain.agents.tactics.text import tactic_file
from quintain.envs.files.disk import write_atomically
from quintain.envs.spec.scenario_form import scenario_text
from quintain.evaluation.pages.publishing import publish
from quintain.evaluation.pages.words import Entry

REPORT_FILES = JSON_FILE, PAGE_FILE = "report.json", "report.html"


def write_report(report: Entry, folder: Path) -> None:
    for number, finding in enumerate(report.get("findings", ()), 1):
        if finding["tactic"]:
            text = tactic_file(report["game"], report["game_version"], finding["tactic"])
            write_atomically(folder / f"finding-{number}.tactic", text)
        if finding["setup"]:
            write_atomically(folder / f"finding-{number}.toml", scenario_text(finding["setup"]))
    publish(report, folder)
    write_atomically(folder / JSON_FILE, json.dumps(report) + "\n")
