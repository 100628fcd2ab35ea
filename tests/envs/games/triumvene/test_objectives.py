"""Objectives, timers and chains."""

import pytest

import quintain
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from scenes import Job, blue, red

FAR = blue(12, 12)
CAPTIVE = red(5, 3, name="Prisoner", captive=True)


def job(objective, *units, turns=9, rules=None, **keys):
    return Job(*(units or (red(), FAR)), rules=rules, encounters=[{"objective": objective, "turns": turns, **keys}])


def rounds_until_over(scene):
    while not scene.fight.result:
        scene.do("end")
    return scene.fight.round


def test_v7_defeat_all():
    scene = Job(red(), blue(), blue(2, 3)).do("attack blue_0", 12)
    assert scene.fight.result is None
    assert scene.until("red_0").do("attack blue_1", 12).fight.result == "red"


def test_v7_reach_by_anyone_or_by_everyone():
    units = red(), red(3, 4), FAR
    assert job("reach", *units, goal=[6, 3]).walk("e", "e").fight.result == "red"
    scene = job("reach", *units, goal=[6, 3], everyone=True).walk("e", "e").do("end")
    assert scene.fight.result is None
    assert scene.walk("e", "e", "e").fight.result == "red"


def test_v7_retrieve_takes_the_action_and_may_need_carrying_out():
    assert job("retrieve", item=[5, 3]).walk("e").do("take").fight.result == "red"
    scene = job("retrieve", item=[4, 3], goal=[1, 3]).do("take")
    assert (scene.actor, scene.saved["bearer"]) == ("blue_0", "red_0")
    assert scene.do("end").walk("w").fight.result == "red"


def test_a_fallen_bearer_drops_the_item_for_another():
    scene = job("retrieve", red(), red(2, 3), blue(), item=[3, 2], goal=[0, 0]).do("take").do("end")
    scene.do("attack red_0", 1).do("suffer")
    assert (scene.saved["bearer"], scene.saved["item_at"]) == (None, [3, 3])
    assert scene.can("take")


def test_v7_rescue_frees_a_captive_whom_the_opposition_leaves_alone():
    scene = job("rescue", red(), CAPTIVE, blue(6, 3), person="prisoner").do("end")
    assert not scene.legal("attack")
    assert scene.do("end").walk("e").do("free").fight.result == "red"


def test_v7_protect_is_won_by_lasting_and_lost_with_the_person():
    units = red(0, 0), red(build="ward"), blue()
    scene = job("protect", *units, person="red_1", turns=2)
    assert (rounds_until_over(scene), scene.fight.result) == (2, "red")
    assert job("protect", *units, person="red_1").do("end").do("end").do("attack red_1", 1).fight.result == "blue"


def test_an_escort_must_reach_the_goal_in_time():
    escort = lambda: job("protect", red(0, 0), red(build="ward"), FAR, person="red_1", goal=[5, 3], turns=1)  # noqa: E731
    assert escort().do("end").walk("e").fight.result == "red"
    assert escort().do("end").do("end").do("end").fight.result == "blue"


def test_v8_v9_v10_the_timer_ticks_after_everybody_and_allows_that_many_full_turns():
    scene = job("defeat-all", FAR, red(), red(0, 0), turns=3)
    order = [scene.actor, scene.do("end").actor, scene.do("end").actor]
    assert (order, scene.saved["ticks"][0], scene.do("end").saved["ticks"][0]) == (["red_0", "red_1", "blue_0"], 0, 1)
    assert (rounds_until_over(scene), scene.fight.result) == (3, "blue")


def test_v8_further_timers_raise_the_alarm_bring_help_and_run_from_the_alarm():
    timers = [{"turns": 2, "then": "alarm", "name": "bell"}, {"turns": 3, "from_alarm": True}]
    units = red(hidden=True), FAR, blue(12, 12 - 1, joins="bell")
    scene = Job(*units, tiles={"#": [(4, 4), (4, 3), (3, 4)]}, encounters=[{"turns": 20, "timers": timers}]).do("end")
    assert (scene.saved["alerted"], scene["blue_1"]["whereabouts"]) == (False, "waiting")
    scene.do("end")
    assert (scene.saved["alerted"], scene["blue_1"]["whereabouts"]) == (True, "present")
    assert rounds_until_over(scene) == 5


CHAIN = [
    {"name": "in", "objective": "reach", "goal": [6, 4], "turns": 2, "on_success": "out", "on_failure": "cells"},
    {"name": "cells", "objective": "reach", "goal": [0, 12], "turns": 4, "start": [0, 8]},
    {"name": "out", "objective": "reach", "goal": [0, 0], "turns": 5},
]


def chained(*units, **extra):
    return Job(*(units or (red(3, 4), FAR)), encounters=CHAIN, **extra)


def test_v11_a_chain_carries_luck_injuries_and_ammunition_to_a_new_timer():
    scene = chained().edit("red_0", luck=1, hurts=1, used=[0, 1, 0, 0, 0]).do("end").do("end").walk("e", "e")
    assert (scene.saved["encounter"], scene.saved["ticks"][0], scene.fight.round) == ("out", 0, 3)
    assert (scene.red["luck"], scene.red["hurts"], scene.red["used"][1]) == (1, 1, 1)


def test_a_turn_that_ends_an_encounter_still_counts():
    scene = Job(red(), FAR, encounters=[{"objective": "retrieve", "item": [3, 3], "turns": 3}, {"turns": 3}])
    assert scene.edit("red_0", webbed=1).do("take").legal("move")


