"""Position, effect, consequences and teamwork, as scenes with supplied dice."""

from itertools import product

import pytest

import quintain
from quintain import InputError
from quintain.envs.engine.jit.layout import members
from quintain.envs.games.steam_thieves.state import HouseRules
from scenes import Score

SAFE, DANGEROUS = {"safe": ["study"]}, {"dangerous": ["study"]}
POSITIONS = {"controlled": SAFE, "risky": {}, "desperate": DANGEROUS}
EFFECTS = {"limited": {"weak": ["study"]}, "standard": {}, "great": {"potent": ["study"]}}


@pytest.mark.parametrize(("position", "effect"), list(product(POSITIONS, EFFECTS)))
def test_s3_s4_s6_the_operator_fixes_one_of_nine_pairs(position, effect):
    scene = Score(obstacle=POSITIONS[position] | EFFECTS[effect]).do("attempt study")
    assert scene.pair == (position, effect)
    assert scene.do("roll", 6, 1).saved["ticks"] == 1 + list(EFFECTS).index(effect)


@pytest.mark.parametrize(
    ("obstacle", "pair"),
    [
        ({"tier": 3}, ("desperate", "standard")),
        ({"tier": 0}, ("controlled", "standard")),
        ({"tier": 2} | SAFE, ("risky", "standard")),
        ({"quality": 1}, ("risky", "great")),
        ({"scale": -1}, ("risky", "limited")),
        ({"scale": 1, "quality": 1, "potent": ["study"]}, ("risky", "great")),
    ],
)
def test_s5_tier_and_the_effect_factors_shift_the_pair(obstacle, pair):
    assert Score(obstacle=obstacle).do("attempt study").pair == pair


@pytest.mark.parametrize("job", ["airship", "counting-house"])
def test_every_pair_occurs_in_a_shipped_job(job):
    saved, pairs = quintain.new_fight("steam-thieves", scenario=job).to_dict(), set()
    for obstacle in range(len(saved["scenario"]["obstacles"])):
        for action in quintain.Fight.from_dict(saved).legal()[1:10]:
            (fight := quintain.Fight.from_dict(saved | {"obstacle": obstacle})).apply(action)
            pairs.add((fight.to_dict()["attempt"]["position"], fight.to_dict()["attempt"]["effect"]))
    assert pairs == set(product(POSITIONS, EFFECTS))


def test_a_critical_has_more_effect_and_no_dice_is_never_critical():
    assert Score().study(6, 6).saved["ticks"] == 3
    assert Score({"ratings": {}}).study(6, 6).saved["ticks"] == 2
    assert Score({"ratings": {}}).study(6, 2).event("result").text == "The result is bad."


def test_modifiers_reach_zero_and_extreme():
    harmed = {"lesser_harm": ["insight"]}
    assert Score(harmed, obstacle=EFFECTS["limited"]).study(6, 1).saved["ticks"] == 0
    assert Score(obstacle=EFFECTS["great"]).do("attempt study").do("push-effect").do("roll", 6, 1).saved["ticks"] == 4


def test_each_push_costs_two_stress_once_an_action():
    scene = Score({}, {}).do("attempt study").do("push-die").do("push-effect")
    assert (scene.red["stress"], scene.pair[1], scene.dice_for("roll")) == (4, "great", 3)
    assert not scene.can("push-die")
    assert not scene.can("push-effect")


def test_a_bargain_gives_a_die_excludes_a_push_and_is_paid_whatever_the_roll():
    scene = Score().do("attempt study").do("bargain")
    assert not scene.can("push-die")
    assert scene.do("roll", 6, 1, 1).saved["danger"] == 1
    assert not Score().do("attempt study").do("push-die").can("bargain")


def test_one_helper_assists_for_one_stress():
    scene = Score({}, {}, {}).do("attempt study").do("assist red_1")
    assert (scene["red_1"]["stress"], scene.dice_for("roll"), scene.legal("assist")) == (1, 3, [])


def test_trading_is_one_step_either_way_if_the_scenario_allows():
    assert Score().do("attempt study").do("trade-for-effect").pair == ("desperate", "great")
    assert Score().do("attempt study").do("trade-for-position").pair == ("controlled", "limited")
    assert not Score(trading=False).do("attempt study").can("trade-for-effect")
    assert not Score().do("attempt study").do("trade-for-effect").can("trade-for-position")


