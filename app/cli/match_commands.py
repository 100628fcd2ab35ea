"""How good an agent is: quintain match, tournament, solve and exploit."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.output import print_result, progress
from quintain.envs.files.extras import require_train
from quintain.envs.files.names import printable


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
    from quintain.agents.arena.bouts import side_number
    from quintain.evaluation.matches.match import play_match

    loaded = options.scenario_from(game, scenario, rules, settings)
    taken = side_number(side)
    with progress() as show:
        result = play_match(loaded, first, second, games, taken, seed, workers, lambda n: show("Playing", n / games))
    title = printable(f"{first} against {second}, in {loaded.game.title}: {loaded.name}")
    print_result(result, [title, *_match_table(result)], as_json)


def _match_table(result: Mapping[str, Any]) -> Iterator[str]:
    yield f"{'':8}{'games':>10}{'wins':>10}{'draws':>10}{'losses':>10}{'score':>8}  95% interval"
    for label, row in [*((f"as {name}", row) for name, row in result["by_side"].items()), ("in all", result)]:
        counts = "".join(f"{row[key]:>10}" for key in ("games", "wins", "draws", "losses"))
        yield f"{label:8}{counts}{row['score']:>8.1%}  {row['interval'][0]:.1%} to {row['interval'][1]:.1%}"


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
    from quintain.evaluation.matches.tournament import FILES, Tournament, write_tournament

    loaded, cores = options.scenario_from(game, scenario, rules, settings), options.workers_from(cluster, workers)
    contest = Tournament(loaded, agents or ("random", "plain", "search"), games, seed, cores)
    with options.out_folder(out, "tournament", loaded, FILES) as folder:
        with progress() as show:
            show("Playing", 0)
            report = contest.play(lambda done: show("Playing", done))
        write_tournament(report, folder)
    print_result(report, _ratings_table(report), as_json)
    typer.echo(f"Tables and heat map: {folder}", err=as_json)


def _ratings_table(report: Mapping[str, Any]) -> Iterator[str]:
    width = max(len(each["name"]) for each in report["agents"]) + 2
    yield f"{'':{width}}{'rating':>7}  {'95% interval':<16}{'Nash':>5}"
    for each in report["agents"]:
        interval = "{:.0f} to {:.0f}".format(*each["interval"])
        yield f"{each['name']:{width}}{each['rating']:>7.0f}  {interval:<16}{each['nash']:>5.0%}"
    for circle in report["cycles"]:
        yield f"A cycle, which ratings cannot show: {' beats '.join([*circle, circle[0]])}."


def solve(
    game: options.GameArgument,
    agents: Annotated[list[str] | None, typer.Argument(help="Agents whose exact exploitability is wanted.")] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Solve a small scenario exactly: its value, and how far each agent is from perfect play."""
    from quintain.agents.agent import open_agent
    from quintain.evaluation.solver.solution import Solution

    loaded = options.scenario_from(game, scenario, rules, settings)
    opened = {name: open_agent(name, loaded) for name in agents or ["plain"]}
    with progress() as show:
        solution = Solution(loaded, lambda done: show("Listing positions", done))
    figures = {name: solution.exploitability(agent) for name, agent in opened.items()}
    value = f"With perfect play on both sides, red scores {solution.value:.2%}"
    gaps = [_sentence(name, each, "the best possible reply", "") for name, each in figures.items()]
    told = [f"{value}. There are {solution.positions:,} positions.", *gaps]
    print_result({"positions": solution.positions, "value": solution.value, "agents": figures}, told, as_json)


def exploit(
    game: options.GameArgument,
    agent: Annotated[str, typer.Argument(help="random, plain, trained, or the file of a tactic, policy or model.")],
    steps: options.StepsOption = None,
    config: options.ConfigOption = None,
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train a best response to an agent, to estimate how far it is from perfect play."""
    require_train("Training")

    from quintain.agents.agent import open_agent, studied_player
    from quintain.agents.arena.workers import Workers
    from quintain.evaluation.matches.exploitability import EXPLOITER_FILE, trained_exploitability

    loaded = options.scenario_from(game, scenario, rules, settings)
    training = options.training_settings(config, steps, seed)
    player, pool = studied_player(open_agent(agent, loaded), loaded), Workers(workers)
    with options.out_folder(out, "exploit", loaded, [EXPLOITER_FILE]) as folder, progress() as show:
        figures, response = trained_exploitability(loaded, player, training, pool, lambda done: show("Training", done))
        response.save(path := folder / EXPLOITER_FILE)
    sentence = _sentence(agent, figures, "the best reply found", "at least ")
    print_result(figures | {"exploiter": str(path)}, [sentence, f"Exploiter: {path}"], as_json)


def _sentence(name: str, figures: Mapping[str, Any], reply: str, hedge: str) -> str:
    sides = " and ".join(f"{each['worst_score']:.1%} as {side}" for side, each in figures["by_side"].items())
    gap = f"{hedge}{100 * figures['exploitability']:.1f} points"
    return f"Against {reply}, {printable(name)} scores {sides}: {gap} short of perfect play."
