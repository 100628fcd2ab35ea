"""Using an attack, a spell or a feature, from paying for it to its effect on each target."""

from quintain.envs.authoring import HERE, NOBODY, NOTHING, beside, cover, has, note, rule
from quintain.envs.games.fifth_edition.rules.areas import (
    TOTAL_COVER,
    aim_area,
    as_bonus,
    catches,
    cover_in,
    gets_to,
    new_area,
)
from quintain.envs.games.fifth_edition.rules.attacks import roll_attack
from quintain.envs.games.fifth_edition.rules.crowding import claim_space
from quintain.envs.games.fifth_edition.rules.d20 import save_advantage, saving_throw
from quintain.envs.games.fifth_edition.rules.economy import is_on_bonus_action, pay
from quintain.envs.games.fifth_edition.rules.effects import end_effects, remove_zone, stop_concentrating
from quintain.envs.games.fifth_edition.rules.harm import heal
from quintain.envs.games.fifth_edition.rules.hiding import reveal
from quintain.envs.games.fifth_edition.rules.outcomes import (
    affect,
    can_affect,
    conditions_taken,
    impose,
    mend,
    roll_damage,
)
from quintain.envs.games.fifth_edition.rules.speed import speed_of
from quintain.envs.games.fifth_edition.rules.status import has_trait
from quintain.envs.games.fifth_edition.rules.targets import can_target, teleport_squares
from quintain.envs.games.fifth_edition.rules.zones import meet_zones, push_away
from quintain.envs.games.fifth_edition.sheets import Power, Setup
from quintain.envs.games.fifth_edition.state import MOST_TARGETS, MOST_ZONES, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import (
    Ability,
    Condition,
    Done,
    Ending,
    Event,
    Moment,
    Shape,
    Special,
    Stage,
    Tag,
    Trait,
    Verb,
    Whom,
)


@rule
def find_power(setup: Setup, unit: Unit, verb: int, thing: int) -> int:
    sheet = setup.sheets[unit.id]
    for slot in range(sheet.power_count):
        if sheet.powers[slot].thing == thing and sheet.powers[slot].verb == verb:
            return slot
    return NOTHING


@rule
def is_a_repeat(power: Power, level: int) -> bool:
    return level == 0 and power.uses_slot != 0


@rule
def level_of(unit: Unit, power: Power, level: int) -> int:
    """A spell that needs no slot has its own level, and a floating weapon keeps the one that made it."""
    return (
        unit.weapon.level
        if level == 0 and power.special == Special.FLOATING_WEAPON and power.uses_slot
        else max(level, power.level)
    )


@rule
def targets_at(power: Power, level: int) -> int:
    return min(power.targets + power.more_targets * max(0, level - power.level), MOST_TARGETS)


@rule
def announce(state: State, unit: Unit, power: Power) -> None:
    event = Event.ATTACK if power.verb == Verb.ATTACK else Event.CAST if power.verb == Verb.CAST else Event.USE
    note(state, event, unit.id, NOBODY, power.thing, 0)


@rule
def begin_deed(state: State, setup: Setup, unit: Unit, slot: int, level: int) -> None:
    deed, sheet = state.deed, setup.sheets[unit.id]
    power = sheet.powers[slot]
    is_granted = not state.step.waiting and slot < sheet.attack_count and is_on_bonus_action(state.turn, sheet, slot)
    deed.only = state.turn.granted_against if is_granted else NOBODY
    deed.user, deed.power, deed.level, deed.repeat = (
        unit.id,
        slot,
        level_of(unit, power, level),
        is_a_repeat(power, level),
    )
    deed.left, deed.target, deed.struck, deed.asked, deed.shift = targets_at(power, deed.level), NOBODY, 0, 0, HERE
    deed.barred = 0
    pay(state, setup, unit, slot, level, deed.repeat != 0)
    is_casting = power.verb == Verb.CAST and not deed.repeat
    if not power.rolls_to_hit and (is_casting or power.whom == Whom.FOE):
        reveal(state, unit)
    announce(state, unit, power)
    if has(power.tags, Tag.CONCENTRATION):
        stop_concentrating(state, setup, unit)
    state.turn.done |= (power.whom == Whom.FOE and not power.is_melee and not state.step.waiting) << Done.SHOT
    state.stage = Stage.COUNTERING if is_casting else Stage.TARGETING


