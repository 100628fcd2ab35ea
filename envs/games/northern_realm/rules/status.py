"""Attributes, Initiative, AC and conditions."""

from quintain.envs.authoring import NOBODY, NOTHING, foes_beside, in_range, rule
from quintain.envs.games.northern_realm.house_rules import TACTICS_LAYER
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Attribute, Health


@rule
def attribute(setup: Setup, unit: Unit, which: int) -> int:
    return setup.sheets[unit.id].attributes[which] - unit.drained[which]


@rule
def initiative(setup: Setup, unit: Unit) -> int:
    """Dexterity and Intuition as they are now, and this round's boost."""
    return attribute(setup, unit, Attribute.DEXTERITY) + attribute(setup, unit, Attribute.INTUITION) + unit.boost


@rule
def speed(setup: Setup, unit: Unit) -> int:
    return max(1, setup.sheets[unit.id].speed - unit.slowed)


@rule
def is_grappling(unit: Unit) -> bool:
    return unit.hold.foe != NOBODY


@rule
def has_immediate(unit: Unit) -> bool:
    """One a round, and none during a grapple."""
    return unit.immediate and unit.health == Health.UP and not is_grappling(unit)


@rule
def can_react(setup: Setup, unit: Unit) -> bool:
    """Every Immediate Action but the boost belongs to the second layer."""
    return has_immediate(unit) and setup.house_rules.layer >= TACTICS_LAYER


@rule
def is_distracted(state: State, setup: Setup, unit: Unit) -> bool:
    """Next to two or more enemies."""
    return setup.unit_count > 2 and foes_beside(state, setup, unit) >= 2


@rule
def is_helpless(setup: Setup, unit: Unit) -> bool:
    return unit.health == Health.UNCONSCIOUS or (unit.hold.pinned and setup.house_rules.pinned_is_helpless)


@rule
def wound_penalty(setup: Setup, unit: Unit) -> int:
    most = setup.house_rules.most_wound_penalty
    return unit.wounds if most < 0 else min(unit.wounds, most)


@rule
def armour_class(state: State, setup: Setup, unit: Unit) -> int:
    """Each wound takes 1 off."""
    penalty = setup.house_rules.condition_penalty
    exposed = penalty > 0 and (unit.flat_footed or unit.prone or is_distracted(state, setup, unit))
    return setup.sheets[unit.id].armour_class - wound_penalty(setup, unit) - penalty * exposed


@rule
def attack_attribute(setup: Setup, unit: Unit) -> int:
    """Strength in melee and Dexterity at range."""
    ranged = unit.wielded != NOTHING and setup.weapons[unit.wielded].ranged
    return Attribute.DEXTERITY if ranged else Attribute.STRENGTH


@rule
def attack_bonus(setup: Setup, unit: Unit) -> int:
    """Each wound takes 1 off."""
    bonus = attribute(setup, unit, attack_attribute(setup, unit))
    bonus -= setup.house_rules.boost_penalty * (unit.boost > 0)
    return bonus - wound_penalty(setup, unit) - setup.house_rules.condition_penalty * unit.prone


@rule
def weapon_reach(setup: Setup, unit: Unit) -> int:
    return 0 if unit.wielded == NOTHING else setup.weapons[unit.wielded].reach


@rule
def is_foe_within(setup: Setup, unit: Unit, other: Unit, reach: int) -> bool:
    return other.side != unit.side and not other.out and in_range(setup, unit.at, other.at, reach)
