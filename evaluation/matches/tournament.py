"""Every agent against every other, from both seats."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from quintain.agents.agent import open_agent
from quintain.agents.arena.workers import Workers
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import MAX_SEED, checked_seed, printable, whole_number
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.evaluation.matches.match import MAX_GAMES, play_match
from quintain.evaluation.stats.charts import heat_map
from quintain.evaluation.stats.intervals import Tally
from quintain.evaluation.stats.ratings import cycles, fit_ratings, nash_mixture, rating_intervals
from quintain.evaluation.stats.spreadsheets import csv_text

TOURNAMENT_FORMAT = 1
MOST_AGENTS = 40
JSON_FILE, PICTURE_FILE = "tournament.json", "heat-map.png"
RATINGS_FILE, PAIRINGS_FILE = "ratings.csv", "pairings.csv"
FILES = (JSON_FILE, RATINGS_FILE, PAIRINGS_FILE, PICTURE_FILE)


class Tournament:
    def __init__(self, scenario: Scenario, names: Sequence[str], games: int, seed: int) -> None:
        """Checks every argument, so that a mistake shows before any work is done."""
        if not 2 <= len(names) == len(set(names)) <= MOST_AGENTS:
            raise InputError(f"a tournament needs from 2 to {MOST_AGENTS} different agents")
        self._scenario, self._names, self._seed = scenario, [printable(name) for name in names], checked_seed(seed)
        self._agents = [open_agent(name, scenario) for name in names]
        self._games = -(-whole_number(games, 1, MAX_GAMES, "games") // 2) * 2  # as many from each seat

    def play(self, workers: Workers, on_progress: Callable[[float], None]) -> dict[str, Any]:
        pairs, results = list(combinations(range(len(self._agents)), 2)), {}
        for number, (one, other) in enumerate(pairs):
            seed = branch_seed(self._seed, number) & MAX_SEED
            first, second = self._agents[one], self._agents[other]
            results[one, other] = play_match(self._scenario, first, second, self._games, None, seed, workers)
            on_progress((number + 1) / len(pairs))
        return self._report(results)

    def _report(self, results: Mapping[tuple[int, int], dict[str, Any]]) -> dict[str, Any]:
        names, count = self._names, len(self._names)
        tallies = {pair: Tally(each["wins"], each["draws"], each["losses"]) for pair, each in results.items()}
        scores = np.full((count, count), 0.5)
        for (one, other), tally in tallies.items():
            scores[one, other], scores[other, one] = tally.score, 1 - tally.score
        ratings, shares = fit_ratings(self._games * scores * (1 - np.eye(count))), nash_mixture(scores)
        intervals, order = rating_intervals(tallies, count, self._seed), np.argsort(-ratings, kind="stable")
        agents = [
            {"name": name, "rating": float(rating), "interval": interval.tolist(), "nash": float(share)}
            for name, rating, interval, share in zip(names, ratings, intervals, shares, strict=True)
        ]
        pairings = [{"first": names[one], "second": names[other], **each} for (one, other), each in results.items()]
        return {
            **header(TOURNAMENT_FORMAT, self._scenario.game),
            "scenario": self._scenario.name,
            "setup": self._scenario.to_dict(),
            "seed": self._seed,
            "games": self._games,
            "agents": [agents[place] for place in order],
            "scores": scores[np.ix_(order, order)].tolist(),
            "pairings": pairings,
            "cycles": [[names[each] for each in circle] for circle in cycles(tallies, count)],
        }


def write_tournament(report: Mapping[str, Any], folder: Path) -> None:
    write_atomically(folder / JSON_FILE, json.dumps(report, indent=1) + "\n")
    rows = [[each["name"], each["rating"], *each["interval"], each["nash"]] for each in report["agents"]]
    write_atomically(folder / RATINGS_FILE, csv_text([["agent", "rating", "low", "high", "nash"], *rows]))
    keys = ["first", "second", "games", "wins", "draws", "losses", "score"]
    rows = [[*(each[key] for key in keys), *each["interval"]] for each in report["pairings"]]
    write_atomically(folder / PAIRINGS_FILE, csv_text([[*keys, "low", "high"], *rows]))
    names = [each["name"] for each in report["agents"]]
    title = f"{report['game']}: {report['scenario']}"
    write_atomically(folder / PICTURE_FILE, heat_map(names, report["scores"], title))
