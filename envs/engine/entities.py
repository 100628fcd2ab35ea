"""A position as things: a row of numbers for each unit that the viewer knows of, and one for each legal action.

It is made from what every game declares, so it holds nothing that the game keeps from the viewer.
"""

import math

from quintain.envs.engine.any_map import place_of, sees, tile_of
from quintain.envs.engine.calls import ask, send
from quintain.envs.engine.core import DIRECTION_COUNT, MAX_CHOICES, Aim, Core, CoreSetup, Ranking, Space
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import BATTLE_UNITS, NOBODY, NOTHING, Array, Names, Record, array
from quintain.envs.engine.grid import HERE, NO_PATH, beside, on_board
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, reader, zero_bytes
from quintain.envs.engine.menu import ranking_of

MOST_FEATURES, MOST_IN_A_FIGURE = 8192, 128
FLOAT = 4  # bytes
USUAL_VIGOUR = 8.0  # which reads as a half


class UnitColumn(Names):
    """These follow the game's own features of the unit."""

    VIEWER = "1 for the viewer."
    ALLY = "1 for another unit on its side."
    FOE = "1 for a foe."
    RANK = "1 over 1 plus its slot among the allies or the foes."
    VIGOUR = "What it has left: 0 for nothing, a half for 8, and never quite 1."
    PATH = "1 over the length of the actor's path to it. 0 if there is none, or if no legal action takes a direction."


class StepColumn(Names):
    """Then come eight of each of these, clockwise from north. They are 0 where no legal action takes that direction."""

    CLOSER = "1 if a step that way shortens the actor's path to the unit, and -1 if it lengthens it."
    STRAIGHTER = "The same for the straight line, from -1 to 1."
    SCREENED = "For a foe: 1 if a wall would then be between the two."


class ActionColumn(Names):
    VERB = "The verb's number."
    DICE = "How many dice it spends."
    UNIT = "The row of the unit that it names, or -1."
    DIRECTION = "From 0 for north, clockwise to 7, or -1."
    THING = "Its place in the list that the verb picks from, or -1."
    TILE = "For a direction, the number of the map's tile there, or -1."
    WORTH = "What the game says that it gains at once: 0 for nothing, a half for 1, and never quite 1."
    BEST = "That worth as a share of the highest on offer."
    GOAL = "For a direction, 1 if it shortens the actor's path to its goal, and -1 if it lengthens it."


UNIT_COLUMNS, STEP_COLUMNS, ACTION_COLUMNS = len(UnitColumn), len(StepColumn) * DIRECTION_COUNT, len(ActionColumn)
COUNTS = 2  # the last of the overview: 1 over the number of allies, and 1 over 1 plus that of foes


class View(Record):
    """The rows lie end to end. The units' are the viewer's, then its allies', then its foes', each nearest first."""

    features: Array[float] = array(MOST_FEATURES)
    overview: Array[float] = array(MOST_FEATURES + COUNTS)  # the features that are not about one unit
    units: Array[float] = array(BATTLE_UNITS * (MOST_IN_A_FIGURE + UNIT_COLUMNS + STEP_COLUMNS))
    actions: Array[float] = array(MAX_CHOICES * ACTION_COLUMNS)  # in the menu's order
    listed: Array[int] = array(BATTLE_UNITS)  # whose each row is
    next_space: Space
    ally_count: int
    unit_count: int
    action_count: int
    has_steps: bool  # whether any action takes a direction


view_at = reader(View)


@rule
def overview_width(setup: CoreSetup) -> int:
    return setup.feature_count - setup.rows.figure * (setup.rows.ally_slots + setup.rows.foe_slots) + COUNTS


@rule
def unit_width(setup: CoreSetup) -> int:
    return setup.rows.figure + UNIT_COLUMNS + STEP_COLUMNS


