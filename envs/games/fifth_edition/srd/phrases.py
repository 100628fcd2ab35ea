"""Reads the stock phrases of a stat block. Each pattern that matches gives keys, and what none matches is left over."""

import re
from collections.abc import Callable
from typing import Any

Keys = dict[str, Any]
Reading = Callable[[re.Match[str]], Keys]

ROLLED = r"\d+ \(\d+d\d+(?: [-+] \d+)?\)|\d+"
DAMAGE = rf"(?:{ROLLED}) \w+ damage"
SAVE = r"(?:must (?:then )?(?:succeed on|make on|make)|to make) a dc (\d+) (\w+) saving throw(?: against disease)?"
TARGET = r"(?:the target|the creature|a creature|that target|it)"
FEET = r"(\d+)[- ](?:ft|foot|feet)"
ROUNDS = {"1 minute": 10, "1 hour": 0}


def name_of(text: str) -> str:
    """ "Crossbow, light" is light-crossbow, and a word in brackets comes first."""
    words = text.lower().replace("'", "").replace(" (svirfneblin)", "").replace("succubus/incubus", "succubus")
    words = re.sub(r"^(.*?)(?:, (.*)| \((diseased)\))$", r"\2\3 \1", words)
    return "-".join(re.findall(r"[a-z0-9]+", words))


def plain(text: str) -> str:
    return " ".join(re.sub(r"[*_]", "", text.lower()).replace("ft.", "ft").replace("1 5-foot", "15-foot").split())


def dice_in(text: str) -> str:
    """From "7 (2d6) fire damage"."""
    found = re.match(r"(\d+)(?: \((.*?)\))? (\w+) damage", text)
    assert found
    return f"{(found[2] or found[1]).replace(' ', '')} {found[3]}"


def _save(found: re.Match[str]) -> Keys:
    return {"dc": int(found[1]), "save": found[2]}


def _lasting(found: re.Match[str]) -> Keys:
    return {"conditions": [found[1]], "rounds": ROUNDS.get(found[2], 0)}


def _nothing(found: re.Match[str]) -> Keys:
    return {}


# In the order in which they are tried.
PATTERNS: list[tuple[str, Reading]] = [
    # What comes only after the fight, or touches only objects.
    (r"every 24 hours that elapse.*", _nothing),
    (rf"if the target is a humanoid, it {SAVE} or be cursed with [\w ]+ lycanthropy", _nothing),
    (r"if the target is a flammable object.*|flammable objects that.*", _nothing),
    (r"a humanoid slain by this attack rises.*", _nothing),
    (r"this reduction lasts until [\w ]+\. the target dies if [\w ]+ maximum to 0", _nothing),
    # Poison that can put to sleep.
    (
        r"if the saving throw fails by 5 or more, the target is instead poisoned for .* and unconscious.*",
        lambda found: {"tags": ["knocks-out"]},
    ),
    (
        r"if \w+ saving throw (?:fails by 5 or more|result is 5 or lower), .*unconscious.* shake it awake",
        lambda found: {"tags": ["knocks-out", "lightly"]},
    ),
    # Areas.
    (
        rf"when the \w+ dies, it explodes in a \w+ of [\w ]+\. each creature within {FEET} of (?:it|the \w+)",
        lambda found: {"area": "around", "size": found[1], "cost": "death"},
    ),
    (
        rf"the \w+ (?:exhales|spits) [\w ]*?{FEET} (cone|line)[\w -]*\. each creature in that \w+",
        lambda found: {"area": found[2], "size": found[1]},
    ),
    # Whom it affects.
    (r"if the target is a creature other than an (?:elf or )?undead,", lambda found: {"never": ["undead"]}),
    (r"if (?:the target|it) is (?:a )?(medium|large) or smaller(?: creature)?,?", lambda found: {"largest": found[1]}),
    (r"if the target is a creature,", _nothing),
    # Saves, and what they avoid.
    (
        rf"{SAVE} against being magically petrified|{SAVE}(?=\. on a failed save, a target begins)",
        lambda found: {"dc": int(found[1] or found[3]), "save": found[2] or found[4]},
    ),
    (SAVE, _save),
    (
        r"on a failed save, \w+ \w+ begins to turn to stone and is restrained\..*",
        lambda found: {"conditions": ["restrained"], "ends": ["stone"]},
    ),
    (
        rf"taking ({DAMAGE}) on a failed save, or half as much damage on a successful one",
        lambda found: {"damage": dice_in(found[1]), "tags": ["half"]},
    ),
    (rf"(?:or take|taking) ({DAMAGE})(?=[. ]|$)(?! on a failed)", lambda found: {"damage": dice_in(found[1])}),
    (
        r"if the poison damage reduces [\w ]+, the target is stable but poisoned[\w ,]+",
        lambda found: {"tags": ["paralyzes-fallen"]},
    ),
    (r"or its hit point maximum is reduced by an amount equal to the damage taken", lambda found: {"tags": ["drains"]}),
    (
        rf"(?:or be pushed up to|on a failed save, the creature is pushed) {FEET} away(?: from the \w+)?",
        lambda found: {"push": found[1]},
    ),
    (r"(?:or be|and) knocked prone", lambda found: {"conditions": ["prone"]}),
    (
        r"or fall unconscious for 1 minute\. this effect ends [\w ]+ takes damage or [\w ]+ to wake it",
        lambda found: {"conditions": ["unconscious"], "rounds": 10, "ends": ["damage", "shaking"]},
    ),
    (
        r"(?:or|and) (?:be|become) (poisoned|paralyzed|blinded) (?:for )?(1 minute|1 hour|until [\w ]+ cured)",
        _lasting,
    ),
    (
        r"(?:\w+ ){2,3}can repeat the saving throw [\w ]+ each of its turns, ending [\w ]+ on a success",
        lambda found: {"ends": ["save"]},
    ),
    (r"while poisoned in this way, the target can't regain hit points", lambda found: {"conditions": ["withered"]}),
    # Grapples and webs.
    (r"is grappled \(escape dc (\d+)\)", lambda found: {"conditions": ["grappled"], "escape_dc": int(found[1])}),
    (
        rf"until this grapple ends, {TARGET} is restrained|and restrained until the grapple ends",
        lambda found: {"conditions": ["restrained"]},
    ),
    (
        r"(?:until this grapple ends, )?the \w+ can't (?:bite|constrict|use its tentacles on) another target",
        lambda found: {"holds": 1},
    ),
    (r"the \w+ has two \w+, each of which can grapple (?:only )?one target", lambda found: {"holds": 2}),
    (
        r"is restrained by webbing\. as an action, [\w ]+ a dc (\d+) strength check, [\w ]+ on a success",
        lambda found: {"conditions": ["restrained"], "ends": ["struggle"], "escape_dc": int(found[1]), "tags": ["web"]},
    ),
]
FILLER = re.compile(rf"\b(?:{TARGET}|and)\b|[., ]")


def merged(keys: Keys, more: Keys) -> Keys:
    return keys | {
        key: [*keys.get(key, ()), *value] if isinstance(value, list) else value for key, value in more.items()
    }


def read_effects(text: str) -> tuple[Keys, bool]:
    """The keys, and whether the whole text was understood."""
    keys: Keys = {}
    for pattern, reading in PATTERNS:
        if found := re.search(pattern, text):
            keys, text = merged(keys, reading(found)), f"{text[: found.start()]} {text[found.end() :]}"
    return keys, not FILLER.sub("", text)
