"""Damage, healing, and dropping to 0 hit points."""

from quintain.envs.authoring import NOBODY, NOTHING, has, note, rule
from quintain.envs.games.fifth_edition.rules.crowding import claim_space
from quintain.envs.games.fifth_edition.rules.d20 import bless_and_bane, roll_d20, save_advantage, saving_throw
from quintain.envs.games.fifth_edition.rules.effects import (
    end_effects,
    remove_effect,
    saves_against,
    stop_concentrating,
)
from quintain.envs.games.fifth_edition.rules.hiding import reveal
from quintain.envs.games.fifth_edition.rules.status import bits, has_trait
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Ability, Condition, Damage, Ending, Event, Roll, Trait

PHYSICAL = bits(Damage.BLUDGEONING, Damage.PIERCING, Damage.SLASHING)
MOST_DAMAGE = 9999


@rule
def halves_taken(setup: Setup, unit: Unit, kind: int, is_magic: bool) -> int:
    """0 if it is immune, 1 if it resists, 2 as a rule, and 4 if it is vulnerable."""
    sheet = setup.sheets[unit.id]
    if has(sheet.immune | sheet.absorbs | (0 if is_magic else sheet.immune_mundane), kind):
        return 0
    resisted = sheet.resists | (0 if is_magic else sheet.resists_mundane)
    resisted |= PHYSICAL if has(unit.conditions, Condition.RAGING) else 0
    return (1 if has(resisted, kind) else 2) * (2 if has(sheet.vulnerable, kind) else 1)


