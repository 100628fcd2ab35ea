"""A sweep: how play changes over one or two settings."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.pages.audit_document import introduce
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.commands import Commands, command, more_effort
from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Chart,
    Document,
    Fold,
    Section,
    Series,
    Suggestion,
    Table,
)
from quintain.evaluation.pages.figures import Figures, in_short, split
from quintain.evaluation.pages.tactics import ORDINARY, named
from quintain.evaluation.pages.words import Entry, between, capital, listed, spelt

QUESTIONS = ("What changes?", "Why?", "How sure are we?", "What now?")
MOST_LINES = 6
PLAYERS = {"score": ("draws", "When both sides adapt"), "plain_score": ("plain_draws", "In ordinary play")}


def place_of(point: Entry) -> str:
    """A long name, such as features.hex.range, is cut to its last part if that stays clear."""
    short = [name.rpartition(".")[2] if name.count(".") > 1 else name for name in point["at"]]
    names = short if len(set(short)) == len(short) else point["at"]
    return ", ".join(f"{name} = {spelt(value)}" for name, value in zip(names, point["at"].values(), strict=True))


def record_of(point: Entry, score: str = "score") -> Entry | None:
    """None where an older sweep has no draws."""
    draws = point.get(PLAYERS[score][0])
    return draws and split(point[score]["value"], draws["value"])


def wins_range(point: Entry, score: str = "score") -> list[float]:
    """As wide as the ranges of its score and its draws allow together."""
    (low, high), (fewest, most) = point[score]["interval"], point[PLAYERS[score][0]]["interval"]
    return [max(0.0, low - most / 2), max(0.0, min(1 - fewest, high - fewest / 2))]


def _clear_gap(points: Sequence[Entry], name: str) -> tuple[Entry, Entry] | None:
    """The points with the least and the most of it, if their ranges do not overlap."""
    low, high = (pick(points, key=lambda each: each[name]["value"]) for pick in (min, max))
    return (low, high) if low[name]["interval"][1] < high[name]["interval"][0] else None


def _verdict(sweep: Entry) -> str:
    fairest = (sweep["fairest"] or {}).get("adapted")
    if fairest and fairest["fair"]:
        return f"The fight {'is' if fairest.get('sure', True) else 'looks'} fair at {place_of(fairest)}."
    if fairest:
        return f"No value that we tried looks fair. The nearest is {place_of(fairest)}."
    is_clear = any(_clear_gap(sweep["points"], name) for name in ("score", "draws", "rounds", "first_mover"))
    return (
        "The sides are equal throughout, "
        f"and {'play changes' if is_clear else 'play changes by no more than luck explains'}."
    )


def _what(sweep: Entry, cast: Cast, figures: Figures) -> Iterator[str]:
    points = sweep["points"]
    for name in ("score", "draws"):
        if gap := _clear_gap(points, name):
            one, other = (
                f"at {place_of(each)} {figures.record(f'Red at {place_of(each)}', record_of(each) or {})}"
                for each in gap
            )
            yield f"When both sides adapt, {cast.full('red')} {one}, and {other}."
            break
    else:
        yield "Who wins, and how often it is drawn, changes by no more than luck explains."
    if gap := _clear_gap(points, "rounds"):
        one, other = (
            f"{figures.amount(f'Rounds at {place_of(each)}', each['rounds']['value'], each['rounds']['interval'])} "
            f"rounds at {place_of(each)}"
            for each in gap
        )
        yield f"A fight lasts {one}, and {other}."
    for players, best in (sweep["fairest"] or {}).items():
        point = next(each for each in points if each["at"] == best["at"])
        score = "score" if players == "adapted" else "plain_score"
        if record := record_of(point, score):
            start = "the fairest fight is" if best["fair"] else "no fight is fair, and the nearest is"
            told = figures.record(f"Red at {place_of(point)}" + ", in ordinary play" * (score != "score"), record)
            yield f"{PLAYERS[score][1]}, {start} at {place_of(point)}, where red {told}."


def _why(sweep: Entry) -> Iterator[str]:
    meanings = [f"{name} means: “{meaning}”" for name, meaning in sweep.get("meanings", {}).items() if meaning]
    stalled = [place_of(each) for each in sweep["points"] if each["draws"]["value"] > 0.5]
    kinds = {str(each["best_tactics"]) for each in sweep["points"]}
    tactics = (
        "The best tactics found are the same at every value."
        if len(kinds) == 1
        else "The best tactics found differ from value to value, as the last table shows."
    )
    yield " ".join([*(f"The setting {each}" for each in meanings), tactics])
    if stalled:
        yield (
            f"Most fights are drawn at {listed(stalled, most=4)}, "
            "where a side does best by stalling. That is no fair fight."
        )


def _charts(sweep: Entry, red: str) -> Iterator[Chart]:
    (axis, values), *rest = sweep["axes"].items()
    places, lines = list(map(spelt, values)), rest[0][1] if rest else [None]
    for number, line in list(enumerate(lines))[:MOST_LINES]:
        points, series = sweep["points"][number :: len(lines)], []
        for score, (draws, players) in PLAYERS.items():
            if all(draws in each for each in points):
                wins = [(record_of(each, score) or {})["wins"] for each in points]
                series.append(Series(f"Wins {players.lower()}", wins, [wins_range(each, score) for each in points]))
        series.append(
            Series(
                "Draws when both sides adapt",
                *zip(*((each["draws"]["value"], each["draws"]["interval"]) for each in points), strict=True),
            )
        )
        where = f", at {rest[0][0]} = {spelt(line)}" if rest else ""
        yield Chart(f"How {red} fares{where}. Each upright line is the range that luck allows", places, series, axis)


def sweep_document(sweep: Entry, commands: Commands) -> Document:
    figures, cast, points = Figures(), Cast(sweep["setup"]), sweep["points"]
    base, effort = commands.scenario(sweep, "sweep-scenario.toml"), more_effort(sweep["effort"])
    axes = [f"{name}={','.join(map(spelt, values))}" for name, values in sweep["axes"].items()]
    now = [Suggestion("Narrow the ranges by looking harder.", command("sweep", base, *axes, *effort))] * bool(effort)
    if fair := sweep.get("fairest_scenario"):
        fairest = commands.scenario(fair, "sweep-fairest.toml")
        place = place_of(sweep["fairest"]["adapted"])
        now.insert(0, Suggestion(f"See who is in danger at {place}.", command("simulate", fairest)))
        now.insert(1, Suggestion("Check that fight for tricks.", command("audit", fairest)))
    sure = [
        "Each value was searched on its own, and each figure has a range. "
        "Where two ranges overlap, the difference may be luck."
    ]
    answers = Answers(
        list(_what(sweep, cast, figures)),
        list(_why(sweep)),
        sure,
        now or [Suggestion("Nothing more can be asked of a sweep.")],
        QUESTIONS,
    )
    rows: list[list[str | Cell]] = []
    for each in points:
        plain, rounds = record_of(each, "plain_score"), each["rounds"]
        usual = (
            in_short(plain, wins_range(each, "plain_score"))
            if plain
            else f"scores {between(each['plain_score']['interval'])}, with a draw as half"
        )
        length = f"{rounds['value']:.1f} ({rounds['interval'][0]:.1f} to {rounds['interval'][1]:.1f})"
        rows.append(
            [
                ", ".join(map(spelt, each["at"].values())),
                in_short(record_of(each) or {}, wins_range(each)),
                usual,
                length,
            ]
        )
    columns = [", ".join(sweep["axes"]), "Red, when both adapt", "Red, in ordinary play", "Rounds"]
    table = Table(
        f"How {cast.full('red')} fares at each value", columns, rows, "The range after a result is that of the wins."
    )
    tactics: list[list[str | Cell]] = [
        [place_of(each), capital(side), named({"tactic": lines})]
        for each in points
        for side, lines in each["best_tactics"].items()
    ]
    blocks: list[Block] = [
        *_charts(sweep, "red"),
        table,
        figures.fold(),
        Fold("The best tactics found", [Table("At each value", ["Value", "For", "Tactic"], tactics)]),
    ]
    return Document(
        kicker="Quintain sweep",
        title=sweep["title"],
        verdict=_verdict(sweep),
        intro=introduce(sweep["setup"]),
        sections=[Section(f"Over {listed(list(sweep['axes']))}", answers, blocks, brief=[table])],
        footer=[
            f"{ORDINARY} This was at {sweep['effort']} effort, with seed {sweep['seed']}.",
            sweep.get("credit", ""),
        ],
        files=commands.files,
    )
