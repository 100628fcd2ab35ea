"""What a tactic's conditions can ask about. "The foe" is the one being grappled, or else the nearest."""

from quintain.envs.authoring import NOTHING, Record, about, distance, ranking_of, rule, touches
from quintain.envs.games.northern_realm.appraisal import attack_worth, life_left, progress
from quintain.envs.games.northern_realm.rules.attacks import has_free_attack
from quintain.envs.games.northern_realm.rules.status import (
    armour_class,
    attribute,
    has_immediate,
    initiative,
    is_foe_within,
    is_grappling,
    weapon_reach,
)
from quintain.envs.games.northern_realm.state import Setup, State
from quintain.envs.games.northern_realm.vocabulary import Attribute


class Facts(Record):
    foe_in_reach: bool = about("a foe is next to you, or where your weapon can hurt it")
    distance: int = about("the distance to the foe in squares")
    life: int = about("your Life")
    foe_life: int = about("the foe's Life")
    wounds: int = about("the number of your wounds")
    foe_ac: int = about("the foe's AC")
    points: int = about("the number of your spell points")
    ahead: bool = about("your side is ahead on Life")
    round: int = about("the round")
    acted: bool = about("you have taken this turn's Action")
    steps_left: int = about("the number of squares that you may still move")
    armed: bool = about("you have a weapon in hand")
    foe_armed: bool = about("the foe has a weapon in hand")
    immediate: bool = about("you have your Immediate Action")
    foe_immediate: bool = about("the foe has its Immediate Action")
    foe_open: bool = about("the foe could make no free attack")
    foe_has_acted: bool = about("the foe has had this round's turn")
    initiative_lead: int = about("your lead over the foe in Initiative")
    strength_lead: int = about("your lead over the foe in Strength")
    grappling: bool = about("you are grappling")
    foe_pinned: bool = about("the foe is pinned")
    foe_prone: bool = about("the foe is prone")


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, ranking, turn = state.units[state.actor], ranking_of(state), state.turn
    known.life, known.wounds, known.points, known.round = life_left(unit), unit.wounds, unit.points, state.round
    known.ahead = progress(state, setup, unit.side) > progress(state, setup, 1 - unit.side)
    known.acted, known.steps_left = turn.unit == unit.id and turn.action_used, turn.steps_left * (turn.unit == unit.id)
    known.armed, known.immediate, known.grappling = unit.wielded != NOTHING, has_immediate(unit), is_grappling(unit)
    for slot in range(ranking.foe_count):
        foe = state.units[ranking.foes[slot]]
        in_reach = is_foe_within(setup, unit, foe, weapon_reach(setup, unit))
        in_range = in_reach and attack_worth(state, setup, unit, foe) > 0
        known.foe_in_reach |= in_range or (touches(setup, unit, foe) and life_left(foe) > 0)
    if ranking.foe_count:
        foe = state.units[unit.hold.foe if is_grappling(unit) else ranking.foes[0]]
        known.distance, known.foe_life = distance(unit.at, foe.at), life_left(foe)
        known.foe_ac = armour_class(state, setup, foe)
        known.foe_armed, known.foe_immediate = foe.wielded != NOTHING, has_immediate(foe)
        known.foe_open, known.foe_has_acted = not has_free_attack(state, setup, foe), foe.acted
        known.initiative_lead = initiative(setup, unit) - initiative(setup, foe)
        known.strength_lead = attribute(setup, unit, Attribute.STRENGTH) - attribute(setup, foe, Attribute.STRENGTH)
        known.foe_pinned, known.foe_prone = foe.hold.pinned, foe.prone
