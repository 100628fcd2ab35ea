"""Collects experience and works out advantages, in compiled code."""

from typing import NamedTuple

from quintain.agents.arena.kernel import Lineup, choose
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, send, setup_at, setup_of, step
from quintain.envs.engine.core import Core, CoreSetup, Outcome
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import zero_bytes

LEARNER = 0  # its place in the lineup
RESTART_ATTEMPTS = 1000


class Rollout(NamedTuple):
    """The learner's decisions, by fight slot and then by step."""

    observations: Floats
    masks: Flags
    actions: Longs
    sides: Longs
    gains: Floats  # in each side's progress, up to the learner's next decision
    outcomes: Longs  # by then


class Fights(NamedTuple):
    """The fights in progress."""

    states: Longs
    seats: Longs  # each fight's player for each side
    seeds: Longs  # of each slot's next fight
    learner_sides: Longs  # to draw from
    chances: Floats  # of each player in the lineup being the opponent, summed so far
    tallies: Floats  # by slot and opponent: fights finished, and the learner's score in them


@rule
def play_opponent(state: Core, setup: CoreSetup, lineup: Lineup, seats: Longs) -> None:
    while not is_over(state) and seats[setup.sides[state.actor]] != LEARNER:
        step(state, setup, choose(state, setup, lineup, seats[setup.sides[state.actor]]))


@rule
def begin_fight(state: Core, scenario: CoreSetup, lineup: Lineup, fights: Fights, slot: int) -> None:
    for _ in range(RESTART_ATTEMPTS):
        setup = restart(state, scenario, int(fights.seeds[slot]))
        fights.seeds[slot] = branch_seed(int(fights.seeds[slot]), 3)
        side = fights.learner_sides[int(agent_random(state.scratchpad) * len(fights.learner_sides))]
        draw, opponent = agent_random(state.scratchpad), 0
        while opponent + 1 < len(fights.chances) and draw >= fights.chances[opponent]:
            opponent += 1
        fights.seats[slot, side], fights.seats[slot, 1 - side] = LEARNER, opponent
        play_opponent(state, setup, lineup, fights.seats[slot])
        if not is_over(state):
            return


@rule
def tally(fights: Fights, slot: int, outcome: int) -> None:
    side = 0 if fights.seats[slot, 0] == LEARNER else 1
    fights.tallies[slot, fights.seats[slot, 1 - side], 0] += 1
    fights.tallies[slot, fights.seats[slot, 1 - side], 1] += 0.5 if outcome == Outcome.DRAW else 1.0 * (outcome == side)


@kernel
def collect(setup_address: int, lineup: Lineup, fights: Fights, first: int, last: int, rollout: Rollout) -> bool:
    """Fills the rollout for the slots from `first` to `last`. False if the learner never gets to decide."""
    observations, masks = rollout.observations, rollout.masks
    for slot in range(first, last):
        state = core_at(fights.states[slot])
        zero_bytes(masks[slot].ctypes.data, masks[slot].size)
        for moment in range(masks.shape[1]):
            if fights.seats[slot, 0] < 0 or is_over(state):
                begin_fight(state, setup_at(setup_address), lineup, fights, slot)
                if is_over(state):
                    return False
            scratchpad, setup, gains = state.scratchpad, setup_of(state), rollout.gains[slot, moment]
            for side in range(2):
                gains[side] = -ask(state, setup, Request.PROGRESS, side)
            send(state, setup, Request.FEATURES, state.actor, observations[slot, moment].ctypes.data)
            choice = choose(state, setup, lineup, LEARNER)
            for index in range(scratchpad.choices):
                if scratchpad.menu[index].action < setup.portable_actions:
                    masks[slot, moment, scratchpad.menu[index].action] = True
            # If no portable action was legal, one stands in. Alone in its mask, it teaches nothing.
            action = min(scratchpad.menu[choice].action, setup.portable_actions - 1)
            masks[slot, moment, action] = True
            rollout.actions[slot, moment], rollout.sides[slot, moment] = action, setup.sides[state.actor]
            step(state, setup, choice)
            play_opponent(state, setup, lineup, fights.seats[slot])
            rollout.outcomes[slot, moment] = state.outcome
            if is_over(state):
                tally(fights, slot, state.outcome)
            for side in range(2):
                gains[side] += ask(state, setup, Request.PROGRESS, side)
    return True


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
