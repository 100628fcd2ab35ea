"""What a homebrew feature can know: its facts, amounts and conditions, and who has it."""

from typing import NamedTuple

from quintain.envs.authoring import NOBODY, NOTHING, distance, note, roll, rule, touches
from quintain.envs.games.trinakum.homebrew.records import Amount, Brew
from quintain.envs.games.trinakum.homebrew.words import Fact, Trigger
from quintain.envs.games.trinakum.rules.gear import first_weapon, free_hands
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, attack_multiplier, attribute, dice_available
from quintain.envs.games.trinakum.state import MOST_BONUS, Gear, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Health, Kind, Phase, Roll

NO_ATTACK = -1


class Moment(NamedTuple):
    """The circumstances in which a feature is used."""

    target: int
    manner: int
    attack_dice: int
    heavy: int
    polearm: int
    spent: int
    rolled: int
    live: int  # dice may be rolled. If not, they count as their average


@rule
def moment_of(target: int, manner: int, dice: int, weapon: Gear) -> Moment:
    return Moment(target, manner, dice, 1 if weapon.heavy else 0, 1 if weapon.polearm else 0, 0, 0, 0)


@rule
def peaceful(setup: Setup, target: int) -> Moment:
    return moment_of(target, NO_ATTACK, 0, setup.no_weapon)


@rule
def paid(moment: Moment, spent: int, rolled: int, live: int) -> Moment:
    target, manner, dice, heavy, polearm, _, _, _ = moment
    return Moment(target, manner, dice, heavy, polearm, spent, rolled, live)


@rule
def brews_of(setup: Setup, unit: Unit, weapon: Gear) -> int:
    """A bit for each feature of the unit and of what it holds. In its own attack, no other weapon's count."""
    sheet = setup.sheets[unit.id]
    brews = sheet.brews | (sheet.natural.brews if weapon.kind == Kind.NONE else weapon.brews)
    for hand in range(unit.held_count):
        held = setup.gear[unit.held[hand]]
        if held.kind == Kind.NONE or (weapon.kind == Kind.NONE and sheet.proficient[held.kind]):
            brews |= held.brews
    return brews & ~sheet.banned_brews


@rule
def neighbours(state: State, setup: Setup, user: Unit, side: int) -> int:
    count = 0
    for index in range(setup.unit_count):
        other = state.units[index]
        count += other.side == side and other.health == Health.UP and index != user.id and touches(setup, user, other)
    return count


@rule
def fact_value(state: State, setup: Setup, user: Unit, fact: int, moment: Moment) -> int:
    if fact <= Fact.WISDOM:
        return attribute(setup, user, fact)
    if fact <= Fact.COUNTER:
        return int(moment.manner == fact - Fact.STRIKE)
    if fact <= Fact.ROLL:
        return fact_of_moment(state, fact, moment)
    if fact <= Fact.PRONE:
        return fact_of_user(state, setup, user, fact)
    return fact_of_target(state, setup, user, fact, state.units[moment.target])


@rule
def fact_of_moment(state: State, fact: int, moment: Moment) -> int:
    if fact == Fact.CRITICAL:
        return int(attack_multiplier(state.attack) > 1)
    if fact <= Fact.POLEARM:
        return moment.heavy if fact == Fact.HEAVY else moment.polearm
    spent_or_rolled = moment.spent if fact == Fact.DICE_SPENT else moment.rolled
    return moment.attack_dice if fact == Fact.ATTACK_DICE else spent_or_rolled


@rule
def is_attacking(state: State, user: Unit) -> bool:
    """If so, facts that the attack itself has ended are as they were when it was declared."""
    return state.phase >= Phase.AIMING and state.attack.attacker == user.id


@rule
def run_of(state: State, user: Unit) -> int:
    return state.turn.run if state.turn.unit == user.id and state.turn.just_moved else 0


