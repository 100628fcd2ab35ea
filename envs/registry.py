"""The games that ship with Quintain."""

from importlib import import_module

from quintain.envs.game import Game
from quintain.envs.names import pick

GAMES = {
    "trinakum": "quintain.envs.trinakum.game",
    "northern-realm": "quintain.envs.northern_realm.game",
    "triumvene": "quintain.envs.triumvene.game",
}


def load_game(name: object) -> Game:
    game: Game = import_module(GAMES[pick(name, GAMES, "game")]).GAME
    return game
