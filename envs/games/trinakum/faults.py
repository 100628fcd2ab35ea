"""What makes a position impossible. Saved fights are checked against this, and so is random play."""

from quintain.envs.authoring import (
    NOBODY,
    NOTHING,
    SOUND,
    Names,
    Outcome,
    distance,
    ground_is_sound,
    is_open,
    offered,
    on_board,
    rule,
    withdraw,
)
from quintain.envs.games.trinakum.homebrew.effects import can_afford
from quintain.envs.games.trinakum.homebrew.knowing import peaceful
from quintain.envs.games.trinakum.homebrew.using import first_target
from quintain.envs.games.trinakum.homebrew.words import Aimed, Trigger
from quintain.envs.games.trinakum.roles.brut import can_crush
from quintain.envs.games.trinakum.roles.duelere import can_follow_up
from quintain.envs.games.trinakum.rules.dying import wounds_left
from quintain.envs.games.trinakum.rules.gear import free_hands
from quintain.envs.games.trinakum.rules.movement import moves_left, offer_movement
from quintain.envs.games.trinakum.rules.pool import dice_available, has
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.rules.sequence import may_aim
from quintain.envs.games.trinakum.rules.turns import judge
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Feature, Health, Phase


class Fault(Names):
    PLACE = "an obstacle or a fallen unit is off the map or inside a wall"
    CROWDED = "a unit shares a space with an obstacle"
    WOUNDS = "a unit's health does not fit its Wounds and LIFE"
    DICE = "a unit has more dice than its pool holds"
    GEAR = "a unit holds more than its hands can, or an item is nameless, off the map or one too many"
    GUARD = "a unit guards nobody, or guards although it is not up"
    TURN = "it is nobody's turn, or its unit has moved too often"
    ACTOR = "the pending decision is not the actor's to make, or has no legal answer"
    ATTACK = "the attack in progress is incomplete"
    OUTCOME = "the fight goes on, although a side has lost"


@rule
def check(state: State, setup: Setup) -> int:
    items = 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        items += unit.held_count + unit.stowed_count
        fault = check_unit(state, setup, unit)
        if fault != SOUND:
            return fault
    if not ground_is_sound(state, setup, items):
        return Fault.GEAR
    if state.turn.unit == NOBODY or moves_left(state, setup, state.units[state.turn.unit]) < 0:
        return Fault.TURN
    if state.turn.chance != Trigger.PASSIVE and not Trigger.TURN_START <= state.turn.chance <= Trigger.AFTER_MOVING:
        return Fault.TURN
    if not on_board(setup, state.turn.came_from.x, state.turn.came_from.y):
        return Fault.PLACE
    if state.phase >= Phase.AIMING:
        return check_attack(state, setup)
    if state.outcome != Outcome.ONGOING:
        return SOUND
    return Fault.OUTCOME if judge(state, setup) != Outcome.ONGOING else check_decision(state, setup)


@rule
def check_unit(state: State, setup: Setup, unit: Unit) -> int:
    obstacle, left = unit.spells.obstacle, wounds_left(setup, unit)
    if not (is_open(setup, unit.at.x, unit.at.y) or unit.health == Health.ABSENT):
        return Fault.PLACE
    if unit.spells.has_obstacle and not is_open(setup, obstacle.x, obstacle.y):
        return Fault.PLACE
    for index in range(setup.unit_count if on_the_field(unit) else 0):
        other = state.units[index]
        if other.spells.has_obstacle and distance(unit.at, other.spells.obstacle) == 0:
            return Fault.CROWDED
    if left < 0 or (on_the_field(unit) and (left == 0) != (unit.health == Health.DOWNED)):
        return Fault.WOUNDS
    if (unit.life == 0) != (unit.health == Health.DEAD):
        return Fault.WOUNDS
    gifts = unit.spells.given_dice + state.shared_dice[unit.side]
    if unit.dice > setup.sheets[unit.id].pool or (gifts > 0 and not setup.has_gifts):
        return Fault.DICE
    for place in range(unit.held_count + unit.stowed_count):
        if (unit.held[place] if place < unit.held_count else unit.stowed[place - unit.held_count]) == NOTHING:
            return Fault.GEAR
    if free_hands(setup, unit) < 0 or (unit.held_count > 0 and unit.health != Health.UP):
        return Fault.GEAR
    if (unit.ward == NOBODY and unit.guard > 0) or (unit.ward != NOBODY and unit.health != Health.UP):
        return Fault.GUARD
    return SOUND


