"""The actions that anybody can take, apart from attacks, spells and features."""

from quintain.envs.authoring import NOBODY, NOTHING, door_directions, has, note, offer, offer_each, rule, swing_door
from quintain.envs.games.fifth_edition.rules.d20 import ability_check, judge_check, strength_check, wriggle
from quintain.envs.games.fifth_edition.rules.deeds import is_turned_away
from quintain.envs.games.fifth_edition.rules.economy import (
    UNARMED,
    can_attack,
    pay_for_attack,
    take_action,
    take_quick_action,
)
from quintain.envs.games.fifth_edition.rules.effects import (
    PRONE,
    add_effect,
    end_effects,
    first_ending_by,
    remove_effect,
    set_conditions,
)
from quintain.envs.games.fifth_edition.rules.harm import is_dying, stabilize
from quintain.envs.games.fifth_edition.rules.hiding import hide, is_in_plain_view, reveal, search
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import effect_from, has_trait, is_able, is_within
from quintain.envs.games.fifth_edition.rules.targets import is_hostile_target
from quintain.envs.games.fifth_edition.rules.zones import push_away
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import (
    Ability,
    Bonus,
    Condition,
    Done,
    Ending,
    Event,
    Shape,
    Timer,
    Trait,
    Verb,
)

STABILIZING_DC = 10


@rule
def offer_posture(state: State, setup: Setup, unit: Unit) -> None:
    """Standing takes half the unit's speed, which must be above 0."""
    speed = speed_of(state, setup, unit)
    if not has(unit.conditions, Condition.PRONE):
        if speed and unit.height == 0 and not has(setup.sheets[unit.id].unaffected_by, Condition.PRONE):
            offer(state, Verb.DROP, 0, 0)
    elif speed and movement_left(state, setup, speed) >= (speed + 1) // 2 and not is_kept_prone(unit):
        offer(state, Verb.STAND, 0, 0)


@rule
def is_kept_prone(unit: Unit) -> bool:
    for place in range(unit.effect_count):
        if unit.effects[place].conditions & PRONE:
            return True
    return False


@rule
def can_hide(state: State, setup: Setup, unit: Unit, is_grappling: bool) -> bool:
    """Not while it grapples or is grappled, or has a zone round it, since those give its place away."""
    for place in range(state.zone_count):
        zone = state.zones[place]
        if zone.source == unit.id and setup.sheets[unit.id].powers[zone.power].shape == Shape.AROUND:
            return False
    is_pinned = unit.hidden or is_grappling or has(unit.conditions, Condition.GRAPPLED)
    return not is_pinned and not is_in_plain_view(state, setup, unit, False)


@rule
def offer_actions(state: State, setup: Setup, unit: Unit) -> None:
    turn, traits = state.turn, setup.sheets[unit.id].traits
    is_grappling, suspects = offer_on_neighbours(state, setup, unit)
    is_quick = turn.actions > 0 or turn.hasted_action != 0
    is_cunning = turn.bonus_action != 0 and has(traits, Trait.CUNNING_ACTION)
    is_nimble = is_cunning or (turn.bonus_action != 0 and has(traits, Trait.NIMBLE_ESCAPE))
    hides = (is_quick or is_nimble) and can_hide(state, setup, unit, is_grappling)
    disengages = not has(turn.done, Done.DISENGAGE)
    offer_if(state, is_quick, Verb.DASH)
    offer_if(state, is_quick and disengages, Verb.DISENGAGE)
    offer_if(state, is_quick and hides, Verb.HIDE)
    offer_if(state, is_cunning, Verb.BONUS_DASH)
    offer_if(state, is_nimble and disengages, Verb.BONUS_DISENGAGE)
    offer_if(state, is_nimble and hides, Verb.BONUS_HIDE)
    offer_if(state, is_grappling, Verb.RELEASE)
    if turn.actions:
        offer_if(state, not has(unit.conditions, Condition.DODGING), Verb.DODGE)
        offer_if(state, suspects, Verb.SEARCH)
        offer_if(state, bond_of(unit) != NOTHING, Verb.ESCAPE)
    has_hand = (
        not has(turn.done, Done.DOOR) or turn.actions > 0 or (turn.bonus_action != 0 and has(traits, Trait.FAST_HANDS))
    )
    if setup.battle_map.door_count and has_hand:
        offer_each(state, Verb.OPEN, door_directions(state, setup, unit, False))
        offer_each(
            state, Verb.SHUT, door_directions(state, setup, unit, True) & ~door_directions(state, setup, unit, False)
        )


@rule
def offer_if(state: State, is_legal: bool, verb: int) -> None:
    if is_legal:
        offer(state, verb, 0, 0)


@rule
def offer_on_neighbours(state: State, setup: Setup, unit: Unit) -> tuple[bool, bool]:
    """Also says whether it grapples anybody, and whether any foe is hidden."""
    sheet, has_action = setup.sheets[unit.id], state.turn.actions > 0
    is_grappling = suspects = False
    for index in range(setup.unit_count):
        other = state.units[index]
        is_held = effect_from(other, Condition.GRAPPLED, unit.id) != NOTHING
        is_grappling, suspects = is_grappling or is_held, suspects or (other.side != unit.side and other.hidden != 0)
        if index == unit.id or other.out or not is_within(state, setup, unit, other, 1):
            continue
        if other.side == unit.side:
            if has_action and is_dying(other):
                offer(state, Verb.STABILIZE, index, 0)
            if has_action and first_ending_by(other, Ending.SHAKING) != NOTHING:
                offer(state, Verb.WAKE, index, 0)
        elif is_hostile_target(unit, other) and not other.down:
            if has_action:
                offer(state, Verb.HELP, index, 0)
            if setup.sheets[index].size <= sheet.size + 1 and can_attack(state.turn, sheet, UNARMED):
                immune = setup.sheets[index].unaffected_by
                if not (is_held or has(immune, Condition.GRAPPLED)):
                    offer(state, Verb.GRAPPLE, index, 0)
                if not has(other.conditions | immune, Condition.PRONE):
                    offer(state, Verb.SHOVE, index, 0)
                offer(state, Verb.PUSH, index, 0)
    return is_grappling, suspects


