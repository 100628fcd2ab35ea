"""The format number and the game's version, which every file carries."""

from collections.abc import Mapping
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown, whole_number
from quintain.envs.spec.game import Game


def header(file_format: int, game: Game) -> dict[str, Any]:
    """What every file that Quintain writes begins with."""
    return {"format": file_format, "game": game.name, "game_version": game.version}


def check_header(data: Mapping[str, Any], file_format: int, game: Game, source: str) -> None:
    if data.get("game") != game.name:
        raise InputError(f"{source} is for the game {shown(data.get('game'))}, not for {game.name}")
    for key, latest in (("format", file_format), ("game_version", game.version)):
        if (found := whole_number(data.get(key), 1, 10**6, f"{source}: {key}")) > latest:
            raise InputError(f"{source} has {key} {found}, and this Quintain reads up to {latest}. Upgrade Quintain")