@rule
def check_decision(state: State, setup: Setup) -> int:
    actor, turn, phase = state.units[state.actor], state.turn, state.phase
    own_turn, mark = actor.id == turn.unit, offered(state)
    if phase == Phase.TURN and turn.must_step and actor.health == Health.UP:
        offer_movement(state, setup, actor, dice_available(state, actor))
        fits = withdraw(state, setup, actor.side, mark) and own_turn
    elif phase == Phase.TURN:
        fits = own_turn and not (turn.may_recover and actor.health == Health.UP)
    elif phase == Phase.CHANCE:
        fits = own_turn and Trigger.TURN_START <= turn.chance <= Trigger.AFTER_MOVING
    elif actor.health != Health.UP:
        fits = False
    elif phase == Phase.FREE_ATTACK:
        fits = actor.free_attack_on != NOBODY
    elif phase == Phase.CHOOSING:
        fits = own_turn and awaits_target(state, setup, actor)
    elif phase == Phase.AMBUSH:
        fits = actor.may_ambush and has(setup, actor, Feature.AMBUSH)
    elif phase == Phase.COMBINATION:
        fits = can_follow_up(state, setup, actor, dice_available(state, actor))
    elif phase == Phase.BLESSING:
        fits = own_turn and turn.spell_target != NOBODY
    elif phase == Phase.SENDING:
        creature = setup.sheets[actor.id].creature
        obstacle = turn.spell_target == actor.id and actor.spells.has_obstacle
        called = creature != NOBODY and turn.spell_target == creature and on_the_field(state.units[creature])
        fits = own_turn and turn.spell_amount > 0 and (obstacle or called)
    else:
        fits = own_turn or phase != Phase.RUNNING_BLOW
    return SOUND if fits else Fault.ACTOR


@rule
def awaits_target(state: State, setup: Setup, user: Unit) -> bool:
    number, dice = state.turn.feature, state.turn.feature_dice
    if number == NOTHING or not Aimed.FOE <= setup.brews[number].aimed <= Aimed.ALLY:
        return False
    affordable = can_afford(state, setup, user, number, dice, peaceful(setup, user.id))
    return affordable and first_target(state, setup, user, setup.brews[number]) != NOBODY


@rule
def check_attack(state: State, setup: Setup) -> int:
    attack, phase = state.attack, state.phase
    if attack.attacker == NOBODY or attack.dice == 0 or attack.target_count == 0:
        return Fault.ATTACK
    if attack.face_count != (attack.dice if phase >= Phase.ROLLED else 0):
        return Fault.ATTACK
    side = state.units[attack.attacker].side
    for place in range(attack.target_count):
        if attack.targets[place].unit == NOBODY or state.units[attack.targets[place].unit].side == side:
            return Fault.ATTACK
    if phase != Phase.FORESEEN and attack.cursor >= attack.target_count:
        return Fault.ATTACK
    attacker = state.units[attack.attacker]
    if phase == Phase.TARGETED:
        fits = state.actor == attack.targets[attack.cursor].unit
    elif phase == Phase.FORESEEN:
        fits = state.actor == attack.cursor
    elif phase == Phase.HIT:
        fits = state.actor == attacker.id
    else:
        able = may_aim(state, setup, attacker) if phase == Phase.AIMING else can_crush(setup, attack, attacker)
        fits = state.actor == attacker.id and able
    return SOUND if fits else Fault.ACTOR