@rule
def bond_of(unit: Unit) -> int:
    """The place of an effect that it could break out of, or NOTHING."""
    place = first_ending_by(unit, Ending.ESCAPE)
    return place if place != NOTHING else first_ending_by(unit, Ending.STRUGGLE)


@rule
def take_plain_action(state: State, setup: Setup, unit: Unit, verb: int, target: int) -> None:
    turn = state.turn
    if verb == Verb.DASH or verb == Verb.DISENGAGE or verb == Verb.HIDE:
        take_quick_action(turn)
    elif verb >= Verb.BONUS_DASH:
        turn.bonus_action = False
    elif verb == Verb.GRAPPLE or verb == Verb.SHOVE or verb == Verb.PUSH:
        wrestle(state, setup, unit, verb, state.units[target])
    elif verb == Verb.OPEN or verb == Verb.SHUT:
        work_door(state, setup, unit, target)
    elif verb == Verb.STAND:
        turn.moved += (speed_of(state, setup, unit) + 1) // 2
        set_conditions(state, unit, unit.conditions & ~PRONE)
    elif verb == Verb.DROP:
        set_conditions(state, unit, unit.conditions | PRONE)
    elif verb == Verb.RELEASE:
        for index in range(setup.unit_count):
            end_effects(state, state.units[index], Ending.ESCAPE, unit.id)
    else:
        take_action(turn)
    if verb == Verb.DASH or verb == Verb.BONUS_DASH:
        turn.dashes += 1
        note(state, Event.DASH, unit.id, NOBODY, 0, 0)
    elif verb == Verb.DISENGAGE or verb == Verb.BONUS_DISENGAGE:
        turn.done |= 1 << Done.DISENGAGE
        note(state, Event.DISENGAGE, unit.id, NOBODY, 0, 0)
    elif verb == Verb.HIDE or verb == Verb.BONUS_HIDE:
        hide(state, setup, unit)
    elif verb == Verb.DODGE:
        add_effect(state, unit, 1 << Condition.DODGING, unit.id, 1, Timer.SOURCE_START)
    elif verb == Verb.HELP:
        reveal(state, unit)
        effect = add_effect(state, state.units[target], 1 << Condition.DISTRACTED, unit.id, 1, Timer.SOURCE_START)
        effect.ends = 1 << Ending.ATTACKED
    elif verb == Verb.SEARCH:
        search(state, setup, unit)
    elif verb == Verb.ESCAPE:
        escape(state, setup, unit)
    elif verb == Verb.WAKE:
        end_effects(state, state.units[target], Ending.SHAKING, NOBODY)
    elif verb == Verb.STABILIZE:
        total = ability_check(state, setup, unit, Bonus.MEDICINE, setup.sheets[unit.id].medicine, 0)
        if judge_check(state, unit, total, STABILIZING_DC, False):
            stabilize(state, setup, state.units[target])


@rule
def wrestle(state: State, setup: Setup, unit: Unit, verb: int, foe: Unit) -> None:
    """Athletics against the foe's Athletics or Acrobatics. It succeeds at once against the incapacitated."""
    pay_for_attack(state.turn, setup.sheets[unit.id], UNARMED)
    reveal(state, unit)
    end_effects(state, unit, Ending.ATTACKING, NOBODY)
    end_effects(state, unit, Ending.HARMING, NOBODY)
    state.turn.done, unit.enraged = state.turn.done | 1 << Done.ATTACK, True
    if is_turned_away(state, setup, unit, foe):
        return
    if is_able(foe):
        total = strength_check(state, setup, unit, Bonus.ATHLETICS, setup.sheets[unit.id].athletics)
        if not judge_check(state, unit, total, wriggle(state, setup, foe), True):
            return
    if verb == Verb.GRAPPLE:
        add_effect(state, foe, 1 << Condition.GRAPPLED, unit.id, 0, Timer.SOURCE_START).ends = 1 << Ending.ESCAPE
    elif verb == Verb.SHOVE:
        set_conditions(state, foe, foe.conditions | PRONE)
    else:
        push_away(state, setup, unit, foe, 1)


@rule
def escape(state: State, setup: Setup, unit: Unit) -> None:
    place = bond_of(unit)
    effect = unit.effects[place]
    if has(effect.ends, Ending.ESCAPE):
        total = wriggle(state, setup, unit)
    else:
        total = strength_check(state, setup, unit, Bonus.STRENGTH, setup.sheets[unit.id].modifiers[Ability.STRENGTH])
    against = effect.dc or strength_check(
        state, setup, state.units[effect.source], Bonus.ATHLETICS, setup.sheets[effect.source].athletics
    )
    if judge_check(state, unit, total, against, effect.dc == 0):
        remove_effect(state, unit, place)


@rule
def work_door(state: State, setup: Setup, unit: Unit, direction: int) -> None:
    """The first in a turn is free."""
    turn = state.turn
    if has(turn.done, Done.DOOR) and turn.bonus_action and has_trait(setup, unit, Trait.FAST_HANDS):
        turn.bonus_action = False
    elif has(turn.done, Done.DOOR):
        take_action(turn)
    turn.done |= 1 << Done.DOOR
    if swing_door(state, setup, unit, direction):
        note(state, Event.DOOR, unit.id, NOBODY, 0, 0)
