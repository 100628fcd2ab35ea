"""Names what is added to a roll, and the parts of the AC against it, for whoever is watching."""

from quintain.envs.authoring import note_bonus, roll, rule
from quintain.envs.games.northern_realm.rules.status import armour_class, attack_attribute, attribute, wound_penalty
from quintain.envs.games.northern_realm.state import D6, Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Bonus


@rule
def roll_with(state: State, setup: Setup, unit: Unit, dice: int, which: int, reason: int) -> int:
    """Some d6s and an attribute."""
    total = roll(state, unit.id, dice, D6, reason)
    return total + note_bonus(state, Bonus.STRENGTH + which, attribute(setup, unit, which))


@rule
def name_attack_bonuses(state: State, setup: Setup, unit: Unit) -> None:
    rules, which = setup.house_rules, attack_attribute(setup, unit)
    note_bonus(state, Bonus.STRENGTH + which, attribute(setup, unit, which))
    note_bonus(state, Bonus.BOOST, -rules.boost_penalty * (unit.boost > 0))
    note_bonus(state, Bonus.WOUNDS, -wound_penalty(setup, unit))
    note_bonus(state, Bonus.PRONE, -rules.condition_penalty * unit.prone)


@rule
def name_armour_class(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    named = note_bonus(state, Bonus.ARMOUR_CLASS, setup.sheets[target.id].armour_class, True)
    named += note_bonus(state, Bonus.WOUNDS, -wound_penalty(setup, target), True)
    note_bonus(state, Bonus.EXPOSED, armour_class(state, setup, target) - named, True)
    note_bonus(state, Bonus.FEINT, -attacker.feint * (attacker.feint_on == target.id), True)
    note_bonus(state, Bonus.PARRY, state.attack.parry, True)
