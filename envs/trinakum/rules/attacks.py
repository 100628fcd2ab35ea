"""STRIKE, SHOOT and the attack CAST: declaring an attack, rolling it, and what it does."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.dice import roll
from quintain.envs.engine.events import note
from quintain.envs.engine.fields import NOTHING
from quintain.envs.trinakum.roles.hood import ambush_manner
from quintain.envs.trinakum.rules.acting import begin_action, leave_hiding
from quintain.envs.trinakum.rules.defenses import defenses_against, menace_on, taunt_on, use_up_menace
from quintain.envs.trinakum.rules.dying import would_kill
from quintain.envs.trinakum.rules.moments import before_roll, is_poisoned, wounds_on_hit
from quintain.envs.trinakum.rules.pool import SIDES_OF_A_DIE, multiplier, note_multiplier, pay
from quintain.envs.trinakum.rules.reach import weapon_in, weapon_slots, within
from quintain.envs.trinakum.rules.weapons import usable_dice
from quintain.envs.trinakum.rules.wounding import inflict
from quintain.envs.trinakum.state import Attack, Gear, Manner, Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Event, Phase, Roll, Verb


@rule
def is_attack(verb: int) -> bool:
    return Verb.STRIKE <= verb <= Verb.CAST or verb == Verb.COUNTER or Verb.SNIPE <= verb <= Verb.DEATH_BLOW


@rule
def manner_of(setup: Setup, unit: Unit, verb: int, target: Unit, dice: int) -> int:
    if verb <= Verb.CAST:
        return Manner.STRIKE if verb == Verb.STRIKE else Manner.SHOOT if verb == Verb.SHOOT else Manner.CAST
    return Manner.COUNTER if verb == Verb.COUNTER else ambush_manner(setup, unit, target, dice)


@rule
def best_weapon(state: State, setup: Setup, unit: Unit, target: Unit, manner: int, dice: int) -> Gear:
    """Of the weapons that can make this attack: most Wounds, then the highest bonus, then a heavy one."""
    best, best_merit = setup.no_weapon, -(1 << 30)
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        if (usable_dice(setup, unit, weapon, manner) >> dice) & 1 and within(setup, unit.at, target, weapon.reach):
            wounds = wounds_on_hit(state, setup, unit, weapon, manner, dice)
            merit = 4096 * wounds + 2 * before_roll(setup, unit, weapon, manner) + weapon.heavy
            if merit > best_merit:
                best, best_merit = weapon, merit
    return best


@rule
def attack_numbers(
    state: State, setup: Setup, unit: Unit, verb: int, weapon: Gear, manner: int, dice: int
) -> tuple[int, int]:
    """The bonus to the roll, MENACE aside, and the Wounds of a hit."""
    level = setup.sheets[unit.id].level
    bonus = before_roll(setup, unit, weapon, manner) - taunt_on(state, setup, unit) + level * (verb == Verb.SNIPE)
    return bonus, wounds_on_hit(state, setup, unit, weapon, manner, dice) + level * (verb == Verb.DEATH_BLOW)


@rule
def declare(state: State, setup: Setup, unit: Unit, verb: int, target: Unit, dice: int) -> None:
    """Commits the dice. They are rolled once the target has had its chance to react."""
    attack, manner = state.attack, manner_of(setup, unit, verb, target, dice)
    weapon = best_weapon(state, setup, unit, target, manner, dice)
    attack.attacker, attack.manner, attack.dice = unit.id, manner, dice
    attack.bonus, attack.wounds = attack_numbers(state, setup, unit, verb, weapon, manner, dice)
    attack.reach, attack.heavy, attack.poisoned = weapon.reach, weapon.heavy, is_poisoned(unit, weapon)
    attack.multiplies, attack.face_count, attack.target_count, attack.cursor = True, 0, 0, 0
    for index in range(setup.unit_count):
        state.units[index].taunting[unit.id] = 0
    if manner != Manner.COUNTER:
        begin_action(state, setup, unit)
        leave_hiding(state, setup, unit)
    state.turn.attacked |= unit.id == state.turn.unit
    pay(state, unit, dice)
    add_target(state, target)
    state.phase = Phase.AIMING


@rule
def add_target(state: State, target: Unit) -> None:
    attack = state.attack
    attack.targets[attack.target_count].unit = target.id
    attack.targets[attack.target_count].reaction = 0
    attack.target_count += 1
    note(state, Event.ATTACK, attack.attacker, target.id, attack.dice, 0)


@rule
def roll_attack(state: State) -> None:
    attack, manner = state.attack, state.attack.manner
    reason = Roll.COUNTER if manner == Manner.COUNTER else Roll.STRIKE + manner
    roll(state, attack.attacker, attack.dice, SIDES_OF_A_DIE, reason)
    attack.face_count = attack.dice
    for die in range(attack.dice):
        attack.faces[die] = state.desk.faces[die]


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
    total = attack_total(state, setup, target)
    needed = defenses_against(state, setup, attacker, target, attack.manner, reaction)
    if attack.manner != Manner.COUNTER:
        use_up_menace(state, setup, target)
    if attack.manner == Manner.STRIKE:
        attacker.feinting[target.id] = 0
    if is_fumble(attack):
        note(state, Event.FUMBLE, attacker.id, target.id, total, needed)
        return False
    note(state, Event.HIT if total >= needed else Event.MISS, attacker.id, target.id, total, needed)
    if total >= needed:
        note_multiplier(state, attacker, attack_multiplier(attack))
        if attack.poisoned:
            attacker.spells.poisoned = NOTHING
    return total >= needed


@rule
def attack_multiplier(attack: Attack) -> int:
    return multiplier(attack.faces, attack.face_count) if attack.multiplies else 1


@rule
def can_spare(setup: Setup, attack: Attack, target: Unit) -> bool:
    """Non-lethal damage is offered only where it does something: on a STRIKE, SHOOT or CAST that would kill."""
    return attack.manner != Manner.COUNTER and would_kill(setup, target, attack.wounds * attack_multiplier(attack))


@rule
def deal_wounds(state: State, setup: Setup, attacker: Unit, target: Unit) -> None:
    inflict(state, setup, attacker, target, state.attack.wounds * attack_multiplier(state.attack))
