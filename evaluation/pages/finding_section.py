"""One finding of an audit: its four answers, its replay and its evidence."""

from collections.abc import Iterator

from quintain.evaluation.audit.findings import kinds
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE, INCONCLUSIVE
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.commands import Commands, command, more_effort, setting
from quintain.evaluation.pages.document import (
    QUESTIONS,
    Answers,
    Block,
    Cell,
    Fold,
    Outcomes,
    Section,
    Suggestion,
    Table,
    Text,
)
from quintain.evaluation.pages.exploits import Told, is_mainstay
from quintain.evaluation.pages.figures import POINT, Figures
from quintain.evaluation.pages.finding_answers import REPLY_FOLD, also_seen, how_sure, what_breaks, why_it_works
from quintain.evaluation.pages.tactics import named, options_in, replay_of, steps_of, usual_turn
from quintain.evaluation.pages.words import Entry, listed, spelt

BADGES = {CONFIRMED: "confirmed", INCONCLUSIVE: "suspected", COUNTERABLE: "not a flaw"}
MOST_CURES = 3
UNTOUCHED = "gave no ground"  # for a report that does not have its game's own words


def finding_section(number: int, told: Told, audit: Entry, commands: Commands, base: list[str], where: str) -> Section:
    """`base` names the audited scenario in a command, and `where` in words if the report has several."""
    finding, figures = told.finding, Figures()
    cast, replay = Cast(finding["setup"] or audit["setup"]), finding["replay"]
    blamed = [name for name in [finding["subject"], *finding.get("blame", ())] if name]
    options = blamed or options_in(finding["tactic"])
    title = "The best steps that we found for a side that has it" if finding["kind"] == kinds.OPTION else "The steps"
    also = list(also_seen(told.others, finding["scenario"]))
    answers = Answers(
        what=[*what_breaks(finding, cast, figures), *also],
        why=list(why_it_works(finding, audit.get("untouched", UNTOUCHED), figures)),
        sure=list(how_sure(finding, figures)),
        now=list(_suggestions(number, finding, audit, commands, base)),
        questions=("What did we find?", *QUESTIONS[1:])
        if finding["verdict"] == COUNTERABLE or is_mainstay(finding)
        else QUESTIONS,
        shown=[steps_of(finding, title, usual_turn(replay, blamed))] if finding["tactic"] else [],
    )
    opponent = {"plain": "ordinary play", "its best counter": "the best reply"}.get(
        replay["opponent"], replay["opponent"]
    )
    fight = replay_of(
        replay, f"A typical fight: {replay['side']} does this, against {opponent}", cast.full(replay["side"]), options
    )
    return Section(
        title=finding["title"],
        answers=answers,
        blocks=[
            *[Text(POINT, aside=True)] * any(" point" in sentence for sentence in answers.sentences),
            fight,
            figures.fold(),
            *_evidence(finding),
            Text(_kinds([finding, *told.others]), aside=True),
        ],
        brief=[Text(sentence) for sentence in also],
        anchor=f"finding-{number}",
        kicker=f"Finding {number}{where}",
        badge="may be intended" if is_mainstay(finding) else BADGES[finding["verdict"]],
    )


def _kinds(findings: list[Entry]) -> str:
    if names := list(dict.fromkeys(each["kind"] for each in findings if each["verdict"] == CONFIRMED)):
        return f"Its kind, for --fail-on and --remove: {listed(names)}."
    return f"Its kind is {findings[0]['kind']}. Since it is not confirmed, --fail-on does not see it."


def _suggestions(
    number: int, finding: Entry, audit: Entry, commands: Commands, base: list[str]
) -> Iterator[Suggestion]:
    subject, verdict = finding["subject"], finding["verdict"]
    own = commands.scenario({"setup": finding["setup"]}, f"finding-{number}.toml") if finding["setup"] else base
    quick = ["--no-train"] * (not audit["budget"]["training_steps"])
    if verdict == COUNTERABLE:
        yield Suggestion("Nothing needs to change for this.")
    elif finding["kind"] == kinds.OPTION and verdict in (CONFIRMED, INCONCLUSIVE):
        yield Suggestion(f"If {subject} is meant to be that side's mainstay, nothing needs to change.")
    if verdict == INCONCLUSIVE and (effort := more_effort(audit["budget"]["effort"])):
        yield Suggestion("Look harder before you change any rule.", command("audit", base, *effort))
    if verdict != COUNTERABLE:
        readings = finding["readings"] if verdict == CONFIRMED and not is_mainstay(finding) else None
        cures = {each["setting"]: each for each in readings or () if not each["survives"]}
        for cure in sorted(cures.values(), key=lambda each: each["ours"])[:MOST_CURES]:
            text = f"Setting {cure['setting']} to {spelt(cure['value'])} stops it as it is played here."
            sense = "That switches off this rule" if cure["value"] is False else "That setting means"
            text += f" {sense}: “{cure['meaning']}” See whether players find a way round:"
            yield Suggestion(text, command("compare", own, *setting(cure["setting"], cure["value"]), *quick))
        is_option = subject and finding["kind"] in kinds.EXPLOITS
        if verdict == CONFIRMED and finding["kind"] != kinds.SHALLOW:
            builds = ["--builds"] * (finding["kind"] == kinds.BUILD)
            remove = ["--remove", subject if is_option else finding["kind"]]
            yield Suggestion(
                "Search for the smallest change that removes it.", command("patch", own, *remove, *builds, *quick)
            )
        if is_option and not cures:
            banned = [*(finding["setup"] or audit["setup"]).get("house_rules", {}).get("banned", ()), subject]
            yield Suggestion(
                f"See what the game is like without {subject}.",
                command("compare", own, *setting("banned", banned), *quick),
            )
    if finding["tactic"]:
        tactic, side = commands.tactic(f"finding-{number}.tactic", finding["tactic"]), finding["side"]
        whom, foe, seat = "an ordinary foe", "plain", ["--side", side] * (side != "both")
        if finding["kind"] == kinds.STALEMATE and (reply := (finding["counter"] or {}).get("tactic")):
            whom, foe = "the best reply", commands.tactic(f"finding-{number}-reply.tactic", reply)
        yield Suggestion(
            f"Play the steps against {whom}, to see for yourself.", command("match", own, tactic, foe, *seat)
        )
    elif verdict == CONFIRMED and finding["kind"] == kinds.SHALLOW:
        yield Suggestion(
            "If you want choices to matter, make one of the other options stronger, and audit again.",
            command("audit", own, *quick),
        )


def _evidence(finding: Entry) -> Iterator[Block]:
    if finding["against_plain"]:
        blocks: list[Block] = [Outcomes("The steps against ordinary play", finding["against_plain"])]
        if finding["counter"]:
            blocks.append(Outcomes("The steps against the best reply", finding["against_counter"]))
            counter = finding["counter"]
            blocks.append(
                steps_of(counter, "That reply") if counter["tactic"] else Text(f"That reply is {named(counter).text}.")
            )
        yield Fold(REPLY_FOLD, blocks)
    if readings := finding["readings"]:
        rows: list[list[str | Cell]] = [
            [
                Cell(f"{each['setting']} = {spelt(each['value'])}", is_code=True),
                "holds" if each["survives"] else "goes",
                each["meaning"] + " The game's author did not give this." * each["ours"],
            ]
            for each in sorted(readings, key=lambda each: each["survives"])
        ]
        table = Table("The same players, with one setting changed", ["Setting", "The finding", "Meaning"], rows)
        yield Fold("Under other settings", [table])
