"""make examples: each trainer learns to beat `random`. Their pins conflict, so each gets an environment of its own."""

import subprocess
import sys

import pytest

from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from support import ROOT, run_python

TIANSHOU = """
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm as Random
from tianshou.data import Collector
from tianshou.env import DummyVectorEnv, PettingZooEnv
env = PettingZooEnv(quintain.make(game, observation="features"))
players = MultiAgentOffPolicyAlgorithm(algorithms=[Random(env.action_space) for _ in env.agents], env=env)
played = Collector(players, DummyVectorEnv([lambda: env])).collect(n_episode=2, reset_before_collect=True)
assert set(played.returns.ravel()) <= {-1, 0, 1} and played.n_collected_episodes == 2
"""
TORCHRL = """
from torchrl.envs import PettingZooWrapper
for make in (quintain.make, quintain.make_parallel):
    env = PettingZooWrapper(make(game, observation="features"), use_mask=True)
    assert env.rollout(5000)["next", "terminated"][-1]
"""
RLLIB = """
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
env, ended = PettingZooEnv(quintain.make(game, observation="features")), {"__all__": False}
seen, _ = env.reset()
while not ended["__all__"]:
    seen, _, ended, _, _ = env.step({agent: each["action_mask"].argmax() for agent, each in seen.items()})
"""
TRAINERS = {
    "tianshou_dqn": ("tianshou==2.1.0", TIANSHOU),
    "torchrl_ppo": ("torchrl==0.15.0", TORCHRL),
    "rllib_ppo": ("ray[rllib]==2.61.0", RLLIB),
}


@pytest.mark.parametrize("example", TRAINERS)
def test_another_library_trains_and_wraps_every_game(example, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    (package, wrapping), folder = TRAINERS[example], ROOT / "build" / example
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "torch==2.13.0", package, "--editable", ROOT], check=True
    )
    for game in GAMES:
        subprocess.run([python, "-c", f"import quintain\ngame = {game!r}\n{wrapping}"], check=True)
    done = subprocess.run([python, ROOT / "examples" / f"{example}.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    print(f"\n{example}: {done.stdout.splitlines()[-1]}")
    assert float(done.stdout.split()[-1]) > 0.7


CLOSER = {"trinakum": ROOT / "examples" / "close-quarters.toml"}


@pytest.mark.parametrize("game", GAMES)
def test_the_sb3_example_learns_every_game(game):
    score = float(
        run_python(ROOT / "examples" / "sb3_features.py", CLOSER.get(game, game), OMP_NUM_THREADS="1").stdout.split()[
            -1
        ]
    )
    print(f"\nsb3_features, {load_game(game).title}: {score}")
    assert score > 0.7
