"""Brut, Duelere and Scirmishere. Each adds STRENGTH 3 and its level to a STRIKE, and a Brut 1 more."""

import pytest

from scenes import Scene, blue, dummy, red


def brut(level=1, x=3, y=3, **sheet):
    return red(x, y, archetype="brut", level=level, **sheet)


def duelere(*moves, level=1, **sheet):
    return red(archetype="duelere", level=level, moves=list(moves), **sheet)


def scirmishere(level=1, x=3, y=3, **sheet):
    return red(x, y, archetype="scirmishere", level=level, **sheet)


def without_flourish(level):
    return duelere(*["feint", "taunt", "parry", "counter"][: (level + 1) // 2], level=level)


@pytest.mark.parametrize(("faces", "wounds"), [((3, 3), 2), ((3, 3, 3), 3), ((6, 6, 1), 6), ((6, 6, 6), 9)])
def test_powerful_strikes_deal_a_wound_a_die_and_the_multiplier_comes_last(faces, wounds):
    scene = Scene(brut(), dummy()).do(f"strike blue_0 {len(faces)}", *faces)
    assert (scene.contest[0], scene.blue["wounds"]) == (sum(faces) + 4 + 1, wounds)


@pytest.mark.parametrize(
    ("weapon", "dice"), [("great-club", [2, 3]), ("hand-axe", [1, 2, 3]), ("dagger", [1, 2]), ("maul", [1])]
)
def test_effortless_strength_takes_a_die_off_a_heavy_weapon_and_adds_one_to_another(weapon, dice):
    scene = Scene(brut(gear=[weapon]), blue(), gear={"maul": {"dice": 1, "traits": ["melee", "heavy"]}})
    assert scene.legal("strike") == [f"strike blue_0 {count}" for count in dice]


def test_the_extra_die_is_paid_for_and_is_only_for_a_strike():
    assert Scene(brut(gear=["dagger"]), blue()).do("strike blue_0 2", 1, 1).red["dice"] == 1
    assert Scene(brut(gear=["shortbow"]), blue()).legal("shoot") == ["shoot blue_0 1"]


@pytest.mark.parametrize(
    ("level", "weapon", "defenses"), [(2, "great-club", 10), (3, "great-club", 12), (3, "hand-axe", 11)]
)
def test_improved_defenses_need_level_3_and_a_heavy_weapon_in_hand(level, weapon, defenses):
    scene = Scene(brut(level, gear=[weapon]), blue(gear=["shortbow"])).do("end")
    assert scene.do("shoot red_0 1", 2).contest[1] == defenses


@pytest.mark.parametrize(
    ("defender", "verb", "defenses"),
    [(brut(3), "power-block", 12 + 4), (duelere("parry"), "parry", 9 + 2), (scirmishere(3), "quick-reflexes", 11 + 2)],
)
def test_a_reaction_uses_held_back_dice_before_the_roll_and_for_that_attack_only(defender, verb, defenses):
    scene = Scene(defender, blue()).do("end").do("strike red_0 1")
    assert (scene.actor, scene.blue["dice"]) == ("red_0", 2)
    assert scene.fight.legal() == ["decline", f"{verb} 1", f"{verb} 2", f"{verb} 3"]
    assert scene.do(f"{verb} 2", 1, 2, 6).contest == (10, defenses + 3)
    assert (scene.actor, scene.red["dice"]) == ("blue_0", 1)
    assert scene.do("strike red_0 1").do("decline", 2).contest[1] < defenses


def test_with_no_dice_left_nobody_is_asked_to_react():
    scene = Scene(duelere("parry"), blue()).do("menace blue_0 3", 1, 1, 1).do("end")
    assert scene.do("strike red_0 1", 6).red["wounds"] == 1


def test_only_quick_reflexes_answers_a_shot_and_nothing_answers_a_cast():
    for defender, reacts in ((brut(3), False), (duelere("parry"), False), (scirmishere(3), True)):
        fight = Scene(defender, blue(gear=["shortbow"])).do("end").fight
        fight.apply("shoot red_0 1")
        assert (fight.actor == "red_0") == reacts
    assert Scene(scirmishere(3), blue(role="druwit")).do("end").do("cast red_0 1", 2).actor == "blue_0"


def test_a_reaction_leaves_guard_up():
    scene = Scene(duelere("parry"), blue()).do("guard red_0 1", 1).do("end").do("strike red_0 1").do("parry 1", 1, 2)
    assert (scene.contest[1], scene.red["ward"]) == (9 + 4 + 3, "red_0")


@pytest.mark.parametrize(("faces", "cut"), [((3, 3), 2), ((6, 6), 4), ((6, 6, 6), 9)])
def test_armour_smasher_trades_a_hits_wounds_for_a_lasting_cut(faces, cut):
    scene = Scene(brut(5), dummy(defenses=12)).do(f"strike blue_0 {len(faces)}", *faces).do("armour-smasher")
    assert scene.blue["wounds"] == 0
    assert scene.until("red_0").do("strike blue_0 2", 2, 2).contest[1] == 12 - cut


def test_armour_smasher_needs_a_hit_stacks_and_stops_at_1():
    assert not Scene(brut(5), dummy(defenses=40)).do("strike blue_0 2", 3, 3).can("armour-smasher")
    scene = Scene(brut(5), dummy(defenses=5))
    for _ in range(2):
        scene.do("strike blue_0 3", 2, 2, 2).do("armour-smasher").until("red_0")
    assert scene.do("strike blue_0 2", 2, 2).contest[1] == 1
    assert scene.do("decline").blue["wounds"] == 2


def test_crushing_miss_rerolls_one_1_and_forgoes_the_critical():
    rules = {"banned": ["armour-smasher"]}
    scene = Scene(brut(7), dummy(), rules=rules).do("strike blue_0 3", 6, 1, 1).do("crushing-miss", 6)
    assert (scene.contest[0], scene.blue["wounds"]) == (13 + 11, 3)
    assert Scene(brut(7), dummy(), rules=rules).do("strike blue_0 3", 6, 6, 1).do("decline").blue["wounds"] == 6


def test_crushing_miss_keeps_the_second_result():
    scene = Scene(brut(7, gear=["dagger"]), dummy()).do("strike blue_0 1", 1).do("crushing-miss", 1)
    assert scene.happened("fumble")


def test_sweeping_blow_rolls_once_against_up_to_three_and_deals_each_the_full_wounds():
    foes = dummy(4, 2), dummy(4, 3, defenses=30), dummy(4, 4), dummy(3, 4)
    scene = Scene(brut(9), *foes, rules={"banned": ["armour-smasher"]}).do("strike blue_0 3").do("sweeping-blow blue_1")
    scene.do("sweeping-blow blue_2", 2, 2, 2)
    assert [scene[f"blue_{index}"]["wounds"] for index in range(4)] == [3, 0, 3, 0]


def test_sweeping_blow_needs_a_heavy_weapon_and_no_other_creature_between_the_targets():
    assert Scene(brut(9), dummy(4, 2), dummy(4, 4)).do("strike blue_0 2").can("sweeping-blow blue_1")
    assert Scene(brut(9), dummy(4, 2), dummy(4, 4), dummy(4, 3)).do("strike blue_0 2").legal("sweeping-blow") == [
        "sweeping-blow blue_2"
    ]
    assert Scene(brut(9), dummy(4, 2), dummy(4, 4), red(4, 3)).do("strike blue_0 2", 2, 2).happened("hit")
    assert Scene(brut(9, gear=["hand-axe"]), dummy(4, 2), dummy(4, 3)).do("strike blue_0 2", 2, 2).happened("hit")


def test_each_target_of_a_sweep_may_react():
    parrier = {"archetype": "duelere", "moves": ["parry"]}
    scene = Scene(brut(9), blue(4, 2, **parrier), blue(**parrier)).do("strike blue_0 2").do("sweeping-blow blue_1")
    assert scene.actor == "blue_0"
    assert scene.do("decline").actor == "blue_1"


def test_counter_answers_a_failed_strike_with_strength_and_cunning():
    scene = Scene(duelere("counter"), blue()).do("end")
    assert scene.do("strike red_0 1", 6).actor == "blue_0"
    assert scene.do("strike red_0 1", 2).legal("counter") == [
        "counter blue_0 1",
        "counter blue_0 2",
        "counter blue_0 3",
    ]
    assert scene.do("counter blue_0 2", 6, 6).contest == (12 + 5, 9)
    assert (scene.blue["wounds"], scene.actor) == (2, "blue_0")


def test_counter_is_no_strike_so_it_cannot_fumble_or_be_parried_or_countered():
    foe = blue(archetype="duelere", level=3, moves=["parry", "counter"])
    scene = Scene(duelere("counter"), foe).do("end").do("strike red_0 1", 1).do("counter blue_0 1", 1)
    assert (scene.happened("miss"), scene.can("end")) == (True, True)
    weak = Scene(duelere("counter"), dummy(defenses=2)).do("end").do("strike red_0 1", 1).do("counter blue_0 1", 1)
    assert weak.blue["wounds"] == 1


def test_counter_needs_reach_and_a_strike():
    assert Scene(duelere("counter"), blue(5, 3, gear=["spear"])).do("end").do("strike red_0 2", 1, 1).actor == "blue_0"
    assert Scene(duelere("counter"), blue(gear=["shortbow"])).do("end").do("shoot red_0 1", 2).actor == "blue_0"


def test_a_counter_that_downs_the_attacker_ends_its_turn():
    scene = (
        Scene(duelere("counter"), blue(wounds=6), blue(8, 8))
        .do("end")
        .do("strike red_0 1", 1)
        .do("counter blue_0 1", 6)
    )
    assert (scene.blue["health"], scene.actor) == ("downed", "blue_1")


def test_feint_lowers_defenses_for_ones_own_next_strike_only():
    scene = Scene(duelere("feint"), red(5, 3), dummy(defenses=20)).do("feint blue_0 1", 1).do("feint blue_0 1", 2)
    assert scene.until("red_1").do("strike blue_0 1", 2).contest[1] == 20
    assert scene.until("red_0").do("strike blue_0 1", 2).contest[1] == 20 - 3 - 4
    assert scene.do("strike blue_0 1", 2).contest[1] == 20
    assert not Scene(duelere("feint"), blue(5, 3)).legal("feint")


def test_flourish_adds_cunning():
    assert Scene(duelere("flourish"), blue()).do("strike blue_0 1", 3).contest[0] == 3 + 4 + 2


def test_taunt_comes_off_the_targets_next_attack():
    scene = (
        Scene(duelere("taunt"), blue(7, 3, role="wachere", gear=["shortbow"]))
        .do("taunt blue_0 1", 3)
        .do("end")
        .do("move w")
    )
    assert scene.do("shoot red_0 1", 6).contest[0] == 6 + 4 - 5
    assert scene.do("shoot red_0 1", 6).contest[0] == 6 + 4


def test_taunt_needs_a_target_that_is_aware_of_the_duelere():
    assert not Scene(duelere("taunt"), blue()).do("hide blue_0").legal("taunt")
    assert not Scene(duelere("taunt"), blue(5, 3), map="......\n" * 3 + "....#.").legal("taunt")


def test_feint_and_taunt_on_ones_own_turn_end_guard_but_not_hide():
    scene = Scene(duelere("feint"), blue()).do("hide blue_0").do("guard red_0 1", 1).do("feint blue_0 1", 1)
    assert (scene.red["ward"], scene.red["hiding_from"]) == (None, {"blue_0": 1})


def test_trip_and_disarm_replace_all_of_a_hits_wounds():
    def hit():
        return Scene(duelere("trip", "disarm", level=3), blue(gear=["hand-axe", "shield"])).do("strike blue_0 2", 6, 6)

    assert hit().fight.legal() == ["decline", "trip", "disarm hand-axe"]
    assert [hit().do("trip").blue[key] for key in ("prone", "wounds")] == [True, 0]
    assert [hit().do("disarm hand-axe").blue[key] for key in ("held", "wounds")] == [["shield"], 0]
    assert hit().do("decline").blue["wounds"] == 2


def test_a_combination_takes_back_a_die_that_must_go_on_a_strike_or_a_move():
    assert not Scene(without_flourish(3), dummy()).do("feint blue_0 3", 1, 1, 1).can("combine")
    scene = Scene(without_flourish(5), dummy()).do("feint blue_0 3", 1, 1, 1).do("combine")
    assert scene.fight.legal() == ["strike blue_0 1", "feint blue_0 1", "taunt blue_0 1"]


@pytest.mark.parametrize(("level", "times"), [(5, 1), (7, 2)])
def test_combinations_come_once_a_turn_and_twice_from_level_7(level, times):
    scene = Scene(without_flourish(level), dummy()).do("feint blue_0 1", 1)
    for _ in range(times):
        scene.do("combine").do("feint blue_0 1", 1)
    assert (scene.can("end"), scene.red["dice"]) == (True, 2)
    assert scene.until("red_0").do("feint blue_0 1", 1).can("combine")


def test_a_parry_can_combine_into_a_strike_on_the_enemys_turn():
    scene = Scene(without_flourish(5), blue()).do("end").do("strike red_0 1").do("parry 3", 1, 1, 1, 2).do("combine")
    scene.do("strike blue_0 1", 6)
    assert (scene.blue["wounds"], scene.actor, scene.red["dice"]) == (1, "blue_0", 0)


def test_a_parrys_die_can_pay_for_a_counter():
    scene = (
        Scene(duelere("parry", "counter", "trip", level=5), blue())
        .do("end")
        .do("strike red_0 1")
        .do("parry 3", 1, 1, 1, 2)
    )
    assert scene.fight.legal() == ["decline", "combine"]
    assert scene.do("combine").do("counter blue_0 1", 6).blue["wounds"] == 1


def test_coup_de_grace_adds_a_wound_for_each_move_completed_earlier_in_the_turn():
    scene = Scene(duelere(level=9), dummy(), rules={"banned": ["combine", "trip"]})
    assert scene.do("feint blue_0 1", 1).do("strike blue_0 1", 2).blue["wounds"] == 2
    assert scene.do("strike blue_0 1", 2).blue["wounds"] == 2 + 3  # the first STRIKE's Flourish counts now
    assert scene.until("red_0").do("strike blue_0 1", 2).blue["wounds"] == 5 + 1


def test_polearm_master_adds_speed_and_needs_one_hand_and_one_die():
    scene = Scene(scirmishere(gear=["spear", "shield"]), blue(5, 3))
    assert scene.red["held"] == ["spear", "shield"]
    assert scene.do("strike blue_0 1", 2).contest[0] == 2 + 4 + 2
    assert Scene(scirmishere(gear=["hand-axe"]), blue()).do("strike blue_0 1", 2).contest[0] == 2 + 4


def test_charge_adds_a_wound_for_each_step_of_the_run_backtracking_included():
    scene = Scene(scirmishere(), dummy()).do("move w").do("sprint e 1", 1).do("strike blue_0 1", 6)
    assert scene.blue["wounds"] == 3
    assert scene.do("strike blue_0 1", 6).blue["wounds"] == 4
    assert (
        Scene(scirmishere(), dummy()).do("move w").do("menace blue_0 1", 1).do("strike blue_0 1", 6).blue["wounds"] == 1
    )


def test_useful_reach_lets_speed_serve_for_menace_and_guard_with_a_polearm():
    assert Scene(scirmishere(3), blue()).do("menace blue_0 1", 1).event("menace").amount == 1 + 2
    assert Scene(scirmishere(3, gear=["dagger"]), blue()).do("menace blue_0 1", 1).event("menace").amount == 1 + 1
    assert Scene(scirmishere(3), blue()).do("guard red_0 1", 1).red["guard"] == 1 + 3  # STRENGTH is higher
    blessed = Scene(scirmishere(3), blue())
    blessed.edit("red_0", spells=blessed.red["spells"] | {"blessings": {"speed": 3}})
    assert blessed.do("guard red_0 1", 1).red["guard"] == 1 + 5


def test_running_blow_wounds_a_target_in_range_of_either_end_of_a_sprint():
    scene = Scene(scirmishere(5), dummy(5, 3, defenses=99), dummy(0, 3), dummy(8, 8)).do("sprint w 1", 1)
    assert sorted(scene.legal("running-blow")) == ["running-blow blue_0", "running-blow blue_1"]
    assert scene.do("running-blow blue_0").blue["wounds"] == 1
    assert scene.do("sprint e 2", 6, 6).do("running-blow blue_0").blue["wounds"] == 3
    assert not scene.do("move n").legal("running-blow")


def test_hide_stops_running_blow_and_taunt():
    for attacker, action, faces in ((scirmishere(5), "sprint n 1", (1,)), (duelere("taunt"), "prone", ())):
        scene = Scene(attacker, blue()).do("end").do("hide red_0").do("end").do(action, *faces)
        assert not scene.legal("running-blow") + scene.legal("taunt")


def test_effortless_speed_gives_two_moves():
    assert not Scene(scirmishere(6), blue()).do("move w").legal("move")
    assert not Scene(scirmishere(7), blue()).do("move w").do("move w").legal("move")


def test_double_jab_deals_two_then_charge_then_the_multiplier():
    assert Scene(scirmishere(9), dummy()).do("move w").do("strike blue_0 2", 6, 6).blue["wounds"] == (2 + 1) * 2
    assert Scene(scirmishere(9, gear=["dagger"]), dummy()).do("strike blue_0 1", 6).blue["wounds"] == 1
