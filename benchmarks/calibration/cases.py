"""The planted exploits and the clean scenarios, and what is truly so in each."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from quintain.agents.arena.bouts import BOTH_SIDES, play_bout, side_number, sides_for
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.tuning import Thresholds
from quintain.evaluation.solver.solution import Solution

HERE = Path(__file__).parent
WITNESS_FIGHTS = 2000
Table = Mapping[str, Any]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((HERE / f"{name}.toml").read_text(encoding="utf-8"))


def overlaid(table: Table, change: Table) -> dict[str, Any]:
    inner = {key: overlaid(table[key], value) for key, value in change.items() if isinstance(table.get(key), dict)}
    return {**table, **change, **inner}


def scenario_of(name: str, *tables: Table) -> Scenario:
    data: dict[str, Any] = {"name": name}
    for table in tables:
        data = overlaid(data, table)
    if (file := HERE / f"{data['game']}.py").is_file():
        load_game(file)
    each = data.pop("each", [])
    return scenario_from_dict({"units": [{"side": side, **unit} for unit in each for side in ("red", "blue")], **data})


def witness_gain(scenario: Scenario, plant: Table) -> float:
    """What the witness gains over `plain` without the planted option."""
    witness, fights = read_tactic(scenario, plant["witness"], "the witness"), range(WITNESS_FIGHTS)
    if not scenario.mirrored:
        without = play_bout(scenario.banning(plant["name"], 0), PLAIN, PLAIN, (0,), fights, 0)
        return play_bout(scenario, witness, PLAIN, (0,), fights, 0).score - without.score
    seats = [play_bout(scenario.banning(plant["name"], 1 - s), witness, PLAIN, (s,), fights, 0) for s in BOTH_SIDES]
    return sum(bout.score for bout in seats) / 2 - 0.5


@cache
def solved(scenario: Scenario) -> Solution:
    return Solution(scenario)


def shortfall(scenario: Scenario, lines: list[str], side: str, folder: Path) -> float:
    """Of a tactic against its exact best reply, from perfect play.

    The solver has no such reply to a tactic with a memory. That meets the perfect player, which understates it.
    """
    if lines and not (tactic := read_tactic(scenario, "\n".join(lines), "the tactic")).is_positional:
        sides, solution = sides_for(side_number(side)), solved(scenario)
        perfect = fmean(1 - solution.value if each else solution.value for each in sides)
        return perfect - play_bout(scenario, tactic, solution, sides, range(WITNESS_FIGHTS), 0).score
    (file := folder / "judged.tactic").write_text("\n".join(lines), encoding="utf-8")
    exact = solved(scenario).exploitability(file if lines else "plain")
    return float((exact if side == "both" else exact["by_side"][side])["exploitability"])


def is_there(finding: Table, audited: Scenario, folder: Path) -> bool:
    """By exact solution. No clean game has a burst, a loop, a stalemate or a best build."""
    limits, scenario, kind = Thresholds(), audited, finding["kind"]
    for name in finding["banned"]:
        scenario = _banning(scenario, name, None)
    if kind in ("dominant-tactic", "shallow"):
        return shortfall(scenario, finding["tactic"], finding["side"], folder) <= limits.margin
    if kind == "seat-advantage":
        lead = solved(scenario.changed({"red_starts": True})).value - 0.5
        return abs(lead) > limits.seat_advantage and (lead > 0) == (finding["measure"]["value"] > 0.5)
    if kind in ("dominant-option", "dominated-option", "dead-option"):
        sides = [side for side, name in enumerate(("red", "blue")) if finding["side"] in (name, "both")]
        losses = [solved(scenario).value - solved(_banning(scenario, finding["subject"], side)).value for side in sides]
        cost = sum(map(abs, losses)) / len(losses)
        return cost >= limits.dominant_option if kind == "dominant-option" else cost < limits.dead_option
    return False


_banning = cache(Scenario.banning)
