"""The house rule against waiting and running away."""

import pytest

import quintain
from scenes import Scene, blue, red

RULES = {"lull_rounds": 1}


def in_a_lull(*units, **keys):
    """Red's turn in the second round, after a first with no attack."""
    return Scene(*units or (red(1, 4), blue(7, 4)), rules=RULES, **keys).do("end").until("red_0")


@pytest.mark.parametrize(
    ("actions", "wounds"),
    [([], 1), (["move w"], 1), (["move n"], 1), (["move e"], 0)],
    ids=["waits", "runs", "sidesteps", "advances"],
)
def test_only_an_advance_spares_a_unit_that_does_not_attack(actions, wounds):
    scene = in_a_lull()
    for action in actions:
        scene.do(action)
    assert scene.do("end").red["wounds"] == wounds


def test_a_step_forward_and_a_step_back_is_no_advance():
    assert in_a_lull().do("move e").do("sprint w 1", 1).do("end").red["wounds"] == 1


def test_an_attack_that_misses_ends_the_lull_for_its_own_side_alone():
    scene = in_a_lull(red(), red(0, 0), blue(), order=["red_0", "red_1", "blue_0"])
    scene.do("strike blue_0 1", 1).until("red_0")
    assert (scene.red["wounds"], scene["red_1"]["wounds"], scene.blue["wounds"]) == (0, 0, 1)
    assert scene.until("red_0").red["wounds"] == 0
    assert scene.do("end").red["wounds"] == 1


def test_the_way_round_a_wall_is_an_advance():
    scene = in_a_lull(red(1, 1), blue(3, 1), map="..#..\n..#..\n..#..\n..#..\n.....")
    assert scene.do("move s").do("end").red["wounds"] == 0


def test_holding_back_can_lose_the_fight_in_its_last_turn():
    scene = in_a_lull(red(1, 4), blue(7, 4, wounds=6), rounds=2).do("move e").do("end").do("end")
    assert scene.fight.result == "red"


def test_under_patched_two_who_wait_do_not_draw(tmp_path):
    (tactic := tmp_path / "wait.tactic").write_text("if no foe in reach: end\n")
    results = [quintain.match("trinakum", tactic, tactic, games=20, rules=each) for each in ("patched-v1", "patched")]
    assert [each["draws"] for each in results] == [20, 0]
