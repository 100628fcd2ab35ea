"""The attack roll and its damage. A commoner has AC 10, no modifiers, and a club of +2 for 1d4."""

import pytest

from scenes import Encounter, hero, monster, red

BOW = {"bow": {"to_hit": 2, "hit": "1d6 piercing", "range": 20, "long_range": 40}}


def attacker(x=3, y=3, **sheet):
    return red(x, y, **{"monster": "commoner", "attacks": BOW, **sheet})


def target(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 50, **sheet})


def ground(symbol, *places):
    return "\n".join("".join(symbol if (x, y) in places else "." for x in range(15)) for y in range(8))


@pytest.mark.parametrize(
    ("ac", "faces", "hp"), [(15, (13, 3), 47), (15, (12,), 50), (2, (1,), 50), (40, (20, 3, 4), 43)]
)
def test_meeting_the_ac_hits_a_1_misses_and_a_20_is_critical(ac, faces, hp):
    assert Encounter(attacker(), target(ac=ac)).do("attack club", *faces).blue["hp"] == hp


def test_a_critical_hit_doubles_every_die_and_not_the_modifier():
    scene = Encounter(red(monster="red-dragon-wyrmling"), target())
    assert scene.do("attack bite", 20, 5, 6, 1, 2).blue["hp"] == 50 - (5 + 6 + 4) - (1 + 2)


def test_a_penalty_cannot_make_damage_negative():
    assert Encounter(red(monster="baboon"), target(starting_hp=9)).do("attack bite", 15, 1).blue["hp"] == 9


def test_two_sources_of_advantage_are_still_two_dice_and_one_disadvantage_cancels_both():
    def dice(**sheet):
        return Encounter(attacker(**sheet), target(conditions=["prone", "restrained"])).dice_for("attack club")

    assert (dice(), dice(conditions=["poisoned"])) == (2, 1)


@pytest.mark.parametrize(("x", "reaches"), [(4, True), (5, True), (6, False)])
def test_a_reach_weapon_adds_five_feet(x, reaches):
    assert Encounter(hero("fighter", weapons=["glaive"]), target(x)).can("attack glaive") == reaches


def test_a_diagonal_square_is_five_feet_away():
    assert Encounter(attacker(), target(4, 4)).can("attack club")
    assert not Encounter(attacker(), target(5, 4)).can("attack club")


@pytest.mark.parametrize(("x", "faces", "total"), [(7, (7,), 9), (8, (19, 3), 5), (11, (19, 3), 5), (4, (19, 3), 5)])
def test_a_shot_has_disadvantage_beyond_normal_range_and_beside_a_foe(x, faces, total):
    assert Encounter(attacker(), target(x)).do("attack bow", *faces).contest == (total, 10)


def test_nothing_is_shot_beyond_long_range():
    assert not Encounter(attacker(), target(12)).can("attack bow")


@pytest.mark.parametrize(("conditions", "dice"), [([], 2), (["incapacitated"], 1), (["blinded"], 1)])
def test_a_foe_spoils_a_shot_only_if_it_can_see_and_act(conditions, dice):
    scene = Encounter(attacker(), target(6), target(2, conditions=conditions)).do("attack bow")
    assert scene.dice_for("target blue_0") == dice


@pytest.mark.parametrize(("symbol", "ac"), [(".", 10), ("o", 12), ("x", 15)])
def test_half_cover_adds_2_to_ac_and_three_quarters_5(symbol, ac):
    scene = Encounter(attacker(), target(7), map=ground(symbol, *[(6, y) for y in range(8)]))
    assert scene.do("attack bow", 2).contest == (4, ac)


def test_total_cover_forbids_the_attack():
    assert not Encounter(attacker(), target(7), walls="5,0 5,7").can("attack bow")


@pytest.mark.parametrize(("rules", "ac"), [({}, 12), ({"creatures_give_cover": False}, 10)])
def test_a_creature_in_the_way_is_half_cover(rules, ac):
    assert Encounter(attacker(), attacker(5), target(7), rules=rules).do("attack bow", 2).contest == (4, ac)


def test_only_the_best_cover_counts():
    scene = Encounter(attacker(), attacker(4), target(7), map=ground("x", *[(6, y) for y in range(8)]))
    assert scene.do("attack bow", 2).contest == (4, 15)


@pytest.mark.parametrize(("name", "feature", "dice", "total"), [("red", "fire", 7, 7), ("green", "poison", 6, 5)])
def test_cover_helps_a_dexterity_save_and_no_other(name, feature, dice, total):
    wall = ground("o", *[(5, y) for y in range(8)])
    scene = Encounter(red(monster=f"{name}-dragon-wyrmling"), target(6), map=wall)
    assert scene.do(f"use {feature}-breath", *[1] * dice, 5).event("fail").amount == total


def test_a_hidden_attacker_has_advantage_and_gives_itself_away_even_by_a_miss():
    scene = Encounter(attacker(hidden=True), target(7, ac=30), map=ground("x", *[(4, y) for y in range(8)]))
    assert scene.do("attack bow", 3, 9).contest[0] == 11
    assert not scene.red["hidden"]


