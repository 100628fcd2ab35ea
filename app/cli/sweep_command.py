"""quintain sweep"""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.progress import progress

AXIS_HELP = "One or two of: a house rule, a scenario's key, or a side's or unit's key, such as blue.count=1..8."
COLUMNS = {"score": "red", "plain_score": "if plain", "first_mover": "first", "draws": "draws", "rounds": "rounds"}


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
    from quintain.cli.working import workers_for
    from quintain.envs.files.disk import claim_folder
    from quintain.evaluation.audit.lab.plan import plan_audit
    from quintain.evaluation.fixing.sweeping import Sweep
    from quintain.evaluation.fixing.writing import SWEEP_FILES, write_sweep

    loaded = options.scenario_from(game, scenario, rules, settings)
    planned = Sweep(plan_audit(loaded, effort, train, seed, workers_for(cluster, workers)), axes)
    folder = claim_folder(out or options.new_run_folder("sweep", loaded), SWEEP_FILES)
    with progress() as show:
        content = planned.run(show)
    write_sweep(content, folder)
    print(json.dumps(content) if as_json else "\n".join(_summary(content)))
    typer.echo(f"Plot and table: {folder}", err=as_json)


def _summary(content: Mapping[str, Any]) -> Iterator[str]:
    from quintain.evaluation.fixing.writing import amount, spelt

    rows = [[*content["axes"], *COLUMNS.values()]]
    for point in content["points"]:
        rows.append([*map(spelt, point["at"].values()), *(amount(name, point[name]["value"]) for name in COLUMNS)])
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    yield f"\n{content['title']}\n"
    yield from ("".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    yield "\nScores are red's and the first mover's when both sides adapt, and red's if both play plainly.\n"
    for players, best in (content["fairest"] or {}).items():
        place = ", ".join(f"{name} = {spelt(value)}" for name, value in best["at"].items())
        start = "a fair fight is" if best["fair"] else "none is fair, and the nearest is"
        yield f"With {players} players {start} {place}: red scores {amount('score', best['value'])}."
