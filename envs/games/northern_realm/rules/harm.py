"""Damage, wounds, injuries and unconsciousness. Among those acting at the same time, harm waits for the last."""

from quintain.envs.authoring import NOBODY, NOTHING, Array, note, offer_each, roll, rule
from quintain.envs.games.northern_realm.house_rules import DETAIL_LAYER
from quintain.envs.games.northern_realm.rules.status import is_grappling, is_helpless, speed
from quintain.envs.games.northern_realm.rules.weapons import can_wield, let_fall
from quintain.envs.games.northern_realm.state import (
    D6,
    HANDS,
    INJURY_TOTALS,
    MOST_LIFE,
    MOST_LOSS,
    ROUNDS_A_MINUTE,
    Hold,
    Setup,
    State,
    Unit,
)
from quintain.envs.games.northern_realm.vocabulary import Attribute, Event, Health, Roll, Verb

ATTRIBUTES = len(Attribute)


@rule
def harm(state: State, setup: Setup, source: Unit, target: Unit, damage: int) -> None:
    """Any damage gives a wound."""
    note(state, Event.DAMAGE, source.id, target.id, max(damage, 0))
    if damage > 0:
        target.pending.damage = min(target.pending.damage + damage, MOST_LIFE)
        target.pending.wounds = min(target.pending.wounds + 1, MOST_LIFE)
        settle(state, setup, target)


@rule
def harm_critically(state: State, setup: Setup, source: Unit, target: Unit, damage: int, fire: bool) -> None:
    """Critical damage that takes the target below half its Life injures it. The helpless get the injury of choice."""
    full, before = setup.sheets[target.id].life, target.life - target.pending.damage
    harm(state, setup, source, target, damage)
    if 2 * before >= full > 2 * (before - damage) > 0 and setup.house_rules.layer >= DETAIL_LAYER:
        if is_helpless(setup, target):
            begin_maiming(state, source, target, fire)
        else:
            roll_injury(state, setup, target, fire)


@rule
def roll_injury(state: State, setup: Setup, target: Unit, fire: bool) -> None:
    total = roll(state, target.id, 3, D6, Roll.INJURY)
    injure(state, setup, target, setup.injury_table[fire * INJURY_TOTALS + total])


@rule
def begin_maiming(state: State, chooser: Unit, victim: Unit, fire: bool) -> None:
    state.maiming.chooser, state.maiming.victim, state.maiming.fire = chooser.id, victim.id, fire


@rule
def offer_injuries(state: State, setup: Setup) -> None:
    entries = 0
    for total in range(3, INJURY_TOTALS):
        entries |= 1 << setup.injury_table[state.maiming.fire * INJURY_TOTALS + total]
    offer_each(state, Verb.INFLICT, entries)


@rule
def injure(state: State, setup: Setup, target: Unit, injury: int) -> None:
    suffer_injury(state, setup, target)  # only one can wait
    target.pending.injury = injury
    if setup.injuries[injury].knocks_out:
        knock_out(state, setup, target)
    settle(state, setup, target)


@rule
def knock_out(state: State, setup: Setup, target: Unit) -> None:
    """For 1d20 minutes."""
    target.pending.sleep = max(target.pending.sleep, ROUNDS_A_MINUTE * roll(state, target.id, 1, 20, Roll.MINUTES))
    settle(state, setup, target)


@rule
def drain(unit: Unit, amounts: Array[int]) -> None:
    for which in range(ATTRIBUTES):
        unit.drained[which] = min(unit.drained[which] + amounts[which], MOST_LOSS)


@rule
def suffer_injury(state: State, setup: Setup, unit: Unit) -> None:
    number, unit.pending.injury = unit.pending.injury, NOTHING
    if number != NOTHING:
        injury = setup.injuries[number]
        note(state, Event.INJURY, unit.id, NOBODY, number)
        unit.injuries[number] = True
        drain(unit, injury.drains)
        before = speed(setup, unit)
        unit.slowed = min(unit.slowed + injury.slows, MOST_LOSS)
        if unit.id == state.turn.unit:
            state.turn.steps_left = max(0, state.turn.steps_left - before + speed(setup, unit))
        unit.hands_lost = min(unit.hands_lost + injury.hands, HANDS)
        if unit.wielded != NOTHING and not can_wield(setup, unit, unit.wielded):
            let_fall(state, unit)


@rule
def settle(state: State, setup: Setup, unit: Unit) -> None:
    """Lands what is pending, unless it has to wait. At 0 Life a unit is out of the fight."""
    pending = unit.pending
    if state.simultaneous:
        return
    if pending.wounds:
        unit.life, unit.wounds = max(0, unit.life - pending.damage), min(unit.wounds + pending.wounds, MOST_LIFE)
        note(state, Event.WOUND, unit.id, NOBODY, unit.wounds, unit.life)
    suffer_injury(state, setup, unit)
    if unit.health != Health.OUT and (unit.life == 0 or pending.sleep):
        unit.health, unit.prone = Health.UNCONSCIOUS if unit.life else Health.OUT, True
        unit.wakes_in = max(unit.wakes_in, pending.sleep)
        note(state, Event.UNCONSCIOUS if unit.life else Event.OUT, unit.id, NOBODY, unit.wakes_in)
        release(state, unit)
        let_fall(state, unit)
    pending.damage = pending.wounds = pending.sleep = 0


@rule
def release(state: State, unit: Unit) -> None:
    """Ends the unit's grapple, if it is in one."""
    if is_grappling(unit):
        note(state, Event.RELEASED, unit.id, unit.hold.foe)
        clear_hold(state.units[unit.hold.foe].hold)
        clear_hold(unit.hold)


@rule
def clear_hold(hold: Hold) -> None:
    hold.foe, hold.checks, hold.choked = NOBODY, 0, 0
    hold.initiator = hold.pinned = hold.mouth_covered = hold.materials_out = False
