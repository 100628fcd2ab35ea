"""Two rule sets side by side, and the patch that leads from one to the other."""

from collections.abc import Iterator, Sequence

from quintain.evaluation.audit.findings.kinds import CONFIRMED, EXPLOITS, USELESS
from quintain.evaluation.pages.audit_document import introduce
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.commands import Commands, command, more_effort
from quintain.evaluation.pages.document import (
    Answers,
    Block,
    Cell,
    Document,
    Fold,
    Link,
    Links,
    Section,
    Suggestion,
    Table,
)
from quintain.evaluation.pages.figures import Figures, in_short
from quintain.evaluation.pages.tactics import ORDINARY, named
from quintain.evaluation.pages.words import Entry, between, capital, listed, percent, spelt

STAGES = ("before", "after")
FATES = {
    "went": "Gone",
    "stayed": "Still there",
    "new": "New",
    "unsettled": "Confirmed under one, and in doubt under the other",
}
QUESTIONS = ("What changed?", "Why?", "How sure are we?", "What now?")
MOST_TOLD = 3


def flaws(content: Entry) -> list[Entry]:
    """One for each exploit and fate. An exploit has not gone while any finding about it stays."""
    told: dict[object, Entry] = {}
    for each in (each for each in content["findings"] if each["kind"] not in USELESS):
        key = each["subject"] if each["subject"] and each["kind"] in EXPLOITS else id(each)
        first = told.setdefault(key, each)
        if first["fate"] != each["fate"] and {first["fate"], each["fate"]} & {"stayed", "new"}:
            lasting = each if each["fate"] in ("stayed", "new") and first["fate"] != "stayed" else first
            told[key] = {**lasting, "fate": "stayed"}
    return list(told.values())


def _confirmed(finding: Entry) -> Entry:
    found: Entry = next(one for one in (finding["after"], finding["before"]) if one and one["verdict"] == CONFIRMED)
    return found


def _titles(findings: Sequence[Entry], fate: str) -> list[str]:
    return [f"“{_confirmed(each)['title']}”" for each in findings if each["fate"] == fate]


def verdict_of(content: Entry) -> str:
    counts = {fate: len(_titles(flaws(content), fate)) for fate in FATES}
    if not any(counts.values()):
        moved = "No change was found." if not content["changed"] else "Play changes."
        return f"{moved} Neither rule set has a confirmed flaw."
    endings = {
        "went": ("is gone", "are gone"),
        "stayed": ("remains", "remain"),
        "new": ("is new", "are new"),
        "unsettled": ("is in doubt", "are in doubt"),
    }
    parts = [f"{count} flaw{'s' * (count > 1)} {endings[fate][count > 1]}" for fate, count in counts.items() if count]
    return "No change was found. " * (not content["changed"]) + f"{listed(parts)}."


def comparison_answers(content: Entry, figures: Figures) -> tuple[list[str], list[str], list[str]]:
    findings, cast = flaws(content), Cast(content.get("setup"))
    what = [
        " ".join(f"{label}: {listed(titles)}." for fate, label in FATES.items() if (titles := _titles(findings, fate)))
    ]
    what = [*filter(None, what), *_moves(content, cast, figures)] or [
        "No flaw came or went, and play is much as it was."
    ]
    what += [
        f"The claim “{each['says']}” goes from {each['before']} to {each['after']}."
        for each in content["claims"]
        if each["before"] != each["after"]
    ]
    rules = [
        f"{each['setting']} goes from {spelt(each['before'])} to {spelt(each['after'])}: “{each['meaning']}”"
        for each in content["rules"]
    ]
    why = [f"The setting {rule}" for rule in rules[:MOST_TOLD]] or ["The two rule sets are the same."]
    why += [f"{len(rules) - MOST_TOLD} more settings change, which the table below lists."] * (len(rules) > MOST_TOLD)
    for each in [each for each in findings if each["fate"] == "went" and each.get("retried")][:MOST_TOLD]:
        title = _confirmed(each)["title"]
        before, after = (figures.record(f"{title}, {stage}", each["retried"][stage]) for stage in STAGES)
        why.append(
            f"Against ordinary play, the tactic behind “{title}” "
            f"{before} under the old rules, and {after} under the new."
        )
    sure = [f"Each rule set had an audit of its own, at {content['effort']} effort, with bots that adapted to it."]
    sure.append(
        "A flaw counts as gone only if the second audit no longer even suspects it. A longer search may still find one."
    )
    return what, why, sure


def _shown(name: str, value: float) -> float:
    return round(value, 1) if name in ("rounds", "variety") else round(100 * value)


