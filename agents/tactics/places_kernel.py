"""What any map says of a place, and the way to the nearest place of a kind. Only units that the actor sees count."""

from quintain.agents.tactics.angles_kernel import is_opposite_ally, is_opposite_tile
from quintain.agents.tactics.tactic import CommonFact, Pick, Place
from quintain.envs.engine.any_map import battle_map_of, is_doorway, place_of, sees, span_of_unit, tile_of, units_touch
from quintain.envs.engine.battle_map import has_bit
from quintain.envs.engine.battle_routes import Hindrance, add_goal, clear_route, hinder_block, measure_from, new_route
from quintain.envs.engine.calls import ask
from quintain.envs.engine.core import Core, CoreSetup, Paths, Space
from quintain.envs.engine.entry import Request
from quintain.envs.engine.grid import (
    HERE,
    NO_PATH,
    begin_spreading,
    clear_paths,
    crossed,
    distance,
    measure_straight,
    spread_to,
)
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import temporary

SOUGHT_WITHIN = 12  # squares, on a battle map

new_space = temporary(Space)


@rule
def common_fact(state: Core, setup: CoreSetup, fact: int) -> int:
    if fact == CommonFact.ROUND:
        return state.round
    ranking, here, count = state.scratchpad.ranking, place_of(state, setup, state.actor), 0
    if fact == CommonFact.IN_COVER:
        return is_covered(state, setup, here)
    if fact == CommonFact.IN_DOORWAY:
        return is_doorway(setup, here)
    if fact == CommonFact.FOES_IN_SIGHT:
        return foes_in_sight(state, setup, here)
    if fact == CommonFact.STEPS_FROM_FOE:
        if ranking.foe_count == 0:
            return NO_PATH
        ask(state, setup, Request.ROUTES, ranking.foes[0])
        return state.scratchpad.paths.steps[HERE]
    if fact == CommonFact.BESIDE_ALLY:
        for slot in range(1, ranking.ally_count):
            count |= units_touch(state, setup, state.actor, ranking.allies[slot])
        return count
    for slot in range(ranking.foe_count):
        count += units_touch(state, setup, state.actor, ranking.foes[slot])
    return count


@rule
def foes_in_sight(state: Core, setup: CoreSetup, space: Space) -> int:
    ranking, count = state.scratchpad.ranking, 0
    for slot in range(ranking.foe_count):
        count += sees(state, setup, space, place_of(state, setup, ranking.foes[slot]))
    return count


@rule
def is_covered(state: Core, setup: CoreSetup, space: Space) -> bool:
    """It gives cover, or the next space toward the nearest foe does."""
    board, ranking = setup.board, state.scratchpad.ranking
    if board.cover[tile_of(setup, space.x, space.y)]:
        return True
    if ranking.foe_count == 0 or distance(space, place_of(state, setup, ranking.foes[0])) < 2:
        return False
    x, y, _, _ = crossed(space, place_of(state, setup, ranking.foes[0]), 1)
    return board.cover[tile_of(setup, x, y)] > 0


@rule
def is_sought(state: Core, setup: CoreSetup, pick: int, kind: int, space: Space) -> bool:
    if pick == Pick.TERRAIN:
        return tile_of(setup, space.x, space.y) == kind
    if pick == Pick.OPPOSITE:
        return is_opposite_tile(state, setup, space, kind)
    if kind == Place.FLANK:
        return is_opposite_ally(state, setup, space)
    if kind == Place.COVER:
        return is_covered(state, setup, space)
    return is_doorway(setup, space) if kind == Place.DOORWAY else foes_in_sight(state, setup, space) == 0


@rule
def measure_to_place(state: Core, setup: CoreSetup, pick: int, kind: int, paths: Paths) -> None:
    """The actor's paths to the nearest free space of that kind, round the other units."""
    if setup.rows.battle_map_at:
        measure_on_battle_map(state, setup, pick, kind, paths)
        return
    board, ranking = setup.board, state.scratchpad.ranking
    start, space = place_of(state, setup, state.actor), new_space()
    clear_paths(paths, board)
    for slot in range(1, ranking.ally_count + ranking.foe_count):
        unit = ranking.allies[slot] if slot < ranking.ally_count else ranking.foes[slot - ranking.ally_count]
        if distance(start, place_of(state, setup, unit)):
            paths.passable[place_of(state, setup, unit).y] &= ~(1 << place_of(state, setup, unit).x)
    begin_spreading(paths, board, start, start.x, start.y)
    for y in range(board.height):
        paths.reached[y] = 0
        for x in range(board.width):
            space.x, space.y = x, y
            if (paths.passable[y] >> x) & 1 and is_sought(state, setup, pick, kind, space):
                paths.reached[y] |= 1 << x
    spread_to(paths, board, start)


@rule
def measure_on_battle_map(state: Core, setup: CoreSetup, pick: int, kind: int, paths: Paths) -> None:
    field, ranking, route = battle_map_of(setup), state.scratchpad.ranking, new_route()
    start, space = place_of(state, setup, state.actor), new_space()
    clear_route(route, field, span_of_unit(state, setup, state.actor), field.slow_kinds, 0)
    for slot in range(1, ranking.ally_count + ranking.foe_count):
        unit = ranking.allies[slot] if slot < ranking.ally_count else ranking.foes[slot - ranking.ally_count]
        place = place_of(state, setup, unit)
        if distance(start, place):
            hinder_block(route, field, place.x, place.y, span_of_unit(state, setup, unit), Hindrance.BARRED)
    for y in range(max(0, start.y - SOUGHT_WITHIN), min(start.y + SOUGHT_WITHIN + 1, field.height)):
        for x in range(max(0, start.x - SOUGHT_WITHIN), min(start.x + SOUGHT_WITHIN + 1, field.width)):
            space.x, space.y = x, y
            if has_bit(route.passable, x, y) and is_sought(state, setup, pick, kind, space):
                add_goal(route, x, y)
    measure_straight(paths, setup.board, start, start.x, start.y)
    measure_from(route, field, paths, start.x, start.y, 0)
