"""What comes back between fights."""

from quintain.envs.authoring import NOTHING, has, roll
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, Setup, Sheet
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Ability, Roll, Tag

RESTS = SHORT, LONG = "short", "long"
LASTING = ("hp", "max_hp", "slots", "uses", "hit_dice", "recovered")


def recover(state: State, setup: Setup, unit: Unit, fresh: Unit, rest: str) -> None:
    """Ours: whoever is at 0 hit points after a victory is tended, and gets up with 1."""
    sheet = setup.sheets[unit.id]
    unit.hp = max(unit.hp, 1)
    regain_uses(sheet, unit, fresh, rest)
    if rest == SHORT:
        spend_hit_dice(state, sheet, unit)
        arcane_recovery(sheet, unit, fresh)
    elif rest == LONG:
        unit.hp = unit.max_hp = fresh.max_hp
        unit.hit_dice = min(fresh.hit_dice, unit.hit_dice + max(1, fresh.hit_dice // 2))
        unit.recovered = False
        for level in range(HIGHEST_SLOT):
            unit.slots[level] = fresh.slots[level]


def regain_uses(sheet: Sheet, unit: Unit, fresh: Unit, rest: str) -> None:
    """What recharges needs no rest, and no rest refills a potion."""
    for slot in range(sheet.power_count):
        power = sheet.powers[slot]
        is_rested = rest == LONG or (rest == SHORT and has(power.tags, Tag.SHORT_REST))
        if power.pool != NOTHING and (power.recharge or is_rested) and not has(power.tags, Tag.POTION):
            unit.uses[power.pool] = fresh.uses[power.pool]


def spend_hit_dice(state: State, sheet: Sheet, unit: Unit) -> None:
    """Each gives its roll and the Constitution modifier. Ours: it spends one while half a usual roll is missing."""
    bonus = sheet.modifiers[Ability.CONSTITUTION]
    while unit.hit_dice and unit.max_hp - unit.hp >= max(1, ((sheet.hit_die + 1) / 2 + bonus) / 2):
        unit.hit_dice -= 1
        gained = max(0, roll(state, unit.id, 1, sheet.hit_die, Roll.HEALING) + bonus)
        unit.hp = min(unit.max_hp, unit.hp + gained)


def arcane_recovery(sheet: Sheet, unit: Unit, fresh: Unit) -> None:
    """Once a day, slots whose levels add up to half the wizard's, rounded up. Ours: the highest first."""
    levels = 0 if unit.recovered else sheet.arcane_recovery
    for level in range(HIGHEST_SLOT, 0, -1):
        while level <= levels and unit.slots[level - 1] < fresh.slots[level - 1]:
            unit.slots[level - 1] += 1
            levels, unit.recovered = levels - level, True
