import numpy as np
import pytest

import quintain
from quintain.envs.loading.registry import GAMES
from scenes import Job, Scene, blue, red


def decisions(fight, name, game, count=5):
    return [quintain.load_agent(name, game, seed=seed).decide(fight) for seed in range(count)]


def test_it_solves_a_puzzle_of_several_steps_in_one_turn():
    """Only six steps straight across a furnace arrive in time, and `plain` walks round it."""
    job = [{"objective": "reach", "goal": [6, 3], "within": 0, "turns": 1}]
    scene = Job(red(0, 3), blue(12, 12), tiles={"h": [(3, 3)]}, encounters=job, rules={"banned": ["sneak"]})

    def result(name):
        fight, agent = scene.fight.copy(), quintain.load_agent(name, "triumvene", seed=0)
        while not fight.result:
            fight.apply(agent.decide(fight))
        return fight.result

    assert (result("plain"), result("search:3000")) == ("blue", "red")


def test_it_chooses_for_the_side_that_reacts():
    fight = Job().edit("red_0", luck=1).do("end").do("attack red_0", 1).fight
    assert decisions(fight, "search:200", "triumvene") == ["spend-luck"] * 5


def test_it_never_sees_the_dice_to_come():
    saved = Scene().fight.to_dict()
    fights = [quintain.Fight.from_dict(saved | {"generator": str(seed)}) for seed in range(4)]
    chosen = [decisions(fight, "search:100", "trinakum", 12) for fight in fights]
    assert chosen == [chosen[0]] * 4
    assert len(set(chosen[0])) > 1


def test_it_never_sees_a_hidden_unit():
    def after(step):
        scene = Job(red(hidden=True), red(9, 9), blue(5, 3), encounters=[{"turns": 4, "alerted": True}])
        return scene.do(f"sneak {step}", 12).do("end").do("end").fight

    chosen = [decisions(after(step), "search:60", "triumvene", 12) for step in "new"]
    assert chosen == [chosen[0]] * 3


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_same_match_on_any_number_of_workers(game):
    one, other = (quintain.match(game, "search:10", "random", games=6, workers=count) for count in (1, 3))
    assert one == other


def test_it_beats_plain():
    assert quintain.match("trinakum", "search:200", "plain", games=16)["score"] > 0.7


def test_it_takes_a_deadline_and_is_an_opponent():
    fight = quintain.new_fight("northern-realm", seed=0)
    assert quintain.load_agent("search:5ms", "northern-realm").decide(fight) in fight.legal()
    env = quintain.make_vec("steam-thieves", num_envs=2, opponent="search:5", side="blue")
    assert np.all(env.reset(seed=0)[1]["side"] == 1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("search:0", "from 1 to"), ("search:soon", "as in search:2000"), ("search:9:plain", "guided by a trained policy")],
)
def test_a_bad_budget_or_guide_is_named(name, cause):
    with pytest.raises(quintain.InputError, match=cause):
        quintain.load_agent(name, "trinakum")
