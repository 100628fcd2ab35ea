"""Ability checks and saving throws, and the dice that everything else rolls."""

from quintain.envs.authoring import NOBODY, face, has, note, note_bonus, roll, rule
from quintain.envs.games.fifth_edition.rules.status import HELPLESS, bits, has_trait, is_able, is_afraid, is_dodging
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Ability, Bonus, Condition, Event, Roll, Trait

HANDFUL = 12  # the most dice in one roll
CLUMSY = bits(Condition.POISONED, Condition.EXHAUSTED)


@rule
def roll_many(state: State, unit: Unit, count: int, sides: int, reason: int) -> int:
    total = 0
    for rolled in range(0, count, HANDFUL):
        total += roll(state, unit.id, min(HANDFUL, count - rolled), sides, reason)
    return total


@rule
def plus(state: State, count: int, name: int, bonus: int) -> int:
    """A bonus to the `count` dice just rolled. If there were none, there is no roll to name it on."""
    return note_bonus(state, name, bonus) if count else bonus


@rule
def net_advantage(advantage: bool, disadvantage: bool) -> int:
    """Any of each cancels all of the other."""
    return (advantage != 0) - (disadvantage != 0)


@rule
def roll_d20(state: State, unit: Unit, advantage: int, reason: int) -> int:
    if advantage == 0:
        return roll(state, unit.id, 1, 20, reason)
    both = roll(state, unit.id, 2, 20, reason)
    dropped = min(face(state, 0), face(state, 1)) if advantage > 0 else max(face(state, 0), face(state, 1))
    return both + note_bonus(state, Bonus.ADVANTAGE if advantage > 0 else Bonus.DISADVANTAGE, -dropped)


@rule
def bless_and_bane(state: State, unit: Unit) -> int:
    blessing = roll(state, unit.id, 1 if has(unit.conditions, Condition.BLESSED) else 0, 4, Roll.BLESS)
    return blessing - roll(state, unit.id, 1 if has(unit.conditions, Condition.BANED) else 0, 4, Roll.BANE)


@rule
def ability_check(state: State, setup: Setup, unit: Unit, name: int, bonus: int, advantage: int) -> int:
    hampered = advantage < 0 or unit.conditions & CLUMSY != 0 or is_afraid(state, setup, unit)
    return roll_d20(state, unit, net_advantage(advantage > 0, hampered), Roll.CHECK) + note_bonus(state, name, bonus)


@rule
def strength_check(state: State, setup: Setup, unit: Unit, name: int, bonus: int) -> int:
    return ability_check(state, setup, unit, name, bonus, 1 if has(unit.conditions, Condition.RAGING) else 0)


@rule
def wriggle(state: State, setup: Setup, unit: Unit) -> int:
    """Athletics or Acrobatics, whichever is better. Rage is worth about 3."""
    sheet = setup.sheets[unit.id]
    if sheet.athletics + 3 * has(unit.conditions, Condition.RAGING) >= sheet.acrobatics:
        return strength_check(state, setup, unit, Bonus.ATHLETICS, sheet.athletics)
    return ability_check(state, setup, unit, Bonus.ACROBATICS, sheet.acrobatics, 0)


@rule
def judge_check(state: State, unit: Unit, total: int, against: int, is_contest: bool) -> bool:
    """A tied contest leaves things as they were."""
    succeeds = total > against if is_contest else total >= against
    note(state, Event.SUCCESS if succeeds else Event.FAILURE, unit.id, NOBODY, total, against)
    return succeeds


@rule
def cannot_save(unit: Unit, ability: int) -> bool:
    return ability <= Ability.DEXTERITY and unit.status & HELPLESS != 0


@rule
def save_advantage(setup: Setup, unit: Unit, ability: int, conditions: int, is_magic: bool) -> int:
    """`conditions` are those that the save would keep off."""
    under, favoured = unit.conditions, setup.sheets[unit.id].brave_against & conditions != 0
    if is_magic:
        is_cunning = ability >= Ability.INTELLIGENCE and has_trait(setup, unit, Trait.GNOME_CUNNING)
        favoured |= is_cunning or has_trait(setup, unit, Trait.MAGIC_RESISTANCE)
    if ability == Ability.DEXTERITY:
        senses = has_trait(setup, unit, Trait.DANGER_SENSE) and is_able(unit) and not has(under, Condition.BLINDED)
        favoured |= senses or is_dodging(unit) or has(under, Condition.HASTED)
    favoured |= ability == Ability.STRENGTH and has(under, Condition.RAGING)
    favoured |= ability == Ability.WISDOM and has(under, Condition.HOPEFUL)
    return net_advantage(favoured, ability == Ability.DEXTERITY and has(under, Condition.RESTRAINED))


@rule
def save_margin(state: State, setup: Setup, unit: Unit, ability: int, dc: int, advantage: int, cover: int) -> int:
    """How far its saving throw is above the DC. It fails if that is below 0."""
    if cannot_save(unit, ability):
        note(state, Event.HELPLESS, unit.id, NOBODY, 0, 0)
        return -1
    total = roll_d20(state, unit, advantage, Roll.SAVE)
    total += note_bonus(state, Bonus.STRENGTH + ability, setup.sheets[unit.id].saves[ability])
    total += note_bonus(state, Bonus.COVER, cover if ability == Ability.DEXTERITY else 0) + bless_and_bane(state, unit)
    note(state, Event.SAVE if total >= dc else Event.FAIL, unit.id, NOBODY, total, dc)
    return total - dc


@rule
def saving_throw(state: State, setup: Setup, unit: Unit, ability: int, dc: int, advantage: int) -> bool:
    return save_margin(state, setup, unit, ability, dc, advantage, 0) >= 0
