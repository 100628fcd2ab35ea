"""PPO for two sides whose turns do not alternate."""

from typing import Any, NamedTuple

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policy import ACTOR_LAYERS, CRITIC_LAYERS, Policy
from quintain.envs.engine.batching import Floats
from quintain.envs.engine.core import Outcome
from quintain.training.league import League
from quintain.training.rollout_kernel import Rollout, side_advantages
from quintain.training.settings import Settings

ILLEGAL_LOGIT = -1e4


class Experience(NamedTuple):
    observations: Tensor
    penalties: Tensor  # added to the logits: 0 where an action is legal
    actions: Tensor
    log_probabilities: Tensor
    advantages: Tensor
    returns: Tensor


class LeaguePPO(MaskablePPO):
    """MaskablePPO with its collection and its update replaced.

    Fights are played in compiled code, advantages follow each side, and the update touches only the features and
    actions that the rollout used, which in a duel is under a third of them.
    """

    def __init__(self, league: League, settings: Settings, start: Policy | None = None) -> None:
        hidden = [settings.width] * 2
        super().__init__(
            "MlpPolicy",
            league,
            learning_rate=lambda left: settings.learning_rate * _fading(left, 0.1),
            n_steps=settings.rollout_steps,
            batch_size=settings.minibatch,
            policy_kwargs={
                "net_arch": {"pi": hidden, "vf": hidden},
                "activation_fn": nn.ReLU,
                "ortho_init": False,
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
            },
            device="cpu",
        )
        self.league, self.settings = league, settings
        # Our own generator, so that a run leaves the caller's global ones unseeded and can share a process.
        self._generator = torch.Generator().manual_seed(settings.seed)
        trunks = self.policy.mlp_extractor
        self._actor: list[Any] = [trunks.policy_net[0], trunks.policy_net[2], self.policy.action_net]
        self._critic: list[Any] = [trunks.value_net[0], trunks.value_net[2], self.policy.value_net]
        self._layers = dict(zip((*ACTOR_LAYERS, *CRITIC_LAYERS), (*self._actor, *self._critic), strict=True))
        with torch.no_grad():
            for (name, layer), gain in zip(
                self._layers.items(), [2**0.5, 2**0.5, 0.01, 2**0.5, 2**0.5, 1], strict=True
            ):
                nn.init.orthogonal_(layer.weight, gain, generator=self._generator)
                layer.bias.zero_()
                if start is not None:
                    layer.weight.copy_(torch.tensor(start.tensors[f"{name}.weight"]))
                    layer.bias.copy_(torch.tensor(start.tensors[f"{name}.bias"]))

    def snapshot(self) -> Policy:
        tensors = {
            f"{name}.{part}": tensor.detach().numpy().copy()
            for name, layer in self._layers.items()
            for part, tensor in layer.named_parameters()
        }
        return Policy(self.league.scenario.game, tensors)

    def collect_rollouts(self, env: Any, callback: BaseCallback, *args: Any, **kwargs: Any) -> bool:
        callback.on_rollout_start()
        rollout = self.league.play(self.snapshot())
        self.num_timesteps += rollout.actions.size
        self._experience = self._appraise(rollout)
        callback.on_rollout_end()
        return callback.on_step()

    def _appraise(self, rollout: Rollout) -> Experience:
        count, settings = rollout.actions.size, self.settings
        observations, masks = rollout.observations.reshape(count, -1), rollout.masks.reshape(count, -1)
        features, actions = np.flatnonzero(observations.any(axis=0)), np.flatnonzero(masks.any(axis=0))
        self._features, self._actions = torch.from_numpy(features), torch.from_numpy(actions)
        seen = torch.from_numpy(observations).index_select(1, self._features)
        penalties = ILLEGAL_LOGIT * torch.from_numpy(~masks.take(actions, axis=1))
        taken = torch.from_numpy(np.searchsorted(actions, rollout.actions.reshape(count, 1)))
        with torch.no_grad():
            log_probabilities, values = self._evaluate(seen, penalties)
        by_slot, advantages = values.numpy().reshape(rollout.actions.shape), np.zeros(rollout.actions.shape, np.float32)
        rewards = self._rewards(rollout)
        side_advantages(
            rollout.sides, rewards, rollout.outcomes, by_slot, settings.discount, settings.gae_lambda, advantages
        )
        flat = torch.from_numpy(advantages.ravel())
        standardised = (flat - flat.mean()) / (flat.std() + 1e-8)
        return Experience(seen, penalties, taken, log_probabilities.gather(1, taken)[:, 0], standardised, flat + values)

    def _rewards(self, rollout: Rollout) -> Floats:
        outcomes, settings, left = rollout.outcomes[..., None], self.settings, self._current_progress_remaining
        sides = np.arange(2)
        caution = 1 - settings.boldness * _fading(left, 0.0)
        rewards = settings.progress_reward * _fading(left, 1 / 3) * (rollout.gains - caution * rollout.gains[..., ::-1])
        rewards = (
            rewards + (outcomes == sides) - (outcomes == 1 - sides) - settings.draw_cost * (outcomes == Outcome.DRAW)
        )
        return np.ascontiguousarray(rewards, np.float32)

    def _evaluate(self, observations: Tensor, penalties: Tensor) -> tuple[Tensor, Tensor]:
        """The used actions' log-probabilities, and the values."""

        def trunk(layers: list[Any]) -> Tensor:
            first = functional.linear(observations, layers[0].weight.index_select(1, self._features), layers[0].bias)
            return torch.relu_(layers[1](first.relu_()))

        head = self._actor[2]
        logits = functional.linear(trunk(self._actor), head.weight[self._actions], head.bias[self._actions])
        return torch.log_softmax(logits + penalties, dim=1), self._critic[2](trunk(self._critic))[:, 0]

    def train(self) -> None:
        settings, optimizer = self.settings, self.policy.optimizer
        self._update_learning_rate(optimizer)
        entropy_bonus = settings.entropy_bonus * _fading(self._current_progress_remaining, 0.1)
        for _ in range(settings.epochs):
            for rows in torch.randperm(len(self._experience.actions), generator=self._generator).split(
                settings.minibatch
            ):
                batch = Experience(*(column.index_select(0, rows) for column in self._experience))
                log_probabilities, values = self._evaluate(batch.observations, batch.penalties)
                log_ratio = log_probabilities.gather(1, batch.actions)[:, 0] - batch.log_probabilities
                ratio = log_ratio.exp()
                clipped = ratio.clamp(1 - settings.clip_range, 1 + settings.clip_range)
                policy_loss = -torch.minimum(ratio * batch.advantages, clipped * batch.advantages).mean()
                value_loss = functional.mse_loss(values, batch.returns)
                # exp() is far slower on numbers that underflow.
                entropy = -(log_probabilities.clamp(min=-30).exp() * log_probabilities).sum(dim=1).mean()
                optimizer.zero_grad()
                (policy_loss + 0.5 * value_loss - entropy_bonus * entropy).backward()
                nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm, foreach=True)
                optimizer.step()
        self._n_updates += settings.epochs
        self.logger.record("train/policy_loss", policy_loss.item())
        self.logger.record("train/value_loss", value_loss.item())
        self.logger.record("train/entropy", entropy.item())
        self.logger.record("train/approx_kl", (ratio - 1 - log_ratio).mean().item())


def _fading(left: float, final: float) -> float:
    """1 at the start of training, and `final` at its end."""
    return final + (1 - final) * max(left, 0.0)
