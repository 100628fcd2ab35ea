import numpy as np
import pytest
from sb3_contrib import MaskablePPO

import quintain
from quintain.envs.engine.layout import offset_of
from quintain.envs.trinakum.features import Seen


def random_actions(env, generator):
    masks = np.array(env.env_method("action_masks"))
    return (generator.random(masks.shape) * masks).argmax(axis=1)


def test_stock_maskable_ppo_learns_a_game_with_a_known_answer(toy):
    env = quintain.make_sb3(toy, num_envs=32, opponent="random", seed=0)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=256, learning_rate=3e-3, seed=0).learn(12_000)
    actions, _ = model.predict(env.reset(), action_masks=env.action_masks())
    assert actions.mean() > 0.9  # always hauling is best


@pytest.mark.parametrize("observation", ["planes", "features"])
def test_stock_maskable_ppo_runs_on_trinakum(observation):
    env = quintain.make_sb3("trinakum", num_envs=8, observation=observation)
    assert MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1).learn(1024).num_timesteps == 1024


def test_fights_end_with_a_reward_and_a_terminal_observation_and_restart_at_once():
    env = quintain.make_sb3("trinakum", num_envs=16, observation="features", house_rules={"banned": ["hide"]}, seed=0)
    generator, endings, previous = np.random.default_rng(0), [], env.reset()
    for _ in range(200):
        observations, rewards, dones, infos = env.step(random_actions(env, generator))
        assert not np.shares_memory(observations, previous)
        assert env.action_masks().any(axis=1).all() and not rewards[~dones].any()
        for slot in np.flatnonzero(dones):
            assert infos[slot]["TimeLimit.truncated"] is False
            endings.append((rewards[slot], _downed(infos[slot]["terminal_observation"]), _downed(observations[slot])))
        previous = observations
    assert (-1, True, False) in endings
    assert set(endings) <= {(-1, True, False), (0, False, False), (1, False, False)}


def _downed(features):
    return bool(features[offset_of(Seen, "downed") // 4])


def test_a_seed_repeats_and_neighbouring_seeds_share_no_fights():
    def fights(seed):
        env = quintain.make_sb3(
            "trinakum", num_envs=8, side="red", opponent="random", observation="features", seed=seed
        )
        env.reset()
        steps = [env.step(env.action_masks().argmax(axis=1))[0] for _ in range(10)]
        return {history.tobytes() for history in np.stack(steps, axis=1)}

    assert fights(1) == fights(1)
    assert len(fights(1) | fights(2)) == 16


def test_an_illegal_action_changes_no_environment():
    env, twin = (quintain.make_sb3("trinakum", num_envs=4, seed=0) for _ in range(2))
    env.reset(), twin.reset()
    with pytest.raises(quintain.IllegalAction, match=r"environment 2.*MaskablePPO"):
        env.step(np.array([0, 0, 1, 0]))
    assert np.array_equal(env.step(np.zeros(4, int))[0], twin.step(np.zeros(4, int))[0])


def test_an_object_can_be_the_opponent():
    class Idler:
        decisions = 0

        def decide(self, fight):
            assert fight.actor == "blue_0"
            self.decisions += 1
            return "end"

    env = quintain.make_sb3("trinakum", num_envs=2, side="red", opponent=(idler := Idler()))
    env.reset()
    before = idler.decisions
    env.step(np.zeros(2, int))
    assert idler.decisions == before + 2
