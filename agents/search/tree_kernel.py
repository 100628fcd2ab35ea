"""Monte Carlo tree search. Each simulation redraws the dice to come, and all that the searching side cannot see.

Nodes are found by position, so dice branch the tree by themselves, and each node maximises for whoever decides there.
"""

import math
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.kernel import Lineup, Method, choose, deal_dice, forget_deeds, result
from quintain.agents.policies.kernel import OUTPUTS, critics_value
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, send, setup_of, step
from quintain.envs.engine.core import MAX_CHOICES, MAX_VERBS, Core, CoreSetup
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import MEMORY_BYTES, Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.engine.positions import hash_words, load_position, position_at, position_key

VISITS, TOTAL, SQUARES, PRIOR = range(4)  # the columns of `edges`
EDGES_USED, NODES_USED, FAVOURITE, HAS_SECRETS, DICE, COUNTS = range(6)  # the places in `counts`
NO_NODE = -1
MOST_NODES, EDGES_A_NODE, DEPTH = 500_000, 16, 64
GUIDE, FOE = range(2)  # the lineup's players: whom it would follow without thinking, and how it expects the foe to play
PLAIN_PRIOR = 0.7
EXPLORATION = 1.5
DOUBT = 0.1  # the variance that a root action's results are assumed to have, before there are any
OPTIMISM, CAUTION = 2.0, 1.3  # in standard errors: for trying a root action, and for preferring it to the favourite
# Of a leaf's value, the rest being who wins. The lead is less noisy but can mislead, so it fades as results add up.
LEAD_SHARE, LEAD_HALVED_AT = 0.5, 50
# The share of simulations in which the foe plays as expected and not at its best. Without them, the search gives up
# much against an ordinary foe to gain a little against a perfect one.
TRUST, TRUST_HALVED_AT = 0.55, 10_000


class Tree(NamedTuple):
    table: Longs  # rows of key and first edge, by hash. The root is not in it, and its edges come first
    edges: Floats
    baseline: Floats  # the favourite root action's result in each numbered simulation
    path: Longs  # rows of edge and side
    counts: Longs
    deeds: Longs  # of the simulation in hand, for `deal_dice`
    critic: Floats  # empty unless the guide is a flat network
    barred: Flags  # the root's choices that it may not make
    knows_foe: bool  # so that it always plays as expected


@rule
def new_tree(setup: CoreSetup, barred: Flags, simulations: int, critic: Floats, knows_foe: bool) -> Tree:
    nodes = min(simulations, MOST_NODES) + 1
    table, edges = zeros((2 * nodes + 1, 2), np.int64), zeros((EDGES_A_NODE * nodes + MAX_CHOICES, 4), np.float32)
    baseline, path, counts = zeros((simulations,), np.float32), zeros((DEPTH, 2), np.int64), zeros((COUNTS,), np.int64)
    deeds = zeros((setup.unit_count, MAX_VERBS), np.int64)
    return Tree(table, edges, baseline, path, counts, deeds, critic, barred, knows_foe)


@rule
def tree_merits(tree: Tree) -> Floats:
    """Each of the root's choices was credited with its gain over the favourite, less a little if seldom tried."""
    merits = zeros((len(tree.barred),), np.float32)
    for choice in range(len(merits)):
        visits = 1 + np.float64(tree.edges[choice, VISITS])
        merits[choice] = tree.edges[choice, TOTAL] / visits - DOUBT / math.sqrt(visits)
    return merits


