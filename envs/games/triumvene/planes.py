"""A position as a stack of grids, from one unit's point of view. Hidden foes leave no trace in it."""

from quintain.envs.authoring import MAX_SPAN, NOBODY, Names, Planes, fill_plane, ranking_of, rule, scaled, tile_at
from quintain.envs.games.triumvene.facts import is_deadly
from quintain.envs.games.triumvene.goals import objective_space
from quintain.envs.games.triumvene.rules.chain import turns_left
from quintain.envs.games.triumvene.rules.objectives import holder
from quintain.envs.games.triumvene.rules.status import is_ready, weapon_of
from quintain.envs.games.triumvene.rules.stealth import is_searching
from quintain.envs.games.triumvene.rules.terrain import is_challenging, is_hazard
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Objective, Terrain


class Plane(Names):
    COVER = "1 for a wall or sturdy cover, and 0.5 for weak cover or a closed door."
    DOOR = "1 for a closed door, and 0.5 for an open one."
    SLOW = "1 for Water, and 0.5 for other Challenging spaces."
    HAZARD = "1 where it burns, and 0.5 where it freezes."
    SMOKE = "Smoke."
    OBJECTIVE = "1 for the item, the captive or whoever must get to the goal, and 0.5 for the goal."
    VIEWER = "The viewer."
    ALLY = "Each ally, as 1 over 1 plus its slot."
    FOE = "Each foe that is not hidden, as 1 over 1 plus its slot."
    LUCK = "The unit's Luck, over 6."
    HURTS = "Its hurts, over 3."
    HAMPERED = "It is Stunned or crippled."
    SLOWED = "1 if it is Webbed, and 0.5 if in spasm."
    LINGERING = "Injuries to come from Acid, Burning and Frozen, over 4."
    STEALTH = "1 if it is hidden, and otherwise 0.5 if it is searching."
    RANGE = "Its weapon's range, over 12, if that is ready."
    DEADLY = "The injury that it faces would put it out."
    POINTS = "Everywhere: the viewer's movement left in this turn, over 12."
    TURNS_LEFT = "Everywhere: turns until the encounter ends, over 12."


@rule
def planes(state: State, setup: Setup, viewer_id: int, out: Planes) -> None:
    ranking = ranking_of(state)
    encounter, viewer = setup.encounters[state.encounter], viewer_id
    for y in range(setup.board.height):
        for x in range(setup.board.width if setup.furnished[y] else 0):
            if (setup.furnished[y] >> x) & 1:
                draw_tile(out, x, y, tile_at(setup, x, y))
        for x in range(setup.board.width if encounter.has_goal else 0):
            if encounter.to_goal[y * MAX_SPAN + x] == 0:
                out[Plane.OBJECTIVE, y, x] = 0.5
    for index in range(state.change_count):
        draw_tile(out, state.changes[index].at.x, state.changes[index].at.y, state.changes[index].tile)
    if encounter.objective >= Objective.RETRIEVE and holder(state, encounter) == NOBODY:
        prize = objective_space(state, encounter)
        out[Plane.OBJECTIVE, prize.y, prize.x] = 1.0
    for slot in range(ranking.ally_count):
        draw_unit(state, setup, state.units[ranking.allies[slot]], Plane.ALLY if slot else Plane.VIEWER, slot, out)
    for slot in range(ranking.foe_count):
        draw_unit(state, setup, state.units[ranking.foes[slot]], Plane.FOE, slot, out)
    fill_plane(out, Plane.POINTS, scaled(state.turn.points * (state.turn.unit == viewer), 12))
    fill_plane(out, Plane.TURNS_LEFT, scaled(turns_left(state, setup), 12))


@rule
def draw_tile(out: Planes, x: int, y: int, tile: int) -> None:
    out[Plane.COVER, y, x] = 1.0 if tile >= Terrain.STURDY_COVER else 0.5 * (tile >= Terrain.DOOR)
    out[Plane.DOOR, y, x] = 1.0 if tile == Terrain.DOOR else 0.5 * (tile == Terrain.OPEN_DOOR)
    out[Plane.SLOW, y, x] = 1.0 if tile == Terrain.WATER else 0.5 * is_challenging(tile)
    out[Plane.HAZARD, y, x] = 0.5 if tile == Terrain.SUPERCOOLED else 1.0 * is_hazard(tile)
    out[Plane.SMOKE, y, x] = tile == Terrain.SMOKE


@rule
def draw_unit(state: State, setup: Setup, unit: Unit, plane: int, slot: int, out: Planes) -> None:
    x, y = unit.at.x, unit.at.y
    out[plane, y, x] = 1.0 / (1 + slot)
    out[Plane.LUCK, y, x], out[Plane.HURTS, y, x] = scaled(unit.luck, 6), scaled(unit.hurts, 3)
    out[Plane.HAMPERED, y, x], out[Plane.DEADLY, y, x] = unit.stunned > 0 or unit.crippled, is_deadly(setup, unit)
    out[Plane.SLOWED, y, x] = 1.0 if unit.webbed else 0.5 * (unit.spasm > 0)
    out[Plane.LINGERING, y, x] = scaled(unit.acid + unit.burning + unit.frozen, 4)
    out[Plane.STEALTH, y, x] = 1.0 if unit.hidden else 0.5 * is_searching(state, setup, unit)
    out[Plane.RANGE, y, x] = scaled(weapon_of(setup, unit).range * is_ready(setup, unit, unit.wielded), 12)
    if holder(state, setup.encounters[state.encounter]) == unit.id:
        out[Plane.OBJECTIVE, y, x] = 1.0
