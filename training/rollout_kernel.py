"""Collects experience and works out advantages, in compiled code."""

import math
from typing import NamedTuple

from quintain.agents.arena.kernel import CALLER, Lineup, Method, choose
from quintain.agents.policies.entity_kernel import mind_at
from quintain.agents.policies.kernel import OUTPUTS
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, send, setup_at, setup_of, step
from quintain.envs.engine.core import Core, CoreSetup, Outcome
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entities import FLOAT, overview_width
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, zero_bytes
from quintain.training.luck import step_noting_luck

LEARNER = 0  # its place in the lineup
RESTART_ATTEMPTS = 1000
MOMENT, OPEN_STEP, ATTEMPTS, UNIT_ROWS, ACTION_ROWS, PROGRESS_COLUMNS = range(6)  # of `Fights.progress`
WAITING, FULL, HOPELESS = range(3)  # for an opponent that Python plays; of decisions; as the learner never gets one


class Rows(NamedTuple):
    """What a network that sees entities saw and thought. All are empty for a flat one."""

    units: Floats  # by slot. Each decision's rows follow those of the last
    actions: Floats  # likewise
    unit_counts: Longs
    action_counts: Longs
    choices: Longs  # places in the menu
    plain: Longs  # those that `plain` would have chosen, if that was asked
    log_probabilities: Floats
    values: Floats


class Rollout(NamedTuple):
    """The learner's decisions, by fight slot and then by step."""

    observations: Floats  # the features, or the overview of the entities
    masks: Flags
    actions: Longs
    sides: Longs
    gains: Floats  # in each side's progress, up to the learner's next decision
    outcomes: Longs  # by then
    luck: Floats  # of the dice until then
    rows: Rows


class Fights(NamedTuple):
    """The fights in progress."""

    states: Longs
    seats: Longs  # each fight's player for each side
    seeds: Longs  # of each slot's next fight
    learner_sides: Longs  # to draw from
    progress: Longs  # how far each slot has got in this rollout
    chances: Floats  # of each player in the lineup being the opponent, summed so far
    tallies: Floats  # by slot and opponent: fights finished, and the learner's score in them
    caller: int = CALLER  # the place in the lineup of a player whom Python must ask
    teacher: int = CALLER  # that of `plain`, if its choices are wanted
    rerolls: int = 0  # of each step that rolls dice, to measure its luck
    trial: int = 0  # the address of a state for those
    own_scenarios: bool = False  # each slot keeps to one of a set


@rule
def play(state: Core, choice: int, lineup: Lineup, fights: Fights, slot: int, rollout: Rollout) -> None:
    progress = fights.progress[slot]
    if fights.rerolls and progress[OPEN_STEP]:
        luck = rollout.luck[slot, progress[MOMENT] - 1]
        step_noting_luck(state, setup_of(state), choice, lineup, core_at(fights.trial), fights.rerolls, luck)
    else:
        step(state, setup_of(state), choice)


@rule
def play_opponent(state: Core, lineup: Lineup, fights: Fights, slot: int, rollout: Rollout) -> bool:
    """False if Python must decide for it."""
    setup, seats = setup_of(state), fights.seats[slot]
    while not is_over(state) and seats[setup.sides[state.actor]] != LEARNER:
        if seats[setup.sides[state.actor]] == fights.caller:
            return False
        play(state, choose(state, setup, lineup, seats[setup.sides[state.actor]]), lineup, fights, slot, rollout)
    return True


@rule
def begin_fight(state: Core, scenario: CoreSetup, fights: Fights, slot: int) -> None:
    if fights.own_scenarios and scenario.variant_count:
        scenario = setup_at(scenario.variants[slot % scenario.variant_count])
    restart(state, scenario, int(fights.seeds[slot]))
    fights.seeds[slot] = branch_seed(int(fights.seeds[slot]), 3)
    side = fights.learner_sides[int(agent_random(state.scratchpad) * len(fights.learner_sides))]
    draw, opponent = agent_random(state.scratchpad), 0
    while opponent + 1 < len(fights.chances) and draw >= fights.chances[opponent]:
        opponent += 1
    fights.seats[slot, side], fights.seats[slot, 1 - side] = LEARNER, opponent


@rule
def tally(fights: Fights, slot: int, outcome: int) -> None:
    side = 0 if fights.seats[slot, 0] == LEARNER else 1
    fights.tallies[slot, fights.seats[slot, 1 - side], 0] += 1
    fights.tallies[slot, fights.seats[slot, 1 - side], 1] += 0.5 if outcome == Outcome.DRAW else 1.0 * (outcome == side)


@kernel
def collect(setup_address: int, lineup: Lineup, fights: Fights, first: int, rollout: Rollout, standing: Longs) -> None:
    """Fills the rollout for the slots from `first` on, as far as it can, and says how each of them stands."""
    for slot in range(first, first + len(standing)):
        standing[slot - first] = fill_slot(setup_at(setup_address), lineup, fights, slot, rollout)


