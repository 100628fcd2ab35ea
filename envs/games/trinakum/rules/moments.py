"""The moments at which features act: at a turn's start, before a roll, on a hit or a miss, and after moving.

What happens when a unit is targeted is in `reactions.py`.
"""

from quintain.envs.authoring import NOBODY, NOTHING, offer, rule
from quintain.envs.games.trinakum.homebrew.using import reach_moment, renew_uses, set_off
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.roles.brut import can_smash
from quintain.envs.games.trinakum.roles.duelere import (
    can_trip_or_disarm,
    coup_de_grace,
    flourish,
    offer_trip_and_disarm,
)
from quintain.envs.games.trinakum.roles.hood import lie_in_wait
from quintain.envs.games.trinakum.roles.scirmishere import charge, double_jab, has_running_blow, polearm_master
from quintain.envs.games.trinakum.rules.pool import attribute, has
from quintain.envs.games.trinakum.state import MOST_WOUNDS, Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Health, Phase, Verb


@rule
def at_turn_start(state: State, setup: Setup, starter: Unit) -> None:
    for index in range(setup.unit_count):
        unit = state.units[index]
        unit.moves_completed = unit.combinations = 0
        renew_uses(setup, unit)
        lie_in_wait(state, setup, unit, starter)
    reach_moment(state, setup, starter, Trigger.TURN_START)


@rule
def end_spells_of(state: State, setup: Setup, caster: Unit) -> None:
    """They end when the caster's turn comes round, even if it can no longer take it."""
    for index in range(setup.unit_count if setup.has_brews else 0):
        spells = state.units[index].spells
        if spells.protected_by == caster.id:
            spells.protection, spells.protected_by = 0, NOBODY
        if spells.hexed_by == caster.id:
            spells.hex, spells.hexed_by = 0, NOBODY
        if spells.challenged_by == caster.id:
            spells.challenged_by = NOBODY


@rule
def before_roll(setup: Setup, unit: Unit, weapon: Gear, manner: int) -> int:
    """What the attacker adds to its dice."""
    level = setup.sheets[unit.id].level
    if manner == Manner.STRIKE:
        bonus = attribute(setup, unit, Attribute.STRENGTH) + level * has(setup, unit, Feature.KEMPE_LEVEL)
        bonus += flourish(setup, unit) + polearm_master(setup, unit, weapon)
    elif manner == Manner.SHOOT:
        bonus = attribute(setup, unit, Attribute.SENSE) + level * has(setup, unit, Feature.WACHERE_LEVEL)
    elif manner == Manner.CAST:
        bonus = attribute(setup, unit, Attribute.WISDOM) + level * has(setup, unit, Feature.CASTER_LEVEL)
    else:
        bonus = attribute(setup, unit, Attribute.STRENGTH) + attribute(setup, unit, Attribute.CUNNING)
    return bonus - unit.spells.hex


@rule
def is_poisoned(unit: Unit, weapon: Gear) -> bool:
    return weapon.id != NOTHING and weapon.id == unit.spells.poisoned


@rule
def wounds_on_hit(state: State, setup: Setup, unit: Unit, weapon: Gear, manner: int, dice: int) -> int:
    """Before a Critical or Brutal, which comes last."""
    wounds = weapon.wounds
    if manner == Manner.STRIKE:
        wounds = dice if has(setup, unit, Feature.POWERFUL_STRIKES) else double_jab(setup, unit, weapon, wounds)
        wounds += charge(state, setup, unit) + coup_de_grace(setup, unit)
    return min(wounds + unit.spells.poison * is_poisoned(unit, weapon), MOST_WOUNDS)


@rule
def chooses_on_hit(state: State, setup: Setup, attacker: Unit) -> bool:
    return can_smash(setup, state.attack, attacker) or can_trip_or_disarm(setup, state.attack, attacker)


@rule
def offer_on_hit(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    if can_smash(setup, state.attack, attacker):
        offer(state, Verb.ARMOUR_SMASHER)
    if can_trip_or_disarm(setup, state.attack, attacker):
        offer_trip_and_disarm(state, setup, attacker, target)


@rule
def on_miss(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    if state.attack.manner == Manner.STRIKE and has(setup, target, Feature.COUNTER):
        target.may_counter = attacker.id
    if setup.has_brews:
        set_off(state, setup, target, Trigger.WAS_MISSED)


@rule
def after_sprint(state: State, setup: Setup, unit: Unit) -> None:
    reach_moment(state, setup, unit, Trigger.AFTER_MOVING)
    if has_running_blow(state, setup, unit) and unit.health == Health.UP:
        state.phase = Phase.RUNNING_BLOW
