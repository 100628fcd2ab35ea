"""The games that ship with Quintain. Importing this loads none of them."""

GAMES = {
    "trinakum": "quintain.envs.trinakum.game",
    "northern-realm": "quintain.envs.northern_realm.game",
    "triumvene": "quintain.envs.triumvene.game",
    "steam-thieves": "quintain.envs.steam_thieves.game",
}
VERSIONS = {"trinakum": 1, "northern-realm": 1, "triumvene": 1, "steam-thieves": 1}
