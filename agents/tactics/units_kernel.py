"""How much a tactic's line favours each unit."""

from quintain.agents.tactics.angles_kernel import tile_behind
from quintain.agents.tactics.tactic import MEASURES, Measure, Pick
from quintain.envs.engine.any_map import place_of
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import ask, send
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.compiling import rule

UNFIT = -1e18
TIE = 1e-6  # small enough only to break ties between worths
FEATURES, TRAITS = range(2)  # the rows of working space that are used here


@rule
def is_allied(pick: int) -> bool:
    return Pick.SELF <= pick <= Pick.ALLY_BY_TRAIT


@rule
def note_traits(state: Core, setup: CoreSetup, pick: int, column: int, work: Floats) -> None:
    """A game's features have room for only the nearest few units. Each of the others takes the last place in turn."""
    rows, ranking, allied = setup.rows, state.scratchpad.ranking, is_allied(pick)
    units, count = (ranking.allies, ranking.ally_count) if allied else (ranking.foes, ranking.foe_count)
    start, last = (rows.allies_at, rows.ally_slots - 1) if allied else (rows.foes_at, rows.foe_slots - 1)
    send(state, setup, Request.FEATURES, state.actor, work.ctypes.data)
    for slot in range(count):
        if slot > last and (last or not allied):
            units[last], units[slot] = units[slot], units[last]
            send(state, setup, Request.MORE_FEATURES, state.actor, work.ctypes.data)
            units[last], units[slot] = units[slot], units[last]
        work[TRAITS, units[slot]] = work[FEATURES, start + min(slot, last) * rows.figure + column]


@rule
def unit_merit(state: Core, setup: CoreSetup, pick: int, thing: int, unit: int, work: Floats) -> float:
    """Ties go to the nearest."""
    scratchpad = state.scratchpad
    slot = scratchpad.ranking.slot[unit]
    if pick == Pick.NEAREST_FOE or pick == Pick.NEAREST_ALLY:
        return UNFIT if unit == state.actor else -float(slot)
    if pick == Pick.SELF:
        return 0.0 if unit == state.actor else UNFIT
    if pick == Pick.SAME_FOE:
        return 1.0 if unit == scratchpad.memory.quarry[setup.sides[state.actor]] - 1 else -float(slot)
    if pick == Pick.NAMED_FOE or pick == Pick.NAMED_ALLY:
        return -float(slot) if (thing >> unit) & 1 else UNFIT
    if pick == Pick.FOE_BY_TRAIT or pick == Pick.ALLY_BY_TRAIT:
        trait, measure = float(work[TRAITS, unit]), thing % MEASURES
        if measure == Measure.MOST or measure == Measure.LEAST:
            return (trait if measure == Measure.MOST else -trait) - TIE * slot
        return -float(slot) if (trait > 0) == (measure == Measure.SOME) else UNFIT
    if pick == Pick.FOE_AGAINST:
        return -float(slot) if tile_behind(state, setup, place_of(state, setup, state.actor), unit) == thing else UNFIT
    if pick == Pick.RANDOM_FOE or pick == Pick.RANDOM_ALLY:
        return float(work[TRAITS, unit])
    vigour = ask(state, setup, Request.VIGOUR, unit)
    if pick == Pick.WEAKEST_FOE and vigour <= 0:
        return -1e6 - slot  # one with nothing left is beaten already
    return (vigour if pick == Pick.STRONGEST_FOE else -vigour) - TIE * slot


@rule
def size_up(state: Core, setup: CoreSetup, pick: int, thing: int, work: Floats) -> None:
    """Notes what `unit_merit` will need."""
    if pick == Pick.FOE_BY_TRAIT or pick == Pick.ALLY_BY_TRAIT:
        note_traits(state, setup, pick, thing // MEASURES, work)
    elif pick == Pick.RANDOM_FOE or pick == Pick.RANDOM_ALLY:
        for unit in range(setup.unit_count):
            work[TRAITS, unit] = agent_random(state.scratchpad)


@rule
def find_landmark(state: Core, setup: CoreSetup, pick: int, thing: int, work: Floats) -> int:
    ranking, allied = state.scratchpad.ranking, is_allied(pick)
    if pick == Pick.GOAL:
        return NOBODY
    best, best_merit = NOBODY, UNFIT
    for slot in range(1 if allied else 0, ranking.ally_count if allied else ranking.foe_count):
        unit = ranking.allies[slot] if allied else ranking.foes[slot]
        merit = unit_merit(state, setup, pick, thing, unit, work)
        if merit > best_merit:
            best, best_merit = unit, merit
    return best
