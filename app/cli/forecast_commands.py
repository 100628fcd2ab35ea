"""A game master's questions: quintain simulate and rank."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.output import print_result, progress

SOURCES_HELP = "A scenario file or a game. Several scenarios are a day's fights, with words such as short-rest between."
NAMES_HELP = "Builds, weapons, a table such as weapons, or KEY=VALUE. By default, the game's builds."

ScenariosOption = Annotated[
    list[str] | None, typer.Option("--scenario", help="A shipped scenario's name, or a file. Repeatable.")
]
PartySideOption = Annotated[str, typer.Option("--side", help="Which side is the party: red or blue.")]
PartyOption = Annotated[str, typer.Option("--party", help="Who plays it: plain, trained, or a tactic or policy file.")]
FoesOption = Annotated[str, typer.Option("--foes", help="Who plays the other side.")]
GamesOption = Annotated[int | None, typer.Option("--games", help="How many fights.", show_default="by their length")]


def simulate(
    sources: Annotated[list[str], typer.Argument(metavar="FILE...", help=SOURCES_HELP)],
    fit: Annotated[
        str | None, typer.Option(metavar="NAME", help="A number to search, such as ogre.count or ogre.hp=30..90.")
    ] = None,
    aim: Annotated[str | None, typer.Option(help='What to fit it to, such as "wins=90%" or "dies<=5%".')] = None,
    rest: Annotated[str | None, typer.Option(help="A rest between every two fights, such as short.")] = None,
    scenarios: ScenariosOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    side: PartySideOption = "red",
    party: PartyOption = "plain",
    foes: FoesOption = "plain",
    games: GamesOption = None,
    out: options.OutOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Forecast how hard a fight or a day is and whether somebody dies, or fit a fight to an aim."""
    from quintain.evaluation.forecast.jobs import FITTED, FORECAST_PAGE, Simulation
    from quintain.evaluation.forecast.plan import Plan

    plan = Plan.checked(side, party, foes, games, seed, workers)
    job = Simulation.of(plan, sources, options.split(scenarios), rules, options.pairs(settings), fit, aim, rest)
    with options.out_folder(out, "simulate", job.legs[0].scenario, job.files) as folder:
        result = job.run(folder, _tell_so_far)
    print_result(result, _simulation_summary(result), as_json)
    if job.fit:
        typer.echo(f"Scenario: {folder / FITTED}", err=as_json)
    typer.echo(f"Page: {folder / FORECAST_PAGE}", err=as_json)


def _tell_so_far(answer: dict[str, Any]) -> None:
    from quintain.evaluation.report import forecast_words as words

    doubt = f"{answer['warnings'][0]} " if answer["difficulty"] == "undecided" and answer["warnings"] else ""
    typer.echo(f"So far: {doubt}{words.chances(answer)}", err=True)


def _simulation_summary(result: dict[str, Any]) -> Iterator[str]:
    from quintain.evaluation.report import forecast_words as words

    yield from (f"Warning: {text}" for text in result["warnings"])
    if fit := result.get("fit"):
        yield words.fitted(result)
        for each in fit["neighbours"]:
            mark = ">" if each["value"] == fit["value"] else " "
            figure = f"{fit['measure']} {words.amount_within(fit, each)}"
            yield f"{mark} {fit['name']} = {each['value']}: {figure}, {each['difficulty']}"
        yield "That fight, on fresh dice:"
    yield from words.day_lines(result) if result["kind"] == "day" else words.forecast_lines(result)
    yield words.caveats(result)


def rank(
    game: options.GameArgument,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help=NAMES_HELP)] = None,
    scenarios: ScenariosOption = None,
    unit: Annotated[
        str | None, typer.Option(help="Whose place each takes.", show_default="the party's first unit")
    ] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    side: PartySideOption = "red",
    party: PartyOption = "plain",
    foes: FoesOption = "plain",
    games: GamesOption = None,
    out: options.OutOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compare builds, classes or weapons over a set of fights, and show who beats whom."""
    from quintain.evaluation.forecast.jobs import RANKING_PAGE, Ranking
    from quintain.evaluation.forecast.plan import Plan

    files = [name for name in names or () if name.lower().endswith(".toml")]
    compared = options.split([name for name in names or () if name not in files])
    plan, fights = Plan.checked(side, party, foes, games, seed, workers), [*files, *options.split(scenarios)]
    job = Ranking.of(plan, game, fights, rules, options.pairs(settings), compared, unit)
    with options.out_folder(out, "rank", job.scenarios[0], job.files) as folder, progress() as show:
        result = job.run(folder, show)
    print_result(result, _ranking_summary(result), as_json)
    typer.echo(f"Page: {folder / RANKING_PAGE}", err=as_json)


def _ranking_summary(result: dict[str, Any]) -> Iterator[str]:
    from quintain.evaluation.report import forecast_words as words
    from quintain.evaluation.report.sentences import listed, percent

    yield from (f"Warning: {text}" for text in result["warnings"])
    yield f"{words.ranking_verdict(result)} {words.ranking_method(result)}"
    width = max(len(each["name"]) for each in result["ranking"])
    for place, each in enumerate(result["ranking"]):
        outcome, margin, beaten = each["outcome"], words.between(each["interval"]), words.beaten_by(result, place)
        line = f"{place + 1:2}. {each['name']:{width}}  wins {outcome['wins']:.1%} ({margin})"
        draws = f", draws {percent(outcome['draws'])}" * (outcome["draws"] >= 0.01)
        victims = listed(beaten) if len(beaten) < 7 else f"{len(beaten)} of the others"
        yield line + draws + f". In a duel it beats {victims}" * bool(beaten)
    yield words.CAVEAT
