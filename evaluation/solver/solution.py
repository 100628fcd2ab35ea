"""The exact solution of a small scenario with nothing hidden."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from quintain.agents.agent import AgentLike, contender
from quintain.agents.arena.deciders import BatchAdvisor, PythonPlayer
from quintain.agents.arena.opponents import choice_of
from quintain.agents.arena.players import Player, line_up, plain_tactic
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import MAX_SUPPLIED, SIDES
from quintain.envs.engine.jit.interruption import stretches
from quintain.envs.engine.positions import position_words
from quintain.envs.fights.fight import Fight, position_of
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.solver import kernel
from quintain.evaluation.solver.kernel import ENDINGS, START, Doubles, Graph, Halt

POSITION_MEMORY = 600_000_000  # bytes
MOST_POSITIONS, MOST_BRANCHES, MOST_ROLLS = 1_000_000, 20_000_000, 200_000_000
ROLLS_A_POSITION, LEAST_DONE = 60, 0.2
FIRST_STRETCH = 8  # positions
ADVICE = "Try a corridor, fewer rounds, frailer units, and banning some actions"


class Solution:
    """Get one from `quintain.solve`. It is also an agent, which plays perfectly."""

    def __init__(
        self,
        scenario: Scenario,
        on_progress: Callable[[float], None] = lambda done: None,
        most_positions: int | None = None,
    ) -> None:
        self._scenario, self._scratch = scenario.alone("be solved"), Position(scenario)
        self._graph = _explore(scenario, self._scratch, on_progress, most_positions)
        self.positions = int(self._graph.counts[kernel.POSITIONS]) - START - 1
        self._order, self._groups = _sort(self._graph)
        values, self._best = self._evaluate(np.zeros(self._graph.counts[kernel.ACTIONS]), 0)
        self.value = float(values[START])
        """Red's score when both sides play perfectly. A draw counts as half."""

    def decide(self, fight: Fight) -> str:
        """The name of a best action."""
        position = position_of(fight)
        if position.over:
            raise IllegalAction("the fight is over, so there is nothing to decide")
        same = position.scenario is self._scenario or position.scenario.to_dict() == self._scenario.to_dict()
        if not same or (number := number_of(self, position)) < 0:
            raise InputError("this position does not arise in the scenario that was solved")
        return position.names()[int(self._best[number])]

    def exploitability(self, agent: AgentLike, *, observation: str | None = None) -> dict[str, Any]:
        """The agent's score against the best possible reply, and how far that falls short of perfect play's."""
        by_side, player = {}, contender(agent, self._scenario, ObservationKind(self._scenario, observation))
        for side, name in enumerate(SIDES):
            score, perfect = replies_to(self, player, side)[0], 1 - self.value if side else self.value
            by_side[name] = {"worst_score": score, "exploitability": max(0.0, perfect - score)}
        overall = {key: sum(each[key] for each in by_side.values()) / 2 for key in by_side[SIDES[0]]}
        return {**overall, "by_side": by_side}

    def _evaluate(self, shares: Doubles, bound: int) -> tuple[Doubles, Longs]:
        values, best = np.zeros(self.positions + START + 1), np.zeros(self.positions + START + 1, np.int64)
        for part in stretches(len(self._groups) - 1, FIRST_STRETCH):
            groups = self._groups[part.start : part.stop + 1]
            kernel.evaluate(self._graph, self._order, groups, shares, bound, values, best)
        return values, best

    def _shares(self, player: Player | PythonPlayer, side: int) -> Doubles:
        """The chance that the agent takes each action. One that only names an action is asked once a position."""
        scenario, graph, scratch = self._scenario, self._graph, self._scratch
        shares = np.zeros(graph.counts[kernel.ACTIONS])
        if isinstance(player, Tactic) and not Tactic([*player, *plain_tactic(scenario)]).is_positional:
            raise InputError("a tactic with then, same foe or a random target cannot be judged exactly")
        if not isinstance(player, PythonPlayer):
            lineup = line_up(scenario, [player])
            for part in stretches(graph.counts[kernel.POSITIONS], FIRST_STRETCH):
                kernel.chances_of(scenario.address, scratch.address, graph, lineup, shares, part.start, part.stop)
            return shares
        reached, frontier = {*range(ENDINGS), START}, [START]
        for number in frontier:
            first, last = graph.first_action[number : number + 2]
            taken = np.arange(first, last)
            if last - first == 1:
                shares[first] = 1
            elif graph.sides[number] == side:
                kernel.go_to(scenario.address, scratch.address, graph, number)
                scratch.scratchpad.agent_generator = number
                if isinstance(player, BatchAdvisor):
                    chances = player.chances(scratch).astype(np.float64)
                    shares[first:last] = chances / chances.sum()
                else:
                    shares[first + choice_of(player, scratch)] = 1
                taken = first + np.flatnonzero(shares[first:last])
            branches = (graph.successors[graph.first_branch[each] : graph.first_branch[each + 1]] for each in taken)
            new = {successor for each in branches for successor in each.tolist()} - reached
            reached |= new
            frontier += new
        return shares