def test_a_hidden_foe_cannot_be_aimed_at():
    scene = Encounter(attacker(), target(7, hidden=True), map=ground("x", *[(6, y) for y in range(8)]))
    assert not scene.legal("attack")


def test_two_who_cannot_see_each_other_roll_straight():
    assert Encounter(attacker(conditions=["invisible"]), target(conditions=["invisible"])).dice_for("attack club") == 1


@pytest.mark.parametrize(("blindsight", "dice"), [(15, 1), (10, 2)])
def test_blindsight_finds_the_invisible_within_its_radius(blindsight, dice):
    assert (
        Encounter(attacker(blindsight=blindsight), target(6, conditions=["invisible"])).dice_for("attack bow") == dice
    )


@pytest.mark.parametrize(
    ("keys", "damage"),
    [
        (["resists"], 1),
        (["vulnerable"], 6),
        (["immune"], 0),
        (["resists", "resists_mundane"], 1),
        (["resists_mundane"], 1),
        (["immune_mundane"], 0),
        (["resists", "vulnerable"], 2),
    ],
)
def test_resistance_halves_once_rounding_down_and_then_vulnerability_doubles(keys, damage):
    scene = Encounter(attacker(), target(**{key: ["bludgeoning"] for key in keys}))
    assert scene.do("attack club", 15, 3).blue["hp"] == 50 - damage


@pytest.mark.parametrize(("key", "damage"), [("resists_mundane", 4), ("immune_mundane", 4), ("resists", 2)])
def test_a_magic_weapon_overcomes_only_what_holds_against_mundane_ones(key, damage):
    scene = Encounter(attacker(attacks={"club": {"tags": ["magical"]}}), target(**{key: ["bludgeoning"]}))
    assert scene.do("attack club", 15, 4).blue["hp"] == 50 - damage


def test_each_kind_of_damage_in_a_hit_is_resisted_apart():
    scene = Encounter(red(monster="red-dragon-wyrmling"), target(resists=["fire"]))
    assert scene.do("attack bite", 15, 6, 5).blue["hp"] == 50 - 10 - 2


@pytest.mark.parametrize(("temporary", "left"), [(5, (1, 50)), (3, (0, 49))])
def test_temporary_hit_points_are_lost_first(temporary, left):
    scene = Encounter(attacker(), target()).edit("blue_0", temporary_hp=temporary).do("attack club", 15, 4)
    assert (scene.blue["temporary_hp"], scene.blue["hp"]) == left


@pytest.mark.parametrize(("face", "kept"), [(2, 4), (6, 6)])
def test_temporary_hit_points_do_not_add_up(face, kept):
    ward = {"ward": {"aim": "self", "healing": "1d6", "tags": ["temporary"]}}
    scene = Encounter(attacker(features=ward), target()).edit("red_0", temporary_hp=4)
    assert scene.do("use ward", face).red["temporary_hp"] == kept


def test_a_light_weapon_allows_a_bonus_attack_with_another_which_adds_no_modifier_to_damage():
    scene = Encounter(hero("rogue"), target())
    assert not scene.can("attack off-hand-dagger")
    scene.do("attack shortsword", 2).do("attack off-hand-dagger", 10, 4)
    assert (scene.contest, scene.blue["hp"], scene.legal("attack")) == ((15, 10), 46, [])


def test_the_other_hand_keeps_a_negative_modifier():
    scene = Encounter(hero("rogue", strength=8, dexterity=8), target()).do("attack shortsword", 2)
    assert scene.do("attack off-hand-dagger", 15, 4).blue["hp"] == 47


@pytest.mark.parametrize("gear", [(["longsword", "dagger"], False), (["shortsword", "dagger"], True)])
def test_two_weapons_must_both_be_light_and_leave_no_hand_for_a_shield(gear):
    weapons, shield = gear
    scene = Encounter(hero("fighter", weapons=weapons, shield=shield), target())
    assert not scene.do(f"attack {weapons[0]}", 1).legal("attack")


def test_the_other_hand_needs_the_bonus_action():
    assert not Encounter(hero("rogue", 2), target()).do("bonus-dash").do("attack shortsword", 1).legal("attack")


@pytest.mark.parametrize(("weapon", "again"), [("light-crossbow", False), ("longbow", True)])
def test_a_loading_weapon_is_shot_once_in_an_action(weapon, again):
    scene = Encounter(hero("fighter", 5, weapons=[weapon]), target(8)).do(f"attack {weapon}", 1)
    assert scene.can(f"attack {weapon}") == again


@pytest.mark.parametrize("weapon", ["dagger", "rapier", "scimitar", "shortsword", "whip"])
def test_a_finesse_weapon_can_use_dexterity(weapon):
    assert Encounter(hero("rogue", weapons=[weapon]), target()).do(f"attack {weapon}", 2).contest == (7, 10)


def test_a_dart_is_a_ranged_weapon():
    scene = Encounter(hero("fighter", weapons=["dart"], style="archery"), target(6))
    assert scene.do(scene.legal("attack")[0], 2).contest == (2 + 2 + 3 + 2, 10)
