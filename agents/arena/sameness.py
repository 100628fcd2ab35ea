"""Digests by which two machines tell whether they would play a fight alike."""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.envs.spec.game import Game

ROOMS = ("envs", "agents", "evaluation")  # whose code a job can run


def library_digest() -> str:
    """Of Quintain's own source, which can change while its version does not. Each game has a digest of its own."""
    folders = [Path(folder) for room in ROOMS for folder in import_module(f"quintain.{room}").__path__]
    paths = [path for each in folders for path in each.rglob("*.py") if path.relative_to(each).parts[0] != "games"]
    return _digest(_contents(paths))


def game_digest(game: Game, sent: Sequence[tuple[str, bytes]]) -> str:
    """Of its rules as loaded, with all that they import, and of the files `sent` with it, or else those installed."""
    rules = fingerprint([*vars(game.rules).values(), game.verbs])
    return _digest([game.version, game.plain, rules, sent or _contents(_installed_files(game))])


def _installed_files(game: Game) -> list[Path]:
    """Each machine builds a scenario for itself, so the code and the tables that do so count as much as the rules."""
    policies = game.find_file("policies")
    data = [*game.scenarios.values(), *(policies.glob("*.safetensors") if policies else ())]
    module = sys.modules.get(game.module)
    if not (package := getattr(module, "__package__", None)):
        return data + [Path(file) for file in [getattr(module, "__file__", None)] if file]
    folders = map(Path, sys.modules[package].__path__)
    return data + [path for folder in folders for kind in ("*.py", "*.toml") for path in folder.rglob(kind)]


def _contents(paths: Iterable[Path]) -> list[tuple[str, bytes]]:
    """Neither where a machine keeps the files nor how it ends their lines makes a difference."""
    return sorted((path.name, path.read_bytes().replace(b"\r\n", b"\n")) for path in set(paths) if path.is_file())


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
