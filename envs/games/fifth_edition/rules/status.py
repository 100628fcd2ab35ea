"""What a unit's conditions leave it able to do, and what it can see."""

from quintain.envs.authoring import NOTHING, distance, has, has_line, rule
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import Effect, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Trait


def bits(*names: int) -> int:
    return sum(1 << name for name in names)


HELPLESS = bits(Condition.PARALYZED, Condition.STUNNED, Condition.UNCONSCIOUS, Condition.PETRIFIED)
INCAPACITATING = HELPLESS | bits(Condition.INCAPACITATED)
IDLE = bits(Condition.SURPRISED, Condition.LETHARGIC)
HELD = HELPLESS | bits(Condition.GRAPPLED, Condition.RESTRAINED, Condition.ROOTED)
UNREACTING = INCAPACITATING | bits(Condition.SURPRISED, Condition.SHOCKED, Condition.TURNED)


@rule
def is_able(unit: Unit) -> bool:
    """It is in the fight, and not incapacitated."""
    return not unit.out and unit.status & INCAPACITATING == 0


@rule
def can_react(unit: Unit) -> bool:
    return unit.reaction != 0 and not unit.out and unit.status & UNREACTING == 0


@rule
def has_trait(setup: Setup, unit: Unit, trait: int) -> bool:
    return has(setup.sheets[unit.id].traits, trait)


@rule
def rise_between(one: Unit, other: Unit) -> int:
    """Each is as tall as it is wide."""
    return max(other.height - one.height - one.span, one.height - other.height - other.span, -1) + 1


@rule
def apart(one: Unit, other: Unit) -> int:
    return max(distance(one, other), rise_between(one, other))


@rule
def is_within(state: State, setup: Setup, one: Unit, other: Unit, squares: int) -> bool:
    return apart(one, other) <= squares and has_line(state, setup, one, other)


@rule
def has_blindsight_of(setup: Setup, unit: Unit, other: Unit) -> bool:
    return setup.sheets[unit.id].blindsight > 0 and apart(unit, other) <= setup.sheets[unit.id].blindsight


@rule
def is_blind(setup: Setup, unit: Unit) -> bool:
    return has(unit.conditions, Condition.BLINDED) or has_trait(setup, unit, Trait.EYELESS)


@rule
def perceives(setup: Setup, unit: Unit, other: Unit) -> bool:
    """It sees the other, provided that there is a line between them."""
    if (other.hidden and other.side != unit.side) or has(unit.status, Condition.UNCONSCIOUS):
        return False
    is_invisible = has(other.conditions, Condition.INVISIBLE) and not has(other.conditions, Condition.OUTLINED)
    return not (is_invisible or is_blind(setup, unit)) or has_blindsight_of(setup, unit, other)


@rule
def effect_from(unit: Unit, condition: int, source: int) -> int:
    """The place among its effects of one with that condition and source, or NOTHING."""
    for place in range(unit.effect_count if has(unit.conditions, condition) else 0):
        if unit.effects[place].source == source and has(unit.effects[place].conditions, condition):
            return place
    return NOTHING


@rule
def reach_of_hold(setup: Setup, grapple: Effect) -> int:
    return 1 if grapple.power == NOTHING else setup.sheets[grapple.source].powers[grapple.power].range


@rule
def is_afraid(state: State, setup: Setup, unit: Unit) -> bool:
    """It is frightened, and what it fears is in sight. A fear with no source always is."""
    if not has(unit.conditions, Condition.FRIGHTENED):
        return False
    has_source = False
    for place in range(unit.effect_count):
        if has(unit.effects[place].conditions, Condition.FRIGHTENED):
            source, has_source = state.units[unit.effects[place].source], True
            if not (source.out or source.hidden) and has_line(state, setup, unit, source):
                return True
    return not has_source


@rule
def is_dodging(unit: Unit) -> bool:
    """The benefit is lost if it is incapacitated, or its speed is 0."""
    return has(unit.conditions, Condition.DODGING) and unit.status & (INCAPACITATING | HELD) == 0


@rule
def armor_class(setup: Setup, unit: Unit) -> int:
    sheet, under = setup.sheets[unit.id], unit.conditions
    ac = max(sheet.ac, sheet.mage_armor_ac * has(under, Condition.MAGE_ARMORED))
    ac += 5 * has(under, Condition.SHIELDED) + 2 * has(under, Condition.FAITHFUL) + 2 * has(under, Condition.HASTED)
    return max(ac, 16 * has(under, Condition.BARKSKINNED))


@rule
def has_friend_beside(state: State, setup: Setup, unit: Unit, foe: Unit) -> bool:
    """Another of the unit's side, who is not incapacitated, is within five feet of the foe."""
    for index in range(setup.unit_count):
        other = state.units[index]
        if other.side == unit.side and index != unit.id and is_able(other) and is_within(state, setup, other, foe, 1):
            return True
    return False


@rule
def can_fly(setup: Setup, unit: Unit) -> bool:
    return setup.sheets[unit.id].fly > 0 or has(unit.conditions, Condition.FLYING)


@rule
def stays_aloft(setup: Setup, unit: Unit) -> bool:
    """A flier falls if it is knocked prone or cannot move, unless it hovers or magic holds it up."""
    if has(unit.conditions, Condition.FLYING) or (has_trait(setup, unit, Trait.HOVER) and not unit.down):
        return True
    return setup.sheets[unit.id].fly > 0 and unit.status & HELD == 0 and not has(unit.conditions, Condition.PRONE)
