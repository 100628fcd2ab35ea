"""Runs a network that sees entities inside the compiled loop. `training/entity_network.py` is the same in torch.

Each unit is encoded alone. Summaries of those and the overview make a context. In the light of that context each unit
then pulls on the actions that name it, and on the steps that lead toward it or out of its sight. An action's score
comes from those pulls, the context, and what kind of action it is.
"""

import numpy as np

from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import core_at, setup_of
from quintain.envs.engine.core import DIRECTION_COUNT, MAX_DICE, MAX_TILES, Core, CoreSetup
from quintain.envs.engine.entities import (
    ACTION_COLUMNS,
    COUNTS,
    FLOAT,
    MOST_FEATURES,
    UNIT_COLUMNS,
    ActionColumn,
    StepColumn,
    View,
    look,
    overview_width,
    unit_width,
)
from quintain.envs.engine.fields import BATTLE_UNITS, Array, Record, array
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, reader, zero_bytes
from quintain.envs.engine.jit.vectors import BLOCK, add_product, add_scaled, copy_blocks, rectified_dot, rectify

WIDEST = 512
SUMMARIES = 4  # the viewer, the mean of its allies, the mean of its foes, and the first foe
QUERY, FOCUS, CRITIC, HEADS = range(4)  # the blocks that are read from the context
STEP_KINDS = len(StepColumn)
PULLS = 1 + STEP_KINDS  # of a unit: on an action that names it, and on each kind of step
DICE_ROWS, TILE_ROWS = MAX_DICE + 1, MAX_TILES + 1  # the first is for none
NUMBERS = ACTION_COLUMNS - ActionColumn.WORTH
BYTES = FLOAT * BLOCK


class Mind(Record):
    """Working space."""

    seen: View
    joined: Array[float] = array(MOST_FEATURES + COUNTS + SUMMARIES * WIDEST)
    hidden: Array[float] = array(WIDEST)
    context: Array[float] = array(WIDEST)
    heads: Array[float] = array(HEADS * BLOCK)
    pulls: Array[float] = array(STEP_KINDS * BLOCK)
    aims: Array[float] = array((BATTLE_UNITS + DIRECTION_COUNT) * BLOCK)  # the pull on each unit, then each direction
    value: float


class Urge(Record):
    amount: float  # added to an action's logit


mind_at, urge_at = reader(Mind), reader(Urge)


