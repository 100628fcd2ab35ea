"""The games and the benchmark's tasks that ship with Quintain. Importing this loads none of them."""

from typing import NamedTuple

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


class Task(NamedTuple):
    """Its fights never change, which a test checks. If they must, it gets a new version."""

    game: str
    scenario: str
    rules: str
    side: str = "both"  # the learner's
    is_solved: bool = False
    tested_on: str = ""  # another scenario than the one for training
    policy: str = ""  # the file in policies/ that keeps its `trained`, once the game ships a newer one

    def options(self, *, testing: bool = False) -> dict[str, str]:
        """For `make_gym`."""
        scenario = self.tested_on if testing and self.tested_on else self.scenario
        seats = {"side": self.side, "opponent": "plain", "observation": "features"}
        return {"game": self.game, "scenario": scenario, "rules": self.rules, **seats}


TASKS = {
    "trinakum-corridor-v1": Task("trinakum", "corridor", "as-written", is_solved=True),
    "northern-realm-corridor-v1": Task("northern-realm", "corridor", "as-written", is_solved=True),
    "trinakum-duel-v1": Task("trinakum", "duel", "patched"),
    "steam-thieves-airship-v1": Task("steam-thieves", "airship", "patched", "red", policy="benchmark-v1"),
    "triumvene-heist-v1": Task("triumvene", "heist", "patched", "red"),
    "northern-realm-random-v1": Task(
        "northern-realm", "random", "patched", tested_on="random-test", policy="benchmark-v1"
    ),
    "trinakum-skirmish-v1": Task("trinakum", "skirmish", "patched"),
    "fifth-edition-party-v1": Task("fifth-edition", "party", "as-written", policy="benchmark-v1"),
}
