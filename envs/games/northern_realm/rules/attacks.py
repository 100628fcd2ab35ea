"""Attacks, with the feint, the parry, and the free attack that guards against a touch."""

from quintain.envs.authoring import NOBODY, NOTHING, is_narrated, note, offer, roll, rule
from quintain.envs.games.northern_realm.house_rules import DETAIL_LAYER, Stops
from quintain.envs.games.northern_realm.rules.bonuses import name_armour_class, name_attack_bonuses
from quintain.envs.games.northern_realm.rules.harm import harm, harm_critically
from quintain.envs.games.northern_realm.rules.status import (
    armour_class,
    attack_bonus,
    can_react,
    is_distracted,
    is_foe_within,
    weapon_reach,
)
from quintain.envs.games.northern_realm.state import Setup, State, Unit, Weapon
from quintain.envs.games.northern_realm.vocabulary import Event, Roll


@rule
def offer_against_foes_in_reach(state: State, setup: Setup, unit: Unit, verb: int) -> None:
    for index in range(setup.unit_count):
        if is_foe_within(setup, unit, state.units[index], weapon_reach(setup, unit)):
            offer(state, verb, index)


@rule
def begin_attack(state: State, attacker: Unit, target: Unit) -> None:
    attack = state.attack
    attack.attacker, attack.target, attack.answered, attack.parry = attacker.id, target.id, False, 0
    note(state, Event.ATTACK, attacker.id, target.id)


@rule
def feint(state: State, setup: Setup, unit: Unit, target: Unit) -> None:
    unit.feint_on, unit.feint = target.id, roll(state, unit.id, 1, setup.house_rules.feint_sides, Roll.FEINT)
    note(state, Event.FEINT, unit.id, target.id, unit.feint)


@rule
def parry(state: State, setup: Setup, unit: Unit) -> None:
    state.attack.parry = roll(state, unit.id, 1, setup.house_rules.parry_sides, Roll.PARRY)
    unit.loses_turn |= setup.house_rules.parry_loses_turn


@rule
def class_against(state: State, setup: Setup, attacker: Unit, target: Unit) -> int:
    return armour_class(state, setup, target) - (attacker.feint if attacker.feint_on == target.id else 0)


@rule
def is_blunted(setup: Setup, weapon: Weapon, target: Unit) -> bool:
    """A quarterstaff deals half damage to heavy armour."""
    return weapon.blunt and setup.sheets[target.id].heavy_armour and setup.house_rules.layer >= DETAIL_LAYER


@rule
def weapon_damage(state: State, setup: Setup, attacker: Unit, target: Unit, times: int) -> int:
    weapon = setup.weapons[attacker.wielded]
    damage = times * roll(state, attacker.id, 1, weapon.damage, Roll.DAMAGE)
    return damage // 2 if is_blunted(setup, weapon, target) else damage


@rule
def resolve_attack(state: State, setup: Setup) -> None:
    """The total must exceed AC. The highest natural roll is a critical, if it hits."""
    attack, rules = state.attack, setup.house_rules
    attacker, target = state.units[attack.attacker], state.units[attack.target]
    natural = roll(state, attacker.id, rules.attack_dice, rules.attack_sides, Roll.ATTACK)
    total = natural + attack_bonus(setup, attacker)
    needed = class_against(state, setup, attacker, target) + attack.parry
    highest = natural == rules.attack_dice * rules.attack_sides
    hits = total > needed or (highest and rules.natural_always_hits)
    parts = 2 if rules.feint_halves_damage and attacker.feint_on == target.id else 1
    note(state, Event.HIT if hits else Event.MISS, attacker.id, target.id, total, needed)
    if is_narrated(state):
        name_attack_bonuses(state, setup, attacker)
        name_armour_class(state, setup, attacker, target)
    attack.attacker, attacker.feint_on, attacker.feint = NOBODY, NOBODY, 0
    attack.target, attack.answered, attack.parry = NOBODY, False, 0
    stops = rules.free_attack_stops
    state.touch.stopped = stops == Stops.ALWAYS or (hits and stops == Stops.ON_A_HIT)
    if hits and highest:
        note(state, Event.CRITICAL, attacker.id, target.id)
        damage = weapon_damage(state, setup, attacker, target, rules.critical_multiplier) // parts
        harm_critically(state, setup, attacker, target, damage, setup.weapons[attacker.wielded].fire)
    elif hits:
        harm(state, setup, attacker, target, weapon_damage(state, setup, attacker, target, 1) // parts)


@rule
def begin_touch(state: State, toucher: Unit, target: Unit) -> None:
    """A touch needs no roll. Only a free attack can stop it."""
    touch = state.touch
    touch.toucher, touch.target, touch.answered, touch.stopped = toucher.id, target.id, False, False
    note(state, Event.TOUCH, toucher.id, target.id)


@rule
def has_free_attack(state: State, setup: Setup, unit: Unit) -> bool:
    """It takes the Immediate Action and a melee weapon in hand. The Flat-Footed and the distracted have none."""
    armed = unit.wielded != NOTHING and not setup.weapons[unit.wielded].ranged
    return armed and can_react(setup, unit) and not unit.flat_footed and not is_distracted(state, setup, unit)
