"""Free actions. One that would only undo another is not offered."""

from quintain.envs.authoring import NOBODY, nearby_gear, note, offer, place_of, rule, take_up
from quintain.envs.games.trinakum.rules.gear import can_hold, hold, let_fall
from quintain.envs.games.trinakum.rules.movement import use_move
from quintain.envs.games.trinakum.state import Handled, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Verb


@rule
def offer_free_actions(state: State, setup: Setup, unit: Unit) -> None:
    turn = state.turn
    for hand in range(unit.held_count):
        gear = unit.held[hand]
        if place_of(unit.held, unit.held_count, gear) == hand and turn.handled[gear] != Handled.PICKED_UP:
            offer(state, Verb.DROP, gear)
    # A summoned creature has no hands, and nobody may take up what is banned to its side.
    nearby = 0 if turn.picked_up else nearby_gear(state, setup, unit.at) & setup.sheets[unit.id].may_take
    for gear in range(setup.gear_count if nearby else 0):
        if (nearby >> gear) & 1 and turn.handled[gear] != Handled.DROPPED and can_hold(setup, unit, gear):
            offer(state, Verb.PICK_UP, gear)
    if not turn.changed_posture:
        if not unit.prone:
            offer(state, Verb.PRONE)
        elif not setup.house_rules.standing_takes_move:
            offer(state, Verb.STAND)


@rule
def pick_up(state: State, setup: Setup, unit: Unit, gear: int) -> None:
    """A single item, once a turn."""
    state.turn.picked_up = not setup.house_rules.pick_up_freely
    take_up(state, setup, unit.at, gear)
    hold(unit, gear)
    state.turn.handled[gear] = Handled.PICKED_UP
    note(state, Event.PICK_UP, unit.id, NOBODY, gear)


@rule
def drop(state: State, unit: Unit, gear: int) -> None:
    let_fall(state, unit, gear)
    state.turn.handled[gear] = Handled.DROPPED


@rule
def drop_prone(state: State, unit: Unit) -> None:
    """The rules give being prone no effect."""
    unit.prone = state.turn.changed_posture = True
    note(state, Event.PRONE, unit.id)


@rule
def stand(state: State, setup: Setup, unit: Unit) -> None:
    if setup.house_rules.standing_takes_move:
        use_move(state, setup, unit)
    unit.prone, state.turn.changed_posture = False, True
    note(state, Event.STAND, unit.id)