@rule
def needs_a_choice(power: Power) -> bool:
    return power.whom != Whom.SELF and power.shape != Shape.AROUND


@rule
def is_turned_away(state: State, setup: Setup, unit: Unit, target: Unit) -> bool:
    """By a sanctuary. It must then choose another target, or lose the attack or the spell."""
    for place in range(target.effect_count):
        if has(target.effects[place].conditions, Condition.SHELTERED):
            advantage = save_advantage(setup, unit, Ability.WISDOM, 0, True)
            return not saving_throw(state, setup, unit, Ability.WISDOM, target.effects[place].dc, advantage)
    return False


@rule
def strike(state: State, setup: Setup) -> None:
    """The deed reaches its latest target, or its area."""
    deed = state.deed
    unit, power = state.units[deed.user], setup.sheets[deed.user].powers[deed.power]
    target = unit if deed.target == NOBODY else state.units[deed.target]
    if power.whom == Whom.FOE:
        end_effects(state, unit, Ending.HARMING, NOBODY)
        if power.shape == Shape.NONE and is_turned_away(state, setup, unit, target):
            deed.barred, state.stage = deed.barred | 1 << target.id, Stage.TARGETING
            return
    deed.left, deed.struck, state.stage = deed.left - 1, deed.struck | 1 << target.id, Stage.TARGETING
    unit.concentration = deed.power if has(power.tags, Tag.CONCENTRATION) else unit.concentration
    if power.special == Special.FLOATING_WEAPON:
        unit.weapon.rounds, unit.weapon.level = unit.weapon.rounds if deed.repeat else power.lasts, deed.level
        unit.weapon.at.x, unit.weapon.at.y = target.at.x, target.at.y
    if power.rolls_to_hit:
        state.stage = Stage.DEFENDING if roll_attack(state, setup, unit, power, target) else Stage.TARGETING
    elif has(power.tags, Tag.MISSILE):
        deed.natural, state.stage = False, Stage.DEFENDING
    elif power.special == Special.PRESERVE_LIFE:
        preserve_life(state, setup, unit, power)
    elif power.shape != Shape.NONE:
        fill_area(state, setup, unit, deed.power, deed.level, target)
    else:
        state.stage = Stage.LANDING
    if power.verb == Verb.CAST and not deed.repeat and not has(power.effect.conditions, Condition.INVISIBLE):
        end_effects(state, unit, Ending.CASTING, NOBODY)


@rule
def touch(state: State, setup: Setup, unit: Unit, slot: int, target: Unit) -> None:
    """A power with one target and no attack roll."""
    deed, power = state.deed, setup.sheets[unit.id].powers[slot]
    if power.special == Special.ACTION_SURGE:
        state.turn.actions = min(state.turn.actions + 1, 9)
    elif power.special == Special.RUSH:
        state.turn.rush = speed_of(state, setup, unit)
    elif power.special == Special.TELEPORT:
        x, y = unit.at.x, unit.at.y
        unit.at.x, unit.at.y = beside(unit, deed.shift, teleport_squares(state, setup, unit, power, deed.shift))
        note(state, Event.MOVE, unit.id, NOBODY, unit.at.x, unit.at.y)
        claim_space(state, setup, unit)
        state.turn.last_free.x, state.turn.last_free.y = unit.at.x, unit.at.y
        meet_zones(state, setup, unit, Moment.ENTERS, x, y)
    elif power.whom == Whom.FOE:
        rolled, shelter = (
            roll_damage(state, unit, power, deed.level),
            as_bonus(setup, cover(state, setup, unit, target)),
        )
        if affect(state, setup, unit, slot, target, rolled, shelter % TOTAL_COVER):
            push_away(state, setup, unit, target, power.push)
    else:
        mend(state, setup, unit, power, deed.level, target)
        impose(state, setup, unit, slot, target)


