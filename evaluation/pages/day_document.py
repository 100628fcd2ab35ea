"""The forecast of a day's fights."""

from collections.abc import Iterator
from itertools import groupby

from quintain.evaluation.pages import forecast_parts as parts
from quintain.evaluation.pages.commands import Commands, command
from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Document,
    Fold,
    Outcomes,
    Section,
    Suggestion,
    Table,
    Text,
)
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.words import Entry, listed, percent

MOSTLY = 0.5  # of the days, on which a resource must be gone for the party to have run dry
LOW_HEALTH = 0.5


def day_document(report: Entry, commands: Commands) -> Document:
    figures, fights = Figures(), report["fights"]
    names = [*(fight["scenario"] for fight in fights), *report["unreached"]]
    unreached = [f"It never reaches {listed(report['unreached'])}."] * bool(report["unreached"])
    answers = Answers(
        what=[
            f"{parts.chances(report, figures)} {parts.risks(report, figures)}",
            *parts.most_at_risk(report, figures),
            *unreached,
        ],
        why=[" ".join(running_dry(report, figures))],
        sure=[
            *parts.how_sure(report, figures),
            f"The bots spend freely, and never save anything for later. {_carried(report)}",
        ],
        now=list(_suggestions(report, commands)),
        questions=("What happens?", "Where does the party run dry?", *parts.QUESTIONS[2:]),
        shown=[Outcomes("The whole day", report["outcome"])],
    )
    table = _fights_table(report)
    blocks: list[Block] = [
        table,
        _stock_table(report),
        parts.units_table(report, report["units"], "Who is in danger, over the whole day"),
        figures.fold(),
    ]
    blocks += [
        Fold(
            f"Each unit in fight {number}, {fight['scenario']}",
            [parts.units_table(report, fight["units"], f"Over {fight['games']:,} fights")],
        )
        for number, fight in enumerate(fights, 1)
    ]
    return Document(
        kicker=f"Quintain forecast, {report['title']}",
        title=f"A day of {len(names)} fights",
        verdict=parts.VERDICTS[report["difficulty"]].format("day"),
        intro=[
            Text(
                f"The fights are {', then '.join(names)}. The day ends at the first that the party does not win.",
                aside=True,
            )
        ],
        warnings=report["warnings"],
        sections=[Section("The forecast", answers, blocks, brief=[table])],
        footer=parts.footer(report),
        files=commands.files,
    )


def running_dry(report: Entry, figures: Figures) -> list[str]:
    """For each fight, what the party usually uses the last of, and whether it is left badly hurt."""
    sentences = []
    for number, fight in enumerate(report["fights"], 1):
        if after := fight["after"]:
            empty = {(each["unit"], each["resource"]) for each in _used_up(fight["before"])}
            new = [each for each in _used_up(after) if (each["unit"], each["resource"]) not in empty]
            groups = groupby(new, key=lambda each: each["unit"])
            told = [f"{unit} has run out of {listed([each['resource'] for each in own])}" for unit, own in groups]
            if after["health"] < LOW_HEALTH:
                told.append(
                    "the party is down to "
                    f"{figures.share(f'Its health after fight {number}', after['health'])} of its health"
                )
            sentences += [f"After fight {number}, {fight['scenario']}, as a rule: {'; '.join(told)}."] * bool(told)
    if not any(fight["after"] for fight in report["fights"]):
        return ["It never gets past the first fight."]
    return sentences or ["As a rule, a party that wins runs out of nothing, and keeps over half of its health."]


def _used_up(stock: Entry) -> list[Entry]:
    return [each for each in stock["resources"] if each["none_left"] >= MOSTLY]


def _carried(report: Entry) -> str:
    fields = listed([field.rpartition(".")[2].replace("_", " ") for field in report["carried"]])
    own = f", and each unit's {fields}" * bool(fields)
    return f"Carried from fight to fight: who is out{own}. All else starts afresh."


def _fights_table(report: Entry) -> Table:
    rows: list[list[str | Cell]] = []
    for number, fight in enumerate(report["fights"], 1):
        rests = f", after {listed([f'a {rest} rest' for rest in fight['rests']])}" * bool(fight["rests"])
        shares = [fight["reached"], fight["before"]["health"], fight["outcome"]["wins"], fight["fresh_wins"]]
        guide = f" (by the guide, {fight['rating']['label']})" if fight["rating"] else ""
        rows.append(
            [
                f"{number}. {fight['scenario']}{rests}",
                fight["difficulty"] + guide,
                *(Cell(percent(each), each) for each in shares),
            ]
        )
    return Table(
        "Fight by fight", ["Fight", "Difficulty", "Reached", "Health before", "Wins", "A fresh party wins"], rows
    )


def _stock_table(report: Entry) -> Table:
    stocks: dict[str, Entry] = {}
    for number, fight in enumerate(report["fights"], 1):
        stocks |= {f"Before {number}": fight["before"]} if number > 1 else {}
        stocks[f"After {number}"] = fight["after"] or {"resources": []}
    keys = dict.fromkeys(
        (each["unit"], each["resource"]) for fight in report["fights"] for each in fight["before"]["resources"]
    )
    rows: list[list[str | Cell]] = [
        [
            "The party's health",
            *(Cell(percent(each["health"]), each["health"]) if "health" in each else "" for each in stocks.values()),
        ]
    ]
    for unit, resource in keys:
        left = [
            next((one for one in each["resources"] if (one["unit"], one["resource"]) == (unit, resource)), None)
            for each in stocks.values()
        ]
        rows.append(
            [
                f"{unit}: {resource}",
                *(
                    Cell(f"{one['left']:.1f} of {one['full']}", one["left"] / one["full"]) if one else ""
                    for one in left
                ),
            ]
        )
    return Table(
        "What is left before and after each fight",
        ["What", *stocks],
        rows,
        "These are averages over the days on which the party got that far.",
    )


def _suggestions(report: Entry, commands: Commands) -> Iterator[Suggestion]:
    legs, side, game = report["legs"], parts.seat_arguments(report), commands.game
    files = [
        commands.scenario_file(f"forecast-fight-{number}.toml", leg["setup"]) for number, leg in enumerate(legs, 1)
    ]
    words = [[*(f"{rest}-rest" for rest in leg["rests"]), file] for leg, file in zip(legs, files, strict=True)]
    hardest = min(range(len(report["fights"])), key=lambda place: report["fights"][place]["outcome"]["wins"])
    name = f"fight {hardest + 1}, {report['fights'][hardest]['scenario']}"
    if hardest and report["rests"] and not legs[hardest]["rests"]:
        words[hardest].insert(0, f"{report['rests'][0]}-rest")
        rested = [game, *(word for leg in words for word in leg)] if game else []
        yield Suggestion(f"Try a {report['rests'][0]} rest before {name}.", command("simulate", rested, *side))
    yield Suggestion(
        f"Look closely at {name}, which is the hardest, for a fresh party.",
        command("simulate", [game, files[hardest]] if game else [], *side),
    )
