"""Initiative, and what happens as a turn starts and ends."""

from quintain.envs.authoring import (
    BATTLE_UNITS,
    NOBODY,
    NOTHING,
    Array,
    Outcome,
    Record,
    give_turn,
    has,
    note,
    note_bonus,
    per_unit,
    roll,
    rule,
    temporary,
    winner,
)
from quintain.envs.games.fifth_edition.rules.aftermath import settle
from quintain.envs.games.fifth_edition.rules.d20 import CLUMSY, roll_d20
from quintain.envs.games.fifth_edition.rules.effects import (
    count_rounds,
    cure,
    remove_effect,
    saves_against,
    set_conditions,
    still_holds,
    stop_concentrating,
)
from quintain.envs.games.fifth_edition.rules.harm import death_save, is_dying, regenerate
from quintain.envs.games.fifth_edition.rules.hiding import notice, reveal
from quintain.envs.games.fifth_edition.rules.hits import sting
from quintain.envs.games.fifth_edition.rules.movement import leave_shared_space
from quintain.envs.games.fifth_edition.rules.status import effect_from
from quintain.envs.games.fifth_edition.rules.zones import age_zones, meet_zones
from quintain.envs.games.fifth_edition.sheets import MOST_ATTACKS, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import (
    Ability,
    Bonus,
    Condition,
    Cost,
    Done,
    Ending,
    Event,
    Moment,
    Roll,
    Special,
)


class Scores(Record):
    totals: Array[int] = per_unit(most=BATTLE_UNITS)
    roll_offs: Array[int] = per_unit(most=BATTLE_UNITS)


new_scores = temporary(Scores)


@rule
def roll_initiative(state: State, setup: Setup) -> None:
    """A Dexterity check. Those who tie roll a d20, and if that ties too they go in the scenario's order."""
    scores = new_scores()
    for index in range(setup.unit_count):
        unit, sheet, leader = state.units[index], setup.sheets[index], leader_of(setup, index)
        if sheet.initiative or leader != index:
            scores.totals[index] = sheet.initiative or scores.totals[leader]
        else:
            natural = roll_d20(state, unit, -1 if unit.conditions & CLUMSY else 0, Roll.INITIATIVE)
            scores.totals[index] = natural + note_bonus(state, Bonus.DEXTERITY, sheet.modifiers[Ability.DEXTERITY])
        note(state, Event.INITIATIVE, index, NOBODY, scores.totals[index], 0)
    for index in range(setup.unit_count):
        leader, is_tied = leader_of(setup, index), False
        for other in range(setup.unit_count):
            is_tied |= scores.totals[other] == scores.totals[index] and leader_of(setup, other) != leader
        scores.roll_offs[index] = (
            scores.roll_offs[leader]
            if leader != index
            else roll(state, index, 1 if is_tied else 0, 20, Roll.INITIATIVE)
        )
    for index in range(setup.unit_count):
        own, state.units[index].order = 32 * scores.totals[index] + scores.roll_offs[index], 0
        for other in range(setup.unit_count):
            theirs = 32 * scores.totals[other] + scores.roll_offs[other]
            state.units[index].order += theirs > own or (theirs == own and other < index)


@rule
def leader_of(setup: Setup, index: int) -> int:
    return setup.sheets[index].group if setup.house_rules.group_initiative else index


@rule
def end_turn(state: State, setup: Setup, unit: Unit) -> None:
    leave_shared_space(state, setup, unit)
    meet_zones(state, setup, unit, Moment.ENDS, 0, 0)
    for place in range(-1 if unit.out else unit.effect_count - 1, -1, -1):
        effect = unit.effects[place]
        is_stiffening = has(effect.ends, Ending.STONE) and effect.rounds <= 1
        if (has(effect.ends, Ending.SAVE) or is_stiffening) and saves_against(state, setup, unit, effect, False):
            remove_effect(state, unit, place)
        elif is_stiffening:
            reveal(state, unit)
            set_conditions(state, unit, unit.conditions | 1 << Condition.PETRIFIED)
            unit.out, unit.height, unit.rallying = True, 0, False
    if has(unit.conditions, Condition.RAGING) and not unit.enraged:
        cure(state, unit, 1 << Condition.RAGING)
    unit.enraged = False
    count_rounds(state, setup, unit, True)
    state.turn.unit = NOBODY
    notice(state, setup, False)


@rule
def next_turn(state: State, setup: Setup, order: int) -> None:
    """Starts the turn of the first unit in the fight whose place is `order` or later."""
    while True:
        settle(state, setup)
        state.outcome = winner(state, setup)
        if state.outcome == Outcome.ONGOING and order == setup.unit_count:
            if state.round == setup.rounds:
                state.outcome = Outcome.DRAW
            else:
                state.round, order = state.round + 1, 0
        if state.outcome != Outcome.ONGOING:
            state.turn.unit = state.actor
            return
        for index in range(setup.unit_count):
            unit = state.units[index]
            if unit.order == order:
                count_rounds(state, setup, unit, False)
                age_zones(state, unit)
                if not unit.out:
                    start_turn(state, setup, unit)
                    return
                count_rounds(state, setup, unit, True)
        order += 1


@rule
def start_turn(state: State, setup: Setup, unit: Unit) -> None:
    turn, sheet = state.turn, setup.sheets[unit.id]
    give_turn(state, unit.id)
    turn.unit, turn.actions, turn.bonus_action, unit.reaction = unit.id, 1, True, True
    turn.hasted_action, turn.granted_against = has(unit.conditions, Condition.HASTED), NOBODY
    turn.moved = turn.dashes = turn.rush = turn.attacks = turn.granted = turn.done = turn.exposed = 0
    for slot in range(MOST_ATTACKS):
        turn.made[slot] = 0
    note(state, Event.TURN, unit.id, NOBODY, 0, 0)
    unit.weapon.rounds = max(0, unit.weapon.rounds - 1)
    if sheet.regeneration or unit.rallying:
        regenerate(state, setup, unit)
    if is_dying(unit):
        death_save(state, setup, unit)
    turn.began_at.x, turn.began_at.y, turn.last_free.x, turn.last_free.y = unit.at.x, unit.at.y, unit.at.x, unit.at.y
    for slot in range(sheet.power_count if unit.hp else 0):
        power = sheet.powers[slot]
        if (
            power.recharge
            and unit.uses[power.pool] == 0
            and roll(state, unit.id, 1, 6, Roll.RECHARGE) >= power.recharge
        ):
            unit.uses[power.pool] = 1
            note(state, Event.RECHARGE, unit.id, NOBODY, power.pool, 0)
        if has(unit.conditions, Condition.FRENZIED) and power.cost == Cost.ATTACK and power.is_melee:
            turn.granted |= 1 << slot
    for index in range(setup.unit_count if has(unit.conditions, Condition.GRAPPLED) else 0):
        if effect_from(unit, Condition.GRAPPLED, index) != NOTHING:
            sting(state, setup, unit, sheet.barbed_hide, state.units[index])
    meet_zones(state, setup, unit, Moment.STARTS, 0, 0)
    if unit.concentration != NOTHING and not still_holds(state, setup, unit):
        if sheet.powers[unit.concentration].special == Special.MOVING_MARK:
            turn.done |= 1 << Done.QUARRY_DOWN
        else:
            stop_concentrating(state, setup, unit)