@pytest.mark.parametrize(
    ("position", "face", "allowed"),
    [
        ("risky", 4, ["harm", "complicate", "reduce-effect", "worsen-position"]),
        ("risky", 3, ["harm", "complicate", "worsen-position", "close-opportunity"]),
        ("desperate", 5, ["harm", "complicate", "reduce-effect"]),
        ("desperate", 1, ["harm", "complicate", "close-opportunity"]),
    ],
)
def test_the_operator_picks_from_what_the_position_and_roll_allow(position, face, allowed):
    scene = Score(obstacle=POSITIONS[position]).study(face, 1)
    assert (scene.actor, scene.fight.legal()) == ("blue_0", allowed)


@pytest.mark.parametrize("position", POSITIONS)
def test_consequences_are_sized_by_position(position):
    def partial():
        scene = Score(obstacle=POSITIONS[position]).study(4, 1)
        return scene.do("press-on") if position == "controlled" else scene

    size = 1 + list(POSITIONS).index(position)
    saved = partial().do("complicate").do("accept").saved
    assert (saved["danger"], saved["ticks"]) == (size, 2)
    assert partial().do("harm").do("accept").event("harm").amount == size


def test_controlled_lets_a_thief_back_out_or_go_on_at_risky():
    backed_out = Score(obstacle=SAFE).study(4, 1).do("withdraw")
    assert (backed_out.saved["ticks"], backed_out.can("attempt study")) == (0, False)
    assert Score(obstacle=SAFE).study(3, 1).do("press-on").pair == ("risky", "standard")
    assert not Score(obstacle=SAFE).study(3, 1).do("press-on").can("trade-for-position")


def test_less_effect_a_worse_position_and_a_lost_opportunity():
    assert Score().study(4, 1).do("reduce-effect").do("accept").saved["ticks"] == 1
    assert not Score(obstacle=EFFECTS["limited"]).study(4, 1).can("reduce-effect")
    cornered = Score().study(1, 1).do("worsen-position").do("accept").do("attempt study")
    assert cornered.pair[0] == "desperate"
    assert cornered.do("roll", 6, 1).do("attempt study").pair[0] == "risky"
    assert not Score().study(1, 1).do("close-opportunity").do("accept").can("attempt study")


def test_a_desperate_roll_earns_experience():
    assert (Score(obstacle=DANGEROUS).study(6, 1).red["xp"], Score().study(6, 1).red["xp"]) == (1, 0)
    assert (
        Score({}, {}, obstacle=DANGEROUS).do("attempt study").do("lead red_1").do("roll", 6, 1, 1, 1)["red_1"]["xp"]
        == 1
    )


def test_harm_hampers_only_where_it_is_relevant():
    scene = Score({"ratings": {"study": 2, "sway": 2}}).study(1, 1).do("harm").do("accept")
    assert scene.do("attempt study").dice_for("roll") == 1
    assert scene.do("roll", 6).do("attempt sway").dice_for("roll") == 2


def test_a_full_row_moves_harm_up_and_level_four_is_fatal():
    full = {"moderate_harm": ["resolve", "resolve"]}
    assert Score(full).study(1, 1).do("harm").do("accept").red["severe_harm"]
    doomed = Score(full | {"severe_harm": True}).do("attempt study").do("push-on").do("roll", 1, 1)
    assert doomed.do("harm").do("accept").happened("death")
    assert doomed.fight.result == "blue"


def test_level_three_harm_needs_help_or_a_push():
    hurt = lambda: Score({"severe_harm": True}, {}).do("attempt study")  # noqa: E731
    assert not hurt().can("roll")
    assert hurt().do("push-on").can("roll")
    assert hurt().do("assist red_1").can("roll")


def test_resisting_always_works_once_and_costs_six_less_the_die():
    scene = Score().study(1, 1).do("complicate").do("resist", 2)
    assert (scene.saved["danger"], scene.red["stress"], scene.saved["attempt"]["phase"]) == (1, 4, "choosing")


def test_armour_stands_in_for_the_roll_against_harm():
    scene = Score({"armour": 2}).study(1, 1).do("harm").do("use-armour")
    assert (scene.event("harm").amount, scene.red["armour"], scene.red["stress"]) == (1, 1, 0)
    assert not scene.study(1, 1).do("complicate").can("use-armour")


