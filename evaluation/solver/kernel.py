"""Lists every position of a small scenario by trying each action with every roll, and works out their values."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.kernel import Lineup, Method, choose, is_network
from quintain.agents.policies.kernel import OUTPUTS
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.calls import core_at, is_over, send, setup_at
from quintain.envs.engine.core import LOG_LENGTH, MAX_SUPPLIED, Core, CoreSetup
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import Names
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import copy_bytes
from quintain.envs.engine.positions import forget_history, load_position, position_at, position_key, words_at

Doubles = NDArray[np.float64]
ENDINGS = 3  # the first positions stand for a win for red, a win for blue and a draw
START = ENDINGS  # the next has one action, which rolls the opening dice
POSITIONS, ACTIONS, BRANCHES, EXPANDED, ROLLS, HOLDING = range(6)  # the places in `counts`
MOST_ROLLS = 2_000_000  # for one action
# The engine plays forced decisions along with the action before them, which saves positions but multiplies rolls.
# Once an action has this many, each forced decision becomes a position of its own.
MOST_CHAINED_ROLLS = 5000
MOST_SWEEPS = 10_000
TOLERANCE = 1e-13


class Halt(Names):
    NONE = ""
    POSITIONS = "it has too many positions"
    ROLLS = "one action can roll too many dice"
    SECRETS = "a side has secrets from the other"


class Graph(NamedTuple):
    """A position's actions run from its `first_action` to the next one's, and an action's branches likewise."""

    positions: Longs  # a row of words for each
    table: Longs  # each position's number, by hash
    sides: Longs
    first_action: Longs
    first_branch: Longs
    successors: NDArray[np.int32]
    chances: Doubles
    counts: Longs
    faces: Longs  # how many sides each die in the supplied has


@kernel
def expand(setup_address: int, state_address: int, graph: Graph, most: int) -> int:
    """Expands up to that many more positions."""
    setup, state, counts = setup_at(setup_address), core_at(state_address), graph.counts
    for _ in range(most):
        number, choices = counts[EXPANDED], 1
        if number == counts[POSITIONS]:
            break
        if number != START:
            visit(state, setup, graph, number)
            choices, graph.sides[number] = state.scratchpad.choices, setup.sides[state.actor]
            if choices > 1 and has_secrets(state, setup, graph, number):
                return Halt.SECRETS
        for choice in range(choices):
            halt = try_every_roll(state, setup, graph, number, choice)
            if halt == Halt.ROLLS and not counts[HOLDING]:
                counts[HOLDING], counts[BRANCHES] = True, graph.first_branch[counts[ACTIONS]]
                halt = try_every_roll(state, setup, graph, number, choice)
            if halt != Halt.NONE:
                return halt
        counts[EXPANDED] += 1
        graph.first_action[number + 1] = counts[ACTIONS]
    return Halt.NONE


@rule
def visit(state: Core, setup: CoreSetup, graph: Graph, number: int) -> None:
    load_position(state, setup, graph.positions[number].ctypes.data)
    send_holding(state, setup, graph, Request.SETTLE, 0)


@rule
def send_holding(state: Core, setup: CoreSetup, graph: Graph, request: int, number: int) -> None:
    state.scratchpad.logged = LOG_LENGTH * graph.counts[HOLDING]  # the engine waits while its log is full
    send(state, setup, request, number, 0)
    state.scratchpad.logged = 0


@rule
def has_secrets(state: Core, setup: CoreSetup, graph: Graph, number: int) -> bool:
    load_position(state, setup, graph.positions[number].ctypes.data)
    key = position_key(state, setup)
    for side in range(2):
        send(state, setup, Request.RESAMPLE, number, side)
    return position_key(state, setup) != key


@rule
def try_every_roll(state: Core, setup: CoreSetup, graph: Graph, number: int, choice: int) -> int:
    """Counts through the faces like an odometer, which grows by as many dice as the engine says it is short of."""
    supplied, counts, dice = state.scratchpad.supplied, graph.counts, 0
    for _ in range(MOST_ROLLS if counts[HOLDING] else MOST_CHAINED_ROLLS):
        if number != START:
            visit(state, setup, graph, number)
        supplied.count, supplied.used, supplied.short, supplied.active = dice, 0, False, True
        send_holding(state, setup, graph, Request.RESTART if number == START else Request.STEP, choice)
        supplied.active = False
        counts[ROLLS] += 1
        if supplied.short:
            if supplied.used + supplied.wanted.count > MAX_SUPPLIED:
                return Halt.ROLLS
            while dice < supplied.used + supplied.wanted.count:
                supplied.faces[dice], graph.faces[dice] = 1, supplied.wanted.against
                dice += 1
            continue
        chance = 1.0
        for die in range(dice):
            chance /= graph.faces[die]
        if not add_branch(graph, find_position(state, setup, graph, True), chance):
            return Halt.POSITIONS
        while dice and supplied.faces[dice - 1] == graph.faces[dice - 1]:
            dice -= 1
        if dice == 0:
            counts[ACTIONS] += 1
            graph.first_branch[counts[ACTIONS]] = counts[BRANCHES]
            return Halt.NONE
        supplied.faces[dice - 1] += 1
    return Halt.ROLLS


