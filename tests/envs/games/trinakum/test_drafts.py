"""Our draft roles. A level 1 caster has WISDOM 3."""

from scenes import Scene, blue, dummy, red


def with_ally(role, level=1, ally=None, **extra):
    """The caster is red_0. Its ally red_1 stands next to blue_0."""
    return Scene(red(2, 3, role=role, level=level), ally or red(), blue(), order=["red_0", "red_1", "blue_0"], **extra)


def test_a_hood_regains_a_die_as_each_enemys_turn_starts_and_may_attack_that_enemy_once():
    scene = Scene(
        red(role="hood", level=4, gear=["shortbow"]), dummy(), dummy(5, 3), order=["red_0", "blue_0", "blue_1"]
    )
    scene.do("menace blue_1 3", 1, 1, 1).do("end")
    assert scene.fight.legal() == ["decline", "snipe blue_0 1", "death-blow blue_0 1"]
    assert scene.do("snipe blue_0 1", 3).contest[0] == 3 + 2 + 4
    assert (scene.blue["wounds"], scene.actor) == (1, "blue_0")
    assert scene.do("end").do("death-blow blue_1 1", 2).contest[0] == 2 + 2 + 5
    assert scene["blue_1"]["wounds"] == 1 + 4


def test_a_hood_regains_nothing_on_an_allys_turn():
    scene = with_ally("hood").do("menace blue_0 3", 1, 1, 1).do("end")
    assert (scene.actor, scene.red["dice"]) == ("red_1", 0)


def test_spells_reach_three_spaces():
    assert Scene(red(0, 0, role="protectere"), red(3, 0), red(4, 0), blue()).do("use protect 1").legal("aid") == [
        "aid red_0",
        "aid red_1",
    ]


def test_protect_adds_dice_and_wisdom_until_the_casters_next_turn():
    scene = with_ally("protectere").do("use protect 1").do("aid red_1", 4).until("blue_0")
    assert scene.do("strike red_1 1", 2).contest[1] == 9 + 7
    assert scene.until("blue_0").do("strike red_1 1", 2).contest[1] == 9


def test_druwit_and_chanelere_have_two_more_wounds():
    for role, wounds in (("druwit", 9), ("chanelere", 9), ("sumounere", 7)):
        assert f"R0 red_0: {wounds} of {wounds}" in str(Scene(red(role=role), blue()).fight)


def test_avenge_wounds_the_next_creature_to_wound_the_ally():
    scene = with_ally("punischer").do("use avenge 1").do("aid red_1").until("blue_0")
    assert scene.do("strike red_1 1", 2).blue["wounds"] == 0
    assert scene.do("strike red_1 1", 6).blue["wounds"] == 1
    assert scene.do("strike red_1 1", 6).blue["wounds"] == 1


def test_a_fight_is_drawn_if_both_sides_fall_together():
    scene = Scene(red(role="punischer", wounds=8), blue(wounds=6)).do("use avenge 1").do("end").do("strike red_0 1", 6)
    assert scene.fight.result == "draw"


def test_a_challenged_foe_may_attack_only_the_chanelere_until_its_next_turn():
    assert with_ally("chanelere").do("use challenge 1", 5).until("blue_0").legal("strike")
    scene = with_ally("chanelere").do("use challenge 1", 6).until("blue_0")
    assert not scene.legal("strike")
    assert scene.do("move nw").legal("strike") == ["strike red_0 1", "strike red_0 2"]
    assert scene.until("blue_0").can("strike red_1 1")


def test_a_summoned_creature_acts_after_its_summoner_with_one_die_and_one_wound():
    scene = Scene(red(0, 3, role="sumounere"), blue()).do("summon e").do("send e").do("send e")
    assert (scene["red_0_creature"]["at"], scene.red["dice"]) == ([3, 3], 1)
    assert scene.do("end").actor == "red_0_creature"
    assert scene.legal("strike") == ["strike blue_0 1"]
    assert scene.do("strike blue_0 1", 5).blue["wounds"] == 1
    assert not scene.until("red_0").legal("summon")
    assert scene.until("blue_0").do("strike red_0_creature 1", 6)["red_0_creature"]["health"] == "absent"
    assert scene.do("end").legal("summon")


def test_a_creature_does_not_keep_its_side_in_the_fight():
    scene = Scene(red(role="sumounere", wounds=6), blue()).do("summon w").do("decline").until("blue_0")
    assert scene.do("strike red_0 1", 6).fight.result == "blue"


def test_an_obstacle_blocks_its_space_until_the_next_replaces_it():
    scene = Scene(red(role="sumounere"), blue(8, 8)).do("obstruct n").do("decline")
    assert not scene.can("move n")
    scene.until("red_0").do("obstruct s").do("decline")
    assert (scene.can("move n"), scene.can("move s")) == (True, False)


