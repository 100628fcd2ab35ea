"""A focused audit: what one feature, item, spell, action, build or monster is worth."""

from collections.abc import Iterator

from quintain.evaluation.pages.commands import Commands, command, more_effort
from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Document,
    Fold,
    Histogram,
    Section,
    Suggestion,
    Table,
)
from quintain.evaluation.pages.figures import POINT, Figures, in_short, split
from quintain.evaluation.pages.tactics import ORDINARY, replay_of, steps_of, usual_turn
from quintain.evaluation.pages.words import Entry, between, capital, listed, percent, points

VERDICTS = {
    "too strong": "{} is too strong.",
    "never worth taking": "{} is never worth taking.",
    "no problem found": "No problem was found with {}.",
    "inconclusive": "The fights played do not settle whether {} is a problem.",
}


def who(entry: Entry) -> str:
    return f"{entry['user']}{' at ' * bool(entry['tier'])}{entry['tier']}"


def _records(entry: Entry) -> tuple[Entry, Entry | None]:
    """With it and without. An older report has no draws for the second."""
    without = entry.get("draws_without")
    return split(entry["score_with"], entry["draws"]), None if without is None else split(
        entry["score_without"], without
    )


def focus_answers(report: Entry, figures: Figures) -> tuple[list[str], list[str], list[str]]:
    name, best, worth = report["focus"], report["strongest"], report["worth"]
    if not any(each["came_up"] for each in report["weighed"]):
        why = "Its conditions may never hold, or it may cost more than anybody has."
        return ["The bots never got to try it, so its worth is unknown."], [why], ["We know nothing of it yet."]
    tiers = list(
        dict.fromkeys(
            each["tier"] for each in report["weighed"] if each["user"].startswith(report["user"]) and each["tier"]
        )
    )
    gain = figures.points(f"Its worth to {report['user']}", worth["value"], worth["interval"])
    having, lacking = _records(best)
    without = f"Without it, it {figures.record('At its best, without it', lacking)}." if lacking else ""
    what = [
        f"It is worth {gain} to {report['user']}{f', averaged over {listed(tiers)}' * (len(tiers) > 1)}.",
        (
            f"At its best, {who(best)} {figures.record('At its best, with it', having)} against {best['foe']}. "
            f"{without}"
        ).strip(),
    ]
    limits, fights = report["thresholds"], figures.count("Fights played", report["fights"])
    sure = [f"Both sides searched for their best tactics with {name} and without it, in {fights} fights."]
    sure[0] += (
        " Luck leaves its worth between "
        f"{figures.margin('Its worth', worth['interval'], ' points').replace(' to ', ' and ')}."
    )
    if report["kind"] != "unit":
        usual, most = (
            figures.points("Too strong on average", limits["too_strong"]),
            figures.points("Too strong anywhere", limits["overwhelming"]),
        )
        sure.append(f"We call a thing too strong from {usual} on average, or {most} anywhere. {POINT}")
    sure += [f"We set aside {listed(report['set_aside'])}, as known exploits."] * bool(report["set_aside"])
    return what, list(_why(report, figures)), sure


def _why(report: Entry, figures: Figures) -> Iterator[str]:
    used, best = report["usage"], report["strongest"]
    rule = f"The rule is: “{report['meaning']}” " * bool(report["meaning"])
    if used["per_fight"]:
        busiest = 1 + max(range(len(used["by_round"])), key=used["by_round"].__getitem__)
        often, share = (
            figures.amount("Uses in a fight", used["per_fight"]),
            figures.share("Fights in which it is used", used["share_of_fights"]),
        )
        yield f"{rule}The bots used it {often} times a fight, in {share} of fights, and most often in round {busiest}."
    elif report["kind"] != "option":
        yield f"{rule}Its worth is that of its whole sheet, against {best['foe']}."
    elif report["verdict"] == "never worth taking":
        yield f"{rule}The bots tried it, and their best play does without it."
    elif best["worth"]["interval"][0] > 0:
        yield f"{rule}It works without being chosen, so its uses are not counted."
    else:
        yield f"{rule}The best play found was not seen to use it."
    if partner := best["partner"]:
        adds = figures.points(f"What {partner['name']} adds to it", partner["adds"])
        yield f"Its strongest combination is with {partner['name']}, without which it gains {adds} less."
    elif report["verdict"] != "never worth taking" and report["kind"] == "option":
        yield f"It is strongest for {who(best)}, and no one other option makes it much stronger."


