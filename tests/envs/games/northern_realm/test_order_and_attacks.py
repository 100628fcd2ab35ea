"""Time, order, attacks and Immediate Actions. A warrior has Strength 2, AC 5, 12 Life and a d6 sword."""

import pytest

from scenes import Realm, blue, red

NO_BOOST = {"banned": ["boost", "draw"]}


def turns(scene, count):
    order = []
    for _ in range(count):
        order.append(scene.actor)
        scene.do("end")
    return order


def test_turns_go_from_the_highest_initiative_down_and_repeat():
    scene = Realm(red(), blue(), blue(8, 8, dexterity=3, intuition=3))
    assert turns(scene, 4) == ["blue_1", "red_0", "blue_0", "blue_1"]
    assert scene.fight.round == 2


def test_a_turn_is_one_action_and_a_movement_of_up_to_speed():
    scene = Realm(red(0, 0), blue(8, 8))
    for _ in range(6):
        scene.do("move e")
    assert not scene.legal("move")
    assert scene.do("run").legal("move")
    assert not scene.legal("run") + scene.legal("ready")


def test_movement_comes_before_or_after_the_action_and_is_not_split():
    assert Realm().do("attack blue_0", 1).legal("move")
    assert Realm().do("move ne").do("attack blue_0", 1).actor == "blue_0"


def test_a_boost_adds_a_d6_for_one_round_and_uses_the_immediate_action():
    scene = Realm(rules={"banned_red": ["boost"], "banned": ["draw"]}).do("boost", 3)
    assert (scene.actor, scene.legal("feint")) == ("blue_0", [])
    assert scene.do("end").do("end").do("decline").actor == "red_0"


def test_equals_act_at_the_same_time_so_both_can_fall():
    scene = Realm(red(intuition=1, life=3), blue(life=3))
    first, second = (scene.actor, *({"red_0", "blue_0"} - {scene.actor}))
    scene.do(f"attack {second}", 4, 3)
    assert (scene[second]["life"], scene[second]["wounds"]) == (3, 0)
    assert scene.do("end").do(f"attack {first}", 4, 3).contest == (6, 5)
    assert scene.do("end").fight.result == "draw"


def test_the_order_among_equals_is_rolled():
    for face, actor in ((1, "blue_0"), (2, "blue_1")):
        assert Realm(red(), blue(), blue(8, 8)).do("end", face).actor == actor


def test_losing_dexterity_lowers_initiative_at_once():
    scene = Realm(red(build="wizard"), blue(intuition=2), blue(8, 8))
    assert scene.do("cast palsy 1").do("aim blue_0", 6, 1).do("end").actor == "blue_1"


def test_in_a_surprise_round_the_aware_go_as_declared_and_then_the_unaware_by_initiative():
    units = red(intuition=0), red(0, 0), blue(unaware=True, intuition=5), blue(8, 8, unaware=True, intuition=6)
    assert turns(Realm(*units), 8) == ["red_0", "red_1", "blue_1", "blue_0", "blue_1", "blue_0", "red_1", "red_0"]


@pytest.mark.parametrize(("face", "life"), [(3, 12), (4, 7)])
def test_an_attack_adds_strength_and_must_exceed_ac(face, life):
    scene = Realm().do("attack blue_0", face, *[5] * (face > 3))
    assert (scene.contest, scene.blue["life"]) == ((face + 2, 5), life)


def test_a_bow_adds_dexterity_and_reaches_60_feet():
    wide = "." * 14
    assert Realm(red(0, 0, build="archer"), blue(12, 0), map=wide).do("attack blue_0", 2).contest == (5, 5)
    assert not Realm(red(0, 0, build="archer"), blue(13, 0), map=wide).legal("attack")


