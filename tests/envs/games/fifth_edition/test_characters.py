"""The numbers, gear and fighting styles of characters."""

import pytest

from quintain.envs.games.fifth_edition.classes import CLASS_TABLE
from scenes import Encounter, hero, monster


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 100} | sheet)


def dice(scene):
    return [f"{len(event.faces)}d{event.sides}" for event in scene.events if event.reason == "damage"]


def steps(scene):
    """How far east the actor can go."""
    return 1 + steps(scene.do("move e")) if scene.can("move e") else 0


def ac_of(character):
    return Encounter(foe(), character).do("attack club", 1).contest[1]


@pytest.mark.parametrize(
    ("calling", "first", "later"),
    [
        ("barbarian", 12, 7),
        ("fighter", 10, 6),
        ("paladin", 10, 6),
        ("ranger", 10, 6),
        ("cleric", 8, 5),
        ("rogue", 8, 5),
        ("wizard", 6, 4),
    ],
)
def test_hit_points(calling, first, later):
    scene = Encounter(hero(calling, constitution=12), hero(calling, 5, x=2, constitution=12), foe())
    assert (scene.red["hp"], scene["red_1"]["hp"]) == (first + 1, first + 4 * later + 5)


ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


@pytest.mark.parametrize(
    ("calling", "proficient"),
    [
        ("barbarian", "strength constitution"),
        ("fighter", "strength constitution"),
        ("paladin", "wisdom charisma"),
        ("ranger", "strength dexterity"),
        ("cleric", "wisdom charisma"),
        ("rogue", "dexterity intelligence"),
        ("wizard", "intelligence wisdom"),
    ],
)
def test_saving_throws(calling, proficient):
    hexes = {each: {"save": each, "dc": 5, "damage": "1 fire", "cost": "free", "uses": 1} for each in ABILITIES}
    scene = Encounter(foe(features=hexes), hero(calling, **dict.fromkeys(ABILITIES, 10)))
    for ability in ABILITIES:
        assert scene.do(f"use {ability}", 10).event("save").amount == 10 + 2 * (ability in proficient)


