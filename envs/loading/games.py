"""Finds a game: one that ships with Quintain, one that a package installs, one in a file, or one defined here."""

import copyreg
import os
import uuid
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, cast

from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, shown
from quintain.envs.files.tracebacks import explain_error
from quintain.envs.loading.game_files import game_in_file, game_in_module
from quintain.envs.loading.registry import GAMES
from quintain.envs.spec.game import KNOWN_GAMES, Game

ENTRY_POINT_GROUP = "quintain.games"

GameLike = FilePath | Game

_pickled: dict[Game, str] = {}


def game_names() -> list[str]:
    return list(dict.fromkeys([*GAMES, *_installed()]))


def is_game_file(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and os.fsdecode(name).lower().endswith(".py")


def load_game(name: object) -> Game:
    """For what a caller passes as the game: the game itself, a name, or the path of a Python file, which is run."""
    if not isinstance(name, Game) and not is_game_file(name):
        return game_named(name)
    game = name if isinstance(name, Game) else game_in_file(Path(os.fsdecode(cast(FilePath, name))))
    if game.name in GAMES and game is not game_named(game.name):
        where = f"the game in {game.file}" if game.file else "the game"
        raise InputError(f"{where} needs a name of its own: {game.name} ships with Quintain")
    KNOWN_GAMES[game.name] = game
    return game


def game_named(name: object) -> Game:
    """For what a file says is its game. That never runs code from a path."""
    wanted = plain_name(name) if isinstance(name, str) else ""
    if wanted in GAMES:
        return game_in_module(import_module(GAMES[wanted]), wanted)
    if wanted in KNOWN_GAMES:
        return KNOWN_GAMES[wanted]
    hint = "For a game in a file, give that file's path as the game, and the scenario with --scenario"
    if is_game_file(name):
        raise InputError(f"a scenario names its game, and cannot load code such as {shown(name)}. {hint}")
    installed = _installed()
    try:
        point = installed[pick(name, [*GAMES, *installed, *KNOWN_GAMES], "game")]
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
    """A pickle can run any code already, so unlike a saved fight it brings its game's file or module."""
    if game.file:
        return load_game, (game.file,)
    token = _pickled.setdefault(game, uuid.uuid4().hex)
    return _unpickled, (game.name, game.module, token)


def _unpickled(name: str, module: str, token: str) -> Game:
    """In the process that pickled it, it is the same game, even if another has been defined under its name since."""
    if same := [game for game, each in _pickled.items() if each == token]:
        return same[0]
    if name not in KNOWN_GAMES:
        import_module(module)
    if name not in KNOWN_GAMES:
        raise InputError(f"this process has not defined {name}. Define it first, or keep it in a file of its own")
    return game_named(name)


copyreg.pickle(Game, _reduce)
