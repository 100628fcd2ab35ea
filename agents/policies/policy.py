"""A trained network, and its file. Playing one needs no torch."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from quintain.agents.policies.activation import ACTIVATION, check_activation
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.spec.actions import table_rows
from quintain.envs.spec.game import Game
from quintain.envs.spec.headers import check_header, header

POLICY_FORMAT = 1
MAX_WIDTH = 2048
ACTOR_LAYERS = ("actor.0", "actor.1", "actor.2")
CRITIC_LAYERS = ("critic.0", "critic.1", "critic.2")


@dataclass(frozen=True, eq=False)
class Policy:
    """An actor and a critic, each with two ReLU layers, from the game's features. Weights are outputs by inputs."""

    game: Game
    tensors: Mapping[str, Floats]
    provenance: Mapping[str, Any] = field(default_factory=dict)

    @property
    def width(self) -> int:
        return len(self.tensors["actor.0.bias"])

    @cached_property
    def packed(self) -> Floats:
        """The actor, in the order in which `follow_network` reads it."""
        return self._pack(ACTOR_LAYERS)

    @cached_property
    def packed_critic(self) -> Floats:
        return self._pack(CRITIC_LAYERS)

    def _pack(self, layers: tuple[str, ...]) -> Floats:
        first, second, last = ((self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]) for name in layers)
        parts = [first[0].T, first[1], second[0].T, second[1], np.column_stack(last)]
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    def forward(self, features: Floats, layers: tuple[str, ...] = ACTOR_LAYERS) -> Floats:
        """The logits, or with the critic's layers the value, for one observation or a batch."""
        for name in layers:
            features = features @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]
            features = features if name == layers[-1] else np.maximum(features, 0)
        return features

    def sharpened(self, factor: float) -> "Policy":
        """One that keeps more closely to its likeliest actions."""
        last = {name: factor * each for name, each in self.tensors.items() if name.startswith(ACTOR_LAYERS[-1])}
        return Policy(self.game, {**self.tensors, **last}, self.provenance)

    def save(self, path: Path) -> None:
        write_atomically(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        return _packed({**header(POLICY_FORMAT, self.game), **ACTIVATION, "provenance": self.provenance}, self.tensors)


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
    width = np.size(tensors.get("actor.0.bias", ()))
    if not 0 < width <= MAX_WIDTH or {name: tensor.shape for name, tensor in tensors.items()} != _shapes(game, width):
        raise InputError(f"{source} does not fit the features and actions of {game.name} version {game.version}")
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise InputError(f"{source} holds weights that are not finite numbers")
    return Policy(game, {name: tensor.astype(np.float32) for name, tensor in tensors.items()}, provenance)


def _shapes(game: Game, width: int) -> dict[str, tuple[int, ...]]:
    features, actions = size_of(game.rules.feature_record) // 4, len(list(table_rows(game.verbs, game.portable)))
    shapes: dict[str, tuple[int, ...]] = {}
    for layers, outputs in ((ACTOR_LAYERS, actions), (CRITIC_LAYERS, 1)):
        for name, shape in zip(layers, [(width, features), (width, width), (outputs, width)], strict=True):
            shapes[f"{name}.weight"], shapes[f"{name}.bias"] = shape, shape[:1]
    return shapes
