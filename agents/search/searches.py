"""The memory of one decision's search, for each of the two kinds."""

import numpy as np

from quintain.agents.arena.players import Player, judgement_of, line_up
from quintain.agents.policies.policy import Policy
from quintain.agents.search import lookahead_kernel as ahead
from quintain.agents.search.tree_kernel import DOUBT, TOTAL, VISITS, Tree, simulate
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.core import MAX_CHOICES
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.fights.position import Position

MOST_NODES, EDGES_A_NODE, DEPTH = 500_000, 16, 64
LOSS_A_LOGIT, MOST_LOGITS = 0.005, 10  # what an action is expected to lose for being less likely than the favourite


class _Search:
    def __init__(self, root: Position, guide: Player, foe: Player | None) -> None:
        self._root, self._scratch = root, Position(root.scenario)
        self._lineup = line_up(root.scenario, [guide, guide if foe is None else foe])
        self._seed = int(agent_random(root.scratchpad) * 2**53)


class TreeSearch(_Search):
    def __init__(self, root: Position, guide: Player, foe: Player | None, barred: Flags, simulations: int) -> None:
        super().__init__(root, guide, foe)
        nodes = min(simulations, MOST_NODES) + 1
        self._tree = Tree(
            table=np.zeros((2 * nodes + 1, 2), np.int64),
            edges=np.empty((EDGES_A_NODE * nodes + MAX_CHOICES, 4), np.float32),
            baseline=np.empty(simulations, np.float32),
            path=np.empty((DEPTH, 2), np.int64),
            counts=np.zeros(4, np.int64),
            critic=guide.packed_critic if isinstance(guide, Policy) else np.zeros(0, np.float32),
            barred=barred,
            knows_foe=foe is not None,
        )

    def simulate(self, count: int) -> int:
        return simulate(self._root.address, self._scratch.address, self._lineup, self._tree, self._seed, count)

    def merits(self) -> Floats:
        """Each was credited with its gain over the favourite, less a little for being tried seldom."""
        edges = self._tree.edges[: len(self._tree.barred)]
        return np.asarray(edges[:, TOTAL] / (1 + edges[:, VISITS]) - DOUBT / np.sqrt(1 + edges[:, VISITS]))


class Lookahead(_Search):
    """Its guide sees entities."""

    def __init__(self, root: Position, guide: Policy, foe: Player | None, barred: Flags, simulations: int) -> None:
        super().__init__(root, guide, foe)
        logits, gains = judgement_of(guide, root)[0], np.zeros((len(barred), ahead.GAIN_COLUMNS), np.float32)
        favourite = int(np.where(barred, -np.inf, logits).argmax())
        expected = LOSS_A_LOGIT * np.maximum(logits - logits[favourite], -MOST_LOGITS)
        gains[:, ahead.EXPECTED], gains[:, ahead.MEAN], gains[:, ahead.ERROR] = expected, expected, ahead.SURPRISE
        baseline, streams = np.empty(simulations, np.float32), np.empty((BATTLE_UNITS, ahead.STREAM_COLUMNS), np.int64)
        self._trials = ahead.Trials(gains, baseline, streams, barred, favourite, guide.lead_weight)

    def simulate(self, count: int) -> int:
        root, scratch = self._root.address, self._scratch.address
        return ahead.look_ahead(root, scratch, self._lineup, self._trials, self._seed, count)

    def merits(self) -> Floats:
        return self._trials.gains[:, ahead.MEAN].copy()
