"""The grapple check, and whose turns it uses."""

from quintain.envs.authoring import MAX_ROUNDS, note, offer, rule
from quintain.envs.games.northern_realm.house_rules import DETAIL_LAYER, TACTICS_LAYER, Returns
from quintain.envs.games.northern_realm.rules.bonuses import roll_with
from quintain.envs.games.northern_realm.rules.status import is_foe_within, is_grappling, is_helpless
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Attribute, Event, Health, Roll, Verb


@rule
def offer_laying_hands(state: State, setup: Setup, unit: Unit) -> None:
    """Anybody can be grappled, by one foe at a time. The helpless can be injured at any Life."""
    for index in range(setup.unit_count):
        foe = state.units[index]
        if is_foe_within(setup, unit, foe, 1):
            if foe.health == Health.UP and not is_grappling(foe) and setup.house_rules.layer >= TACTICS_LAYER:
                offer(state, Verb.GRAPPLE, index)
            offer_injure(state, setup, foe)


@rule
def offer_injure(state: State, setup: Setup, foe: Unit) -> None:
    if is_helpless(setup, foe) and setup.house_rules.layer >= DETAIL_LAYER:
        offer(state, Verb.INJURE, foe.id)


@rule
def opposed_check(state: State, setup: Setup, initiator: Unit, target: Unit) -> int:
    """A d6 and Strength each. AC and wounds play no part. Returns the initiator's lead."""
    own = roll_with(state, setup, initiator, 1, Attribute.STRENGTH, Roll.GRAPPLE)
    other = roll_with(state, setup, target, 1, Attribute.STRENGTH, Roll.GRAPPLE)
    note(state, Event.CHECK, initiator.id, target.id, own, other)
    state.check.total = max(own, other)
    return own - other


@rule
def first_check(state: State, setup: Setup, initiator: Unit, target: Unit) -> None:
    """After the touch. Unless the initiator wins there is no grapple, and the target keeps its turn."""
    lead, rules = opposed_check(state, setup, initiator, target), setup.house_rules
    if lead > 0 or (rules.first_tie_holds if lead == 0 else rules.first_check_winner_acts):
        initiator.hold.foe, target.hold.foe, initiator.hold.initiator = target.id, initiator.id, True
        award(state, setup, initiator, target, lead)


@rule
def struggle(state: State, setup: Setup, initiator: Unit) -> None:
    """In later rounds there is no touch, and one check, on the initiator's turn."""
    target = state.units[initiator.hold.foe]
    award(state, setup, initiator, target, opposed_check(state, setup, initiator, target))


@rule
def award(state: State, setup: Setup, initiator: Unit, target: Unit, lead: int) -> None:
    """The winner gets a grapple action, which stands for both characters' turns. A tie gives none."""
    rules = setup.house_rules
    initiator.hold.checks = target.hold.checks = min(initiator.hold.checks + 1, MAX_ROUNDS)
    state.turn.over = True
    if lead == 0:
        if not rules.tie_pauses_choke:
            initiator.hold.choked = target.hold.choked = 0
        return
    winner = initiator if lead > 0 else target
    winner.hold.mouth_covered, winner.hold.choked = False, 0
    if lead > 0 or not rules.only_initiator_acts:
        state.check.winner = winner.id
        target.loses_turn = target.acted and rules.always_loses_turn
        target.immediate |= not target.acted and rules.immediate_returns == Returns.START_OF_TURN
        target.acted, target.due = True, False
