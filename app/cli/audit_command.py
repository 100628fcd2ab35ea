"""quintain audit"""

from __future__ import annotations

import sys
from functools import partial
from typing import Annotated, Any

import typer

from quintain.cli import options, resuming
from quintain.cli.showing import HTML, FormatOption, Showing
from quintain.envs.files.names import pick_each

FOUND = 1


def audit(
    game: options.GameArgument,
    effort: options.EffortOption = "quick",
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    focus: Annotated[
        str | None, typer.Option(metavar="NAME", help="Judge only this feature, item, spell, action, build or monster.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every shipped scenario, and the builds.")] = False,
    builds: options.BuildsOption = False,
    only: options.BuildOption = None,
    claims: Annotated[
        bool, typer.Option("--claims", help="Also test the game's claims about other scenarios.")
    ] = False,
    agent: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also judge your own tactic, policy or model.")
    ] = None,
    counters: options.CounterOption = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option("--fail-on", metavar="KIND", help="Exit with 1 on this kind, any, or a failed claim."),
    ] = None,
    thresholds: options.ThresholdOption = None,
    resume: options.ResumeOption = False,
    train: options.TrainOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
    form: FormatOption = HTML,
) -> None:
    """Search for what breaks the game, and write report.html and report.json."""
    from quintain.auditing import AuditRequest
    from quintain.evaluation.audit.findings.kinds import CONFIRMED, KINDS
    from quintain.evaluation.report.content import every_finding
    from quintain.evaluation.report.writing import REPORT_FILES

    showing = Showing("report", as_json, form)
    feared = pick_each(options.split(fail_on), [*KINDS, "any", "claim"], "kind of finding")
    request = AuditRequest(game, scenario, rules, options.pairs(settings), every, claims, focus)
    extras = options.audit_extras(thresholds, builds, only, counters)
    plans = request.plans(effort, train, seed, options.workers_from(cluster, workers), agent=agent, **extras)
    folder = resuming.folder_for("audit", plans[0].scenario, out, partial(request.journal, plans) if resume else None)
    with resuming.interruptible(folder, showing.besides(REPORT_FILES)) as show:
        report = request.run(plans, folder, _tell_provisional, show)
    showing.show(report, folder)
    if focus is not None:
        raise typer.Exit(FOUND if feared and report["verdict"] == "too strong" else 0)
    for finding in every_finding(report):
        if finding["verdict"] == CONFIRMED and {finding["kind"], "any"} & set(feared):
            typer.echo(f"Failing on a confirmed {finding['kind']}: {finding['title']}", err=True)
            raise typer.Exit(FOUND)
    for claim in (each for one in report.get("scenarios", [report]) for each in one["claims"] if "claim" in feared):
        if claim["verdict"] == "fails":
            typer.echo(f"Failing on a claim: {claim['says']}", err=True)
            raise typer.Exit(FOUND)


def _tell_provisional(finding: dict[str, Any]) -> None:
    lines = [
        f"Provisional, in {finding['scenario']}: {finding['title']}.",
        *(f"      {line}" for line in finding["tactic"]),
    ]
    print("\n".join(lines), file=sys.stderr, flush=True)
