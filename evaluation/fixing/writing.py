"""Writes a comparison's files, and a sweep's."""

import json
from collections.abc import Sequence
from pathlib import Path

from quintain.envs.files.disk import write_atomically
from quintain.evaluation.audit.stages.play_measures import PLAY
from quintain.evaluation.pages.comparison_document import STAGES
from quintain.evaluation.pages.publishing import publish
from quintain.evaluation.pages.words import Entry
from quintain.evaluation.report.writing import write_report
from quintain.evaluation.stats.charts import sweep_chart
from quintain.evaluation.stats.spreadsheets import csv_text

COMPARISON_PAGE, COMPARISON_JSON = "comparison.html", "comparison.json"
COMPARISON_FILES = (COMPARISON_PAGE, COMPARISON_JSON, *STAGES)
SWEEP_CHART, SWEEP_TABLE, SWEEP_JSON = "sweep.png", "sweep.csv", "sweep.json"
SWEEP_FILES = (SWEEP_CHART, SWEEP_TABLE, SWEEP_JSON, "sweep.html")
SWEPT = ("plain_score", *PLAY)


def write_comparison(content: Entry, reports: Sequence[Entry], folder: Path) -> None:
    for stage, report in zip(STAGES, reports, strict=True):
        (folder / stage).mkdir(exist_ok=True)
        write_report(report, folder / stage)
    publish(content, folder)
    write_atomically(folder / COMPARISON_JSON, json.dumps(content) + "\n")


def write_sweep(content: Entry, folder: Path) -> None:
    heading = [
        *content["axes"],
        *(name + end for name in SWEPT for end in ("", "_low", "_high")),
        "best_tactics",
        "plain_draws",
    ]
    rows = []
    for point in content["points"]:
        figures = [number for name in SWEPT for number in (point[name]["value"], *point[name]["interval"])]
        tactics = [f"{side}: {'; '.join(lines) or 'plain'}" for side, lines in point["best_tactics"].items()]
        rows.append(
            [*point["at"].values(), *figures, " | ".join(tactics), point.get("plain_draws", {}).get("value", "")]
        )
    write_atomically(folder / SWEEP_TABLE, csv_text([heading, *rows]))
    write_atomically(folder / SWEEP_CHART, sweep_chart(content, {"plain_score": "Red's score, in plain play", **PLAY}))
    publish(content, folder)
    write_atomically(folder / SWEEP_JSON, json.dumps(content) + "\n")
