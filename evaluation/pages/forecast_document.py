"""The forecast of one fight, and the fit that led to it."""

from collections import Counter
from collections.abc import Iterator

from quintain.evaluation.pages import forecast_parts as parts
from quintain.evaluation.pages.audit_document import introduce
from quintain.evaluation.pages.cast import other, species
from quintain.evaluation.pages.commands import Commands, command
from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Code,
    Document,
    Fold,
    Histogram,
    Outcomes,
    Replay,
    Section,
    Suggestion,
    Table,
    Text,
)
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.tactics import steps_of
from quintain.evaluation.pages.words import Entry, between, capital, listed, percent

FITTED_FILE = "fitted.toml"
CARELESS = (
    "A careless party moves as the ordinary one does, "
    "but one time in three it does anything that looks useful, or nothing."
)
EXAMPLES = {"typical": ("A typical fight", "Half of the fights go"), "bad": ("A bad fight", "One fight in 20 goes")}


def forecast_document(report: Entry, commands: Commands) -> Document:
    figures = Figures()
    answers = Answers(
        what=[
            f"{parts.chances(report, figures)} {parts.risks(report, figures)} {_length(report, figures)}",
            *parts.most_at_risk(report, figures),
        ],
        why=[
            f"{_skill(report, figures)} {_going_first(report, figures)}",
            *_skill_warnings(report),
            *_danger(report, figures),
        ],
        sure=parts.how_sure(report, figures),
        now=list(_suggestions(report, commands)),
        questions=parts.QUESTIONS,
        shown=[Outcomes("The party", report["outcome"]), *map(Text, parts.rating(report))],
    )
    blocks: list[Block] = [
        parts.units_table(report, report["units"], "Who is in danger"),
        Histogram("The share of fights that end in each round", report["rounds"]["shares"]),
        figures.fold(),
    ]
    verdict = parts.VERDICTS[report["difficulty"]].format("fight")
    examples = [_example(report, kind) for kind in EXAMPLES]
    return Document(
        kicker=f"Quintain forecast, {report['title']}",
        title=report["scenario"],
        verdict=verdict + (f" {fitted(report['fit'])}" if "fit" in report else ""),
        intro=introduce(report.get("setup")),
        warnings=report["warnings"],
        sections=[
            Section(
                "The fitted fight" if "fit" in report else "The forecast",
                answers,
                blocks,
                brief=list(map(Text, parts.rating(report))),
            ),
            *([_fit_section(report)] if "fit" in report else []),
            Section("Skill and luck", blocks=list(_skill_blocks(report))),
            Section("Two of the fights", blocks=examples),
        ],
        footer=parts.footer(report),
        files=commands.files,
    )


def _length(report: Entry, figures: Figures) -> str:
    low, high = report["rounds"]["usual"]
    figures.amount("Rounds in a fight, on average", report["rounds"]["mean"], report["intervals"]["rounds"])
    return f"Most fights last {f'{low} to {high} rounds' if low < high else _rounds(low)}."


def _rounds(count: int) -> str:
    return f"{count} round{'s' * (count != 1)}"


def _skill(report: Entry, figures: Figures) -> str:
    plays = report["skill"]
    careless, ordinary, skilled = (
        figures.share(
            f"Wins by {'an' if name == 'ordinary' else 'a'} {name} party",
            each["outcome"]["wins"],
            each["intervals"]["wins"],
        )
        for name, each in plays.items()
    )
    if plays["skilled"]["player"] == "ordinary":
        return (
            f"A careless party wins {careless} and an ordinary one {ordinary}, and a short search found no better play."
        )
    return f"A careless party wins {careless}, an ordinary one {ordinary} and a skilled one {skilled}."


def _skill_warnings(report: Entry) -> list[str]:
    """Those that the ordinary party's do not give already."""
    plays = [] if report["skill"]["ordinary"]["warnings"] else report["skill"].items()
    return [
        f"The {name} party's figure says little, since many of its fights were not real play."
        for name, play in plays
        if play["warnings"]
    ]


def _going_first(report: Entry, figures: Figures) -> str:
    first = report["going_first"]
    if first["worth"] is None:
        who = "The party has" if first["share"] > 0.5 else "The foes have"
        often = figures.share(f"{who} the first turn", max(first["share"], 1 - first["share"]))
        return f"{who} the first turn in {often} of fights, so we cannot tell what it is worth."
    (low, high), wins = (
        first["interval"],
        [figures.share(f"Wins when going {place}", first[f"wins_{place}"]) for place in ("first", "second")],
    )
    worth = "makes no clear difference" if low <= 0 <= high else "helps" if low > 0 else "hurts"
    return f"Going first {worth}: the party wins {wins[0]} with the first turn and {wins[1]} without it."


def _threats(report: Entry) -> Counter[str]:
    """The harm that each kind of foe deals."""
    dealt = Counter[str]()
    for unit in (each for each in report["units"] if each["side"] != report["side"] and each["dealt"]):
        dealt[species({key: unit[key] for key in ("name", "side")})] += unit["dealt"]
    return dealt


def _danger(report: Entry, figures: Figures) -> Iterator[str]:
    if len(dealt := _threats(report)) > 1 and (name := dealt.most_common(1)[0][0]):
        share = figures.share(f"The share of the foes' harm that {name} deals", dealt[name] / sum(dealt.values()))
        yield f"The worst of the foes is {name}, with {share} of the harm that they deal."


