from functools import partial

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecMonitor

import quintain
from quintain.envs.engine.jit.layout import offset_of
from quintain.envs.games.trinakum.features import Seen
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.training import GridExtractor
from support import SHIPPED, TESTS


def random_actions(env, generator):
    masks = np.array(env.env_method("action_masks"))
    return (generator.random(masks.shape) * masks).argmax(axis=1)


@pytest.mark.slow
def test_stock_maskable_ppo_learns_a_game_with_a_known_answer(toy):
    env = quintain.make_sb3(toy, num_envs=32, opponent="random", seed=0)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=256, learning_rate=3e-3, seed=0).learn(12_000)
    actions, _ = model.predict(env.reset(), action_masks=env.action_masks())
    assert actions.mean() > 0.9  # always hauling is best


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


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("game", "scenario"), SHIPPED)
def test_sb3s_own_check_passes(game, scenario):
    for observation in ["features", "planes"][: 1 + load_game(game).has_grid]:
        check_env(quintain.make_gym(game, scenario=scenario, observation=observation, on_illegal="substitute"))


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_the_same_fights_as_the_gymnasium_vector(game):
    options = {"num_envs": 4, "observation": "features", "opponent": "random", "seed": 3, "shaping": 1}
    env, vector = quintain.make_sb3(game, **options), quintain.make_vec(game, autoreset_mode="same-step", **options)
    generator, endings = np.random.default_rng(0), 0
    np.testing.assert_equal(env.reset(), vector.reset()[0]["observation"])
    while endings < 4:
        actions = random_actions(env, generator)
        ours, (seen, rewards, ended, _, info) = env.step(actions), vector.step(actions)
        np.testing.assert_equal(ours[:3], (seen["observation"], rewards, ended))
        for slot in np.flatnonzero(ended):
            np.testing.assert_equal(ours[3][slot]["terminal_observation"], info["final_obs"][slot]["observation"])
            endings += 1


@pytest.mark.slow
def test_the_extractor_trains_on_a_12_by_12_grid_in_spawned_workers(tmp_path):
    rows = "\n".join(["." * 12] * 12)
    path = tmp_path / "wide.toml"
    path.write_text(f'game = "trinakum"\nmap = """{rows}"""\nunits = [{{side = "red"}}, {{side = "blue"}}]')
    env = SubprocVecEnv([partial(quintain.make_gym, path)] * 2, start_method="spawn")
    extractor = {"features_extractor_class": GridExtractor}
    model = MaskablePPO("MultiInputPolicy", env, policy_kwargs=extractor, n_steps=32, n_epochs=1)
    before = model.policy.features_extractor.head[0].weight.clone()
    model.learn(64)
    env.close()
    assert not before.equal(model.policy.features_extractor.head[0].weight)


def test_a_network_that_quintain_did_not_train_is_an_opponent_and_plays_every_seat():
    env = quintain.make_vec("northern-realm", observation="features", num_envs=8, opponent=None, seed=0)
    network = torch.nn.Linear(env.single_observation_space["observation"].shape[0], env.single_action_space.n)

    def act(seen, masks):
        logits = network(torch.from_numpy(seen)).masked_fill(torch.from_numpy(masks) == 0, -torch.inf)
        return torch.distributions.Categorical(logits=logits).sample()

    torch.manual_seed(0)
    (seen, info), actors, ends = env.reset(), set(), 0
    while ends < 8:
        actors |= set(info["actor"].tolist())
        seen, _, ended, _, info = env.step(act(seen["observation"], seen["action_mask"]))
        ends += ended.sum()
        assert not info["rewards"].sum(axis=1).any()
    assert actors >= {0, 1}
    assert quintain.match("northern-realm", "plain", act, games=50, observation="features")["score"] > 0.7
    opposed = quintain.make_sb3("northern-realm", observation="features", num_envs=4, opponent=act)
    assert opposed.reset().shape[0] == opposed.step(opposed.action_masks().argmax(axis=1))[0].shape[0] == 4


def test_a_model_saved_by_the_first_release_with_its_grid_extractor_gives_the_same_value():
    """The file names the extractor's class by its module."""
    model = MaskablePPO.load(TESTS / "fixtures" / "sb3-grid-extractor-1.zip")
    seen = torch.as_tensor(quintain.make_sb3("trinakum", num_envs=1, seed=0).reset())
    assert type(model.policy.features_extractor) is GridExtractor
    assert model.policy.predict_values(seen).item() == pytest.approx(-0.214769, abs=1e-5)


def test_an_episodes_return_is_the_sum_of_its_shaped_rewards_as_sb3s_monitor_finds():
    env, twin = (quintain.make_sb3("trinakum", num_envs=4, shaping=10, seed=0) for _ in range(2))
    monitor, generator, returns = VecMonitor(twin), np.random.default_rng(0), []
    env.reset(), monitor.reset()
    while len(returns) < 12:
        _, _, dones, infos = env.step(actions := random_actions(env, generator))
        for done, info, watched in zip(dones, infos, monitor.step(actions)[3], strict=True):
            if done:
                assert info["episode"] == pytest.approx({key: watched["episode"][key] for key in "rl"}, abs=1e-4)
                returns.append(info["episode"]["r"])
    assert min(returns) < -2
