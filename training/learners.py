"""The two kinds of network as PPO needs them: their parameters, and their view of a rollout's decisions."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policies.policy import ACTOR_LAYERS, CRITIC_LAYERS
from quintain.training.entity_network import ILLEGAL_LOGIT, Entities
from quintain.training.rollout_kernel import Rollout

GAINS = (2**0.5, 2**0.5, 0.01, 2**0.5, 2**0.5, 1)  # of each flat layer's first weights: the actor's, then the critic's


class Appraisal(NamedTuple):
    """Of each decision in a rollout. An action is a column of what `evaluate` gives."""

    taken: Tensor
    log_probabilities: Tensor  # of that, when it was taken
    values: Tensor
    plain: Tensor  # what `plain` would have done


class Learner(Protocol):
    def by_name(self) -> dict[str, Tensor]:
        """As a policy file names them."""

    def initialise(self, generator: torch.Generator) -> None: ...

    def take_in(self, rollout: Rollout) -> Appraisal: ...

    def evaluate(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """For those decisions, the log-probability of every action, and the value."""


class FlatLearner:
    """It touches only the features and actions that the rollout used, which in a duel is under a third of them."""

    def __init__(self, policy: Any) -> None:
        trunks, self._device = policy.mlp_extractor, policy.device
        self._actor: list[Any] = [trunks.policy_net[0], trunks.policy_net[2], policy.action_net]
        self._critic: list[Any] = [trunks.value_net[0], trunks.value_net[2], policy.value_net]

    def by_name(self) -> dict[str, Tensor]:
        layers = zip((*ACTOR_LAYERS, *CRITIC_LAYERS), (*self._actor, *self._critic), strict=True)
        return {f"{name}.{part}": each for name, layer in layers for part, each in layer.named_parameters()}

    @torch.no_grad()
    def initialise(self, generator: torch.Generator) -> None:
        for layer, gain in zip((*self._actor, *self._critic), GAINS, strict=True):
            layer.weight.copy_(nn.init.orthogonal_(torch.empty(layer.weight.shape), gain, generator=generator))
            layer.bias.zero_()

    @torch.no_grad()
    def take_in(self, rollout: Rollout) -> Appraisal:
        count, device = rollout.actions.size, self._device
        observations, masks = rollout.observations.reshape(count, -1), rollout.masks.reshape(count, -1)
        features, actions = np.flatnonzero(observations.any(axis=0)), np.flatnonzero(masks.any(axis=0))
        self._features, self._actions = _tensor(features, device), _tensor(actions, device)
        self._seen = _tensor(observations, device).index_select(1, self._features)
        self._penalties = ILLEGAL_LOGIT * _tensor(~masks.take(actions, axis=1), device)
        taken, plain = (
            _tensor(np.searchsorted(actions, each.ravel()), device) for each in (rollout.actions, rollout.plain)
        )
        log_probabilities, values = self._evaluate(self._seen, self._penalties)
        return Appraisal(taken, log_probabilities.gather(1, taken[:, None])[:, 0], values, plain)

    def evaluate(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        return self._evaluate(self._seen.index_select(0, rows), self._penalties.index_select(0, rows))

    def _evaluate(self, observations: Tensor, penalties: Tensor) -> tuple[Tensor, Tensor]:
        def trunk(layers: list[Any]) -> Tensor:
            first = functional.linear(observations, layers[0].weight.index_select(1, self._features), layers[0].bias)
            return torch.relu_(layers[1](first.relu_()))

        head = self._actor[2]
        logits = functional.linear(trunk(self._actor), head.weight[self._actions], head.bias[self._actions])
        return torch.log_softmax(logits + penalties, dim=1), self._critic[2](trunk(self._critic))[:, 0]


class EntityLearner:
    """An action is its place in the menu. The kernel has kept its probability and the value, so neither is redone."""

    def __init__(self, policy: Any) -> None:
        self._network, self._device = policy.network, policy.device
        self.by_name, self.initialise = self._network.by_name, self._network.initialise

    def take_in(self, rollout: Rollout) -> Appraisal:
        def flat(array: NDArray[Any]) -> Tensor:
            return _tensor(array, self._device).flatten(0, 1)

        rows = rollout.rows
        used = zip(rows.actions, rows.action_counts.sum(axis=1), strict=True)
        self._actions = _tensor(np.concatenate([actions[:count] for actions, count in used]), self._device)
        self._overviews, self._units, self._counts = (
            flat(rollout.observations),
            flat(rows.units),
            flat(rows.action_counts),
        )
        self._firsts = self._counts.cumsum(0) - self._counts
        return Appraisal(flat(rows.choices), flat(rows.log_probabilities), flat(rows.values), flat(rollout.plain))

    def evaluate(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        counts = self._counts[rows]
        owners = torch.repeat_interleave(counts)
        places = torch.arange(len(owners), device=self._device) - (counts.cumsum(0) - counts)[owners]
        actions = self._actions.index_select(0, self._firsts[rows][owners] + places)
        seen = Entities(self._overviews.index_select(0, rows), self._units.index_select(0, rows), actions, owners)
        logits, values = self._network(seen)
        width = int(counts.max())
        menus = logits.new_full((len(rows) * width,), ILLEGAL_LOGIT).index_copy(0, owners * width + places, logits)
        return torch.log_softmax(menus.view(len(rows), width), dim=1), values


def _tensor(array: NDArray[Any], device: torch.device) -> Tensor:
    return torch.from_numpy(array).to(device)
