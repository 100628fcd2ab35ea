"""What each legal action is worth to a bot, and how the fight stands."""

from quintain.envs.authoring import HERE, NOBODY, beside, gap_at, has, ranking_of, rule
from quintain.envs.games.fifth_edition.appraisal import (
    RAISING,
    Values,
    area_value,
    harm_value,
    mean,
    new_values,
    value_on,
    weigh_all,
)
from quintain.envs.games.fifth_edition.rules.areas import is_placed
from quintain.envs.games.fifth_edition.rules.deeds import find_power, is_a_repeat, level_of, targets_at
from quintain.envs.games.fifth_edition.rules.economy import attack_goes_on, is_on_bonus_action
from quintain.envs.games.fifth_edition.rules.hits import smite_dice
from quintain.envs.games.fifth_edition.rules.movement import provokes
from quintain.envs.games.fifth_edition.rules.status import apart, bits, is_within
from quintain.envs.games.fifth_edition.rules.targets import can_target, shifts_open, teleport_squares
from quintain.envs.games.fifth_edition.rules.zones import HARMFUL, hazards_at
from quintain.envs.games.fifth_edition.sheets import Power, Setup
from quintain.envs.games.fifth_edition.state import DOWN, UP, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Cost, Damage, Shape, Special, Stage, Tag, Verb, Whom

SLOT = 1.5  # the hit points that a level of a spell slot is worth keeping for
SAFE_STEP = 0.25
FIRST = 100.0  # added to what should come before the attacks that it sharpens
SHARPENING = bits(Condition.RAGING, Condition.RECKLESS, Condition.MARKED, Condition.FAVORED)
AT_HAND = 12  # squares, within which a foe makes a buff worth its while


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    unit, deed = state.units[state.actor], state.deed
    if verb == Verb.MOVE or verb == Verb.RISE or verb == Verb.DESCEND:
        direction = target if verb == Verb.MOVE else UP if verb == Verb.RISE else DOWN
        x, y = beside(unit, min(direction, HERE))
        return 0.0 if provokes(state, setup, direction) or hazards_at(state, setup, unit, x, y) & HARMFUL else SAFE_STEP
    if Verb.ATTACK <= verb <= Verb.USE:
        return max(0.0, power_worth(state, setup, unit, find_power(setup, unit, verb, target), dice))
    if Verb.TARGET <= verb <= Verb.SHIFT:
        return max(0.0, aim_worth(state, setup, unit, verb, target))
    if verb == Verb.SMITE:
        power, foe = setup.sheets[unit.id].powers[deed.power], state.units[deed.target]
        times = 2 if deed.critical else 1
        blow, more = mean(power.hit, times * power.hit.count), 4.5 * times * smite_dice(setup, foe, dice)
        gain = harm_value(setup, foe, blow + more, Damage.RADIANT) - harm_value(setup, foe, blow, Damage.RADIANT)
        return max(0.0, gain - 2 * SLOT * dice)
    if verb == Verb.STABILIZE:
        return RAISING / 2 * (state.units[target].failures == 2)
    return setup.sheets[target].threat if verb == Verb.WAKE else 0.0


@rule
def aim_worth(state: State, setup: Setup, unit: Unit, verb: int, target: int) -> float:
    deed, values = state.deed, new_values()
    power = setup.sheets[unit.id].powers[deed.power]
    if power.special == Special.TELEPORT:
        return room_gained(state, setup, unit, power, target)
    if power.shape == Shape.NONE:
        return value_on(state, setup, unit, power, deed.level, state.units[target])
    weigh_all(state, setup, unit, power, deed.level, values)
    if verb == Verb.TARGET:
        return best_placing(state, setup, unit, power, deed.level, state.units[target], values)
    shift = target if verb == Verb.SHIFT else HERE
    return area_value(state, setup, unit, power, deed.level, state.units[deed.target], shift, values)


@rule
def room_gained(state: State, setup: Setup, unit: Unit, power: Power, direction: int) -> float:
    """How far a teleport leaves it from the foe that is nearest now."""
    ranking, (x, y) = ranking_of(state), beside(unit, direction, teleport_squares(state, setup, unit, power, direction))
    return float(gap_at(unit, x, y, state.units[ranking.foes[0] if ranking.foe_count else unit.id]))


@rule
def best_placing(
    state: State, setup: Setup, unit: Unit, power: Power, level: int, target: Unit, values: Values
) -> float:
    best = area_value(state, setup, unit, power, level, target, HERE, values)
    shifts = shifts_open(state, setup, unit, power, target) if is_placed(power) else 0
    for shift in range(HERE if shifts else 0):
        if has(shifts, shift):
            best = max(best, area_value(state, setup, unit, power, level, target, shift, values))
    return best


