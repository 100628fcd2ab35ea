"""What a kernel can ask of any game."""

from quintain.envs.engine.core import Core, CoreSetup, Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, call_entry, reader

core_at = reader(Core)
setup_at = reader(CoreSetup)


@rule
def send(state: Core, setup: CoreSetup, request: int, number: int, out: int) -> None:
    call_entry(setup.entry, request, address_of(state), address_of(setup), number, out)


@rule
def setup_of(state: Core) -> CoreSetup:
    return setup_at(state.scratchpad.setup)


@rule
def variant_for(seed: int, count: int) -> int:
    return branch_seed(seed, 2) % count if count else 0


@rule
def restart(state: Core, scenario: CoreSetup, seed: int) -> CoreSetup:
    """Begins a fight. In a set of scenarios the seed picks one, whose setup is returned."""
    scratchpad = state.scratchpad
    scratchpad.variant = variant_for(seed, scenario.variant_count)
    scratchpad.setup = scenario.variants[scratchpad.variant] if scenario.variant_count else address_of(scenario)
    send(state, setup_of(state), Request.RESTART, seed, 0)
    return setup_of(state)


@rule
def ask(state: Core, setup: CoreSetup, request: int, number: int) -> float:
    send(state, setup, request, number, 0)
    return state.scratchpad.answer


@rule
def step(state: Core, setup: CoreSetup, choice: int) -> None:
    send(state, setup, Request.STEP, choice, 0)


@rule
def is_over(state: Core) -> bool:
    return state.outcome != Outcome.ONGOING
