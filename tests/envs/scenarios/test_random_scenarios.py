import copy
import json

import numpy as np
import pytest
from pettingzoo.test import api_test

import quintain
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario


def described(scenario):
    return json.dumps({key: value for key, value in scenario.to_dict().items() if key != "name"})


@pytest.mark.parametrize("game", GAMES)
def test_the_sets_vary_and_share_no_scenario(game):
    training, test = (load_scenario(game, name).variants for name in ("random", "random-test"))
    assert len({*map(described, training), *map(described, test)}) == 256 + 64
    assert len({len(each.members) for each in test}) > 2
    assert len({str(each.house_rules) for each in test}) > 10


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_a_seed_picks_the_same_scenario_and_fight_in_every_environment(game):
    options, seeds = {"scenario": "random-test", "observation": "features"}, list(range(6))
    api_test(quintain.make(game, scenario="random-test"), num_cycles=30)
    vector = quintain.make_vec(game, num_envs=6, opponent=None, **options)
    singles = [quintain.make(game, **options) for _ in seeds]
    seen, info = vector.reset(seed=seeds)
    for env, seed in zip(singles, seeds, strict=True):
        env.reset(seed=seed)
        assert env.fight.to_dict() == quintain.new_fight(game, scenario="random-test", seed=seed).to_dict()
    assert len({env.fight.to_dict()["scenario"]["name"] for env in singles}) > 3
    vector, generator = copy.deepcopy(vector), np.random.default_rng(0)
    while not any(env.fight.result for env in singles):
        np.testing.assert_equal(seen["observation"], [env.last()[0]["observation"] for env in singles])
        assert [vector.unit_ids[actor] for actor in info["actor"]] == [env.agent_selection for env in singles]
        actions = (generator.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(axis=1)
        seen, _, _, _, info = vector.step(actions)
        for env, action in zip(singles, actions, strict=True):
            env.step(action)


def test_house_rules_apply_to_all_and_what_needs_one_scenario_says_so():
    banned = load_scenario("steam-thieves", "random-test", house_rules={"banned": "lead"})
    assert all("lead" in each.banned[0] for each in banned.variants)
    with pytest.raises(quintain.InputError, match="stress_track"):
        load_scenario("steam-thieves", "random-test", house_rules={"stress_track": 99})
    for job in (quintain.audit, quintain.solve):
        with pytest.raises(quintain.InputError, match="a set of scenarios"):
            job("steam-thieves", scenario="random-test")
