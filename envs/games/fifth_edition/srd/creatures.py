"""A creature's numbers."""

import re
from fractions import Fraction

from quintain.envs.games.fifth_edition.characters import SKILLS
from quintain.envs.games.fifth_edition.srd.actions import read_actions
from quintain.envs.games.fifth_edition.srd.phrases import Keys, name_of
from quintain.envs.games.fifth_edition.srd.traits import read_trait
from quintain.envs.games.fifth_edition.vocabulary import Ability, Condition, Damage

PHYSICAL = ["bludgeoning", "piercing", "slashing"]
DEFENCES = {"resists": "damage_resistances", "immune": "damage_immunities", "vulnerable": "damage_vulnerabilities"}
# Where the JSON differs from the SRD. A lycanthrope fights in its hybrid form.
CORRECTIONS: dict[str, Keys] = {
    "archmage": {"resists": [], "resists_mundane": PHYSICAL},
    "chain-devil": {"challenge": "8"},
    "cult-fanatic": {"hp": 33},
    "grimlock": {"blindsight": 30},
    "mummy-lord": {"vulnerable": ["fire"]},
    "werebear": {"ac": 11, "speed": 40},
    "wereboar": {"ac": 11},
    "werewolf": {"ac": 12},
    "wight": {"resists": ["necrotic"], "resists_mundane": PHYSICAL, "immune": ["poison"], "immune_mundane": []},
    "zombie": {"immune": ["poison"]},
}
METAL_ARMOR, OTHER_ARMOR = r"chain|scale|plate|splint|ring", r"leather|hide armor|scraps|patchwork"
NOISY_ARMOR = r"chain mail|scale|plate(?<!breastplate)|splint|ring"


def creature(row: Keys, actions: list[Keys], traits: list[Keys]) -> Keys:
    worn = (row["armor_detail"] or "").lower()
    name = name_of(row["name"])
    has_free_hand = "shield" not in worn and not name.endswith("veteran")  # whose other hand has a shortsword
    keys = _numbers(row) | _defences(row) | CORRECTIONS.get(name, {}) | read_actions(name, actions, has_free_hand)
    armor = {"armored": f"{METAL_ARMOR}|{OTHER_ARMOR}", "metal-armor": METAL_ARMOR, "noisy-armor": NOISY_ARMOR}
    keys["traits"] = ["hover"] * bool(row["hover"]) + [name for name, words in armor.items() if re.search(words, worn)]
    keys["left_out"] += ["burrowing"] * bool(row["burrow"]) + ["tremorsense"] * bool(row["tremorsense_range"])
    keys["left_out"] += ["a vulnerability"] * (" from " in (row["damage_vulnerabilities_display"] or ""))
    is_eyeless = row["blindsight_range"] and "blinded" in row["condition_immunities"] and not row["darkvision_range"]
    keys["traits"] += ["eyeless"] * bool(is_eyeless)
    for trait in traits:
        for key, value in read_trait(trait["name"], trait["desc"], keys).items():
            if isinstance(value, list | dict) and key in keys:
                value = keys[key] + value if isinstance(value, list) else keys[key] | value
            keys[key] = value
    return keys | {"left_out": list(dict.fromkeys(name.replace("-", " ") for name in keys["left_out"]))}


def _numbers(row: Keys) -> Keys:
    saves = {name: row[f"saving_throw_{name}"] for name in Ability.labels()}
    is_zeroed = all(bonus == 0 for bonus in saves.values())  # some rows have 0 wherever the others have nothing
    return {
        "size": row["size"],
        "kind": row["type"],
        "challenge": str(Fraction(row["challenge_rating"])),
        "ac": row["armor_class"],
        "hp": row["hit_points"],
        **{key: int(row[source] or 0) for key, source in (("speed", "walk"), ("fly", "fly"), ("swim", "swim"))},
        "blindsight": int(max(row["blindsight_range"] or 0, row["truesight_range"] or 0)),
        **{name: row[f"ability_score_{name}"] for name in Ability.labels()},
        "saves": {name: bonus for name, bonus in saves.items() if bonus is not None and not is_zeroed},
        **{skill: row[f"skill_bonus_{skill}"] for skill in SKILLS if row[f"skill_bonus_{skill}"] or not is_zeroed},
        "unaffected_by": [name for name in row["condition_immunities"] if name in Condition.labels()],
    }


def _defences(row: Keys) -> Keys:
    """The JSON's lists do not say which kinds count only when they are not magical, and its words do."""
    keys: Keys = {}
    for key, source in DEFENCES.items():
        for clause in (row[f"{source}_display"] or "").lower().split(";"):
            is_mundane = "nonmagical" in clause and key != "vulnerable"
            kinds = [kind for kind in Damage.labels() if kind in clause and (is_mundane or " from " not in clause)]
            keys.setdefault(f"{key}_mundane" if is_mundane else key, []).extend(kinds)
    return keys
