"""MOVE, SPRINT and EVADE."""

from quintain.envs.authoring import (
    MOST_CARRIED,
    NOBODY,
    allowed,
    beside,
    face,
    note,
    offer,
    offer_dice,
    place_of,
    rule,
    without,
)
from quintain.envs.games.trinakum.rules.acting import begin_action, begin_step, leave_hiding
from quintain.envs.games.trinakum.rules.gear import can_hold, hold
from quintain.envs.games.trinakum.rules.pool import has, multiplier, pay, spend_and_roll, spend_for_bonus, take_back
from quintain.envs.games.trinakum.rules.reach import free_directions
from quintain.envs.games.trinakum.state import MOST_BONUS, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Roll, Verb

ONE_DIE_BACK, TWO_DICE_BACK = 9, 12


@rule
def moves_left(state: State, setup: Setup, unit: Unit) -> int:
    """One MOVE a turn, or two with Effortless speed."""
    return (2 if has(setup, unit, Feature.EFFORTLESS_SPEED) else 1) + state.turn.extra_moves - state.turn.moves


@rule
def offer_movement(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    grounded = unit.prone and setup.house_rules.standing_takes_move
    free = 0 if grounded else free_directions(state, setup, unit.at)
    can_move = moves_left(state, setup, unit) > 0 and dice >= setup.house_rules.move_dice
    for direction in range(8):
        if (free >> direction) & 1:
            if can_move:
                offer(state, Verb.MOVE, direction)
            offer_dice(state, Verb.SPRINT, direction, dice)
    move_follows = free != 0 and allowed(setup, unit.side, Verb.MOVE)
    if can_move:
        move_follows |= offer_swaps(state, setup, unit)
        if grounded and allowed(setup, unit.side, Verb.MOVE):
            offer(state, Verb.STAND)
            move_follows |= allowed(setup, unit.side, Verb.STAND)
    if not state.turn.must_step:
        # An EVADE must be followed by a MOVE or a SPRINT, so it has to leave the dice for one.
        most = dice - 1 if free != 0 and allowed(setup, unit.side, Verb.SPRINT) else 0
        if can_move and move_follows:
            most = max(most, dice - setup.house_rules.move_dice)
        offer_dice(state, Verb.EVADE, 0, most)


@rule
def offer_swaps(state: State, setup: Setup, unit: Unit) -> bool:
    """A MOVE may instead take one item in hand or put one away. Says whether any such MOVE is allowed."""
    possible = False
    for place in range(unit.stowed_count):
        gear = unit.stowed[place]
        if place_of(unit.stowed, unit.stowed_count, gear) == place and can_hold(setup, unit, gear):
            offer(state, Verb.READY, gear)
            possible |= allowed(setup, unit.side, Verb.READY)
    for hand in range(unit.held_count):
        if place_of(unit.held, unit.held_count, unit.held[hand]) == hand and unit.stowed_count < MOST_CARRIED:
            offer(state, Verb.STOW, unit.held[hand])
            possible |= allowed(setup, unit.side, Verb.STOW)
    return possible


@rule
def use_move(state: State, setup: Setup, unit: Unit) -> None:
    begin_step(state, setup, unit)
    leave_hiding(state, setup, unit)
    pay(state, unit, setup.house_rules.move_dice)
    state.turn.moves += 1
    state.turn.just_moved, state.turn.last_step = True, 0


@rule
def take_step(state: State, setup: Setup, unit: Unit, direction: int, event: int) -> None:
    turn = state.turn
    # Nothing else looks back at steps.
    if has(setup, unit, Feature.CHARGE) or has(setup, unit, Feature.RUNNING_BLOW) or setup.has_brews:
        turn.came_from.x, turn.came_from.y, turn.just_moved, turn.last_step = unit.at.x, unit.at.y, True, 1
        turn.run, turn.steps = min(turn.run + 1, MOST_BONUS), min(turn.steps + 1, MOST_BONUS)
    unit.at.x, unit.at.y = beside(unit.at, direction)
    note(state, event, unit.id, NOBODY, unit.at.x, unit.at.y)


@rule
def move(state: State, setup: Setup, unit: Unit, direction: int) -> None:
    """One space in any direction."""
    use_move(state, setup, unit)
    take_step(state, setup, unit, direction, Event.MOVE)


@rule
def ready(state: State, setup: Setup, unit: Unit, gear: int) -> None:
    use_move(state, setup, unit)
    unit.stowed_count = without(unit.stowed, unit.stowed_count, gear)
    hold(unit, gear)
    note(state, Event.READY, unit.id, NOBODY, gear)


@rule
def stow(state: State, setup: Setup, unit: Unit, gear: int) -> None:
    use_move(state, setup, unit)
    unit.held_count = without(unit.held, unit.held_count, gear)
    unit.stowed[unit.stowed_count] = gear
    unit.stowed_count += 1
    note(state, Event.STOW, unit.id, NOBODY, gear)


@rule
def sprint(state: State, setup: Setup, unit: Unit, direction: int, dice: int) -> None:
    """One space, whatever the roll. Dice and SPEED of 9 return one of the rolled dice, and of 12 two."""
    begin_step(state, setup, unit)
    leave_hiding(state, setup, unit)
    take_step(state, setup, unit, direction, Event.SPRINT)
    own = min(dice, unit.dice)
    total = spend_and_roll(state, setup, unit, dice, Attribute.SPEED, Roll.SPRINT)
    if has(setup, unit, Feature.RUNNING_BLOW):  # nothing else looks back at the roll
        sixes = 0
        for die in range(dice):
            sixes += face(state, die) == 6
        state.turn.sprint_total, state.turn.sprint_multiplier = total, multiplier(sixes)
    if total >= ONE_DIE_BACK:
        take_back(state, setup, unit, min(dice, 2 if total >= TWO_DICE_BACK else 1), own)


@rule
def evade(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """Dice and SPEED add to Defenses, until an action that is neither MOVE nor SPRINT."""
    begin_action(state, setup, unit)
    leave_hiding(state, setup, unit)
    unit.evade = spend_for_bonus(state, setup, unit, dice, Attribute.SPEED, Roll.EVADE)
    state.turn.must_step = True
    note(state, Event.EVADE, unit.id, NOBODY, unit.evade)
