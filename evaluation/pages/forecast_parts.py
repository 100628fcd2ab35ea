"""What the forecasts of a fight and of a day have in common."""

from collections.abc import Sequence

from quintain.evaluation.pages.document import Cell, Table
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.words import Entry, capital, listed, percent

QUESTIONS = ("What happens?", "Why?", "How sure are we?", "What now?")
VERDICTS = {
    "easy": "An easy {}.",
    "moderate": "A moderate {}.",
    "hard": "A hard {}.",
    "even": "An even {}.",
    "desperate": "A desperate {}.",
    "hopeless": "A hopeless {}.",
    "undecided": "No verdict on this {}.",
}
CAVEAT = "This is a forecast of our bots' play, and not of any table's."
MOST_NAMED = 4


def dying(report: Entry) -> str:
    return "dies" if report["has_death"] else "is out for good"


def party_of(report: Entry) -> list[Entry]:
    return [unit for unit in report["units"] if unit["side"] == report["side"] and unit["down"] is not None]


def the_party(report: Entry) -> str:
    names = [unit["name"] for unit in party_of(report) if unit["name"] != unit["id"]]
    return f"The party ({listed(names, most=MOST_NAMED) or report['side']})"


def chances(report: Entry, figures: Figures) -> str:
    if report["kind"] == "forecast":
        figures.share("The party: wins", report["outcome"]["wins"], report["intervals"]["wins"])
        return f"{the_party(report)} {figures.record('The party', report['outcome'], report['games'])}."
    wins = figures.share("Days on which it wins every fight", report["outcome"]["wins"], report["intervals"]["wins"])
    draws = (
        report["outcome"]["draws"]
        and f" A draw ends {figures.share('Days that end in a draw', report['outcome']['draws'])} of them."
    )
    return (
        f"{the_party(report)} wins every fight on {wins} of "
        f"{figures.count('Days played', report['games'])} days.{draws or ''}"
    )


def risks(report: Entry, figures: Figures) -> str:
    labels = {"down": "Somebody goes down", "dies": f"Somebody {dying(report)}", "wipeout": "The whole party falls"}
    down, dies, wipeout = (
        figures.share(label, report["risks"][name], report["intervals"][name]) for name, label in labels.items()
    )
    if len(party := party_of(report)) == 1:
        return f"{party[0]['name']} goes down in {down}, and {dying(report)} in {dies}."
    return f"Somebody goes down in {down}, somebody {dying(report)} in {dies}, and the whole party falls in {wipeout}."


def most_at_risk(report: Entry, figures: Figures) -> list[str]:
    unit = max(party := party_of(report), key=lambda each: (each["dies"], each["down"]))
    if len(party) == 1 or not unit["down"]:
        return []
    down, dies = (
        figures.share(f"{unit['name']} {label}", unit[key], unit["intervals"][key])
        for key, label in (("down", "goes down"), ("dies", dying(report)))
    )
    worst = "The likeliest to be lost" if unit["dies"] else "The likeliest to go down"
    return [f"{worst} is {unit['name']}, who goes down in {down} and {dying(report)} in {dies}."]


def how_sure(report: Entry, figures: Figures) -> list[str]:
    margin = figures.margin("The party's wins", report["intervals"]["wins"])
    falls = bool(report["has_death"] and report["risks"]["wipeout"] >= 0.01)
    spoilt = "The figures above say little, for the reason given first. " * (
        report["difficulty"] == "undecided" and bool(report["warnings"])
    )
    return [
        f"{spoilt}{CAVEAT} Allowing for luck, the party wins {margin}."
        + " Deaths are counted only until a fight ends, so a fallen party may yet die." * falls
    ]


def rating(report: Entry) -> list[str]:
    rated = report["rating"]
    return [f"The rules' own guide rates it {rated['label']}. {rated['reason']}"] if rated else []


def units_table(report: Entry, units: Sequence[Entry], caption: str) -> Table:
    rows: list[list[str | Cell]] = []
    for unit in sorted(units, key=lambda unit: unit["side"] != report["side"]):
        fates = ["" if unit[key] is None else Cell(percent(unit[key]), unit[key]) for key in ("down", "dies")]
        harm = [f"{unit[key]:.1f}" for key in ("dealt", "taken") if report["harm"]]
        spent = ", ".join(f"{name}: {count:.1f}" for name, count in unit["spent"].items() if count >= 0.05)
        rows.append([f"{unit['name']} ({unit['side']})", *fates, *harm, spent])
    columns = [
        "Unit",
        "Goes down",
        capital(dying(report)),
        *["Harm dealt", "Harm taken"] * bool(report["harm"]),
        "Spends",
    ]
    harm_note = f" Harm is in {report['harm']}, and stops counting when its target has none left." * bool(
        report["harm"]
    )
    return Table(caption, columns, rows, f"Amounts are averages.{harm_note}")


def footer(report: Entry) -> list[str]:
    party, foes = report["players"].values()
    ordinary = " The bot plain goes for its objective, or closes in and does what looks best at once." * (
        "plain" in (party, foes)
    )
    return [
        f"The party is played by {party} and its foes by {foes}.{ordinary} The seed is {report['seed']}.",
        report["credit"],
    ]


def seat_arguments(report: Entry) -> list[str]:
    return ["--side", report["side"]] * (report["side"] != "red")
