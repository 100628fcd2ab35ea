"""The two kinds of network as PPO needs them: their parameters, and their view of a rollout's decisions."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policies.policy import ACTOR_LAYERS, CRITIC_LAYERS
from quintain.envs.engine.core import MAX_VERBS, MOST_THINGS
from quintain.envs.engine.entities import ActionColumn
from quintain.training.entity_network import ILLEGAL_LOGIT, Entities, Listed
from quintain.training.rollout_kernel import Rollout

GAINS = (2**0.5, 2**0.5, 0.01, 2**0.5, 2**0.5, 1)  # of each flat layer's first weights: the actor's, then the critic's
RARE = 0.001  # times a decision. A kind of action that comes up so often is half as rare as can be


class Appraisal(NamedTuple):
    """Of each decision in a rollout. An action is a column of what `evaluate` gives."""

    taken: Tensor
    log_probabilities: Tensor  # of that, when it was taken
    values: Tensor


class Evaluation(NamedTuple):
    """Of some decisions, by the network as it now is."""

    log_probabilities: Tensor  # of every action
    values: Tensor
    # Losses: how unlikely it is to do as `plain` would, to try each verb, and to agree with `plain` on rare actions.
    unlike_plain: Tensor | float = 0.0
    neglect: Tensor | float = 0.0
    presumption: Tensor | float = 0.0


class Learner(Protocol):
    def by_name(self) -> dict[str, Tensor]:
        """As a policy file names them."""

    def initialise(self, generator: torch.Generator) -> None: ...

    def take_in(self, rollout: Rollout) -> Appraisal: ...

    def arranged(self, rows: Tensor) -> Tensor:
        """The same decisions, in the order in which they are quickest to evaluate."""

    def evaluate(self, rows: Tensor) -> Evaluation: ...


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
        taken = _tensor(np.searchsorted(actions, rollout.actions.ravel()), device)
        log_probabilities, values = self._evaluate(self._seen, self._penalties)
        return Appraisal(taken, log_probabilities.gather(1, taken[:, None])[:, 0], values)

    def arranged(self, rows: Tensor) -> Tensor:
        return rows

    def evaluate(self, rows: Tensor) -> Evaluation:
        return Evaluation(*self._evaluate(self._seen.index_select(0, rows), self._penalties.index_select(0, rows)))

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
        self._overviews, self._plain = flat(rollout.observations), flat(rows.plain)
        self._units = _Lists(rows.units, rows.unit_counts, self._device)
        self._actions = _Lists(rows.actions, rows.action_counts, self._device)
        self._rarities = _rarities(self._actions, self._plain)
        return Appraisal(flat(rows.choices), flat(rows.log_probabilities), flat(rows.values))

    def arranged(self, rows: Tensor) -> Tensor:
        return rows[self._units.counts[rows].argsort(stable=True)]

    def evaluate(self, rows: Tensor) -> Evaluation:
        (actions, places), counts = self._actions.of(rows), self._actions.counts[rows]
        owners, unit_counts = actions.owners, self._units.counts[rows]
        lengths, repeats = unit_counts.unique_consecutive(return_counts=True)
        firsts, runs = unit_counts.cumsum(0) - unit_counts, list(zip(lengths.tolist(), repeats.tolist(), strict=True))
        seen = Entities(self._overviews.index_select(0, rows), self._units.of(rows)[0], actions, firsts, runs)
        logits, values = self._network(seen)
        width = int(counts.max())
        cells, blank = owners * width + places, logits.new_zeros(len(rows) * width)
        log_probabilities = (blank + ILLEGAL_LOGIT).index_copy(0, cells, logits).view(-1, width).log_softmax(dim=1)
        verbs = owners * MAX_VERBS + actions.rows[:, ActionColumn.VERB].long()
        by_verb = blank.index_copy(0, cells, 1 / torch.bincount(verbs)[verbs]).view(-1, width)
        neglect = -((by_verb * log_probabilities).sum(dim=1) / by_verb.sum(dim=1)).mean()
        unlike_plain = functional.nll_loss(log_probabilities, self._plain[rows])
        rarities = self._rarities[self._actions.firsts[rows][owners] + places]
        chances, is_plains = (
            log_probabilities.flatten()[cells].clamp(min=-30).exp(),
            places == self._plain[rows][owners],
        )
        presumption = functional.binary_cross_entropy(
            chances.clamp(max=1 - 1e-6), is_plains.float(), rarities, reduction="sum"
        )
        return Evaluation(log_probabilities, values, unlike_plain, neglect, presumption / len(rows))


def _rarities(actions: "_Lists", plain: Tensor) -> Tensor:
    """For each action on offer, from 0 if its kind often comes up to 1 if it hardly ever does.

    A kind is a verb with a thing. It comes up if `plain` chooses it or the game gives it some worth, and else gets 0.
    """
    comes_up = actions.rows[:, ActionColumn.WORTH] > 0
    comes_up[actions.firsts + plain] = True
    kinds = (actions.rows[:, ActionColumn.VERB] * (1 + MOST_THINGS) + 1 + actions.rows[:, ActionColumn.THING]).long()
    often = torch.bincount(kinds, comes_up.float())[kinds] / len(plain)
    return comes_up / (1 + (often / RARE) ** 2)


class _Lists:
    """A list of rows for each decision, kept end to end."""

    def __init__(self, by_slot: NDArray[Any], counts: NDArray[Any], device: torch.device) -> None:
        used = [rows[:count] for rows, count in zip(by_slot, counts.sum(axis=1), strict=True)]
        self.rows, self.counts = _tensor(np.concatenate(used), device), _tensor(counts.ravel(), device)
        self.firsts = self.counts.cumsum(0) - self.counts

    def of(self, decisions: Tensor) -> tuple[Listed, Tensor]:
        """Their rows, and each row's place in its own list."""
        counts = self.counts[decisions]
        owners = torch.repeat_interleave(counts)
        places = torch.arange(len(owners), device=owners.device) - (counts.cumsum(0) - counts)[owners]
        return Listed(self.rows.index_select(0, self.firsts[decisions][owners] + places), owners), places


def _tensor(array: NDArray[Any], device: torch.device) -> Tensor:
    return torch.from_numpy(array).to(device)
