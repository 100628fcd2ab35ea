"""The Brut. Improved Defenses is with the other Defenses."""

from quintain.envs.authoring import Space, note, offer, roll, rule
from quintain.envs.games.trinakum.roles.training import Archetype, Grant
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, has
from quintain.envs.games.trinakum.rules.reach import can_attack, on_the_field, within
from quintain.envs.games.trinakum.state import MOST_BONUS, MOST_TARGETS, Attack, Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Roll, Verb

FEATURES = {
    Feature.POWERFUL_STRIKES: 1,
    Feature.EFFORTLESS_STRENGTH: 1,
    Feature.IMPROVED_DEFENSES: 3,
    Feature.POWER_BLOCK: 3,
    Feature.ARMOUR_SMASHER: 5,
    Feature.CRUSHING_MISS: 7,
    Feature.SWEEPING_BLOW: 9,
}
BRUT = Archetype(
    "brut",
    lambda rules: Grant({Attribute.STRENGTH: 1}, FEATURES, rules.brut_wounds, {9: rules.brut_wounds_at_9}),
    gear=("great-club",),
    raises=(Attribute.SPEED, Attribute.SENSE),
)


@rule
def effortless_strength(weapon: Gear) -> int:
    """A heavy weapon may be swung with one die fewer, and any other with one more."""
    return max(1, weapon.least_dice - 1) if weapon.heavy else weapon.most_dice + 1


@rule
def can_smash(setup: Setup, attack: Attack, brut: Unit) -> bool:
    return attack.manner == Manner.STRIKE and has(setup, brut, Feature.ARMOUR_SMASHER)


@rule
def armour_smasher(state: State, brut: Unit, target: Unit, times: int) -> None:
    """In place of Wounds, Defenses fall by 1 for each die, doubled on a Critical and tripled on a Brutal."""
    cut = state.attack.dice * times
    target.smashed = min(target.smashed + cut, MOST_BONUS)
    note(state, Event.SMASHED, brut.id, target.id, cut)


@rule
def can_crush(setup: Setup, attack: Attack, brut: Unit) -> bool:
    if attack.manner == Manner.STRIKE and has(setup, brut, Feature.CRUSHING_MISS):
        for die in range(attack.face_count):
            if attack.faces[die] == 1:
                return True
    return False


@rule
def crushing_miss(state: State, brut: Unit) -> None:
    """Rerolls a single 1. The second result stands, and there can be no Critical or Brutal."""
    attack = state.attack
    attack.multiplies = False
    for die in range(attack.face_count):
        if attack.faces[die] == 1:
            attack.faces[die] = roll(state, brut.id, 1, SIDES_OF_A_DIE, Roll.REROLL)
            return


@rule
def can_sweep(setup: Setup, attack: Attack, brut: Unit) -> bool:
    """A heavy STRIKE may take two or three targets."""
    swing = attack.manner == Manner.STRIKE and attack.heavy
    return swing and attack.target_count < MOST_TARGETS and has(setup, brut, Feature.SWEEPING_BLOW)


@rule
def offer_sweeping_blow(state: State, setup: Setup, brut: Unit) -> None:
    attack = state.attack
    for index in range(setup.unit_count):
        foe = state.units[index]
        if can_attack(state, brut, foe) and within(setup, brut.at, foe, attack.reach) and not is_target(attack, foe):
            for place in range(attack.target_count):
                if arc_is_clear(state, setup, brut, state.units[attack.targets[place].unit], foe):
                    offer(state, Verb.SWEEPING_BLOW, index)
                    break


@rule
def is_target(attack: Attack, unit: Unit) -> bool:
    for place in range(attack.target_count):
        if attack.targets[place].unit == unit.id:
            return True
    return False


@rule
def arc_is_clear(state: State, setup: Setup, brut: Unit, one: Unit, other: Unit) -> bool:
    """No other creature in range stands in the shorter arc between two targets. Opposite targets have two arcs."""
    bend = turning(brut.at, one.at, other.at)
    clockwise, anticlockwise = bend >= 0, bend <= 0
    for index in range(setup.unit_count):
        between = state.units[index]
        if on_the_field(between) and within(setup, brut.at, between, state.attack.reach):
            after, before = turning(brut.at, one.at, between.at), turning(brut.at, between.at, other.at)
            if not is_target(state.attack, between):
                clockwise &= not (after > 0 and before > 0)
                anticlockwise &= not (after < 0 and before < 0)
    return clockwise or anticlockwise


@rule
def turning(centre: Space, one: Space, other: Space) -> int:
    """Positive if the short way round from one space to the other is clockwise."""
    return (one.x - centre.x) * (other.y - centre.y) - (one.y - centre.y) * (other.x - centre.x)