@rule
def power_worth(state: State, setup: Setup, unit: Unit, slot: int, slot_level: int) -> float:
    """A player does not give up one spell's concentration for another's."""
    sheet, power = setup.sheets[unit.id], setup.sheets[unit.id].powers[slot]
    level, is_repeat = level_of(unit, power, slot_level), is_a_repeat(power, slot_level)
    if state.stage == Stage.PROVOKING:
        return value_on(state, setup, unit, power, level, state.units[state.turn.unit])
    if power.cost == Cost.REACTION:
        coming = setup.sheets[state.deed.user].powers[state.deed.power]
        return 5.0 * state.deed.level if power.special == Special.COUNTER else 2 + mean(coming.hit, coming.hit.count)
    if has(power.tags, Tag.CONCENTRATION) and unit.concentration >= 0 and not is_repeat:
        return 0.0
    if power.special == Special.ACTION_SURGE:
        return sheet.threat * (
            state.turn.actions == 0 and not attack_goes_on(state.turn, sheet, 0) and has_a_blow(state, setup, unit)
        )
    value = best_use(state, setup, unit, slot, level, is_repeat)
    if power.effect.conditions & SHARPENING and power.cost != Cost.ACTION:
        is_rash = has(power.effect.conditions, Condition.RECKLESS) and 2 * unit.hp <= unit.max_hp
        is_timely = state.turn.actions > 0 and value > 0 and not is_rash and has_a_blow(state, setup, unit)
        return (FIRST + value) * is_timely
    if power.special == Special.FLOATING_WEAPON and not is_repeat:
        value *= 0 if unit.weapon.rounds else 3
    if power.verb == Verb.ATTACK and not is_on_bonus_action(state.turn, sheet, slot):
        value *= blows_with(state, setup, unit, slot)
    return value - SLOT * slot_level - SLOT * has(power.tags, Tag.POTION)


@rule
def blows_with(state: State, setup: Setup, unit: Unit, slot: int) -> float:
    """The most attacks in an action that has that one among them."""
    sheet, most = setup.sheets[unit.id], setup.sheets[unit.id].attacks
    for number in range(sheet.routine_count):
        total = 0
        for other in range(sheet.attack_count):
            total += sheet.routines[number].counts[other]
        most = max(most, total if sheet.routines[number].counts[slot] else 1)
    return 1.0 if has(sheet.powers[slot].tags, Tag.LOADING) else float(most)


@rule
def has_a_blow(state: State, setup: Setup, unit: Unit) -> bool:
    """A foe that is standing is in reach, or for one who keeps its distance, in range."""
    sheet, ranking = setup.sheets[unit.id], ranking_of(state)
    for place in range(ranking.foe_count):
        foe = state.units[ranking.foes[place]]
        if foe.hp and is_within(state, setup, unit, foe, sheet.range if sheet.keeps_distance else sheet.reach):
            return True
    return False


@rule
def best_use(state: State, setup: Setup, unit: Unit, slot: int, level: int, is_repeat: bool) -> float:
    """With its best target. Where it takes several, the rest count as the average of those in range."""
    power, ranking, values = setup.sheets[unit.id].powers[slot], ranking_of(state), new_values()
    is_buff = power.whom != Whom.FOE and power.sway > 0
    if is_buff and (ranking.foe_count == 0 or apart(unit, state.units[ranking.foes[0]]) > AT_HAND):
        return 0.0
    if power.shape != Shape.NONE:
        weigh_all(state, setup, unit, power, level, values)
    if power.shape == Shape.AROUND:
        return area_value(state, setup, unit, power, level, unit, HERE, values)
    if power.whom == Whom.SELF:
        return value_on(state, setup, unit, power, level, unit)
    best, total, count, at_foes = 0.0, 0.0, 0, power.whom == Whom.FOE
    only = state.turn.granted_against if is_on_bonus_action(state.turn, setup.sheets[unit.id], slot) else NOBODY
    for place in range(ranking.foe_count if at_foes else ranking.ally_count):
        other = state.units[ranking.foes[place] if at_foes else ranking.allies[place]]
        if (only == NOBODY or only == other.id) and can_target(state, setup, unit, slot, other, is_repeat):
            if power.shape == Shape.NONE:
                value = value_on(state, setup, unit, power, level, other)
            else:
                value = best_placing(state, setup, unit, power, level, other, values)
            best, total, count = max(best, value), total + value, count + 1
    more = targets_at(power, level) - 1
    if has(power.tags, Tag.DISTINCT):
        return best + (total - best) * min(1.0, more / max(1, count - 1))
    return best * (1 + more)


@rule
def vigour(state: State, setup: Setup, index: int) -> float:
    unit = state.units[index]
    return float(unit.hp + unit.temporary_hp) if unit.hp else 0.0
