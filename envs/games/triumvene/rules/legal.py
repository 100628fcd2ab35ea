"""What the actor may do. Nothing here depends on a unit that its side cannot see."""

from quintain.envs.authoring import NOBODY, NOTHING, beside, occupant, offer, offered, ranking_of, rule, withdraw
from quintain.envs.games.triumvene.rules.attacks import can_stab, reaches
from quintain.envs.games.triumvene.rules.harm import injury_due
from quintain.envs.games.triumvene.rules.movement import stride
from quintain.envs.games.triumvene.rules.objectives import body_to_lift, can_free, can_take
from quintain.envs.games.triumvene.rules.status import is_known_to, is_ready, weapon_of
from quintain.envs.games.triumvene.rules.terrain import terrain_at
from quintain.envs.games.triumvene.rules.turns import awaiting
from quintain.envs.games.triumvene.state import KIT_SLOTS, MOST_POWERS, WEAPON_SLOTS, Power, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import STRAIGHT, Gait, Hit, Targets, Terrain, Verb


@rule
def legal(state: State, setup: Setup) -> None:
    unit, victim = state.units[state.actor], awaiting(state, setup)
    if victim != NOBODY and injury_due(setup, state.units[victim]) != Hit.NOTHING:
        offer(state, Verb.SUFFER)
        offer(state, Verb.SPEND_LUCK)
    elif victim != NOBODY:
        for direction in STRAIGHT:
            offer(state, Verb.HURL, direction)
    elif state.turn.manipulation != NOTHING:
        offer_targets(state, setup, unit, setup.powers[MOST_POWERS + state.turn.manipulation])
        if offered(state) == 0:  # only in a position that was written by hand
            offer(state, Verb.END)
    else:
        offer(state, Verb.END)
        offer_steps(state, setup, unit)
        offer_attacks(state, setup, unit)
        offer_kit(state, setup, unit)
        offer_errands(state, setup, unit)


@rule
def offer_steps(state: State, setup: Setup, unit: Unit) -> None:
    """A step must be affordable, and stealth is for a player's whole move."""
    turn = state.turn
    for direction in STRAIGHT:
        cost = stride(state, setup, unit, direction)[0]
        if cost <= turn.points and turn.gait != Gait.STEALTHY:
            offer(state, Verb.MOVE, direction)
        if 2 * cost <= turn.points and turn.gait != Gait.OPEN and setup.sheets[unit.id].rolls:
            offer(state, Verb.SNEAK, direction)
        x, y = beside(unit.at, direction)
        tile = terrain_at(state, setup, x, y)
        if tile == Terrain.DOOR:
            offer(state, Verb.OPEN, direction)
        elif tile == Terrain.OPEN_DOOR:
            other = occupant(state, setup, x, y)
            if other == NOBODY or not is_known_to(state.units[other], unit.side):
                offer(state, Verb.CLOSE, direction)


@rule
def offer_attacks(state: State, setup: Setup, unit: Unit) -> None:
    ranking = ranking_of(state)
    for slot in range(ranking.foe_count if is_ready(setup, unit, unit.wielded) else 0):
        foe = state.units[ranking.foes[slot]]
        if reaches(state, setup, weapon_of(setup, unit), unit.at, foe.at):
            offer(state, Verb.ATTACK, foe.id)
        if can_stab(setup, unit, unit.wielded, foe):
            offer(state, Verb.STAB, foe.id)


@rule
def offer_kit(state: State, setup: Setup, unit: Unit) -> None:
    kit = setup.sheets[unit.id].kit
    for slot in range(WEAPON_SLOTS):
        if slot != unit.wielded and not state.turn.switched and is_ready(setup, unit, slot):
            offer(state, Verb.WIELD, kit[slot])
    for slot in range(WEAPON_SLOTS, KIT_SLOTS):
        if is_ready(setup, unit, slot):
            mark = offered(state)
            offer_targets(state, setup, unit, setup.powers[kit[slot]])
            if withdraw(state, setup, unit.side, mark):
                offer(state, Verb.MANIPULATE, kit[slot] - MOST_POWERS)


@rule
def offer_targets(state: State, setup: Setup, unit: Unit, power: Power) -> None:
    ranking = ranking_of(state)
    for slot in range(0 if power.targets == Targets.ALLY else ranking.foe_count):
        if reaches(state, setup, power, unit.at, state.units[ranking.foes[slot]].at):
            offer(state, Verb.AIM, ranking.foes[slot])
    for slot in range(0 if power.targets == Targets.FOE else ranking.ally_count):
        ally = state.units[ranking.allies[slot]]
        needed = ally.hurts > 0 or ally.crippled or not power.heals
        if needed and reaches(state, setup, power, unit.at, ally.at):
            offer(state, Verb.AID, ally.id)


@rule
def offer_errands(state: State, setup: Setup, unit: Unit) -> None:
    if can_take(state, setup, unit):
        offer(state, Verb.TAKE)
    if can_free(state, setup, unit):
        offer(state, Verb.FREE)
    if body_to_lift(state, setup, unit) != NOBODY:
        offer(state, Verb.LIFT)