@rule
def felt(state: State, setup: Setup, unit: Unit, amount: int, kind: int, is_magic: bool) -> int:
    """What is left of some damage after immunity, resistance and vulnerability."""
    if amount <= 0:
        return 0
    if has(setup.sheets[unit.id].absorbs, kind):
        heal(state, setup, unit, amount)
    unit.scorched |= has(setup.sheets[unit.id].stops_regeneration, kind)
    doubling = 2 if has(setup.sheets[unit.id].vulnerable, kind) else 1  # which comes after any halving
    return min(amount * halves_taken(setup, unit, kind, is_magic) // (2 * doubling) * doubling, MOST_DAMAGE)


@rule
def suffer(
    state: State, setup: Setup, source: Unit, unit: Unit, amount: int, is_critical: bool, is_radiant: bool
) -> None:
    """All the damage of one attack or effect, once it has been `felt`."""
    if unit.out:
        return
    if amount == 0:
        note(state, Event.UNHARMED, unit.id, NOBODY, 0, 0)
        return
    soaked, was_down = min(unit.temporary_hp, amount), unit.hp == 0
    left_over = amount - soaked - unit.hp
    unit.temporary_hp, unit.hp, unit.enraged = unit.temporary_hp - soaked, max(0, -left_over), True
    note(state, Event.DAMAGE, source.id, unit.id, amount, unit.hp)
    if was_down:
        if left_over >= unit.max_hp and not unit.rallying:
            die(state, setup, unit)
        elif left_over > 0 and not unit.rallying:
            fail_death_saves(state, setup, unit, 2 if is_critical else 1)
    elif unit.hp == 0 and endures(state, setup, unit, amount, is_critical or is_radiant):
        unit.hp = 1
        note(state, Event.ENDURES, unit.id, NOBODY, 0, 0)
    elif unit.hp == 0:
        fall(state, setup, unit, left_over)
    if not unit.out:
        shake_off(state, setup, unit)
    if unit.hp and unit.concentration != NOTHING:
        advantage = save_advantage(setup, unit, Ability.CONSTITUTION, 0, False)
        if not saving_throw(state, setup, unit, Ability.CONSTITUTION, max(10, amount // 2), advantage):
            stop_concentrating(state, setup, unit)


@rule
def endures(state: State, setup: Setup, unit: Unit, amount: int, is_final: bool) -> bool:
    """Relentless, and Undead Fortitude."""
    if amount <= setup.sheets[unit.id].relentless and not unit.relented:
        unit.relented = True
        return True
    if is_final or not has_trait(setup, unit, Trait.UNDEAD_FORTITUDE):
        return False
    return saving_throw(state, setup, unit, Ability.CONSTITUTION, 5 + amount, 0)


@rule
def shake_off(state: State, setup: Setup, unit: Unit) -> None:
    end_effects(state, unit, Ending.DAMAGE, NOBODY)
    for place in range(unit.effect_count - 1, -1, -1):
        if has(unit.effects[place].ends, Ending.SAVE_ON_DAMAGE) and saves_against(
            state, setup, unit, unit.effects[place], True
        ):
            remove_effect(state, unit, place)


@rule
def fall(state: State, setup: Setup, unit: Unit, left_over: int) -> None:
    """Damage left over that equals the hit point maximum kills at once."""
    unit.rallying = has_trait(setup, unit, Trait.UNDYING)
    lingers = setup.sheets[unit.id].is_character or setup.house_rules.monsters_make_death_saves
    if not unit.rallying and (left_over >= unit.max_hp or not lingers):
        die(state, setup, unit)
        return
    reveal(state, unit)
    unit.conditions |= 1 << Condition.PRONE
    note(state, Event.DOWN, unit.id, NOBODY, 0, 0)
    if setup.house_rules.falling_is_a_failure and not unit.rallying:
        fail_death_saves(state, setup, unit, 1)


@rule
def die(state: State, setup: Setup, unit: Unit) -> None:
    reveal(state, unit)
    unit.hp = unit.height = 0
    unit.out, unit.rallying, unit.bursting = True, False, setup.sheets[unit.id].death_burst != NOTHING
    note(state, Event.DEATH, unit.id, NOBODY, 0, 0)


@rule
def is_dead(state: State, setup: Setup, index: int) -> bool:
    """Or turned to stone, which no character of these levels can undo."""
    return bool(state.units[index].out)


@rule
def fail_death_saves(state: State, setup: Setup, unit: Unit, count: int) -> None:
    unit.stable, unit.failures = False, min(3, unit.failures + count)
    if unit.failures == 3:
        die(state, setup, unit)
    else:
        note(state, Event.DYING, unit.id, NOBODY, unit.successes, unit.failures)


@rule
def is_dying(unit: Unit) -> bool:
    return unit.down and not unit.out and not unit.stable


@rule
def death_save(state: State, setup: Setup, unit: Unit) -> None:
    """10 succeeds. A 1 is two failures, and a 20 gives back a hit point."""
    natural = roll_d20(state, unit, 1 if has(unit.conditions, Condition.HOPEFUL) else 0, Roll.DEATH_SAVE)
    if natural == 20 and can_heal(setup, unit):
        heal(state, setup, unit, 1)
    elif natural == 1 or natural + bless_and_bane(state, unit) < 10:
        fail_death_saves(state, setup, unit, 2 if natural == 1 else 1)
    elif unit.successes == 2:
        stabilize(state, setup, unit)
    else:
        unit.successes += 1
        note(state, Event.DYING, unit.id, NOBODY, unit.successes, unit.failures)


@rule
def stabilize(state: State, setup: Setup, unit: Unit) -> None:
    unit.stable, unit.successes = True, 0
    unit.failures *= setup.house_rules.death_failures_linger
    note(state, Event.STABLE, unit.id, NOBODY, 0, 0)


@rule
def can_heal(setup: Setup, unit: Unit) -> bool:
    return not (unit.out or has(unit.conditions, Condition.WITHERED) or has_trait(setup, unit, Trait.SWARM))


@rule
def heal(state: State, setup: Setup, unit: Unit, amount: int) -> None:
    gained, was_down = min(amount, unit.max_hp - unit.hp), unit.hp == 0
    if gained <= 0 or not can_heal(setup, unit):
        return
    unit.hp += gained
    note(state, Event.HEAL, unit.id, NOBODY, gained, unit.hp)
    if was_down:
        unit.stable, unit.rallying, unit.successes = False, False, 0
        unit.failures *= setup.house_rules.death_failures_linger
        claim_space(state, setup, unit)


@rule
def drain(state: State, setup: Setup, unit: Unit, amount: int) -> None:
    """It dies if its hit point maximum falls to 0."""
    unit.max_hp = max(0, unit.max_hp - amount)
    unit.hp = min(unit.hp, unit.max_hp)
    note(state, Event.DRAINED, unit.id, NOBODY, unit.max_hp, 0)
    if unit.max_hp == 0:
        die(state, setup, unit)


@rule
def regenerate(state: State, setup: Setup, unit: Unit) -> None:
    if not unit.scorched and (unit.hp or unit.rallying):
        heal(state, setup, unit, setup.sheets[unit.id].regeneration)
    unit.scorched = False
    if unit.rallying:
        die(state, setup, unit)
