"""PPO for two sides whose turns do not alternate."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policies.policy import ACTOR_LAYERS, CRITIC_LAYERS, Policy
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.training.league import League
from quintain.training.rollout_kernel import Rollout, side_advantages
from quintain.training.settings import Settings

ILLEGAL_LOGIT = -1e4
GAINS = (2**0.5, 2**0.5, 0.01, 2**0.5, 2**0.5, 1)  # of each layer's first weights: the actor's, then the critic's


class Experience(NamedTuple):
    observations: Tensor
    penalties: Tensor  # added to the logits: 0 where an action is legal
    actions: Tensor
    log_probabilities: Tensor
    advantages: Tensor
    returns: Tensor


class LeagueAlgorithm(MaskablePPO):
    """MaskablePPO with its collection and its update replaced.

    Fights are played in compiled code, advantages follow each side, and the update touches only the features and
    actions that the rollout used, which in a duel is under a third of them.
    """

    def __init__(self, league: League, settings: Settings, start: Policy | None = None, device: str = "cpu") -> None:
        hidden, self.settings = [settings.width] * 2, settings
        super().__init__(
            "MlpPolicy",
            league,
            learning_rate=lambda _: settings.learning_rate * _fading(self._left, 0.1),
            n_steps=settings.rollout_steps,
            batch_size=settings.minibatch,
            policy_kwargs={
                "net_arch": {"pi": hidden, "vf": hidden},
                "activation_fn": nn.ReLU,
                "ortho_init": False,
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
            },
            device=checked_device(device),
        )
        self.league = league
        # Our own generator, so that a run leaves the caller's global ones unseeded and can share a process.
        self._generator = torch.Generator().manual_seed(settings.seed)
        trunks = self.policy.mlp_extractor
        self._actor: list[Any] = [trunks.policy_net[0], trunks.policy_net[2], self.policy.action_net]
        self._critic: list[Any] = [trunks.value_net[0], trunks.value_net[2], self.policy.value_net]
        self._layers = dict(zip((*ACTOR_LAYERS, *CRITIC_LAYERS), (*self._actor, *self._critic), strict=True))
        with torch.no_grad():
            for (name, layer), gain in zip(self._layers.items(), GAINS, strict=True):
                weights = nn.init.orthogonal_(torch.empty(layer.weight.shape), gain, generator=self._generator)
                layer.weight.copy_(weights)
                layer.bias.zero_()
                if start is not None:
                    layer.weight.copy_(torch.tensor(start.tensors[f"{name}.weight"]))
                    layer.bias.copy_(torch.tensor(start.tensors[f"{name}.bias"]))

    @property
    def _left(self) -> float:
        """The share of the run to come, however many calls of `learn` it takes."""
        return 1 - self.num_timesteps / self.settings.steps

    def parameters_by_name(self) -> dict[str, Tensor]:
        layers = self._layers.items()
        return {f"{name}.{part}": each for name, layer in layers for part, each in layer.named_parameters()}

    def begin_afresh(self) -> None:
        self._generator.manual_seed(branch_seed(self.settings.seed, self.num_timesteps))
        self.league.begin_afresh(self.num_timesteps)

    def _on_device(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def snapshot(self) -> Policy:
        tensors = {name: each.detach().cpu().numpy().copy() for name, each in self.parameters_by_name().items()}
        return Policy(self.league.scenario.game, tensors)

    def collect_rollouts(self, env: Any, callback: BaseCallback, *args: Any, **kwargs: Any) -> bool:
        callback.on_rollout_start()
        rollout = self.league.play(self.snapshot(), self.num_timesteps < self.settings.warm_up_steps)
        if not self._count_steps(rollout, callback):
            return False
        self._experience = self._appraise(rollout)
        callback.on_rollout_end()
        return True

    def _count_steps(self, rollout: Rollout, callback: BaseCallback) -> bool:
        """False if the callback asks to stop."""
        self.num_timesteps += rollout.actions.size
        return callback.on_step()

    def _appraise(self, rollout: Rollout) -> Experience:
        count, settings = rollout.actions.size, self.settings
        observations, masks = rollout.observations.reshape(count, -1), rollout.masks.reshape(count, -1)
        features, actions = np.flatnonzero(observations.any(axis=0)), np.flatnonzero(masks.any(axis=0))
        self._features, self._actions = self._on_device(features), self._on_device(actions)
        seen = self._on_device(observations).index_select(1, self._features)
        penalties = ILLEGAL_LOGIT * self._on_device(~masks.take(actions, axis=1))
        taken = self._on_device(np.searchsorted(actions, rollout.actions.reshape(count, 1)))
        with torch.no_grad():
            log_probabilities, values = self._evaluate(seen, penalties)
        by_slot = values.cpu().numpy().reshape(rollout.actions.shape)
        advantages = np.zeros(rollout.actions.shape, np.float32)
        rewards, discount = self._rewards(rollout), settings.discount
        side_advantages(rollout.sides, rewards, rollout.outcomes, by_slot, discount, settings.gae_lambda, advantages)
        flat = self._on_device(advantages.ravel())
        standardised = (flat - flat.mean()) / (flat.std() + 1e-8)
        return Experience(seen, penalties, taken, log_probabilities.gather(1, taken)[:, 0], standardised, flat + values)

    def _rewards(self, rollout: Rollout) -> Floats:
        outcomes, settings, left = rollout.outcomes[..., None], self.settings, self._left
        sides = np.arange(2)
        caution = 1 - settings.boldness * _fading(left, 0.0)
        rewards = settings.progress_reward * _fading(left, 1 / 3) * (rollout.gains - caution * rollout.gains[..., ::-1])
        wins, losses, draws = outcomes == sides, outcomes == 1 - sides, outcomes == Outcome.DRAW
        return np.ascontiguousarray(rewards + wins - losses - settings.draw_cost * draws, np.float32)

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
        entropy_bonus = settings.entropy_bonus * _fading(self._left, 0.1)
        for _ in range(settings.epochs):
            order = torch.randperm(len(self._experience.actions), generator=self._generator).to(self.device)
            for rows in order.split(settings.minibatch):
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


def checked_device(name: str) -> torch.device:
    """SB3 would fall back on the CPU without a word."""
    try:
        return torch.ones(1, device=name).add(1).cpu().to(name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"torch cannot use the device {shown(name)}: {shown(str(error), 120, quote=False)}") from None


def _fading(left: float, final: float) -> float:
    """1 at the start of training, and `final` at its end."""
    return final + (1 - final) * max(left, 0.0)
