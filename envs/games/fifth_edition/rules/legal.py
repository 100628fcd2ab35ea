"""What the actor may choose, at each stage."""

from quintain.envs.authoring import NOBODY, NOTHING, allowed, has, offer, offer_each, offered, rule
from quintain.envs.games.fifth_edition.rules.actions import bond_of, offer_actions, offer_posture
from quintain.envs.games.fifth_edition.rules.economy import can_pay, is_on_bonus_action, may_cast
from quintain.envs.games.fifth_edition.rules.movement import (
    is_sharing,
    offer_flight,
    offer_opportunity_attacks,
    open_steps,
)
from quintain.envs.games.fifth_edition.rules.reactions import offer_levels, offer_reactions, offer_smites
from quintain.envs.games.fifth_edition.rules.speed import movement_left, speed_of
from quintain.envs.games.fifth_edition.rules.status import IDLE, is_able
from quintain.envs.games.fifth_edition.rules.targets import can_be_next, can_repeat, has_target, shifts_open
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Cost, Special, Stage, Verb, Whom


@rule
def legal(state: State, setup: Setup) -> None:
    unit = state.units[state.actor]
    if state.stage == Stage.ACTING:
        offer_turn(state, setup, unit)
        return
    offer_answers(state, setup, unit)
    is_bound = state.stage == Stage.PLACING or (state.stage == Stage.TARGETING and state.deed.struck == 0)
    if not (is_bound and offered(state) and may_aim(state, setup, unit)):
        offer(state, Verb.DECLINE, 0, 0)


@rule
def may_aim(state: State, setup: Setup, unit: Unit) -> bool:
    """No ban could leave it with nothing to choose."""
    can_place = allowed(setup, unit.side, Verb.CENTRE) and allowed(setup, unit.side, Verb.SHIFT)
    can_pick = allowed(setup, unit.side, Verb.TARGET) and allowed(setup, unit.side, Verb.CHOOSE)
    return can_place if state.stage == Stage.PLACING else can_pick


@rule
def offer_answers(state: State, setup: Setup, unit: Unit) -> None:
    """All but declining, at any stage but the acting one."""
    stage, deed = state.stage, state.deed
    if stage == Stage.PROVOKING:
        offer_opportunity_attacks(state, setup, unit)
    elif stage == Stage.COUNTERING or stage == Stage.DEFENDING:
        offer_reactions(state, setup, unit)
    elif stage == Stage.SMITING:
        offer_smites(state, setup, unit)
    elif stage == Stage.TARGETING:
        verb = Verb.TARGET if setup.sheets[unit.id].powers[deed.power].whom == Whom.FOE else Verb.CHOOSE
        for index in range(setup.unit_count):
            if can_be_next(state, setup, state.units[index]):
                offer(state, verb, index, 0)
    elif stage == Stage.PLACING:
        power = setup.sheets[unit.id].powers[deed.power]
        if power.special != Special.TELEPORT:
            offer(state, Verb.CENTRE, 0, 0)
        target = unit if deed.target == NOBODY else state.units[deed.target]
        offer_each(state, Verb.SHIFT, shifts_open(state, setup, unit, power, target))


@rule
def offer_turn(state: State, setup: Setup, unit: Unit) -> None:
    if unit.out or unit.hp == 0 or unit.conditions & IDLE:
        offer(state, Verb.END, 0, 0)
        return
    steps = open_steps(state, setup, unit)
    offer_each(state, Verb.MOVE, steps)
    if has(unit.conditions, Condition.TURNED):
        offer_fleeing(state, setup, unit, steps if allowed(setup, unit.side, Verb.MOVE) else 0)
        return
    offer(state, Verb.END, 0, 0)
    if is_sharing(state, setup, unit):
        return
    offer_posture(state, setup, unit)
    offer_flight(state, setup, unit)
    if is_able(unit):
        offer_powers(state, setup, unit)
        offer_actions(state, setup, unit)


@rule
def offer_fleeing(state: State, setup: Setup, unit: Unit, steps: int) -> None:
    """The turned must run, and then dash. If they are held they can try to escape, and if cornered, dodge."""
    speed = speed_of(state, setup, unit)
    has_action = state.turn.actions > 0 and is_able(unit)
    if has(unit.conditions, Condition.PRONE):
        offer_posture(state, setup, unit)
    if steps:
        return
    if has_action and speed and movement_left(state, setup, speed) <= 0 and allowed(setup, unit.side, Verb.DASH):
        offer(state, Verb.DASH, 0, 0)
        return
    offer(state, Verb.END, 0, 0)
    if has_action:
        offer(state, Verb.DODGE if bond_of(unit) == NOTHING else Verb.ESCAPE, 0, 0)


@rule
def offer_powers(state: State, setup: Setup, unit: Unit) -> None:
    sheet, turn = setup.sheets[unit.id], state.turn
    for slot in range(sheet.power_count):
        power = sheet.powers[slot]
        if power.cost == Cost.REACTION or not can_pay(state, setup, unit, slot):
            continue
        if (
            power.uses_slot
            and can_repeat(state, setup, unit, slot)
            and has_target(state, setup, unit, slot, NOBODY, True)
        ):
            offer(state, Verb.CAST, power.thing, 0)
        if power.verb == Verb.CAST and not may_cast(state, unit, power):
            continue
        only = turn.granted_against if slot < sheet.attack_count and is_on_bonus_action(turn, sheet, slot) else NOBODY
        if has_target(state, setup, unit, slot, only, False):
            offer_levels(state, unit, power)
