"""What lies on a foe's far side, as seen from a space. Flanking and pushing both turn on that."""

from quintain.envs.engine import grid
from quintain.envs.engine.any_map import place_of, span_of_unit, tile_of, units_touch, would_touch
from quintain.envs.engine.core import Core, CoreSetup, Space
from quintain.envs.engine.fields import NOTHING
from quintain.envs.engine.jit.compiling import rule


@rule
def tile_behind(state: Core, setup: CoreSetup, space: Space, foe: int) -> int:
    """Where the actor, from that space, would push the foe. NOTHING if that is off the map."""
    at, span = place_of(state, setup, foe), span_of_unit(state, setup, foe)
    across, down = bearing(state, setup, state.actor, space, foe)
    x, y = at.x + (span if across > 0 else across), at.y + (span if down > 0 else down)
    return tile_of(setup, x, y) if (across or down) and grid.on_board(setup.board, x, y) else NOTHING


@rule
def is_opposite_tile(state: Core, setup: CoreSetup, space: Space, kind: int) -> bool:
    ranking = state.scratchpad.ranking
    for slot in range(ranking.foe_count):
        foe = ranking.foes[slot]
        if would_touch(state, setup, state.actor, space, foe) and tile_behind(state, setup, space, foe) == kind:
            return True
    return False


@rule
def is_opposite_ally(state: Core, setup: CoreSetup, space: Space) -> bool:
    ranking = state.scratchpad.ranking
    for slot in range(ranking.foe_count):
        foe = ranking.foes[slot]
        across, down = bearing(state, setup, state.actor, space, foe)
        for other in range(1, ranking.ally_count if would_touch(state, setup, state.actor, space, foe) else 0):
            ally = ranking.allies[other]
            back, up = bearing(state, setup, ally, place_of(state, setup, ally), foe)
            if (across or down) and back == -across and up == -down and units_touch(state, setup, ally, foe):
                return True
    return False


@rule
def bearing(state: Core, setup: CoreSetup, unit: int, space: Space, other: int) -> tuple[int, int]:
    """From a unit on that space to another: -1, 0 or 1 across the map, and likewise down it."""
    at, own, theirs = place_of(state, setup, other), span_of_unit(state, setup, unit), span_of_unit(state, setup, other)
    across = int(at.x >= space.x + own) - int(space.x >= at.x + theirs)
    return across, int(at.y >= space.y + own) - int(space.y >= at.y + theirs)
