"""quintain tournament"""

import json
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.progress import progress


def tournament(
    game: options.GameArgument,
    agents: Annotated[
        list[str] | None, typer.Argument(help=options.AGENT_HELP, show_default="random plain search")
    ] = None,
    games: Annotated[int, typer.Option(help="Fights for each pairing, half from each seat.")] = 200,
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play every agent against every other, and write ratings, CSV files and a heat map."""
    from quintain.cli.working import workers_for
    from quintain.envs.files.disk import claim_folder
    from quintain.evaluation.matches.tournament import FILES, Tournament, write_tournament

    loaded, cores = options.scenario_from(game, scenario, rules, settings), workers_for(cluster, workers)
    contest = Tournament(loaded, agents or ("random", "plain", "search"), games, seed)
    folder = claim_folder(out or options.new_run_folder("tournament", loaded), FILES)
    with progress() as show:
        show("Playing", 0)
        report = contest.play(cores, lambda done: show("Playing", done))
    write_tournament(report, folder)
    if as_json:
        print(json.dumps(report))
    else:
        width = max(len(each["name"]) for each in report["agents"]) + 2
        print(f"{'':{width}}{'rating':>7}  {'95% interval':<16}{'Nash':>5}")
        for each in report["agents"]:
            interval = "{:.0f} to {:.0f}".format(*each["interval"])
            print(f"{each['name']:{width}}{each['rating']:>7.0f}  {interval:<16}{each['nash']:>5.0%}")
        for circle in report["cycles"]:
            print(f"A cycle, which ratings cannot show: {' beats '.join([*circle, circle[0]])}.")
    typer.echo(f"Tables and heat map: {folder}", err=as_json)
