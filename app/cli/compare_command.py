"""quintain compare"""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.progress import progress
from quintain.envs.files.errors import InputError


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
    from quintain.cli.working import workers_for
    from quintain.envs.files.disk import claim_folder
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
    limits, wanted = options.pairs(thresholds, "--threshold"), options.split(only) or builds
    plans = [
        plan_audit(
            each,
            effort,
            train,
            seed,
            workers_for(cluster, workers),
            thresholds=limits,
            builds=wanted,
            questions=questions_about(each),
        )
        for each in scenarios
    ]
    folder = claim_folder(out or options.new_run_folder("compare", scenarios[0]), COMPARISON_FILES)
    with progress() as show:
        reports = audit_both(plans, show)
    write_comparison(content := comparison(scenarios, reports), reports, folder)
    print(json.dumps(content) if as_json else "\n".join(_summary(content)))
    typer.echo(f"Comparison: {folder / COMPARISON_PAGE}", err=as_json)


def _summary(content: Mapping[str, Any]) -> Iterator[str]:
    from quintain.evaluation.audit.findings.kinds import CONFIRMED
    from quintain.evaluation.fixing.comparing import FATES
    from quintain.evaluation.fixing.writing import amount, spelt

    yield f"\n{content['title']}\n"
    yield from (f"{each['setting']}: {spelt(each['before'])} -> {spelt(each['after'])}" for each in content["rules"])
    yield "" if content["changed"] else "No change was found.\n"
    for each in sorted(content["findings"], key=lambda each: FATES.index(each["fate"])):
        told = next(one for one in (each["after"], each["before"]) if one and one["verdict"] == CONFIRMED)
        yield f"{each['fate'].capitalize():10} {told['title']} ({each['kind']})"
    for claim in (each for each in content["claims"] if each["before"] != each["after"]):
        yield f"{'Claim':10} {claim['says']} ({claim['before']} -> {claim['after']})"
    yield f"\n{'Between the best players':26}{'before':>8}{'after':>8}{'change':>9}  95% interval"
    for each in content["play"]:
        before, after = (amount(each["name"], each[stage]["value"]) for stage in ("before", "after"))
        change, low, high = (
            amount(each["name"], n, "+") for n in (each["change"]["value"], *each["change"]["interval"])
        )
        yield f"{each['title']:26}{before:>8}{after:>8}{change:>9}  {low} to {high}"
    yield ""
