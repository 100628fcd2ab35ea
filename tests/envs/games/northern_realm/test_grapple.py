"""Touch, the free attack and the ten grapple actions. A check's faces are the initiator's and then the target's."""

import pytest

from scenes import FREE_ATTACKS, LOSE, TIE, WIN, Realm, blue, held, pinned, red


def test_a_grapple_ignores_ac_and_wounds():
    scene = Realm(red(), blue(build="knight")).edit("red_0", wounds=5).do("grapple blue_0", 4, 3)
    assert (scene.event("check").amount, scene.event("check").against, scene.can("crush")) == (6, 5, True)


@pytest.mark.parametrize("faces", [TIE, LOSE])
def test_without_winning_the_first_check_there_is_no_grapple_and_the_target_keeps_its_turn(faces):
    scene = Realm().do("grapple blue_0", *faces).do("end")
    assert (scene.blue["hold"]["foe"], scene.can("attack red_0")) == (None, True)


def test_a_free_attack_that_hits_stops_the_touch_and_one_that_misses_does_not():
    def touched():
        return Realm(rules=FREE_ATTACKS).do("grapple blue_0")

    assert touched().do("free-attack", 4, 2).happened("stopped")
    assert touched().do("free-attack", 3, *WIN).can("crush")
    assert touched().do("decline", *WIN).can("crush")


def test_a_free_attack_can_be_parried():
    scene = Realm(rules={"banned": ["boost"]}).do("grapple blue_0").do("free-attack")
    assert scene.do("parry", 2, 5, *WIN).can("crush")


@pytest.mark.parametrize(
    "opening",
    [
        lambda: Realm(red(), blue(unaware=True), rules=FREE_ATTACKS),
        lambda: Realm(red(), red(5, 3, intuition=0), blue(), rules=FREE_ATTACKS),
        lambda: Realm(rules=FREE_ATTACKS).edit("blue_0", immediate=False),
        lambda: Realm(red(), blue(weapons=["bow"]), rules=FREE_ATTACKS),
    ],
    ids=["flat-footed", "distracted", "immediate spent", "no melee weapon"],
)
def test_an_opening_allows_no_free_attack(opening):
    assert opening().do("grapple blue_0", *WIN).can("crush")


def test_the_surprised_are_flat_footed_only_until_they_act():
    scene = Realm(red(), blue(unaware=True), rules=FREE_ATTACKS).until("red_0").do("grapple blue_0")
    assert scene.can("free-attack")


def test_there_is_one_check_a_round_with_no_touch_and_it_uses_both_turns():
    scene = held().do("crush", *TIE, *LOSE)
    assert (scene.fight.round, scene.actor, scene.blue["life"]) == (3, "blue_0", 10)
    assert not {"end", "move", "attack", "feint"} & {name.split()[0] for name in scene.fight.legal()}


def test_the_grappled_have_no_immediate_action_and_outsiders_attack_at_normal_ac():
    scene = Realm(red(), blue(), blue(2, 3, intuition=0), rules={"banned": ["boost", "free-attack", "draw"]})
    scene.do("grapple blue_0", *WIN).do("decline")
    assert not scene.legal("grapple")
    assert scene.do("attack red_0", 3).contest == (5, 5)


def test_a_grapple_ends_when_one_of_them_falls():
    scene = Realm(red(), blue(life=2), blue(8, 8, intuition=0)).do("grapple blue_0", *WIN).do("crush")
    assert (scene.blue["health"], scene.red["hold"]["foe"]) == ("out", None)


def test_crush_deals_strength_and_0_is_no_wound():
    assert [held().do("crush", *WIN).blue[key] for key in ("life", "wounds")] == [10, 1]
    assert held(red(strength=0)).do("crush", *WIN).blue["wounds"] == 0


def test_escape_ends_out_of_reach_and_the_target_has_lost_its_turn():
    scene = held()
    assert scene.legal("escape") == ["escape sw", "escape w", "escape nw"]
    assert (scene.do("escape w").red["hold"]["foe"], scene.fight.round, scene.actor) == (None, 2, "red_0")


def test_the_cornered_can_still_break_free():
    assert held(red(0, 0), blue(1, 0), map="..").do("break-free").red["hold"]["foe"] is None


