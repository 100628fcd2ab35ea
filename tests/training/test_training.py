import numpy as np
import pytest
import safetensors.numpy

import quintain
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import load_policy
from quintain.envs.engine.core import Outcome
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.rollout_kernel import side_advantages
from quintain.training.settings import Settings
from quintain.training.trainer import train
from support import run_python


@pytest.fixture(scope="module")
def duel():
    return load_scenario("trinakum")


@pytest.fixture(scope="module")
def policy(duel):
    return train(duel, Settings(steps=500_000, width=64, checks=5, panel_fights=50), Workers())


def test_advantages_follow_each_sides_own_decisions():
    # Red decides twice, blue once, and red wins with its third. Then blue starts the next fight.
    sides = np.array([[0, 0, 1, 0, 1]])
    outcomes = np.full((1, 5), Outcome.ONGOING, np.int64)
    outcomes[0, 3] = Outcome.RED
    rewards = np.zeros((1, 5, 2), np.float32)
    rewards[0, 2], rewards[0, 3] = (0.5, 0), (1, -1)
    values, advantages = np.array([[0.1, 0.2, 0.3, 0.4, 0.9]], np.float32), np.zeros((1, 5), np.float32)
    side_advantages(sides, rewards, outcomes, values, 0.5, 0.5, advantages)
    winning_move, losers_last_move = 1 - 0.4, -1 - 0.3
    second = (0.5 + 0.5 * 0.4 - 0.2) + 0.25 * winning_move
    first = (0.5 * 0.2 - 0.1) + 0.25 * second
    assert advantages[0] == pytest.approx([first, second, losers_last_move, winning_move, 0])


@pytest.mark.slow
def test_the_league_learns_to_beat_random_and_plain(duel, policy):
    assert play_bout(duel, policy, RANDOM, BOTH_SIDES, range(300), 1).share(1) > 0.7
    assert play_bout(duel, policy, PLAIN, BOTH_SIDES, range(300), 1).score > 0.55


def test_a_best_response_learns_a_known_answer(toy):
    pull = load_scenario(toy)
    response = train(pull, Settings(steps=60_000, width=16, checks=1), Workers(1), target=RANDOM)
    _, hauls = uses = play_bout(pull, response, RANDOM, BOTH_SIDES, range(200), 1).uses
    assert hauls / uses.sum() > 0.9


def test_a_seed_gives_the_same_policy_on_any_number_of_workers(duel):
    settings = Settings(steps=12_000, width=16, checks=2, panel_fights=2)
    one, other = (train(duel, settings, Workers(count)) for count in (1, 3))
    assert np.array_equal(one.packed, other.packed)


def test_the_compiled_network_samples_from_the_softmax_of_its_weights(policy, tmp_path):
    policy.save(tmp_path / "p.safetensors")
    agent, fight = (
        quintain.load_agent(tmp_path / "p.safetensors", "trinakum", seed=0),
        quintain.new_fight("trinakum", seed=0),
    )
    seen = fight.observe(observation="features")
    values = seen["observation"]
    for layer in range(3):
        values = policy.tensors[f"actor.{layer}.weight"] @ (np.maximum(values, 0) if layer else values)
        values = values + policy.tensors[f"actor.{layer}.bias"]
    weights = np.exp(values[seen["action_mask"] == 1])
    chosen = [agent.decide(fight) for _ in range(3000)]
    assert [chosen.count(name) / 3000 for name in fight.legal()] == pytest.approx(weights / weights.sum(), abs=0.03)


@pytest.mark.slow
def test_a_guided_search_starts_from_the_policys_choice_and_improves_on_it(policy, tmp_path):
    policy.save(path := tmp_path / "p.safetensors")
    assert quintain.match("trinakum", f"search:1:{path}", "plain", games=100)["score"] > 0.55
    assert quintain.match("trinakum", f"search:100:{path}", path, games=100)["score"] >= 0.5


def test_a_policy_plays_any_scenario_without_torch(policy, tmp_path):
    policy.save(tmp_path / "policy.safetensors")
    code = """import sys, quintain
result = quintain.match("trinakum", sys.argv[1], "plain", games=4, scenario="horde")
print(result["games"], "torch" in sys.modules)"""
    assert run_python("-c", code, tmp_path).stdout == "4 False\n"


def test_a_policy_that_is_damaged_or_does_not_fit_is_refused(policy, toy, tmp_path):
    path = tmp_path / "p.safetensors"
    policy.save(path)
    with pytest.raises(quintain.InputError, match="is for the game 'trinakum'"):
        quintain.load_agent(path, toy)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(quintain.InputError, match="damaged"):
        load_policy(path, policy.game)
    safetensors.numpy.save_file(
        {"actor.0.bias": np.zeros(3, np.float32)},
        path,
        {"quintain": '{"format": 1, "game": "trinakum", "game_version": 1}'},
    )
    with pytest.raises(quintain.InputError, match="does not fit"):
        load_policy(path, policy.game)
