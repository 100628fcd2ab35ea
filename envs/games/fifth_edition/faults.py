"""What can be wrong with a position, and what follows from one that is written by hand."""

from quintain.envs.authoring import NOBODY, NOTHING, SOUND, Names, Outcome, Square, has, on_board, rule, winner
from quintain.envs.games.fifth_edition.rules.areas import is_placed
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Cost, Shape, Special, Stage, Tag


class Fault(Names):
    HIT_POINTS = "a unit has more hit points than its maximum, or is dying or stable while it has some"
    DEAD = "a monster is at 0 hit points, or a unit has failed three death saves, and is not out"
    ORDER = "two units have the same place in the order of turns, or one has a place past the last"
    EFFECT = "an effect has no source, or has a condition that its unit is not under"
    CONCENTRATION = "a unit concentrates on something that needs no concentration"
    ZONE = "a zone is off the map, or does not come from a power that leaves one"
    SQUARE = "a square that the position recalls is off the map"
    TURN = "it is nobody's turn, or the actor is not the one whom this stage asks"
    DEED = "the attack, spell or feature that is under way does not fit the stage"
    OVER = "a side has nobody standing, but the fight goes on"
    HIDDEN = "a unit is hidden while it is down or out"


@rule
def passer(state: State, setup: Setup) -> int:
    return state.turn.unit


@rule
def check(state: State, setup: Setup) -> int:
    places = 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.order >= setup.unit_count or has(places, unit.order):
            return Fault.ORDER
        places, fault = places | 1 << unit.order, check_unit(state, setup, unit)
        if fault != SOUND:
            return fault
    for place in range(state.zone_count):
        zone = state.zones[place]
        is_known = zone.source != NOBODY and zone.power < setup.sheets[zone.source].power_count
        if not (is_known and setup.sheets[zone.source].powers[zone.power].moments and is_there(setup, zone.at, 1)):
            return Fault.ZONE
    if state.turn.unit == NOBODY:
        return Fault.TURN
    if state.outcome != Outcome.ONGOING:
        return SOUND
    if not is_there(setup, state.turn.last_free, state.units[state.turn.unit].span):
        return Fault.SQUARE
    if state.stage == Stage.ACTING and winner(state, setup) != Outcome.ONGOING:
        return Fault.OVER
    return check_stage(state, setup)


@rule
def is_there(setup: Setup, square: Square, span: int) -> bool:
    return on_board(setup, square.x + span - 1, square.y + span - 1)


@rule
def check_unit(state: State, setup: Setup, unit: Unit) -> int:
    sheet = setup.sheets[unit.id]
    if unit.hp > unit.max_hp or (unit.hp and (unit.stable or unit.rallying or unit.successes)):
        return Fault.HIT_POINTS
    lingers = sheet.is_character or setup.house_rules.monsters_make_death_saves or unit.rallying
    if not unit.out and (unit.failures == 3 or (unit.hp == 0 and not lingers)):
        return Fault.DEAD
    if unit.hidden and (unit.out or unit.hp == 0):
        return Fault.HIDDEN
    if unit.bursting and sheet.death_burst == NOTHING:
        return Fault.DEED
    if not (is_there(setup, unit.last_seen, 1) and is_there(setup, unit.weapon.at, 1)):
        return Fault.SQUARE
    slot = unit.concentration
    if slot != NOTHING and not has(sheet.powers[slot].tags, Tag.CONCENTRATION):
        return Fault.CONCENTRATION
    for place in range(unit.effect_count):
        effect = unit.effects[place]
        if effect.source == NOBODY or effect.conditions & ~unit.conditions:
            return Fault.EFFECT
    return SOUND


@rule
def check_stage(state: State, setup: Setup) -> int:
    stage, deed, is_mover = state.stage, state.deed, state.actor == state.turn.unit
    if stage == Stage.ACTING or stage == Stage.PAUSING:
        return SOUND if is_mover and (stage == Stage.PAUSING or not state.step.waiting) else Fault.TURN
    if stage == Stage.PROVOKING:
        return SOUND if state.step.waiting and not is_mover else Fault.TURN
    if stage > Stage.PAUSING or deed.user == NOBODY or deed.power >= setup.sheets[deed.user].power_count:
        return Fault.DEED
    power = setup.sheets[deed.user].powers[deed.power]
    is_aimed, is_teleport = deed.target != NOBODY, power.special == Special.TELEPORT
    if power.cost > Cost.GRANTED or power.cost == Cost.REACTION or (deed.left == 0 and stage <= Stage.PLACING):
        return Fault.DEED
    if stage == Stage.PLACING and not (is_teleport or (is_aimed and is_placed(power))):
        return Fault.DEED
    if stage >= Stage.DEFENDING and not (is_aimed and power.shape == Shape.NONE):
        return Fault.DEED
    asked = deed.target if stage == Stage.DEFENDING else deed.user
    return SOUND if stage == Stage.COUNTERING or state.actor == asked else Fault.TURN


@rule
def infer(state: State, setup: Setup, given: State) -> None:
    """A turn began where its unit is, and the fight is over when a side is down."""
    for index in range(setup.unit_count):
        unit, written = state.units[index], given.units[index]
        infer_health(setup, unit, written)
        if written.at.x and not written.last_seen.x:
            unit.last_seen.x, unit.last_seen.y = unit.at.x, unit.at.y
    turn = state.turn
    if not (given.turn.unit or given.stage):
        turn.unit = state.actor
    if turn.unit != NOBODY:
        place = state.units[turn.unit].at
        if not given.turn.began_at.x:
            turn.began_at.x, turn.began_at.y = place.x, place.y
        if not given.turn.last_free.x:
            turn.last_free.x, turn.last_free.y = place.x, place.y
    if state.outcome == Outcome.ONGOING and state.stage == Stage.ACTING and not given.outcome:
        state.outcome = winner(state, setup)


@rule
def infer_health(setup: Setup, unit: Unit, given: Unit) -> None:
    """Hit points can raise the maximum, and they end dying. With none a monster is dead, and a character prone."""
    if not given.max_hp:
        unit.max_hp = max(unit.max_hp, unit.hp)
    elif not given.hp:
        unit.hp = unit.max_hp
    if given.hp and unit.hp and not (given.stable or given.successes):
        unit.stable, unit.successes = False, 0
    if given.hp and unit.hp == 0 and not (unit.rallying or given.out):
        unit.out |= not (setup.sheets[unit.id].is_character or setup.house_rules.monsters_make_death_saves)
    if unit.hp == 0 and not given.hidden:
        unit.hidden = False
    if unit.hp == 0 and not unit.out and not given.conditions:
        unit.conditions |= 1 << Condition.PRONE
