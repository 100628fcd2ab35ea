"""Wraps a game's rules in one function, through which everything else reaches them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from quintain.envs.engine.core import (
    DEEDS_RECALLED,
    LOG_LENGTH,
    TURN_STEP_LIMIT,
    Aim,
    Choice,
    Core,
    CoreSetup,
    Memory,
    Outcome,
    Ranking,
)
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import offset_of, size_of
from quintain.envs.engine.jit.primitives import (
    Planes,
    address_of,
    copy_bytes,
    planes_at,
    reader,
    zero_bytes,
)
from quintain.envs.engine.menu import BadOffer, number_choices, passing_choice, rank

POSITION_START = offset_of(Core, "generator")
MEMORY_BYTES, OLDER_DEEDS = size_of(Memory), (1 << 8 * (DEEDS_RECALLED - 1)) - 1
SOUND = -1  # what a game's `check` returns when nothing is wrong

EntryFunction = Callable[[int, int, int, int, int], int]


class Request(Names):
    STEP = "Play the numbered choice, then every decision that has one answer."
    RESTART = "Begin a fight from the given seed."
    SETTLE = "Rebuild the menu, and play every decision that has one answer."
    FEATURES = "Write the unit's features."
    MORE_FEATURES = "Write them again, for the same ranking of the other units, which the caller has reordered."
    PLANES = "Write the unit's planes."
    FACTS = "Put the actor's facts on the scratchpad."
    WORTH = "Answer with the numbered choice's worth."
    VIGOUR = "Answer with what the unit has left."
    ROUTES = "Put the actor's paths to the unit on the scratchpad."
    PROGRESS = "Answer with how near the side is to winning."
    FATE = "Answer with the unit's Fate."
    CHECK = "Answer with the number of a fault in the position, or SOUND."
    RESAMPLE = "From the given seed, redraw the dice to come and what the side in `out` cannot see."


class Fate(Names):
    STANDING = "It is in the fight."
    DOWN = "It is not, but it lives."
    DEAD = "It is gone for good."


@dataclass(frozen=True)
class Rules:
    """The compiled half of the game contract. Every function takes the state and the setup first."""

    state: type[Core]
    setup: type[Record]
    fact_record: type[Record]
    feature_record: type[Record]
    plane_names: type[Names]
    start: Callable[[Any, Any], None]
    """Turns the opening position into the first decision."""
    legal: Callable[[Any, Any], None]
    """Offers each action that the actor may take."""
    apply: Callable[[Any, Any, int, int, int], None]
    """Plays a verb, target and dice, then sets the next actor or the outcome. Zeroes `turn_steps` at each new turn."""
    remoteness: Callable[[Any, Any, int, int], int]
    """How late in one unit's list of targets another comes, or UNSEEN."""
    facts: Callable[[Any, Any, Any], None]
    """What the actor knows, for tactics."""
    features: Callable[[Any, Any, int, Any], None]
    """What a unit sees, as numbers from -1 to 1."""
    planes: Callable[[Any, Any, int, Planes], None]
    """The same as a stack of grids, from 0 to 1."""
    worth: Callable[[Any, Any, int, int, int], float]
    """What a legal verb, target and dice gain at once: for an attack, its expected damage. 0 if nothing."""
    vigour: Callable[[Any, Any, int], float]
    """What a unit has left. The weakest has least."""
    routes: Callable[[Any, Any, int], None]
    """Measures the actor's paths to a unit, or to its goal if that is NOBODY, as `grid.measure_steps` does."""
    progress: Callable[[Any, Any, int], float]
    """How near a side is to winning, from 0 to 1."""
    fate: Callable[[Any, Any, int], int]
    """A unit's Fate."""
    check: Callable[[Any, Any], int]
    """A fault in a position whose fields are each in range, or SOUND."""
    resample: Callable[[Any, Any, int], None]
    """Redraws what a side cannot see."""


@rule
def remember(state: Core, setup: CoreSetup, choice: Choice) -> None:
    memory, verb, actor = state.scratchpad.memory, setup.verbs[choice.verb], state.actor
    if not (verb.steps or verb.passes):
        memory.deeds[actor] = (memory.deeds[actor] & OLDER_DEEDS) << 8 | choice.verb + 1
        memory.deed_round[actor] = state.round
        if verb.aim == Aim.FOE:
            memory.quarry[setup.sides[actor]] = choice.target + 1