@rule
def fact_of_user(state: State, setup: Setup, user: Unit, fact: int) -> int:
    sheet, own_turn = setup.sheets[user.id], state.turn.unit == user.id
    if fact <= Fact.ROUND:
        return sheet.level if fact == Fact.LEVEL else state.round
    if fact == Fact.DICE_LEFT:
        return dice_available(state, user)
    if fact <= Fact.WOUNDS_LEFT:
        return user.wounds if fact == Fact.WOUNDS_TAKEN else sheet.max_wounds - user.wounds
    if fact == Fact.LIFE:
        return user.life
    if fact == Fact.RUN:
        return state.attack.run if is_attacking(state, user) else run_of(state, user)
    if fact == Fact.STEPS:
        return state.turn.steps * own_turn
    if fact == Fact.FREE_HANDS:
        return free_hands(setup, user)
    if fact <= Fact.ALLIES_ADJACENT:
        return neighbours(state, setup, user, user.side if fact == Fact.ALLIES_ADJACENT else 1 - user.side)
    if fact == Fact.ATTACKED:
        return int(state.attack.again if is_attacking(state, user) else own_turn and state.turn.attacked)
    return int(own_turn if fact == Fact.OWN_TURN else user.prone)


@rule
def fact_of_target(state: State, setup: Setup, user: Unit, fact: int, target: Unit) -> int:
    if fact == Fact.DISTANCE:
        return distance(user.at, target.at)
    if fact == Fact.HIDDEN:
        return int(state.attack.from_hiding if is_attacking(state, user) else user.hiding_from[target.id] > 0)
    if fact <= Fact.TARGET_WOUNDS_LEFT:
        return target.wounds if fact == Fact.TARGET_WOUNDS_TAKEN else setup.sheets[target.id].max_wounds - target.wounds
    if fact == Fact.TARGET_DICE:
        return dice_available(state, target)
    if fact <= Fact.TARGET_DOWNED:
        return int(target.prone if fact == Fact.TARGET_PRONE else target.health == Health.DOWNED)
    if fact <= Fact.TARGET_AVENGED:
        return int(target.spells.hex > 0 if fact == Fact.TARGET_HEXED else target.spells.avenged_by != NOBODY)
    return int((first_weapon(setup, target) if fact == Fact.TARGET_ARMED else target.spells.poisoned) != NOTHING)


@rule
def total_of(state: State, setup: Setup, user: Unit, amount: Amount, moment: Moment) -> int:
    total = amount.constant
    for place in range(amount.term_count):
        term = amount.terms[place]
        size = abs(term.times)
        if term.fact != Fact.D6:
            size *= fact_value(state, setup, user, term.fact, moment)
        else:
            size = roll(state, user.id, size, SIDES_OF_A_DIE, Roll.FEATURE) if moment.live else 7 * size // 2
        total += size // term.over if term.times > 0 else -(size // term.over)
    return total


@rule
def size_of_effect(state: State, setup: Setup, user: Unit, amount: Amount, moment: Moment) -> int:
    return max(-MOST_BONUS, min(total_of(state, setup, user, amount, moment), MOST_BONUS))


@rule
def conditions_hold(state: State, setup: Setup, user: Unit, brew: Brew, moment: Moment) -> bool:
    for place in range(brew.condition_count):
        condition = brew.conditions[place]
        within = condition.least <= total_of(state, setup, user, condition.amount, moment) <= condition.most
        if within == condition.outside:
            return False
    return True


@rule
def passive_bonus(state: State, setup: Setup, user: Unit, weapon: Gear, effect: int, moment: Moment) -> int:
    """What the user's passive features add. At a live moment each that adds anything is narrated."""
    brews, total = brews_of(setup, user, weapon) & setup.brews_at[Trigger.PASSIVE], 0
    for number in range(setup.brew_count if brews else 0):
        brew = setup.brews[number]
        for place in range(brew.deed_count if (brews >> number) & 1 else 0):
            if brew.deeds[place].effect == effect and conditions_hold(state, setup, user, brew, moment):
                size = size_of_effect(state, setup, user, brew.deeds[place].amount, moment)
                total += size
                if moment.live and size:
                    note(state, Event.PASSIVE, user.id, NOBODY, number, size)
    return total
