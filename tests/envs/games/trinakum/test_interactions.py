"""Where rules meet."""

from scenes import Scene, blue, dummy, red

DOWNED = {"health": "downed", "wounds": 7, "held": []}


def duelere(*moves, level=5, side=red):
    return side(archetype="duelere", level=level, moves=list(moves))


def test_a_unit_that_a_hood_kills_as_its_turn_starts_cannot_recover():
    scene = Scene(red(role="hood"), blue(), blue(8, 8)).edit("blue_0", life=10, **DOWNED).do("end")
    scene.do("snipe blue_0 2", 2, 2).do("decline")
    assert (scene.blue["health"], scene.legal("recover")) == ("dead", [])


def test_a_hood_can_ambush_in_melee_and_that_can_be_parried():
    scene = (
        Scene(red(role="hood", gear=["dagger"]), duelere("parry", level=1, side=blue)).do("end").do("snipe blue_0 1")
    )
    assert scene.do("parry 1", 1, 6).contest == (6 + 1, 9 + 3)


def test_a_hood_does_not_regain_a_die_that_hide_holds():
    scene = Scene(red(role="hood"), blue(), rules={"hide_holds_die": True})
    assert scene.do("hide blue_0").do("end").red["dice"] == 2


def test_a_new_blessing_on_oneself_does_not_prolong_an_old_one():
    scene = (
        Scene(red(role="haler"), blue()).do("bless red_0 1").do("raise wisdom").do("bless red_0 1").do("raise wisdom")
    )
    assert scene.until("red_0").red["spells"]["blessings"] == {"wisdom": 2}
    assert scene.do("bless red_0 1").do("raise speed").until("red_0").red["spells"]["blessings"] == {"speed": 1}


def test_a_sweep_meets_a_guard_that_the_same_blow_breaks():
    units = red(archetype="brut", level=9), blue(), blue(4, 2)
    scene = Scene(*units, rules={"banned": ["armour-smasher"]}).edit("blue_0", ward="blue_1", guard=20)
    scene.do("strike blue_0 2").do("sweeping-blow blue_1", 2, 2)
    assert (scene.blue["wounds"], scene["blue_1"]["wounds"]) == (2, 0)


def test_a_new_creature_inherits_nothing_from_the_last():
    scene = (
        Scene(red(2, 3, role="sumounere"), blue()).do("summon e").do("decline").do("end").do("hide blue_0").do("end")
    )
    scene.edit("red_0_creature", health="absent", wounds=1, smashed=3).edit("blue_0", menacing={"red_0_creature": 9})
    creature = scene.do("end").do("summon e")["red_0_creature"]
    assert (creature["hiding_from"], creature["smashed"], scene.blue["menacing"]) == ({}, 0, {})


def test_bonuses_expire_even_if_their_user_is_dead():
    scene = Scene(red(), blue(), blue(2, 3), rules={"bonuses_expire": True})
    scene.edit("blue_0", **DOWNED | {"health": "dead", "life": 0, "menacing": {"red_0": 18}})
    assert scene.do("end").do("strike red_0 1", 2).contest[0] == 2 + 4


def test_the_defender_combines_before_the_attacker_whichever_side_it_is_on():
    pair = duelere("flourish", "parry", "feint"), duelere("flourish", "parry", "feint", side=blue)
    assert Scene(*pair).do("strike blue_0 1").do("parry 1", 6, 2).actor == "blue_0"
    scene = Scene(*pair).do("end").do("strike red_0 1").do("parry 1", 6, 2)
    assert scene.actor == "red_0"
    assert scene.do("decline").do("combine").can("strike red_0 2")


def test_trip_disarm_taunt_and_counter_each_allow_a_combination():
    moves = "trip", "disarm", "taunt", "counter"
    for actions in (["strike blue_0 1", "trip"], ["strike blue_0 1", "disarm hand-axe"], ["taunt blue_0 1"]):
        scene = Scene(duelere(*moves, level=7), blue()).do(actions[0], 6)
        assert (scene.do(actions[1]) if actions[1:] else scene).can("combine")
    assert (
        Scene(duelere(*moves, level=7), blue())
        .do("end")
        .do("strike red_0 1", 2)
        .do("counter blue_0 1", 2)
        .can("combine")
    )


def test_a_taunt_off_turn_leaves_guard_up():
    scene = Scene(duelere("parry", "taunt", "feint"), blue()).do("guard red_0 1", 1).do("end").do("strike red_0 1")
    assert scene.do("parry 1", 1, 2).do("combine").do("taunt blue_0 1", 1).red["ward"] == "red_0"


def test_feints_and_taunts_follow_the_stacking_and_expiry_switches():
    def twice(verb, rules):
        return (
            Scene(duelere("feint", "taunt", level=3), blue(), rules=rules)
            .do(f"{verb} blue_0 1", 1)
            .do(f"{verb} blue_0 1", 2)
        )

    for verb in ("feint", "taunt"):
        assert twice(verb, {}).until("red_0").red[f"{verb}ing"] == {"blue_0": 7}
        assert twice(verb, {"bonuses_stack": False}).red[f"{verb}ing"] == {"blue_0": 4}
        assert twice(verb, {"bonuses_expire": True}).until("red_0").red[f"{verb}ing"] == {}


def test_menace_serves_an_attack_cast_and_a_hex():
    for action, bonus in (("cast blue_0", 4), ("use hex", 3)):
        assert (
            Scene(red(role="hexer"), dummy()).do("menace blue_0 1", 5).do(f"{action} 1", 2).contest[0] == 2 + bonus + 5
        )


def test_shoot_and_cast_have_criticals_and_can_be_pulled():
    for role, verb in (("wachere", "shoot"), ("druwit", "cast")):
        assert Scene(red(role=role), blue()).do(f"{verb} blue_0 2", 6, 6).blue["wounds"] == 2
        assert Scene(red(role=role), blue(wounds=6, life=5)).do(f"{verb} blue_0 2", 5, 5).can("knock-out")


def test_avenge_waits_while_the_ally_is_downed():
    scene = (
        Scene(red(2, 3, role="punischer"), red(), blue())
        .do("use avenge 1")
        .do("aid red_1")
        .edit("red_1", **DOWNED)
        .do("end")
    )
    assert scene.do("strike red_1 1", 6).blue["wounds"] == 0


def test_an_item_two_spaces_away_is_out_of_reach():
    assert not Scene().do("drop hand-axe").do("move w").do("sprint w 1", 1).legal("pick-up")


def test_evade_leaves_the_die_for_a_move_that_costs_one_and_standing_counts_as_that_move():
    assert Scene(rules={"move_dice": 1}).legal("evade") == ["evade 1", "evade 2"]
    scene = Scene(red(gear=[]), blue(), rules={"standing_takes_move": True}).do("prone").do("evade 3", 1, 1, 1)
    assert not scene.red["prone"]
