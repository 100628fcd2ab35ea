"""A replay made ready for a page: its frames, its graph of the chance of winning, and where it opens."""

import base64
import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quintain.agents.arena.kernel import play_seats
from quintain.agents.arena.players import PLAIN, line_up
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.position import Position
from quintain.envs.fights.replays import REPLAY_FORMAT, replay_steps
from quintain.envs.files.errors import QuintainError
from quintain.evaluation.pages.cast import namer
from quintain.evaluation.pages.document import Replay
from quintain.evaluation.pages.frames import frame_of, stage_of
from quintain.evaluation.pages.words import Entry

POINTS = 24  # on the graph
DECISIONS = 60_000  # for one graph, so that a long fight has fewer playouts
FEWEST_PLAYOUTS, MOST_PLAYOUTS = 24, 200

Point = tuple[int, float, float]  # a frame, and the shares of playouts from it that are won and drawn


@dataclass(frozen=True)
class Staged:
    packed: str  # JSON, gzipped, in base 64
    last: int
    opening: int
    watch: str
    chances: Sequence[Point]  # none if the game is not at hand


def stage(replay: Replay) -> Staged | None:
    """None if it has no frames and its game is not at hand."""
    fight, chances = replay.fight, list[Point]()
    try:
        fight, chances = _played(fight, SIDES.index(replay.side), replay.opening)
    except QuintainError:
        if "frames" not in fight:
            return None
    opening, watch = replay.opening or 0, replay.watch
    if replay.opening is None and (swing := _swing(chances)):
        opening, way = swing
        watch = f"{watch} It opens just before the largest {way} in the chances of {replay.whose}.".strip()
    data = json.dumps(_drawn(fight), separators=(",", ":")).encode()
    return Staged(
        base64.b64encode(gzip.compress(data, mtime=0)).decode(), len(fight["frames"]) - 1, opening, watch, chances
    )


def _drawn(fight: Entry) -> Entry:
    named = namer(fight["units"])
    units = [{**unit, "name": named(unit["name"])} for unit in fight["units"]]
    frames = [
        {**frame, "headline": named(frame["headline"]), "events": list(map(named, frame["events"]))}
        for frame in fight["frames"]
    ]
    return {**{key: fight.get(key) for key in ("map", "tiles", "plan")}, "units": units, "frames": frames}


def _played(fight: Entry, side: int, opening: int | None) -> tuple[Entry, list[Point]]:
    saved = fight
    if "frames" in fight:
        actions = [frame["action"].rpartition(": ")[2] for frame in fight["frames"][1:]]
        saved = {**fight["start"], "format": REPLAY_FORMAT, "start": fight["start"], "actions": actions}
    last = len(saved.get("actions", ()))
    marked = {round(last * point / POINTS) for point in range(POINTS + 1)} | {(opening or 1) - 1, opening or 0}
    count = min(max(2 * DECISIONS // (POINTS * max(1, last)), FEWEST_PLAYOUTS), MOST_PLAYOUTS)
    frames, chances, playouts = [], [], None
    for number, (position, action, events) in enumerate(replay_steps(saved)):
        frames += [] if "frames" in fight else [frame_of(position, action, events)]
        playouts = playouts or _Playouts(position, count)
        chances += [(number, *playouts.chances(position, side))] if number in marked else []
    return fight if "frames" in fight else {**stage_of(position.scenario), "frames": frames}, chances


class _Playouts:
    """Its copies of a position are made once, since that takes longer than playing a short fight."""

    def __init__(self, position: Position, count: int) -> None:
        self._copies, self._lineup = [position.copy() for _ in range(count)], line_up(position.scenario, [PLAIN])
        self._seeds = [(branch_seed(0, 2 * number), branch_seed(0, 2 * number + 1)) for number in range(count)]

    def chances(self, position: Position, side: int) -> tuple[float, float]:
        """Of a win and of a draw, if both sides played the ordinary way from here on."""
        for copy, seeds in zip(self._copies, self._seeds, strict=True):
            copy.memory[:] = position.memory
            copy.state.generator, copy.scratchpad.agent_generator = seeds
        states = np.array([copy.address for copy in self._copies], np.int64)
        play_seats(states, self._lineup, np.zeros((len(states), 2), np.int64))
        outcomes = [copy.state.outcome for copy in self._copies]
        wins, losses = outcomes.count(side), outcomes.count(1 - side)
        return wins / len(states), 1 - (wins + losses) / len(states)


def _swing(chances: Sequence[Point]) -> tuple[int, str] | None:
    moves = [(after[1] + after[2] / 2 - before[1] - before[2] / 2, before[0]) for before, after in pairwise(chances)]
    change, frame = max(moves, key=lambda move: abs(move[0]), default=(0, 0))
    return (frame, "rise" if change > 0 else "fall") if abs(change) > 0.05 else None