@rule
def encoding_width(width: int) -> int:
    """Of a unit, in a network whose context is that wide."""
    return max(1, width // (2 * BLOCK)) * BLOCK


@rule
def urge_blocks(things: int) -> int:
    """That hold a verb's urges: one for no thing, and one for each."""
    return things // BLOCK + 1


@rule
def address_in(weights: Floats, start: int) -> int:
    """Signed, since Numba adds an unsigned number to a signed one as floats."""
    return int(np.int64(weights.ctypes.data)) + FLOAT * int(start)


@rule
def layer(out: int, inputs: int, count: int, weights: int, width: int) -> int:
    """The weights are the biases, and then a row for each input. Returns where the next layer's begin."""
    copy_blocks(out, weights, width)
    add_product(out, inputs, count, weights + FLOAT * width, width)
    return weights + FLOAT * width * (1 + count)


@rule
def think(state: Core, setup: CoreSetup, weights: int, width: int, mind: Mind, choosing: bool) -> int:
    """Fills `heads` and `value` for the actor. Returns where the weights for the actions begin."""
    view, joined, hidden = mind.seen, address_of(mind.joined), address_of(mind.hidden)
    look(state, setup, state.actor, view, choosing)
    overview, encoding, own = overview_width(setup), encoding_width(width), setup.rows.figure + UNIT_COLUMNS
    summaries, size, after = joined + FLOAT * overview, FLOAT * encoding, weights
    copy_bytes(joined, address_of(view.overview), FLOAT * overview)
    zero_bytes(summaries, SUMMARIES * size)
    for row in range(view.unit_count):
        after = layer(hidden, address_of(view.units) + FLOAT * row * unit_width(setup), own, weights, encoding)
        rectify(hidden, encoding)
        if row < view.ally_count:
            add_scaled(summaries + size * (row > 0), 1 / max(1, view.ally_count - 1) if row else 1.0, hidden, encoding)
        else:
            add_scaled(summaries + 2 * size, 1 / (view.unit_count - view.ally_count), hidden, encoding)
            add_scaled(summaries + 3 * size, 1.0 * (row == view.ally_count), hidden, encoding)
    after = layer(hidden, joined, overview + SUMMARIES * encoding, after, width)
    rectify(hidden, width)
    after = layer(address_of(mind.context), hidden, width, after, width)
    rectify(address_of(mind.context), width)
    after = layer(address_of(mind.heads), address_of(mind.context), width, after, HEADS * BLOCK)
    mind.value = rectified_dot(address_of(mind.heads) + CRITIC * BYTES, after)
    return after + BYTES


@rule
def gather_pulls(setup: CoreSetup, weights: int, mind: Mind) -> int:
    view, hidden, pulls, aims = mind.seen, address_of(mind.hidden), address_of(mind.pulls), address_of(mind.aims)
    own, on_steps = setup.rows.figure + UNIT_COLUMNS, weights
    zero_bytes(aims + BATTLE_UNITS * BYTES, DIRECTION_COUNT * BYTES)
    for row in range(view.unit_count):
        on_itself = layer(hidden, address_of(view.units) + FLOAT * row * unit_width(setup), own, weights, BLOCK)
        add_scaled(hidden, 1.0, address_of(mind.heads) + FOCUS * BYTES, BLOCK)
        rectify(hidden, BLOCK)
        on_steps = layer(aims + row * BYTES, hidden, BLOCK, on_itself, BLOCK)
        if row and view.has_steps:
            layer(pulls, hidden, BLOCK, on_steps, STEP_KINDS * BLOCK)
            for cell in range(STEP_KINDS * DIRECTION_COUNT):
                lean = view.units[row * unit_width(setup) + own + cell]
                pull = pulls + cell // DIRECTION_COUNT * BYTES
                add_scaled(aims + (BATTLE_UNITS + cell % DIRECTION_COUNT) * BYTES, lean, pull, BLOCK)
    return on_steps + (1 + BLOCK) * STEP_KINDS * BYTES


@rule
def score_actions(state: Core, setup: CoreSetup, weights: int, width: int, mind: Mind, logits: Floats) -> float:
    """Fills `logits` in the menu's order, and returns the highest."""
    numbers = gather_pulls(setup, think(state, setup, weights, width, mind, True), mind)
    tiles = numbers + NUMBERS * BYTES
    verbs = tiles + TILE_ROWS * BYTES  # each has a block for each number of dice and each thing, its scoring, its urges
    cells, hidden, highest = mind.seen.actions, address_of(mind.hidden), -1e30
    scoring = (DICE_ROWS + 1 + setup.rows.things) * BYTES
    verb_size = scoring + (1 + urge_blocks(setup.rows.things)) * BYTES
    for index in range(mind.seen.action_count):
        at = index * ACTION_COLUMNS
        unit, direction = int(cells[at + ActionColumn.UNIT]), int(cells[at + ActionColumn.DIRECTION])
        verb, thing = verbs + int(cells[at + ActionColumn.VERB]) * verb_size, 1 + int(cells[at + ActionColumn.THING])
        copy_blocks(hidden, address_of(mind.heads) + QUERY * BYTES, BLOCK)
        add_scaled(hidden, 1.0, verb + int(cells[at + ActionColumn.DICE]) * BYTES, BLOCK)
        add_scaled(hidden, 1.0, verb + (DICE_ROWS + thing) * BYTES, BLOCK)
        add_scaled(hidden, 1.0, tiles + (1 + int(cells[at + ActionColumn.TILE])) * BYTES, BLOCK)
        if max(unit, direction) >= 0:
            add_scaled(
                hidden, 1.0, address_of(mind.aims) + (unit if unit >= 0 else BATTLE_UNITS + direction) * BYTES, BLOCK
            )
        add_product(hidden, address_of(cells) + FLOAT * (at + ActionColumn.WORTH), NUMBERS, numbers, BLOCK)
        logits[index] = rectified_dot(hidden, verb + scoring) + urge_at(verb + scoring + BYTES + FLOAT * thing).amount
        highest = max(highest, logits[index])
    return highest


@kernel
def judge(address: int, weights: Floats, width: int, memory: int, logits: Floats) -> float:
    """Fills `logits`, and returns the critic's value."""
    state = core_at(address)
    score_actions(state, setup_of(state), address_in(weights, 0), width, mind_at(memory), logits)
    return mind_at(memory).value
