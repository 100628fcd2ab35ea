"""A trained network, and its file. Playing one needs no torch."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from quintain.agents.policies.activation import ACTIVATION, check_activation
from quintain.agents.policies.entity_kernel import WIDEST
from quintain.agents.policies.entity_weights import SCORING, entity_shapes, packed_entities
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.engine.jit.vectors import BLOCK
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.spec.actions import table_rows
from quintain.envs.spec.game import Game
from quintain.envs.spec.headers import check_header, header
from quintain.envs.spec.rows import row_widths, things_told_apart

POLICY_FORMAT = 2  # which a network that sees entities needs. A flat one is still written in format 1
NETWORKS = FLAT, ENTITIES = "flat", "entities"
MAX_WIDTH = 2048
ENTITY_WIDTHS = range(BLOCK, WIDEST + 1, BLOCK)
ACTOR_LAYERS = ("actor.0", "actor.1", "actor.2")
CRITIC_LAYERS = ("critic.0", "critic.1", "critic.2")


def aligned(parts: Sequence[Floats]) -> Floats:
    """End to end, from the start of a line of the processor's cache, where a network runs about a tenth faster."""
    size = sum(map(len, parts))
    room = np.empty(size + BLOCK, np.float32)
    start = -room.ctypes.data // room.itemsize % BLOCK
    return np.concatenate(parts, out=room[start : start + size])


@dataclass(frozen=True, eq=False)
class Policy:
    """A network that sees entities, or a flat one: an actor and a critic that each have two ReLU layers."""

    game: Game
    tensors: Mapping[str, Floats]
    provenance: Mapping[str, Any] = field(default_factory=dict)
    # Added to the logit of a verb with a thing, or with NOTHING. Only with entities, and never saved or trained.
    urges: Mapping[tuple[int, int], float] = field(default_factory=dict)

    @property
    def sees_entities(self) -> bool:
        return SCORING in self.tensors

    @property
    def network(self) -> str:
        return ENTITIES if self.sees_entities else FLAT

    @property
    def width(self) -> int:
        return np.size(self.tensors.get("context.bias" if self.sees_entities else "actor.0.bias", ()))

    @property
    def lead_weight(self) -> float:
        """Its critic foresees the result plus this much of the lead that is still to be gained."""
        return float(self.provenance.get("lead_weight", 1.0))

    @cached_property
    def packed(self) -> Floats:
        """In the order in which its kernel reads it. Of a flat network, only the actor."""
        return aligned([packed_entities(self.tensors, self.urges) if self.sees_entities else self._pack(ACTOR_LAYERS)])

    @cached_property
    def packed_critic(self) -> Floats:
        return self._pack(CRITIC_LAYERS)

    def _pack(self, layers: tuple[str, ...]) -> Floats:
        first, second, last = ((self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]) for name in layers)
        parts = [first[0].T, first[1], second[0].T, second[1], np.column_stack(last)]
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    def forward(self, features: Floats, layers: tuple[str, ...] = ACTOR_LAYERS) -> Floats:
        """A flat network's logits, or with the critic's layers the value, for one observation or a batch."""
        for name in layers:
            features = features @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]
            features = features if name == layers[-1] else np.maximum(features, 0)
        return features

    def sharpened(self, factor: float) -> "Policy":
        """One that keeps more closely to its likeliest actions."""
        last = {
            name: factor * each for name, each in self.tensors.items() if name.startswith((ACTOR_LAYERS[-1], SCORING))
        }
        return replace(self, tensors={**self.tensors, **last})

    def save(self, path: Path) -> None:
        write_atomically(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        top = header(POLICY_FORMAT if self.sees_entities else 1, self.game)
        return _packed({**top, **ACTIVATION, "provenance": self.provenance}, self.tensors)


def save_tensors(path: Path, about: Mapping[str, Any], tensors: Mapping[str, Floats]) -> None:
    write_atomically(path, _packed(about, tensors))


def _packed(about: Mapping[str, Any], tensors: Mapping[str, Floats]) -> bytes:
    return safetensors.numpy.save(dict(tensors), {"quintain": json.dumps(about)})


@contextmanager
def open_tensors(path: Path, what: str) -> Iterator[tuple[Any, dict[str, Floats]]]:
    """What `save_tensors` wrote. If the block cannot make sense of it, the file is blamed."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})["quintain"])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (it is no dict)
        yield about, tensors
    except InputError:
        raise
    except (OSError, LookupError, TypeError, ValueError, AttributeError, safetensors.SafetensorError) as error:
        raise InputError(f"{path} is not a Quintain {what}, or is damaged ({error})") from None


def load_policy(path: Path, game: Game) -> Policy:
    with open_tensors(path, "policy") as (about, tensors):
        return stored_policy(game, about, tensors, str(path))


def stored_policy(game: Game, about: Mapping[str, Any], tensors: Mapping[str, Floats], source: str) -> Policy:
    check_header(about, POLICY_FORMAT, game, source)
    check_activation(about, source)
    return checked_policy(game, tensors, about.get("provenance", {}), source)


def checked_policy(game: Game, tensors: Mapping[str, Floats], provenance: Mapping[str, Any], source: str) -> Policy:
    if {name: tensor.shape for name, tensor in tensors.items()} != _shapes(Policy(game, tensors)):
        raise InputError(f"{source} does not fit the features and actions of {game.name} version {game.version}")
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise InputError(f"{source} holds weights that are not finite numbers")
    return Policy(game, {name: tensor.astype(np.float32) for name, tensor in tensors.items()}, provenance)


def _shapes(policy: Policy) -> dict[str, tuple[int, ...]] | None:
    """Those that a policy of its kind and width has. None if there is no such width."""
    game, width = policy.game, policy.width
    if policy.sees_entities:
        sizes = (*row_widths(game), len(game.verbs), things_told_apart(game))
        return entity_shapes(*sizes, width) if width in ENTITY_WIDTHS else None
    return flat_shapes(game, width) if 0 < width <= MAX_WIDTH else None


def flat_shapes(game: Game, width: int) -> dict[str, tuple[int, ...]]:
    features, actions = size_of(game.rules.feature_record) // 4, len(list(table_rows(game.verbs, game.portable)))
    shapes: dict[str, tuple[int, ...]] = {}
    for layers, outputs in ((ACTOR_LAYERS, actions), (CRITIC_LAYERS, 1)):
        for name, shape in zip(layers, [(width, features), (width, width), (outputs, width)], strict=True):
            shapes[f"{name}.weight"], shapes[f"{name}.bias"] = shape, shape[:1]
    return shapes
