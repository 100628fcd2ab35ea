"""Weapons and armor."""

from quintain.envs.games.fifth_edition.forms import PROPERTIES
from quintain.envs.games.fifth_edition.srd.phrases import Keys, name_of

# Where the JSON differs from the SRD's table.
MISSING = {
    "whip": ["finesse"],
    "dart": ["ranged"],
    "handaxe": ["thrown"],
    "heavy-crossbow": ["ammunition"],
    "light-crossbow": ["two-handed"],
}
SPURIOUS = {"trident": ["two-handed"]}
KINDS = {"shortsword": "piercing"}
RANGES = {"handaxe": (20, 60)}
NOT_METAL = ("padded", "leather", "studded-leather", "hide")


def weapon(row: Keys, assigned: list[Keys]) -> Keys:
    name = name_of(row["name"])
    details = {each["property"].split("_", 1)[1].removesuffix("-wp"): each["detail"] for each in assigned}
    properties = {*details, *MISSING.get(name, ())} - {*SPURIOUS.get(name, ())}
    ranges = RANGES.get(name) or (int(row["range"] or 0), int(row["long_range"] or 0))
    return {
        "damage": f"{row['damage_dice']} {KINDS.get(name, row['damage_type'])}",
        "versatile": details.get("versatile") or "",
        "properties": [each for each in PROPERTIES if each in properties],
        **(dict(zip(("range", "long_range"), ranges, strict=True)) if properties & {"thrown", "ammunition"} else {}),
    }


def armor(row: Keys) -> Keys:
    return {
        "ac": row["ac_base"],
        "most_dexterity": (row["ac_cap_dexmod"] or 10) if row["ac_add_dexmod"] else 0,
        "strength": row["strength_score_required"] or 0,
        "noisy": row["grants_stealth_disadvantage"],
        "metal": name_of(row["name"]) not in NOT_METAL,
    }
