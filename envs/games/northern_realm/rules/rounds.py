"""Time and order: the surprise round, Initiative, and turns taken at the same time."""

from quintain.envs.authoring import NOBODY, Outcome, make_room, note, roll, rule
from quintain.envs.games.northern_realm.house_rules import Returns
from quintain.envs.games.northern_realm.rules.harm import settle
from quintain.envs.games.northern_realm.rules.status import can_react, has_immediate, initiative, is_grappling, speed
from quintain.envs.games.northern_realm.state import D6, Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Event, Health, Phase, Roll, Stage

DECLARED_FIRST = 1000  # above any Initiative


@rule
def is_ambusher(state: State, setup: Setup, unit: Unit) -> bool:
    return setup.surprise and state.round == 1 and not setup.sheets[unit.id].unaware


@rule
def precedence(state: State, setup: Setup, unit: Unit) -> int:
    """In a surprise round the aware go first, in the order of declaration. Otherwise Initiative decides."""
    return DECLARED_FIRST - unit.id if is_ambusher(state, setup, unit) else initiative(setup, unit)


@rule
def boost(state: State, setup: Setup, unit: Unit) -> None:
    unit.boost = roll(state, unit.id, 1, D6, Roll.BOOST)
    note(state, Event.BOOST, unit.id, NOBODY, initiative(setup, unit))


@rule
def unit_asked(state: State, setup: Setup) -> Unit:
    """Who is asked first moves on each round, so that no seat always has the last word."""
    return state.units[(state.first_asked + state.round + state.cursor) % setup.unit_count]


@rule
def has_a_say(state: State, setup: Setup, unit: Unit) -> bool:
    if state.stage == Stage.BOOSTS:
        return has_immediate(unit) and not is_ambusher(state, setup, unit)
    could_use_it = unit.sheathed_count > 0 or unit.points > 0
    return could_use_it and unit.side != state.units[state.turn.unit].side and can_react(setup, unit)


@rule
def carry_on_round(state: State, setup: Setup) -> int:
    """Returns who decides next, or moves on a stage and returns NOBODY."""
    if state.stage == Stage.BETWEEN:
        begin_next_turn(state, setup)
    elif state.stage == Stage.TURN:
        if not state.turn.over and state.units[state.turn.unit].health == Health.UP:
            state.phase = Phase.TURN
            return state.turn.unit
        state.stage, state.cursor = Stage.AFTER, 0
        if state.simultaneous and count_due(state, setup) == 0:
            state.simultaneous = False
            for index in range(setup.unit_count):
                settle(state, setup, state.units[index])
    else:
        while state.cursor < setup.unit_count:
            if has_a_say(state, setup, unit_asked(state, setup)):
                state.phase = Phase.BOOST if state.stage == Stage.BOOSTS else Phase.INTERLUDE
                return unit_asked(state, setup).id
            state.cursor += 1
        state.stage = Stage.BETWEEN
    return NOBODY


@rule
def count_due(state: State, setup: Setup) -> int:
    count = 0
    for index in range(setup.unit_count):
        count += state.units[index].due
    return count


@rule
def call_up(state: State, setup: Setup) -> int:
    """Marks as due the highest of those yet to act, by Initiative as it now stands. Equals act at the same time."""
    highest = -DECLARED_FIRST
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.health == Health.UP and not unit.acted:
            highest = max(highest, precedence(state, setup, unit))
    for index in range(setup.unit_count):
        unit = state.units[index]
        unit.due = unit.health == Health.UP and not unit.acted and precedence(state, setup, unit) == highest
    due = count_due(state, setup)
    state.simultaneous = due > 1
    return due


@rule
def begin_next_turn(state: State, setup: Setup) -> None:
    due = count_due(state, setup)
    if due == 0:
        due = call_up(state, setup)
    if due == 0:
        end_round(state, setup)
        return
    index = 0
    while not state.units[index].due:
        index += 1
    for _ in range(roll(state, index, 1, due, Roll.ORDER) - 1 if due > 1 else 0):
        index += 1
        while not state.units[index].due:
            index += 1
    if setup.house_rules.ties_roll_off:
        state.simultaneous = False
        for other in range(setup.unit_count):
            state.units[other].due = other == index
    begin_turn(state, setup, state.units[index])


@rule
def begin_turn(state: State, setup: Setup, unit: Unit) -> None:
    """A grappled unit has no turn of its own: the check is on the initiator's."""
    turn = state.turn
    state.stage, state.turn_steps = Stage.TURN, 0
    turn.unit, turn.action_used, turn.moved, turn.steps_left = unit.id, False, False, speed(setup, unit)
    turn.over = not unit.hold.initiator if is_grappling(unit) else unit.loses_turn
    unit.acted, unit.due, unit.flat_footed, unit.loses_turn = True, False, False, False
    unit.immediate |= setup.house_rules.immediate_returns == Returns.START_OF_TURN
    note(state, Event.TURN_LOST if turn.over else Event.TURN, unit.id, NOBODY, initiative(setup, unit))


@rule
def end_round(state: State, setup: Setup) -> None:
    """The fight is drawn when the last round ends."""
    if state.round == setup.rounds:
        state.outcome = Outcome.DRAW
        return
    state.round += 1
    state.stage, state.cursor, state.turn_steps = Stage.BOOSTS, 0, 0
    note(state, Event.ROUND, NOBODY, NOBODY, state.round)
    for index in range(setup.unit_count):
        unit = state.units[index]
        unit.acted, unit.flat_footed, unit.boost, unit.feint_on, unit.feint = False, False, 0, NOBODY, 0
        unit.immediate |= setup.house_rules.immediate_returns == Returns.START_OF_ROUND
        if unit.health == Health.UNCONSCIOUS:
            unit.wakes_in = max(0, unit.wakes_in - 1)
            if unit.wakes_in == 0:
                unit.health = Health.UP
                note(state, Event.WAKES, index)
                if make_room(state, setup, unit):
                    note(state, Event.CRAWLS, index, NOBODY, unit.at.x, unit.at.y)
