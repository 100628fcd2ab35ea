"""Where each unit's job takes it, and how far each side has got with its own."""

from quintain.envs.authoring import (
    HERE,
    MAX_SPAN,
    NO_PATH,
    NOBODY,
    Ranking,
    Space,
    paths_of,
    ranking_of,
    rule,
    walking_distance,
)
from quintain.envs.games.triumvene.encounters import ERRAND
from quintain.envs.games.triumvene.rules.objectives import has_arrived, holder, way_to_goal
from quintain.envs.games.triumvene.rules.paths import measure_path
from quintain.envs.games.triumvene.rules.status import is_active, is_known_to
from quintain.envs.games.triumvene.state import Encounter, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, PARTY, Health, Objective, Whereabouts


@rule
def has_errand(state: State, setup: Setup, unit: Unit) -> bool:
    """Its job is to get somewhere, and not to fight."""
    encounter = setup.encounters[state.encounter]
    if unit.side != PARTY or encounter.objective == Objective.DEFEAT_ALL:
        return False
    key = holder(state, encounter)
    return key == NOBODY or (encounter.has_goal and (key == unit.id or encounter.everyone))


@rule
def objective_space(state: State, encounter: Encounter) -> Space:
    if encounter.objective == Objective.RETRIEVE and state.bearer == NOBODY:
        return state.item_at
    if encounter.person != NOBODY and state.units[encounter.person].whereabouts != Whereabouts.PRESENT:
        return state.units[encounter.person].at
    return encounter.goal


@rule
def quarry(state: State, setup: Setup, ranking: Ranking) -> int:
    """The foe to go for: whoever holds what the fight is about, or else the nearest."""
    unit, key = state.units[ranking.allies[0]], holder(state, setup.encounters[state.encounter])
    if unit.side == OPPOSITION and key != NOBODY and not state.units[key].hidden and is_active(state.units[key]):
        return key
    return ranking.foes[0] if ranking.foe_count else NOBODY


@rule
def goal_of(state: State, setup: Setup, ranking: Ranking) -> Space:
    """The unit's own space if it has nowhere to go."""
    unit, encounter = state.units[ranking.allies[0]], setup.encounters[state.encounter]
    if has_errand(state, setup, unit):
        fetching = encounter.objective != Objective.REACH and holder(state, encounter) == NOBODY
        return objective_space(state, encounter) if fetching or not has_arrived(encounter, unit) else unit.at
    foe = quarry(state, setup, ranking)
    if foe != NOBODY and not setup.sheets[unit.id].ward:
        return state.units[foe].at
    if encounter.objective != Objective.DEFEAT_ALL and (encounter.has_goal or holder(state, encounter) == NOBODY):
        return objective_space(state, encounter)
    for index in range(setup.unit_count):
        other = state.units[index]
        if not is_known_to(other, unit.side) and other.was_seen:
            return other.last_seen
    return unit.at


@rule
def measure_to(state: State, setup: Setup, unit: Unit, goal: Space) -> None:
    if goal.x != unit.at.x or goal.y != unit.at.y:
        measure_path(state, setup, unit, goal)
        return
    for direction in range(HERE + 1):
        paths_of(state).steps[direction] = paths_of(state).slant[direction] = direction != HERE


@rule
def routes(state: State, setup: Setup, target: int) -> None:
    goal = goal_of(state, setup, ranking_of(state)) if target == NOBODY else state.units[target].at
    measure_to(state, setup, state.units[state.actor], goal)


@rule
def way_left(state: State, setup: Setup, unit: Unit) -> int:
    """Points of movement from where it stands to the end of the party's job, with nobody in the way."""
    encounter = setup.encounters[state.encounter]
    if encounter.objective == Objective.REACH or holder(state, encounter) != NOBODY:
        return way_to_goal(encounter, unit.at)
    onward = ERRAND + way_to_goal(encounter, objective_space(state, encounter))
    if encounter.objective == Objective.RETRIEVE and walking_distance(state.item_at, encounter.item):
        return walking_distance(unit.at, state.item_at) + onward  # it has been dropped
    return encounter.to_prize[unit.at.y * MAX_SPAN + unit.at.x] + onward


@rule
def vigour(state: State, setup: Setup, index: int) -> float:
    """Its Luck, and up to one more for its health."""
    unit = state.units[index]
    return unit.luck + 1 - unit.hurts / setup.house_rules.hurts_to_incapacitate if unit.health == Health.UP else 0.0


@rule
def share_lost(state: State, setup: Setup, side: int) -> float:
    left, full = 0.0, 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        if (
            unit.side == side
            and unit.whereabouts != Whereabouts.WAITING
            and unit.whereabouts != Whereabouts.LEFT_BEHIND
        ):
            left, full = left + vigour(state, setup, index), full + setup.sheets[index].luck + 1
    return 1 - left / full if full else 0.0


@rule
def progress(state: State, setup: Setup, side: int) -> float:
    """For the party, how far along the chain it is. For the opposition, the harm that it has done."""
    encounter = setup.encounters[state.encounter]
    if side == OPPOSITION:
        return share_lost(state, setup, PARTY)
    if encounter.objective == Objective.DEFEAT_ALL:
        done = share_lost(state, setup, OPPOSITION)
    elif encounter.objective == Objective.PROTECT and not encounter.has_goal:
        done = state.ticks[0] / encounter.timers[0].turns
    else:
        done = max(0.0, 1 - party_way_left(state, setup, encounter) / encounter.journey)
    return max(0.0, min(encounter.share_before + encounter.share * done, 1.0))


@rule
def party_way_left(state: State, setup: Setup, encounter: Encounter) -> float:
    """The mean where all must get to the goal, and else the least."""
    total, count, least = 0, 0, NO_PATH
    for index in range(setup.unit_count):
        unit = state.units[index]
        if is_active(unit) and has_errand(state, setup, unit):
            left = way_left(state, setup, unit)
            total, count, least = total + left, count + 1, min(least, left)
    travelling = encounter.objective == Objective.REACH or holder(state, encounter) != NOBODY
    return total / count if count and encounter.everyone and travelling else least if count else 0
