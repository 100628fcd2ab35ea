"""Estimates for agents: what a choice is worth, who is near or weak, and how far a side is from winning."""

from quintain.envs.authoring import NOBODY, UNSEEN, Space, distance, measure_paths, nearest_gear, rule
from quintain.envs.games.trinakum.homebrew.appraisal import worth_of_aim, worth_of_use
from quintain.envs.games.trinakum.homebrew.knowing import moment_of
from quintain.envs.games.trinakum.odds import mean_multiplier
from quintain.envs.games.trinakum.roles.scirmishere import running_blow_wounds
from quintain.envs.games.trinakum.rules.attacks import (
    attack_numbers,
    attack_total,
    best_weapon,
    is_attack,
    is_fumble,
    manner_of,
)
from quintain.envs.games.trinakum.rules.defenses import defenses_against, menace_on, taunt_on
from quintain.envs.games.trinakum.rules.dying import LIFE_PER_WOUND, wounds_left
from quintain.envs.games.trinakum.rules.moments import before_roll, wounds_on_hit
from quintain.envs.games.trinakum.rules.reach import block_obstacles, can_attack, on_the_field, weapon_in, weapon_slots
from quintain.envs.games.trinakum.rules.turns import still_fighting
from quintain.envs.games.trinakum.rules.weapons import usable_dice
from quintain.envs.games.trinakum.state import FULL_LIFE, Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health, Kind, Verb

FAR = 100  # more than any distance
DOWNED_WORTH = 0.1  # of a Wound on a Downed foe, in a fight to the death
USUAL_DEFENSES = 9
TRIFLE = 0.001


@rule
def remoteness(state: State, setup: Setup, viewer: int, other: int) -> int:
    """Nearest first, but foes who cannot be attacked come after those who can, and Downed foes last."""
    unit, seen = state.units[viewer], state.units[other]
    if not on_the_field(seen):
        return UNSEEN
    if seen.side == unit.side:
        return distance(unit.at, seen.at)
    return distance(unit.at, seen.at) + FAR * (not can_attack(state, unit, seen)) + 2 * FAR * (seen.health != Health.UP)


@rule
def vigour(state: State, setup: Setup, index: int) -> float:
    unit = state.units[index]
    return wounds_left(setup, unit) + unit.life / (FULL_LIFE + 1)


@rule
def progress(state: State, setup: Setup, side: int) -> float:
    """The share of its foes' Wounds that a side has dealt. In a fight to the death, their LIFE counts too."""
    dealt, needed = 0.0, 0.0
    for index in range(setup.unit_count):
        foe, sheet = state.units[index], setup.sheets[index]
        if foe.side != side and sheet.summoner == NOBODY:
            whole, part = float(sheet.max_wounds), float(foe.wounds)
            if setup.house_rules.fight_to_the_death:
                whole, part = whole + FULL_LIFE / LIFE_PER_WOUND, part + (FULL_LIFE - foe.life) / LIFE_PER_WOUND
            dealt += part if still_fighting(setup, foe) else whole
            needed += whole
    return dealt / needed


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    unit, attack = state.units[state.actor], state.attack
    if is_attack(verb):
        foe = state.units[target]
        manner = manner_of(setup, unit, verb, foe, dice)
        weapon = best_weapon(state, setup, unit, foe, manner, dice)
        bonus, wounds = attack_numbers(state, setup, unit, verb, weapon, moment_of(target, manner, dice, weapon))
        # Even a hopeless attack is rid of a Taunt.
        relief = TRIFLE * worth_wounding(setup, foe) * (taunt_on(state, setup, unit) > 0)
        return expected_wounds(state, setup, unit, foe, manner, dice, bonus) * wounds + relief
    if verb == Verb.SWEEPING_BLOW:
        foe = state.units[target]
        return expected_wounds(state, setup, unit, foe, attack.manner, attack.dice, attack.bonus) * attack.wounds
    if verb == Verb.RUNNING_BLOW:
        return running_blow_wounds(state, setup, state.units[target]) * worth_wounding(setup, state.units[target])
    if verb == Verb.CRUSHING_MISS:
        return 1.0 if is_missing(state, setup, unit) else 0.0
    if verb == Verb.USE:
        return worth_of_use(state, setup, unit, target, dice)
    if verb == Verb.AIM:
        return worth_of_aim(state, setup, unit, target)
    if verb == Verb.COMBINE:
        return 1.0
    if verb == Verb.PICK_UP or verb == Verb.READY:
        return gear_gain(state, setup, unit, setup.gear[target])
    return 0.0