def _suggestions(report: Entry, commands: Commands) -> Iterator[Suggestion]:
    side, name = parts.seat_arguments(report), FITTED_FILE if "fit" in report else "forecast-scenario.toml"
    base = commands.scenario(report, name)
    if report["difficulty"] == "undecided":
        yield Suggestion(
            "Mend what the warning names, and forecast again. The replays show what goes wrong.",
            command("simulate", base, *side),
        )
        return
    threat = next(iter(_threats(report).most_common(1)), [""])[0]
    if report["harm"] and "fit" not in report:
        group = threat if threat.replace(" ", "").isalnum() else other(report["side"])
        aim = "wins=90%" if report["outcome"]["wins"] < 0.85 else "wins=75%"
        text = f"Find how many of {threat or 'the foes'} make the fight {'easier' if aim == 'wins=90%' else 'harder'}."
        yield Suggestion(text, command("simulate", base, *side, "--fit", f"{group.lower()}.count", "--aim", aim))
    yield Suggestion("Play the fight yourself.", command("play", base))
    yield Suggestion(
        "Search for a trick that would break it. This takes minutes, or longer for a party.", command("audit", base)
    )


def _skill_blocks(report: Entry) -> Iterator[Block]:
    skilled = report["skill"]["skilled"]
    for name, play in report["skill"].items():
        if name != "skilled" or skilled["player"] != "ordinary":
            down, dies = (percent(play["risks"][key]) for key in ("down", "dies"))
            note = (
                f"Somebody goes down in {down} and {parts.dying(report)} in {dies}. "
                f"It lasts {play['rounds']['mean']:.1f} rounds."
            )
            yield Outcomes(capital(name), play["outcome"], note)
            yield from (Text(text, aside=True) for text in play["warnings"] if name != "ordinary")
            if name != "ordinary":
                yield Fold(
                    f"Each unit, with a {name} party",
                    [parts.units_table(report, play["units"], f"Over {play['games']:,} fights")],
                )
    yield Text(CARELESS + " The skilled party is the game's trained bot." * (skilled["player"] == "policy"), aside=True)
    if skilled["words"]:
        yield steps_of(skilled, "What the skilled party does")


def _example(report: Entry, kind: str) -> Replay:
    fight, (title, rank) = report["examples"][kind], EXAMPLES[kind]
    ending = {"wins": "the party wins", "draws": "it is a draw", "losses": "the party loses"}[fight["outcome"]]
    fates = {"Went down": fight["down"], "Died" if report["has_death"] else "Out for good": fight["dead"]}
    told = (
        " ".join(f"{fate}: {listed(names)}." for fate, names in fates.items() if names)
        or "None of the party goes down."
    )
    title = f"{title}: {ending} in {_rounds(fight['rounds'])}"
    return Replay(title, fight["replay"], report["side"], "the party", f"{told} {rank} this badly or worse.")


def _figure(fit: Entry, tried: Entry) -> str:
    low, high = tried["interval"]
    if fit["is_share"]:
        return f"{percent(tried['figure'])} ({between([low, high])})"
    return f"{tried['figure']:.1f} ({low:.1f} to {high:.1f})"


def fitted(fit: Entry) -> str:
    chosen = next(each for each in fit["neighbours"] if each["value"] == fit["value"])
    setting = f"{fit['name']} = {fit['value']}" + f" (it was {fit['was']})" * (fit["was"] not in (None, fit["value"]))
    gives = f"{setting}, which gives {fit['measure']} {_figure(fit, chosen)}"
    changes = {"adds": fit["joined"], "leaves out": fit["left"]}
    gives += "".join(f". That {verb} {listed(names, most=6)}" for verb, names in changes.items() if names)
    if fit["met"]:
        return (
            f"The aim {fit['aim']} is met by {gives}."
            + " It is so near the bound that luck could put it on either side." * (not fit["sure"])
        )
    why = f"No value from {fit['tried'][0]} to {fit['tried'][1]} that was tried reaches it"
    why = "It falls between two values, so fit a finer number next" if fit["passed"] else why
    why = "The fights are not real play" if chosen["difficulty"] == "undecided" else why
    return f"The aim {fit['aim']} cannot be met. {why}. The nearest is {gives}."


def _fit_section(report: Entry) -> Section:
    fit, tried = report["fit"], report["fit"]["neighbours"]
    rows: list[list[str | Cell]] = [
        [
            str(each["value"]),
            _figure(fit, each),
            each["difficulty"],
            *(Cell(percent(share), share) for share in (each["outcome"]["wins"], each["risks"]["dies"])),
        ]
        for each in tried
    ]
    columns = [
        fit["name"],
        f"The aim's {fit['measure']}",
        "Difficulty",
        "Party wins",
        f"Somebody {parts.dying(report)}",
    ]
    told: list[Block] = [
        Table("The neighbouring values", columns, rows, chosen=[each["value"] for each in tried].index(fit["value"])),
    ]
    return Section(
        (f"Other values of {fit['name']}"),
        blocks=[*told, Fold("The fitted scenario", [Code(fit["scenario"])])],
        brief=told,
    )