@pytest.mark.parametrize(
    ("action", "red_wields", "blue_wields", "blue_sheathed"),
    [
        ("ready dagger", "dagger", "torch", ["bow"]),
        ("steal bow", "bow", "torch", []),
        ("wrest", "torch", None, ["bow"]),
        ("disarm", "sword", None, ["bow"]),
    ],
)
def test_handling_weapons(action, red_wields, blue_wields, blue_sheathed):
    scene = held(None, blue(weapons=["torch", "bow"])).do(action, *WIN)
    assert (scene.red["wielded"], scene.blue["wielded"], scene.blue["sheathed"]) == (
        red_wields,
        blue_wields,
        blue_sheathed,
    )


def test_a_dropped_weapon_can_be_picked_up_with_the_action():
    scene = held().do("disarm", *WIN).do("escape w").do("end").do("pick-up sword")
    assert (scene.blue["wielded"], scene.legal("run")) == ("sword", [])


def test_a_mouth_stays_covered_until_its_owner_wins_a_check():
    scene = held(None, blue(build="wizard", strength=2, dexterity=0)).do("cover-mouth", *WIN)
    assert scene.blue["hold"]["mouth_covered"]
    assert (scene.do("decline", *LOSE).blue["hold"]["mouth_covered"], scene.can("cast shock 1")) == (False, True)


def test_a_spell_is_a_grapple_action_that_needs_no_touch_but_may_need_materials():
    wizard = red(build="wizard", strength=2)
    assert held(wizard).do("cast shock 1", 6, 3, 3, 1, *WIN).blue["life"] == 6
    assert not held(wizard).can("cast fireburst 3")
    assert held(wizard).do("materials", *WIN).can("cast fireburst 3")


def test_stab_needs_a_small_weapon_in_hand_and_has_no_attack_roll_or_critical():
    assert not held().can("stab")
    assert held(red(weapons=["dagger"]), blue(build="knight")).do("stab", 3, *WIN).blue["life"] == 9


def test_run_over_needs_a_movement_this_turn_knocks_prone_and_passes_for_up_to_speed():
    assert not held().can("run-over")
    scene = Realm(red(2, 3), blue()).do("move e").do("grapple blue_0", *WIN)
    assert not Realm(red(2, 3), blue()).do("move e").do("grapple blue_0", *WIN).do("decline", *WIN).can("run-over")
    scene.do("run-over")
    assert (scene.red["at"], scene.blue["prone"], scene.blue["hold"]["foe"]) == ([5, 3], True, None)
    assert scene.fight.to_dict()["turn"]["steps_left"] == 4


@pytest.mark.parametrize(("action", "at"), [("shove", [5, 3]), ("trip", [4, 3])])
@pytest.mark.parametrize(("face", "prone"), [(5, True), (6, False)])
def test_the_shoved_or_tripped_fall_unless_dexterity_matches_the_grapple_total(action, at, face, prone):
    victim = held().do(action, face).blue
    assert (victim["at"], victim["prone"], victim["hold"]["foe"]) == (at, prone, None)


def test_a_throw_goes_strength_in_feet_rounded_up_to_squares():
    assert held().do("throw s").blue["at"] == [4, 4]
    assert held(red(strength=6)).do("throw s").blue["at"] == [4, 5]
    assert not held(red(strength=0)).legal("throw")


def test_a_pin_comes_after_the_first_check_deals_nothing_and_may_be_kept_with_damage():
    assert not held().can("pin")
    scene = pinned()
    assert (scene.blue["life"], scene.do("crush", *WIN).blue["life"], scene.blue["hold"]["pinned"]) == (12, 10, True)


def test_the_pinned_can_only_break_the_pin_and_the_grapple_goes_on():
    scene = pinned().do("choke", *LOSE)
    assert scene.fight.legal() == ["decline", "break-pin"]
    hold = scene.do("break-pin", *WIN).blue["hold"]
    assert (hold["foe"], hold["pinned"], hold["choked"]) == ("red_0", False, 0)


def test_a_chokehold_needs_a_pin_and_three_wins_in_a_row_for_1d20_minutes():
    assert not held().do("decline", *WIN).can("choke")
    scene = pinned().do("choke", *WIN).do("choke", *WIN).do("choke", 20)
    assert (scene.blue["health"], scene.blue["wakes_in"], scene.blue["life"], scene.fight.result) == (
        "unconscious",
        240,
        12,
        "red",
    )


def test_a_tie_or_another_action_resets_a_chokehold():
    assert pinned().do("choke", *TIE, *WIN).blue["hold"]["choked"] == 0
    assert pinned().do("choke", *WIN).do("crush", *WIN).blue["hold"]["choked"] == 0
