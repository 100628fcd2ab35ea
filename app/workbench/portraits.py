"""How units appear on the board: a name, an icon and a sheet, all from what the game says of them."""

import re
from collections import Counter
from functools import cache
from typing import Any

from defusedxml.ElementTree import fromstring
from lucide.jinja import lucide

from quintain.envs.engine.core import SIDES
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario

CREDIT = "Icons are from Lucide, under the ISC licence."
USUAL_ICON = "user"
# An icon is chosen by the first of a unit's names that has one of these words in it.
ICONS = {
    "wand-sparkles": "wizard mage witch adept sorcerer warlock wand staff spell",
    "cross": "cleric priest acolyte healer paladin",
    "venetian-mask": "rogue thief burglar assassin spy hood bandit scout",
    "bow-arrow": "archer ranger bow longbow shortbow crossbow sling",
    "crosshair": "marksman rifle pistol sniper",
    "axe": "barbarian berserker axe greataxe battleaxe handaxe",
    "shield": "knight guard ward",
    "hand-fist": "wrestler bruiser brute fists",
    "hammer": "giant ogre troll maul mace club hammer greatclub",
    "flame": "dragon wyrmling fire drake",
    "skull": "skeleton zombie ghoul mummy wight",
    "ghost": "ghost specter wraith shadow",
    "bug": "spider beetle scorpion wasp centipede swarm",
    "bird": "eagle hawk owl raven vulture harpy",
    "paw-print": "wolf bear boar lion tiger panther dog rat ape creature monster",
    "wrench": "engineer tinker",
    "drama": "charmer bard",
    "cog": "operator golem",
    "sword": "fighter warrior soldier sword longsword shortsword scimitar spear dagger",
}
ICON_OF = {word: icon for icon, words in ICONS.items() for word in words.split()}


def with_names(scenario: Scenario) -> dict[str, Any]:
    """Its keys. A unit that has neither a name nor an id of its own is called after what it is."""
    keys = scenario.to_dict()
    kinds = [_kind(scenario, index) for index in range(len(keys["units"]))]
    sides = {
        kind: {unit["side"] for unit, each in zip(keys["units"], kinds, strict=True) if each == kind} for kind in kinds
    }
    labels = [
        f"{unit['side']} {kind}".strip() if len(sides[kind]) > 1 or not kind else kind
        for unit, kind in zip(keys["units"], kinds, strict=True)
    ]
    seen = Counter[str]()
    for unit, label, member in zip(keys["units"], labels, scenario.members, strict=False):
        seen[label] += 1
        if member.name == member.id and not unit.get("id"):
            unit["name"] = label.capitalize()[:56] + f" {seen[label]}" * (labels.count(label) > 1)
    return keys


def _kind(scenario: Scenario, index: int) -> str:
    """The most particular build that its sheet names, or else what it is first said to be."""
    reading = scenario.readings[index]
    built = [name for name in names_on(reading) if name in scenario.builds]
    said = [
        value for key, value in reading.items() if key in ("monster", "class", "archetype", "role", "build") and value
    ]
    return str([*said[-1:], *built[-1:], ""][0]).replace("-", " ")


def setting_of(scenario: Scenario) -> dict[str, Any]:
    """What the board must know that is the same all through a fight."""
    game = scenario.game
    attacks = [verb.label for verb in game.verbs if scenario.setup.verbs[verb].attack]
    return {"units": portraits(scenario), "attacks": attacks, "harm": game.forecasting.harm}


def portraits(scenario: Scenario) -> list[dict[str, Any]]:
    readings: list[Any] = [*scenario.readings, *[{}] * (len(scenario.members) - len(scenario.readings))]
    found = []
    for member, reading in zip(scenario.members, readings, strict=True):
        words = re.findall(r"[a-z]+", " ".join([member.name, *names_on(reading)]).lower())
        icon = next((ICON_OF[word] for word in words if word in ICON_OF), USUAL_ICON)
        meanings = {name: scenario.meanings[name] for name in names_on(reading) if name in scenario.meanings}
        sheet = {key: value for key, value in reading.items() if value}
        who = {"id": member.id, "name": member.name, "side": SIDES[member.side], "badge": ""}
        found.append(who | {"icon": _shapes(icon), "sheet": sheet, "meanings": meanings})
    return found


@cache
def _shapes(icon: str) -> list[tuple[str, dict[str, str]]]:
    """On a square of 24, so that a page can draw it without parsing any markup."""
    return [(shape.tag, shape.attrib) for shape in fromstring(str(lucide(icon)))]
