"""TorchRL's PPO. It needs: pip install torchrl. Usage: python torchrl_ppo.py [GAME] [STEPS]"""

import sys
from typing import Any

import torch
from tensordict.nn import TensorDictModule
from torchrl.envs import GymWrapper, SerialEnv
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import quintain

game = sys.argv[1] if len(sys.argv) > 1 else "trinakum"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000


def make_env() -> Any:
    env = quintain.make_gym(game, observation="features", opponent="random", side="both", shaping=10)
    return GymWrapper(env, categorical_action_encoding=True)


def distribution(logits: Any, mask: Any) -> Any:
    return MaskedCategorical(logits=logits, mask=mask.bool())


torch.manual_seed(0)
env = SerialEnv(16, make_env)
env.set_seed(0)
features, actions = (env.observation_spec[key].shape[-1] for key in ("observation", "action_mask"))
network = MLP(features, actions, num_cells=[128, 128])
actor = ProbabilisticActor(
    TensorDictModule(network, ["observation"], ["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=distribution,
    return_log_prob=True,
)
critic = ValueOperator(MLP(features, 1, num_cells=[128, 128]))
advantage = GAE(gamma=0.95, lmbda=0.8, value_network=critic, average_gae=True)
loss = ClipPPOLoss(actor, critic, entropy_coeff=0.003)
optimiser = torch.optim.Adam(loss.parameters(), lr=2e-3)

last = env.reset()
for _ in range(steps // 2048):
    with torch.no_grad():
        rollout = env.rollout(128, actor, break_when_any_done=False, auto_reset=False, tensordict=last)
        last = env.maybe_reset(env.step_mdp(rollout[:, -1]))
        rollout = advantage(rollout).reshape(-1)
    for rows in torch.cat([torch.randperm(2048) for _ in range(4)]).split(256):
        losses = loss(rollout[rows])
        optimiser.zero_grad()
        (losses["loss_objective"] + losses["loss_critic"]).backward()
        torch.nn.utils.clip_grad_norm_(loss.parameters(), 0.5)
        optimiser.step()


def act(seen: Any, masks: Any) -> Any:
    return distribution(network(torch.from_numpy(seen)), torch.from_numpy(masks)).sample()


print(f"Score against random: {quintain.match(game, act, 'random', games=400, observation='features')['score']:.3f}")