@rule
def look(state: Core, setup: CoreSetup, viewer: int, view: View, appraising: bool) -> None:
    """Only the actor has rows of actions. Unless it is `appraising`, their worths are left at 0, which is quicker."""
    send(state, setup, Request.FEATURES, viewer, address_of(view.features))
    ranking = ranking_of(state)
    view.ally_count, view.unit_count = ranking.ally_count, ranking.ally_count + ranking.foe_count
    view.action_count = 0 if state.scratchpad.onlooking else state.scratchpad.choices
    for row in range(view.unit_count):
        view.listed[row] = ranking.allies[row] if row < view.ally_count else ranking.foes[row - view.ally_count]
    zero_bytes(address_of(view.units), FLOAT * view.unit_count * unit_width(setup))
    _fill_overview(setup, view)
    if setup.rows.figure:
        _fill_figures(state, setup, ranking, view)
    _fill_units(state, setup, view)
    directions = _fill_actions(state, setup, view, appraising)
    view.has_steps = directions != 0
    if directions:
        _fill_steps(state, setup, view, directions)


@rule
def _fill_overview(setup: CoreSetup, view: View) -> None:
    rows, source, target = setup.rows, address_of(view.features), address_of(view.overview)
    allies = rows.allies_at, rows.allies_at + rows.figure * rows.ally_slots
    foes = rows.foes_at, rows.foes_at + rows.figure * rows.foe_slots
    first, second = (allies, foes) if rows.allies_at < rows.foes_at else (foes, allies)
    for start, stop in ((0, first[0]), (first[1], second[0]), (second[1], setup.feature_count)):
        copy_bytes(target, source + FLOAT * start, FLOAT * (stop - start))
        target += FLOAT * (stop - start)
    last = overview_width(setup) - 1
    view.overview[last - 1], view.overview[last] = 1 / view.ally_count, 1 / (1 + view.unit_count - view.ally_count)


@rule
def _fill_figures(state: Core, setup: CoreSetup, ranking: Ranking, view: View) -> None:
    """A game's features have room for only the nearest few. The others take their places in turn."""
    rows, allies, foes = setup.rows, view.ally_count, view.unit_count - view.ally_count
    first_ally, first_foe = 1, 0
    _copy_figure(setup, view, rows.allies_at, 0)
    while True:
        for slot in range(min(rows.ally_slots - 1, allies - first_ally)):
            _copy_figure(setup, view, rows.allies_at + (1 + slot) * rows.figure, first_ally + slot)
        for slot in range(min(rows.foe_slots, foes - first_foe)):
            _copy_figure(setup, view, rows.foes_at + slot * rows.figure, allies + first_foe + slot)
        first_ally = first_ally + rows.ally_slots - 1 if rows.ally_slots > 1 else allies
        first_foe += rows.foe_slots
        if first_ally >= allies and first_foe >= foes:
            break
        _rank_from(ranking, view, first_ally, first_foe)
        send(state, setup, Request.MORE_FEATURES, view.listed[0], address_of(view.features))
        _rank_from(ranking, view, 1, 0)


@rule
def _copy_figure(setup: CoreSetup, view: View, feature: int, row: int) -> None:
    target = address_of(view.units) + FLOAT * row * unit_width(setup)
    copy_bytes(target, address_of(view.features) + FLOAT * feature, FLOAT * setup.rows.figure)


@rule
def _rank_from(ranking: Ranking, view: View, first_ally: int, first_foe: int) -> None:
    """Turns each list round until that slot comes first. The viewer stays its own first ally."""
    for slot in range(1, ranking.ally_count):
        ranking.allies[slot] = view.listed[1 + (first_ally - 2 + slot) % (ranking.ally_count - 1)]
    for slot in range(ranking.foe_count):
        ranking.foes[slot] = view.listed[view.ally_count + (first_foe + slot) % ranking.foe_count]


@rule
def _fill_units(state: Core, setup: CoreSetup, view: View) -> None:
    for row in range(view.unit_count):
        at, is_foe = row * unit_width(setup) + setup.rows.figure, row >= view.ally_count
        vigour = max(0.0, ask(state, setup, Request.VIGOUR, view.listed[row]))
        view.units[at + (UnitColumn.FOE if is_foe else UnitColumn.ALLY if row else UnitColumn.VIEWER)] = 1.0
        view.units[at + UnitColumn.RANK] = 1 / (1 + row - is_foe * view.ally_count)
        view.units[at + UnitColumn.VIGOUR] = vigour / (vigour + USUAL_VIGOUR)


