"""The legal answers to the pending decision. Rules name units; the action table names slots, nearest first."""

from quintain.envs.engine.core import (
    MAX_CHOICES,
    MAX_DICE,
    MAX_VERBS,
    Aim,
    Choice,
    Core,
    CoreSetup,
    Ranking,
    Scratchpad,
)
from quintain.envs.engine.fields import BATTLE_UNITS, Array
from quintain.envs.engine.jit.compiling import rule

UNSEEN = -1


class BadOffer(IndexError):
    """Found only after `legal` has returned."""


@rule
def offer(state: Core, verb: int, target: int = 0, dice: int = 0) -> None:
    """Makes an action legal. Its target is a unit's id, a direction, or a place in a list, as its aim says."""
    scratchpad = state.scratchpad
    if scratchpad.choices == MAX_CHOICES:
        raise IndexError("more actions are legal than the menu holds")
    choice = scratchpad.menu[scratchpad.choices]
    choice.verb = verb
    choice.target = target
    choice.dice = dice
    scratchpad.choices += 1


@rule
def offer_dice(state: Core, verb: int, target: int, most: int) -> None:
    """Makes an action legal with any number of dice from one to `most`."""
    scratchpad = state.scratchpad
    first = scratchpad.choices
    if first + most > MAX_CHOICES:
        raise IndexError("more actions are legal than the menu holds")
    for spent in range(most):
        choice = scratchpad.menu[first + spent]
        choice.verb, choice.target, choice.dice = verb, target, spent + 1
    scratchpad.choices = first + max(most, 0)


@rule
def offer_each(state: Core, verb: int, targets: int) -> None:
    """Makes an action legal for each direction or thing whose bit is set in `targets`."""
    scratchpad = state.scratchpad
    target, count = 0, scratchpad.choices
    while targets >> target:
        if count == MAX_CHOICES:
            raise IndexError("more actions are legal than the menu holds")
        choice = scratchpad.menu[count]  # written even if it is not kept, which spares a branch that is hard to predict
        choice.verb, choice.target, choice.dice = verb, target, 0
        target, count = target + 1, count + ((targets >> target) & 1)
    scratchpad.choices = count


@rule
def allowed(setup: CoreSetup, side: int, verb: int) -> bool:
    """The engine drops banned actions from the menu. A rule asks only when it depends on a later action."""
    return not setup.verbs[verb].banned[side]


@rule
def is_permitted(setup: CoreSetup, side: int, choice: Choice) -> bool:
    if not setup.has_bans:
        return True
    things = setup.banned_things[side * MAX_VERBS + choice.verb]
    return allowed(setup, side, choice.verb) and not (things and (things >> choice.target) & 1)


@rule
def offered(state: Core) -> int:
    """How many actions have been offered so far."""
    return state.scratchpad.choices


@rule
def ranking_of(state: Core) -> Ranking:
    """The units that the actor knows of, nearest first. In an observation, those that its viewer knows of."""
    return state.scratchpad.onlooker if state.scratchpad.onlooking else state.scratchpad.ranking


@rule
def withdraw(state: Core, setup: CoreSetup, side: int, mark: int) -> bool:
    """Takes back what was offered since `offered` gave `mark`, and says whether any of it was allowed."""
    scratchpad = state.scratchpad
    last, scratchpad.choices = scratchpad.choices, mark
    for index in range(mark, last):
        if is_permitted(setup, side, scratchpad.menu[index]):
            return True
    return False


@rule
def action_key(verb: int, slot: int, dice: int) -> int:
    return (verb * BATTLE_UNITS + slot) * (MAX_DICE + 1) + dice


@rule
def number_choices(scratchpad: Scratchpad, setup: CoreSetup, side: int) -> None:
    """Drops banned choices, and finds the others in the action table."""
    if setup.has_bans:
        drop_banned(scratchpad, setup, side)
    for index in range(scratchpad.choices):
        choice = scratchpad.menu[index]
        verb, target, dice = choice.verb, choice.target, choice.dice
        if not (0 <= target < BATTLE_UNITS and 0 <= dice <= MAX_DICE):
            raise BadOffer("an action is offered with a target or dice that cannot be")
        aim = setup.verbs[verb].aim
        slot = slot_of(scratchpad.ranking, aim, target) if aim == Aim.FOE or aim == Aim.ALLY else target
        choice.action = setup.action_numbers[action_key(verb, slot, dice)]
        if choice.action < 0:
            raise BadOffer("an action is offered with a target or dice that its declaration does not allow")


@rule
def drop_banned(scratchpad: Scratchpad, setup: CoreSetup, side: int) -> None:
    kept = 0
    for index in range(scratchpad.choices):
        kept += is_permitted(setup, side, move_choice(scratchpad, index, kept))
    scratchpad.choices = kept


@rule
def move_choice(scratchpad: Scratchpad, index: int, place: int) -> Choice:
    source, choice = scratchpad.menu[index], scratchpad.menu[place]
    choice.verb, choice.target, choice.dice = source.verb, source.target, source.dice
    return choice


@rule
def slot_of(ranking: Ranking, aim: int, unit: int) -> int:
    slot = ranking.slot[unit]
    if aim == Aim.FOE and not (slot < ranking.foe_count and ranking.foes[slot] == unit):
        raise BadOffer("an action is offered against a unit that is no foe, is out, or is hidden, which leaks it")
    if aim == Aim.ALLY and not (slot < ranking.ally_count and ranking.allies[slot] == unit):
        raise BadOffer("an action is offered for a unit that is no ally, or is out")
    return slot


@rule
def rank(ranking: Ranking, setup: CoreSetup, unit: int) -> None:
    """Sorts the units by `ranking.remoteness`, leaving out the UNSEEN. Ties go in the scenario's order."""
    foes, allies = 0, 1
    ranking.allies[0] = unit
    ranking.slot[unit] = 0
    for other in range(setup.unit_count):
        if other != unit and ranking.remoteness[other] != UNSEEN:
            if setup.sides[other] == setup.sides[unit]:
                insert(ranking, ranking.allies, 1, allies, other)
                allies += 1
            else:
                insert(ranking, ranking.foes, 0, foes, other)
                foes += 1
    ranking.foe_count, ranking.ally_count = foes, allies


@rule
def insert(ranking: Ranking, units: Array[int], first: int, place: int, unit: int) -> None:
    while place > first and ranking.remoteness[units[place - 1]] > ranking.remoteness[unit]:
        units[place] = units[place - 1]
        ranking.slot[units[place]] = place
        place -= 1
    units[place] = unit
    ranking.slot[unit] = place


@rule
def find_action(scratchpad: Scratchpad, action: int) -> int:
    """An action's place in the menu, or -1 if it is illegal."""
    for index in range(scratchpad.choices):
        if scratchpad.menu[index].action == action:
            return index
    return -1


@rule
def passing_choice(scratchpad: Scratchpad, setup: CoreSetup) -> int:
    """The place of the choice that ends the turn or declines, or else of the first."""
    for index in range(scratchpad.choices):
        if setup.verbs[scratchpad.menu[index].verb].passes:
            return index
    return 0
