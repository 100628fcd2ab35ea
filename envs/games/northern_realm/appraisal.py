"""Estimates for agents: what a choice is worth, who is weak, and how far a side is from winning."""

from quintain.envs.authoring import NOTHING, Space, nearest_gear, rule
from quintain.envs.games.northern_realm.rules.attacks import class_against, is_blunted
from quintain.envs.games.northern_realm.rules.spells import can_aim, is_caught
from quintain.envs.games.northern_realm.rules.status import attack_bonus, attribute
from quintain.envs.games.northern_realm.state import D6, Setup, Spell, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Attribute, Health, Verb

TRIFLE = 0.001


@rule
def life_left(unit: Unit) -> int:
    """Once what is pending has landed. One who will be unconscious has none."""
    return max(0, unit.life - unit.pending.damage) if unit.health == Health.UP and not unit.pending.sleep else 0


@rule
def vigour(state: State, setup: Setup, index: int) -> float:
    return float(life_left(state.units[index]))


@rule
def progress(state: State, setup: Setup, side: int) -> float:
    """The share of its foes' Life that a side has taken."""
    left, whole = 0, 0
    for index in range(setup.unit_count):
        if state.units[index].side != side:
            left, whole = left + life_left(state.units[index]), whole + setup.sheets[index].life
    return 1 - left / whole


@rule
def chance_over(dice: int, sides: int, bar: int) -> float:
    """That the dice total more than `bar`, by inclusion and exclusion."""
    ways, choices, outcomes = 0, 1, 1
    for over in range(dice + 1):
        spare, arrangements = bar - over * sides, 1
        for die in range(dice):
            arrangements = arrangements * (spare - die) // (die + 1)
        if spare >= dice:
            ways += choices * arrangements * (1 - 2 * (over % 2))
        choices = choices * (dice - over) // (over + 1)
        outcomes *= sides if over else 1
    return 0.0 if bar >= dice * sides else 1 - ways / outcomes


@rule
def mean_damage(setup: Setup, weapon: int, target: Unit) -> float:
    return (setup.weapons[weapon].damage + 1) / (4 if is_blunted(setup, setup.weapons[weapon], target) else 2)


@rule
def attack_worth(state: State, setup: Setup, unit: Unit, foe: Unit) -> float:
    rules = setup.house_rules
    needed = class_against(state, setup, unit, foe) - attack_bonus(setup, unit)
    hit = chance_over(rules.attack_dice, rules.attack_sides, needed)
    highest = chance_over(rules.attack_dice, rules.attack_sides, rules.attack_dice * rules.attack_sides - 1)
    if hit == 0 and not rules.natural_always_hits:
        return 0.0
    hits = max(hit, highest) + highest * (rules.critical_multiplier - 1)
    return hits * mean_damage(setup, unit.wielded, foe) * (life_left(foe) > 0)


@rule
def stab_worth(setup: Setup, unit: Unit, foe: Unit) -> float:
    small = unit.wielded != NOTHING and setup.weapons[unit.wielded].small
    return mean_damage(setup, unit.wielded, foe) if small else 0.0


@rule
def grapple_worth(setup: Setup, unit: Unit, foe: Unit) -> float:
    """The chance of winning the check, times the damage that it allows."""
    strength = attribute(setup, unit, Attribute.STRENGTH)
    wins = chance_over(2, D6, 7 + attribute(setup, foe, Attribute.STRENGTH) - strength)
    return wins * max(float(strength), stab_worth(setup, unit, foe)) * (life_left(foe) > 0)


@rule
def spell_worth(state: State, setup: Setup, caster: Unit, spell: Spell, dice: int, centre: Unit) -> float:
    """Damage to foes, less damage to friends."""
    total = 0.0
    for index in range(setup.unit_count):
        unit = state.units[index]
        if is_caught(setup, spell, centre, unit) and life_left(unit) > 0:
            lead = attribute(setup, caster, Attribute.INTUITION) - attribute(setup, unit, spell.resisted_by)
            full = chance_over(dice + 1, D6, 7 - lead)
            damage = 3.5 * spell.damage_dice * (full + (1 - full) * spell.partial_percent / 100)
            total += damage if unit.side != caster.side else -damage
    return total


@rule
def casting_worth(state: State, setup: Setup, caster: Unit, spell: Spell, dice: int) -> float:
    best = 0.0
    for index in range(setup.unit_count):
        if can_aim(setup, caster, spell, state.units[index]):
            best = max(best, spell_worth(state, setup, caster, spell, dice, state.units[index]))
    return best


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    unit, casting = state.units[state.actor], state.casting
    if verb == Verb.ATTACK or verb == Verb.FREE_ATTACK:
        return attack_worth(state, setup, unit, state.units[target if verb == Verb.ATTACK else state.touch.toucher])
    if verb == Verb.GRAPPLE:
        return grapple_worth(setup, unit, state.units[target])
    if verb == Verb.CAST or verb == Verb.QUICKEN:
        return casting_worth(state, setup, unit, setup.spells[target], dice)
    if verb == Verb.AIM:
        spell = setup.spells[casting.spell]
        return max(TRIFLE, spell_worth(state, setup, unit, spell, casting.dice, state.units[target]))
    if verb == Verb.CRUSH:
        return float(max(0, attribute(setup, unit, Attribute.STRENGTH)))
    if verb == Verb.STAB:
        return stab_worth(setup, unit, state.units[unit.hold.foe])
    if verb == Verb.READY or verb == Verb.DRAW or verb == Verb.PICK_UP or verb == Verb.STEAL:
        in_hand = 0 if unit.wielded == NOTHING else setup.weapons[unit.wielded].damage
        return max(0.0, (setup.weapons[target].damage - in_hand) / 2)
    return 0.0


@rule
def goal(state: State, setup: Setup, index: int) -> Space:
    """The nearest weapon on the ground."""
    return nearest_gear(state, state.units[index].at, setup.sheets[index].may_take)
