"""The memory of one decision's search, for each of the two kinds."""

from quintain.agents.arena.players import Player, critic_of, judgement_of, line_up
from quintain.agents.policies.policy import Policy
from quintain.agents.search.lookahead_kernel import look_ahead, new_trials, trial_merits
from quintain.agents.search.tree_kernel import new_tree, simulate, tree_merits
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.calls import setup_of
from quintain.envs.engine.core import Core
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.fights.position import Position


@rule
def seed_for_search(root: Core) -> int:
    return int(agent_random(root.scratchpad) * 2**53)


class _Search:
    def __init__(self, root: Position, guide: Player, foe: Player | None) -> None:
        self._root, self._scratch = root, Position(root.scenario)
        self._lineup = line_up(root.scenario, [guide, guide if foe is None else foe])
        self._seed = seed_for_search(root.state)


class TreeSearch(_Search):
    def __init__(self, root: Position, guide: Player, foe: Player | None, barred: Flags, simulations: int) -> None:
        super().__init__(root, guide, foe)
        self._tree = new_tree(setup_of(root.state), barred, simulations, critic_of(guide), foe is not None)

    def simulate(self, count: int) -> int:
        return simulate(self._root.address, self._scratch.address, self._lineup, self._tree, self._seed, count)

    def merits(self) -> Floats:
        return tree_merits(self._tree)


class Lookahead(_Search):
    """Its guide sees entities."""

    def __init__(self, root: Position, guide: Policy, foe: Player | None, barred: Flags, simulations: int) -> None:
        super().__init__(root, guide, foe)
        self._trials = new_trials(judgement_of(guide, root)[0], barred, simulations, guide.lead_weight)

    def simulate(self, count: int) -> int:
        root, scratch = self._root.address, self._scratch.address
        return look_ahead(root, scratch, self._lineup, self._trials, self._seed, count)

    def merits(self) -> Floats:
        return trial_merits(self._trials)
