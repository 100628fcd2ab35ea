"""A game as one file of machine code, with the scenarios, units and bots that it offers."""

import sys
from collections.abc import Sequence
from typing import Any

from quintain.agents.policies.policy import Policy
from quintain.envs.scenarios.scenario import Scenario
from quintain.exporting.bot_program import BOTS
from quintain.exporting.fielding import fielding_of
from quintain.exporting.game_programs import input_program, rules_program
from quintain.exporting.linking import Target, link
from quintain.exporting.manifest import Manifest
from quintain.exporting.zig_source import zon
from quintain.serving.library import game_entry


class ExportedGame:
    def __init__(self, scenarios: Sequence[Scenario], policy: Policy | None = None, *, for_site: bool = False) -> None:
        """The first scenario is the default. `policy` takes the place of those that ship."""
        self.game, self.scenarios, manifest = scenarios[0].game, scenarios, Manifest(scenarios[0], policy)
        fielding, units = (None, []) if for_site else fielding_of(manifest, scenarios)
        self.takes_units = fielding is not None
        listing: dict[str, Any] = game_entry(scenarios[0], scenarios, manifest.levels()) | {"rules": []}
        self.entry: dict[str, Any] = listing | {"units": units}
        self._manifest = zon(manifest.whole(scenarios, fielding, listing) | {"has_board": for_site})
        self._blobs = bytes(manifest.blobs.content)

    def linked(self, name: str, target: Target) -> dict[str, bytes]:
        print(f"Building {self.game.name} for {target.zig}. This takes up to two minutes.", file=sys.stderr, flush=True)
        programs = (rules_program(self.game), input_program(self.game), BOTS)
        return link(name, target, programs, self._manifest, self._blobs)
