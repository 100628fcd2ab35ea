"""A ranking of builds or weapons."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.pages import forecast_parts as parts
from quintain.evaluation.pages.commands import Commands, command
from quintain.evaluation.pages.document import Answers, Block, Cell, Document, Section, Suggestion, Table
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.words import Entry, between, capital, listed, percent

MOST_NAMED = 6


def ranking_verdict(report: Entry) -> str:
    first, *others = report["ranking"]
    level = [each["name"] for each in others if each["name"] not in first["better_than"]]
    if not any(each["better_than"] for each in report["ranking"]):
        return "These fights cannot tell any of them apart."
    return (
        f"The best is {first['name']}"
        + f", though not clearly better than {listed(level, 'or', MOST_NAMED)}" * bool(level)
        + "."
    )


def beaten_by(report: Entry, place: int) -> Sequence[str]:
    """Those that it beats in a duel, by more than luck explains."""
    row = report["duels"]["table"][place] if report["duels"] else []
    return [each["name"] for each, duel in zip(report["ranking"], row, strict=False) if duel and duel["beats"]]


def ranking_document(report: Entry, commands: Commands) -> Document:
    figures, ranking = Figures(), report["ranking"]
    first, last = (
        f"with {each['name']} it {figures.record('With ' + each['name'], each['outcome'])}"
        for each in (ranking[0], ranking[-1])
    )
    units = list(dict.fromkeys(each["unit"] for each in report["scenarios"]))
    seat, places = (
        units[0]
        if len(units) == 1 and not units[0].startswith(f"{report['side']}_")
        else f"one of the party ({report['side']})",
        [each["name"] for each in report["scenarios"]],
    )
    games = figures.count("Fights for each, in each scenario", report["games"])
    answers = Answers(
        what=[f"Each was tried for {seat}, and we counted the party's wins. {capital(first)}, and {last}."],
        why=list(_why(report, figures)),
        sure=[
            f"Each had {games} fights in {'each of ' * (len(places) > 1)}{listed(places, most=MOST_NAMED)}, "
            f"on the same dice. {parts.CAVEAT}",
            "One that our bot plays badly ranks low.",
        ],
        now=list(_suggestions(report, commands)),
        questions=("Which is best?", "Where does it gain?", *parts.QUESTIONS[2:]),
    )
    rows: list[list[str | Cell]] = [
        [
            f"{place + 1}. {each['name']}",
            Cell(f"{percent(each['outcome']['wins'])} ({between(each['interval'])})", each["outcome"]["wins"]),
            percent(each["outcome"]["draws"]),
            listed(each["better_than"], most=MOST_NAMED),
            *[listed(beaten_by(report, place), most=MOST_NAMED)] * bool(report["duels"]),
        ]
        for place, each in enumerate(ranking)
    ]
    columns = ["Rank", "The party wins", "Draws", "Clearly better than", *["Beats in a duel"] * bool(report["duels"])]
    brief = Table("", [*columns[:3], *columns[4:]], [[*row[:3], *row[4:]] for row in rows])
    return Document(
        kicker="Quintain ranking",
        title=report["title"],
        verdict=ranking_verdict(report),
        warnings=report["warnings"],
        sections=[
            Section(
                "The ranking",
                answers,
                [Table("From best to worst", columns, rows), *_grids(report), figures.fold()],
                brief=[brief],
            )
        ],
        footer=parts.footer(report),
        files=commands.files,
    )


def _why(report: Entry, figures: Figures) -> Iterator[str]:
    first, *_, last = report["ranking"]
    place = max(
        range(len(report["scenarios"])), key=lambda at: first["fights"][at]["wins"] - last["fights"][at]["wins"]
    )
    name = report["scenarios"][place]["name"]
    best, worst = (
        figures.share(
            f"Wins with {each['name']} in {name}", each["fights"][place]["wins"], each["fights"][place]["interval"]
        )
        for each in (first, last)
    )
    widest = (
        f"The gap is widest in {name}, where the party wins {best} "
        f"with {first['name']} and {worst} with {last['name']}. "
    )
    duels = (
        f"In a duel, {first['name']} clearly beats "
        f"{listed(beaten_by(report, 0), most=MOST_NAMED) or 'none of the others'}." * bool(report["duels"])
    )
    yield (widest * (len(report["scenarios"]) > 1 or not duels) + duels).strip()


def _wins_cell(shares: Entry) -> Cell:
    wins, draws = shares["wins"], shares.get("draws", 0)
    return Cell(f"{100 * wins:.0f}" + f" d{100 * draws:.0f}" * (draws >= 0.05), heat=2 * wins + draws - 1)


def _grids(report: Entry) -> Iterator[Block]:
    names = [each["name"] for each in report["ranking"]]
    if len(report["scenarios"]) > 1:
        rows = [[each["name"], *map(_wins_cell, each["fights"])] for each in report["ranking"]]
        columns = ["With", *(f"{each['name']}, for {each['unit']}" for each in report["scenarios"])]
        yield Table(
            "Fight by fight",
            columns,
            rows,
            "How many fights in 100 the party wins. Many draws follow after a d.",
            is_grid=True,
        )
    if duels := report["duels"]:
        rows = [
            [name, *(_wins_cell(each) if each else "" for each in row)]
            for name, row in zip(names, duels["table"], strict=True)
        ]
        note = (
            "How many duels in 100 the row wins against the column, "
            f"over {duels['games']:,} on the map of {duels['scenario']}. "
            "Many draws follow after a d. A duel rewards other things than a party's fight does."
        )
        yield Table("Who beats whom", ["Duellist", *names], rows, note, is_grid=True)


def _suggestions(report: Entry, commands: Commands) -> Iterator[Suggestion]:
    first, side = report["ranking"][0], parts.seat_arguments(report)
    best = commands.scenario(report["best"], "ranking-best.toml")
    yield Suggestion(
        f"See how {report['scenarios'][0]['name']} goes with {first['name']}.", command("simulate", best, *side)
    )
    yield Suggestion("Search that fight for a trick, which a ranking would not show.", command("audit", best))
