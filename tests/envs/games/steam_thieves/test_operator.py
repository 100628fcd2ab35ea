"""The Operator's choice among the nine pairs."""

from itertools import product

import pytest

import quintain
from scenes import Score

CHOOSES = {"operator_chooses": True}
PAIRS = list(product(("controlled", "risky", "desperate"), ("limited", "standard", "great")))


@pytest.mark.parametrize(("position", "effect"), PAIRS)
def test_it_sets_any_pair_once_the_action_is_named(position, effect):
    scene = Score(rules=CHOOSES).do("attempt study")
    assert (scene.actor, scene.fight.legal()) == ("blue_0", [f"assess {'-'.join(pair)}" for pair in PAIRS])
    scene.do(f"assess {position}-{effect}")
    assert (scene.actor, scene.pair) == ("red_0", (position, effect))
    assert scene.do("roll", 6, 1).saved["ticks"] == ("limited", "standard", "great").index(effect) + 1


def test_set_ups_and_harm_still_shift_it():
    scene = Score({"set_up_position": True, "lesser_harm": ["insight", "none"]}, rules=CHOOSES)
    assert scene.do("attempt study").do("assess desperate-great").pair == ("risky", "standard")


def test_a_fixed_position_leaves_it_the_effect():
    scene = Score(rules=CHOOSES | {"position": "risky"}).do("attempt study")
    assert scene.fight.legal() == ["assess risky-limited", "assess risky-standard", "assess risky-great"]


def test_its_actions_follow_the_others_and_exist_only_with_the_setting():
    usual = quintain.make("steam-thieves").unwrapped.action_names
    choosing = quintain.make("steam-thieves", scenario="hard-master").unwrapped.action_names
    assert (len(usual), len(choosing), choosing[:57]) == (57, 66, usual)


@pytest.mark.parametrize("agent", ["plain", "trained", "hard"])
def test_an_operator_who_wants_to_win_is_harsh(agent):
    fight = Score(rules=CHOOSES).do("attempt study").fight
    choices = [quintain.load_agent(agent, "steam-thieves", seed=seed).decide(fight) for seed in range(50)]
    assert choices.count("assess desperate-limited") >= (40 if agent == "hard" else 50)  # a level slips at times
