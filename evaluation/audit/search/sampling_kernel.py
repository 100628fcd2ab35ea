"""Keeps positions from real play, so that a search knows which actions and facts come up."""

from quintain.agents.arena.kernel import Lineup, choose
from quintain.agents.tactics.kernel import fact_value
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.calls import ask, core_at, is_over, restart, setup_at, step
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel
from quintain.evaluation.audit.tuning import SAMPLING_ATTEMPTS


@kernel
def sample_positions(
    setup_address: int, states: Longs, lineup: Lineup, seats: Longs, sides: Longs, seed: int, facts: Longs, verbs: Longs
) -> None:
    """Leaves each state at a random decision of its side, notes its facts, and marks in `verbs` what was ever legal.

    `facts` comes with the number of each in its place. A state whose side never gets a decision is left finished.
    """
    setup = setup_at(setup_address)
    for slot in range(len(states)):
        state, side = core_at(states[slot]), sides[slot]
        scratchpad = state.scratchpad
        for attempt in range(SAMPLING_ATTEMPTS):
            # The fight is played once to count its decisions, and again to stop at one of them.
            stop = -1
            for _ in range(2):
                restart(state, setup, branch_seed(seed, slot * SAMPLING_ATTEMPTS + attempt))
                decisions = 0
                while not is_over(state) and not (decisions == stop and setup.sides[state.actor] == side):
                    if setup.sides[state.actor] == side:
                        decisions += 1
                        for index in range(scratchpad.choices):
                            choice = scratchpad.menu[index]
                            verbs[choice.verb, choice.dice, choice.target] = 1
                    step(state, setup, choose(state, setup, lineup, seats[slot, setup.sides[state.actor]]))
                stop = int(agent_random(scratchpad) * decisions)
            if not is_over(state):
                ask(state, setup, Request.FACTS, 0)
                for fact in range(facts.shape[1]):
                    facts[slot, fact] = fact_value(state, setup, facts[slot, fact])
                break