def test_heal_removes_a_wound_a_die_for_5_life_each():
    scene = with_ally("haler", ally=red(wounds=2))
    assert scene.legal("heal") == ["heal red_1 1", "heal red_1 2"]
    assert (scene.do("heal red_1 2")["red_1"]["wounds"], scene.red["life"]) == (0, 90)
    assert with_ally("haler", ally=red(wounds=3)).edit("red_0", life=10).legal("heal") == ["heal red_1 1"]


def test_heal_raises_a_downed_ally():
    scene = with_ally("haler").edit("red_1", health="downed", wounds=7, held=[]).do("heal red_1 1")
    assert (scene["red_1"]["health"], scene["red_1"]["wounds"]) == ("up", 6)


def test_bless_raises_an_attribute_until_the_allys_next_turn_ends():
    scene = with_ally("haler").do("bless red_1 2").do("raise strength").do("end")
    assert scene.do("strike blue_0 1", 2).contest[0] == 2 + 4 + 2
    assert scene.until("red_1").do("strike blue_0 1", 2).contest[0] == 2 + 4
    own = with_ally("haler").do("bless red_0 1").do("raise wisdom").until("red_0")
    assert own.do("cast blue_0 1", 2).contest[0] == 2 + 4 + 1
    assert own.until("red_0").do("cast blue_0 1", 2).contest[0] == 2 + 4


def test_a_potion_costs_two_dice_to_brew_and_heals_two_wounds_for_one():
    scene = with_ally("haler", ally=red(wounds=3)).do("brew red_1")
    assert scene.red["dice"] == 1
    drinker = scene.do("end").do("drink")["red_1"]
    assert (drinker["wounds"], drinker["dice"], scene.can("drink")) == (1, 2, False)


def test_hex_takes_one_off_rolls_for_each_die_until_the_hexers_next_turn():
    scene = with_ally("hexer").do("use hex 2", 3, 3).until("blue_0")
    assert scene.do("strike red_1 1", 6).contest[0] == 6 + 4 - 2
    assert scene.do("guard blue_0 1", 6).blue["guard"] == 6 + 3 - 2
    assert scene.until("blue_0").do("strike red_1 1", 6).contest[0] == 6 + 4


def test_poison_adds_a_wound_to_the_weapons_next_hit():
    scene = with_ally("hexer").do("use poison 2").do("aid red_1").do("end").do("strike blue_0 1", 2)
    assert scene.do("strike blue_0 1", 6).blue["wounds"] == 2
    assert scene.do("strike blue_0 1", 6).blue["wounds"] == 3


def test_given_dice_raise_a_pool_to_6_and_do_not_come_back():
    scene = with_ally("poete").do("give red_1 3").until("red_0")
    assert not scene.legal("give")
    assert scene.do("end").do("menace blue_0 5", *[1] * 5).until("red_1").legal("menace")[-1] == "menace blue_0 4"


def test_from_level_5_a_poete_fills_a_pool_that_every_ally_draws_on():
    assert not with_ally("poete", 4).legal("share")
    scene = with_ally("poete", 5).do("share 2").do("end").do("menace blue_0 4", *[1] * 4)
    assert scene.fight.to_dict()["shared_dice"] == [1, 0]


def test_a_prophete_freezes_a_face_and_swaps_it_into_an_attack_roll():
    scene = with_ally("prophete").do("freeze", 6).do("end").do("strike blue_0 2", 6, 1)
    assert (scene.actor, scene.legal("replace")) == ("red_0", ["replace 1"])
    assert (scene.do("replace 1").blue["wounds"], scene.red["spells"]["frozen_face"]) == (2, 0)


def test_a_prophete_pays_a_die_to_reroll_one_die_of_an_attack_in_range():
    scene = with_ally("prophete").until("blue_0").do("strike red_1 1", 6).do("reroll 6", 1)
    assert (scene.happened("fumble"), scene.red["dice"]) == (True, 2)
    far = Scene(red(0, 3, role="prophete"), red(), blue()).until("blue_0").do("strike red_1 1", 6)
    assert far["red_1"]["wounds"] == 1


def test_at_level_9_a_prophete_pays_three_dice_to_set_every_die():
    assert not with_ally("prophete", 8).do("end").do("strike blue_0 2", 1, 2).can("favour")
    assert with_ally("prophete", 9).do("end").do("strike blue_0 2", 1, 2).do("favour").contest[0] == 10 + 4
    scene = with_ally("prophete", 9).until("blue_0").do("strike red_1 2", 6, 6).do("doom")
    assert (scene.contest[0], scene.red["dice"]) == (2 + 4, 0)


def test_banning_cast_bans_spells_too():
    assert not with_ally("haler", rules={"banned": ["cast"]}).legal("bless")
