"""What can be wrong with a position that was written by hand."""

from quintain.envs.authoring import NOBODY, NOTHING, SOUND, Names, Outcome, on_board, rule, tile_at
from quintain.envs.games.triumvene.rules.effects import hurl_chooser
from quintain.envs.games.triumvene.rules.harm import injury_due
from quintain.envs.games.triumvene.rules.status import is_active, is_on_duty, is_ready, slot_of, stands
from quintain.envs.games.triumvene.rules.terrain import is_solid, terrain_at
from quintain.envs.games.triumvene.rules.turns import awaiting
from quintain.envs.games.triumvene.state import MOST_DOORS, MOST_POWERS, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import PARTY, Filling, Health, Hit, Stage, Terrain, Whereabouts


class Fault(Names):
    OFF_THE_MAP = "the item, a changed space or the place where a unit was last seen is off the map"
    NO_ROOM = "a unit stands in a closed door"
    CHANGE = "only a door can open or close, and only ground can become other ground"
    KIT = "a unit holds a weapon, or makes for a waypoint, that it does not have"
    HEALTH = "a unit on its feet has the hurts or the fate of one that has fallen, or one that is out has an injury due"
    HIDDEN = "only a player character who is up and suffers nothing can be hidden, and only the hidden are stealthy"
    BURDEN = "a body or the item is carried by somebody who cannot carry it"
    TIMER = "the encounter is missing, or one of its timers is past its end"
    ACTOR = "the decision is not the actor's to make"
    MANIPULATION = "the actor has no such Manipulation ready"
    DOORS = f"the map has more than {MOST_DOORS} doors"
    PATROL = "a patrol leads off the map, or into something solid"
    NO_WAY = "the party has no character who can walk to every foe"


@rule
def check(state: State, setup: Setup) -> int:
    if state.encounter == NOTHING:
        return Fault.TIMER
    encounter = setup.encounters[state.encounter]
    for number in range(encounter.timer_count):
        timer = encounter.timers[number]
        running = state.outcome == Outcome.ONGOING and timer.filling == Filling.END
        if state.ticks[number] > timer.turns - running:
            return Fault.TIMER
    if not on_board(setup, state.item_at.x, state.item_at.y):
        return Fault.OFF_THE_MAP
    if state.bearer != NOBODY and not can_carry(state.units[state.bearer]):
        return Fault.BURDEN
    fault = check_changes(state, setup)
    for index in range(setup.unit_count):
        fault = check_unit(state, setup, state.units[index]) if fault == SOUND else fault
    return check_decision(state, setup) if fault == SOUND else fault


@rule
def can_carry(unit: Unit) -> bool:
    return unit.side == PARTY and is_active(unit)


@rule
def check_changes(state: State, setup: Setup) -> int:
    for index in range(state.change_count):
        change = state.changes[index]
        if not on_board(setup, change.at.x, change.at.y):
            return Fault.OFF_THE_MAP
        was, now = tile_at(setup, change.at.x, change.at.y), change.tile
        if max(was, now) > Terrain.DOOR or (was < Terrain.OPEN_DOOR) != (now < Terrain.OPEN_DOOR):
            return Fault.CHANGE
    return SOUND


@rule
def check_unit(state: State, setup: Setup, unit: Unit) -> int:
    sheet, x, y = setup.sheets[unit.id], unit.at.x, unit.at.y
    if not on_board(setup, unit.last_seen.x, unit.last_seen.y):
        return Fault.OFF_THE_MAP
    if stands(unit) and is_solid(terrain_at(state, setup, x, y)):
        return Fault.NO_ROOM
    if sheet.kit[unit.wielded] == NOTHING or unit.waypoint >= max(1, sheet.waypoint_count):
        return Fault.KIT
    due = unit.hit_due or unit.effects_due or unit.hurl_due
    spent = unit.hurts >= setup.house_rules.hurts_to_incapacitate or unit.whereabouts >= Whereabouts.CARRIED
    harmless = unit.effects_due and setup.house_rules.effect_injury == Hit.NOTHING
    if (unit.health == Health.UP and spent) or (due and not stands(unit)) or harmless:
        return Fault.HEALTH
    can_hide = sheet.rolls and is_active(unit) and not (due or unit.acid or unit.burning or unit.frozen)
    if (unit.hidden and not can_hide) or (unit.stealthy and not unit.hidden):
        return Fault.HIDDEN
    if (unit.whereabouts == Whereabouts.CARRIED) != (unit.carrier != NOBODY):
        return Fault.BURDEN
    return SOUND if unit.carrier == NOBODY or can_carry(state.units[unit.carrier]) else Fault.BURDEN


@rule
def check_decision(state: State, setup: Setup) -> int:
    turn, victim = state.turn, awaiting(state, setup)
    if turn.unit == NOBODY:
        return Fault.ACTOR
    if state.outcome != Outcome.ONGOING:
        return SOUND
    unit = state.units[turn.unit]
    if turn.manipulation != NOTHING:
        slot = slot_of(setup, unit, MOST_POWERS + turn.manipulation)
        if slot == NOTHING or not is_ready(setup, unit, slot):
            return Fault.MANIPULATION
    if victim == NOBODY:
        fit = turn.stage == Stage.UNDER_WAY and is_active(unit) and not is_on_duty(state, setup, unit)
        return SOUND if fit and state.actor == unit.id else Fault.ACTOR
    if injury_due(setup, state.units[victim]) == Hit.NOTHING:
        fit = state.actor == hurl_chooser(state, setup, state.units[victim])
    else:
        fit = state.actor == victim and state.units[victim].luck > 0
    return SOUND if fit and turn.stage != Stage.UNDER_WAY else Fault.ACTOR


@rule
def infer(state: State, setup: Setup, given: State) -> None:
    """Enough hurts cripple a unit, and then incapacitate it. One that has fallen is not hidden."""
    rules = setup.house_rules
    for index in range(setup.unit_count):
        unit, written = state.units[index], given.units[index]
        if written.hurts and not written.crippled:
            unit.crippled = unit.hurts >= rules.hurts_to_cripple
        if unit.health == Health.UP and unit.hurts >= rules.hurts_to_incapacitate and not written.health:
            unit.health = Health.INCAPACITATED
        if unit.health != Health.UP and not written.hidden:
            unit.hidden = unit.stealthy = False
