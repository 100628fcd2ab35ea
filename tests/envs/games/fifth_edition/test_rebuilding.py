"""The script that rebuilds the tables, on a made-up source in Open5e's form."""

import json
import tomllib

import pytest

from quintain import InputError
from quintain.envs.games.fifth_edition.characters import SKILLS
from quintain.envs.games.fifth_edition.srd.writing import write_tables
from quintain.envs.games.fifth_edition.vocabulary import Ability

BLANKS = (
    "armor_detail fly swim burrow hover blindsight_range truesight_range tremorsense_range darkvision_range "
    "damage_immunities_display damage_vulnerabilities_display"
)
MUDLARK = {
    **dict.fromkeys([*BLANKS.split(), *(f"skill_bonus_{skill}" for skill in SKILLS)]),
    **{f"saving_throw_{name}": None for name in Ability.labels()},
    **{f"ability_score_{name}": 12 for name in Ability.labels()},
    **{"name": "Mud Lark", "size": "large", "type": "beast", "challenge_rating": "0.500", "walk": 40.0},
    **{"armor_class": 13, "hit_points": 22, "condition_immunities": ["prone", "exhaustion"]},
    "damage_resistances_display": "cold; piercing and slashing from nonmagical attacks",
}
ACTIONS = {
    "Multiattack": "The lark makes three attacks: one with its beak and two with its claws.",
    "Beak": "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 6 (1d8 + 2) piercing damage plus 2 (1d4) "
    "acid damage. If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone.",
    "Claw": "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 1 slashing damage, and its boots fall off.",
    "Warble": "The lark sings of mud.",
}


def test_numbers_are_read_from_the_words_and_what_is_not_understood_is_named(tmp_path):
    usual = {"parent": "lark", "action_type": "ACTION", "uses_type": None}
    files = {
        "Creature": [MUDLARK],
        "CreatureAction": [usual | {"name": name, "desc": desc} for name, desc in ACTIONS.items()],
        "CreatureTrait": [{"parent": "lark", "name": name, "desc": ""} for name in ("Pack Tactics", "Mud Ward")],
    }
    for name in (*files, "Weapon", "WeaponPropertyAssignment", "Armor"):
        (tmp_path / f"{name}.json").write_text(
            json.dumps([{"pk": "lark", "fields": row} for row in files.get(name, [])])
        )
    write_tables(tmp_path, tmp_path / "out")
    lark = tomllib.loads((tmp_path / "out" / "creatures.toml").read_text())["mud-lark"]
    beak = {"hit": "1d8+2 piercing + 1d4 acid", "to_hit": 4, "reach": 10, "save": "strength", "dc": 12}
    assert lark["attacks"]["beak"] == beak | {"conditions": ["prone"]}
    assert (lark["challenge"], lark["multiattack"], lark["traits"]) == ("1/2", ["beak, claw, claw"], ["pack-tactics"])
    assert (lark["resists"], lark["resists_mundane"]) == (["cold"], ["piercing", "slashing"])
    assert lark["left_out"] == ["part of claw", "warble", "mud ward"]


def test_a_folder_without_the_files_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match=r"CreatureAction\.json"):
        write_tables(tmp_path, tmp_path / "out")
    assert not (tmp_path / "out").exists()
