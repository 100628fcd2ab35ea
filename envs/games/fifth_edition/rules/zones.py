"""Areas that last, such as a web, and what they do to those in them."""

from quintain.envs.authoring import NOBODY, beside, has, note, rule, step
from quintain.envs.games.fifth_edition.rules.areas import is_in_zone
from quintain.envs.games.fifth_edition.rules.effects import remove_zone
from quintain.envs.games.fifth_edition.rules.outcomes import affect, can_affect, roll_damage
from quintain.envs.games.fifth_edition.rules.status import has_trait
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Event, Moment, Tag, Trait

DIRECTIONS = 8
DIFFICULT, HALVED, HARMFUL = 1, 2, 4


@rule
def has_difficult_zone(state: State, setup: Setup) -> bool:
    for place in range(state.zone_count):
        zone = state.zones[place]
        if has(setup.sheets[zone.source].powers[zone.power].tags, Tag.DIFFICULT):
            return True
    return False


@rule
def hazards_at(state: State, setup: Setup, unit: Unit, x: int, y: int) -> int:
    """What the zones there would do to the unit, as a sum of DIFFICULT, HALVED and HARMFUL."""
    found = 0
    for place in range(state.zone_count):
        zone = state.zones[place]
        power = setup.sheets[zone.source].powers[zone.power]
        is_spared = has(power.tags, Tag.WEB) and has_trait(setup, unit, Trait.WEB_WALKER)
        if not is_spared and is_in_zone(state, setup, zone, unit, x, y):
            found |= DIFFICULT * has(power.tags, Tag.DIFFICULT) | HALVED * has(power.tags, Tag.HALVES_SPEED)
            found |= HARMFUL * (power.moments > 1 << Moment.APPEARS)
    return found


@rule
def meet_zones(state: State, setup: Setup, unit: Unit, moment: int, from_x: int, from_y: int) -> None:
    """At the start or the end of its turn, after a step from that place, or with ENTERS after a teleport from it."""
    for place in range(state.zone_count - 1, -1, -1):
        if place >= state.zone_count or unit.out:  # harm to a caster can end its zone
            continue
        zone = state.zones[place]
        source, power = state.units[zone.source], setup.sheets[zone.source].powers[zone.power]
        if not (can_affect(setup, power, unit) and is_in_zone(state, setup, zone, unit, unit.at.x, unit.at.y)):
            continue
        has_moved = moment == Moment.STEPS or moment == Moment.ENTERS
        enters = has_moved and has(power.moments, Moment.ENTERS) and not has(zone.touched, unit.id)
        enters = enters and (state.turn.unit == unit.id or not has(power.tags, Tag.WEB))
        enters = enters and not is_in_zone(state, setup, zone, unit, from_x, from_y)
        if enters or (moment != Moment.ENTERS and has(power.moments, moment)):
            zone.touched |= (1 if enters else 0) << unit.id
            affect(state, setup, source, zone.power, unit, roll_damage(state, source, power, zone.level), 0)


@rule
def age_zones(state: State, unit: Unit) -> None:
    """As that unit's turn starts."""
    for place in range(state.zone_count - 1, -1, -1):
        zone = state.zones[place]
        zone.touched, zone.rounds = 0, zone.rounds - (zone.source == unit.id)
        if zone.rounds <= 0:
            remove_zone(state, place)


@rule
def force_step(state: State, setup: Setup, unit: Unit, direction: int) -> bool:
    """It provokes nothing, and costs nothing."""
    x, y = unit.at.x, unit.at.y
    if unit.out or not step(state, setup, unit, direction):
        return False
    note(state, Event.PUSHED, unit.id, NOBODY, unit.at.x, unit.at.y)
    meet_zones(state, setup, unit, Moment.STEPS, x, y)
    return True


@rule
def direction_from(one: Unit, other: Unit) -> int:
    """The one of the eight that is nearest to the line between their centres."""
    across, down = (
        2 * (other.at.x - one.at.x) + other.span - one.span,
        2 * (other.at.y - one.at.y) + other.span - one.span,
    )
    best, best_lead = 0, -1e9
    for direction in range(DIRECTIONS):
        x, y = beside(one, direction)
        lead = ((x - one.at.x) * across + (y - one.at.y) * down) * (0.7071 if direction % 2 else 1.0)
        if lead > best_lead:
            best, best_lead = direction, lead
    return best


@rule
def push_away(state: State, setup: Setup, user: Unit, unit: Unit, squares: int) -> None:
    direction = direction_from(user, unit)
    for _ in range(squares):
        if not force_step(state, setup, unit, direction):
            break