def _suggestions(report: Entry, commands: Commands) -> Iterator[Suggestion]:
    name, verdict = report["focus"], report["verdict"]
    base = commands.scenario(report, "report-scenario.toml")
    if verdict in ("inconclusive", "no problem found") and (effort := more_effort(report["effort"])):
        text = "Look harder." if verdict == "inconclusive" else "Nothing needs to change. To be surer, look harder."
        yield Suggestion(text, command("audit", base, "--focus", name, *effort))
    if verdict in ("too strong", "never worth taking"):
        change = "Make it weaker or dearer" if verdict == "too strong" else "Make it stronger or cheaper"
        file = next((word for word in base if word.endswith(".toml")), "the rules")
        yield Suggestion(f"{change} in {file}, and judge it again.", command("audit", base, "--focus", name))
    strongest = commands.scenario(report["strongest"], "report-strongest.toml")
    yield Suggestion(
        f"Look at the fight in which it does best, for {who(report['strongest'])}.", command("simulate", strongest)
    )


def focus_document(report: Entry, commands: Commands) -> Document:
    figures, name, best, used = Figures(), report["focus"], report["strongest"], report["usage"]
    steps = (
        [steps_of(best, f"The best steps that we found for {who(best)}", usual_turn(best["replay"], [name]))]
        if best["words"]
        else []
    )
    answers = Answers(
        *focus_answers(report, figures),
        list(_suggestions(report, commands)),
        (
            "What breaks?" if report["verdict"] == "too strong" else "What is it worth?",
            "Why?",
            "How sure are we?",
            "What now?",
        ),
        steps,
    )
    rows: list[list[str | Cell]] = []
    for each in report["weighed"]:
        having, lacking = _records(each)
        without = in_short(lacking) if lacking else f"scores {percent(each['score_without'])}, with a draw as half"
        worth = f"{points(each['worth']['value'])} ({between(each['worth']['interval'], '')})"
        rows.append([who(each), each["foe"], in_short(having), without, worth if each["came_up"] else "never came up"])
    table = Table("With it and without", ["Who has it", "Against", "With", "Without", "Worth"], rows)
    glanced = [
        [who(each), each["foe"], points(each["worth"]) if each["came_up"] else "never came up"]
        for each in report["glanced"]
    ]
    uses = (
        [
            Histogram(
                "The share of its uses in each round", [count / sum(used["by_round"]) for count in used["by_round"]]
            )
        ]
        if any(used["by_round"])
        else []
    )
    when = [Table("When it is used", ["When"], [[capital(fact)] for fact in used["when"]])] * bool(used["when"])
    blocks: list[Block] = [
        replay_of(best["replay"], f"A typical fight: {who(best)}, against {best['foe']}", best["user"], [name]),
        table,
        figures.fold(),
        *[Fold("How it is used", [*uses, *when])] * bool(uses),
        Fold(
            "Everybody who was tried",
            [Table("In a few fights of ordinary play", ["Who has it", "Against", "Rough worth"], glanced)],
        ),
    ]
    brief = Table("", ["Who has it", "Against", "Worth"], [[row[0], row[1], row[4]] for row in rows])
    return Document(
        kicker=f"Quintain audit of {report['title']}, in focus",
        title=name,
        verdict=capital(VERDICTS[report["verdict"]].format(name)),
        sections=[Section(capital(report["verdict"]), answers, blocks, brief=[brief])],
        footer=[f"{ORDINARY} This was at {report['effort']} effort, with seed {report['seed']}.", report["credit"]],
        files=commands.files,
    )
