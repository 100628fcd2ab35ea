"""Keeps positions from real play, so that a search knows which actions and facts come up."""

from quintain.agents.play_kernel import Lineup, choose
from quintain.envs.engine.batching import Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, setup_at, step
from quintain.envs.engine.compiling import kernel
from quintain.envs.engine.dice import branch_seed, whim
from quintain.envs.engine.entry import Request

ATTEMPTS = 20


@kernel
def sample_positions(
    setup_address: int, states: Longs, lineup: Lineup, seats: Longs, sides: Longs, seed: int, facts: Longs, verbs: Longs
) -> None:
    """Leaves each state at a random decision of its side, notes its facts, and marks in `verbs` what was ever legal.

    A state whose side never gets a decision is left finished.
    """
    setup = setup_at(setup_address)
    for slot in range(len(states)):
        state, side = core_at(states[slot]), sides[slot]
        desk = state.desk
        for attempt in range(ATTEMPTS):
            # The fight is played once to count its decisions, and again to stop at one of them.
            stop = -1
            for _ in range(2):
                restart(state, setup, branch_seed(seed, slot * ATTEMPTS + attempt))
                decisions = 0
                while not is_over(state) and not (decisions == stop and setup.sides[state.actor] == side):
                    if setup.sides[state.actor] == side:
                        decisions += 1
                        for index in range(desk.choices):
                            choice = desk.menu[index]
                            verbs[choice.verb, choice.dice, choice.target] = 1
                    step(state, setup, choose(state, setup, lineup, seats[slot, setup.sides[state.actor]]))
                stop = int(whim(desk) * decisions)
            if not is_over(state):
                ask(state, setup, Request.FACTS, 0)
                for fact in range(facts.shape[1]):
                    facts[slot, fact] = desk.facts[fact]
                break