def test_the_last_stress_box_takes_a_thief_out_once_the_action_is_over():
    scene = Score({"stress": 7}, {}).do("attempt study").do("push-die").do("roll", 6, 1, 1)
    assert (scene.saved["ticks"], scene.red["out"], scene.red["stress"]) == (2, True, 0)
    assert scene.do("end").actor == "red_1"


def test_in_a_group_the_best_roll_counts_and_the_leader_pays_for_failures():
    scene = Score({}, {}, {}).do("attempt study").do("lead red_1").do("lead red_2").do("roll", 1, 2, 6, 1, 3, 3)
    assert (scene.saved["ticks"], scene.red["stress"]) == (2, 2)


def test_an_ally_can_take_a_consequence_and_resist_it():
    scene = Score({}, {"armour": 1}).study(1, 1).do("harm").do("protect red_1").do("use-armour")
    assert (scene["red_1"]["lesser_harm"], scene.red["moderate_harm"]) == (["insight", "none"], ["none", "none"])


@pytest.mark.parametrize(("verb", "pair"), [("effect", ("risky", "great")), ("position", ("controlled", "standard"))])
def test_a_set_up_helps_each_followers_next_attempt(verb, pair):
    scene = Score({}, {}).do(f"set-up-{verb} study").do("roll", 6, 1)
    assert (scene.saved["ticks"], scene.do("attempt study").pair) == (0, pair)
    assert scene.do("roll", 6, 1).do("end").do("attempt study").pair == ("risky", "standard")


def test_the_crew_wins_with_the_last_clock_even_if_danger_fills_on_that_roll():
    def near_the_end(face):
        scene = Score(obstacles=[{"clock": 4}], danger=4).study(4, 1).do("complicate").do("accept")
        return scene.study(face, 1).do("complicate").do("accept").fight.result

    assert (near_the_end(4), near_the_end(3)) == ("red", "blue")


def test_obstacles_come_in_order_and_time_runs_out():
    scene = Score(obstacles=[{"clock": 4, "potent": ["study"]}, {"clock": 4}], rounds=2).study(6, 6)
    assert (scene.saved["obstacle"], scene.saved["ticks"], scene.do("end").fight.result) == (1, 0, "blue")


SWITCHES = {
    "stress_track": (2, lambda r: Score(rules=r).do("attempt study").do("push-die").do("roll", 6, 1, 1).red["out"]),
    "extreme_ticks": (5, lambda r: Score(rules=r, obstacle=EFFECTS["great"]).study(6, 6).saved["ticks"] == 5),
    "bargain_price": (
        2,
        lambda r: Score(rules=r).do("attempt study").do("bargain").do("roll", 6, 1, 1).saved["danger"] == 2,
    ),
    "unlimited_trading": (
        True,
        lambda r: Score(rules=r, obstacle=SAFE).do("attempt study").do("trade-for-effect").can("trade-for-effect"),
    ),
    "resisting_cancels": (
        True,
        lambda r: Score(rules=r).study(1, 1).do("complicate").do("resist", 6).saved["danger"] == 0,
    ),
    "retry_freely": (True, lambda r: Score(rules=r, obstacle=SAFE).study(1, 1).do("withdraw").can("attempt study")),
    "operator_chooses": (True, lambda r: Score(rules=r).do("attempt study").actor == "blue_0"),
    "position": ("desperate", lambda r: Score(rules=r).do("attempt study").pair[0] == "desperate"),
    "effect": ("limited", lambda r: Score(rules=r).do("attempt study").pair[1] == "limited"),
}


@pytest.mark.parametrize("name", [setting.name for setting in members(HouseRules)])
def test_a_switch_changes_an_outcome(name):
    value, shows = SWITCHES[name]
    assert (shows({}), shows({name: value})) == (False, True)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"obstacle": {"clock": 5}}, "4, 6 or 8 segments"),
        ({"obstacle": {"safe": ["studdy"]}}, "Did you mean 'study'"),
        ({"obstacles": []}, "at least one"),
        ({"units": [{"side": "red"}, {"side": "blue"}, {"side": "blue"}]}, "exactly one"),
        ({"units": [{"side": "red", "ratings": {"study": 5}}, {"side": "blue"}]}, "from 0 to 4"),
    ],
)
def test_a_bad_job_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        Score(**keys)