@rule
def add_branch(graph: Graph, successor: int, chance: float) -> bool:
    """False if there is no room."""
    counts = graph.counts
    for branch in range(counts[BRANCHES] - 1, graph.first_branch[counts[ACTIONS]] - 1, -1):
        if graph.successors[branch] == successor:
            graph.chances[branch] += chance
            return True
    if successor < 0 or counts[BRANCHES] + 2 >= len(graph.successors):
        return False
    graph.successors[counts[BRANCHES]], graph.chances[counts[BRANCHES]] = successor, chance
    counts[BRANCHES] += 1
    return True


@rule
def find_position(state: Core, setup: CoreSetup, graph: Graph, add: bool) -> int:
    """The position's number, or -1 if it is new and is not or cannot be added."""
    if is_over(state):
        return state.outcome
    forget_history(state)
    words, width = words_at(position_at(state)).values, graph.positions.shape[1]
    row = position_key(state, setup) % len(graph.table)
    while graph.table[row]:
        known, differences = graph.positions[graph.table[row]], 0
        for index in range(width):
            differences |= known[index] ^ words[index]
        if differences == 0:
            return int(graph.table[row])
        row = (row + 1) % len(graph.table)
    number = graph.counts[POSITIONS]
    if not add or number == len(graph.positions):
        return -1
    copy_bytes(graph.positions[number].ctypes.data, position_at(state), 8 * width)
    graph.table[row], graph.counts[POSITIONS] = number, number + 1
    return int(number)


@kernel
def look_up(setup_address: int, state_address: int, graph: Graph) -> int:
    """It clears the position's history, so give it a copy."""
    return find_position(core_at(state_address), setup_at(setup_address), graph, False)


@kernel
def go_to(setup_address: int, state_address: int, graph: Graph, number: int) -> None:
    visit(core_at(state_address), setup_at(setup_address), graph, number)


@kernel
def chances_of(
    setup_address: int, state_address: int, graph: Graph, lineup: Lineup, shares: Doubles, start: int, stop: int
) -> None:
    """The exact chance that the lineup's first player takes each action, in that range of positions."""
    setup, state, method = setup_at(setup_address), core_at(state_address), lineup.players[0, 0]
    for number in range(max(start, START + 1), stop):
        visit(state, setup, graph, number)
        first, choices = graph.first_action[number], state.scratchpad.choices
        chosen, total = choose(state, setup, lineup, 0), 0.0
        even = 1.0 * (method == Method.RANDOM)
        for choice in range(choices):
            weight = max(0.0, lineup.work[OUTPUTS, choice]) if is_network(method) else even
            shares[first + choice], total = weight, total + weight
        for choice in range(choices):
            shares[first + choice] = shares[first + choice] / total if total else choice == chosen


@kernel
def evaluate(
    graph: Graph, order: Longs, groups: Longs, shares: Doubles, bound: int, values: Doubles, best: Longs
) -> None:
    """Red's score from each position. `bound` has a bit for each side that plays by `shares`, and not as best it can.

    `order` lists the positions so that each leads only to earlier ones, or to others of its group. A group is a loop
    within a turn. Starting it from its mover's worst result keeps an endless loop from passing for a way out.
    """
    values[0], values[1], values[2] = 1.0, 0.0, 0.5
    for group in range(len(groups) - 1):
        first, last, blues = groups[group], groups[group + 1], 0
        for place in range(first, last):
            blues += graph.sides[order[place]]
        for place in range(first, last):
            values[order[place]] = 2 * blues > last - first
            best[order[place]] = 0
        for _ in range(MOST_SWEEPS):
            change = 0.0
            for place in range(first, last):
                change = max(change, update(graph, order[place], shares, bound, values, best))
            if change < TOLERANCE:
                break


@rule
def update(graph: Graph, number: int, shares: Doubles, bound: int, values: Doubles, best: Longs) -> float:
    """The best action changes only for one that is truly better, so following it never goes round in circles."""
    first, side = graph.first_action[number], graph.sides[number]
    value = action_value(graph, first + best[number], values)
    if number != START and (bound >> side) & 1:
        value = 0.0
        for action in range(first, graph.first_action[number + 1]):
            value += shares[action] * action_value(graph, action, values) if shares[action] else 0.0
    else:
        for action in range(first, graph.first_action[number + 1]):
            other = action_value(graph, action, values)
            if (other - value) * (1 - 2 * side) > TOLERANCE:
                value, best[number] = other, action - first
    change, values[number] = abs(value - values[number]), value
    return float(change)


@rule
def action_value(graph: Graph, action: int, values: Doubles) -> float:
    total = 0.0
    for branch in range(graph.first_branch[action], graph.first_branch[action + 1]):
        total += graph.chances[branch] * values[graph.successors[branch]]
    return total
