"""The end of an action, the clocks, and whose turn is next."""

from quintain.envs.authoring import NOBODY, Outcome, give_turn, note, rule
from quintain.envs.games.steam_thieves.assessment import ticks_for
from quintain.envs.games.steam_thieves.costs import is_spent, tick_danger
from quintain.envs.games.steam_thieves.state import Setup, State, Thief
from quintain.envs.games.steam_thieves.vocabulary import CREW, Event, Phase, Position, Purpose


@rule
def is_working(thief: Thief) -> bool:
    return thief.side == CREW and not thief.out


@rule
def next_thief(state: State, setup: Setup, after: int) -> int:
    for index in range(after + 1, setup.unit_count):
        if is_working(state.units[index]):
            return index
    return NOBODY


@rule
def start(state: State, setup: Setup) -> None:
    begin_turn(state, next_thief(state, setup, NOBODY))


@rule
def begin_turn(state: State, thief: int) -> None:
    attempt = state.attempt
    attempt.phase, attempt.thief, attempt.victim, attempt.severity = Phase.CHOOSING, thief, NOBODY, 0
    give_turn(state, thief)


@rule
def clear_bonuses(state: State, setup: Setup) -> None:
    """A bargain's price is paid whatever the roll."""
    attempt = state.attempt
    tick_danger(state, setup, attempt.bargained * setup.house_rules.bargain_price)
    attempt.helper, attempt.bargained, attempt.pushed_die = NOBODY, False, False
    for index in range(setup.unit_count):
        state.units[index].in_group = False


@rule
def succeed(state: State, setup: Setup) -> None:
    attempt, obstacle = state.attempt, setup.obstacles[state.obstacle]
    if attempt.purpose != Purpose.PROGRESS:
        note(state, Event.READY, attempt.thief)
        for index in range(setup.unit_count):
            follower = state.units[index]
            if is_working(follower) and index != attempt.thief:
                follower.set_up_effect |= attempt.purpose == Purpose.EFFECT
                follower.set_up_position |= attempt.purpose == Purpose.POSITION
        return
    state.ticks = min(state.ticks + ticks_for(setup, attempt.effect), obstacle.clock)
    note(state, Event.TICKS, NOBODY, NOBODY, state.ticks, obstacle.clock)
    if state.ticks == obstacle.clock:
        note(state, Event.OVERCOME, NOBODY, NOBODY, state.obstacle)
        state.obstacle, state.ticks, state.closed = state.obstacle + 1, 0, 0
        for index in range(setup.unit_count):
            state.units[index].set_up_effect = state.units[index].set_up_position = False


@rule
def end_turn(state: State, setup: Setup) -> None:
    """A job that is done is done, even if the same roll fills the danger clock."""
    attempt = state.attempt
    clear_bonuses(state, setup)
    attempt.pushed_effect, attempt.pushed_on, attempt.traded, attempt.position = False, False, 0, Position.CONTROLLED
    attempt.retrying = False
    for index in range(setup.unit_count):
        thief = state.units[index]
        if is_working(thief) and is_spent(setup, thief):
            thief.out, thief.stress = True, 0
            note(state, Event.TRAUMA, index)
    first, following = next_thief(state, setup, NOBODY), next_thief(state, setup, attempt.thief)
    if state.obstacle == setup.obstacle_count:
        state.outcome = Outcome.RED
    elif state.danger == setup.danger or first == NOBODY or (following == NOBODY and state.round == setup.rounds):
        state.outcome = Outcome.BLUE
    else:
        state.round += following == NOBODY
        begin_turn(state, first if following == NOBODY else following)
