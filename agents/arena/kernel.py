"""The loop that pits compiled players against each other."""

from typing import NamedTuple

from quintain.agents.lookups.kernel import follow_lookup
from quintain.agents.policies.entity_kernel import address_in, mind_at, score_actions, think
from quintain.agents.policies.kernel import OUTPUTS, follow_network, sample
from quintain.agents.tactics.kernel import follow_tactic
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, setup_at, setup_of, step
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import Names
from quintain.envs.engine.jit.compiling import kernel, rule

CALLER = -1  # in place of a player: the kernel stops when this seat must decide


class Method(Names):
    RANDOM = "Any legal action."
    TACTIC = "Rows `start` to `extent` of the lines."
    NETWORK = "The weights from `start`, with hidden layers `extent` wide."
    ENTITIES = "The same, of a network that sees entities."
    LOOKUP = "The `extent` weights from `start`."


class Column(Names):
    """Of the results of a fight, from the first player's side."""

    OUTCOME = "1 for a win, 0 for a draw and -1 for a loss."
    PROGRESS = "How near it came to winning."
    PERIL = "How near its opponent came."
    ROUNDS = "How long the fight lasted."
    CUT_OFFS = "How many turns had to be cut off."


class Lineup(NamedTuple):
    """Players, packed for the kernels."""

    players: Longs  # a row of method, start and extent for each
    lines: Longs
    weights: Floats
    work: Floats
    mind: Floats  # a Mind, if any player sees entities


@rule
def choose(state: Core, setup: CoreSetup, lineup: Lineup, player: int) -> int:
    method, start, extent = lineup.players[player, 0], lineup.players[player, 1], lineup.players[player, 2]
    if method == Method.TACTIC:
        return follow_tactic(state, setup, lineup.lines, start, extent, lineup.work)
    if method == Method.NETWORK:
        return follow_network(state, setup, lineup.weights, start, extent, lineup.work)
    if method == Method.ENTITIES:
        logits, mind = lineup.work[OUTPUTS], mind_at(lineup.mind.ctypes.data)
        highest = score_actions(state, setup, address_in(lineup.weights, start), extent, mind, logits)
        return sample(state.scratchpad, logits, highest)
    if method == Method.LOOKUP:
        return follow_lookup(state, setup, lineup.weights[start : start + extent], lineup.work)
    return int(agent_random(state.scratchpad) * state.scratchpad.choices)


@rule
def is_network(method: int) -> bool:
    return method in (Method.NETWORK, Method.ENTITIES)


@rule
def result(state: Core) -> float:
    """To red."""
    return 1.0 if state.outcome == 0 else -1.0 if state.outcome == 1 else 0.0


@rule
def reds_value(state: Core, setup: CoreSetup, lineup: Lineup, player: int) -> float:
    """The result, or until there is one the value that a player who sees entities gives the position."""
    if is_over(state):
        return result(state)
    mind = mind_at(lineup.mind.ctypes.data)
    think(state, setup, address_in(lineup.weights, lineup.players[player, 1]), lineup.players[player, 2], mind, False)
    return mind.value * (1 - 2 * setup.sides[state.actor])


@kernel
def choose_each(states: Longs, lineup: Lineup, players: Longs, actions: Longs) -> None:
    """What each player would do in its fight."""
    for slot in range(len(states)):
        state = core_at(states[slot])
        if not is_over(state):
            actions[slot] = state.scratchpad.menu[choose(state, setup_of(state), lineup, players[slot])].action


@kernel
def play_seats(states: Longs, lineup: Lineup, seats: Longs) -> None:
    """Plays each fight until it ends or a CALLER must decide. `seats` has each fight's player for each side."""
    for slot in range(len(states)):
        state = core_at(states[slot])
        setup = setup_of(state)
        while not is_over(state) and seats[slot, setup.sides[state.actor]] != CALLER:
            step(state, setup, choose(state, setup, lineup, seats[slot, setup.sides[state.actor]]))


@kernel
def play_fights(
    setup_address: int,
    state_address: int,
    lineup: Lineup,
    seed: int,
    pairings: Longs,
    results: Floats,
    uses: Longs,
    deeds: Longs,
) -> None:
    """Plays a fight for each row of fight number, first player, its side, second player and bout.

    `uses` counts, for each bout, the verbs that its first player chose. `deeds` is for `deal_dice`, or else is empty.
    """
    scenario, state = setup_at(setup_address), core_at(state_address)
    for row in range(len(pairings)):
        first, side, second = pairings[row, 1], pairings[row, 2], pairings[row, 3]
        setup = restart(state, scenario, branch_seed(seed, int(pairings[row, 0])))
        dice = state.generator
        forget_deeds(deeds, setup)
        while not is_over(state):
            own = setup.sides[state.actor] == side
            choice = choose(state, setup, lineup, first if own else second)
            verb = state.scratchpad.menu[choice].verb
            uses[pairings[row, 4], verb] += own
            if len(deeds):
                deal_dice(state, dice, deeds, verb)
            step(state, setup, choice)
        note_result(state, setup, side, results[row])


@rule
def deal_dice(state: Core, seed: int, deeds: Longs, verb: int) -> None:
    """A unit's third attack, say, gets the same dice whatever came before it. `deeds` counts each unit's verbs."""
    deeds[state.actor, verb] += 1
    deed = (deeds[state.actor, verb] * len(deeds) + state.actor) * deeds.shape[1] + verb
    state.generator, state.scratchpad.agent_generator = branch_seed(seed, 2 * deed), branch_seed(seed, 2 * deed + 1)


@rule
def forget_deeds(deeds: Longs, setup: CoreSetup) -> None:
    for unit in range(min(setup.unit_count, len(deeds))):
        for verb in range(deeds.shape[1]):
            deeds[unit, verb] = 0


@rule
def note_result(state: Core, setup: CoreSetup, side: int, result: Floats) -> None:
    result[Column.OUTCOME] = 1 if state.outcome == side else -1 if state.outcome == 1 - side else 0
    result[Column.PROGRESS] = ask(state, setup, Request.PROGRESS, side)
    result[Column.PERIL] = ask(state, setup, Request.PROGRESS, 1 - side)
    result[Column.ROUNDS], result[Column.CUT_OFFS] = state.round, state.cut_offs
