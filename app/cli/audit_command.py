"""quintain audit"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result, progress
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick_each

if TYPE_CHECKING:
    from quintain.evaluation.audit.lab.plan import Plan

FOUND, INTERRUPTED = 1, 130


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
    fail_on: Annotated[
        list[str] | None,
        typer.Option("--fail-on", metavar="KIND", help="Exit with 1 on this kind, any, or a failed claim."),
    ] = None,
    thresholds: options.ThresholdOption = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the same audit, which was interrupted.")] = False,
    train: options.TrainOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Search for what breaks the game, and write report.html and report.json."""
    from quintain.auditing import AuditRequest
    from quintain.cli.audit_summary import focus_summary, summary
    from quintain.envs.files.folders import claimed
    from quintain.evaluation.audit.findings.kinds import CONFIRMED, KINDS
    from quintain.evaluation.report.writing import PAGE_FILE, REPORT_FILES

    feared = pick_each(options.split(fail_on), [*KINDS, "any", "claim"], "kind of finding")
    request = AuditRequest(game, scenario, rules, options.pairs(settings), every, claims, focus)
    extras = options.audit_extras(thresholds, builds, only)
    plans = request.plans(effort, train, seed, options.workers_from(cluster, workers), agent=agent, **extras)
    loaded = plans[0].scenario
    if focus is not None and resume:
        raise InputError("a focused audit keeps nothing to resume. Run it again")
    folder = _unfinished(plans, out) if resume else out or options.new_run_folder("audit", loaded)
    try:
        with claimed(folder, REPORT_FILES), progress() as show:
            report = request.run(plans, folder, show)
    except KeyboardInterrupt:
        kept = f" The finished stages are in {folder}. To go on, add --resume."
        typer.echo(f"Interrupted.{kept * (focus is None)}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    print_result(report, summary(report) if focus is None else focus_summary(report), as_json)
    typer.echo(f"Report: {folder / PAGE_FILE}", err=as_json)
    if focus is not None:
        raise typer.Exit(FOUND if feared and report["verdict"] == "too strong" else 0)
    for finding in report["findings"]:
        if finding["verdict"] == CONFIRMED and {finding["kind"], "any"} & set(feared):
            typer.echo(f"Failing on a confirmed {finding['kind']}: {finding['title']}", err=True)
            raise typer.Exit(FOUND)
    for claim in (each for one in report.get("scenarios", [report]) for each in one["claims"] if "claim" in feared):
        if claim["verdict"] == "fails":
            typer.echo(f"Failing on a claim: {claim['says']}", err=True)
            raise typer.Exit(FOUND)


def _unfinished(plans: Sequence[Plan], out: Path | None) -> Path:
    from quintain.evaluation.audit_job import journal_for

    if out and journal_for(plans, out).resuming:
        return out
    for folder in () if out else sorted(options.RUNS.glob("audit-*"), reverse=True):
        with suppress(InputError):  # it is another audit's
            if journal_for(plans, folder).resuming:
                return folder
    raise InputError(f"{out or options.RUNS} holds no unfinished audit with these arguments")
