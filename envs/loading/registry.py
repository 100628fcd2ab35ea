"""The games that ship with Quintain. Importing this loads none of them."""

GAMES = {
    "trinakum": "quintain.envs.games.trinakum.game",
    "northern-realm": "quintain.envs.games.northern_realm.game",
    "triumvene": "quintain.envs.games.triumvene.game",
    "steam-thieves": "quintain.envs.games.steam_thieves.game",
    "fifth-edition": "quintain.envs.games.fifth_edition.game",
}
VERSIONS = {"trinakum": 1, "northern-realm": 1, "triumvene": 1, "steam-thieves": 1, "fifth-edition": 1}
# The settings that undo each corrected rule. A fight that version 0.1.0 saved goes on under those that its game has.
UNCORRECTED = {"open_corners": True, "fallen_block": True, "pick_up_freely": True, "evade_outlasts_downed": True}
