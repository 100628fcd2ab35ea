"""The varied fights on which a network that sees entities learns a whole game."""

import pytest

import quintain
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.practice import Practice


def cast_and_ground(scenario):
    return scenario.rows, scenario.to_dict()["units"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_they_vary_keep_the_given_rules_and_hold_no_shipped_scenario(game):
    like = load_scenario(game, "random-test", "patched")
    drawn = Practice(like, like.game.practice, 1).variants
    assert all(each.patched for each in drawn)
    assert len({len(each.members) for each in drawn}) > 2
    assert 0 < sum(bool(each.banned[0]) for each in drawn) < len(drawn) / 2
    shipped = [cast_and_ground(load_scenario(game, name)) for name in like.game.scenarios]
    assert not any(cast_and_ground(each) in shipped for each in drawn)


def test_a_generator_that_makes_nothing_playable_is_named():
    like = load_scenario("steam-thieves", "random-test")
    with pytest.raises(quintain.InputError, match="a practice scenario of steam-thieves"):
        Practice(like, lambda chance: {"units": []}, 1)
