"""PPO for two sides whose turns do not alternate."""

from typing import Any

import numpy as np
import torch
from pytorch_optimizer import SOAP
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policies.policy import Policy
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.training.entity_network import EntityPolicy
from quintain.training.league import League
from quintain.training.learners import Appraisal, EntityLearner, FlatLearner, Learner
from quintain.training.luck import VALUE
from quintain.training.rollout_kernel import Rollout, side_advantages
from quintain.training.settings import Settings

PULLS_HALVED_AT = 2_000_000  # steps
# SOAP is Adam along the gradients' own axes. With it a network that sees entities needs far fewer steps.
SOAP_SETTINGS = {"betas": (0.9, 0.99), "weight_decay": 0.0, "precondition_frequency": 40, "eps": 1e-6}


class LeagueAlgorithm(MaskablePPO):
    """MaskablePPO with its collection and its update replaced: fights are compiled, and advantages follow each side."""

    def __init__(self, league: League, settings: Settings, start: Policy | None = None, device: str = "cpu") -> None:
        hidden, self.settings = [settings.width] * 2, settings
        flat = {"net_arch": {"pi": hidden, "vf": hidden}, "activation_fn": nn.ReLU, "ortho_init": False}
        flat["optimizer_kwargs"] = {"eps": 1e-5, "fused": True}
        entities = {"width": settings.width, "optimizer_class": SOAP, "optimizer_kwargs": SOAP_SETTINGS}
        super().__init__(
            EntityPolicy if settings.sees_entities else "MlpPolicy",
            league,
            learning_rate=lambda _: settings.learning_rate * _fading(self._left, 0.1),
            n_steps=settings.rollout_steps,
            batch_size=settings.minibatch,
            policy_kwargs=entities if settings.sees_entities else flat,
            device=checked_device(device),
        )
        self.league = league
        # Our own generator, so that a run leaves the caller's global ones unseeded and can share a process.
        self._generator = torch.Generator().manual_seed(settings.seed)
        self._learner: Learner = (EntityLearner if settings.sees_entities else FlatLearner)(self.policy)
        self._learner.initialise(self._generator)
        with torch.no_grad():
            for name, tensor in start.tensors.items() if start else ():
                self.parameters_by_name()[name].copy_(torch.tensor(tensor))

    @property
    def _left(self) -> float:
        """The share of the run to come, however many calls of `learn` it takes."""
        return 1 - self.num_timesteps / self.settings.steps

    @property
    def progress_reward(self) -> float:
        return self.settings.progress_reward * _fading(self._left, 1 / 3)

    @property
    def _pull(self) -> float:
        """The share of imitation and curiosity that is left. A long run soon outgrows both."""
        return _fading(self._left, 0.05) / (1 + self.num_timesteps / PULLS_HALVED_AT)

    def parameters_by_name(self) -> dict[str, Tensor]:
        return self._learner.by_name()

    def begin_afresh(self) -> None:
        self._generator.manual_seed(branch_seed(self.settings.seed, self.num_timesteps))
        self.league.begin_afresh(self.num_timesteps)

    def snapshot(self) -> Policy:
        tensors = {name: each.detach().cpu().numpy().copy() for name, each in self.parameters_by_name().items()}
        return Policy(self.league.scenario.game, tensors, {"lead_weight": self.progress_reward})

    def collect_rollouts(self, env: Any, callback: BaseCallback, *args: Any, **kwargs: Any) -> bool:
        callback.on_rollout_start()
        rollout = self.league.play(self.snapshot(), self.num_timesteps < self.settings.warm_up_steps)
        if not self._count_steps(rollout, callback):
            return False
        self._appraise(rollout)
        callback.on_rollout_end()
        return True

    def _count_steps(self, rollout: Rollout, callback: BaseCallback) -> bool:
        """False if the callback asks to stop."""
        self.num_timesteps += rollout.actions.size
        return callback.on_step()

    def _appraise(self, rollout: Rollout) -> None:
        settings, self._appraisal = self.settings, self._learner.take_in(rollout)
        by_slot = self._appraisal.values.cpu().numpy().reshape(rollout.actions.shape)
        advantages = np.zeros(rollout.actions.shape, np.float32)
        rewards, discount = self._rewards(rollout), settings.discount
        side_advantages(rollout.sides, rewards, rollout.outcomes, by_slot, discount, settings.gae_lambda, advantages)
        flat = torch.from_numpy(advantages.ravel()).to(self.device)
        self._advantages, self._returns = (flat - flat.mean()) / (flat.std() + 1e-8), flat + self._appraisal.values

    def _rewards(self, rollout: Rollout) -> Floats:
        outcomes, settings, left = rollout.outcomes[..., None], self.settings, self._left
        sides = np.arange(2)
        caution = 1 - settings.boldness * _fading(left, 0.0)
        gains = rollout.gains - rollout.luck[..., :VALUE]
        rewards = self.progress_reward * (gains - caution * gains[..., ::-1])
        rewards -= rollout.luck[..., VALUE:] * np.array([1, -1], np.float32)
        if settings.sees_entities:  # a decision costs what the discount saves on a loss, so that delay gains nothing
            rewards -= (1 - settings.discount) * (rollout.sides[..., None] == sides)
        wins, losses, draws = outcomes == sides, outcomes == 1 - sides, outcomes == Outcome.DRAW
        return np.ascontiguousarray(rewards + wins - losses - settings.draw_cost * draws, np.float32)

    def train(self) -> None:
        settings, optimizer = self.settings, self.policy.optimizer
        self._update_learning_rate(optimizer)
        entropy_bonus = settings.entropy_bonus * _fading(self._left, 0.1)
        for _ in range(settings.epochs):
            order = torch.randperm(len(self._returns), generator=self._generator).to(self.device)
            for rows in map(self._learner.arranged, order.split(settings.minibatch)):
                batch, advantages = Appraisal(*(each[rows] for each in self._appraisal)), self._advantages[rows]
                log_probabilities, values, unlike_plain, neglect, presumption = self._learner.evaluate(rows)
                log_ratio = log_probabilities.gather(1, batch.taken[:, None])[:, 0] - batch.log_probabilities
                ratio = log_ratio.exp()
                clipped = ratio.clamp(1 - settings.clip_range, 1 + settings.clip_range)
                policy_loss = -torch.minimum(ratio * advantages, clipped * advantages).mean()
                pulls = self._pull * (settings.imitation * unlike_plain + settings.curiosity * neglect)
                pulls += settings.deference * presumption
                value_loss = functional.mse_loss(values, self._returns[rows])
                # exp() is far slower on numbers that underflow.
                entropy = -(log_probabilities.clamp(min=-30).exp() * log_probabilities).sum(dim=1).mean()
                optimizer.zero_grad()
                (policy_loss + 0.5 * value_loss - entropy_bonus * entropy + pulls).backward()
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
