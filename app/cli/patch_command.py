"""quintain patch"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.progress import progress

NONE_FOUND = 1
MOST_TRIALS, FAILURES_TOLD = 10_000, 8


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
    from quintain.cli.working import workers_for
    from quintain.envs.files.disk import claim_folder
    from quintain.envs.files.names import whole_number
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.patch_job import PATCH_FILES, checked_names, run_patch

    loaded, limits = options.scenario_from(game, scenario, rules, settings), options.pairs(thresholds, "--threshold")
    plan = plan_audit(
        loaded,
        effort,
        train,
        seed,
        workers_for(cluster, workers),
        thresholds=limits,
        builds=options.split(only) or builds,
    )
    names = checked_names(plan, options.split(remove))
    trials = None if trials is None else whole_number(trials, 1, MOST_TRIALS, "--trials")
    folder = claim_folder(out or options.new_run_folder("patch", loaded), PATCH_FILES)
    with progress() as show:
        result = run_patch(plan, names, trials, folder, show)
    print(json.dumps(result) if as_json else "\n".join(_summary(result, folder)))
    raise typer.Exit(NONE_FOUND if result["targets"] and not result["patch"] else 0)


def _summary(result: Mapping[str, Any], folder: Path) -> Iterator[str]:
    from quintain.evaluation.fixing.patch_job import JSON_FILE, RULES_FILE
    from quintain.evaluation.fixing.writing import COMPARISON_PAGE, spelt
    from quintain.evaluation.report.sentences import points

    yield f"\n{result['title']}\n"
    if not result["targets"]:
        yield f"The audit confirmed nothing {'of that name ' * bool(result['remove'])}to remove."
        return
    yield from ["To remove:", *(f"  {title}" for title in result["targets"]), ""]
    if failed := [each for each in result["tried"] if each["faults"]]:
        yield f"Of {len(result['tried'])} attempts, {len(failed)} failed. Among them:"
    for each in failed[:FAILURES_TOLD]:
        changes = ", ".join(f"{one['setting']} = {spelt(one['value'])}" for one in each["changes"])
        yield f"  {changes} leaves {', '.join(each['faults'])}"
    if not (found := result["patch"]):
        yield "\nNo patch was found. More --trials might find one, or the game may need a new setting."
        yield f"What was tried: {folder / JSON_FILE}"
        return
    yield "\nThe patch:"
    for each in found["changes"]:
        yield f"  {each['setting']} = {spelt(each['after'])}, not {spelt(each['before'])}. {each['meaning']}"
    for name, worth in found["worths"].items():
        yield f"Using {name} is now worth {points(worth['value'])} over the basic actions."
    if found["worths"] and not found["keeps_options"]:
        yield "No patch was found that leaves it worth using here."
    yield f"\nA fresh audit, with seed {found['audit_seed']}, confirms none of those and nothing worse."
    yield from (f"  {'New' if each['new'] else 'Still there'}: {each['title']}" for each in found["remaining"])
    yield f"\nComparison: {folder / COMPARISON_PAGE}\nTo play with it: --rules {folder / RULES_FILE}"
