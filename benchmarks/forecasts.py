"""How quick a forecast is, and how often its intervals hold the truth. Run by `make bench-forecasts`."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from quintain.agents.arena.players import PLAIN
from quintain.envs.files.toml import toml_text
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast.forecasting import answer
from quintain.evaluation.forecast.plan import FIRST_LOOK, Plan
from quintain.evaluation.forecast.watching import watch
from quintain.evaluation.solver import kernel
from quintain.evaluation.solver.solution import Solution

REPEATS, SEEDS = 5, 1000
FIRST_ANSWER, SHARE_OF_AN_AUDIT, COVERAGE = 2.0, 0.1, (0.92, 0.98)
FOUR_AGAINST_SIX = {
    "game": "fifth-edition",
    "units": [
        *({"side": "red", "class": name, "level": 3} for name in ("fighter", "cleric", "rogue", "wizard")),
        {"side": "blue", "monster": "ogre", "count": 2},
        {"side": "blue", "monster": "goblin", "count": 4},
    ],
}
BANS = ["hide", "menace", "guard", "drop", "pick-up", "prone", "stow", "ready", "knock-out", "evade"]


def corridor(rounds: int, base_wounds: int, blues_wounds: int) -> dict[str, Any]:
    units = [{"side": "red", "at": [0, 0]}, {"side": "blue", "at": [1, 0], "wounds": blues_wounds}]
    rules = {"base_wounds": base_wounds, "banned": BANS}
    return {"game": "trinakum", "map": "...", "rounds": rounds, "units": units, "house_rules": rules}


SOLVABLE: dict[str, dict[str, Any]] = {
    "an even corridor": corridor(6, 2, 0),
    "a corridor that often runs out of time": corridor(3, 2, 0),
    "a lopsided corridor": corridor(6, 2, 2),
    "a Triumvene duel": {
        "game": "triumvene",
        "map": "...",
        "rounds": 6,
        "units": [{"side": "red", "at": [0, 0], "manipulations": []}, {"side": "blue", "at": [2, 0]}],
        "house_rules": {"banned": ["sneak"]},
    },
}


def timed(*arguments: object) -> tuple[float, float]:
    """Seconds from a command's start to its first answer, and to its end."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "quintain", *map(str, arguments), "--out", folder]
        began, first = time.perf_counter(), None
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as running:
            for line in running.stderr or ():
                first = first or (time.perf_counter() - began if line.startswith("So far") else None)
        assert running.returncode == 0, command
        return first or float("inf"), time.perf_counter() - began


def first_answer() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.toml").write_text(toml_text(FOUR_AGAINST_SIX))
        timed("simulate", path)
        first, whole = map(statistics.median, zip(*(timed("simulate", path) for _ in range(REPEATS)), strict=True))
    print(f"Four against six, from the command's start: first answer {first:.2f} s, whole forecast {whole:.1f} s")
    return bool(first <= FIRST_ANSWER)


def share_of_an_audit(game: str) -> float:
    """Training only makes a quick audit longer, so it is timed with training only if that could matter."""
    timed("simulate", game)
    forecast = timed("simulate", game)[1]
    for options, how in ((["--no-train"], "without training"), ([], "with training")):
        audit = timed("audit", game, "--effort", "quick", *options)[1]
        print(f"{game}: forecast {forecast:.1f} s, quick audit {how} {audit:.0f} s: {forecast / audit:.3f}", flush=True)
        if forecast / audit <= SHARE_OF_AN_AUDIT:
            break
    return forecast / audit


def against_an_audit() -> bool:
    games = ("trinakum", "northern-realm", "triumvene", "steam-thieves")
    return max(map(share_of_an_audit, games)) <= SHARE_OF_AN_AUDIT


def exact_outcomes(solution: Solution) -> dict[str, float]:
    """When both sides play plainly, by letting the chances flow through the solver's graph."""
    graph, shares = solution._graph, solution._shares(PLAIN, 0)
    positions, actions, branches = graph.counts[[kernel.POSITIONS, kernel.ACTIONS, kernel.BRANCHES]]
    shares[graph.first_action[kernel.START]] = 1
    choosing = csr_array((shares, np.arange(actions), graph.first_action[: positions + 1]), (positions, actions))
    rolling = csr_array(
        (graph.chances[:branches], graph.successors[:branches], graph.first_branch[: actions + 1]), (actions, positions)
    )
    chances, ended = np.zeros(positions), np.zeros(kernel.ENDINGS)
    chances[kernel.START] = 1
    while chances.sum() > 1e-12:
        chances = chances @ choosing @ rolling
        ended += chances[: kernel.ENDINGS]
    return dict(zip(("wins", "losses", "draws"), ended.tolist(), strict=True))


def coverage() -> bool:
    """An outcome that turns up once or never in a run must be covered too often or far too seldom. Too often passes."""
    met = True
    for name, keys in SOLVABLE.items():
        scenario = scenario_from_dict(keys)
        truth = {key: chance for key, chance in exact_outcomes(Solution(scenario)).items() if chance > 1e-9}
        for games in (FIRST_LOOK, 2000):
            answers = [intervals(scenario, games, seed) for seed in range(SEEDS)]
            for key, chance in truth.items():
                share = sum(each[key][0] <= chance <= each[key][1] for each in answers) / SEEDS
                print(f"{name}, {games} fights: {key}, truly {chance:.2%}, covered {share:.1%}", flush=True)
                is_rare = games * min(chance, 1 - chance) < 2
                met &= share >= COVERAGE[0] and (share <= COVERAGE[1] or is_rare)
    return met


def intervals(scenario: Scenario, games: int, seed: int) -> Any:
    plan = Plan.checked("red", "plain", "plain", games, seed, 1)
    return answer(plan, watch(scenario, plan.seats(scenario), range(games), seed, plan.workers))["intervals"]


if __name__ == "__main__":
    parts = {"first": first_answer, "audit": against_an_audit, "coverage": coverage}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(0 if all(met) else "A target is missed.")
