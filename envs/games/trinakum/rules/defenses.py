"""Defenses, and the bonuses that wait for an attack."""

from quintain.envs.authoring import NOBODY, rule
from quintain.envs.games.trinakum.homebrew.knowing import passive_bonus, peaceful
from quintain.envs.games.trinakum.homebrew.words import Effect
from quintain.envs.games.trinakum.rules.pool import has, stacked
from quintain.envs.games.trinakum.rules.reach import on_the_field, reach_of, within
from quintain.envs.games.trinakum.state import Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Feature, Health, Kind

DOWNED_DEFENSES = 1


@rule
def defenses(state: State, setup: Setup, unit: Unit) -> int:
    if unit.health != Health.UP:
        return DOWNED_DEFENSES
    total = lasting_defenses(setup, unit)
    if setup.has_brews:
        bonus = passive_bonus(state, setup, unit, setup.no_weapon, Effect.DEFENSES, peaceful(setup, unit.id))
        total = max(1, total + bonus)
    return total + stance_bonus(state, setup, unit)


@rule
def lasting_defenses(setup: Setup, unit: Unit) -> int:
    """From level, armour and what is held. Improved Defenses adds 1 for a heavy weapon."""
    total, heavy = setup.sheets[unit.id].defenses, False
    for hand in range(unit.held_count):
        total += setup.gear[unit.held[hand]].defenses
        heavy |= setup.gear[unit.held[hand]].heavy
    if heavy and has(setup, unit, Feature.IMPROVED_DEFENSES):
        total += 1
    return max(1, total - unit.smashed)


@rule
def stance_bonus(state: State, setup: Setup, unit: Unit) -> int:
    """From EVADE, every GUARD on the unit, and protect."""
    return unit.evade + guards_on(state, setup, unit) + unit.spells.protection


@rule
def guards_on(state: State, setup: Setup, unit: Unit) -> int:
    total = 0
    for index in range(setup.unit_count):
        if state.units[index].ward == unit.id:
            total += state.units[index].guard
    return total


@rule
def defenses_against(state: State, setup: Setup, attacker: Unit, target: Unit, manner: int, reaction: int) -> int:
    if target.health != Health.UP:
        return DOWNED_DEFENSES
    feint = attacker.feinting[target.id] if manner == Manner.STRIKE else 0
    return defenses(state, setup, target) + reaction - feint


@rule
def menace_on(state: State, setup: Setup, target: Unit) -> int:
    """Anybody's STRIKE, SHOOT or CAST gains it."""
    total = 0
    for index in range(setup.unit_count):
        total = stacked(setup, total, state.units[index].menacing[target.id])
    return total


@rule
def use_up_menace(state: State, setup: Setup, target: Unit) -> None:
    for index in range(setup.unit_count):
        state.units[index].menacing[target.id] = 0


@rule
def taunt_on(state: State, setup: Setup, unit: Unit) -> int:
    total = 0
    for index in range(setup.unit_count):
        total = stacked(setup, total, state.units[index].taunting[unit.id])
    return total


@rule
def end_guard(unit: Unit) -> None:
    unit.ward, unit.guard = NOBODY, 0


@rule
def check_guards(state: State, setup: Setup) -> None:
    """A GUARD ends once the ward is out of range of the guard's melee weapon."""
    for index in range(setup.unit_count):
        guard = state.units[index]
        if guard.ward != NOBODY:
            ward = state.units[guard.ward]
            if not (on_the_field(ward) and within(setup, guard.at, ward, reach_of(setup, guard, Kind.MELEE))):
                end_guard(guard)
