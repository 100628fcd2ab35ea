"""A position as numbers from -1 to 1, from one unit's point of view. Hidden foes leave no trace in it."""

from quintain.envs.authoring import (
    HERE,
    NOBODY,
    NOTHING,
    Array,
    Ranking,
    Record,
    about,
    array,
    beside,
    paths_of,
    ranking_of,
    rule,
    scaled,
    walking_distance,
)
from quintain.envs.games.triumvene.facts import is_deadly
from quintain.envs.games.triumvene.goals import goal_of, has_errand, measure_to, way_left
from quintain.envs.games.triumvene.rules.chain import turns_left
from quintain.envs.games.triumvene.rules.objectives import holder
from quintain.envs.games.triumvene.rules.status import is_ready, weapon_of
from quintain.envs.games.triumvene.rules.stealth import is_searching, is_watched
from quintain.envs.games.triumvene.rules.terrain import (
    SMOKY,
    WEAK,
    is_challenging,
    is_hazard,
    is_solid,
    line_between,
    terrain_at,
)
from quintain.envs.games.triumvene.state import KIT_SLOTS, MOST_ENCOUNTERS, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Gait, Objective, Terrain

FOES, ALLIES = 4, 4  # the viewer is its own first ally


class Figure(Record):
    present: float = about("1 if the slot is filled.")
    east: float = about("Spaces east of the viewer, over 8.")
    south: float = about("Spaces south of it, over 8.")
    near: float = about("1 over its distance in steps.")
    sight: float = about("For a foe: 1 if the line to it is clear, 0.5 if smoky, and -1 if cover is in the way.")
    threatens: float = about("For a foe: the viewer is in sight, and within the range of its weapon.")
    luck: float = about("Its Luck, over 3.")
    hurts: float = about("Its hurts, over 3.")
    hampered: float = about("It is Stunned or crippled.")
    slowed: float = about("1 if it is Webbed, and 0.5 if in spasm.")
    lingering: float = about("Injuries to come from Acid, Burning and Frozen, over 2.")
    hidden: float = about("It is hidden. Only allies ever are.")
    searching: float = about("It is a lookout, or there is an alarm.")
    holder: float = about("It has the item, or is the one to be protected.")
    range: float = about("Its weapon's range, over 8.")
    lethality: float = about("What a hit does, from 0 for nothing to 1 for a kill.")
    loaded: float = about("That weapon is ready.")


class Way(Record):
    blocked: float = about("A wall, cover or a closed door is next in this direction.")
    slow: float = about("That space is Challenging.")
    hazard: float = about("It is a hazard.")
    closer: float = about("1 if it is nearer the viewer's goal, and -1 if further.")


class Features(Record):
    side: float = about("0 for the party and 1 for the opposition.")
    rolls: float = about("A player rolls for the viewer.")
    ward: float = about("It is a ward of the party.")
    attack: float = about("Its Attack, over 3.")
    defence: float = about("Its Defence, over 3.")
    kit: Array[float] = array(KIT_SLOTS, about("Which of its three weapons and two Manipulations are ready."))
    column: float = about("Its column, from -1 to 1 across the map.")
    row: float = about("Its row, likewise.")
    ground: float = about("-1 on a hazard, and 1 in Smoke.")
    watched: float = about("It is hidden, and a foe can see its space.")
    points: float = about("Its movement left in this turn, over 6.")
    gait: float = about("1 if it has moved openly in this turn, and -1 if it has sneaked.")
    checked: float = about("It has made this turn's stealth check.")
    aiming: float = about("Its Manipulation awaits a target.")
    deadly: float = about("The injury that it faces would put it out.")
    objective: Array[float] = array(len(Objective), about("The kind of objective."))
    encounter: Array[float] = array(MOST_ENCOUNTERS, about("The encounter's place in the chain."))
    held: float = about("The party has the item, or the person is free.")
    alerted: float = about("The opposition is alerted.")
    turns_left: float = about("Turns until the encounter ends, over 12.")
    errand: float = about("The viewer's job is to get somewhere.")
    slack: float = about("On an errand: the movement that it can afford to waste, over 24.")
    goal_steps: float = about("The path to its goal, over 24.")
    goal_east: float = about("Spaces east to that goal, over 8.")
    goal_south: float = about("Spaces south, over 8.")
    ways: Array[Way] = array(4, about("North, east, south and west."))
    allies: Array[Figure] = array(ALLIES, about("The viewer, then its nearest allies."))
    foes: Array[Figure] = array(FOES, about("The nearest foes that are not hidden."))


