"""Scenarios as people write them, homebrew, and what is said of the creatures that are played in part."""

import json
from fractions import Fraction
from random import Random

import pytest

import quintain
from quintain import InputError
from quintain.envs.fights.hand_written import read_hand_written
from quintain.envs.games.fifth_edition.dice_text import parts_of
from quintain.envs.games.fifth_edition.game import GAME
from quintain.envs.games.fifth_edition.stock import stock
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.changes import varied
from scenes import Encounter, hero, monster
from support import run_quintain

FIGHTER, GOBLINS = {"side": "red", "class": "fighter", "level": 3}, {"side": "blue", "monster": "goblin", "count": 4}


def scenario(*units, **keys):
    return scenario_from_dict({"game": "fifth-edition", "units": list(units or (FIGHTER, GOBLINS)), **keys})


def test_a_scenario_with_no_map_is_on_open_ground_and_its_units_are_named():
    loaded = scenario()
    assert set("".join(loaded.rows)) == {"."} and not loaded.notes
    assert [member.name for member in loaded.members] == ["Fighter", *(f"Goblin {number}" for number in (1, 2, 3, 4))]
    assert len({member.name for member in varied(loaded, {"goblin.count": 6}).members}) == 7


def test_open_ground_holds_64_units_of_any_size():
    loaded = scenario(FIGHTER | {"count": 32}, {"side": "blue", "monster": "hill giant", "count": 32})
    assert len(loaded.members) == 64
    with pytest.raises(InputError, match="at most 64"):
        scenario(FIGHTER, GOBLINS | {"count": 64})


@pytest.mark.parametrize("name", ["Giant Spider", "giant_spider", " GIANT  SPIDER "])
def test_names_forgive_case_and_spacing(name):
    loaded = scenario({"Side": "Red", "Class": "FIGHTER"}, {"side": "blue", "monster": name})
    assert loaded.readings[1]["monster"] == "giant-spider" and loaded.readings[0]["class"] == "fighter"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"monster": "gobblin"}, "Did you mean 'goblin'"),
        ({"class": "figther"}, "Did you mean 'fighter'"),
        ({"class": "wizard", "spells": ["firebal"]}, "Did you mean 'fireball'"),
        ({"class": "rogue", "weapons": ["rapeir"]}, "Did you mean 'rapier'"),
        ({"class": "fighter", "level": 6}, "from 1 to 5"),
        ({}, "either a class"),
        ({"class": "fighter", "monster": "orc"}, "either a class"),
        ({"monster": "orc", "level": 3}, "level is for a character"),
        ({"monster": "orc", "speed": 32}, "multiple of 5"),
        ({"monster": "orc", "starting_hp": 99}, "its hp only 15"),
        ({"monster": "orc", "conditions": ["grappled"]}, "cannot start grappled"),
        ({"monster": "orc", "multiattack": "axe, axe"}, "unknown attack"),
        ({"monster": "orc", "attacks": {"kick": {"hit": "1d4 bludgeoning"}}}, "needs to_hit"),
        ({"monster": "orc", "attacks": {"kick": {"to_hit": 3, "hit": "1d4"}}}, "needs a kind of damage"),
        ({"monster": "orc", "attacks": {"kick": {"to_hit": 3, "hit": "99d4 fire"}}}, "the limit is 40d100"),
        ({"monster": "orc", "features": {"zap": {"damage": "1d4 fire", "cost": "free"}}}, "without end"),
        ({"class": "fighter", "weapons": ["maul"], "shield": True}, "takes two hands"),
    ],
)
def test_a_mistake_in_a_unit_is_named(keys, message):
    with pytest.raises(InputError, match=f"unit 2.*{message}"):
        scenario(FIGHTER, {"side": "blue", **keys})


def test_a_misspelt_change_to_a_creature_is_not_taken_for_a_new_one():
    with pytest.raises(InputError, match="Did you mean 'goblin'"):
        scenario(creatures={"gobblin": {"hp": 12}})


@pytest.mark.parametrize(
    "text", ["2d6+3 fire + 1d4 cold", "2D6 + 3 Fire damage plus d4 cold", "2 d 6+3 fire, 1d4 cold"]
)
def test_dice_are_read_as_people_write_them(text):
    assert parts_of(text) == ((2, 6, 3, "fire"), (1, 4, 0, "cold"))


