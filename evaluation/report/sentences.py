"""Findings in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings import kinds
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE

Entry = Mapping[str, Any]

# For each kind, the title if it is confirmed, and if it is not.
TITLES = {
    kinds.DOMINANT: ("{recipe} beats thinking", "{recipe} may beat thinking"),
    kinds.SHALLOW: ("{recipe} is as good as anything found", "{recipe} may be as good as anything found"),
    kinds.STALEMATE: ("{recipe} forces draws", "{recipe} may force draws"),
    kinds.OPTION: ("a side cannot do without {subject}", "a side may be unable to do without {subject}"),
    kinds.DOMINATED: ("{subject} is always bettered by {rival}",) * 2,
    kinds.DEAD: ("{subject} adds nothing to the best play", "{subject} never came up"),
    kinds.BURST: ("one turn often takes a fresh unit out", "one turn may often take a fresh unit out"),
    kinds.LOOP: ("{recipe} makes a turn go on for ever",) * 2,
    kinds.BUILD: ("{subject} outclasses every other choice", "{subject} may outclass every other choice"),
    kinds.SEAT: ("going {place} is a large advantage", "going {place} may be a large advantage"),
}
DOUBTS = {
    "winning": "whether it wins most fights against plain",
    "unanswered": "whether it stands up to its counter better than plain does",
    "sufficient": "whether it is as good as the best play found",
    "attacked": "whether it has an answer: the attacks on it were still gaining, or too few could be made",
    "met strong play": "whether thought would do better: these fights are too long for this effort to search deeply",
    "adapted": "what the loss is: the score was still moving as both sides improved",
    "unbroken": "whether a foe who takes risks to win can break it",
    "draws": "whether most of those fights are drawn",
    "costly": "whether the loss is as large as that",
    "often": "whether it happens as often as that",
    "uneven": "whether the advantage is as large as that",
    "with thought": "whether the advantage holds between players who think ahead",
    "ahead": "whether it is ahead of its closest rival",
    "played out": "whether its lead would last: the score was still moving as the builds improved",
    "tried": "what it is worth, since the bots never had the chance to use it",
}
FAILINGS = {
    "simple": "no short tactic does what it does",
    "winning": "it does not win most fights against plain",
    "unanswered": "it does little better against its counter than plain does against its own",
    "sufficient": "better play is known",
}
MOST_READINGS_NAMED = 4
SLIGHT_COST = 0.1


def percent(share: float) -> str:
    """Never rounds to all or nothing what was not."""
    text = f"{share:.0%}"
    return "over 99%" if text == "100%" and share < 1 else "under 1%" if text == "0%" and share > 0 else text


def points(share: float) -> str:
    return f"{round(100 * share, 0 if abs(share) >= 0.1 else 1) + 0.0:g} points"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def title_of(scenario: Scenario, finding: Entry) -> str:
    verbs = {verb.label: verb.about for verb in scenario.game.verbs}
    special = finding["blame"] or [name for name in finding["uses"] if name in verbs and not verbs[name].basic]
    attacks = [name for name in finding["uses"] if name in verbs and verbs[name].attack and verbs[name].basic]
    recipe = " + ".join([*attacks[:1], *special])
    if not special or finding["kind"] == kinds.SHALLOW:
        recipe = "a tactic of basic actions" if finding["tactic"] else "plain play"
    place = "first" if finding["measure"] and finding["measure"]["value"] > 0.5 else "second"
    title = TITLES[finding["kind"]][finding["verdict"] != CONFIRMED]
    if finding["verdict"] == COUNTERABLE:
        flaw = "has an answer" if finding["side"] == "both" else "is not the best"
        title = "{recipe} beats plain play, but " + flaw
    parts = [f"with {listed(finding['banned'])} banned"] * bool(
        finding["banned"] and finding["kind"] not in kinds.USELESS
    )
    parts += [f"at {finding['tier']}"] * bool(finding["tier"])
    parts += [f"for {finding['side']}"] * (finding["side"] != "both")
    title = ", ".join(
        [*parts, title.format(recipe=recipe, subject=finding["subject"], rival=finding["bettered_by"], place=place)]
    )
    return title[0].upper() + title[1:]


def explain(scenario: Scenario, finding: Entry) -> list[str]:
    sentences = list(_measurements(scenario, finding))
    if (ban := finding["ban"]) and finding["kind"] != kinds.STALEMATE:
        fall = f"from {percent(ban['score_with'])} to {percent(ban['score_without'])}"
        sentences.append(f"Take {ban['action']} from one side and let both adapt, and that side's score goes {fall}.")
        if ban["interval"][1] < SLIGHT_COST:
            sentences.append("That is little, so something else can take its place.")
    if finding["kind"] == kinds.OPTION and (partners := finding["blame"][1:]):
        sentences.append(f"It works together with {listed(partners)}.")
    sentences += [f"Also {each['verdict']}: {each['title'][0].lower()}{each['title'][1:]}." for each in finding["also"]]
    sentences += [
        f"Against {each['name']} the tactic scores {percent(each['score'])}." for each in finding["your_counters"]
    ]
    if finding["always_on"]:
        sentences.append("It works without being chosen in play, so this may be as intended.")
    if finding["handicap"]:
        sentences.append(f"This is at a handicap: {finding['handicap']}.")
    return [*sentences, *_doubts(finding), *_readings(finding["readings"] or ())]


def _measurements(scenario: Scenario, finding: Entry) -> Iterator[str]:
    kind, measure = finding["kind"], finding["measure"] and finding["measure"]["value"]
    if kind in (kinds.DOMINANT, kinds.SHALLOW, kinds.STALEMATE):
        yield from _record(finding)
        if finding["against_plain"]["untouched"] >= 0.9:
            share = percent(finding["against_plain"]["untouched"])
            yield f"Plain play cannot touch it: it {scenario.game.untouched} in {share} of their fights."
    if kind in (kinds.DOMINANT, kinds.SHALLOW):
        plain, best = percent(finding["plain_worst_score"]), percent(finding["best_worst_score"])
        yield f"Plain play scores {plain} against its own best counter, and the best play against the best {best}."
    elif kind == kinds.BURST:
        yield f"Of the turns that attack an unhurt unit, {percent(measure)} take it out of the fight."
    elif kind == kinds.SEAT:
        yield f"When both sides use the best play found, the one with the first turn scores {percent(measure)}."
    elif kind == kinds.LOOP:
        yield f"A turn had to be cut off in {percent(measure)} of its fights against plain play."
    elif kind == kinds.BUILD:
        rival = "its closest rival" if finding["side"] == "both" else "the opposition"
        yield f"With every build played well, the best choice scores {percent(measure)} against {rival}."
    elif kind == kinds.DOMINATED:
        rival, gain = finding["bettered_by"], points(measure)
        yield f"Wherever it was legal so was {rival}, for no more dice, and one such swap gains {gain} on average."
    elif kind == kinds.DEAD and finding["checks"]["tried"]:
        yield f"Losing it costs the best play found at most {points(finding['measure']['interval'][1])}."


def _record(entry: Entry) -> Iterator[str]:
    plain = entry["against_plain"]
    yield f"Against plain play it wins {percent(plain['wins'])} of fights and loses {percent(plain['losses'])}."
    score, draws = percent(entry["worst_score"]), percent(entry["against_counter"]["draws"])
    yield f"Against the best counter found it scores {score}, with {draws} of fights drawn."
    if (attacks := entry["attacks"]) and attacks["exact"]:
        yield "That is proved: the scenario is small enough to solve."
    elif attacks and attacks["levelled"]:
        yield f"Attacks by {listed(attacks['methods'])} gained next to nothing when their budget was doubled twice."


def _doubts(entry: Entry) -> list[str]:
    open_questions = [name for name, met in entry["checks"].items() if met is None and entry["verdict"] != COUNTERABLE]
    return [f"The fights played do not settle {DOUBTS[name]}." for name in open_questions]


def _readings(readings: Sequence[Entry]) -> Iterator[str]:
    def named(some: Sequence[Entry]) -> str:
        settings = [f"{each['setting']} = {str(each['value']).lower()}" for each in some]
        rest = [f"{len(some) - MOST_READINGS_NAMED} more"] * (len(some) > MOST_READINGS_NAMED)
        return listed([*settings[:MOST_READINGS_NAMED], *rest]).replace(" and ", " or ")

    ours = [each for each in readings if each["ours"]]
    if fatal := [each for each in ours if not each["survives"]]:
        yield f"It rests on rulings or numbers that the game's author did not give: it goes with {named(fatal)}."
    elif ours:
        yield "It survives each other value tried for the rulings and numbers that the game's author did not give."
    if cures := [each for each in readings if not each["ours"] and not each["survives"]]:
        yield f"As it is played here, it stops working with {named(cures)}."


def explain_users_agent(entry: Entry) -> list[str]:
    actions = [f"{name} ({count:g})" for name, count in list(entry["habits"]["actions"].items())[:4]]
    sentences = [f"In a fight it most often chooses {listed(actions)}."] * bool(actions) + list(_record(entry))
    if entry["verdict"] == COUNTERABLE:
        failings = [FAILINGS[name] for name, met in entry["checks"].items() if met is False]
        return [f"It is not degenerate: {listed(failings)}.", *sentences]
    claim = "is degenerate" if entry["verdict"] == CONFIRMED else "may be degenerate"
    return [f"It {claim}: a short recipe that wins, and that nothing found answers.", *sentences, *_doubts(entry)]
