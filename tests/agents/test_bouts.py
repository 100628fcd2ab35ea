import pytest

import quintain
from quintain.agents.arena.bouts import RED, play_bouts
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.scenarios import load_scenario


@pytest.mark.parametrize("dealt", [False, True])
def test_a_roll_that_does_nothing_changes_no_result_only_if_the_dice_are_dealt(dealt):
    units = [{"side": "red", "at": [0, 0]}, {"side": "blue", "at": [1, 0]}]
    scenario = load_scenario("trinakum").changed(map="..", units=units)
    # To strike ends a GUARD, so this one is rolled for nothing.
    texts = (
        "strike nearest foe with 2 dice\nend",
        "if dice >= 3: guard self with 1 die\nstrike nearest foe with 2 dice\nend",
    )
    pairs = [(read_tactic(scenario, text, ""), PLAIN) for text in texts]
    without, with_it = play_bouts(scenario, pairs, RED, range(200), 1, dealt)
    assert (without.results == with_it.results).all() == dealt


def test_dealt_dice_are_fair():
    (bout,) = play_bouts(load_scenario("trinakum", "corridor"), [(RANDOM, PLAIN)], RED, range(40_000), 1, dealt=True)
    usual = quintain.match("trinakum", "random", "plain", scenario="corridor", side="red", games=40_000, seed=2)
    assert 0.05 < bout.score == pytest.approx(usual["score"], abs=0.01)
