"""STRIKE, SHOOT and the attack CAST: declaring an attack, rolling it, and what it does."""

from quintain.envs.authoring import NOTHING, face, is_narrated, note, roll, rule
from quintain.envs.games.trinakum.homebrew.knowing import Moment, moment_of, paid, passive_bonus, peaceful, run_of
from quintain.envs.games.trinakum.homebrew.using import set_off
from quintain.envs.games.trinakum.homebrew.words import Effect, Trigger
from quintain.envs.games.trinakum.roles.hood import ambush_manner
from quintain.envs.games.trinakum.rules.acting import begin_action, leave_hiding
from quintain.envs.games.trinakum.rules.bonuses import name_attack_bonuses, name_defenses
from quintain.envs.games.trinakum.rules.defenses import defenses_against, menace_on, taunt_on, use_up_menace
from quintain.envs.games.trinakum.rules.dying import would_kill
from quintain.envs.games.trinakum.rules.moments import before_roll, is_poisoned, wounds_on_hit
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, attack_multiplier, note_multiplier, pay
from quintain.envs.games.trinakum.rules.reach import on_the_field, weapon_in, weapon_slots, within
from quintain.envs.games.trinakum.rules.weapons import usable_dice
from quintain.envs.games.trinakum.rules.wounding import inflict
from quintain.envs.games.trinakum.state import MOST_WOUNDS, Attack, Gear, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Health, Kind, Phase, Roll, Verb


@rule
def is_attack(verb: int) -> bool:
    return Verb.STRIKE <= verb <= Verb.CAST or verb == Verb.COUNTER or Verb.SNIPE <= verb <= Verb.DEATH_BLOW


@rule
def manner_of(setup: Setup, unit: Unit, verb: int, target: Unit, dice: int) -> int:
    if verb <= Verb.CAST:
        return Manner.STRIKE if verb == Verb.STRIKE else Manner.SHOOT if verb == Verb.SHOOT else Manner.CAST
    return Manner.COUNTER if verb == Verb.COUNTER else ambush_manner(setup, unit, target, dice)


@rule
def passives(state: State, setup: Setup, unit: Unit, weapon: Gear, moment: Moment) -> tuple[int, int]:
    """What passive homebrew adds to an attack's roll, and to its Wounds."""
    bonus = passive_bonus(state, setup, unit, weapon, Effect.ATTACK_BONUS, moment)
    return bonus, passive_bonus(state, setup, unit, weapon, Effect.EXTRA_WOUNDS, moment)


@rule
def best_weapon(state: State, setup: Setup, unit: Unit, target: Unit, manner: int, dice: int) -> Gear:
    """Of the weapons that can make this attack, the first with the most merit."""
    best = setup.no_weapon
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        if (usable_dice(setup, unit, weapon, manner) >> dice) & 1 and within(setup, unit.at, target, weapon.reach):
            better = best.kind == Kind.NONE or (
                merit_of(state, setup, unit, weapon, target, manner, dice)
                > merit_of(state, setup, unit, best, target, manner, dice)
            )
            best = weapon if better else best
    return best


@rule
def merit_of(state: State, setup: Setup, unit: Unit, weapon: Gear, target: Unit, manner: int, dice: int) -> int:
    """Most Wounds, then the highest bonus, then one with features, then a heavy one."""
    bonus, wounds = before_roll(setup, unit, weapon, manner), wounds_on_hit(state, setup, unit, weapon, manner, dice)
    if setup.has_brews:
        more_bonus, more_wounds = passives(state, setup, unit, weapon, moment_of(target.id, manner, dice, weapon))
        bonus, wounds = bonus + more_bonus, wounds + more_wounds
    return 4096 * wounds + 4 * bonus + 2 * (weapon.brews != 0) + weapon.heavy


@rule
def attack_numbers(state: State, setup: Setup, unit: Unit, verb: int, weapon: Gear, moment: Moment) -> tuple[int, int]:
    """The bonus to the roll, MENACE aside, and the Wounds of a hit."""
    level, manner = setup.sheets[unit.id].level, moment.manner
    bonus, wounds = passives(state, setup, unit, weapon, moment) if setup.has_brews else (0, 0)
    bonus += before_roll(setup, unit, weapon, manner) - taunt_on(state, setup, unit) + level * (verb == Verb.SNIPE)
    wounds += wounds_on_hit(state, setup, unit, weapon, manner, moment.attack_dice) + level * (verb == Verb.DEATH_BLOW)
    return max(-MOST_WOUNDS, min(bonus, MOST_WOUNDS)), max(0, min(wounds, MOST_WOUNDS))