@rule
def fill_slot(scenario: CoreSetup, lineup: Lineup, fights: Fights, slot: int, rollout: Rollout) -> int:
    state, progress = core_at(fights.states[slot]), fights.progress[slot]
    while progress[ATTEMPTS] <= RESTART_ATTEMPTS:
        begun, moment = fights.seats[slot, 0] >= 0, progress[MOMENT]
        if begun and not play_opponent(state, lineup, fights, slot, rollout):
            return WAITING
        if progress[OPEN_STEP]:
            progress[OPEN_STEP], rollout.outcomes[slot, moment - 1] = 0, state.outcome
            if is_over(state):
                tally(fights, slot, state.outcome)
            for side in range(2):
                rollout.gains[slot, moment - 1, side] += ask(state, setup_of(state), Request.PROGRESS, side)
        if moment == rollout.actions.shape[1]:
            return FULL
        if begun and not is_over(state):
            choice = decide(state, setup_of(state), lineup, fights, slot, rollout)
            progress[MOMENT], progress[OPEN_STEP], progress[ATTEMPTS] = moment + 1, 1, 0
            play(state, choice, lineup, fights, slot, rollout)
        else:
            begin_fight(state, scenario, fights, slot)
            progress[ATTEMPTS] += 1
    return HOPELESS


@rule
def decide(state: Core, setup: CoreSetup, lineup: Lineup, fights: Fights, slot: int, rollout: Rollout) -> int:
    scratchpad, moment = state.scratchpad, fights.progress[slot, MOMENT]
    for side in range(2):
        rollout.gains[slot, moment, side] = -ask(state, setup, Request.PROGRESS, side)
    choice = choose(state, setup, lineup, LEARNER)
    mask, action = rollout.masks[slot, moment], scratchpad.menu[choice].action
    zero_bytes(mask.ctypes.data, mask.size)
    for index in range(scratchpad.choices):
        if scratchpad.menu[index].action < len(mask):
            mask[scratchpad.menu[index].action] = True
    if lineup.players[LEARNER, 0] == Method.ENTITIES:
        note_entities(setup, lineup, rollout, slot, fights.progress[slot], choice)
        if fights.teacher != CALLER:
            rollout.rows.plain[slot, moment] = choose(state, setup, lineup, fights.teacher)
    else:
        send(state, setup, Request.FEATURES, state.actor, rollout.observations[slot, moment].ctypes.data)
        # If no portable action was legal, one stands in. Alone in its mask, it teaches nothing.
        action = min(action, len(mask) - 1)
        mask[action] = True
    rollout.actions[slot, moment], rollout.sides[slot, moment] = action, setup.sides[state.actor]
    return choice


@rule
def note_entities(setup: CoreSetup, lineup: Lineup, rollout: Rollout, slot: int, progress: Longs, choice: int) -> None:
    """From what the learner's choice has left in the lineup's working space."""
    mind, rows, weights = mind_at(lineup.mind.ctypes.data), rollout.rows, lineup.work[OUTPUTS]
    view, moment, total = mind.seen, progress[MOMENT], 0.0
    units, actions = rows.units[slot, progress[UNIT_ROWS]], rows.actions[slot, progress[ACTION_ROWS]]
    copy_bytes(rollout.observations[slot, moment].ctypes.data, address_of(view.overview), FLOAT * overview_width(setup))
    copy_bytes(units.ctypes.data, address_of(view.units), FLOAT * view.unit_count * units.size)
    copy_bytes(actions.ctypes.data, address_of(view.actions), FLOAT * view.action_count * actions.size)
    progress[UNIT_ROWS] += view.unit_count
    progress[ACTION_ROWS] += view.action_count
    for index in range(view.action_count):
        total += weights[index]
    rows.unit_counts[slot, moment], rows.action_counts[slot, moment] = view.unit_count, view.action_count
    rows.choices[slot, moment] = choice
    rows.log_probabilities[slot, moment], rows.values[slot, moment] = math.log(weights[choice] / total), mind.value


@kernel
def side_advantages(
    sides: Longs, rewards: Floats, outcomes: Longs, values: Floats, discount: float, decay: float, advantages: Floats
) -> None:
    """Generalised advantage estimation along each side's own decisions, since turns do not alternate.

    `rewards` has both sides' for every step. A decision earns all that its side gets until that side's next one.
    A side's last decision in an unfinished fight only anchors the earlier ones, and its advantage is 0.
    """
    for slot in range(sides.shape[0]):
        for side in range(2):
            anchored, earned, next_value, next_advantage = False, 0.0, 0.0, 0.0
            for moment in range(sides.shape[1] - 1, -1, -1):
                if outcomes[slot, moment] != Outcome.ONGOING:
                    anchored, earned, next_value, next_advantage = True, 0.0, 0.0, 0.0
                earned += rewards[slot, moment, side]
                if sides[slot, moment] == side:
                    surprise = earned + discount * next_value - values[slot, moment]
                    next_advantage = surprise + discount * decay * next_advantage if anchored else 0.0
                    advantages[slot, moment] = next_advantage
                    anchored, earned, next_value = True, 0.0, values[slot, moment]
