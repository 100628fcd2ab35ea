"""The dice pool, attributes and rolls."""

from quintain.envs.authoring import NOBODY, note, note_bonus, roll, rule
from quintain.envs.games.trinakum.state import MOST_BONUS, MOST_DICE, Attack, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Bonus, Event, Health

SIDES_OF_A_DIE = 6


@rule
def has(setup: Setup, unit: Unit, feature: int) -> bool:
    return setup.sheets[unit.id].features[feature]


@rule
def attribute(setup: Setup, unit: Unit, which: int) -> int:
    return setup.sheets[unit.id].attributes[which] + unit.spells.blessings[which]


@rule
def dice_available(state: State, unit: Unit) -> int:
    """A unit may take as many actions as it has dice to pay for."""
    return min(unit.dice + unit.spells.given_dice + state.shared_dice[unit.side], MOST_DICE)


@rule
def pay(state: State, unit: Unit, dice: int) -> None:
    """A unit's own dice go first, since only they come back."""
    own = min(dice, unit.dice)
    given = min(dice - own, unit.spells.given_dice)
    unit.dice -= own
    unit.spells.given_dice -= given
    state.shared_dice[unit.side] -= dice - own - given


@rule
def take_back(state: State, setup: Setup, unit: Unit, dice: int, most_own: int) -> None:
    """Returns dice just spent. Those beyond `most_own` were given or shared, and come back as given."""
    own = min(dice, most_own, setup.sheets[unit.id].pool - unit.dice)
    unit.dice += own
    if setup.has_gifts:
        unit.spells.given_dice = min(unit.spells.given_dice + dice - own, MOST_DICE)
    note(state, Event.REFUND, unit.id, NOBODY, dice)


@rule
def refill(state: State, setup: Setup, unit: Unit, most: int) -> None:
    """Up to `most` spent dice return to the pool."""
    pool = setup.sheets[unit.id].pool
    if setup.house_rules.hide_holds_die:
        for other in range(setup.unit_count):
            if unit.hiding_from[other] and state.units[other].health <= Health.DOWNED:
                pool -= setup.house_rules.hide_dice
    unit.dice = max(unit.dice, min(pool, unit.dice + most))


@rule
def spend_and_roll(state: State, setup: Setup, unit: Unit, dice: int, which: int, reason: int) -> int:
    """Rolls dice from the pool and adds an attribute."""
    pay(state, unit, dice)
    return after_hex(unit, roll_adding(state, unit, dice, which, attribute(setup, unit, which), reason))


@rule
def roll_adding(state: State, unit: Unit, dice: int, which: int, added: int, reason: int) -> int:
    total = roll(state, unit.id, dice, SIDES_OF_A_DIE, reason) + note_bonus(state, Bonus.SPEED + which, added)
    note_bonus(state, Bonus.HEX, -unit.spells.hex)
    return total


@rule
def after_hex(unit: Unit, total: int) -> int:
    return max(0, min(total - unit.spells.hex, MOST_BONUS))


@rule
def spend_for_bonus(state: State, setup: Setup, unit: Unit, dice: int, which: int, reason: int) -> int:
    """As written, this is `spend_and_roll`. House rules can fix what a die adds, or leave the attribute out."""
    rules = setup.house_rules
    pay(state, unit, dice)
    added = rules.bonuses_add_attribute * attribute(setup, unit, which)
    total = dice * rules.bonus_die + added if rules.bonus_die else roll_adding(state, unit, dice, which, added, reason)
    return after_hex(unit, total)


@rule
def multiplier(sixes: int) -> int:
    """Two sixes are a Critical, which doubles Wounds. Three are a Brutal, which triples them."""
    return max(1, min(sixes, 3))


@rule
def attack_multiplier(attack: Attack) -> int:
    sixes = 0
    for die in range(attack.face_count if attack.multiplies else 0):
        sixes += attack.faces[die] == 6
    return multiplier(sixes)


@rule
def note_multiplier(state: State, unit: Unit, times: int) -> None:
    if times > 1:
        note(state, Event.CRITICAL if times == 2 else Event.BRUTAL, unit.id, NOBODY, times)


@rule
def stacked(setup: Setup, old: int, new: int) -> int:
    """MENACEs add up, as do Feints and Taunts."""
    return min(old + new, MOST_BONUS) if setup.house_rules.bonuses_stack else max(old, new)
