"""What a turn holds: an action, a bonus action and a reaction, with the attacks and spell slots that they spend."""

from quintain.envs.authoring import NOBODY, NOTHING, has, rule
from quintain.envs.games.fifth_edition.rules.status import can_react
from quintain.envs.games.fifth_edition.sheets import MOST_ATTACKS, Power, Setup, Sheet
from quintain.envs.games.fifth_edition.state import State, Turn, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Cost, Done, Special, Tag, Verb

UNARMED = -2  # in place of an attack's slot: a grapple or a shove


@rule
def attack_goes_on(turn: Turn, sheet: Sheet, slot: int) -> bool:
    """The Attack or Multiattack action that is under way has room for that attack."""
    if slot != UNARMED and turn.made[slot] and has(sheet.powers[slot].tags, Tag.LOADING):
        return False
    if turn.attacks == 0 or sheet.routine_count == 0:
        return 0 < turn.attacks < sheet.attacks
    for number in range(0 if slot == UNARMED else sheet.routine_count):
        routine, fitting = sheet.routines[number], 0
        for other in range(sheet.attack_count):
            fitting += min(routine.counts[other], turn.made[other] + (other == slot))
        if fitting > turn.attacks:
            return True
    return False


@rule
def is_granted(turn: Turn, slot: int) -> bool:
    return 0 <= slot < MOST_ATTACKS and turn.bonus_action != 0 and has(turn.granted, slot)


@rule
def can_attack(turn: Turn, sheet: Sheet, slot: int) -> bool:
    return turn.actions > 0 or turn.hasted_action != 0 or attack_goes_on(turn, sheet, slot)


@rule
def is_on_bonus_action(turn: Turn, sheet: Sheet, slot: int) -> bool:
    """An attack that is granted as a bonus action uses that only when nothing else would pay for it."""
    return is_granted(turn, slot) and (sheet.powers[slot].cost == Cost.GRANTED or not can_attack(turn, sheet, slot))


@rule
def pay_for_attack(turn: Turn, sheet: Sheet, slot: int) -> None:
    if is_on_bonus_action(turn, sheet, slot):
        turn.bonus_action = False
        return
    if not attack_goes_on(turn, sheet, slot):
        if turn.actions == 0:
            turn.hasted_action = False
            return
        take_action(turn)
    turn.attacks += 1
    if slot != UNARMED:
        turn.made[slot] += 1
        if sheet.powers[slot].grants != NOTHING:  # a light weapon lets the other hand attack
            turn.granted, turn.granted_against = turn.granted | 1 << sheet.powers[slot].grants, NOBODY


@rule
def take_action(turn: Turn) -> None:
    """It ends any Attack action that was under way."""
    turn.actions, turn.attacks = turn.actions - 1, 0
    for slot in range(MOST_ATTACKS):
        turn.made[slot] = 0


@rule
def take_quick_action(turn: Turn) -> None:
    """For Dash, Disengage and Hide, which haste's action can pay for."""
    if turn.hasted_action:
        turn.hasted_action = False
    else:
        take_action(turn)


@rule
def cost_of(setup: Setup, power: Power) -> int:
    return Cost.BONUS if has(power.tags, Tag.POTION) and setup.house_rules.bonus_potions else power.cost


@rule
def is_full_spell(power: Power) -> bool:
    return power.level > 0 or power.cost != Cost.ACTION


@rule
def may_cast(state: State, unit: Unit, power: Power) -> bool:
    """In a turn with a spell cast as a bonus action, any other must be a cantrip of one action."""
    done = state.turn.done if state.turn.unit == unit.id else 0
    if has(unit.conditions, Condition.RAGING) or (has(done, Done.BONUS_SPELL) and is_full_spell(power)):
        return False
    return not (power.cost == Cost.BONUS and has(done, Done.FULL_SPELL))


@rule
def can_pay(state: State, setup: Setup, unit: Unit, slot: int) -> bool:
    """It has the action and the use that the power takes. Spell slots are asked about apart."""
    turn, sheet = state.turn, setup.sheets[unit.id]
    power = sheet.powers[slot]
    cost = cost_of(setup, power)
    if cost == Cost.ATTACK or cost == Cost.GRANTED:
        has_time = is_granted(turn, slot) or (cost == Cost.ATTACK and can_attack(turn, sheet, slot))
    elif cost == Cost.REACTION:
        has_time = can_react(unit)
    else:
        has_time = cost == Cost.FREE or (cost == Cost.ACTION and turn.actions > 0)
        has_time = has_time or (cost == Cost.BONUS and turn.bonus_action != 0)
    if not has_time or (power.pool != NOTHING and unit.uses[power.pool] == 0):
        return False
    return not (has(power.tags, Tag.BEFORE_ATTACKING) and has(turn.done, Done.ATTACK))


@rule
def pay(state: State, setup: Setup, unit: Unit, slot: int, level: int, is_repeat: bool) -> None:
    """A repeat moves or swings a spell that is there already, and is no casting."""
    turn, power = state.turn, setup.sheets[unit.id].powers[slot]
    cost = cost_of(setup, power)
    if cost == Cost.REACTION or state.step.waiting:
        unit.reaction = False
    elif cost == Cost.ATTACK or cost == Cost.GRANTED:
        pay_for_attack(turn, setup.sheets[unit.id], slot)
    elif cost == Cost.ACTION:
        take_action(turn)
    elif cost == Cost.BONUS:
        turn.bonus_action = False
    if is_repeat:
        return
    if power.pool != NOTHING and power.special != Special.LAY_ON_HANDS:
        unit.uses[power.pool] -= 1
    if power.uses_slot:
        unit.slots[level - 1] -= 1
    if power.verb == Verb.CAST and turn.unit == unit.id:
        turn.done |= (cost == Cost.BONUS) << Done.BONUS_SPELL | is_full_spell(power) << Done.FULL_SPELL
