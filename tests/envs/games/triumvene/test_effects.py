"""Effects and Manipulations."""

import pytest

from quintain.envs.games.triumvene.tables import MANIPULATIONS
from quintain.envs.games.triumvene.vocabulary import Effect
from scenes import Job, blue, red


def casting(name, **extra):
    return Job(red(manipulations=[name]), blue(5, 3), **extra)


def suffering(name, *faces, **extra):
    """Red fails to defend against blue's Manipulation."""
    return Job(red(), blue(5, 3, manipulations=[name]), **extra).do("end").do(f"manipulate {name}", 1, *faces)


def test_every_effect_has_a_manipulation():
    assert {effect for each in MANIPULATIONS.values() for effect in each.effects} == set(Effect.labels())


def test_v26_a_manipulation_needs_no_roll_but_a_player_may_defend():
    assert casting("corrode").do("manipulate corrode").blue["acid"] == 2
    scene = Job(red(), blue(5, 3, manipulations=["corrode"])).do("end").do("manipulate corrode", 8)
    assert scene.red["acid"] == 0


def test_a_manipulation_has_two_uses():
    scene = casting("shatter")
    for _ in range(2):
        scene.do("manipulate shatter").do("end")
    assert not scene.legal("manipulate")


@pytest.mark.parametrize(("feet", "column"), [(4, 5), (5, 6), (9, 6), (10, 7), (12, 7)])
def test_v40_knock_back_goes_directly_away(feet, column):
    assert casting("gust").do("manipulate gust", feet).blue["at"] == [column, 3]


def test_forced_movement_stops_at_obstacles_and_hazards_wait_for_the_victims_turn():
    scene = casting("gust", tiles={"#": [(7, 3)], "h": [(6, 3)]}).do("manipulate gust", 12)
    assert (scene.blue["at"], scene.blue["burning"]) == ([6, 3], 0)
    assert scene.do("end").blue["burning"] == 2


def test_v41_v42_the_gm_picks_a_hurls_direction_and_the_landing_injures():
    scene = casting("heave").do("manipulate heave")
    assert (scene.actor, len(scene.legal("hurl"))) == ("blue_0", 4)
    scene.do("hurl s", 10, 3)
    assert (scene.blue["at"], scene.blue["hurts"], scene.blue["stunned"]) == ([5, 5], 1, 0)


def test_v42_a_player_may_lose_luck_for_the_landing():
    scene = suffering("heave")
    assert scene.actor == "blue_0"
    assert scene.do("hurl n", 1, 1).do("spend-luck").red["luck"] == 2


@pytest.mark.parametrize("faces", [(12, 1), (1, 12)])
def test_v43_either_twelve_stuns(faces):
    assert casting("heave").do("manipulate heave").do("hurl n", *faces).blue["stunned"]


def test_v44_stunned_is_disadvantage_through_the_next_turn():
    scene = suffering("flash").walk("e")
    assert scene.do("attack blue_0", 12, 1).happened("miss")
    assert scene.do("end").dice_for("attack blue_0") == 1


@pytest.mark.parametrize("name", ["corrode", "ignite", "freeze"])
def test_v45_luck_or_an_injury_on_each_of_two_turns(name):
    scene = suffering(name).do("end").do("spend-luck").do("end").do("end").do("suffer").do("end").do("end")
    assert (scene.actor, scene.red["luck"], scene.red["hurts"]) == ("blue_0", 2, 1)


def test_applying_an_effect_again_resets_it():
    scene = casting("ignite").do("manipulate ignite").do("end")
    assert scene.blue["burning"] == 1
    assert scene.do("manipulate ignite").blue["burning"] == 2


def test_frozen_does_not_slow():
    assert suffering("freeze").walk(*"ssssss").red["at"] == [3, 9]


def test_v46_the_webbed_cannot_move_next_turn_but_may_act():
    scene = suffering("web")
    assert not scene.legal("move")
    assert scene.legal("manipulate")
    assert scene.do("end").do("end").legal("move")


def test_v47_a_shock_injures_and_on_nine_doubles_costs_for_three_turns():
    assert suffering("shock", 8).do("suffer").red["hurts"] == 1
    assert suffering("shock", 8).do("suffer").walk("s").saved["turn"]["points"] == 5
    scene, left = suffering("shock", 9).do("spend-luck"), []
    for _ in range(4):
        left.append(scene.walk("s").saved["turn"]["points"])
        scene.do("end").do("end")
    assert left == [4, 4, 4, 5]


def test_v48_a_crippling_blow_lasts_until_healed():
    scene = suffering("shatter").do("end").do("end").walk("e")
    assert scene.dice_for("attack blue_0") == 2
    assert scene.do("manipulate mend").do("end").dice_for("attack blue_0") == 1


@pytest.mark.parametrize(("name", "tile"), [("fog", "smoke"), ("flood", "water")])
def test_a_manipulation_changes_the_ground_but_not_walls(name, tile):
    scene = casting(name, tiles={"#": [(3, 2)]}).do(f"manipulate {name}").do("aid red_0")
    assert sorted(change["at"] for change in scene.saved["changes"]) == [[2, 3], [3, 3], [3, 4], [4, 3]]
    assert {change["tile"] for change in scene.saved["changes"]} == {tile}


def test_scorched_ground_burns_and_a_flood_puts_burning_out():
    assert casting("scorch").do("manipulate scorch").do("end").blue["burning"] == 2
    assert casting("flood").edit("red_0", burning=2).do("manipulate flood").do("aid red_0").red["burning"] == 0