@rule
def features(state: State, setup: Setup, viewer_id: int, out: Features) -> None:
    ranking = ranking_of(state)
    unit, encounter = state.units[viewer_id], setup.encounters[state.encounter]
    describe_viewer(state, setup, unit, out)
    out.objective[encounter.objective], out.encounter[state.encounter] = 1.0, 1.0
    out.held, out.alerted = holder(state, encounter) != NOBODY, state.alerted
    left = turns_left(state, setup)
    out.turns_left, out.errand = scaled(left, 12), has_errand(state, setup, unit)
    if out.errand:
        points = setup.house_rules.movement * (left - 1) + state.turn.points * (state.turn.unit == unit.id)
        out.slack = scaled(points - way_left(state, setup, unit), 24)
    describe_ways(state, setup, ranking, out)
    for slot in range(min(ranking.ally_count, ALLIES)):
        describe(state, setup, unit, state.units[ranking.allies[slot]], out.allies[slot])
    for slot in range(min(ranking.foe_count, FOES)):
        foe, figure = state.units[ranking.foes[slot]], out.foes[slot]
        describe(state, setup, unit, foe, figure)
        line = line_between(state, setup, unit.at, foe.at)
        figure.sight = -1.0 if line >= WEAK else 0.5 if line == SMOKY else 1.0
        figure.threatens = line < WEAK and walking_distance(unit.at, foe.at) <= weapon_of(setup, foe).range


@rule
def describe_viewer(state: State, setup: Setup, unit: Unit, out: Features) -> None:
    sheet, turn, tile = setup.sheets[unit.id], state.turn, terrain_at(state, setup, unit.at.x, unit.at.y)
    out.side, out.rolls, out.ward = unit.side, sheet.rolls, sheet.ward
    out.attack, out.defence = scaled(sheet.attack, 3), scaled(sheet.defence, 3)
    for slot in range(KIT_SLOTS):
        out.kit[slot] = is_ready(setup, unit, slot)
    out.column, out.row = (2 * unit.at.x + 1) / setup.board.width - 1, (2 * unit.at.y + 1) / setup.board.height - 1
    out.ground = -1.0 if is_hazard(tile) else 1.0 if tile == Terrain.SMOKE else 0.0
    out.watched = unit.hidden and is_watched(state, setup, unit.at, unit.side)
    out.deadly = is_deadly(setup, unit)
    if turn.unit == unit.id:
        out.points, out.checked, out.aiming = scaled(turn.points, 6), turn.checked, turn.manipulation != NOTHING
        out.gait = -1.0 if turn.gait == Gait.STEALTHY else 1.0 if turn.gait == Gait.OPEN else 0.0


@rule
def describe_ways(state: State, setup: Setup, ranking: Ranking, out: Features) -> None:
    unit, steps, goal = state.units[ranking.allies[0]], paths_of(state).steps, goal_of(state, setup, ranking)
    measure_to(state, setup, unit, goal)
    out.goal_steps = scaled(steps[HERE], 24)
    out.goal_east, out.goal_south = scaled(goal.x - unit.at.x, 8), scaled(goal.y - unit.at.y, 8)
    for number in range(4):
        way = out.ways[number]
        x, y = beside(unit.at, 2 * number)
        tile = terrain_at(state, setup, x, y)
        way.blocked, way.slow, way.hazard = is_solid(tile), is_challenging(tile), is_hazard(tile)
        way.closer = scaled(steps[HERE] - steps[2 * number], 1)


@rule
def describe(state: State, setup: Setup, viewer: Unit, unit: Unit, out: Figure) -> None:
    weapon = weapon_of(setup, unit)
    out.present, out.near = 1.0, 1 / max(1, walking_distance(viewer.at, unit.at))
    out.east, out.south = scaled(unit.at.x - viewer.at.x, 8), scaled(unit.at.y - viewer.at.y, 8)
    out.luck, out.hurts, out.hampered = scaled(unit.luck, 3), scaled(unit.hurts, 3), unit.stunned > 0 or unit.crippled
    out.slowed = 1.0 if unit.webbed else 0.5 if unit.spasm else 0.0
    out.lingering, out.hidden = scaled(unit.acid + unit.burning + unit.frozen, 2), unit.hidden
    out.searching = is_searching(state, setup, unit)
    out.holder = holder(state, setup.encounters[state.encounter]) == unit.id
    out.range, out.lethality = scaled(weapon.range, 8), scaled(weapon.hit, 4)
    out.loaded = is_ready(setup, unit, unit.wielded)
