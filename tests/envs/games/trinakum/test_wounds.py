"""Special rolls, dying, and the end of a fight."""

import pytest

import quintain
from scenes import Scene, blue, dummy, red


def downed(dice=3, life=90, **extra):
    """Red is next to a Downed blue_0, whose ally is far away."""
    scene = Scene(red(), blue(), blue(8, 8), **extra)
    return scene.edit("blue_0", health="downed", wounds=7, life=life, dice=dice, held=[], prone=True)


@pytest.mark.parametrize(
    ("role", "gear", "verb"),
    [("kempe", "dagger", "strike"), ("wachere", "shortbow", "shoot"), ("druwit", "staff", "cast")],
)
def test_one_die_showing_1_is_a_fumble(role, gear, verb):
    scene = Scene(red(role=role, level=9, gear=[gear]), blue()).do(f"{verb} blue_0 1", 1)
    assert (scene.happened("fumble"), scene.blue["wounds"]) == (True, 0)


def test_two_ones_are_no_fumble():
    assert Scene(red(level=9), blue()).do("strike blue_0 2", 1, 1).blue["wounds"] == 1


@pytest.mark.parametrize(("faces", "wounds"), [((6, 5, 5), 1), ((6, 1, 6), 2), ((6, 6, 6), 3)])
def test_two_sixes_double_wounds_and_three_triple_them(faces, wounds):
    assert Scene(red(gear=["great-club"]), blue()).do("strike blue_0 3", *faces).blue["wounds"] == wounds


def test_a_critical_can_miss():
    assert Scene(red(), dummy(defenses=17)).do("strike blue_0 2", 6, 6).blue["wounds"] == 0


def test_everybody_knows_a_foes_wounds():
    fresh, hurt = Scene(), Scene(red(), blue(wounds=3))
    for kind in ("features", "planes"):
        assert (
            fresh.fight.observe(observation=kind)["observation"] != hurt.fight.observe(observation=kind)["observation"]
        ).any()
    assert "4 of 7 Wounds left" in str(hurt.fight)


def test_at_maximum_wounds_a_unit_is_downed_prone_empty_handed_and_loses_10_life():
    scene = Scene(red(), blue(wounds=6, gear=["hand-axe", "shield", "dagger"]), blue(8, 8))
    assert scene.blue["life"] == 100
    fallen = scene.do("strike blue_0 2", 6, 6).blue
    assert (fallen["health"], fallen["wounds"], fallen["life"], fallen["prone"]) == ("downed", 7, 90, True)
    assert (fallen["held"], fallen["stowed"]) == ([], ["dagger"])
    assert scene.fight.to_dict()["ground"] == [{"gear": "hand-axe", "at": [4, 3]}, {"gear": "shield", "at": [4, 3]}]
    assert scene.do("end").fight.legal() == ["end", "recover"]


def test_maximum_wounds_are_6_plus_level():
    assert "15 of 15 Wounds left" in str(Scene(red(level=9), blue()).fight)


def test_downed_defenses_are_1_and_each_wound_costs_10_life():
    scene = downed().edit("blue_0", evade=9).do("strike blue_0 2", 6, 6)
    assert (scene.contest[1], scene.blue["life"], scene.blue["wounds"]) == (1, 70, 7)


def test_a_downed_pool_is_frozen_so_an_empty_one_allows_no_recovery():
    scene = downed(dice=0).do("end")
    assert (scene.actor, scene.blue["dice"]) == ("blue_1", 0)


@pytest.mark.parametrize("face", [1, 2, 3])
def test_recover_fails_on_1_to_3_and_is_tried_once_a_turn(face):
    scene = downed().do("end").do("recover", face)
    assert (scene.blue["health"], scene.actor) == ("downed", "blue_1")
    assert scene.until("blue_0").can("recover")


@pytest.mark.parametrize("face", [4, 5, 6])
def test_recover_removes_a_wound_on_4_to_6_and_the_turn_goes_on_with_the_dice_on_hand(face):
    scene = downed(dice=1).do("end").do("recover", face)
    assert [scene.blue[key] for key in ("health", "wounds", "dice", "prone")] == ["up", 6, 1, True]
    assert scene.can("sprint n 1")


def test_life_0_is_death_and_frees_the_space():
    scene = downed(life=10).do("strike blue_0 1", 2).do("decline")
    assert (scene.blue["health"], scene.blue["life"]) == ("dead", 0)
    assert scene.can("move e")


def test_a_killing_blow_may_knock_out_and_no_other_asks():
    assert not downed(life=20).do("strike blue_0 1", 2).can("knock-out")
    scene = downed(life=10).do("strike blue_0 1", 2).do("knock-out")
    assert (scene.blue["health"], scene.blue["life"]) == ("unconscious", 10)
    assert scene.do("end").actor == "blue_1"


def test_the_blow_that_downs_can_kill_and_can_be_pulled():
    scene = Scene(red(), blue(wounds=6, life=10)).do("strike blue_0 1", 6).do("knock-out")
    assert (scene.blue["health"], scene.fight.result) == ("unconscious", "red")


def test_a_side_loses_when_all_its_units_are_downed():
    assert Scene(red(), blue(wounds=6)).do("strike blue_0 1", 6).fight.result == "red"
    assert Scene(red(wounds=6), blue()).do("end").do("strike red_0 1", 6).fight.result == "blue"


def test_the_fight_is_drawn_after_the_last_round():
    scene = Scene(rounds=2).do("end").do("end").do("end")
    assert scene.fight.result is None
    assert scene.do("end").fight.result == "draw"


def test_a_random_side_starts_and_the_sides_alternate():
    starters = [quintain.new_fight("trinakum", seed=seed).actor for seed in range(60)]
    assert 15 < starters.count("red_0") < 45
    scene = Scene(red(), red(0, 0), red(0, 1), blue())
    assert [scene.do("end").actor for _ in range(4)] == ["blue_0", "red_1", "red_2", "red_0"]


def test_a_turn_that_never_ends_is_cut_off_and_counted():
    scene = Scene(dummy(attributes={"speed": 9}), red(0, 0), order=["blue_0", "red_0"])
    steps = 0
    while scene.actor == "blue_0":
        scene.do(f"sprint {'ew'[steps % 2]} 1", 1)
        steps += 1
    assert (steps, scene.fight.to_dict()["cut_offs"]) == (300, 1)
