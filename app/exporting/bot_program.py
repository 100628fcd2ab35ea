"""The bots and the odds, as the functions that `runtime/rules.zig` calls. They serve every game."""

import math

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.advice import Seat, advise, highest_of, judgement
from quintain.agents.arena.kernel import Lineup, Method, choose
from quintain.agents.arena.players import MIND_FLOATS, WORK_WIDTH
from quintain.agents.chances import SIGNS, chance_by_play, chance_by_signs
from quintain.agents.manners import hold_back, second_thoughts
from quintain.agents.policies.kernel import WORKING_ROWS
from quintain.agents.purpose import with_purpose
from quintain.agents.search.lookahead_kernel import look_ahead, new_trials, trial_merits
from quintain.agents.search.searcher import FIRST_STRETCH, prefer_by_merit
from quintain.agents.search.searches import seed_for_search
from quintain.agents.search.tree_kernel import new_tree, simulate, tree_merits
from quintain.agents.tactics.tactic import ROW_LENGTH
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.calls import core_at, is_over, restart, setup_of, step
from quintain.envs.engine.core import Core
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.fields import Record, long
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.exporting import Program
from quintain.envs.engine.jit.hosting import array_at, seconds_now, zeros
from quintain.envs.engine.jit.primitives import address_of, reader
from quintain.envs.fights.odds_kernel import EXACT, OUTCOMES, WAYS
from quintain.envs.fights.odds_method import count_outcomes

LAPSE, SHARPNESS, SECONDS, LEAD_WEIGHT, CHANCE = range(5)  # the places in a bot's `reals`


class Bot(Record):
    weights: int = long("An address, as are the next three.")
    critic: int = long()
    lines: int = long("Of `plain`.")
    reals: int = long()
    weight_bytes: int = long()
    critic_bytes: int = long()
    line_bytes: int = long()
    method: int = long()
    width: int = long()
    simulations: int = long("0 if it does not search.")
    is_level: bool
    presses: bool
    has_chance: bool


class Outcomes(Record):
    """The first five are the addresses of a Ledger's arrays."""

    ways: int = long()
    told: int = long()
    lowest: int = long()
    highest: int = long()
    positions: int = long()
    all_ways: int = long()
    count: int = long()
    exact: bool


bot_at, outcomes_at = reader(Bot), reader(Outcomes)


def decide(address: int, bot_address: int, barred_address: int, shunned: int, out: int) -> int:
    """As `Level.advise` does, or for any other bot `CompiledAdvisor.advise`."""
    state, bot = core_at(address), bot_at(bot_address)
    shape, seat = (state.scratchpad.choices,), seat_of(state, bot)
    barred, preferences = array_at(shape, np.bool_, barred_address), array_at(shape, np.float32, out)
    if not bot.is_level:
        return advise(state, seat, barred, preferences)
    attacks = hold_back(state, barred, array_at(shape, np.bool_, shunned))
    if bot.simulations:
        choice = search(state, bot, seat, barred, preferences)
    else:
        choice = with_purpose(state, seat, barred, preferences)
    plain = lineup_of(state, bot, Method.TACTIC)
    return second_thoughts(state, plain, barred, attacks, choice, reals_of(bot)[LAPSE], bot.presses)


@rule
def search(root: Core, bot: Bot, seat: Seat, barred: Flags, preferences: Floats) -> int:
    """As `Searcher.advise` does."""
    choice, allowed, seconds = highest_of(preferences, barred), 0, reals_of(bot)[SECONDS]
    for place in range(len(barred)):
        allowed, preferences[place] = allowed + (not barred[place]), not barred[place]
    if allowed == 1:
        return choice
    deadline, seed = seconds_now() + seconds if seconds else math.inf, seed_for_search(root)
    scratch, logits = zeros((setup_of(root).state_bytes,), np.uint8).ctypes.data, zeros((len(barred),), np.float32)
    if bot.method == Method.ENTITIES:
        judgement(root, seat, logits)
        trials = new_trials(logits, barred, bot.simulations, reals_of(bot)[LEAD_WEIGHT])
        for done in range(bot.simulations):
            choice = look_ahead(address_of(root), scratch, seat.lineup, trials, seed, 1)
            if is_late(done, deadline):
                break
        prefer_by_merit(trial_merits(trials), choice, barred, preferences)
    else:
        tree = new_tree(setup_of(root), barred, bot.simulations, seat.critic, False)
        for done in range(bot.simulations):
            choice = simulate(address_of(root), scratch, seat.lineup, tree, seed, 1)
            if is_late(done, deadline):
                break
        prefer_by_merit(tree_merits(tree), choice, barred, preferences)
    return choice


@rule
def is_late(done: int, deadline: float) -> bool:
    return deadline < math.inf and done >= FIRST_STRETCH and seconds_now() > deadline


def chance(address: int, bot_address: int, out: int) -> int:
    state, bot, result = core_at(address), bot_at(bot_address), array_at((1,), np.float64, out)
    if bot.has_chance:
        result[0] = chance_by_signs(state, seat_of(state, bot), reals_of(bot)[CHANCE:])
    else:
        result[0] = chance_by_play(state, lineup_of(state, bot, Method.TACTIC))
    return 0


def race(address: int, bot_address: int, fights: int) -> int:
    state, decisions = core_at(address), 0
    setup, lineup = setup_of(state), seat_of(state, bot_at(bot_address)).lineup
    for fight in range(fights):
        restart(state, setup, branch_seed(0, fight))
        while not is_over(state):
            step(state, setup, choose(state, setup, lineup, 0))
            decisions += 1
    return decisions


def odds(address: int, shown: int, place: int, names_a_thing: int, events: int, out: int) -> int:
    ledger = count_outcomes(core_at(address), core_at(shown), place, array_at((events,), np.bool_, names_a_thing))
    found = outcomes_at(out)
    found.ways, found.told, found.positions = (
        ledger.ways.ctypes.data,
        ledger.told.ctypes.data,
        ledger.positions.ctypes.data,
    )
    found.lowest, found.highest = ledger.lowest.ctypes.data, ledger.highest.ctypes.data
    found.all_ways, found.count, found.exact = ledger.counts[WAYS], ledger.counts[OUTCOMES], ledger.counts[EXACT] != 0
    return 0


@rule
def seat_of(state: Core, bot: Bot) -> Seat:
    critic = array_at((bot.critic_bytes // 4,), np.float32, bot.critic)
    return Seat(lineup_of(state, bot, bot.method), critic, reals_of(bot)[SHARPNESS])


@rule
def lineup_of(state: Core, bot: Bot, method: int) -> Lineup:
    """The one player twice over, since a search expects its foe to play as its guide does."""
    players, lines = (
        zeros((2, 3), np.int64),
        array_at((bot.line_bytes // 8 // ROW_LENGTH, ROW_LENGTH), np.int64, bot.lines),
    )
    for row in range(len(players)):
        players[row, 0], players[row, 2] = method, len(lines) if method == Method.TACTIC else bot.width
    work = zeros((WORKING_ROWS, max(WORK_WIDTH, setup_of(state).feature_count)), np.float32)
    mind = zeros((MIND_FLOATS if method == Method.ENTITIES else 0,), np.float32)
    return Lineup(players, lines, array_at((bot.weight_bytes // 4,), np.float32, bot.weights), work, mind)


@rule
def reals_of(bot: Bot) -> NDArray[np.float64]:
    return array_at((CHANCE + SIGNS,), np.float64, bot.reals)


BOTS = Program(
    "bots",
    {"bot_decide": decide, "bot_chance": chance, "bot_race": race, "fight_odds": odds, "seed_branch": branch_seed},
)