@kernel
def simulate(root_address: int, state_address: int, lineup: Lineup, tree: Tree, seed: int, simulations: int) -> int:
    """Grows the tree, guided by the lineup's first player, and returns the best place in the root's menu."""
    root, state = core_at(root_address), core_at(state_address)
    setup, choices, edges = setup_of(root), root.scratchpad.choices, tree.edges
    side = setup.sides[root.actor]
    if tree.counts[EDGES_USED] == 0:
        imagine(state, setup, root, branch_seed(seed, 0))
        tree.counts[HAS_SECRETS] = position_key(state, setup) != position_key(root, setup)
        liked = add_node(state, setup, lineup, tree)
        for choice in range(choices if tree.barred[liked] else 0):
            if not tree.barred[choice] and (tree.barred[liked] or edges[choice, PRIOR] > edges[liked, PRIOR]):
                liked = choice
        tree.counts[FAVOURITE] = liked
    favourite = tree.counts[FAVOURITE]
    for _ in range(simulations):
        choice = best_at_root(tree, choices, favourite, OPTIMISM)
        # Each action meets the dice that the favourite met, and is credited only with the difference.
        choice = favourite if edges[choice, VISITS] >= edges[favourite, VISITS] else choice
        number = int(edges[choice, VISITS])
        if number == len(tree.baseline):
            break
        imagine(state, setup, root, branch_seed(seed, number))
        trusts = tree.knows_foe or agent_random(state.scratchpad) < TRUST * TRUST_HALVED_AT / (TRUST_HALVED_AT + number)
        tree.counts[DICE] = state.generator
        forget_deeds(tree.deeds, setup)
        play(state, setup, tree, choice)
        lead_share = LEAD_SHARE * LEAD_HALVED_AT / (LEAD_HALVED_AT + number)
        value = descend(state, setup, lineup, tree, side, trusts, lead_share) * (1 - 2 * side)
        if choice == favourite:
            tree.baseline[number] = value
        record(edges, choice, value - tree.baseline[number])
    return best_at_root(tree, choices, favourite, -CAUTION)


@rule
def imagine(state: Core, setup: CoreSetup, root: Core, seed: int) -> None:
    load_position(state, setup, position_at(root))
    copy_bytes(address_of(state.scratchpad.memory), address_of(root.scratchpad.memory), MEMORY_BYTES)
    send(state, setup, Request.RESAMPLE, seed, setup.sides[root.actor])
    state.scratchpad.agent_generator = seed
    send(state, setup, Request.SETTLE, 0, 0)


@rule
def play(state: Core, setup: CoreSetup, tree: Tree, choice: int) -> None:
    deal_dice(state, tree.counts[DICE], tree.deeds, state.scratchpad.menu[choice].verb)
    step(state, setup, choice)


@rule
def record(edges: Floats, edge: int, value: float) -> None:
    edges[edge, VISITS] += 1
    edges[edge, TOTAL] += value
    edges[edge, SQUARES] += value * value


@rule
def best_at_root(tree: Tree, choices: int, favourite: int, errors: float) -> int:
    """By mean gain over the favourite, plus that many standard errors. With no gain to show, the favourite."""
    edges, best, best_merit = tree.edges, favourite, -math.inf if errors > 0 else 0.0
    for choice in range(choices):
        count = edges[choice, VISITS] + 1.0
        mean = edges[choice, TOTAL] / count
        doubt = DOUBT * (1 + math.log(1 + edges[favourite, VISITS]) if errors > 0 else 1.0)
        spread = max(0.0, edges[choice, SQUARES] - count * mean * mean) + doubt
        merit = mean + errors * math.sqrt(spread) / count + (edges[choice, PRIOR] / count if errors > 0 else 0.0)
        if choice != favourite and not tree.barred[choice] and merit > best_merit:
            best, best_merit = choice, merit
    return best


@rule
def descend(
    state: Core, setup: CoreSetup, lineup: Lineup, tree: Tree, side: int, trusts: bool, lead_share: float
) -> float:
    """Follows the tree to a position that is new to it, and backs up that position's value, which is red's."""
    depth = 0
    while not is_over(state) and depth < len(tree.path):
        if trusts and setup.sides[state.actor] != side:
            play(state, setup, tree, choose(state, setup, lineup, FOE))
            continue
        first = find_node(state, setup, lineup, tree)
        if first == NO_NODE:
            break
        choice = most_promising(tree.edges, first, state.scratchpad.choices)
        tree.path[depth, 0], tree.path[depth, 1] = first + choice, setup.sides[state.actor]
        depth += 1
        play(state, setup, tree, choice)
    value = result(state) if is_over(state) else estimate(state, setup, lineup, tree, side)
    lead = ask(state, setup, Request.PROGRESS, 0) - ask(state, setup, Request.PROGRESS, 1)
    value = max(-1.0, min((1 - lead_share) * value + lead_share * lead, 1.0))
    for level in range(depth):
        record(tree.edges, tree.path[level, 0], value * (1 - 2 * tree.path[level, 1]))
    return value


