"""A finding's title."""

from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings import kinds
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE
from quintain.evaluation.pages.words import Entry, listed

# For each kind, the title if it is confirmed, and if it is not.
TITLES = {
    kinds.DOMINANT: ("{recipe} beats thinking", "{recipe} may beat thinking"),
    kinds.SHALLOW: ("{recipe} is as good as anything found", "{recipe} may be as good as anything found"),
    kinds.STALEMATE: ("{recipe} forces draws", "{recipe} may force draws"),
    kinds.OPTION: ("{side} cannot do without {subject}", "{side} may be unable to do without {subject}"),
    kinds.DOMINATED: ("{subject} is always bettered by {rival}",) * 2,
    kinds.DEAD: ("{subject} adds nothing to the best play", "{subject} never came up"),
    kinds.BURST: ("one turn often takes a fresh unit out", "one turn may often take a fresh unit out"),
    kinds.LOOP: ("{recipe} makes a turn go on for ever",) * 2,
    kinds.BUILD: ("{subject} outclasses every other choice", "{subject} may outclass every other choice"),
    kinds.SEAT: ("going {place} is a large advantage", "going {place} may be a large advantage"),
}


def title_of(scenario: Scenario, finding: Entry) -> str:
    verbs = {verb.label: verb.about for verb in scenario.game.verbs}
    special = finding["blame"] or [name for name in finding["uses"] if name in verbs and not verbs[name].basic]
    attacks = [name for name in finding["uses"] if name in verbs and verbs[name].attack and verbs[name].basic]
    recipe = " + ".join([*attacks[:1], *special])
    if not special or finding["kind"] == kinds.SHALLOW:
        recipe = "a tactic of basic actions" if finding["tactic"] else "ordinary play"
    place = "first" if finding["measure"] and finding["measure"]["value"] > 0.5 else "second"
    title = TITLES[finding["kind"]][finding["verdict"] != CONFIRMED]
    if finding["verdict"] == COUNTERABLE:
        flaw = "has an answer" if finding["side"] == "both" else "is not the best"
        title = "{recipe} beats ordinary play, but " + flaw
    parts = [f"with {listed(finding['banned'])} banned"] * bool(
        finding["banned"] and finding["kind"] not in kinds.USELESS
    )
    parts += [f"at {finding['tier']}"] * bool(finding["tier"])
    parts += [f"for {finding['side']}"] * (finding["side"] != "both" and "{side}" not in title)
    side = "a side" if finding["side"] == "both" else finding["side"]
    title = ", ".join(
        [
            *parts,
            title.format(
                recipe=recipe, side=side, subject=finding["subject"], rival=finding["bettered_by"], place=place
            ),
        ]
    )
    return title[0].upper() + title[1:]
