"""A position as a stack of grids, from one unit's point of view. A unit is drawn on all of its squares."""

from quintain.envs.authoring import (
    Names,
    Planes,
    draw_edges,
    draw_walls,
    fill_plane,
    has,
    ranking_of,
    rule,
    scaled,
    tile_at,
)
from quintain.envs.games.fifth_edition.features import DECIDING_STAGES, DISABLED
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import armor_class, can_react
from quintain.envs.games.fifth_edition.rules.zones import hazards_at
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Terrain

ONLY_FLOOR = 1 << Terrain.FLOOR


class Plane(Names):
    WALL = "Solid squares."
    EAST_EDGE = "1 where a thin wall lies east of the square, and 0.5 where a shut door does."
    SOUTH_EDGE = "The same, to the south."
    DIFFICULT = "Difficult ground, water and low cover."
    COVER = "What the square adds to AC, over 5."
    ZONE = "Where a spell's area would hinder or harm the viewer."
    VIEWER = "The viewer."
    ALLY = "Each ally, as 1 over 1 plus its slot."
    FOE = "Each foe that is not hidden, as 1 over 1 plus its slot."
    HIT_POINTS = "The unit's hit points, over 60."
    AC = "Its AC, over 25."
    THREAT = "Its damage in a round, over 30."
    RANGE = "The furthest that it can harm at will, in squares, over 24."
    HEIGHT = "Squares above the ground, over 4."
    REACTION = "It can react."
    DISABLED = "1 if it cannot act, and 0.5 if it is only prone."
    SOON = "1 over 1 plus the turns until its own."
    STAGE = "Everywhere: the number of the stage, over 7."
    STEPS_LEFT = "Everywhere, on the viewer's turn: the squares that it may still move, over 12."
    ACTIONS = "Everywhere, on its turn: a half for an action, and a quarter for its bonus action."
    ROUND = "Everywhere: the share of the rounds that has begun."


@rule
def planes(state: State, setup: Setup, viewer_id: int, out: Planes) -> None:
    viewer, ranking, turn = state.units[viewer_id], ranking_of(state), state.turn
    draw_walls(setup, out, Plane.WALL)
    draw_edges(state, setup, out, Plane.EAST_EDGE)
    for y in range(setup.board.height if setup.battle_map.used_kinds != ONLY_FLOOR else 0):
        for x in range(setup.board.width):
            tile = tile_at(setup, x, y)
            if tile != Terrain.FLOOR:
                out[Plane.DIFFICULT, y, x] = has(setup.battle_map.slow_kinds, tile)
                out[Plane.COVER, y, x] = scaled(setup.board.cover[tile], 5)
    for y in range(setup.board.height if state.zone_count else 0):
        for x in range(setup.board.width):
            out[Plane.ZONE, y, x] = hazards_at(state, setup, viewer, x, y) != 0
    for is_down in (True, False):  # one that stands hides one that lies under it
        for slot in range(ranking.ally_count + ranking.foe_count):
            foe = slot - ranking.ally_count
            unit = state.units[ranking.foes[foe] if foe >= 0 else ranking.allies[slot]]
            if unit.down == is_down:
                plane = Plane.FOE if foe >= 0 else Plane.ALLY if slot else Plane.VIEWER
                draw_unit(state, setup, unit, plane, 1 / (1 + (foe if foe >= 0 else slot)), out)
    fill_plane(out, Plane.STAGE, scaled(state.stage, DECIDING_STAGES))
    fill_plane(out, Plane.ROUND, scaled(state.round, setup.rounds))
    if turn.unit == viewer_id:
        fill_plane(
            out, Plane.STEPS_LEFT, scaled(max(0, movement_left(state, setup, speed_of(state, setup, viewer))), 12)
        )
        fill_plane(out, Plane.ACTIONS, scaled(2 * turn.actions + turn.bonus_action, 4))


@rule
def draw_unit(state: State, setup: Setup, unit: Unit, plane: int, rank: float, out: Planes) -> None:
    sheet = setup.sheets[unit.id]
    for y in range(unit.at.y, unit.at.y + unit.span):
        for x in range(unit.at.x, unit.at.x + unit.span):
            out[plane, y, x], out[Plane.HIT_POINTS, y, x] = rank, scaled(unit.hp + unit.temporary_hp, 60)
            out[Plane.AC, y, x], out[Plane.THREAT, y, x] = (
                scaled(armor_class(setup, unit), 25),
                min(1.0, sheet.threat / 30),
            )
            out[Plane.RANGE, y, x], out[Plane.HEIGHT, y, x] = scaled(sheet.range, 24), scaled(unit.height, 4)
            out[Plane.REACTION, y, x] = can_react(unit)
            out[Plane.DISABLED, y, x] = 1.0 if unit.status & DISABLED else 0.5 * has(unit.conditions, Condition.PRONE)
            out[Plane.SOON, y, x] = 1 / (1 + (unit.order - state.units[state.turn.unit].order) % setup.unit_count)
