"""MENACE, GUARD and HIDE."""

from quintain.envs.authoring import distance, note, offer, offer_dice, rule
from quintain.envs.games.trinakum.roles.scirmishere import useful_reach
from quintain.envs.games.trinakum.rules.acting import begin_action, stop_hiding_from
from quintain.envs.games.trinakum.rules.defenses import end_guard
from quintain.envs.games.trinakum.rules.pool import pay, spend_for_bonus, stacked
from quintain.envs.games.trinakum.rules.reach import can_target, on_the_field, within
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Roll, Verb


@rule
def offer_stances(state: State, setup: Setup, unit: Unit, melee_reach: int, any_reach: int, dice: int) -> None:
    for index in range(setup.unit_count):
        other = state.units[index]
        if other.side == unit.side:
            allowed = index != unit.id or setup.house_rules.guard_self
            if allowed and can_target(unit, other) and within(setup, unit.at, other, melee_reach):
                offer_dice(state, Verb.GUARD, index, dice)
        else:
            if can_target(unit, other) and within(setup, unit.at, other, any_reach):
                offer_dice(state, Verb.MENACE, index, dice)
            if dice >= setup.house_rules.hide_dice and can_hide(state, setup, unit, other):
                offer(state, Verb.HIDE, index)


@rule
def can_hide(state: State, setup: Setup, unit: Unit, foe: Unit) -> bool:
    """As written, HIDE needs no cover, roll or distance."""
    rules = setup.house_rules
    return (
        on_the_field(foe)
        and unit.hiding_from[foe.id] == 0
        and distance(unit.at, foe.at) >= rules.hide_least_distance
        and (rules.hide_after_attack or not state.turn.attacked)
        and (not rules.hide_is_targeting or can_target(unit, foe))
    )


@rule
def hide(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """For one die, the chosen creature cannot target the unit."""
    begin_action(state, setup, unit)
    pay(state, unit, setup.house_rules.hide_dice)
    unit.hiding_from[foe.id] = state.round
    note(state, Event.HIDE, unit.id, foe.id)


@rule
def menace(state: State, setup: Setup, unit: Unit, target: Unit, dice: int) -> None:
    """Whoever attacks the target next gains the dice and SENSE."""
    begin_action(state, setup, unit)
    total = spend_for_bonus(state, setup, unit, dice, useful_reach(setup, unit, target, Attribute.SENSE), Roll.MENACE)
    unit.menacing[target.id] = stacked(setup, unit.menacing[target.id], total)
    note(state, Event.MENACE, unit.id, target.id, total)


@rule
def guard(state: State, setup: Setup, unit: Unit, ward: Unit, dice: int) -> None:
    """Dice and STRENGTH add to the ward's Defenses until the guard acts, is wounded or is out of range."""
    begin_action(state, setup, unit)
    which = useful_reach(setup, unit, ward, Attribute.STRENGTH)
    unit.ward, unit.guard = ward.id, spend_for_bonus(state, setup, unit, dice, which, Roll.GUARD)
    note(state, Event.GUARD, unit.id, ward.id, unit.guard)


@rule
def expire_stances(state: State, setup: Setup, unit: Unit) -> None:
    """As written, nothing ends with time. These are house rules for the start of a unit's turn."""
    rules = setup.house_rules
    if rules.bonuses_expire:
        unit.evade = 0
        end_guard(unit)
    for other in range(setup.unit_count):
        if rules.bonuses_expire:
            unit.menacing[other] = unit.feinting[other] = unit.taunting[other] = 0
        if rules.hide_rounds and unit.hiding_from[other] and state.round - unit.hiding_from[other] >= rules.hide_rounds:
            stop_hiding_from(state, unit, other)
