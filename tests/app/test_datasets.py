"""Recorded fights, as Minari itself loads them."""

import minari
import numpy as np
import pytest

import quintain
from support import run_quintain


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))


def test_the_command_s_fights_play_again_in_the_recovered_environment():
    run_quintain("record", "trinakum-duel-v1", "trained", "mine/duel-v0", "--games", 55, "--seed", 3)
    dataset = minari.load_dataset("mine/duel-v0")
    env = dataset.recover_environment()
    assert env.spec.id == "quintain/trinakum-duel-v1"
    seeds = [each["seed"] for each in dataset.storage.get_episode_metadata(range(55))]
    assert dataset.total_episodes == len(set(seeds)) == 55
    for episode, seed in zip(dataset, seeds, strict=True):
        seen = [env.reset(seed=int(seed))[0]]
        for action, reward, ended in zip(episode.actions, episode.rewards, episode.terminations, strict=True):
            seen.append((step := env.step(action))[0])
            assert step[1:3] == (reward, ended)
        for key in ("observation", "action_mask"):
            np.testing.assert_array_equal(episode.observations[key], [each[key] for each in seen])


@pytest.mark.parametrize("observation", ["planes", "entities"])
def test_a_function_is_recorded_with_its_own_observation(observation):
    def last_legal(observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)

    told = quintain.record(
        "northern-realm", last_legal, "last-v0", games=2, observation=observation, opponent=last_legal
    )
    dataset = minari.load_dataset("last-v0")
    episode = dataset[1]
    assert told["steps"] == dataset.total_steps
    assert dataset.observation_space.contains({key: each[0] for key, each in episode.observations.items()})
    assert episode.actions.tolist() == last_legal(None, episode.observations["action_mask"][:-1]).tolist()


def test_a_dataset_is_never_replaced():
    steps = quintain.record("trinakum", "plain", "duel-v0", games=1)["steps"]
    with pytest.raises(quintain.InputError, match="already holds a dataset"):
        quintain.record("trinakum", "plain", "duel-v0", games=3)
    assert minari.load_dataset("duel-v0").total_steps == steps


@pytest.mark.parametrize(
    ("arguments", "options", "told"),
    [
        (("trinakum", "plain", "duel"), {}, "looks like mine/duel-v0"),
        (("trinakum", "plain", "../duel-v0"), {}, "looks like mine/duel-v0"),
        (("trinakum", "plian", "duel-v0"), {}, "Did you mean 'plain'"),
        (("trinakum-duel-v1", "plain", "duel-v0"), {"rules": "as-written"}, "has its own scenario and rules"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(arguments, options, told, tmp_path):
    with pytest.raises(quintain.InputError, match=told):
        quintain.record(*arguments, **options)
    assert list(tmp_path.iterdir()) == []
