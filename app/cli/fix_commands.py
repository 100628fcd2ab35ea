"""From finding to fix: quintain compare, sweep and patch."""

from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result, progress
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import whole_number

AXIS_HELP = "One or two of: a house rule, a scenario's key, or a side's or unit's key, such as blue.count=1..8."
NONE_FOUND = 1
MOST_TRIALS = 10_000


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
    thresholds: options.ThresholdOption = None,
    train: options.TrainOption = None,
    out: options.OutOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Audit two rule sets, and show which findings went, stayed or are new, and how play moved."""
    from quintain.cli.fix_summaries import comparison_summary
    from quintain.evaluation.audit.lab.claim_questions import questions_about
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.comparing import audit_both, comparison
    from quintain.evaluation.fixing.writing import COMPARISON_FILES, COMPARISON_PAGE, write_comparison

    if len(named := rule_sets or []) > 2 or not (named or settings) or (rules and len(named) == 2):
        raise InputError(
            "name one or two rule sets, or give a change with --set, as in: compare GAME as-written patched"
        )
    first, second = [rules, rules, *named][-2:]
    scenarios = [options.scenario_from(game, scenario, *each) for each in [(first, None), (second, settings)]]
    extras, pool = options.audit_extras(thresholds, builds, only), options.workers_from(cluster, workers)
    plans = [plan_audit(one, effort, train, seed, pool, questions=questions_about(one), **extras) for one in scenarios]
    with options.out_folder(out, "compare", scenarios[0], COMPARISON_FILES) as folder:
        with progress() as show:
            reports = audit_both(plans, show)
        write_comparison(content := comparison(scenarios, reports), reports, folder)
    print_result(content, comparison_summary(content), as_json)
    typer.echo(f"Comparison: {folder / COMPARISON_PAGE}", err=as_json)


def sweep(
    game: options.GameArgument,
    axes: Annotated[list[str], typer.Argument(metavar="NAME=VALUES...", help=AXIS_HELP)],
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    effort: options.EffortOption = "quick",
    train: Annotated[bool, typer.Option("--train/--no-train", help="Also train a policy at each point.")] = False,
    out: options.OutOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Try one or two settings over a range, and write a plot and a CSV. Says which value makes a fair fight."""
    from quintain.cli.fix_summaries import sweep_summary
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.sweeping import Sweep
    from quintain.evaluation.fixing.writing import SWEEP_FILES, write_sweep

    loaded = options.scenario_from(game, scenario, rules, settings)
    planned = Sweep(plan_audit(loaded, effort, train, seed, options.workers_from(cluster, workers)), axes)
    with options.out_folder(out, "sweep", loaded, SWEEP_FILES) as folder:
        with progress() as show:
            content = planned.run(show)
        write_sweep(content, folder)
    print_result(content, sweep_summary(content), as_json)
    typer.echo(f"Plot and table: {folder}", err=as_json)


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
    thresholds: options.ThresholdOption = None,
    train: options.TrainOption = None,
    out: options.OutOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Search for the smallest change that removes a finding, and write it as house rules. Exits with 1 if none does."""
    from quintain.cli.fix_summaries import patch_summary
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.patch_job import PATCH_FILES, checked_names, run_patch

    loaded = options.scenario_from(game, scenario, rules, settings)
    extras = options.audit_extras(thresholds, builds, only)
    plan = plan_audit(loaded, effort, train, seed, options.workers_from(cluster, workers), **extras)
    names = checked_names(plan, options.split(remove))
    trials = None if trials is None else whole_number(trials, 1, MOST_TRIALS, "--trials")
    with options.out_folder(out, "patch", loaded, PATCH_FILES) as folder, progress() as show:
        result = run_patch(plan, names, trials, folder, show)
    print_result(result, patch_summary(result, folder), as_json)
    raise typer.Exit(NONE_FOUND if result["targets"] and not result["patch"] else 0)