def test_a_change_to_one_key_of_an_attack_keeps_the_rest():
    changes = {"creatures": {"Goblin": {"attacks": {"Scimitar": {"to_hit": 9}}}}}
    scene = Encounter(monster("goblin"), hero("fighter"), **changes).do("attack scimitar", 9, 4)
    assert scene.red["hp"] == 12 - 6
    assert quintain.Fight.from_dict(scene.saved).to_dict() == scene.saved


def test_a_creature_a_weapon_and_a_spell_of_ones_own_are_played():
    homebrew = {
        "creatures": {"Bog Stalker": {"size": "large", "hp": 40, "vulnerable": "fire"}},
        "weapons": {"Flame Blade": {"damage": "1d8 fire", "bonus": 1}},
        "spells": {"Ice Dart": {"range": "30 ft", "save": "dex", "damage": "2d4 cold", "more_dice": 1}},
    }
    fighter = hero("fighter", 2, weapons=["flame blade"], spells=["ice dart"], slots=[0, 1], spell_dc=12)
    scene = Encounter(fighter, monster("bog stalker"), **homebrew).do("attack flame-blade", 10, 4)
    assert (scene.blue["span"], scene.blue["hp"]) == (2, 40 - 2 * (4 + 3 + 1 + 2))
    assert scene.do("use action-surge").do("cast ice-dart 2", 1, 2, 3, 11).blue["hp"] == 20 - 6


def test_a_banned_spell_feature_or_weapon_is_taken_off_the_sheet():
    loaded = scenario(
        FIGHTER, GOBLINS, house_rules={"banned": ["action-surge", "javelin", "nimble-escape", "shortbow"]}
    )
    assert (loaded.readings[0]["attacks"], loaded.readings[0]["features"]) == (["longsword"], ["second-wind"])
    assert (loaded.readings[1]["attacks"], loaded.readings[1]["traits"]) == (["scimitar"], [])


def test_a_position_by_hand_needs_only_what_a_table_knows():
    units = [hero("cleric", 3, hp=5), hero("rogue", 3, 1, 1, hp=0), monster("ogre", 6, 6), monster("orc", 9, 9, hp=0)]
    position, _ = read_hand_written(GAME, {"units": units, "actor": "red_0"}, {})
    position.hold()
    cleric, rogue, _, orc = position.state.units[:4]
    assert (cleric.hp, cleric.max_hp, rogue.out, orc.out) == (5, 24, False, True)
    assert "cast healing-word 1" in position.names()


@pytest.mark.slow
def test_every_creature_can_be_enlisted():
    names = list(stock("creatures"))
    for first in range(0, len(names), 12):
        some = [{"side": "blue", "monster": name} for name in names[first : first + 12]]
        assert len(scenario(FIGHTER, *some).members) == 1 + len(some)


def test_at_least_150_creatures_up_to_challenge_5_have_an_attack_and_are_played_in_full():
    low = [keys for keys in stock("creatures").values() if Fraction(keys.get("challenge", 0)) <= 5]
    assert sum("attacks" in keys and "left_out" not in keys for keys in low) >= 150


def test_what_is_left_out_is_named_by_the_listing_and_by_a_command(tmp_path):
    (path := tmp_path / "fight.toml").write_text(
        'game = "fifth-edition"\nunits = [{side = "red", class = "rogue"}, {side = "blue", monster = "harpy"}]'
    )
    assert "The harpy is played without: luring song." in run_quintain("check", path).stderr
    (listed,) = json.loads(run_quintain("list", "fifth-edition", "--json").stdout)["games"]
    assert listed["listings"]["Monsters"]["harpy"] == "Challenge 1, played without: luring song"


def test_a_swimmer_on_dry_land_is_warned_of():
    assert "can only swim" in scenario(FIGHTER, {"side": "blue", "monster": "reef shark"}).warnings[0]


def test_practice_is_not_mostly_against_beasts():
    units = [unit for seed in range(300) for unit in GAME.practice(Random(seed))["units"]]
    kinds = [stock("creatures")[unit["monster"]].get("kind") for unit in units if "monster" in unit]
    assert kinds.count("beast") < 0.3 * len(kinds) and kinds.count("undead") > 0.1 * len(kinds)
