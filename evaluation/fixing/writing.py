"""Writes a comparison's files, and a sweep's."""

import json
from collections.abc import Sequence
from pathlib import Path

from quintain.envs.files.disk import write_atomically
from quintain.evaluation.audit.stages.play_measures import PLAY, SHARES
from quintain.evaluation.report.sentences import Entry
from quintain.evaluation.report.writing import template, write_report
from quintain.evaluation.stats.charts import sweep_chart
from quintain.evaluation.stats.spreadsheets import csv_text

STAGES = ("before", "after")
FATES = ("went", "stayed", "new", "unsettled")
COMPARISON_PAGE, COMPARISON_JSON = "comparison.html", "comparison.json"
COMPARISON_FILES = (COMPARISON_PAGE, COMPARISON_JSON, *STAGES)
SWEEP_FILES = SWEEP_CHART, SWEEP_TABLE, SWEEP_JSON = "sweep.png", "sweep.csv", "sweep.json"
SWEPT = ("plain_score", *PLAY)


def amount(name: str, value: float, sign: str = "") -> str:
    """Of one of the measures of play."""
    return (
        f"{round(100 * value, 1) + 0.0:{sign}.1f}%"
        if name in (*SHARES, "plain_score", "plain_draws")
        else f"{value:{sign}.2f}"
    )


def spelt(value: object) -> str:
    return (", ".join(map(str, value)) or "none") if isinstance(value, list) else str(value).lower()


def render_comparison(content: Entry) -> str:
    return template("comparison.html").render(report=content, fates=FATES, amount=amount, spelt=spelt)


def write_comparison(content: Entry, reports: Sequence[Entry], folder: Path) -> None:
    for stage, report in zip(STAGES, reports, strict=True):
        (folder / stage).mkdir(exist_ok=True)
        write_report(report, folder / stage)
    write_atomically(folder / COMPARISON_PAGE, render_comparison(content))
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
    write_atomically(folder / SWEEP_JSON, json.dumps(content) + "\n")
