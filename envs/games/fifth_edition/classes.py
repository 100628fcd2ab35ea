"""The seven classes with their subclasses, from level 1 to 5.

Each character is a human with the standard array of scores and the fixed hit points of its class. Where the scores
go, and the gear, style, skills and spells, are our choices.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from quintain.envs.games.fifth_edition.vocabulary import Ability

Keys = dict[str, Any]

SCORES = (16, 15, 14, 13, 11, 9)  # the standard array, and a human's 1 more in each
IMPROVEMENT_LEVEL = 4  # at which the first ability gains 2
FULL_CASTER = ([2], [3], [4, 2], [4, 3], [4, 3, 2])
HALF_CASTER: tuple[list[int], ...] = ([], [2], [3], [3], [4, 2])
ONCE_A_SHORT_REST = {"uses": 1, "tags": ["short-rest"]}
POTION = {"aim": "ally", "healing": "2d4+2", "tags": ["potion"]}


@dataclass(frozen=True, kw_only=True)
class Class:
    hit_die: int
    abilities: str  # from the highest score to the lowest
    saves: str
    skills: Mapping[str, int]  # each with how many times it adds the proficiency bonus
    armor: str = "none"
    shield: bool = False
    weapons: Sequence[str]
    style: str = "none"
    style_level: int = 1
    casts_with: str = ""
    slots: Sequence[list[int]] = ([],) * 5  # by level
    spells: Mapping[int, str] = field(default_factory=dict)  # by the level at which it gains them
    keeps_distance: bool = False
    left_out: Mapping[int, str] = field(default_factory=dict)

    def ranked(self) -> list[str]:
        return [next(name for name in Ability.labels() if name[:3] == short) for short in self.abilities.split()]


CLASS_TABLE = {
    "fighter": Class(
        hit_die=10,
        abilities="str con dex wis cha int",
        saves="strength constitution",
        skills={"athletics": 1, "perception": 1},
        armor="chain-mail",
        shield=True,
        weapons=["longsword", "javelin"],
        style="dueling",
    ),
    "rogue": Class(
        hit_die=8,
        abilities="dex con wis int cha str",
        saves="dexterity intelligence",
        skills={"stealth": 2, "perception": 2, "acrobatics": 1},
        armor="leather",
        weapons=["shortsword", "dagger", "shortbow"],
        keeps_distance=True,
    ),
    "cleric": Class(
        hit_die=8,
        abilities="wis con str dex cha int",
        saves="wisdom charisma",
        skills={"medicine": 1},
        armor="chain-mail",
        shield=True,
        weapons=["mace"],
        casts_with="wisdom",
        slots=FULL_CASTER,
        spells={
            1: "sacred-flame spare-the-dying bless cure-wounds healing-word "
            "guiding-bolt inflict-wounds shield-of-faith",
            2: "bane",
            3: "lesser-restoration spiritual-weapon hold-person",
            4: "blindness-deafness protection-from-evil-and-good",
            5: "beacon-of-hope spirit-guardians",
        },
        left_out={5: "revivify"},
    ),
    "wizard": Class(
        hit_die=6,
        abilities="int con dex wis cha str",
        saves="intelligence wisdom",
        skills={},
        weapons=["dagger"],
        casts_with="intelligence",
        slots=FULL_CASTER,
        spells={
            1: "fire-bolt ray-of-frost shocking-grasp magic-missile sleep burning-hands shield",
            2: "mage-armor",
            3: "web",
            4: "chill-touch scorching-ray misty-step",
            5: "fireball",
        },
        keeps_distance=True,
    ),
    "barbarian": Class(
        hit_die=12,
        abilities="str con dex wis cha int",
        saves="strength constitution",
        skills={"athletics": 1, "perception": 1},
        weapons=["greataxe", "javelin"],
    ),
    "paladin": Class(
        hit_die=10,
        abilities="str cha con wis dex int",
        saves="wisdom charisma",
        skills={"athletics": 1, "medicine": 1},
        armor="chain-mail",
        shield=True,
        weapons=["longsword", "javelin"],
        style="dueling",
        style_level=2,
        casts_with="charisma",
        slots=HALF_CASTER,
        spells={
            2: "bless cure-wounds divine-favor",
            3: "protection-from-evil-and-good sanctuary",
            4: "shield-of-faith",
            5: "lesser-restoration",
        },
        left_out={1: "divine sense, curing poison with lay on hands"},
    ),
    "ranger": Class(
        hit_die=10,
        abilities="dex con wis str int cha",
        saves="strength dexterity",
        skills={"stealth": 1, "perception": 1, "athletics": 1},
        armor="scale-mail",
        weapons=["longbow", "shortsword", "shortsword"],
        style="archery",
        style_level=2,
        casts_with="wisdom",
        slots=HALF_CASTER,
        spells={2: "hunters-mark cure-wounds", 3: "longstrider", 5: "spike-growth"},
        keeps_distance=True,
    ),
}


def _from_level(level: int, gains: Mapping[int, Keys]) -> Keys:
    return {name: each for first, gained in gains.items() if first <= level for name, each in gained.items()}


def fighter(level: int, dc: int) -> Keys:
    """A Champion."""
    second_wind = {"cost": "bonus", "aim": "self", "healing": f"1d10+{level}", **ONCE_A_SHORT_REST}
    action_surge = {"cost": "free", "aim": "self", "special": "action-surge", **ONCE_A_SHORT_REST}
    features = _from_level(level, {1: {"second-wind": second_wind}, 2: {"action-surge": action_surge}})
    return {"features": features, **_from_level(level, {3: {"critical_on": 19}, 5: {"attacks_per_action": 2}})}


def rogue(level: int, dc: int) -> Keys:
    """A Thief."""
    uncanny_dodge = {"cost": "reaction", "aim": "self", "special": "halve"}
    return {
        "sneak_attack": (level + 1) // 2,
        "traits": ["cunning-action"] * (level >= 2) + ["fast-hands"] * (level >= 3),
        "features": _from_level(level, {5: {"uncanny-dodge": uncanny_dodge}}),
    }


def _turning(dc: int, *kinds: str) -> Keys:
    area = {"area": "around", "size": 30, "only": kinds, "save": "wisdom", "dc": dc, **CHANNEL_DIVINITY}
    return area | {"conditions": ["turned"], "rounds": 10, "ends": ["damage"], "tags": ["magical", "short-rest"]}


CHANNEL_DIVINITY = ONCE_A_SHORT_REST | {"resource": "channel-divinity"}
DESTROYS_BELOW = 5  # eighths of a challenge rating


def cleric(level: int, dc: int) -> Keys:
    """Of the Life Domain."""
    turn_undead = _turning(dc, "undead") | {"special": "turn", "amount": DESTROYS_BELOW * (level >= 5)}
    preserve_life = {"aim": "ally", "area": "around", "size": 30, "special": "preserve-life", "healing": 5 * level}
    preserve_life |= {"never": ["undead", "construct"], **CHANNEL_DIVINITY}
    features = _from_level(level, {2: {"turn-undead": turn_undead, "preserve-life": preserve_life}})
    return {"traits": ["disciple-of-life"], "features": features}


def wizard(level: int, dc: int) -> Keys:
    """Of the School of Evocation."""
    return {"traits": ["sculpt-spells"] * (level >= 2)}


RECKLESS_ATTACK = {"cost": "free", "aim": "self", "conditions": ["reckless"], "rounds": 1, "tags": ["before-attacking"]}


def barbarian(level: int, dc: int) -> Keys:
    """A Berserker. Its Unarmored Defense and Fast Movement depend on its armor."""
    rage = {"cost": "bonus", "aim": "self", "conditions": ["raging"], "rounds": 10, "resource": "rage"}
    rage |= {"uses": 3 if level >= 3 else 2}
    frenzy = rage | {"conditions": ["raging", "frenzied"]}
    features = {1: {"rage": rage}, 2: {"reckless-attack": RECKLESS_ATTACK}, 3: {"frenzy": frenzy}}
    keys = {"rage_damage": 2, "traits": ["danger-sense"] * (level >= 2), "features": _from_level(level, features)}
    return keys | _from_level(level, {5: {"attacks_per_action": 2}})


def paladin(level: int, dc: int) -> Keys:
    """Of the Oath of Devotion."""
    lay_on_hands = {"aim": "ally", "special": "lay-on-hands", "uses": 5 * level, "never": ["undead", "construct"]}
    sacred_weapon = {"aim": "self", "conditions": ["consecrated"], "rounds": 10, **CHANNEL_DIVINITY}
    oath = {"sacred-weapon": sacred_weapon, "turn-the-unholy": _turning(dc, "undead", "fiend")}
    features = _from_level(level, {1: {"lay-on-hands": lay_on_hands}, 3: oath})
    keys = {"traits": ["divine-smite"] * (level >= 2), "features": features}
    return keys | _from_level(level, {5: {"attacks_per_action": 2}})


def ranger(level: int, dc: int) -> Keys:
    """A Hunter."""
    return {"traits": ["colossus-slayer"] * (level >= 3), **_from_level(level, {5: {"attacks_per_action": 2}})}


CLASS_FEATURES = {each.__name__: each for each in (fighter, rogue, cleric, wizard, barbarian, paladin, ranger)}
# These have the same numbers in every scenario, so that a policy knows them.
USUAL_FEATURES = (
    *("healing-potion", "second-wind", "action-surge", "uncanny-dodge", "turn-undead", "preserve-life", "rage"),
    *("frenzy", "reckless-attack", "lay-on-hands", "sacred-weapon", "turn-the-unholy", "parry", "aggressive"),
)