def number_of(solution: Solution, position: Position) -> int:
    """Negative if it does not arise."""
    copy = position.copy()
    return int(kernel.look_up(solution._scenario.address, copy.address, solution._graph))


def replies_to(solution: Solution, player: Player | PythonPlayer, side: int) -> tuple[float, Longs]:
    """The player's score on that side against the best reply, and the reply's choice in each numbered position."""
    values, best = solution._evaluate(solution._shares(player, side), 1 << side)
    return float(1 - values[START] if side else values[START]), best


def _explore(
    scenario: Scenario, scratch: Position, on_progress: Callable[[float], None], most_positions: int | None
) -> Graph:
    """All the memory that it may use is set aside first. The system hands it over only as it is filled."""
    width = position_words(scenario.setup)
    most = min(most_positions or MOST_POSITIONS, POSITION_MEMORY // (8 * width))
    graph = Graph(
        positions=np.zeros((most, width), np.int64),
        table=np.zeros(2 * most + 1, np.int64),
        sides=np.zeros(most, np.int64),
        first_action=np.zeros(most + 1, np.int64),
        first_branch=np.zeros(MOST_BRANCHES + 1, np.int64),
        successors=np.zeros(MOST_BRANCHES, np.int32),
        chances=np.zeros(MOST_BRANCHES),
        counts=np.array([START + 1, 0, 0, START, 0, False], np.int64),
        faces=np.zeros(MAX_SUPPLIED, np.int64),
    )
    counts = graph.counts
    for part in stretches(most, FIRST_STRETCH):
        halt = Halt.at(kernel.expand(scenario.address, scratch.address, graph, part.stop - part.start))
        if halt == Halt.SECRETS:
            raise InputError(f"{scenario.name} cannot be solved: {halt.about}. Ban whatever hides a unit")
        if halt != Halt.NONE or _is_hopeless(counts, most_positions):
            cause = f"{halt.about or 'it has too many rolls to try'}, with {counts[kernel.POSITIONS]:,} positions found"
            raise InputError(f"{scenario.name} is too large to solve: {cause}. {ADVICE}")
        on_progress(float(counts[kernel.EXPANDED] / counts[kernel.POSITIONS]))
        if counts[kernel.EXPANDED] == counts[kernel.POSITIONS]:
            break
    return graph


def _is_hopeless(counts: Longs, most_positions: int | None) -> bool:
    """With a limit of its own, it also gives up early if new positions come far faster than it deals with them."""
    rolls, done = counts[kernel.ROLLS], counts[kernel.EXPANDED] / counts[kernel.POSITIONS]
    if most_positions is None:
        return bool(rolls > MOST_ROLLS)
    return bool(rolls > ROLLS_A_POSITION * most_positions or (rolls > most_positions and done < LEAST_DONE))


def _sort(graph: Graph) -> tuple[Longs, Longs]:
    """The positions from last to first, and where each group that can repeat itself starts."""
    count, branches = graph.counts[kernel.POSITIONS], graph.counts[kernel.BRANCHES]
    starts = graph.first_branch[graph.first_action[: count + 1]].astype(np.int32)
    links = csr_array((np.ones(branches), graph.successors[:branches].copy(), starts), shape=(count, count))
    links.sum_duplicates()
    _, labels = connected_components(links, connection="strong")
    if (np.repeat(labels, np.diff(links.indptr)) < labels[links.indices]).any():
        raise RuntimeError("SciPy no longer numbers strong components from last to first")
    order = ENDINGS + np.argsort(labels[ENDINGS:], kind="stable")
    return order, np.flatnonzero(np.diff(labels[order], prepend=-1, append=-1))
