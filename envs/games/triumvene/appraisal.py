"""What agents may ask about a position: who is nearest, what an attack is worth, and where the hidden might be."""

from quintain.envs.authoring import (
    MAX_SPAN,
    NOBODY,
    UNSEEN,
    allowed,
    occupant,
    ranking_of,
    roll,
    rule,
    walking_distance,
)
from quintain.envs.games.triumvene.rules.attacks import can_stab, is_in_blast, reaches
from quintain.envs.games.triumvene.rules.checks import attack_edge, chance, defence_edge, is_ranged
from quintain.envs.games.triumvene.rules.movement import place_near
from quintain.envs.games.triumvene.rules.objectives import holder
from quintain.envs.games.triumvene.rules.status import is_active, is_known_to, is_ready, slot_of, weapon_of
from quintain.envs.games.triumvene.rules.terrain import is_solid, line_between, terrain_at
from quintain.envs.games.triumvene.state import Power, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Gait, Hit, Roll, Stage, Verb, Whereabouts

EFFECT_WORTH = 0.1  # of putting a unit out of the fight
GUESSES = 40


@rule
def remoteness(state: State, setup: Setup, viewer: int, other: int) -> int:
    unit = state.units[other]
    if not (is_active(unit) and is_known_to(unit, state.units[viewer].side)):
        return UNSEEN
    return walking_distance(state.units[viewer].at, unit.at)


@rule
def harm_expected(state: State, setup: Setup, unit: Unit, victim: Unit, power: Power) -> float:
    """As a share of putting the victim out. Whoever holds what the fight is about counts double."""
    sheet, rules = setup.sheets[victim.id], setup.house_rules
    hurts = max(1, rules.hurts_to_cripple - victim.hurts) if power.hit == Hit.CRIPPLES else min(power.hit, 1)
    harm = 1.0 if power.hit >= Hit.INCAPACITATES else min(1.0, hurts / (rules.hurts_to_incapacitate - victim.hurts))
    harm = harm / (1 + victim.luck) + EFFECT_WORTH * (power.effects != 0)
    if sheet.rolls:
        line = line_between(state, setup, unit.at, victim.at)
        harm *= 1 - chance(setup, sheet.defence, defence_edge(setup, victim, unit, line, is_ranged(power)))
    return harm * (2 if victim.id == holder(state, setup.encounters[state.encounter]) else 1)


@rule
def attack_worth(state: State, setup: Setup, unit: Unit, foe: Unit, power: Power) -> float:
    sheet, total = setup.sheets[unit.id], harm_expected(state, setup, unit, foe, power)
    for index in range(setup.unit_count if power.blast else 0):
        other = state.units[index]
        if index != foe.id and is_known_to(other, unit.side) and is_in_blast(state, setup, power, foe.at, other):
            total += harm_expected(state, setup, unit, other, power) * (-2 if other.side == unit.side else 1)
    if sheet.rolls:
        total *= chance(setup, sheet.attack, attack_edge(setup, unit, foe, line_between(state, setup, unit.at, foe.at)))
    return total


@rule
def weapon_worth(state: State, setup: Setup, unit: Unit, slot: int) -> float:
    """The best that the actor could do with it from here."""
    ranking, best = ranking_of(state), 0.0
    for place in range(ranking.foe_count if is_ready(setup, unit, slot) else 0):
        foe, power = state.units[ranking.foes[place]], setup.powers[setup.sheets[unit.id].kit[slot]]
        if can_stab(setup, unit, slot, foe) and allowed(setup, unit.side, Verb.STAB):
            return 1.0
        if reaches(state, setup, power, unit.at, foe.at):
            best = max(best, attack_worth(state, setup, unit, foe, power))
    return best


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    unit = state.units[state.actor]
    if verb == Verb.ATTACK:
        return attack_worth(state, setup, unit, state.units[target], weapon_of(setup, unit))
    if verb == Verb.WIELD:
        drawn = weapon_worth(state, setup, unit, slot_of(setup, unit, target))
        return drawn - weapon_worth(state, setup, unit, unit.wielded)
    return 1.0 if verb == Verb.STAB or verb == Verb.AIM or verb == Verb.AID else 0.0


@rule
def scatter(state: State, setup: Setup, side: int) -> None:
    """Puts each hidden foe on a free space that it could have got to since it was last seen."""
    for index in range(setup.unit_count):
        if not is_known_to(state.units[index], side):
            state.units[index].whereabouts = Whereabouts.WAITING
    for index in range(setup.unit_count):
        unit = state.units[index]
        if not is_known_to(unit, side):
            guess_place(state, setup, unit)
            unit.whereabouts, unit.facing, unit.stealthy, unit.wielded = Whereabouts.PRESENT, 0, True, 0
            if state.turn.unit == index:
                forget_turn(state, setup)


@rule
def guess_place(state: State, setup: Setup, unit: Unit) -> None:
    reach = min(setup.house_rules.movement * (unit.turns_hidden + 1), 2 * MAX_SPAN)
    for _ in range(GUESSES):
        unit.at.x = roll(state, unit.id, 1, setup.board.width, Roll.STEALTH) - 1
        unit.at.y = roll(state, unit.id, 1, setup.board.height, Roll.STEALTH) - 1
        free = occupant(state, setup, unit.at.x, unit.at.y) == NOBODY
        near = walking_distance(unit.at, unit.last_seen) <= reach
        if free and near and not is_solid(terrain_at(state, setup, unit.at.x, unit.at.y)):
            return
    place_near(state, setup, unit, unit.last_seen.x, unit.last_seen.y)


@rule
def forget_turn(state: State, setup: Setup) -> None:
    turn = state.turn
    turn.points, turn.gait, turn.stage = setup.house_rules.movement, Gait.STILL, Stage.UNDER_WAY
    turn.switched, turn.checked, state.turn_steps = False, False, 0
    for index in range(setup.unit_count):
        state.units[index].has_looked = False
