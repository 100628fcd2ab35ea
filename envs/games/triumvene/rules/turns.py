"""The order of play."""

from quintain.envs.authoring import (
    HERE,
    MAX_ROUNDS,
    NOBODY,
    NOTHING,
    Outcome,
    beside,
    count_down,
    note,
    paths_of,
    rule,
    walking_distance,
)
from quintain.envs.games.triumvene.rules.chain import begin_encounter, end_encounter, tick
from quintain.envs.games.triumvene.rules.effects import hurl_chooser, run_effects
from quintain.envs.games.triumvene.rules.harm import answer_injury, injury_due
from quintain.envs.games.triumvene.rules.movement import step, stride, work_door
from quintain.envs.games.triumvene.rules.objectives import ACHIEVED, UNDECIDED, verdict
from quintain.envs.games.triumvene.rules.paths import measure_path
from quintain.envs.games.triumvene.rules.status import is_active, is_on_duty, mention
from quintain.envs.games.triumvene.rules.stealth import look_around, pass_lookouts
from quintain.envs.games.triumvene.rules.terrain import terrain_at
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import STRAIGHT, Event, Gait, Hit, Stage, Terrain


@rule
def start(state: State, setup: Setup) -> None:
    state.actor = setup.order[0]
    begin_encounter(state, setup, 0)
    begin_turn(state, setup, state.units[setup.order[0]])
    carry_on(state, setup)


@rule
def carry_on(state: State, setup: Setup) -> None:
    """Plays on until somebody must decide or the last encounter is over."""
    turn = state.turn
    while state.outcome == Outcome.ONGOING:
        look_around(state, setup)
        victim, unit = awaiting(state, setup), state.units[turn.unit]
        if victim != NOBODY:
            if asks_for_decision(state, setup, state.units[victim]):
                return
            continue
        result = verdict(state, setup)
        if result != UNDECIDED:
            if turn.stage != Stage.ENDED:
                count_down(unit)  # a turn that ends an encounter counts too
            next_round(state, setup, result)
        elif turn.stage == Stage.ENDED or not is_active(unit):
            following = setup.place_in_order[unit.id] + 1
            if following < setup.unit_count:
                begin_turn(state, setup, state.units[setup.order[following]])
            else:
                next_round(state, setup, tick(state, setup))
        elif turn.stage == Stage.DONE:
            end_turn(state, setup, unit)
        elif is_on_duty(state, setup, unit):
            patrol(state, setup, unit)
        else:
            state.actor = unit.id
            return


@rule
def awaiting(state: State, setup: Setup) -> int:
    """The first unit with an injury or a Hurl still to settle."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.hit_due or unit.effects_due or unit.hurl_due:
            return index
    return NOBODY


@rule
def asks_for_decision(state: State, setup: Setup, victim: Unit) -> bool:
    """Spending Luck is the defender's choice. With none, it takes the injury."""
    if injury_due(setup, victim) == Hit.NOTHING:
        state.actor = hurl_chooser(state, setup, victim)
    elif victim.luck:
        state.actor = victim.id
    else:
        answer_injury(state, setup, victim, False)
        return False
    return True


@rule
def next_round(state: State, setup: Setup, result: int) -> None:
    """A new encounter starts with a new round."""
    if result != UNDECIDED:
        following = end_encounter(state, setup, result == ACHIEVED)
        if following == NOTHING:
            return
        begin_encounter(state, setup, following)
    state.round += 1
    begin_turn(state, setup, state.units[setup.order[0]])


@rule
def begin_turn(state: State, setup: Setup, unit: Unit) -> None:
    turn = state.turn
    for index in range(setup.unit_count if turn.checked else 0):
        state.units[index].has_looked = False
    turn.unit, turn.stage, turn.gait, turn.manipulation = unit.id, Stage.UNDER_WAY, Gait.STILL, NOTHING
    turn.points, turn.switched, turn.checked = 0 if unit.webbed else setup.house_rules.movement, False, False
    unit.turns_hidden = min(unit.turns_hidden + unit.hidden, MAX_ROUNDS)
    unit.stealthy = unit.hidden  # keeping still is as stealthy as sneaking
    state.turn_steps = 0
    if is_active(unit) and not is_on_duty(state, setup, unit):
        mention(state, Event.TURN, unit)


@rule
def end_turn(state: State, setup: Setup, unit: Unit) -> None:
    if unit.stealthy:
        pass_lookouts(state, setup, unit, False)
    count_down(unit)
    run_effects(state, setup, unit)
    state.turn.stage = Stage.ENDED


@rule
def open_the_way(state: State, setup: Setup, unit: Unit) -> None:
    for direction in STRAIGHT:
        x, y = beside(unit.at, direction)
        if (
            paths_of(state).steps[direction] < paths_of(state).steps[HERE]
            and terrain_at(state, setup, x, y) == Terrain.DOOR
        ):
            work_door(state, setup, unit, direction, True)
            state.turn.stage = Stage.DONE
            return


@rule
def patrol(state: State, setup: Setup, unit: Unit) -> None:
    """It walks to its next waypoint and stops there. If it notices anybody, the rest of the turn is its own."""
    sheet, steps, moved = setup.sheets[unit.id], paths_of(state).steps, False
    waypoint = sheet.waypoints[unit.waypoint]
    while sheet.waypoint_count and not state.alerted and walking_distance(unit.at, waypoint):
        measure_path(state, setup, unit, waypoint)
        best = HERE
        for direction in STRAIGHT:
            if steps[direction] < steps[best] and stride(state, setup, unit, direction)[0] <= state.turn.points:
                best = direction
        if best == HERE:
            open_the_way(state, setup, unit)
            break
        moved |= step(state, setup, unit, best, Gait.OPEN)
        look_around(state, setup)
    if moved:
        note(state, Event.PATROL, unit.id, NOBODY, unit.at.x, unit.at.y)
    if sheet.waypoint_count and walking_distance(unit.at, waypoint) <= (0 if moved else 1):
        unit.waypoint = (unit.waypoint + 1) % sheet.waypoint_count
    if not state.alerted:
        state.turn.stage = Stage.DONE
