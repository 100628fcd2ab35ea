"""The network that sees entities, in torch. `agents/policies/entity_kernel.py` explains it, and runs it without."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from torch import Tensor, nn
from torch.nn import functional

from quintain.agents.policies.entity_kernel import DICE_ROWS, HEADS, STEP_KINDS, WIDEST
from quintain.agents.policies.entity_weights import SCORING, layer_shapes, table_shapes
from quintain.agents.policies.policy import ENTITY_WIDTHS
from quintain.envs.engine.core import DIRECTION_COUNT
from quintain.envs.engine.entities import STEP_COLUMNS, UNIT_COLUMNS, ActionColumn, UnitColumn
from quintain.envs.engine.jit.vectors import BLOCK
from quintain.envs.files.errors import InputError

ILLEGAL_LOGIT = -1e4
# The spread of each table's first values. A table that starts at 0 stays neutral for what training never meets.
SPREADS = {"value": 0.1, "numbers": 0.5, "verbs": 0.5, SCORING: 0.01}


class Listed(NamedTuple):
    """The rows of a batch of observations, end to end."""

    rows: Tensor
    owners: Tensor  # each row's observation


class Entities(NamedTuple):
    """A batch of observations. Neighbours with as many units form a run, which is worked out in one go."""

    overviews: Tensor
    units: Listed
    actions: Listed  # the legal ones
    first_units: Tensor  # each observation's first row
    runs: Sequence[tuple[int, int]]  # the units in each of a run's observations, and how many of those it has

    @classmethod
    def padded(cls, overviews: Tensor, units: Tensor, actions: Listed) -> "Entities":
        """From observations that all have as many rows of units."""
        numbers, each = torch.arange(units.shape[0], device=units.device), int(units.shape[1])
        listed = Listed(units.flatten(0, 1), numbers[:, None].expand(-1, each).flatten())
        return cls(overviews, listed, actions, each * numbers, [(each, -1)])


class EntityNetwork(nn.Module):
    def __init__(self, overview: int, figure: int, verbs: int, things: int, width: int) -> None:
        super().__init__()
        if width not in ENTITY_WIDTHS:
            raise InputError(
                f"the width of a network that sees entities is a multiple of {BLOCK} up to {WIDEST}, not {width}"
            )
        self._figure = figure
        shapes = layer_shapes(overview, figure, width)
        self.layers = nn.ModuleDict(
            {name: nn.utils.skip_init(nn.Linear, *shape[::-1]) for name, shape in shapes.items()}
        )
        tables = table_shapes(verbs, things)
        self.tables = nn.ParameterDict({name: torch.empty(shape) for name, shape in tables.items()})

    @torch.no_grad()
    def initialise(self, generator: torch.Generator | None = None) -> None:
        for name, each in self.by_name().items():
            if name.endswith(".weight"):
                gain = 1.0 if name.startswith(("heads", "pulls")) else 2**0.5
                each.copy_(nn.init.orthogonal_(torch.empty(each.shape), gain, generator=generator))
            else:
                each.copy_(SPREADS.get(name, 0.0) * torch.randn(each.shape, generator=generator))

    def by_name(self) -> dict[str, Tensor]:
        """As a policy file names them."""
        return {name.partition(".")[2]: each for name, each in self.named_parameters()}

    def forward(self, seen: Entities) -> tuple[Tensor, Tensor]:
        """A logit for each action, and a value for each observation."""
        own, steps = seen.units.rows.split([self._figure + UNIT_COLUMNS, STEP_COLUMNS], dim=1)
        own = own.contiguous()
        summaries = _weighted_sums(self._groups(own), self.layers["encoder"](own).relu_(), seen.runs, mean=True)
        joined = self.layers["joining"](torch.cat([seen.overviews, summaries.flatten(1)], dim=1)).relu_()
        query, focus, critic = self.layers["heads"](self.layers["context"](joined).relu_()).chunk(HEADS, dim=1)
        focused = self.layers["focus"](own).add_(focus.index_select(0, seen.units.owners)).relu_()
        pulls: Any = self.layers["pulls"]
        named, stepping = map(functional.linear, [focused] * 2, _parted(pulls.weight), _parted(pulls.bias))
        by_kind = [(STEP_KINDS * length, count) for length, count in seen.runs]
        toward = _weighted_sums(steps.reshape(-1, DIRECTION_COUNT), stepping.view(-1, BLOCK), by_kind)
        aims = torch.cat([query.new_zeros(1, BLOCK), named, toward.flatten(0, 1)])
        return self._score(seen, query, aims), critic.relu() @ self.tables["value"]

    def _groups(self, units: Tensor) -> Tensor:
        """Whether each unit is in each summary."""
        viewer, ally, foe, rank = (units[:, self._figure + column] for column in range(UnitColumn.RANK + 1))
        return torch.stack([viewer, ally, foe, foe * (rank == 1)], dim=1)

    def _score(self, seen: Entities, query: Tensor, aims: Tensor) -> Tensor:
        """`aims` has the pull on an action with no aim, then that on every unit, then those on the directions."""
        tables, (whole, numbers) = self.tables, seen.actions.rows.tensor_split([int(ActionColumn.WORTH)], dim=1)
        verb, dice, unit, direction, thing, tile = whole.long().unbind(dim=1)
        owners, first_direction = seen.actions.owners, 1 + seen.units.rows.shape[0]
        aim = torch.where(unit >= 0, 1 + seen.first_units[owners] + unit, 0)
        aim = torch.where(direction >= 0, first_direction + DIRECTION_COUNT * owners + direction, aim)
        hidden = torch.addmm(aims.index_select(0, aim), numbers, tables["numbers"])
        hidden += query.index_select(0, owners)
        hidden += (tables["dice"] + tables["verbs"][:, None]).flatten(0, 1).index_select(0, verb * DICE_ROWS + dice)
        hidden += tables["things"].flatten(0, 1).index_select(0, verb * tables["things"].shape[1] + 1 + thing)
        hidden += tables["tiles"].index_select(0, 1 + tile)
        return torch.sum(hidden.relu_() * tables[SCORING].index_select(0, verb), dim=1)


def _parted(pulls: Tensor) -> tuple[Tensor, ...]:
    """The layer's rows for an action that names a unit, and those for steps."""
    return pulls.split_with_sizes([BLOCK, STEP_KINDS * BLOCK])


