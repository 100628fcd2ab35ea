"""What a tactic's conditions can ask about. "The foe" is the nearest that is not hidden."""

from quintain.envs.authoring import Record, about, ranking_of, rule, walking_distance
from quintain.envs.games.triumvene.goals import has_errand, way_left
from quintain.envs.games.triumvene.rules.attacks import reaches
from quintain.envs.games.triumvene.rules.chain import turns_left
from quintain.envs.games.triumvene.rules.harm import injury_due
from quintain.envs.games.triumvene.rules.objectives import holder
from quintain.envs.games.triumvene.rules.status import is_ready
from quintain.envs.games.triumvene.rules.stealth import is_watched
from quintain.envs.games.triumvene.rules.terrain import is_hazard, terrain_at
from quintain.envs.games.triumvene.state import WEAPON_SLOTS, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Hit, Terrain

FAR = 99


class Facts(Record):
    errand: bool = about("your job is to get somewhere, and not to fight")
    time_to_spare: bool = about("you could finish your errand in time at half speed")
    turns_left: int = about("the number of turns left")
    round: int = about("the round")
    steps_left: int = about("your movement left")
    foe_in_reach: bool = about("one of your ready weapons can reach a foe")
    distance: int = about("the distance to the foe in spaces")
    foes: int = about("the number of foes that you know of")
    foe_luck: int = about("the foe's Luck")
    luck: int = about("your Luck")
    hurts: int = about("the number of your hurts")
    deadly: bool = about("the injury would put you out of the fight")
    hidden: bool = about("you are hidden")
    watched: bool = about("a foe can see your space")
    alerted: bool = about("the opposition is alerted")
    holder: bool = about("you have the item, or are the one to be protected")
    ward: bool = about("you are a ward of the party")
    loaded: bool = about("the weapon in your hand is ready")
    burning: bool = about("you are Burning")
    on_hazard: bool = about("you stand on a hazard")
    in_smoke: bool = about("you stand in Smoke")


@rule
def can_attack(state: State, setup: Setup, unit: Unit, foe: Unit) -> bool:
    for slot in range(WEAPON_SLOTS):
        if is_ready(setup, unit, slot):
            power = setup.powers[setup.sheets[unit.id].kit[slot]]
            if reaches(state, setup, power, unit.at, foe.at):
                return True
    return False


@rule
def is_deadly(setup: Setup, unit: Unit) -> bool:
    injury, rules = injury_due(setup, unit), setup.house_rules
    hurts = max(unit.hurts + 1, rules.hurts_to_cripple if injury == Hit.CRIPPLES else 0)
    return injury >= Hit.INCAPACITATES or (injury != Hit.NOTHING and hurts >= rules.hurts_to_incapacitate)


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, ranking = state.units[state.actor], ranking_of(state)
    tile, own_turn = terrain_at(state, setup, unit.at.x, unit.at.y), state.turn.unit == unit.id
    known.errand, known.turns_left, known.round = has_errand(state, setup, unit), turns_left(state, setup), state.round
    known.steps_left = state.turn.points * own_turn
    points = known.steps_left + setup.house_rules.movement * (known.turns_left - 1)
    known.time_to_spare = known.errand and 2 * way_left(state, setup, unit) <= points
    known.luck, known.hurts, known.deadly = unit.luck, unit.hurts, is_deadly(setup, unit)
    known.hidden, known.alerted = unit.hidden, state.alerted
    known.watched = is_watched(state, setup, unit.at, unit.side)
    known.holder, known.ward = holder(state, setup.encounters[state.encounter]) == unit.id, setup.sheets[unit.id].ward
    known.loaded, known.burning = is_ready(setup, unit, unit.wielded), unit.burning > 0
    known.on_hazard, known.in_smoke = is_hazard(tile), tile == Terrain.SMOKE
    known.foes, known.distance = ranking.foe_count, FAR
    for slot in range(ranking.foe_count):
        known.foe_in_reach = known.foe_in_reach or can_attack(state, setup, unit, state.units[ranking.foes[slot]])
    if ranking.foe_count:
        foe = state.units[ranking.foes[0]]
        known.distance, known.foe_luck = walking_distance(unit.at, foe.at), foe.luck