def server(rules: Rules) -> EntryFunction:
    state_at, setup_at = reader(rules.state), reader(rules.setup)
    facts_at, features_at = reader(rules.fact_record), reader(rules.feature_record)
    fact_bytes, feature_bytes = size_of(rules.fact_record), size_of(rules.feature_record)
    plane_count = len(rules.plane_names)
    start, legal, apply, remoteness = rules.start, rules.legal, rules.apply, rules.remoteness
    facts, features, planes, worth = rules.facts, rules.features, rules.planes, rules.worth
    vigour, routes, progress, check, resample = rules.vigour, rules.routes, rules.progress, rules.check, rules.resample
    fate = rules.fate

    @rule
    def look_around(state: Any, setup: Any, unit: int, ranking: Ranking) -> None:
        for other in range(setup.unit_count):
            ranking.remoteness[other] = remoteness(state, setup, unit, other)
        rank(ranking, setup, unit)

    @rule
    def watch_the_clock(state: Any, setup: Any) -> None:
        scratchpad = state.scratchpad
        scratchpad.round_steps = 0 if state.round > scratchpad.latest_round else scratchpad.round_steps + 1
        scratchpad.latest_round = max(scratchpad.latest_round, state.round)
        if state.round > setup.rounds:
            raise RuntimeError("the fight does not end: it has gone past the scenario's last round")
        if scratchpad.round_steps > 2 * TURN_STEP_LIMIT * (setup.unit_count + 1):
            raise RuntimeError("the fight does not end: turn follows turn, and the round never advances")
        if state.turn_steps >= 2 * TURN_STEP_LIMIT:
            raise RuntimeError("the fight does not end: one turn goes on for ever, even when the actor passes")
        if not 0 <= state.actor < setup.unit_count:
            raise RuntimeError("the fight goes on, but the actor is no unit")

    @rule
    def serve(request: int, state_address: int, setup_address: int, number: int, out: int) -> int:
        state: Any = state_at(state_address)
        setup: Any = setup_at(setup_address)
        scratchpad = state.scratchpad
        scratchpad.onlooking = False
        if request <= Request.SETTLE:
            if request == Request.RESTART:
                copy_bytes(state_address + POSITION_START, address_of(setup.opening), setup.position_bytes)
                state.generator, scratchpad.agent_generator = branch_seed(number, 0), branch_seed(number, 1)
                scratchpad.latest_round = 0
                zero_bytes(address_of(scratchpad.memory), MEMORY_BYTES)
                start(state, setup)
            playing = number if request == Request.STEP else -1
            while True:
                if playing >= 0:
                    state.turn_steps += 1
                    choice = scratchpad.menu[playing]
                    remember(state, setup, choice)
                    apply(state, setup, choice.verb, choice.target, choice.dice)
                scratchpad.choices = 0
                if state.outcome != Outcome.ONGOING:
                    break
                watch_the_clock(state, setup)
                look_around(state, setup, state.actor, scratchpad.ranking)
                legal(state, setup)
                number_choices(scratchpad, setup, setup.sides[state.actor])
                if scratchpad.choices == 0:
                    raise BadOffer("the mask is empty: no action is legal. Always offer one that passes")
                if state.turn_steps >= TURN_STEP_LIMIT:
                    state.cut_offs += state.turn_steps == TURN_STEP_LIMIT
                    playing = passing_choice(scratchpad, setup)
                elif scratchpad.choices == 1 and scratchpad.logged < LOG_LENGTH // 4:
                    playing = 0  # with a fuller log, the caller empties it first
                else:
                    break
        elif request <= Request.PLANES:
            if number != state.actor or scratchpad.choices == 0:
                scratchpad.onlooking = True
                if request != Request.MORE_FEATURES:
                    look_around(state, setup, number, scratchpad.onlooker)
            if request != Request.PLANES:
                zero_bytes(out, feature_bytes)
                features(state, setup, number, features_at(out))
            else:
                zero_bytes(out, 4 * plane_count * setup.board.height * setup.board.width)
                planes(state, setup, number, planes_at(out, plane_count, setup.board.height, setup.board.width))
        elif request == Request.FACTS:
            zero_bytes(address_of(scratchpad.facts), fact_bytes)
            facts(state, setup, facts_at(address_of(scratchpad.facts)))
        elif request == Request.WORTH:
            choice = scratchpad.menu[number]
            scratchpad.answer = worth(state, setup, choice.verb, choice.target, choice.dice)
        elif request == Request.VIGOUR:
            scratchpad.answer = vigour(state, setup, number)
        elif request == Request.ROUTES:
            routes(state, setup, number)
        elif request == Request.PROGRESS:
            scratchpad.answer = progress(state, setup, number)
        elif request == Request.FATE:
            scratchpad.answer = fate(state, setup, number)
        elif request == Request.CHECK:
            scratchpad.answer = check(state, setup)
        else:
            state.generator = branch_seed(number, 0)
            resample(state, setup, out)
        return 1

    return serve
