"""What each member of a party has lost or spent so far, on each of many days."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Longs
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Fate, Request
from quintain.envs.files.errors import BrokenGame
from quintain.envs.files.tracebacks import blaming
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast.kernel import Shorts
from quintain.evaluation.forecast.resources import cells_named, opening_of
from quintain.evaluation.forecast.watching import own_units, unit_place
from quintain.evaluation.pages.cast import species


def identities(scenario: Scenario, side: int) -> dict[str, str]:
    """Who each of the party's ids is, from one file to another. Wizard is Wizard 1, and a nameless scout is scout 1."""
    found, seen, units = {}, Counter[str](), scenario.to_dict()["units"]
    for unit in own_units(scenario, side):
        member, kind = scenario.members[unit], species(units[unit]) or "unit"
        seen[kind.casefold()] += 1
        number = re.search(r"[ _](\d+)$", member.name) if member.name.startswith(kind) else None
        found[member.id] = f"{kind.casefold()} {number[1] if number else seen[kind.casefold()]}"
    return found


class Slate:
    """Where the party's lasting numbers lie in one scenario's positions."""

    def __init__(self, scenario: Scenario, side: int, fields: list[str], who: Mapping[str, str]) -> None:
        self.scenario, self.party, self.who = scenario, own_units(scenario, side), who
        cells = [(unit, cell) for unit in self.party for cell in cells_named(scenario, fields)]
        self.keys = [(who[scenario.ids[unit]], cell.path, cell.key) for unit, cell in cells]
        self.places = np.array([unit_place(scenario, unit) + cell.place for unit, cell in cells], np.int64)
        self.fresh = opening_of(scenario)[1][self.places].astype(np.int64)
        self.low, self.high = ([getattr(cell.field, end) for _, cell in cells] for end in ("low", "high"))


class Wear:
    """It is kept by identity, and as the change from a fresh unit, so that the files can differ."""

    def __init__(self, days: int) -> None:
        self._changes: dict[tuple[str, str, str], Longs] = defaultdict(lambda: np.zeros(days, np.int64))
        self.dead: dict[str, Flags] = defaultdict(lambda: np.zeros(days, np.bool_))

    def values(self, slate: Slate, days: Longs) -> Shorts:
        changes = np.array([self._changes[key][days] for key in slate.keys], np.int64).reshape(-1, len(days))
        values: Shorts = np.clip(slate.fresh + changes.T, slate.low, slate.high).astype(np.int16)
        return values

    def keep(self, slate: Slate, days: Longs, values: Shorts) -> None:
        for column, key in enumerate(slate.keys):
            self._changes[key][days] = values[:, column] - slate.fresh[column]

    def recover(self, slate: Slate, days: Longs, rests: Sequence[str], seed: int) -> Flags:
        """Lets the living recover as the game says. Returns, by day and member, who can then fight."""
        scenario, values = slate.scenario, self.values(slate, days)
        game, names = scenario.game, [slate.who[scenario.ids[unit]] for unit in slate.party]
        (position, numbers), (fresh, opening) = opening_of(scenario), opening_of(scenario)
        able = ~np.array([self.dead[name][days] for name in names]).T
        steps = (rests or [""]) if game.forecasting.recover else []
        with blaming(game.name):
            for row, day in enumerate(days.tolist()):
                numbers[:] = opening
                numbers[slate.places], position.state.generator = values[row], branch_seed(seed, day)
                for column in np.flatnonzero(able[row]).tolist():
                    unit = slate.party[column]
                    for rest in steps:
                        assert game.forecasting.recover
                        units = position.state.units[unit], fresh.state.units[unit]
                        game.forecasting.recover(position.state, scenario.setup, *units, rest)
                    is_spent = position.ask(Request.VIGOUR, unit) <= game.out_vigour < fresh.ask(Request.VIGOUR, unit)
                    able[row, column] = position.ask(Request.FATE, unit) == Fate.STANDING and not is_spent
                values[row] = numbers[slate.places]
        for column in np.flatnonzero(((values < slate.low) | (values > slate.high)).any(axis=0)).tolist():
            limits = f"{slate.low[column]} to {slate.high[column]}"
            raise BrokenGame(f"the recover of {game.name} leaves {slate.keys[column][1]} outside its range, {limits}")
        self.keep(slate, days, values)
        return able