@rule
def worth_wounding(setup: Setup, foe: Unit) -> float:
    return 1.0 if foe.health == Health.UP else DOWNED_WORTH * still_fighting(setup, foe)


@rule
def expected_wounds(state: State, setup: Setup, unit: Unit, foe: Unit, manner: int, dice: int, bonus: int) -> float:
    """For each Wound that a hit deals, and if the foe does not react."""
    menace = 0 if manner == Manner.COUNTER else menace_on(state, setup, foe)
    needed = defenses_against(state, setup, unit, foe, manner, 0) - bonus - menace
    return mean_multiplier(dice, needed, manner != Manner.COUNTER) * worth_wounding(setup, foe)


@rule
def is_missing(state: State, setup: Setup, attacker: Unit) -> bool:
    """The roll as it stands fails against the attack's first target."""
    attack = state.attack
    foe = state.units[attack.targets[0].unit]
    needed = defenses_against(state, setup, attacker, foe, attack.manner, attack.targets[0].reaction)
    return is_fumble(attack) or attack_total(state, setup, foe) < needed


@rule
def weapon_merit(state: State, setup: Setup, unit: Unit, weapon: Gear) -> float:
    """Its best single attack against ordinary Defenses. Above 0 for any weapon that the unit can use."""
    if weapon.kind == Kind.NONE or not setup.sheets[unit.id].proficient[weapon.kind]:
        return 0.0
    manner, best = weapon.kind - Kind.MELEE + Manner.STRIKE, 0.0
    needed = USUAL_DEFENSES - before_roll(setup, unit, weapon, manner)
    for dice in range(1, setup.sheets[unit.id].pool + 1):
        if (usable_dice(setup, unit, weapon, manner) >> dice) & 1:
            wounds = wounds_on_hit(state, setup, unit, weapon, manner, dice)
            best = max(best, 0.01 + mean_multiplier(dice, needed, True) * wounds)
    return best


@rule
def gear_gain(state: State, setup: Setup, unit: Unit, gear: Gear) -> float:
    """A weapon is worth what it adds to the best at hand, and a shield a little once the unit is armed."""
    best = 0.0
    for slot in range(weapon_slots(setup, unit)):
        best = max(best, weapon_merit(state, setup, unit, weapon_in(setup, unit, slot)))
    if gear.kind == Kind.NONE:
        return TRIFLE * gear.defenses * (best > 0)
    return max(0.0, weapon_merit(state, setup, unit, gear) - best)


@rule
def routes(state: State, setup: Setup, target: int) -> None:
    """A unit's goal is the nearest weapon on the ground that it could use."""
    unit, usable = state.units[state.actor], 0
    sheet = setup.sheets[unit.id]
    for gear in range(setup.gear_count if target == NOBODY else 0):
        if setup.gear[gear].kind != Kind.NONE and sheet.proficient[setup.gear[gear].kind]:
            usable |= 1 << gear
    goal = nearest_gear(state, unit.at, usable & sheet.may_take) if target == NOBODY else state.units[target].at
    find_paths(state, setup, unit, goal)


@rule
def find_paths(state: State, setup: Setup, unit: Unit, goal: Space) -> int:
    block_obstacles(state, setup)
    return measure_paths(state, setup, unit, goal)