@rule
def find_node(state: Core, setup: CoreSetup, lineup: Lineup, tree: Tree) -> int:
    """The node's first edge. A position that is met for the first time is added if there is room, and is NO_NODE.

    Where there are secrets, a node is what its actor sees, so that no plan can depend on how they were redrawn.
    """
    scratchpad, table = state.scratchpad, tree.table
    if tree.counts[HAS_SECRETS]:
        send(state, setup, Request.FEATURES, state.actor, lineup.work.ctypes.data)
        key = hash_words(lineup.work.ctypes.data, setup.feature_count // 2) ^ (state.round << 16) ^ state.actor
    else:
        key = position_key(state, setup)
    key = branch_seed(key, scratchpad.choices) | 1
    row = (key >> 1) % len(table)
    while table[row, 0] != 0:
        if table[row, 0] == key:
            return int(table[row, 1])
        row = (row + 1) % len(table)
    if 2 * tree.counts[NODES_USED] < len(table) and tree.counts[EDGES_USED] + scratchpad.choices <= len(tree.edges):
        table[row, 0], table[row, 1] = key, tree.counts[EDGES_USED]
        add_node(state, setup, lineup, tree)
    return NO_NODE


@rule
def add_node(state: Core, setup: CoreSetup, lineup: Lineup, tree: Tree) -> int:
    """Returns the choice that the guide likes best."""
    choices, first, edges = state.scratchpad.choices, tree.counts[EDGES_USED], tree.edges
    tree.counts[EDGES_USED] += choices
    tree.counts[NODES_USED] += 1
    favourite, weights = choose(state, setup, lineup, GUIDE), lineup.work[OUTPUTS]
    if lineup.players[GUIDE, 0] != Method.NETWORK:
        for choice in range(choices):
            weights[choice] = choice == favourite
    total, share = 0.0, 0.95 if lineup.players[GUIDE, 0] == Method.NETWORK else PLAIN_PRIOR
    for choice in range(choices):
        weights[choice] = max(weights[choice], 0.0)
        total += weights[choice]
        favourite = choice if weights[choice] > weights[favourite] else favourite
    for choice in range(choices):
        edges[first + choice, VISITS] = edges[first + choice, TOTAL] = edges[first + choice, SQUARES] = 0
        edges[first + choice, PRIOR] = share * weights[choice] / max(total, 1e-9) + (1 - share) / choices
    return favourite


@rule
def most_promising(edges: Floats, first: int, choices: int) -> int:
    """PUCT. An untried choice is taken to be as good as the node's average."""
    visits, total = 1.0, 0.0
    for edge in range(first, first + choices):
        visits, total = visits + edges[edge, VISITS], total + edges[edge, TOTAL]
    average, urge, best, best_merit = total / visits, EXPLORATION * math.sqrt(visits), 0, -math.inf
    for edge in range(first, first + choices):
        merit = (edges[edge, TOTAL] + average + urge * edges[edge, PRIOR]) / (1 + edges[edge, VISITS])
        if merit > best_merit:
            best, best_merit = edge - first, merit
    return best


@rule
def estimate(state: Core, setup: CoreSetup, lineup: Lineup, tree: Tree, side: int) -> float:
    """The guide's critic, or else the end of the fight if nobody thinks from here on."""
    if lineup.players[GUIDE, 0] == Method.NETWORK:
        to_come = critics_value(state, setup, tree.critic, lineup.players[GUIDE, 2], lineup.work)
        lead = ask(state, setup, Request.PROGRESS, 0) - ask(state, setup, Request.PROGRESS, 1)
        # It has learnt the result plus the lead to come.
        return float(to_come * (1 - 2 * setup.sides[state.actor]) + lead) / 2
    while not is_over(state):
        play(state, setup, tree, choose(state, setup, lineup, GUIDE if setup.sides[state.actor] == side else FOE))
    return result(state)