@rule
def _fill_actions(state: Core, setup: CoreSetup, view: View, appraising: bool) -> int:
    """Returns a bit for each direction that an action takes."""
    scratchpad, cells, highest, directions = state.scratchpad, view.actions, 1e-9, 0
    for index in range(view.action_count):
        worth = max(0.0, ask(state, setup, Request.WORTH, index)) if appraising else 0.0
        at, choice = index * ACTION_COLUMNS, scratchpad.menu[index]
        aim, unit = setup.verbs[choice.verb].aim, NOBODY
        if aim == Aim.FOE or aim == Aim.ALLY:
            unit = scratchpad.ranking.slot[choice.target] + (aim == Aim.FOE) * view.ally_count
        cells[at + ActionColumn.VERB], cells[at + ActionColumn.DICE] = choice.verb, choice.dice
        cells[at + ActionColumn.UNIT], cells[at + ActionColumn.TILE] = unit, NOTHING
        cells[at + ActionColumn.DIRECTION] = choice.target if aim == Aim.DIRECTION else NOTHING
        cells[at + ActionColumn.THING] = choice.target if aim == Aim.THING else NOTHING
        cells[at + ActionColumn.WORTH], cells[at + ActionColumn.BEST] = worth / (1 + worth), worth
        cells[at + ActionColumn.GOAL], highest = 0.0, max(highest, worth)
        directions |= (aim == Aim.DIRECTION) << choice.target
    for index in range(view.action_count):
        cells[index * ACTION_COLUMNS + ActionColumn.BEST] = min(
            1.0, cells[index * ACTION_COLUMNS + ActionColumn.BEST] / highest
        )
    return directions


@rule
def _nearer(state: Core, direction: int) -> int:
    steps = state.scratchpad.paths.steps
    return max(-1, min(steps[HERE] - steps[direction], 1))


@rule
def _fill_steps(state: Core, setup: CoreSetup, view: View, directions: int) -> None:
    paths, board, start, step = (
        state.scratchpad.paths,
        setup.board,
        place_of(state, setup, state.actor),
        view.next_space,
    )
    for row in range(1, view.unit_count):
        send(state, setup, Request.ROUTES, view.listed[row], 0)
        at, place = row * unit_width(setup) + setup.rows.figure, place_of(state, setup, view.listed[row])
        view.units[at + UnitColumn.PATH] = (paths.steps[HERE] != NO_PATH) / max(1, paths.steps[HERE])
        for direction in range(DIRECTION_COUNT):
            if (directions >> direction) & 1:
                cell, (step.x, step.y) = at + UNIT_COLUMNS + direction, beside(start, direction)
                straighter = math.sqrt(paths.slant[HERE]) - math.sqrt(paths.slant[direction])
                screened = (
                    row >= view.ally_count and on_board(board, step.x, step.y) and not sees(state, setup, step, place)
                )
                view.units[cell + DIRECTION_COUNT * StepColumn.CLOSER] = _nearer(state, direction)
                view.units[cell + DIRECTION_COUNT * StepColumn.STRAIGHTER] = max(-1.0, min(straighter / 1.5, 1.0))
                view.units[cell + DIRECTION_COUNT * StepColumn.SCREENED] = screened
    send(state, setup, Request.ROUTES, NOBODY, 0)
    for index in range(view.action_count):
        at = index * ACTION_COLUMNS
        direction = int(view.actions[at + ActionColumn.DIRECTION])
        if direction != NOTHING:
            x, y = beside(start, direction)
            view.actions[at + ActionColumn.TILE] = tile_of(setup, x, y) if on_board(board, x, y) else NOTHING
            view.actions[at + ActionColumn.GOAL] = _nearer(state, direction)
