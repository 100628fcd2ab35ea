"""Timers, and how one encounter leads to the next."""

from quintain.envs.authoring import NOBODY, NOTHING, Outcome, note, rule
from quintain.envs.games.triumvene.rules.harm import heal
from quintain.envs.games.triumvene.rules.movement import place_near
from quintain.envs.games.triumvene.rules.objectives import ACHIEVED, LOST, UNDECIDED, standing
from quintain.envs.games.triumvene.rules.status import is_active, mention, on_the_map, tell
from quintain.envs.games.triumvene.rules.stealth import raise_alarm
from quintain.envs.games.triumvene.state import KIT_SLOTS, MOST_TIMERS, WIN, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, PARTY, Event, Filling, Health, Objective, Whereabouts


@rule
def begin_encounter(state: State, setup: Setup, number: int) -> None:
    encounter = setup.encounters[number]
    state.encounter = number
    note(state, Event.ENCOUNTER, NOBODY, NOBODY, number)
    for timer in range(MOST_TIMERS):
        state.ticks[timer] = 0
    if encounter.objective == Objective.RETRIEVE:
        state.bearer, state.item_at.x, state.item_at.y = NOBODY, encounter.item.x, encounter.item.y
    if encounter.moves_party:
        change_scene(state, setup)
    if encounter.alerted:
        raise_alarm(state)
    bring_on(state, setup, NOTHING)


@rule
def change_scene(state: State, setup: Setup) -> None:
    """The party goes elsewhere on the map, and leaves its opposition and the alarm behind."""
    start = setup.encounters[state.encounter].start
    state.alerted = setup.house_rules.both_players
    for index in range(setup.unit_count):
        if state.units[index].side == OPPOSITION and on_the_map(state.units[index]):
            state.units[index].whereabouts, state.units[index].hidden = Whereabouts.LEFT_BEHIND, False
            state.units[index].stealthy = False
    for index in range(setup.unit_count):
        if is_active(state.units[index]):
            arrive(state, setup, state.units[index], start.x, start.y)


@rule
def bring_on(state: State, setup: Setup, timer: int) -> None:
    for index in range(setup.unit_count):
        unit, sheet = state.units[index], setup.sheets[index]
        due = sheet.joins_encounter == state.encounter and sheet.joins_timer == timer
        if due and unit.whereabouts == Whereabouts.WAITING:
            arrive(state, setup, unit, unit.at.x, unit.at.y)


@rule
def arrive(state: State, setup: Setup, unit: Unit, x: int, y: int) -> None:
    unit.whereabouts = Whereabouts.WAITING
    if not place_near(state, setup, unit, x, y):
        return
    unit.whereabouts = Whereabouts.PRESENT
    unit.last_seen.x, unit.last_seen.y, unit.turns_hidden, unit.was_seen = x, y, 1, False
    tell(state, Event.ARRIVE, unit, NOBODY, unit.at.x, unit.at.y)


@rule
def tick(state: State, setup: Setup) -> int:
    """Each timer advances when all have had a turn. One that ends the encounter gives its verdict."""
    encounter, out_of_time = setup.encounters[state.encounter], state.round == setup.rounds
    alerted = state.alerted
    for number in range(encounter.timer_count):
        timer = encounter.timers[number]
        if state.ticks[number] < timer.turns and (alerted or not timer.from_alarm):
            state.ticks[number] += 1
            note(state, Event.TICK, NOBODY, NOBODY, timer.name, timer.turns - state.ticks[number])
            if state.ticks[number] == timer.turns:
                out_of_time |= timer.filling == Filling.END
                bring_on(state, setup, number)
                if timer.filling == Filling.ALARM:
                    raise_alarm(state)
    if not out_of_time:
        return UNDECIDED
    held_out = encounter.objective == Objective.PROTECT and not encounter.has_goal
    return ACHIEVED if held_out and is_active(state.units[encounter.person]) else LOST


@rule
def turns_left(state: State, setup: Setup) -> int:
    """Counting this one, and only the timers that are running."""
    encounter, left = setup.encounters[state.encounter], setup.rounds - state.round + 1
    for number in range(encounter.timer_count):
        timer = encounter.timers[number]
        if timer.filling == Filling.END and (state.alerted or not timer.from_alarm):
            left = min(left, timer.turns - state.ticks[number])
    return left


@rule
def end_encounter(state: State, setup: Setup, achieved: bool) -> int:
    """The story goes on either way. Returns the next encounter, or sets the outcome."""
    encounter = setup.encounters[state.encounter]
    note(state, Event.SUCCESS if achieved else Event.FAILURE, NOBODY, NOBODY, state.encounter)
    party, opposition = standing(state, setup, PARTY), standing(state, setup, OPPOSITION)
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.side == PARTY and unit.health != Health.UP and unit.whereabouts < Whereabouts.RECOVERED:
            settle_body(state, unit, achieved and (unit.carrier != NOBODY or opposition == 0))
    following = encounter.on_success if achieved else encounter.on_failure
    if following >= 0 and party and state.round < setup.rounds:
        for index in range(setup.unit_count):
            rest(state, setup, state.units[index])
        return following
    if following == WIN and party:
        state.outcome = Outcome.RED
    elif setup.house_rules.both_players and encounter.objective == Objective.DEFEAT_ALL and not achieved:
        state.outcome = Outcome.BLUE if opposition and not party else Outcome.DRAW  # both had the same job
    else:
        state.outcome = Outcome.BLUE
    return NOTHING


@rule
def settle_body(state: State, unit: Unit, recovered: bool) -> None:
    """A winning party recovers those whom it carries, and all its fallen if it holds the field."""
    unit.whereabouts, unit.carrier = Whereabouts.RECOVERED if recovered else Whereabouts.CAPTURED, NOBODY
    mention(state, Event.RECOVERED if recovered else Event.CAPTURED, unit)


@rule
def rest(state: State, setup: Setup, unit: Unit) -> None:
    """Everything carries over, unless a house rule says otherwise."""
    rules = setup.house_rules
    if rules.luck_refills:
        unit.luck = setup.sheets[unit.id].luck
    if rules.injuries_heal and is_active(unit):
        heal(state, unit)
    for slot in range(KIT_SLOTS if rules.ammunition_refills else 0):
        unit.used[slot] = 0
