"""quintain match"""

import json
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.progress import progress


def match(
    game: options.GameArgument,
    first: Annotated[str, typer.Argument(metavar="A", help=options.AGENT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help=options.AGENT_HELP)],
    games: Annotated[int, typer.Option(help="How many fights to play.")] = 1000,
    side: options.SideOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play agent A against agent B, and report how A did."""
    from quintain.api import side_number
    from quintain.envs.files.names import printable
    from quintain.evaluation.matches.match import play_match

    loaded = options.scenario_from(game, scenario, rules, settings)
    with progress() as show:
        result = play_match(
            loaded, first, second, games, side_number(side), seed, workers, lambda n: show("Playing", n / games)
        )
    if as_json:
        print(json.dumps(result))
        return
    print(printable(f"{first} against {second}, in {loaded.game.title}: {loaded.name}"))
    print(f"{'':8}{'games':>10}{'wins':>10}{'draws':>10}{'losses':>10}{'score':>8}  95% interval")
    for label, row in [*((f"as {name}", row) for name, row in result["by_side"].items()), ("in all", result)]:
        counts = "".join(f"{row[key]:>10}" for key in ("games", "wins", "draws", "losses"))
        print(f"{label:8}{counts}{row['score']:>8.1%}  {row['interval'][0]:.1%} to {row['interval'][1]:.1%}")
