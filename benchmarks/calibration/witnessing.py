"""Shows that each plant is there, by playing its witness: `python witnessing.py open-plants [PLANT ...]`."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from cases import read, scenario_of
from quintain import Fight
from quintain.agents.agent import open_agent
from quintain.agents.arena.bouts import BOTH_SIDES, RED, play_bout
from quintain.agents.arena.players import PLAIN
from quintain.envs.scenarios.scenario import Scenario

LEAST_GAIN, LEAST_RISE = 0.25, 0.20  # with the change, and over the same witness in the base
PLAIN_FIGHTS = 2000  # these are compiled, so they can be many
STEPS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}

Witness = Callable[[Fight], str | None]
Unit = dict[str, Any]
Place = Sequence[int]


def gap(one: Place, other: Place) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class View:
    """A fight as its actor finds it, for writing witnesses. `allies` and `foes` leave out the fallen."""

    def __init__(self, fight: Fight) -> None:
        saved = fight.to_dict()
        self.legal, self.rows = fight.legal(), saved["scenario"]["map"].split()
        self.units: list[Unit] = saved["units"]
        self.me = next(unit for unit in self.units if unit["id"] == fight.actor)
        standing = [unit for unit in self.units if unit.get("hp", 1) and unit.get("health", "up") == "up"]
        self.allies = [unit for unit in standing if unit["side"] == self.me["side"]]
        self.foes = [unit for unit in standing if unit["side"] != self.me["side"]]

    def first(self, *actions: str) -> str | None:
        return next((action for action in actions if action in self.legal), None)

    def on(self, verb: str, targets: Iterable[Unit]) -> str | None:
        """That verb, on the first of the targets for which it is legal."""
        return self.first(*(f"{verb} {unit['id']}" for unit in targets))

    def nearest_foe(self, place: Place) -> int:
        return min(gap(place, foe["at"]) for foe in self.foes)

    def step(self, cost: Callable[[Place], float]) -> str | None:
        """The step that lowers the cost most, if any does."""
        x, y = self.me["at"]
        costs = {f"move {way}": cost((x + dx, y + dy)) for way, (dx, dy) in STEPS.items()}
        better = [move for move in self.legal if move in costs and costs[move] < cost((x, y))]
        return min(better, key=costs.__getitem__, default=None)

    def toward(self, goal: Place) -> str | None:
        return self.step(lambda place: (place[0] - goal[0]) ** 2 + (place[1] - goal[1]) ** 2)


class _Witnessing:
    def __init__(self, scenario: Scenario, witness: Witness) -> None:
        self._witness, self._plain = witness, open_agent("plain", scenario, 0)

    def decide(self, fight: Fight) -> str:
        return self._witness(fight) or self._plain.decide(fight)


def witness_gain(scenario: Scenario, witness: Witness, blame: Sequence[str], fights: int = 200) -> float:
    """The witness's score against `plain`, less that of `plain` in the same seats without the planted option."""
    sides = BOTH_SIDES if scenario.mirrored else RED
    score = play_bout(scenario, _Witnessing(scenario, witness), PLAIN, sides, range(fights), 0).score
    without = [play_bout(scenario.banning(blame[0], s), PLAIN, PLAIN, (s,), range(PLAIN_FIGHTS), 0) for s in sides]
    return score - sum(bout.score for bout in without) / len(without)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="open-plants or aside-plants")
    parser.add_argument("plants", nargs="*", help="by default, all")
    parser.add_argument("--fights", type=int, default=200)
    arguments = parser.parse_args()
    stem = Path(arguments.file).stem
    file, witnesses = read(stem), import_module(f"{stem.removesuffix('-plants')}_witnesses")
    failed = False
    for name in arguments.plants or file["plants"]:
        plant = file["plants"][name]
        witness, base = getattr(witnesses, plant["witness"]), (file["defaults"], plant["base"])
        scenarios = scenario_of(name, *base, plant["change"]), scenario_of(name, *base)
        planted, clean = (witness_gain(each, witness, plant["blame"], arguments.fights) for each in scenarios)
        weak = planted < LEAST_GAIN or planted - clean < LEAST_RISE
        failed |= weak
        print(f"{name:20} {100 * planted:+4.0f} planted {100 * clean:+4.0f} base{'  TOO WEAK' * weak}", flush=True)
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
