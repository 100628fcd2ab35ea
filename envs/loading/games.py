"""Finds a game: one that ships with Quintain, one that a package installs, or one in a file."""

import copyreg
import os
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, shown
from quintain.envs.files.tracebacks import explain_error
from quintain.envs.loading.game_files import game_in_file, game_in_module
from quintain.envs.loading.registry import GAMES
from quintain.envs.spec.game import Game

ENTRY_POINT_GROUP = "quintain.games"

_from_files: dict[str, Game] = {}  # so that their scenarios and saved fights can name them


def game_names() -> list[str]:
    return list(dict.fromkeys([*GAMES, *_installed()]))


def is_game_file(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and os.fsdecode(name).lower().endswith(".py")


def load_game(name: object) -> Game:
    """For what a caller passes as the game: a name, or the path of a Python file, which is run."""
    if not isinstance(name, str | os.PathLike) or not is_game_file(name):
        return game_named(name)
    game = game_in_file(Path(name))
    if game.name in GAMES:
        raise InputError(f"the game in {name} needs a name of its own: {game.name} ships with Quintain")
    _from_files[game.name] = game
    return game


def game_named(name: object) -> Game:
    """For what a file says is its game. That never runs code from a path."""
    wanted = plain_name(name) if isinstance(name, str) else ""
    if wanted in GAMES:
        return game_in_module(import_module(GAMES[wanted]), wanted)
    if wanted in _from_files:
        return _from_files[wanted]
    hint = "For a game in a file, give that file's path as the game, and the scenario with --scenario"
    if is_game_file(name):
        raise InputError(f"a scenario names its game, and cannot load code such as {shown(name)}. {hint}")
    installed = _installed()
    try:
        point = installed[pick(name, [*GAMES, *installed, *_from_files], "game")]
    except InputError as error:
        raise InputError(f"{error}{'' if str(error).endswith('?') else f'. {hint}'}") from None
    return _from_package(point)


def _installed() -> dict[str, EntryPoint]:
    return {plain_name(point.name): point for point in entry_points(group=ENTRY_POINT_GROUP)}


def _from_package(point: EntryPoint) -> Game:
    try:
        found = point.load()
    except Exception as error:
        raise InputError(f"the installed game {point.name} cannot be loaded.\n{explain_error(error)}") from None
    game = game_in_module(found, point.value)
    if game.name != plain_name(point.name):
        raise InputError(f"the entry point {point.name} holds a game called {game.name}. Give them the same name")
    return game


def _reduce(game: Game) -> tuple[Any, ...]:
    """A pickle can run any code already, so unlike a saved fight it brings its game's file."""
    return load_game, (game.file or game.name,)


copyreg.pickle(Game, _reduce)
