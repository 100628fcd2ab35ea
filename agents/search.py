"""The `search` agent: its budget, its guide, and the memory for its tree."""

import re
import time
from dataclasses import dataclass

import numpy as np

from quintain.agents.players import PLAIN, Player, line_up
from quintain.agents.policy import Policy
from quintain.agents.search_kernel import Tree, simulate
from quintain.envs.engine.core import MAX_CHOICES
from quintain.envs.engine.dice import whim
from quintain.envs.errors import InputError
from quintain.envs.names import shown, whole_number
from quintain.envs.position import Position

DEFAULT_SIMULATIONS = 1000
MOST_SIMULATIONS, MOST_MILLISECONDS = 10_000_000, 600_000
MOST_NODES, EDGES_A_NODE, DEPTH = 500_000, 16, 64
NODES_A_MILLISECOND = 200  # more than any machine makes
FIRST_STRETCH = 4  # simulations, before the clock is first read


@dataclass(frozen=True, eq=False)
class Searcher:
    """It keeps nothing between decisions, so threads can share it."""

    simulations: int = DEFAULT_SIMULATIONS
    milliseconds: int = 0  # if given, it searches until then instead
    guide: Player = PLAIN
    foe: Player | None = None  # if it is known

    def choose(self, position: Position) -> int:
        """A place in the menu."""
        deadline = time.perf_counter() + self.milliseconds / 1000
        most = min(NODES_A_MILLISECOND * self.milliseconds, MOST_SIMULATIONS) or self.simulations
        scratch = Position(position.scenario)
        lineup = line_up(position.scenario, [self.guide, self.guide if self.foe is None else self.foe])
        tree, seed = self._tree(most), int(whim(position.desk) * 2**53)

        def run(simulations: int) -> int:
            return simulate(position.address, scratch.address, lineup, tree, seed, simulations)

        if not self.milliseconds:
            return run(self.simulations)
        began, done, choice = time.perf_counter(), FIRST_STRETCH, run(FIRST_STRETCH)
        while (
            done < most and (stretch := int(done * (deadline - (now := time.perf_counter())) / (now - began) / 2)) > 0
        ):
            stretch = min(stretch, 8 * done)
            done, choice = done + stretch, run(stretch)
        return choice

    def _tree(self, simulations: int) -> Tree:
        nodes = min(simulations, MOST_NODES) + 1
        return Tree(
            table=np.zeros((2 * nodes + 1, 2), np.int64),
            edges=np.empty((EDGES_A_NODE * nodes + MAX_CHOICES, 4), np.float32),
            baseline=np.empty(simulations, np.float32),
            path=np.empty((DEPTH, 2), np.int64),
            counts=np.zeros(4, np.int64),
            critic=self.guide.packed_critic if isinstance(self.guide, Policy) else np.zeros(0, np.float32),
            knows_foe=self.foe is not None,
        )


def read_budget(text: str) -> tuple[int, int]:
    """Simulations and milliseconds, from "2000", "100ms" or "1.5s"."""
    if not (
        found := re.fullmatch(r"(\d{1,9}(?:\.\d{1,3})?) ?(ms|s|)", text.strip().lower() or str(DEFAULT_SIMULATIONS))
    ):
        raise InputError(
            f"a search's budget is simulations or a time, as in search:2000 or search:100ms, not {shown(text)}"
        )
    if not found[2]:
        return whole_number(found[1], 1, MOST_SIMULATIONS, "a search's simulations"), 0
    milliseconds = round(float(found[1]) * (1000 if found[2] == "s" else 1))
    return 0, whole_number(milliseconds, 1, MOST_MILLISECONDS, "a search's milliseconds")
