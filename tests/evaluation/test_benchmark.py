"""The frozen tasks, and scores on them."""

import hashlib
import json
import shutil

import gymnasium
import numpy as np
import pytest

import quintain
from quintain.envs.loading.registry import TASKS
from quintain.evaluation.benchmark import opponents
from support import TESTS, run_quintain

PINNED = TESTS / "fixtures" / "benchmark-tasks.json"
CORRIDOR, DUEL, JOB = "trinakum-corridor-v1", "trinakum-duel-v1", "steam-thieves-airship-v1"


def digest(name, **changes):
    """Of all that a learner meets in random play, against each opponent, in training and in testing."""
    found, chance = hashlib.sha256(), np.random.RandomState(0)  # whose stream NumPy never changes
    for testing, opponent in ((False, "plain"), *((True, each) for each in opponents(TASKS[name]).values())):
        options = {"scenario": TASKS[name].options(testing=True)["scenario"]} if testing else {}
        env = gymnasium.make_vec(f"quintain/{name}", num_envs=32, **options, opponent=opponent, **changes)
        seen, _ = env.reset(seed=1)
        found.update(repr(env.action_names).encode())
        for _ in range(250):
            mask = seen["action_mask"]
            seen, rewards, ended, _, _ = env.step((chance.random_sample(mask.shape) * mask).argmax(axis=1))
            for part in (np.round(seen["observation"] * 1000), mask, rewards, ended):
                found.update(part.astype("<i4").tobytes())
    return found.hexdigest()[:16]


@pytest.mark.parametrize("name", json.loads(PINNED.read_text()))
def test_a_task_never_changes(name):
    assert digest(name) == json.loads(PINNED.read_text())[name], "keep the task as it was, and add a new version"


def test_every_task_is_pinned_and_a_small_change_is_noticed():
    pinned = json.loads(PINNED.read_text())
    assert pinned.keys() == TASKS.keys()
    assert digest(DUEL, house_rules={"banned": ["evade"]}) != pinned[DUEL]


def test_a_solved_task_is_scored_exactly():
    against = quintain.benchmark("plain", tasks=[f"quintain/{CORRIDOR}"], games=400)["tasks"][CORRIDOR]["against"]
    worst = quintain.solve("trinakum", scenario="corridor").exploitability("plain")["worst_score"]
    assert against["best_response"] == {"score": worst, "interval": [worst, worst], "exact": True}
    assert against["random"]["score"] > against["plain"]["score"] > against["perfect"]["interval"][1] > worst


def test_a_function_is_given_features_and_plays_only_the_task_s_side():
    shapes = set()

    def first_legal(observations, masks):
        shapes.add(observations.shape[1:])
        return masks.argmax(axis=1)

    task = quintain.benchmark(first_legal, tasks=[JOB], games=20, steps=0)["tasks"][JOB]
    assert shapes == {gymnasium.make(f"quintain/{JOB}").observation_space["observation"].shape}
    assert list(task["against"]["plain"]["by_side"]) == ["red"]
    assert task["no_best_response"] == "it was given no steps"


@pytest.mark.slow
def test_a_best_response_beats_a_player_who_does_nothing(tmp_path):
    (idle := tmp_path / "idle.tactic").write_text("end")
    against = quintain.benchmark(idle, tasks=[DUEL], games=100, steps=4096)["tasks"][DUEL]["against"]
    assert against["best_response"]["interval"][1] < 0.1
    assert not against["best_response"]["exact"]


def test_the_command_takes_a_file_for_each_task_and_says_what_it_leaves_out(tmp_path):
    shutil.copy(TESTS / "fixtures" / "policy-1.safetensors", tmp_path / f"{DUEL}.safetensors")
    told = run_quintain("benchmark", "{task}.safetensors", "--games", 20, "--steps", 0, cwd=tmp_path).stdout
    assert told.count("against trained") == 1
    assert f"{CORRIDOR} is left out: there is no tactic or policy file at {CORRIDOR}.safetensors" in told


@pytest.mark.parametrize(
    ("agent", "options", "told"),
    [
        ("plain", {"tasks": ["trinakum-duel"]}, f"Did you mean '{DUEL}'"),
        ("missing.onnx", {}, "there is no model file"),
        (TESTS / "fixtures" / "policy-1.safetensors", {"tasks": [JOB]}, "steam-thieves"),
        ("plain", {"games": 0}, "games must be"),
    ],
)
def test_a_mistake_is_named(agent, options, told):
    with pytest.raises(quintain.InputError, match=told):
        quintain.benchmark(agent, **options)


def test_stable_baselines_logs_the_win_rate(tmp_path):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.logger import configure

    env = quintain.make_sb3(**gymnasium.spec(f"quintain/{CORRIDOR}").kwargs, num_envs=16, seed=0)
    model = MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0)
    model.set_logger(configure(str(tmp_path), ["json"]))
    model.learn(1024)
    wins = np.mean([each["r"] > 0 for each in model.ep_info_buffer])
    assert 0 < json.loads((tmp_path / "progress.json").read_text())["rollout/success_rate"] == pytest.approx(wins)


@pytest.mark.slow
def test_a_model_s_sampling_counts_in_its_exact_score():
    def undecided(observations, masks):
        return np.zeros(masks.shape, np.float32)

    solution = quintain.solve("trinakum", scenario="corridor")
    assert solution.exploitability(undecided)["worst_score"] == pytest.approx(
        solution.exploitability("random")["worst_score"]
    )
