"""What makes a position impossible. Saved fights are checked against this, and so is random play."""

from quintain.envs.authoring import (
    MOST_CARRIED,
    NOBODY,
    NOTHING,
    SOUND,
    Names,
    Outcome,
    ground_is_sound,
    is_open,
    place_of,
    rule,
    winner,
)
from quintain.envs.games.northern_realm.rules.attacks import has_free_attack
from quintain.envs.games.northern_realm.rules.rounds import has_a_say, unit_asked
from quintain.envs.games.northern_realm.rules.spells import can_counter, has_target
from quintain.envs.games.northern_realm.rules.status import can_react, is_foe_within, is_grappling
from quintain.envs.games.northern_realm.rules.weapons import can_wield
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Health, Phase, Stage


class Fault(Names):
    PLACE = "a fallen unit is inside a wall"
    LIFE = "a unit's health does not fit its Life"
    GEAR = "a unit wields what it cannot, or a weapon is nameless, off the map or one too many"
    HOLD = "a grapple is not between two neighbouring foes who are up, with one initiator"
    PENDING = "harm or a turn is waiting, although nobody is acting at the same time"
    BUSINESS = "the attack, touch, spell, check or injury in progress is incomplete"
    ACTOR = "the pending decision is not the actor's to make"
    OUTCOME = "the fight goes on, although a side has lost"
    UNAWARE = "everybody is unaware, so nobody starts the fight"


@rule
def check(state: State, setup: Setup) -> int:
    carried = 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        carried += unit.sheathed_count + (unit.wielded != NOTHING)
        fault = check_unit(state, setup, unit)
        if fault != SOUND:
            return fault
    if not ground_is_sound(state, setup, carried):
        return Fault.GEAR
    if not business_is_whole(state, setup):
        return Fault.BUSINESS
    if state.outcome != Outcome.ONGOING:
        return SOUND
    if state.phase != Phase.INJURY and winner(state, setup) != Outcome.ONGOING:
        return Fault.OUTCOME
    return SOUND if decision_fits(state, setup, state.units[state.actor]) else Fault.ACTOR


@rule
def check_unit(state: State, setup: Setup, unit: Unit) -> int:
    if not is_open(setup, unit.at.x, unit.at.y):
        return Fault.PLACE
    if unit.life > setup.sheets[unit.id].life or (unit.life == 0) != unit.out:
        return Fault.LIFE
    armed = unit.wielded != NOTHING
    if unit.sheathed_count + armed > MOST_CARRIED or place_of(unit.sheathed, unit.sheathed_count, NOTHING) >= 0:
        return Fault.GEAR
    if armed and not can_wield(setup, unit, unit.wielded):
        return Fault.GEAR
    pending = unit.pending
    if not state.simultaneous and (unit.due or pending.damage + pending.sleep > 0 or pending.injury != NOTHING):
        return Fault.PENDING
    if not is_grappling(unit):
        return Fault.HOLD if unit.hold.pinned or unit.hold.initiator else SOUND
    foe = state.units[unit.hold.foe]
    both_pinned = foe.hold.pinned and unit.hold.pinned
    mutual = foe.hold.foe == unit.id and foe.hold.initiator != unit.hold.initiator and not both_pinned
    return SOUND if mutual and unit.health == Health.UP and is_foe_within(setup, unit, foe, 1) else Fault.HOLD


@rule
def business_is_whole(state: State, setup: Setup) -> bool:
    attack, touch, casting, victor = state.attack, state.touch, state.casting, state.check.winner
    if attack.attacker != NOBODY and (attack.target == NOBODY or state.units[attack.attacker].wielded == NOTHING):
        return False
    if touch.toucher != NOBODY:
        if touch.target == NOBODY or not is_foe_within(setup, state.units[touch.toucher], state.units[touch.target], 1):
            return False
        if is_grappling(state.units[touch.toucher]) or is_grappling(state.units[touch.target]):
            return False
    if casting.caster != NOBODY and (casting.spell == NOTHING or casting.dice == 0):
        return False
    if casting.caster != NOBODY and casting.target == NOBODY and state.phase != Phase.AIMING:
        return False
    if victor != NOBODY and (state.phase != Phase.GRAPPLE or not is_grappling(state.units[victor])):
        return False
    if state.maiming.chooser != NOBODY and state.maiming.victim == NOBODY:
        return False
    return state.turn.unit != NOBODY or state.stage == Stage.BOOSTS


@rule
def decision_fits(state: State, setup: Setup, actor: Unit) -> bool:
    phase, casting = state.phase, state.casting
    if state.attack.attacker != NOBODY:
        return phase == Phase.ATTACKED and actor.id == state.attack.target and can_react(setup, actor)
    if state.maiming.chooser != NOBODY:
        return phase == Phase.INJURY and actor.id == state.maiming.chooser
    if state.touch.toucher != NOBODY:
        return phase == Phase.TOUCHED and actor.id == state.touch.target and has_free_attack(state, setup, actor)
    if casting.caster != NOBODY and casting.target == NOBODY:
        return actor.id == casting.caster and has_target(state, setup, actor, setup.spells[casting.spell])
    if casting.caster != NOBODY:
        caster = state.units[casting.caster]
        return phase == Phase.COUNTER and actor.id == casting.cursor and can_counter(setup, actor, caster)
    if state.check.winner != NOBODY:
        return actor.id == state.check.winner
    if state.stage == Stage.TURN:
        held = is_grappling(actor) and not actor.hold.initiator
        return phase == Phase.TURN and actor.id == state.turn.unit and actor.health == Health.UP and not held
    asked = state.cursor < setup.unit_count and unit_asked(state, setup).id == actor.id and state.stage != Stage.BETWEEN
    expected = Phase.BOOST if state.stage == Stage.BOOSTS else Phase.INTERLUDE
    return asked and phase == expected and has_a_say(state, setup, actor)


@rule
def infer(state: State, setup: Setup, given: State) -> None:
    """A unit is out when it has no Life, and the fight is over when a side is."""
    for index in range(setup.unit_count):
        unit, written = state.units[index], given.units[index]
        if not written.health and (unit.life == 0) != unit.out:
            unit.health = Health.UP if unit.out else Health.OUT
        elif unit.out and not written.life:
            unit.life = 0
    if state.outcome == Outcome.ONGOING and state.phase != Phase.INJURY and not given.outcome:
        state.outcome = winner(state, setup)
