"""quintain audit"""

import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.progress import progress

WIDTH = 100


def audit(
    game: options.GameArgument,
    effort: Annotated[str, typer.Option(help="How hard to look: quick, standard or deep.")] = "quick",
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    train: Annotated[
        bool | None,
        typer.Option("--train/--no-train", help="Train policies as the reference.", show_default="if installed"),
    ] = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Search for short tactics that break the game, and write report.html and report.json."""
    from quintain.evaluation.audit.plan import plan_audit
    from quintain.evaluation.audit.run import audit_scenario
    from quintain.evaluation.report.writing import PAGE_FILE, claim_report_folder, write_report

    plan = plan_audit(options.scenario_from(game, scenario, rules, settings), effort, train, seed, workers)
    folder = claim_report_folder(out or options.new_run_folder("audit", plan.scenario))
    with progress() as show:
        report = audit_scenario(plan, show)
    write_report(report, folder)
    if not as_json:
        print("\n".join(summary(report)))
    else:
        print(json.dumps(report))
    typer.echo(f"Report: {folder / PAGE_FILE}", err=as_json)


def summary(report: Mapping[str, Any]) -> Iterator[str]:
    from quintain.evaluation.report.sentences import percent

    def paragraph(text: str) -> str:
        return textwrap.fill(text, WIDTH, initial_indent="   ", subsequent_indent="   ")

    def lines(entry: Mapping[str, Any]) -> Iterator[str]:
        return (f"      {line}" for line in entry["tactic"] or ["(plain play)"])

    def scores(entry: Mapping[str, Any]) -> str:
        score, worst = percent(entry["score"]), percent(entry["worst_score"])
        return f"scores {score} against plain and {worst} against its best counter"

    yield f"\n{report['title']}\n"
    for number, finding in enumerate(report["findings"], 1):
        yield f"{number}. {finding['title']} ({finding['kind']}, {finding['verdict']})"
        yield from lines(finding)
        yield paragraph(" ".join(finding["explanation"]))
        if ban := finding["ban"]:
            yield paragraph(f"With {ban['action']} banned for both, the best found {scores(ban['next_best'])}:")
            yield from lines(ban["next_best"])
        yield ""
    if not report["findings"]:
        yield "This search found no dominant tactic, no shallow play and no stalemate.\n"
    for side in report["sides"]:
        best, whose = side["best_tactic"], "" if side["side"] == "both" else f" for {side['side']}"
        if side["lopsided"]:
            yield f"The scenario is lopsided{whose}, so tactics are hard to tell apart."
        if not any((found["side"], found["tactic"]) == (side["side"], best["tactic"]) for found in report["findings"]):
            yield f"The best short tactic found{whose} {scores(best)}:"
            yield from lines(best)
            yield ""
    budget = report["budget"]
    yield textwrap.fill(
        f"Tried {budget['tactics']:,} tactics in {budget['fights']:,} fights. {report['reference']['text']}", WIDTH
    )