@rule
def declare(state: State, setup: Setup, unit: Unit, verb: int, target: Unit, dice: int, free: bool) -> None:
    """Commits the dice. They are rolled once the target has had its chance to react."""
    attack, manner = state.attack, manner_of(setup, unit, verb, target, dice)
    weapon = best_weapon(state, setup, unit, target, manner, dice)
    attack.attacker, attack.manner, attack.dice = unit.id, manner, dice
    moment = paid(moment_of(target.id, manner, dice, weapon), 0, 0, 1)
    attack.bonus, attack.wounds = attack_numbers(state, setup, unit, verb, weapon, moment)
    if setup.has_brews:
        attack.gear, attack.run, attack.from_hiding = weapon.id, run_of(state, unit), unit.hiding_from[target.id] > 0
        attack.again = state.turn.attacked and unit.id == state.turn.unit
    attack.reach, attack.heavy, attack.poisoned = weapon.reach, weapon.heavy, is_poisoned(unit, weapon)
    attack.multiplies, attack.face_count, attack.target_count, attack.cursor = True, 0, 0, 0
    for index in range(setup.unit_count):
        state.units[index].taunting[unit.id] = 0
    if manner != Manner.COUNTER:
        begin_action(state, setup, unit)
        leave_hiding(state, setup, unit)
    state.turn.attacked |= unit.id == state.turn.unit
    pay(state, unit, 0 if free else dice)
    add_target(state, target)
    state.phase = Phase.AIMING
    if setup.has_brews:
        set_off(state, setup, unit, Trigger.BEFORE_ROLL)


@rule
def add_target(state: State, target: Unit) -> None:
    attack = state.attack
    attack.targets[attack.target_count].unit = target.id
    attack.targets[attack.target_count].reaction = 0
    attack.target_count += 1
    note(state, Event.ATTACK, attack.attacker, target.id, attack.dice)


@rule
def roll_attack(state: State) -> None:
    attack, manner = state.attack, state.attack.manner
    reason = Roll.COUNTER if manner == Manner.COUNTER else Roll.STRIKE + manner
    roll(state, attack.attacker, attack.dice, SIDES_OF_A_DIE, reason)
    attack.face_count = attack.dice
    for die in range(attack.dice):
        attack.faces[die] = face(state, die)


@rule
def is_fumble(attack: Attack) -> bool:
    """A single die that shows 1 misses, whatever is added to it."""
    return attack.manner != Manner.COUNTER and attack.face_count == 1 and attack.faces[0] == 1


@rule
def attack_total(state: State, setup: Setup, target: Unit) -> int:
    attack = state.attack
    total = attack.bonus + (0 if attack.manner == Manner.COUNTER else menace_on(state, setup, target))
    for die in range(attack.face_count):
        total += attack.faces[die]
    return total


@rule
def settle_hit(state: State, setup: Setup, attacker: Unit, target: Unit, reaction: int) -> bool:
    """A total that matches or beats Defenses hits. MENACE and Feint are spent either way."""
    attack = state.attack
    if setup.has_brews and not on_the_field(target):
        return False
    if setup.has_brews and is_narrated(state) and target.health == Health.UP:  # only so that it is narrated
        passive_bonus(state, setup, target, setup.no_weapon, Effect.DEFENSES, paid(peaceful(setup, target.id), 0, 0, 1))
    total = attack_total(state, setup, target)
    needed = defenses_against(state, setup, attacker, target, attack.manner, reaction)
    hits = total >= needed and not is_fumble(attack)
    verdict = Event.HIT if hits else Event.FUMBLE if is_fumble(attack) else Event.MISS
    note(state, verdict, attacker.id, target.id, total, needed)
    if is_narrated(state) and verdict != Event.FUMBLE:
        name_attack_bonuses(state, setup, attacker, menace_on(state, setup, target) * (attack.manner != Manner.COUNTER))
        feint = attacker.feinting[target.id] * (attack.manner == Manner.STRIKE)
        name_defenses(state, setup, target, needed, reaction, feint)
    if attack.manner != Manner.COUNTER:
        use_up_menace(state, setup, target)
    if attack.manner == Manner.STRIKE:
        attacker.feinting[target.id] = 0
    if hits:
        note_multiplier(state, attacker, attack_multiplier(attack))
        if attack.poisoned:
            attacker.spells.poisoned, attacker.spells.poison = NOTHING, 0
    return hits


@rule
def wounds_of_hit(attack: Attack) -> int:
    return max(0, attack.wounds + attack.targets[attack.cursor].extra_wounds) * attack_multiplier(attack)


@rule
def can_spare(setup: Setup, attack: Attack, target: Unit) -> bool:
    """Non-lethal damage is offered only where it does something: on a STRIKE, SHOOT or CAST that would kill."""
    return attack.manner != Manner.COUNTER and would_kill(setup, target, wounds_of_hit(attack))


@rule
def deal_wounds(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    wounds = wounds_of_hit(state.attack)
    if wounds > 0 and on_the_field(target):  # homebrew can see to either
        inflict(state, setup, attacker, target, wounds)