def _moves(content: Entry, cast: Cast, figures: Figures) -> Iterator[str]:
    play = {each["name"]: each for each in content["play"]}
    for name, label in (("draws", "the share of fights drawn"), ("rounds", "the number of rounds in a fight")):
        if play[name]["moved"] and len({_shown(name, play[name][stage]["value"]) for stage in STAGES}) > 1:
            told = figures.share if name == "draws" else figures.amount
            before, after = (
                told(f"{capital(label)}, {stage}", play[name][stage]["value"], play[name][stage]["interval"])
                for stage in STAGES
            )
            yield f"Between the best players, {label} goes from {before} to {after}."
    if play["score"]["moved"]:
        before, after = (figures.share(f"Red's wins, {stage}", _wins(play, "score", stage)) for stage in STAGES)
        yield f"Between the best players, {cast.full('red')} won {before} of fights, and now wins {after}."


def _wins(play: Entry, name: str, stage: str) -> float:
    return max(0.0, round(play[name][stage]["value"] - play["draws"][stage]["value"] / 2, 6))


def _play_table(content: Entry) -> Table:
    play, rows = {each["name"]: each for each in content["play"]}, list[list[str | Cell]]()
    labels = {
        "score": f"{capital(Cast(content.get('setup')).full('red'))} wins",
        "first_mover": "Whoever goes first wins",
    }
    for name, each in play.items():
        if name in labels:
            cells = [percent(_wins(play, name, stage)) for stage in STAGES]
        elif name == "draws":
            cells = [f"{percent(each[stage]['value'])} ({between(each[stage]['interval'])})" for stage in STAGES]
        else:
            cells = [
                f"{each[stage]['value']:.1f} ({each[stage]['interval'][0]:.1f} to {each[stage]['interval'][1]:.1f})"
                for stage in STAGES
            ]
        moved = each["moved"] or (name in labels and play["draws"]["moved"])
        rows.append([labels.get(name, each["title"]), *cells, "yes" if moved else "no"])
    note = "“Actions in real use” is how many actions, used equally often, would make play as varied."
    return Table("Between the best players found", ["Figure", "Before", "After", "More than luck"], rows, note)


def comparison_blocks(content: Entry, commands: Commands) -> Iterator[Block]:
    cast = Cast(content.get("setup"))
    if rules := [
        [each["setting"], spelt(each["before"]), spelt(each["after"]), each["meaning"]] for each in content["rules"]
    ]:
        yield Table("The rules that differ", ["Setting", "Before", "After", "Meaning"], rules)
    yield _play_table(content)
    if idle := [
        [_confirmed(each)["title"], FATES[each["fate"]]] for each in content["findings"] if each["kind"] in USELESS
    ]:
        yield Fold("Options that go unused", [Table("What the audits found of them", ["Finding", "Now"], idle)])
    rows: list[list[str | Cell]] = []
    for best in content["best_tactics"]:
        records = [
            in_short(best[key]) if key in best else f"scores {percent(best[score])}, with a draw as half"
            for key, score in (("against_plain", "score"), ("against_counter", "worst_score"))
        ]
        rows.append([capital(best["stage"]), cast.full(best["side"]), named(best), *records])
    yield Fold(
        "The best short tactics",
        [
            Table(
                "Under each rule set",
                ["Rules", "For", "Tactic", "Against ordinary play", "Against the best reply"],
                rows,
            )
        ],
    )
    if links := [
        Link(f"The whole audit of the rules {stage} the change", f"{stage}/report.html")
        for stage in STAGES
        if commands.has(f"{stage}/report.html")
    ]:
        yield Links(links)


def next_steps(content: Entry, after: list[str]) -> Iterator[Suggestion]:
    left = [each for each in flaws(content) if each["fate"] in ("stayed", "new")]
    if left:
        yield Suggestion("Search for a further change that removes what is left.", command("patch", after))
    if effort := more_effort(content["effort"]):
        yield Suggestion("Before you adopt the new rules, audit them harder.", command("audit", after, *effort))
    yield Suggestion("See how a fight goes under the new rules.", command("simulate", after))


def comparison_document(content: Entry, commands: Commands) -> Document:
    figures, after = Figures(), commands.scenario(content.get("new_rules", {}), "comparison-scenario.toml")
    answers = Answers(*comparison_answers(content, figures), list(next_steps(content, after)), QUESTIONS)
    section = Section(
        "From the old rules to the new",
        answers,
        [*comparison_blocks(content, commands), figures.fold()],
        brief=[_play_table(content)],
    )
    return Document(
        kicker="Quintain comparison",
        title=content["title"],
        verdict=verdict_of(content),
        intro=introduce(content.get("setup")),
        sections=[section],
        footer=[f"{ORDINARY} The seed is {content['seed']}.", content["credit"]],
        files=commands.files,
    )