@pytest.mark.parametrize(("level", "bonus"), [(1, 5), (3, 5), (4, 6), (5, 7)])
def test_an_ability_improves_at_level_4_and_proficiency_at_5(level, bonus):
    assert Encounter(hero("fighter", level), foe()).do("attack longsword", 1).contest[0] == 1 + bonus
    assert Encounter(hero("wizard", level), foe(6)).do("cast fire-bolt", 1).contest[0] == 1 + bonus
    scene = Encounter(hero("cleric", level), foe()).do("cast sacred-flame", *[1] * (2 + level // 5))
    assert scene.event("fail").against == 8 + bonus


FULL = [[2, 0, 0], [3, 0, 0], [4, 2, 0], [4, 3, 0], [4, 3, 2]]
HALF = [[0, 0, 0], [2, 0, 0], [3, 0, 0], [3, 0, 0], [4, 2, 0]]


@pytest.mark.parametrize(
    ("calling", "slots"), [("cleric", FULL), ("wizard", FULL), ("paladin", HALF), ("ranger", HALF)]
)
def test_spell_slots(calling, slots):
    scene = Encounter(*(hero(calling, level, y=level) for level in range(1, 6)), foe(9))
    assert [each["slots"] for each in scene.saved["units"][:5]] == slots


CANTRIPS = {"sacred-flame", "spare-the-dying", "fire-bolt", "ray-of-frost", "shocking-grasp", "chill-touch"}
ALWAYS_PREPARED = {
    "cleric": {1: ["bless", "cure-wounds"], 3: ["lesser-restoration", "spiritual-weapon"], 5: ["beacon-of-hope"]},
    "paladin": {3: ["protection-from-evil-and-good", "sanctuary"], 5: ["lesser-restoration"]},
}


@pytest.mark.parametrize(
    ("calling", "limits"),
    [
        ("cleric", [4, 5, 6, 8, 9]),
        ("wizard", [4, 5, 6, 8, 9]),
        ("paladin", [0, 3, 3, 4, 4]),
        ("ranger", [0, 2, 3, 3, 4]),
    ],
)
def test_a_caster_has_its_subclasss_spells_and_as_many_more_as_it_may(calling, limits):
    counts = []
    for level in range(1, 6):
        spells = {
            name for first, names in CLASS_TABLE[calling].spells.items() if first <= level for name in names.split()
        }
        given = {name for first, names in ALWAYS_PREPARED.get(calling, {}).items() if first <= level for name in names}
        assert given <= spells
        counts.append(len(spells - given - CANTRIPS))
    assert counts == limits


@pytest.mark.parametrize(
    ("armor", "nimble", "clumsy"),
    [
        ("none", 14, 9),
        ("padded", 15, 10),
        ("leather", 15, 10),
        ("studded-leather", 16, 11),
        ("hide", 14, 11),
        ("chain-shirt", 15, 12),
        ("scale-mail", 16, 13),
        ("breastplate", 16, 13),
        ("half-plate", 17, 14),
        ("ring-mail", 14, 14),
        ("chain-mail", 16, 16),
        ("splint", 17, 17),
        ("plate", 18, 18),
    ],
)
def test_armor_and_a_shield(armor, nimble, clumsy):
    assert ac_of(hero("fighter", armor=armor, shield=False, dexterity=18)) == nimble
    assert ac_of(hero("fighter", armor=armor, shield=True, dexterity=8)) == clumsy + 2


@pytest.mark.parametrize(("strength", "feet"), [(14, 20), (15, 30)])
def test_plate_slows_the_weak(strength, feet):
    assert steps(Encounter(hero("fighter", armor="plate", strength=strength), foe(0, 0))) == feet // 5


@pytest.mark.parametrize(("armor", "ac"), [("leather", 12), ("none", 10)])
def test_defense_needs_armor(armor, ac):
    assert ac_of(hero("fighter", style="defense", armor=armor, shield=False, dexterity=10)) == ac


@pytest.mark.parametrize(("gear", "ac"), [({}, 15), ({"shield": True}, 17), ({"armor": "leather"}, 13)])
def test_unarmored_defense(gear, ac):
    assert ac_of(hero("barbarian", dexterity=14, constitution=16, weapons=["battleaxe"], **gear)) == ac


@pytest.mark.parametrize(("level", "armor", "feet"), [(4, "none", 30), (5, "hide", 40), (5, "chain-mail", 30)])
def test_fast_movement(level, armor, feet):
    assert steps(Encounter(hero("barbarian", level, armor=armor), foe(0, 0))) == feet // 5


def armed(*weapons, x=4, **sheet):
    """With +1 for Strength and +3 for Dexterity."""
    sheet = {"strength": 12, "dexterity": 16, "style": "none", "shield": False} | sheet
    return Encounter(hero("fighter", weapons=weapons, **sheet), foe(x))


@pytest.mark.parametrize(
    ("attack", "x", "sheet", "to_hit", "die", "bonus"),
    [
        ("longsword", 4, {"shield": True}, 3, "1d8", 1),
        ("longsword", 4, {}, 3, "1d10", 1),
        ("rapier", 4, {}, 5, "1d8", 3),
        ("rapier", 4, {"strength": 18}, 6, "1d8", 4),
        ("whip", 5, {}, 5, "1d4", 3),
        ("glaive", 5, {}, 3, "1d10", 1),
        ("longbow", 8, {}, 5, "1d8", 3),
        ("thrown-spear", 6, {}, 3, "1d6", 1),
        ("thrown-dagger", 6, {}, 5, "1d4", 3),
        ("longbow", 8, {"style": "archery"}, 7, "1d8", 3),
        ("thrown-javelin", 6, {"style": "archery"}, 3, "1d6", 1),
        ("longsword", 4, {"style": "dueling"}, 3, "1d8", 3),
        ("greataxe", 4, {"style": "dueling"}, 3, "1d12", 1),
        ("hand-crossbow", 6, {"style": "dueling"}, 5, "1d6", 3),
    ],
)
def test_what_a_weapon_and_a_style_add(attack, x, sheet, to_hit, die, bonus):
    scene = armed(attack.removeprefix("thrown-"), x=x, **sheet).do(f"attack {attack}", 10, 4)
    assert (scene.contest[0], dice(scene), scene.blue["hp"]) == (10 + to_hit, [die], 96 - bonus)


@pytest.mark.parametrize(("style", "total", "hp"), [("archery", 17, 93), ("dueling", 15, 93)])
def test_a_dart_is_a_ranged_weapon(style, total, hp):
    scene = armed("dart", x=6, style=style)
    (attack,) = scene.legal("attack")
    assert (scene.do(attack, 10, 4).contest[0], scene.blue["hp"]) == (total, hp)


def test_great_weapon_fighting_rolls_low_dice_again_once():
    style = {"style": "great-weapon-fighting"}
    assert armed("greatsword", **style).do("attack greatsword", 10, 2, 3, 1).blue["hp"] == 95
    assert armed("longsword", **style).do("attack longsword", 10, 1, 10).blue["hp"] == 89
    assert armed("longsword", shield=True, **style).do("attack longsword", 10, 1).blue["hp"] == 98


@pytest.mark.parametrize(("style", "bonus"), [("none", 0), ("dueling", 0), ("two-weapon-fighting", 3)])
def test_the_other_hand_adds_its_modifier_only_with_the_style(style, bonus):
    scene = armed("shortsword", "shortsword", style=style)
    assert not scene.can("attack off-hand-shortsword")
    assert scene.do("attack shortsword", 10, 1).do("attack off-hand-shortsword", 10, 1).blue["hp"] == 95 - bonus


@pytest.mark.parametrize(("weapon", "again"), [("light-crossbow", False), ("longbow", True)])
def test_a_crossbow_is_shot_once_in_an_action(weapon, again):
    assert armed(weapon, x=8, level=5).do(f"attack {weapon}", 1).can(f"attack {weapon}") == again


@pytest.mark.parametrize(("level", "bonus"), [(1, 0), (2, 2)])
def test_a_paladin_and_a_ranger_gain_a_style_at_level_2(level, bonus):
    paladin = Encounter(hero("paladin", level, slots=[]), foe()).do("attack longsword", 10, 1)
    ranger = Encounter(hero("ranger", level), foe(8)).do("attack longbow", 1)
    assert (paladin.blue["hp"], ranger.contest[0]) == (96 - bonus, 6 + bonus)
