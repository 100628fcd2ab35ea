"""Turns, rounds and the end of a fight. The source gives no order of play, so these are our rulings."""

from quintain.envs.authoring import MAX_UNITS, NOBODY, Outcome, give_turn, note, roll, rule
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.house_rules import Refill
from quintain.envs.games.trinakum.roles.wicce import end_blessings
from quintain.envs.games.trinakum.rules.acting import forget_free_actions
from quintain.envs.games.trinakum.rules.lulls import steps_to_better, wound_for_holding_back
from quintain.envs.games.trinakum.rules.moments import at_turn_start, end_spells_of
from quintain.envs.games.trinakum.rules.pool import refill
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.rules.stances import expire_stances
from quintain.envs.games.trinakum.state import MOST_DICE, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Health, Phase, Roll


@rule
def start(state: State, setup: Setup) -> None:
    """A random side starts, unless the scenario fixes the order."""
    if not setup.fixed_order:
        state.first_side = roll(state, 0, 1, 2, Roll.FIRST_TURN) - 1
    begin_turn(state, setup, state.units[setup.orders[state.first_side * MAX_UNITS]])
    state.actor = next_decider(state, setup)


@rule
def refill_at(state: State, setup: Setup, unit: Unit, moment: int) -> None:
    """A Downed unit's pool neither gains nor loses dice."""
    rules = setup.house_rules
    if rules.refill == moment and (unit.health == Health.UP or rules.downed_refill):
        refill(state, setup, unit, MOST_DICE)


@rule
def begin_turn(state: State, setup: Setup, unit: Unit) -> None:
    turn = state.turn
    turn.unit = unit.id
    give_turn(state, unit.id)
    turn.moves = turn.run = turn.last_step = turn.steps = turn.came_from.x = turn.came_from.y = turn.sprint_total = 0
    turn.sprint_multiplier, turn.extra_moves, turn.chance = 1, 0, Trigger.PASSIVE
    turn.attacked = turn.must_step = turn.just_moved = turn.running_blow_dealt = turn.picked_up = False
    turn.may_recover = unit.health == Health.DOWNED
    turn.steps_to_better = steps_to_better(state, setup, unit)
    forget_free_actions(state, setup)
    note(state, Event.TURN, unit.id, NOBODY, state.round)
    refill_at(state, setup, unit, Refill.START_OF_TURN)
    at_turn_start(state, setup, unit)


@rule
def end_turn(state: State, setup: Setup, unit: Unit) -> None:
    """The fight is drawn when the last round ends."""
    if wound_for_holding_back(state, setup, unit) and judge(state, setup) != Outcome.ONGOING:
        return
    refill_at(state, setup, unit, Refill.END_OF_TURN)
    end_blessings(unit)
    first, place = state.first_side * MAX_UNITS, 0
    while setup.orders[first + place] != unit.id:
        place += 1
    while True:
        place += 1
        if place == setup.unit_count:
            if state.round == setup.rounds:
                state.outcome = Outcome.DRAW
                return
            place = 0
            state.round += 1
        following = state.units[setup.orders[first + place]]
        end_spells_of(state, setup, following)
        expire_stances(state, setup, following)
        if on_the_field(following):
            begin_turn(state, setup, following)
            return


@rule
def still_fighting(setup: Setup, unit: Unit) -> bool:
    return on_the_field(unit) if setup.house_rules.fight_to_the_death else unit.health == Health.UP


@rule
def judge(state: State, setup: Setup) -> int:
    """A side loses when all its units are Downed, unconscious or dead. Summoned creatures do not count."""
    red = blue = False
    for index in range(setup.unit_count):
        unit = state.units[index]
        if still_fighting(setup, unit) and setup.sheets[index].summoner == NOBODY:
            red, blue = red or unit.side == 0, blue or unit.side == 1
    return Outcome.ONGOING if red and blue else Outcome.RED if red else Outcome.BLUE if blue else Outcome.DRAW


@rule
def next_decider(state: State, setup: Setup) -> int:
    """Between actions: free attacks, Counters, combinations (off turn first), Hoods, then the turn's own unit."""
    decider, urgency = state.turn.unit, 0
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.health != Health.UP:
            unit.may_counter, unit.may_combine, unit.may_ambush = NOBODY, False, False
            unit.free_attack_on, unit.free_dice = NOBODY, 0
        if unit.free_attack_on != NOBODY:
            state.phase = Phase.FREE_ATTACK
            return index
        combination = 2 + (index != state.turn.unit)
        claim = 4 if unit.may_counter != NOBODY else combination if unit.may_combine else 1 if unit.may_ambush else 0
        if claim > urgency:
            decider, urgency = index, claim
    state.phase = Phase.TURN if urgency == 0 else Phase.AMBUSH if urgency == 1 else Phase.OPENING
    if urgency == 0 and state.turn.chance != Trigger.PASSIVE:
        state.phase = Phase.CHANCE
    return decider