def _weighted_sums(weights: Tensor, rows: Tensor, runs: Sequence[tuple[int, int]], mean: bool = False) -> Tensor:
    """For each observation and each column of weights, the sum of its rows."""
    sizes, sums = [length * count for length, count in runs], []
    parts = zip(weights.split(sizes), rows.split(sizes), strict=True) if len(runs) > 1 else [(weights, rows)]
    for (length, _), (shares, block) in zip(runs, parts, strict=True):
        shares = shares.reshape(-1, length, shares.shape[1]).transpose(1, 2)
        shares = shares / shares.sum(dim=2, keepdim=True).clamp(min=1) if mean else shares
        sums.append(shares @ block.reshape(-1, length, block.shape[1]))
    return torch.cat(sums)


class EntityPolicy(MaskableMultiInputActorCriticPolicy):
    """For MaskablePPO, on an environment made with observation="entities". `policy_kwargs` may give a `width`."""

    def __init__(self, observation_space: Any, *args: Any, width: int = 128, **kwargs: Any) -> None:
        if not isinstance(observation_space, spaces.Dict) or "units" not in observation_space.spaces:
            raise InputError('EntityPolicy needs an environment made with observation="entities"')
        self._width = width
        super().__init__(observation_space, *args, **kwargs)

    def _build(self, lr_schedule: Any) -> None:
        space: Any = self.observation_space
        figure, verbs = (
            space["units"].shape[1] - UNIT_COLUMNS - STEP_COLUMNS,
            1 + int(space["actions"].high[0, ActionColumn.VERB]),
        )
        things = 1 + int(space["actions"].high[0, ActionColumn.THING])
        self.network = EntityNetwork(space["observation"].shape[0], figure, verbs, things, self._width)
        self.network.initialise()
        # SB3 passes the outputs of its extractor on to these, and ours are the logits and the values already.
        self.mlp_extractor, self.action_net, self.value_net = _Parting(), nn.Identity(), nn.Identity()  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def extract_features(self, obs: Any, features_extractor: Any = None) -> Any:
        legal = obs["action_mask"] > 0
        owners, numbers = legal.nonzero(as_tuple=True)
        actions = Listed(obs["actions"][owners, numbers].float(), owners)
        seen = Entities.padded(obs["observation"].float(), obs["units"].float(), actions)
        logits, values = self.network(seen)
        return logits.new_full(legal.shape, ILLEGAL_LOGIT).index_put((owners, numbers), logits), values[:, None]

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        distribution = self._get_action_dist_from_latent(self.extract_features(obs)[0])
        distribution.apply_masking(action_masks)
        return distribution

    def predict_values(self, obs: Any) -> Any:
        return self.extract_features(obs)[1]

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return super()._get_constructor_parameters() | {"width": self._width}


class _Parting(nn.Module):
    def forward(self, both: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
        return both

    def forward_actor(self, logits: Tensor) -> Tensor:
        return logits

    def forward_critic(self, values: Tensor) -> Tensor:
        return values