@rule
def sculpted(setup: Setup, unit: Unit, power: Power, level: int) -> int:
    """How many allies it can spare."""
    return 1 + level if has(power.tags, Tag.EVOCATION) and has_trait(setup, unit, Trait.SCULPT_SPELLS) else 0


@rule
def fill_area(state: State, setup: Setup, unit: Unit, slot: int, level: int, target: Unit) -> None:
    """Who is caught is settled before anybody is moved or harmed. It spares no friend unless it says so."""
    area, power, caught = new_area(), setup.sheets[unit.id].powers[slot], 0
    aim_area(area, power, unit, target, state.deed.shift)
    if not power.from_self:
        note(state, Event.AREA, unit.id, NOBODY, area.x, area.y)
    if power.moments:
        add_zone(state, unit, slot, level, power.lasts, area.at.x, area.at.y)
        if not has(power.moments, Moment.APPEARS):
            return
    spared = sculpted(setup, unit, power, level)
    for index in range(setup.unit_count):
        other = state.units[index]
        is_friend = other.side == unit.side
        is_left_out = other.out or (
            is_friend if has(power.tags, Tag.SPARES_FRIENDS) else not is_friend and power.whom == Whom.ALLY
        )
        is_left_out = is_left_out or (index == unit.id and power.from_self and power.whom == Whom.FOE)
        if is_left_out or not (
            can_affect(setup, power, other) and catches(area, power, unit, other, other.at.x, other.at.y)
        ):
            continue
        if gets_to(state, setup, area, power, other):
            is_spared = spared > 0 and is_friend and index != unit.id and power.whom == Whom.FOE
            spared, caught = spared - is_spared, caught | (0 if is_spared else 1) << index
    rolled = roll_damage(state, unit, power, level)
    if has(power.tags, Tag.POOL):
        spend_pool(state, setup, unit, slot, caught, rolled)
        return
    for index in range(setup.unit_count):
        other = state.units[index]
        if has(caught, index) and not other.out:
            mend(state, setup, unit, power, level, other)
            if affect(state, setup, unit, slot, other, rolled, cover_in(state, setup, area, other) % TOTAL_COVER):
                push_away(state, setup, unit, other, power.push)


@rule
def spend_pool(state: State, setup: Setup, unit: Unit, slot: int, caught: int, pool: int) -> None:
    """Sleep and color spray take the weakest first, and pass over the unconscious and the immune."""
    power = setup.sheets[unit.id].powers[slot]
    while True:
        weakest = NOBODY
        for index in range(setup.unit_count):
            other = state.units[index]
            is_open = has(caught, index) and not has(other.status, Condition.UNCONSCIOUS)
            if (
                is_open
                and conditions_taken(setup, unit, power, other)
                and (weakest == NOBODY or other.hp < state.units[weakest].hp)
            ):
                weakest = index
        if weakest == NOBODY or state.units[weakest].hp > pool:
            return
        pool, caught = pool - state.units[weakest].hp, caught & ~(1 << weakest)
        impose(state, setup, unit, slot, state.units[weakest])


@rule
def add_zone(state: State, unit: Unit, slot: int, level: int, rounds: int, x: int, y: int) -> None:
    if state.zone_count == MOST_ZONES:
        remove_zone(state, 0)
    zone, state.zone_count = state.zones[state.zone_count], state.zone_count + 1
    zone.source, zone.power, zone.level, zone.rounds, zone.touched, zone.at.x, zone.at.y = (
        unit.id,
        slot,
        level,
        rounds,
        0,
        x,
        y,
    )


@rule
def preserve_life(state: State, setup: Setup, unit: Unit, power: Power) -> None:
    """Each of the fallen gets one hit point first. The rest go to the weakest, up to half of its maximum."""
    left = power.healing.bonus
    while left > 0:
        weakest = NOBODY
        for index in range(setup.unit_count):
            other = state.units[index]
            if can_target(state, setup, unit, state.deed.power, other, False) and (
                weakest == NOBODY or other.hp < state.units[weakest].hp
            ):
                weakest = index
        if weakest == NOBODY:
            return
        other = state.units[weakest]
        amount = min(left, other.max_hp // 2 - other.hp) if other.hp else 1
        heal(state, setup, other, amount)
        left -= amount
