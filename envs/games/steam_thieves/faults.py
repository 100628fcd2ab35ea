"""What can be wrong with a scenario, or with a position that was written by hand."""

from collections.abc import Iterator

from quintain.envs.authoring import NOBODY, SOUND, Names, Outcome, rule
from quintain.envs.games.steam_thieves.costs import is_allowed
from quintain.envs.games.steam_thieves.state import Setup, State
from quintain.envs.games.steam_thieves.turns import is_working
from quintain.envs.games.steam_thieves.vocabulary import CREW, OPERATOR, Phase, Result


@rule
def is_a_clock(segments: int) -> bool:
    return segments == 4 or segments == 6 or segments == 8


def vet(state: State, setup: Setup) -> Iterator[str]:
    units = [state.units[index] for index in range(setup.unit_count)]
    obstacles = [setup.obstacles[index] for index in range(setup.obstacle_count)]
    if sum(unit.side == OPERATOR for unit in units) != 1:
        yield Fault.OPERATORS.about
    if not obstacles:
        yield "a job needs at least one [[obstacles]]"
    if not is_a_clock(setup.danger):
        yield f"danger: a clock has 4, 6 or 8 segments, not {setup.danger}"
    for number, obstacle in enumerate(obstacles, 1):
        if not is_a_clock(obstacle.clock):
            yield f"obstacle {number}: a clock has 4, 6 or 8 segments, not {obstacle.clock}"
    for number, unit in enumerate(units, 1):
        if unit.hidden or unit.in_group or unit.stress >= setup.house_rules.stress_track:
            yield f"unit {number}: nobody starts hidden, in a group action, or with a full stress track"


class Fault(Names):
    CLOCK = "a clock is past its end, or full while the job goes on"
    CREW = "somebody who is not a working thief takes part, somebody is hidden, or the Operator is out"
    ACTOR = "the decision is not the actor's to make"
    CONSEQUENCE = "the position and the roll do not allow that consequence"
    OPERATORS = "blue is the Operator, so it has exactly one unit"
    SEGMENTS = "a job has at least one obstacle, and each clock has 4, 6 or 8 segments"


@rule
def check(state: State, setup: Setup) -> int:
    attempt, going = state.attempt, state.outcome == Outcome.ONGOING
    fault = check_job(setup)
    if fault != SOUND:
        return fault
    if state.obstacle > setup.obstacle_count - going or state.danger > setup.danger - going:
        return Fault.CLOCK
    if not going:
        return SOUND
    if state.ticks >= setup.obstacles[state.obstacle].clock:
        return Fault.CLOCK
    for index in range(setup.unit_count):
        unit = state.units[index]
        involved = unit.in_group or index == attempt.thief or index == attempt.helper or index == attempt.victim
        if (involved and not is_working(unit)) or unit.hidden or (unit.out and unit.side != CREW):
            return Fault.CREW
    if attempt.phase != Phase.CHOOSING and attempt.helper == attempt.thief:
        return Fault.CREW
    if attempt.phase >= Phase.WAVERING and attempt.result > Result.PARTIAL:
        return Fault.CONSEQUENCE
    decider = attempt.victim if attempt.phase == Phase.ANSWERING else attempt.thief
    if attempt.phase == Phase.JUDGING or attempt.phase == Phase.ASSESSING:
        asked = attempt.phase == Phase.JUDGING or setup.house_rules.operator_chooses
        decider = state.actor if asked and state.units[state.actor].side == OPERATOR else NOBODY
    if attempt.thief == NOBODY or state.actor != decider:
        return Fault.ACTOR
    sound = attempt.phase != Phase.ANSWERING or (attempt.severity > 0 and is_allowed(state, attempt.consequence))
    return SOUND if sound else Fault.CONSEQUENCE


@rule
def check_job(setup: Setup) -> int:
    """An exported game cannot run `vet` on a job that its caller makes up."""
    operators, is_whole = 0, setup.obstacle_count > 0 and is_a_clock(setup.danger)
    for index in range(setup.unit_count):
        operators += setup.sides[index] == OPERATOR
    for index in range(setup.obstacle_count):
        is_whole &= is_a_clock(setup.obstacles[index].clock)
    return Fault.OPERATORS if operators != 1 else SOUND if is_whole else Fault.SEGMENTS
