"""Every agent against every other, from both seats."""

import json
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from quintain.agents.agent import AgentLike, contender, name_of, open_agent
from quintain.agents.arena.workers import Workers
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import MAX_SEED, checked_seed, printable, shown, whole_number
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

Entrants = Sequence[AgentLike] | Mapping[str, AgentLike]


class Tournament:
    def __init__(self, scenario: Scenario, entrants: Entrants, games: int, seed: int, workers: Workers) -> None:
        """Checks every argument, so that a mistake shows before any work is done."""
        named = _by_name(entrants)
        if not 2 <= len(named) == len(entrants) <= MOST_AGENTS:
            raise InputError(f"a tournament needs from 2 to {MOST_AGENTS} different agents")
        self._scenario, self._names, self._seed = scenario, [printable(name) for name in named], checked_seed(seed)
        self._agents = [open_agent(each, scenario, called=name) for name, each in named.items()]
        self._workers = workers
        for name, agent in zip(self._names, self._agents, strict=True):
            workers.admit(contender(agent, scenario), name)
        self._games = -(-whole_number(games, 1, MAX_GAMES, "games") // 2) * 2  # as many from each seat

    def play(self, on_progress: Callable[[float], None]) -> dict[str, Any]:
        pairs, results = list(combinations(range(len(self._agents)), 2)), {}
        for number, (one, other) in enumerate(pairs):
            seed = branch_seed(self._seed, number) & MAX_SEED
            first, second = self._agents[one], self._agents[other]
            results[one, other] = play_match(self._scenario, first, second, self._games, None, seed, self._workers)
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


def _by_name(entrants: Entrants) -> dict[str, AgentLike]:
    """Objects of one class have one name, so all but the first are numbered."""
    if isinstance(entrants, Mapping):
        return {str(name): each for name, each in entrants.items()}
    if isinstance(entrants, str) or not isinstance(entrants, Sequence):
        raise InputError(f"the agents are a list, or a dict by name, not {shown(entrants)}")
    named, counts = {}, Counter[str]()
    for each in entrants:
        counts[name := name_of(each)] += not isinstance(each, str | os.PathLike)
        named[f"{name} {counts[name]}" if counts[name] > 1 else name] = each
    return named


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
