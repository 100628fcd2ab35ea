"""Tianshou's DQN. It needs: pip install tianshou. Usage: python tianshou_dqn.py [GAME] [STEPS]"""

import sys
from typing import Any

import torch
from gymnasium import spaces
from gymnasium.wrappers import TransformObservation
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

import quintain

game = sys.argv[1] if len(sys.argv) > 1 else "trinakum"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 40_000


def renamed(seen: Any) -> Any:
    return {"obs": seen["observation"], "mask": seen["action_mask"]}


def make_env() -> Any:
    env = quintain.make_gym(game, observation="features", opponent="random", side="both", shaping=10)
    return TransformObservation(env, renamed, spaces.Dict(renamed(env.observation_space)))


torch.manual_seed(0)
env, envs = make_env(), DummyVectorEnv([make_env] * 16)
envs.seed(0)
network = Net(state_shape=env.observation_space["obs"].shape, action_shape=env.action_space.n, hidden_sizes=[128, 128])
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.2)
dqn = DQN(
    policy=policy, optim=AdamOptimizerFactory(lr=5e-4), gamma=0.95, n_step_return_horizon=3, target_update_freq=100
)
dqn.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(dqn, envs, VectorReplayBuffer(100_000, 16), exploration_noise=True),
        max_epochs=1,
        epoch_num_steps=steps,
        collection_step_num_env_steps=64,
        update_step_num_gradient_steps_per_sample=1 / 32,
        batch_size=256,
    )
)


def act(seen: Any, masks: Any) -> Any:
    return network(seen)[0].masked_fill(~torch.from_numpy(masks), -torch.inf).argmax(dim=1)


print(f"Score against random: {quintain.match(game, act, 'random', games=400, observation='features')['score']:.3f}")
