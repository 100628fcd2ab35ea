"""The Duelere. Parry is with the other reactions."""

from quintain.envs.authoring import NOBODY, can_see, note, offer, offer_dice, offered, place_of, rule, withdraw
from quintain.envs.games.trinakum.roles.training import Archetype, Grant
from quintain.envs.games.trinakum.rules.acting import begin_action
from quintain.envs.games.trinakum.rules.pool import attribute, has, spend_for_bonus, stacked, take_back
from quintain.envs.games.trinakum.rules.reach import ANY_KIND, can_attack, is_open_foe, reach_of, within
from quintain.envs.games.trinakum.rules.weapons import dice_against, offer_attacks, offer_with
from quintain.envs.games.trinakum.state import MOST_BONUS, MOST_DICE, Attack, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Kind, Phase, Roll, Verb

MOVES = (Feature.FLOURISH, Feature.PARRY, Feature.COUNTER, Feature.FEINT, Feature.TAUNT, Feature.DISARM, Feature.TRIP)
FEATURES = {Feature.DUELING_COMBINATIONS: 5, Feature.COUP_DE_GRACE: 9}
SECOND_COMBINATION_LEVEL = 7
DUELERE = Archetype(
    "duelere",
    lambda rules: Grant({Attribute.CUNNING: 2}, FEATURES, rules.duelere_wounds),
    raises=(Attribute.SPEED, Attribute.SENSE),
    moves=MOVES,
)


def moves_known(level: int) -> int:
    """One at each of levels 1, 3, 5 and 7, and the rest at 9."""
    return len(MOVES) if level >= 9 else (level + 1) // 2


@rule
def flourish(setup: Setup, unit: Unit) -> int:
    """CUNNING adds to a STRIKE."""
    return attribute(setup, unit, Attribute.CUNNING) if has(setup, unit, Feature.FLOURISH) else 0


@rule
def coup_de_grace(setup: Setup, unit: Unit) -> int:
    """One more Wound for each Move completed earlier in this turn."""
    if not has(setup, unit, Feature.COUP_DE_GRACE):
        return 0
    return unit.moves_completed // setup.house_rules.coup_de_grace_moves


@rule
def complete_move(setup: Setup, unit: Unit) -> None:
    unit.moves_completed = min(unit.moves_completed + 1, MOST_BONUS)
    most = 2 if setup.sheets[unit.id].level >= SECOND_COMBINATION_LEVEL else 1
    unit.may_combine = has(setup, unit, Feature.DUELING_COMBINATIONS) and unit.combinations < most


@rule
def complete_attack_moves(setup: Setup, attack: Attack, unit: Unit) -> None:
    """A Counter or a Flourish is complete when its attack ends, hit or miss."""
    flourished = attack.manner == Manner.STRIKE and has(setup, unit, Feature.FLOURISH)
    if attack.manner == Manner.COUNTER or (flourished and setup.house_rules.flourish_is_a_move):
        complete_move(setup, unit)


@rule
def offer_feint_and_taunt(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """Feint needs the target in range. Taunt needs it aware of the Duelere: in sight, and not being hidden from."""
    feints, taunts = has(setup, unit, Feature.FEINT), has(setup, unit, Feature.TAUNT)
    for index in range(setup.unit_count if feints or taunts else 0):
        foe = state.units[index]
        if is_open_foe(unit, foe):
            if feints and within(setup, unit.at, foe, reach_of(setup, unit, ANY_KIND)):
                offer_dice(state, Verb.FEINT, index, dice)
            if taunts and unit.hiding_from[index] == 0 and can_see(setup, unit.at, foe.at):
                offer_dice(state, Verb.TAUNT, index, dice)


@rule
def roll_cunning(state: State, setup: Setup, unit: Unit, dice: int, reason: int) -> int:
    if unit.id == state.turn.unit:
        begin_action(state, setup, unit)
    complete_move(setup, unit)
    return spend_for_bonus(state, setup, unit, dice, Attribute.CUNNING, reason)


@rule
def feint(state: State, setup: Setup, unit: Unit, target: Unit, dice: int) -> None:
    """Dice and CUNNING come off the target's Defenses for the Duelere's next STRIKE on it."""
    total = roll_cunning(state, setup, unit, dice, Roll.FEINT)
    unit.feinting[target.id] = stacked(setup, unit.feinting[target.id], total)
    note(state, Event.FEINT, unit.id, target.id, total)


@rule
def taunt(state: State, setup: Setup, unit: Unit, target: Unit, dice: int) -> None:
    """Dice and CUNNING come off the target's next attack."""
    total = roll_cunning(state, setup, unit, dice, Roll.TAUNT)
    unit.taunting[target.id] = stacked(setup, unit.taunting[target.id], total)
    note(state, Event.TAUNT, unit.id, target.id, total)


@rule
def can_trip_or_disarm(setup: Setup, attack: Attack, unit: Unit) -> bool:
    return attack.manner == Manner.STRIKE and (has(setup, unit, Feature.TRIP) or has(setup, unit, Feature.DISARM))


@rule
def offer_trip_and_disarm(state: State, setup: Setup, unit: Unit, target: Unit) -> None:
    """Each takes the place of all of a STRIKE's Wounds."""
    if has(setup, unit, Feature.TRIP):
        offer(state, Verb.TRIP)
    for hand in range(target.held_count if has(setup, unit, Feature.DISARM) else 0):
        gear = target.held[hand]
        if setup.gear[gear].kind != Kind.NONE and place_of(target.held, target.held_count, gear) == hand:
            offer(state, Verb.DISARM, gear)


@rule
def trip(state: State, setup: Setup, unit: Unit, target: Unit) -> None:
    target.prone = True
    note(state, Event.PRONE, target.id)
    complete_move(setup, unit)


@rule
def offer_counter(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """After a STRIKE on the Duelere fails, with any dice, if a weapon reaches the attacker."""
    if unit.may_counter != NOBODY:
        attacker = state.units[unit.may_counter]
        if can_attack(state, unit, attacker):
            offer_with(state, Verb.COUNTER, attacker, dice_against(setup, unit, attacker, Manner.COUNTER), dice)


@rule
def offer_follow_ups(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    """The die that was taken back goes at once on a STRIKE or another Move."""
    offer_attacks(state, setup, unit, Verb.STRIKE, Manner.STRIKE, reach_of(setup, unit, Kind.MELEE), dice)
    offer_feint_and_taunt(state, setup, unit, dice)
    offer_counter(state, setup, unit, dice)


@rule
def can_follow_up(state: State, setup: Setup, unit: Unit, dice: int) -> bool:
    mark = offered(state)
    offer_follow_ups(state, setup, unit, dice)
    return withdraw(state, setup, unit.side, mark)


@rule
def offer_opening(state: State, setup: Setup, unit: Unit, dice: int) -> None:
    offer_counter(state, setup, unit, dice)
    if unit.may_combine and can_follow_up(state, setup, unit, min(dice + 1, MOST_DICE)):
        offer(state, Verb.COMBINE)


@rule
def combine(state: State, setup: Setup, unit: Unit) -> None:
    """After a Move, one die that it spent comes back."""
    unit.combinations += 1
    unit.may_combine = False
    take_back(state, setup, unit, 1, 1)
    state.phase = Phase.COMBINATION
