"""What the actor may do."""

from quintain.envs.authoring import offer, offer_dice, rule
from quintain.envs.games.northern_realm.rules.attacks import offer_against_foes_in_reach
from quintain.envs.games.northern_realm.rules.grapple import offer_laying_hands
from quintain.envs.games.northern_realm.rules.harm import offer_injuries
from quintain.envs.games.northern_realm.rules.holds import offer_holds
from quintain.envs.games.northern_realm.rules.movement import offer_movement
from quintain.envs.games.northern_realm.rules.spells import offer_spells, offer_targets
from quintain.envs.games.northern_realm.rules.status import can_react, is_grappling
from quintain.envs.games.northern_realm.rules.weapons import offer_pick_up, offer_weapons, sheathed_by
from quintain.envs.games.northern_realm.state import MOST_SPELL_DICE, Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Phase, Verb


@rule
def legal(state: State, setup: Setup) -> None:
    unit, phase = state.units[state.actor], state.phase
    if phase == Phase.TURN:
        offer_turn(state, setup, unit)
    elif phase == Phase.AIMING:
        offer_targets(state, setup, unit)
    elif phase == Phase.INJURY:
        offer_injuries(state, setup)
    else:
        offer(state, Verb.DECLINE)
        if phase == Phase.BOOST:
            offer(state, Verb.BOOST)
        elif phase == Phase.INTERLUDE:
            offer_draw_and_quicken(state, setup, unit)
        elif phase == Phase.ATTACKED:
            offer(state, Verb.PARRY)
        elif phase == Phase.TOUCHED:
            offer(state, Verb.FREE_ATTACK)
        elif phase == Phase.COUNTER:
            offer_dice(state, Verb.COUNTER, 0, min(unit.points, MOST_SPELL_DICE))
        else:
            offer_holds(state, setup, unit)


@rule
def offer_turn(state: State, setup: Setup, unit: Unit) -> None:
    """An Action, a Movement and an Immediate Action. In a grapple, only the check."""
    if is_grappling(unit):
        offer(state, Verb.STRUGGLE)
        return
    offer(state, Verb.END)
    offer_movement(state, setup, unit)
    if not state.turn.action_used:
        offer(state, Verb.RUN)
        offer_against_foes_in_reach(state, setup, unit, Verb.ATTACK)
        offer_spells(state, setup, unit, Verb.CAST)
        offer_weapons(state, setup, unit, Verb.READY, sheathed_by(unit))
        offer_pick_up(state, setup, unit)
        offer_laying_hands(state, setup, unit)
    if can_react(setup, unit):
        offer_draw_and_quicken(state, setup, unit)
        if not state.turn.action_used:
            offer_against_foes_in_reach(state, setup, unit, Verb.FEINT)


@rule
def offer_draw_and_quicken(state: State, setup: Setup, unit: Unit) -> None:
    offer_weapons(state, setup, unit, Verb.DRAW, sheathed_by(unit))
    offer_spells(state, setup, unit, Verb.QUICKEN)
