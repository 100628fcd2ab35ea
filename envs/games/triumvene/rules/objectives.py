"""Objectives, and the Actions that serve them."""

from quintain.envs.authoring import MAX_SPAN, NOBODY, Space, conceal, note, rule, walking_distance
from quintain.envs.games.triumvene.rules.status import is_active, mention
from quintain.envs.games.triumvene.state import Encounter, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, PARTY, Event, Health, Objective, Whereabouts

UNDECIDED, ACHIEVED, LOST = 0, 1, 2


@rule
def standing(state: State, setup: Setup, side: int) -> int:
    """How many of a side can still fight. Those whom the party protects do not count."""
    count = 0
    for index in range(setup.unit_count):
        count += state.units[index].side == side and is_active(state.units[index]) and not setup.sheets[index].ward
    return count


@rule
def way_to_goal(encounter: Encounter, space: Space) -> int:
    return encounter.to_goal[space.y * MAX_SPAN + space.x]


@rule
def has_arrived(encounter: Encounter, unit: Unit) -> bool:
    return way_to_goal(encounter, unit.at) == 0


@rule
def party_has_arrived(state: State, setup: Setup, encounter: Encounter) -> bool:
    arrived = 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.side == PARTY and is_active(unit) and not setup.sheets[index].ward:
            arrived += has_arrived(encounter, unit)
    return arrived >= (standing(state, setup, PARTY) if encounter.everyone else 1)


@rule
def holder(state: State, encounter: Encounter) -> int:
    """Who must get to the goal: the item's bearer, or the person once free. NOBODY until there is one."""
    if encounter.objective == Objective.RETRIEVE:
        return state.bearer
    return encounter.person if encounter.person != NOBODY and is_active(state.units[encounter.person]) else NOBODY


@rule
def verdict(state: State, setup: Setup) -> int:
    encounter = setup.encounters[state.encounter]
    objective = encounter.objective
    if standing(state, setup, PARTY) == 0:
        return LOST
    if encounter.person != NOBODY and state.units[encounter.person].health != Health.UP:
        return LOST
    if objective == Objective.DEFEAT_ALL:
        met = standing(state, setup, OPPOSITION) == 0
    elif objective == Objective.REACH:
        met = party_has_arrived(state, setup, encounter)
    elif holder(state, encounter) == NOBODY:
        met = False
    elif encounter.has_goal:
        met = has_arrived(encounter, state.units[holder(state, encounter)])
        met &= not encounter.everyone or party_has_arrived(state, setup, encounter)
    else:
        met = objective != Objective.PROTECT  # that one is met by lasting out the timer
    return ACHIEVED if met else UNDECIDED


@rule
def can_take(state: State, setup: Setup, unit: Unit) -> bool:
    wanted = setup.encounters[state.encounter].objective == Objective.RETRIEVE and state.bearer == NOBODY
    return wanted and unit.side == PARTY and walking_distance(unit.at, state.item_at) <= 1


@rule
def take(state: State, unit: Unit) -> None:
    state.bearer = unit.id
    note(state, Event.TAKE, unit.id)
    conceal(state, NOBODY)  # both sides learn of it, even if the unit is hidden


@rule
def can_free(state: State, setup: Setup, unit: Unit) -> bool:
    person = setup.encounters[state.encounter].person
    if person == NOBODY or unit.side != PARTY:
        return False
    captive = state.units[person]
    return captive.whereabouts == Whereabouts.BOUND and walking_distance(unit.at, captive.at) == 1


@rule
def free(state: State, setup: Setup) -> None:
    captive = state.units[setup.encounters[state.encounter].person]
    captive.whereabouts = Whereabouts.PRESENT
    mention(state, Event.FREED, captive)


@rule
def body_to_lift(state: State, setup: Setup, unit: Unit) -> int:
    """A fallen ally on this space or the next. Each character can carry one."""
    found = NOBODY
    for index in range(setup.unit_count if unit.side == PARTY else 0):
        body = state.units[index]
        if body.carrier == unit.id:
            return NOBODY
        fallen = body.health != Health.UP and body.side == PARTY and body.whereabouts == Whereabouts.PRESENT
        if fallen and found == NOBODY and walking_distance(unit.at, body.at) <= 1:
            found = index
    return found


@rule
def lift(state: State, setup: Setup, unit: Unit) -> None:
    body = state.units[body_to_lift(state, setup, unit)]
    body.whereabouts, body.carrier = Whereabouts.CARRIED, unit.id
    note(state, Event.LIFT, unit.id, body.id)
    conceal(state, NOBODY)  # both sides learn of it, even if the unit is hidden
