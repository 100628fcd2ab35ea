"""Which attacks a unit's weapons allow, and with how many dice."""

from quintain.envs.authoring import distance, offer, rule
from quintain.envs.games.trinakum.roles.brut import effortless_strength
from quintain.envs.games.trinakum.rules.pool import has
from quintain.envs.games.trinakum.rules.reach import can_attack, weapon_in, weapon_slots, within
from quintain.envs.games.trinakum.state import Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Feature, Kind

ANY_DICE = 0b1111110


@rule
def usable_dice(setup: Setup, unit: Unit, weapon: Gear, manner: int) -> int:
    """A bit for each number of dice with which the weapon can make such an attack."""
    if manner == Manner.COUNTER:
        return 0 if weapon.kind == Kind.NONE else ANY_DICE
    needed = Kind.MELEE if manner == Manner.STRIKE else Kind.RANGED if manner == Manner.SHOOT else Kind.CASTER
    if weapon.kind != needed:
        return 0
    dice = (2 << weapon.most_dice) - (1 << weapon.least_dice)
    if manner == Manner.STRIKE and has(setup, unit, Feature.EFFORTLESS_STRENGTH):
        dice |= 1 << effortless_strength(weapon)
    if weapon.polearm and has(setup, unit, Feature.POLEARM_MASTER):
        dice |= 1 << 1
    return dice


@rule
def dice_against(setup: Setup, unit: Unit, target: Unit, manner: int) -> int:
    """The same, over all of the unit's weapons that reach the target."""
    dice = 0
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        more = usable_dice(setup, unit, weapon, manner) & ~dice
        if more and within(setup, unit.at, target, weapon.reach):
            dice |= more
    return dice


@rule
def offer_with(state: State, verb: int, target: Unit, usable: int, available: int) -> None:
    for dice in range(1, available + 1):
        if (usable >> dice) & 1:
            offer(state, verb, target.id, dice)


@rule
def offer_attacks(state: State, setup: Setup, unit: Unit, verb: int, manner: int, reach: int, available: int) -> None:
    """No weapon for such an attack has more than that reach."""
    for index in range(setup.unit_count):
        foe = state.units[index]
        if distance(unit.at, foe.at) <= reach and can_attack(state, unit, foe):
            offer_with(state, verb, foe, dice_against(setup, unit, foe, manner), available)
