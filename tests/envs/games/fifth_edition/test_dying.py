"""Dropping to 0 hit points. Blue's ogre has a greatclub of +6 for 2d8 + 4, and a commoner a club of +2 for 1d4."""

import pytest

from scenes import Encounter, hero, monster, red


def struck(hp=20, starting_hp=1, foe="commoner", **extra):
    """Blue has chosen its attack, and has yet to aim it. The victim's friend stands beside both."""
    victim = hero("fighter", ac=10, hp=hp, starting_hp=starting_hp)
    scene = Encounter(monster(foe), victim, hero("fighter", 1, 3, 4, potions=1), **extra)
    return scene.do(scene.legal("attack")[0])


def dying(**extra):
    """Ending blue's turn brings the first death save."""
    return struck(**extra).do("target red_0", 15, 1)


def saved(*faces, **extra):
    """It is the friend's turn, after those death saves."""
    scene = dying(**extra).do("end", faces[0])
    for face in faces[1:]:
        scene.do("end").do("end", face)
    return scene


def tally(scene):
    return scene.red["successes"], scene.red["failures"]


def test_a_character_at_0_hit_points_lies_unconscious():
    scene = dying()
    assert (scene.red["hp"], scene.red["out"], tally(scene)) == (0, False, (0, 0))
    assert "prone" in scene.red["conditions"]


@pytest.mark.parametrize(("faces", "dead"), [((7, 7), True), ((7, 6), False)])
def test_damage_left_over_that_equals_the_maximum_kills(faces, dead):
    assert struck(12, 6, "ogre").do("target red_0", 15, *faces).red["out"] == dead


@pytest.mark.parametrize(("face", "expected"), [(10, (1, 0)), (19, (1, 0)), (9, (0, 1)), (2, (0, 1)), (1, (0, 2))])
def test_a_death_save_needs_10_with_no_modifier_and_a_1_fails_twice(face, expected):
    assert tally(saved(face)) == expected


def test_a_20_gives_a_hit_point_and_the_turn():
    scene = saved(5, 12, 20)
    assert (scene.red["hp"], tally(scene), scene.actor, scene.can("stand")) == (1, (0, 0), "red_0", True)


def test_three_failures_kill_and_need_not_be_in_a_row():
    assert saved(5, 12, 5, 12, 5).red["out"]


def test_three_successes_make_it_stable_and_end_the_saves():
    scene = saved(12, 5, 12, 12).do("end").do("end")
    assert (scene.red["stable"], scene.red["hp"], tally(scene)) == (True, 0, (0, 0))


def test_a_hit_from_beside_the_dying_has_advantage_and_is_two_failures():
    scene = saved(12).do("end").do("attack club").do("target red_0", 2, 15, 1, 1)
    assert tally(scene) == (1, 2)


def test_a_shot_from_afar_rolls_straight_and_is_one_failure():
    scene = Encounter(monster("scout", 9), hero("fighter", ac=10, starting_hp=1), hero("fighter", 1, 3, 8))
    scene.do("attack longbow").do("target red_0", 15, 1).do("attack longbow").do("target red_0", 15, 1)
    assert tally(scene) == (0, 1)


def test_damage_at_0_that_equals_the_maximum_kills():
    scene = saved(12, hp=8).do("end").do("attack club")
    assert scene.do("target red_0", 15, 15, 4, 4).red["out"]


def test_damage_sets_the_stable_dying_again():
    scene = saved(12, 12, 12).do("end").do("attack club").do("target red_0", 15, 15, 1, 1)
    assert (scene.red["stable"], tally(scene)) == (False, (0, 2))


@pytest.mark.parametrize(("face", "stable"), [(10, True), (9, False)])
def test_first_aid_is_an_action_and_a_medicine_check_of_dc_10(face, stable):
    scene = saved(5).do("stabilize red_0", face - 1)  # the fighter's Wisdom adds 1
    assert (scene.red["stable"], scene.legal("attack")) == (stable, [])


@pytest.mark.parametrize(("linger", "failures"), [(False, 0), (True, 1)])
def test_healing_counts_from_0_clears_the_saves_and_leaves_it_prone(linger, failures):
    scene = saved(12, 5, rules={"death_failures_linger": linger}).do("use healing-potion", 1, 2)
    assert (scene.red["hp"], tally(scene), scene.red["conditions"]) == (5, (0, failures), ["prone"])


def test_the_dead_cannot_be_healed():
    assert not saved(1, 1).can("use healing-potion")


def test_temporary_hit_points_do_not_wake_the_dying():
    ward = {"ward": {"aim": "ally", "healing": "5", "tags": ["temporary"]}}
    scene = Encounter(red(3, 4, monster="commoner", features=ward), monster("commoner"), hero("fighter"))
    scene.edit("red_1", hp=0).do("use ward").do("choose red_1")
    assert (scene["red_1"]["hp"], scene["red_1"]["temporary_hp"]) == (0, 5)


def test_by_house_rule_the_fall_is_a_failure():
    assert tally(dying(rules={"falling_is_a_failure": True})) == (0, 1)


@pytest.mark.parametrize("saves", [False, True])
def test_a_monster_dies_at_0_unless_the_house_rule_gives_it_saves(saves):
    units = red(monster="commoner"), monster("commoner"), monster("commoner", 9)
    scene = Encounter(*units, rules={"monsters_make_death_saves": saves}).do("attack club", 15, 4)
    assert (scene.blue["hp"], scene.blue["out"]) == (0, not saves)


def test_a_side_with_nobody_standing_has_lost():
    scene = Encounter(monster("commoner"), hero("fighter", starting_hp=1)).do("attack club", 19, 1)
    assert scene.actor is None


def test_one_that_gets_up_with_no_room_anywhere_moves_those_who_stand_on_it():
    big = red(0, 0, monster="ogre")
    units = red(3, 0, monster="commoner", potions=1), big, monster("commoner", 2, 1)
    scene = Encounter(*units, map="....\n....", rules={"monsters_make_death_saves": True})
    scene.edit("red_1", hp=0).edit("blue_0", at=[0, 1]).edit("red_0", at=[2, 0])
    scene.do("use healing-potion", 1, 1)
    assert (scene["red_1"]["hp"], scene["red_1"]["at"], scene.blue["at"]) == (4, [0, 0], [2, 1])
