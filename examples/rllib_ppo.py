"""RLlib's PPO. It needs: pip install "ray[rllib]" torch. Usage: python rllib_ppo.py [GAME] [STEPS]"""

import sys
from typing import Any

import torch
from gymnasium import spaces
from gymnasium.wrappers import TransformObservation
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.examples.rl_modules.classes.action_masking_rlm import ActionMaskingTorchRLModule
from ray.tune.registry import register_env

import quintain

game = sys.argv[1] if len(sys.argv) > 1 else "trinakum"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 60_000


def renamed(seen: Any) -> Any:
    return {"observations": seen["observation"], "action_mask": seen["action_mask"]}


def make_env(config: Any) -> Any:
    # RLlib tries an environment with illegal actions before it trains.
    env = quintain.make_gym(
        game, observation="features", opponent="random", side="both", shaping=10, on_illegal="substitute"
    )
    return TransformObservation(env, renamed, spaces.Dict(renamed(env.observation_space)))


register_env("fight", make_env)
ppo = (
    PPOConfig()
    .environment("fight")
    .env_runners(num_env_runners=0, num_envs_per_env_runner=16)
    .training(train_batch_size_per_learner=2048, minibatch_size=256, num_epochs=4, lr=1e-3, gamma=0.95, lambda_=0.8)
    .rl_module(rl_module_spec=RLModuleSpec(ActionMaskingTorchRLModule, model_config={"fcnet_hiddens": [128, 128]}))
    .debugging(seed=0)
    .build_algo()
)
for _ in range(steps // 2048):
    ppo.train()


def act(seen: Any, masks: Any) -> Any:
    batch = {"obs": renamed({"observation": torch.from_numpy(seen), "action_mask": torch.from_numpy(masks).float()})}
    return torch.distributions.Categorical(
        logits=ppo.get_module().forward_inference(batch)["action_dist_inputs"]
    ).sample()


print(f"Score against random: {quintain.match(game, act, 'random', games=400, observation='features')['score']:.3f}")
