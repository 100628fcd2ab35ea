"""A game master's questions: quintain simulate and rank."""

from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.output import progress
from quintain.cli.showing import HTML, FormatOption, Showing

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
    form: FormatOption = HTML,
) -> None:
    """Forecast how hard a fight or a day is and whether somebody dies, or fit a fight to an aim."""
    from quintain.evaluation.forecast.jobs import Simulation
    from quintain.evaluation.forecast.plan import Plan
    from quintain.evaluation.pages.forecast_document import FITTED_FILE

    showing = Showing("forecast", as_json, form)
    plan = Plan.checked(side, party, foes, games, seed, workers)
    job = Simulation.of(plan, sources, options.split(scenarios), rules, options.pairs(settings), fit, aim, rest)
    with options.out_folder(out, "simulate", job.legs[0].scenario, showing.besides(job.files)) as folder:
        result = job.run(folder, _tell_so_far)
    showing.show(result, folder)
    if job.fit:
        showing.point_to("Scenario", folder / FITTED_FILE)


def _tell_so_far(answer: dict[str, Any]) -> None:
    from quintain.evaluation.pages.figures import Figures
    from quintain.evaluation.pages.forecast_parts import chances

    doubt = f"{answer['warnings'][0]} " if answer["difficulty"] == "undecided" and answer["warnings"] else ""
    typer.echo(f"So far: {doubt}{chances(answer, Figures())}", err=True)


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
    form: FormatOption = HTML,
) -> None:
    """Compare builds, classes or weapons over a set of fights, and show who beats whom."""
    from quintain.evaluation.forecast.jobs import Ranking
    from quintain.evaluation.forecast.plan import Plan

    showing = Showing("ranking", as_json, form)
    files = [name for name in names or () if name.lower().endswith(".toml")]
    compared = options.split([name for name in names or () if name not in files])
    plan, fights = Plan.checked(side, party, foes, games, seed, workers), [*files, *options.split(scenarios)]
    job = Ranking.of(plan, game, fights, rules, options.pairs(settings), compared, unit)
    with options.out_folder(out, "rank", job.scenarios[0], showing.besides(job.files)) as folder, progress() as show:
        result = job.run(folder, show)
    showing.show(result, folder)
