"""Questions about a unit that many rules ask."""

from quintain.envs.authoring import NOBODY, NOTHING, conceal, note, rule
from quintain.envs.games.triumvene.state import KIT_SLOTS, Power, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, Health, Whereabouts


@rule
def on_the_map(unit: Unit) -> bool:
    return unit.whereabouts <= Whereabouts.BOUND


@rule
def stands(unit: Unit) -> bool:
    """It fills its space. Bodies do not."""
    return not unit.out


@rule
def is_active(unit: Unit) -> bool:
    """It takes turns, sees, and can be targeted."""
    return unit.whereabouts == Whereabouts.PRESENT and unit.health == Health.UP


@rule
def is_known_to(unit: Unit, side: int) -> bool:
    return unit.side == side or not unit.hidden


@rule
def is_on_duty(state: State, setup: Setup, unit: Unit) -> bool:
    """Until it is alerted, the opposition keeps to its posts and patrols."""
    return unit.side == OPPOSITION and not state.alerted and not setup.sheets[unit.id].rolls


@rule
def weapon_of(setup: Setup, unit: Unit) -> Power:
    return setup.powers[setup.sheets[unit.id].kit[unit.wielded]]


@rule
def slot_of(setup: Setup, unit: Unit, power: int) -> int:
    for slot in range(KIT_SLOTS):
        if setup.sheets[unit.id].kit[slot] == power:
            return slot
    return NOTHING


@rule
def is_ready(setup: Setup, unit: Unit, slot: int) -> bool:
    """It has ammunition left, and has recharged."""
    power = setup.sheets[unit.id].kit[slot]
    if power == NOTHING or unit.recharging[slot]:
        return False
    return setup.powers[power].uses == 0 or unit.used[slot] < setup.powers[power].uses


@rule
def tell(state: State, kind: int, unit: Unit, target: int, amount: int, against: int) -> None:
    """Logs an event. The other side is not told what a hidden unit does, but is told what is done to one."""
    note(state, kind, unit.id, target, amount, against)
    conceal(state, 1 - unit.side if unit.hidden else NOBODY)


@rule
def mention(state: State, kind: int, unit: Unit) -> None:
    tell(state, kind, unit, NOBODY, 0, 0)
