"""For research: quintain benchmark and record."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from quintain import research
from quintain.cli import options
from quintain.cli.output import print_result, progress
from quintain.envs.files.names import printable

OPPONENTS = {"perfect": "perfect play", "best_response": "a best response"}


def benchmark(
    agent: Annotated[str, typer.Argument(help=f"{options.AGENT_HELP} In a path, {{task}} stands for each task.")],
    tasks: Annotated[
        list[str] | None,
        typer.Option("--task", help="A task's name. Repeatable.", show_default="all that the agent fits"),
    ] = None,
    games: Annotated[int, typer.Option(help="Fights against each opponent.")] = research.GAMES,
    steps: Annotated[int, typer.Option(help="How long a best response trains. 0 leaves it out.")] = research.STEPS,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Score an agent on the frozen tasks, against fixed opponents, a best response and perfect play."""
    with progress() as show:
        result = research.run_benchmark(
            agent, tasks, games, steps, seed, workers, lambda name, done: show(f"Playing {name}", done)
        )
    print_result(result, _tables(result), as_json)


def _tables(result: Mapping[str, Any]) -> Iterator[str]:
    yield f"The scores of {printable(result['agent'])}, by Quintain {result['quintain']}. A draw counts as half a win."
    for name, task in result["tasks"].items():
        yield f"\n{name:28}{'wins':>7}{'draws':>7}{'losses':>7}{'score':>8}  95% interval"
        for opponent, each in task["against"].items():
            counts = "".join(f"{each.get(key, ''):>7}" for key in ("wins", "draws", "losses"))
            interval = "exact" if each.get("exact") else "{:.1%} to {:.1%}".format(*each["interval"])
            yield f"  against {OPPONENTS.get(opponent, opponent):18}{counts}{each['score']:>8.1%}  {interval}"
        if reason := task.get("no_best_response"):
            yield f"  There is no best response, since {reason}."
    for name, reason in result["skipped"].items():
        yield f"\n{name} is left out: {reason}"


def record(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game, a scenario file or a benchmark's task.")],
    agent: Annotated[str, typer.Argument(help=options.AGENT_HELP)],
    dataset: Annotated[str, typer.Argument(help="The new dataset's id, such as mine/duel-v0.")],
    games: Annotated[int, typer.Option(help="How many fights to record.")] = 100,
    opponent: Annotated[str | None, typer.Option(help="The other side's agent.", show_default="plain")] = None,
    side: Annotated[
        str | None, typer.Option(help="red, blue or both.", show_default="both if they are equal, or else red")
    ] = None,
    observation: Annotated[str | None, typer.Option(help="features, planes or entities.")] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    as_json: options.JsonOption = False,
) -> None:
    """Write an agent's fights as a Minari dataset, with their action masks."""
    result = research.record(
        game,
        agent,
        dataset,
        games=games,
        opponent=opponent,
        side=side,
        observation=observation,
        scenario=scenario,
        rules=rules,
        house_rules=options.pairs(settings),
        seed=seed,
    )
    told = f"Recorded {result['steps']:,} decisions, from {games:,} fights, in {result['folder']}"
    print_result(result, [told, f'In Python, open it with minari.load_dataset("{dataset}").'], as_json)
