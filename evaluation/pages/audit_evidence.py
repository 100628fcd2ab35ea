"""The rest of what an audit measured in a scenario, folded away under its findings."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.pages.cast import Cast, other
from quintain.evaluation.pages.document import (
    Block,
    Cell,
    Chart,
    Fold,
    Heading,
    Histogram,
    Outcomes,
    Places,
    Series,
    Table,
    Text,
)
from quintain.evaluation.pages.figures import POINT, in_short, split
from quintain.evaluation.pages.tactics import named, options_in, replay_of, steps_of
from quintain.evaluation.pages.words import Entry, between, capital, listed, percent, points

LETTERS, DIGITS = "ABCDEFGH", "12345678"
GRID_NOTE = "How many fights in 100 the row wins against the column. Where many are drawn, the draws follow after a d."
SCORE_NOTE = (
    "The row's score against the column, out of 100. A draw counts as half, so 50 may mean that all were drawn."
)


def result_cell(score: float, draws: float | None) -> Cell:
    if draws is None:
        return Cell(f"{100 * score:.0f}", heat=2 * score - 1)
    wins = f"{100 * split(score, draws)['wins']:.0f}"
    return Cell(wins + f" d{100 * draws:.0f}" * (draws >= 0.05), heat=2 * score - 1)


def evidence_of(audit: Entry, seed: int, shown: Sequence[tuple[str, list[str]]]) -> Iterator[Block]:
    """`shown` has the side and the tactic of each finding, which need no second telling."""
    cast = Cast(audit["setup"])
    if len(audit["layers"]) > 1:
        yield _layers(audit, cast)
    yield from map(_builds, audit["builds"])
    for side in audit["sides"]:
        whose, best = "" if side["side"] == "both" else f" for {cast.full(side['side'])}", side["best_tactic"]
        if (side["side"], best["tactic"]) not in shown:
            fight = replay_of(
                best["replay"], "A typical fight with it", cast.full(best["replay"]["side"]), options_in(best["tactic"])
            )
            records = [
                Outcomes("Against ordinary play", best["against_plain"]),
                Outcomes("Against the best reply", best["against_counter"]),
            ]
            yield Fold(f"The best short tactic found{whose}", [steps_of(best, "The steps"), *records, fight])
        yield Fold(f"Who beats whom{whose}", list(_matchups(side, cast)))
        yield Fold(
            f"How the fights go{whose}", [block for each in side["habits"] for block in habits(each, audit["map"])]
        )
    if audit["options"]:
        yield _options(audit)
    yield Fold("What was searched", list(_searched(audit, seed)))


def _layers(audit: Entry, cast: Cast) -> Fold:
    rows: list[list[str | Cell]] = [
        [listed(layer["banned"]) or "nothing", cast.full(best["side"]), named(best), *_records(best)]
        for layer in audit["layers"]
        for best in layer["best_tactics"]
    ]
    left = audit["layers"][-1]["exploit"]
    note = f"The effort ran out with {left} next to be banned." if left else "After that there was nothing more to ban."
    columns = ["Banned", "For", "The best short tactic", "Against ordinary play", "Against the best reply"]
    caption = "The worst exploit covers up the others, so we ban it for both sides and search again"
    return Fold("Under each exploit, the next", [Table(caption, columns, rows, note)])


def _records(player: Entry) -> list[str]:
    return [in_short(player["against_plain"]), in_short(player["against_counter"])]


def _builds(table: Entry) -> Fold:
    is_square = len(table["columns"]) > 1
    rows = [
        [
            build["name"],
            *(
                "" if is_square and row == column else result_cell(*pair)
                for column, pair in enumerate(zip(scores, draws, strict=True))
            ),
            percent(build["weight"]) * (build["weight"] > 0.005),
        ]
        for row, (build, scores, draws) in enumerate(zip(table["builds"], table["scores"], table["draws"], strict=True))
    ]
    note = f"{GRID_NOTE} The last column is how often to pick each, if the other side will then pick its best reply."
    uses: list[list[str | Cell]] = [
        [
            each["name"],
            ", ".join(f"{key} = {value}" for key, value in each["unit"].items()),
            named(each | {"name": "plain"}),
        ]
        for each in table["builds"]
    ]
    tier = "".join(f" at {key} {value}" for key, value in table["tier"].items())
    return Fold(
        f"Builds{tier}" + f", with {listed(table['banned'])} banned" * bool(table["banned"]),
        [
            Table(
                f"Each pair met in {table['fights']:,} fights",
                ["Build", *table["columns"], "Pick"],
                rows,
                note,
                is_grid=True,
            ),
            Table("What each uses most", ["Build", "Loadout", "Tactic"], uses),
        ],
    )


def _matchups(side: Entry, cast: Cast) -> Iterator[Block]:
    table, is_mirrored = side["matchups"], side["side"] == "both"
    marks = (LETTERS if is_mirrored else DIGITS)[: len(table["columns"])]
    draws = table.get("draws") or [[None] * len(marks)] * len(table["rows"])
    rows = [
        [
            letter,
            *("" if letter == mark else result_cell(*pair) for mark, *pair in zip(marks, scores, drawn, strict=True)),
        ]
        for letter, scores, drawn in zip(LETTERS, table["scores"], draws, strict=False)
    ]
    note = GRID_NOTE if table.get("draws") else SCORE_NOTE
    yield Table(f"Each pair met in {table['fights']:,} fights", ["Player", *marks], rows, note, is_grid=True)
    players = [
        (LETTERS, table["rows"], side["side"]),
        *[(marks, table["columns"], other(side["side"]))] * (not is_mirrored),
    ]
    key: list[list[str | Cell]] = [
        [mark, cast.full(whose), named(each)]
        for signs, own, whose in players
        for mark, each in zip(signs, own, strict=False)
    ]
    yield Table("The players", ["Player", "Side", "Plays"], key)
    tested: list[list[str | Cell]] = [
        [named(each), *_records(each), named(each["counter"])] for each in side["contestants"]
    ]
    yield Table(
        "All that reached the final test",
        ["Player", "Against ordinary play", "Against the best reply", "That reply"],
        tested,
    )


def habits(player: Entry, rows: Sequence[str]) -> Iterator[Block]:
    name = "Ordinary play" if player["name"] == "Plain" else player["name"]
    yield Heading(f"{name}, in {player['fights']:,} fights against ordinary play")
    counts = {**player["actions"]}
    counts |= {f"{verb} with {dice}": count for verb, each in player["dice"].items() for dice, count in each.items()}
    most = max(counts.values(), default=0) or 1
    actions: list[list[str | Cell]] = [[action, Cell(f"{count:.1f}", count / most)] for action, count in counts.items()]
    yield Table("What it chooses", ["Action", "Times in a fight"], actions) if actions else Text("It only passes.")
    yield Histogram("The share of fights that end in each round", player["rounds"])
    if rows:
        yield Places(f"Where it ends its turns, as {player['places_as']}", rows, player["places"], player["places_as"])


def _options(audit: Entry) -> Fold:
    rows: list[list[str | Cell]] = [
        [
            each["name"] + f" for {each['side']}" * (each["side"] != "both"),
            f"{points(each['cost'])} ({between(each['interval'], '')})" if each["tried"] else "never came up",
            f"{each['uses']:.1f}",
        ]
        for each in audit["options"]
    ]
    banned = audit["layers"][-1]["banned"]
    caption = "What the best play found loses without it, against a foe who plays as before"
    caption += f", with {listed(banned)} banned" * bool(banned)
    return Fold("What each option is worth", [Table(caption, ["Option", "Worth", "Times in a fight"], rows, POINT)])


def _searched(audit: Entry, seed: int) -> Iterator[Block]:
    budget, curve = audit["budget"], audit["reference"]["curve"]
    yield Text(
        f"At {budget['effort']} effort with seed {seed}, "
        f"we tried {budget['tactics']:,} tactics in {budget['fights']:,} fights. "
        + (
            f"Training bots took {budget['training_steps']:,} steps."
            if budget["training_steps"]
            else "No bot was trained."
        )
    )
    yield Text(
        f"Each finding was measured on up to {budget['confirmation_fights']:,} "
        "fights that no search had seen. The ranges are "
        f"wide enough that {budget['comparisons']} of them hold together with 95% confidence. "
        "A better tactic or a better "
        "reply may exist that the search did not find."
    )
    yield from map(Text, audit["notes"])
    if curve:
        keys = [key for key in curve[0] if key.startswith("score_") and ("_as_" in key) == (len(audit["sides"]) > 1)]
        series = [
            Series(capital(key.removeprefix("score_").replace("_", " ")), [point[key] for point in curve])
            for key in keys
        ]
        places = [f"{point['steps'] / 1000:,.0f}" for point in curve]
        yield Chart("The trained bot's score as it learned, with a draw as half", places, series, "Thousands of steps")
