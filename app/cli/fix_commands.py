"""From finding to fix: quintain compare, sweep and patch."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quintain.cli import options, resuming
from quintain.cli.showing import HTML, FormatOption, Showing
from quintain.envs.files.errors import InputError

if TYPE_CHECKING:
    from quintain.envs.scenarios.scenario import Scenario
    from quintain.evaluation.fixing.comparing import Comparison
    from quintain.evaluation.fixing.patch_job import PatchJob
    from quintain.evaluation.fixing.sweeping import Sweep

AXIS_HELP = "One or two of: a house rule, a scenario's key, or a side's or unit's key, such as blue.count=1..8."
NONE_FOUND = 1


def compare(
    game: options.GameArgument,
    rule_sets: Annotated[
        list[str] | None, typer.Argument(metavar="[[BEFORE] AFTER]", help="Presets, or files of house rules.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A house rule for AFTER only. Repeatable.")
    ] = None,
    rules: Annotated[str | None, typer.Option("--rules", help="For whichever of the two is not named.")] = None,
    scenario: options.ScenarioOption = None,
    effort: options.EffortOption = "quick",
    builds: options.BuildsOption = False,
    only: options.BuildOption = None,
    counters: options.CounterOption = None,
    thresholds: options.ThresholdOption = None,
    train: options.TrainOption = None,
    out: options.OutOption = None,
    resume: options.ResumeOption = False,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
    form: FormatOption = HTML,
) -> None:
    """Audit two rule sets, and show which findings went, stayed or are new, and how play moved."""
    from quintain.evaluation.fixing.comparing import Comparison

    showing = Showing("comparison", as_json, form)
    if len(named := rule_sets or []) > 2 or not (named or settings) or (rules and len(named) == 2):
        raise InputError(
            "name one or two rule sets, or give a change with --set, as in: compare GAME as-written patched"
        )
    first, second = [rules, rules, *named][-2:]
    scenarios = [options.scenario_from(game, scenario, *each) for each in [(first, None), (second, settings)]]
    extras, pool = options.audit_extras(thresholds, builds, only, counters), options.workers_from(cluster, workers)
    _run(Comparison.of(scenarios, effort, train, seed, pool, **extras), scenarios[0], out, resume, showing)


def sweep(
    game: options.GameArgument,
    axes: Annotated[list[str], typer.Argument(metavar="NAME=VALUES...", help=AXIS_HELP)],
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    effort: options.EffortOption = "quick",
    train: Annotated[bool, typer.Option("--train/--no-train", help="Also train a policy at each point.")] = False,
    out: options.OutOption = None,
    resume: options.ResumeOption = False,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
    form: FormatOption = HTML,
) -> None:
    """Try one or two settings over a range, and write a plot and a CSV. Says which value makes a fair fight."""
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.sweeping import Sweep

    showing = Showing("sweep", as_json, form)
    loaded = options.scenario_from(game, scenario, rules, settings)
    planned = Sweep(plan_audit(loaded, effort, train, seed, options.workers_from(cluster, workers)), axes)
    _run(planned, loaded, out, resume, showing)


def patch(
    game: options.GameArgument,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="An option, or a kind of finding. Repeatable.", show_default="the worst"),
    ] = None,
    trials: Annotated[int | None, typer.Option(help="How many patches to try.", show_default="by effort")] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    effort: options.EffortOption = "quick",
    builds: options.BuildsOption = False,
    only: options.BuildOption = None,
    counters: options.CounterOption = None,
    thresholds: options.ThresholdOption = None,
    train: options.TrainOption = None,
    out: options.OutOption = None,
    resume: options.ResumeOption = False,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
    form: FormatOption = HTML,
) -> None:
    """Search for the smallest change that removes a finding, and write it as house rules. Exits with 1 if none does."""
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.patch_job import PatchJob

    showing = Showing("patch", as_json, form)
    loaded = options.scenario_from(game, scenario, rules, settings)
    extras = options.audit_extras(thresholds, builds, only, counters)
    plan = plan_audit(loaded, effort, train, seed, options.workers_from(cluster, workers), **extras)
    result = _run(PatchJob(plan, options.split(remove), trials), loaded, out, resume, showing)
    raise typer.Exit(NONE_FOUND if result["targets"] and not result["patch"] else 0)


def _run(
    job: "Comparison | Sweep | PatchJob", scenario: "Scenario", out: Path | None, resume: bool, showing: Showing
) -> dict[str, Any]:
    folder = resuming.folder_for(job.name, scenario, out, job.journal if resume else None)
    with resuming.interruptible(folder, showing.besides(job.files)) as show:
        result = job.run(folder, show)
    showing.show(result, folder)
    return result