def test_each_hit_gives_a_wound_which_takes_1_off_ac_and_attack():
    scene = Realm().do("attack blue_0", 4, 1).do("end").do("attack red_0", 4)
    assert scene.contest == (5, 5)
    assert scene.do("end").do("attack blue_0", 3, 1).contest == (5, 4)
    assert scene.blue["wounds"] == 2


def test_a_natural_6_that_hits_doubles_damage_but_full_plate_is_out_of_reach():
    assert Realm().do("attack blue_0", 6, 2).blue["life"] == 8
    assert Realm(red(), blue(build="knight")).do("attack blue_0", 6).blue["life"] == 12


@pytest.mark.parametrize(("armour", "face", "lost"), [("full-plate", 5, 2), ("full-plate", 1, 0), ("mail", 5, 5)])
def test_a_quarterstaff_deals_half_to_heavy_armour_and_no_damage_is_no_wound(armour, face, lost):
    scene = Realm(red(strength=6, weapons=["quarterstaff"]), blue(armour=armour)).do("attack blue_0", 5, face)
    assert (scene.blue["life"], scene.blue["wounds"]) == (12 - lost, min(lost, 1))


def test_at_0_life_a_unit_is_out_and_the_last_round_is_a_draw():
    assert Realm(red(), blue(life=2)).do("attack blue_0", 4, 2).fight.result == "red"
    assert Realm(rounds=1).do("end").do("end").fight.result == "draw"


def test_a_parry_adds_a_d6_to_ac_out_of_turn_and_leaves_no_other_immediate_action():
    scene = Realm(rules=NO_BOOST).do("attack blue_0")
    assert (scene.actor, scene.fight.legal()) == ("blue_0", ["decline", "parry"])
    assert scene.do("parry", 3, 6).contest == (8, 8)
    assert not scene.do("end").legal("feint")
    assert scene.do("end").do("attack blue_0").can("parry")


def test_declining_keeps_the_immediate_action():
    assert Realm(rules=NO_BOOST).do("attack blue_0").do("decline", 1).do("end").can("feint red_0")


def test_a_feint_takes_a_d6_off_ac_for_the_next_attack_this_round():
    assert Realm().do("feint blue_0", 3).do("attack blue_0", 1, 1).contest == (3, 2)
    assert Realm().do("feint blue_0", 3).until("red_0").do("attack blue_0", 1).contest == (3, 5)


def test_a_weapon_is_drawn_with_the_immediate_action_on_turn_or_after_an_enemys_or_with_the_action():
    rules = {"banned": ["boost"]}
    assert Realm(rules=rules).do("draw dagger").can("attack blue_0")
    assert not Realm(rules=rules).do("ready dagger").can("attack blue_0")
    scene = Realm(rules=rules).do("end")
    assert (scene.actor, scene.fight.legal()) == ("blue_0", ["decline", "draw dagger"])
    assert (scene.do("draw dagger").blue["wielded"], scene.blue["sheathed"]) == ("dagger", ["sword"])


def test_a_spent_immediate_action_can_be_seen():
    fresh, spent = Realm(red(), blue()), Realm(red(), blue()).edit("blue_0", immediate=False)
    for kind in ("features", "planes"):
        assert (
            fresh.fight.observe(observation=kind)["observation"] != spent.fight.observe(observation=kind)["observation"]
        ).any()


def test_a_prone_unit_must_use_its_movement_to_stand():
    scene = Realm().edit("red_0", prone=True)
    assert not scene.legal("move")
    assert not scene.do("stand").legal("move")
    assert scene.can("attack blue_0")


@pytest.mark.parametrize(
    ("faces", "injury", "effect"),
    [
        ((1, 1, 1), "crushed-hand", {"hands_lost": 1}),
        ((2, 2, 2), "broken-leg", {"slowed": 3}),
        ((4, 4, 4), "torn-muscle", {"drained": {"strength": 1}}),
        ((5, 5, 5), "cracked-ribs", {"drained": {"dexterity": 1}}),
        ((6, 6, 6, 2), "concussion", {"health": "unconscious", "wakes_in": 24}),
    ],
)
def test_a_critical_that_crosses_half_life_injures(faces, injury, effect):
    victim = Realm().do("attack blue_0", 6, 4, *faces).blue
    assert victim["injuries"] == {injury: True}
    assert {key: victim[key] for key in effect} == effect