def test_a_person_or_character_who_cannot_get_to_the_goal_is_refused():
    for walled_in, keys in (
        (red(9, 9), {"objective": "reach", "everyone": True}),
        (red(9, 9, build="ward"), {"objective": "protect", "person": "red_1"}),
    ):
        with pytest.raises(InputError, match="column 9, row 9 cannot reach the goal"):
            Job(red(), walled_in, FAR, tiles=BOX, encounters=[{"goal": [1, 1], "turns": 3} | keys])


def test_v10_failure_leads_to_its_own_encounter():
    scene = chained().do("end").do("end").do("end").do("end")
    assert (scene.saved["encounter"], scene.red["at"], scene.blue["whereabouts"]) == ("cells", [0, 8], "left-behind")
    assert scene.walk(*"sss").saved["encounter"] == "out"


def with_a_fallen_ally():
    return chained(red(3, 4), red(), blue()).do("end").do("end").do("attack red_1", 1).do("suffer")


def test_v12_v13_a_body_is_recovered_only_if_the_party_wins_and_has_it():
    assert with_a_fallen_ally().walk("e", "e")["red_1"]["whereabouts"] == "captured"
    carried = with_a_fallen_ally().do("lift")
    assert carried["red_1"]["whereabouts"] == "carried"
    assert carried.do("end")["red_1"]["whereabouts"] == "captured"
    won = Job(red(3, 4), red(), blue(), encounters=[CHAIN[0] | {"turns": 5, "on_success": "", "on_failure": "lose"}])
    won.do("end").do("end").do("attack red_1", 1).do("suffer").do("lift").do("end").walk("e", "e")
    assert won["red_1"]["whereabouts"] == "recovered"


def test_v13_a_party_that_holds_the_field_recovers_all_its_fallen():
    scene = Job(red(4, 4), red(), blue()).do("end").do("end").do("attack red_1", 1).do("suffer")
    assert scene.do("attack blue_0", 12)["red_1"]["whereabouts"] == "recovered"


def test_v14_with_everybody_out_the_chain_is_lost():
    assert chained(red(), blue()).do("end").do("attack red_0", 1).do("suffer").fight.result == "blue"


def test_v37_armour_changes_no_fight():
    bare = load_scenario("triumvene").to_dict()
    plated = bare | {"units": [unit | {"armour": "full plate"} for unit in bare["units"]]}
    for seed in range(20):
        fights = [quintain.envs.fights.fight.start_fight(scenario_from_dict(data), seed) for data in (bare, plated)]
        plain = quintain.load_agent("plain", "triumvene")
        while not fights[0].result:
            assert fights[0].apply(plain.decide(fights[0])) == fights[1].apply(plain.decide(fights[1]))
    assert "wearing full plate" in str(fights[1])


@pytest.mark.parametrize("scenario", ["skirmish", "heist", "foundry", "rescue"])
def test_plain_against_plain_is_a_contest(scenario):
    assert 0.2 < quintain.match("triumvene", "plain", "plain", scenario=scenario, side="red")["score"] < 0.8


def test_only_a_duel_between_players_is_a_mirror():
    assert load_scenario("triumvene", "duel").mirrored
    assert not load_scenario("triumvene", "duel", house_rules={"both_players": False}).mirrored


BOX = {"#": [(9, 8), (9, 10), (8, 9), (10, 9), (8, 8), (10, 10), (8, 10), (10, 8)]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tiles": {"x": [(5, 2)]}}, "unknown tile 'x' at column 5, row 2"),
        ({"tiles": {"#": [(3, 3)]}}, "column 3, row 3 is a wall"),
        ({"tiles": {"+": [(3, 3)]}}, "column 3, row 3 is a closed door"),
        ({"encounters": [{"objective": "reach", "goal": [9, 9], "turns": 3}]}, "reach the goal at column 9, row 9"),
        ({"encounters": [{"objective": "retrieve", "item": [9, 9], "turns": 3}]}, "the item at column 9, row 9"),
        ({"encounters": [{"objective": "reach", "goal": [9, 8], "turns": 3}]}, "column 9, row 8 is a wall"),
        ({"encounters": [{"objective": "reach", "goal": [20, 8], "turns": 3}]}, "column 20, row 8 is off"),
        ({"encounters": [{"objective": "reach", "turns": 3}]}, "needs `goal`"),
        ({"encounters": [{"objective": "rescue", "person": "red_0", "turns": 3}]}, "captive = true"),
        ({"encounters": [{}]}, "needs a timer"),
        ({"encounters": [{"name": "a", "turns": 3}, {"turns": 3, "on_failure": "a"}]}, "unknown later encounter 'a'"),
        ({"encounters": [{"turns": 3, "on_success": "win"}, {"turns": 3}]}, "no encounter leads to it"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        Job(red(), FAR, **{"tiles": BOX} | keys)


def test_a_foe_or_a_captive_out_of_reach_is_refused_unless_it_can_be_shot():
    with pytest.raises(InputError, match="the foe at column 9, row 9"):
        Job(red(weapons=["rifle"]), blue(9, 9), tiles=BOX)
    with pytest.raises(InputError, match="the captive at column 9, row 9"):
        Job(
            red(),
            CAPTIVE | {"at": [9, 9]},
            FAR,
            tiles=BOX,
            encounters=[{"objective": "rescue", "person": "red_1", "turns": 3}],
        )
    assert Job(red(weapons=["rifle"]), blue(9, 9), tiles={"=": BOX["#"]}).actor == "red_0"