def test_no_injury_at_exactly_half_or_below_it_already_or_without_a_critical():
    assert not Realm().do("attack blue_0", 6, 3).blue["injuries"]
    assert not Realm().edit("blue_0", life=5).do("attack blue_0", 6, 1).blue["injuries"]
    assert not Realm().edit("blue_0", life=7).do("attack blue_0", 5, 4).blue["injuries"]


def test_a_lost_hand_drops_a_two_handed_weapon_and_a_broken_leg_slows():
    scene = Realm(red(), blue(weapons=["quarterstaff"])).do("attack blue_0", 6, 4, 1, 1, 1).do("end")
    assert (scene.blue["wielded"], scene.legal("pick-up")) == (None, [])
    assert Realm().do("attack blue_0", 6, 4, 2, 2, 2).do("end").fight.to_dict()["turn"]["steps_left"] == 3


def test_fire_burns_and_does_not_crush():
    scene = Realm(red(weapons=["torch"]), blue(life=10)).do("attack blue_0", 6, 3, 1, 1, 1)
    assert scene.blue["injuries"] == {"charred-hand": True}


def sleeper():
    return Realm(red(), blue(), blue(8, 8, intuition=0)).edit("blue_0", health="unconscious", wakes_in=2)


def test_against_the_helpless_the_injury_is_chosen_and_needs_no_lost_life():
    assert sleeper().do("attack blue_0", 6, 4).do("inflict broken-leg").blue["injuries"] == {"broken-leg": True}
    scene = sleeper().do("injure blue_0")
    assert len(scene.legal("inflict")) == 5
    assert (scene.do("inflict crushed-hand").blue["life"], scene.blue["hands_lost"]) == (12, 1)
    assert not Realm().legal("injure")


def test_the_unconscious_come_round():
    assert turns(sleeper(), 7) == ["red_0", "blue_1", "red_0", "blue_1", "red_0", "blue_0", "blue_1"]


def test_harm_lands_before_the_slain_can_quicken_after_the_last_equal():
    scene = Realm(red(), blue(build="wizard", life=1), rules={"banned": ["boost", "parry", "draw"]})
    if scene.actor == "blue_0":
        scene.do("end").do("attack blue_0", 4, 3).do("end")
    else:
        scene.do("attack blue_0", 4, 3).do("end").do("decline").do("end")
    assert scene.fight.result == "red"


def test_a_turn_that_a_grapple_uses_still_returns_the_immediate_action():
    scene = Realm(rules={"immediate_returns": "start-of-turn"}).edit("blue_0", immediate=False)
    assert scene.do("grapple blue_0", 5, 2).do("escape w").blue["immediate"]


def test_a_broken_leg_shortens_the_turn_in_progress():
    scene = Realm(rules={"banned": ["boost", "parry"]}).do("grapple blue_0").do("free-attack", 6, 4, 2, 2, 2)
    assert scene.fight.to_dict()["turn"]["steps_left"] == 3


def test_a_stock_injury_can_be_given_more_rolls():
    scene = Realm(injuries={"crushed hand": {"rolls": [3, 9]}}).do("attack blue_0", 6, 4, 2, 2, 3)
    assert scene.blue["injuries"] == {"crushed-hand": True}


def test_a_spells_injury_to_its_helpless_target_is_chosen():
    scene = Realm(red(0, 3, build="wizard"), blue(), blue(8, 8)).edit("blue_0", health="unconscious", wakes_in=2)
    assert scene.do("cast fireburst 3").do("aim blue_0", 6, 6, 6, 1, 1, 1).can("inflict seared-eyes")
