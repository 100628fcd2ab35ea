"""Hiding, lookouts and the alarm."""

from quintain.envs.authoring import NOBODY, Space, note, rule
from quintain.envs.games.triumvene.house_rules import StealthChecks
from quintain.envs.games.triumvene.rules.checks import check, common_edge
from quintain.envs.games.triumvene.rules.status import is_active, is_known_to, mention, tell
from quintain.envs.games.triumvene.rules.terrain import WEAK, can_see, line_between
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import PARTY, Event, Roll


@rule
def raise_alarm(state: State) -> None:
    if not state.alerted:
        state.alerted = True
        note(state, Event.ALARM, NOBODY)


@rule
def reveal(state: State, unit: Unit) -> None:
    if unit.hidden:
        unit.hidden = unit.stealthy = False
        tell(state, Event.REVEAL, unit, NOBODY, unit.at.x, unit.at.y)


@rule
def is_watched(state: State, setup: Setup, space: Space, side: int) -> bool:
    """A foe whom the side knows of can see the space."""
    for index in range(setup.unit_count):
        foe = state.units[index]
        if foe.side != side and is_active(foe) and is_known_to(foe, side) and can_see(state, setup, foe.at, space):
            return True
    return False


@rule
def is_searching(state: State, setup: Setup, unit: Unit) -> bool:
    """Lookouts always are, and everybody is once there is an alarm."""
    return state.alerted or setup.sheets[unit.id].lookout


@rule
def can_slip_away(state: State, setup: Setup, unit: Unit) -> bool:
    """An unseen route starts where no foe is watching. Nobody hides while an effect eats at them."""
    return not (unit.acid or unit.burning or unit.frozen or is_watched(state, setup, unit.at, unit.side))


@rule
def hide(state: State, unit: Unit) -> None:
    mention(state, Event.HIDE, unit)
    unit.hidden = unit.was_seen = True
    unit.last_seen.x, unit.last_seen.y, unit.turns_hidden = unit.at.x, unit.at.y, 0


@rule
def pass_lookouts(state: State, setup: Setup, unit: Unit, stepped: bool) -> None:
    """In sight of somebody who is searching, a sneak makes a Defence check, and failure reveals it."""
    turn, how_often = state.turn, setup.house_rules.stealth_checks
    due = not turn.checked or (stepped and how_often == StealthChecks.TILE)
    for index in range(setup.unit_count):
        foe = state.units[index]
        if how_often == StealthChecks.LOOKOUT:
            due = not foe.has_looked
        if due and unit.hidden and foe.side != unit.side and is_active(foe) and is_searching(state, setup, foe):
            line = WEAK if foe.hidden else line_between(state, setup, foe.at, unit.at)
            if line < WEAK:
                turn.checked, foe.has_looked, due = True, True, False
                edge = common_edge(setup, unit, foe, line)
                if not check(state, setup, unit, setup.sheets[unit.id].defence, edge, Roll.STEALTH):
                    reveal(state, unit)


@rule
def look_around(state: State, setup: Setup) -> None:
    """Whoever is in sight, and is not stealthy or stands out, is noticed. That raises the alarm."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        noticeable = not unit.stealthy or setup.sheets[index].conspicuous
        news = unit.hidden or (unit.side == PARTY and not state.alerted)
        if news and noticeable and is_active(unit) and is_watched(state, setup, unit.at, unit.side):
            reveal(state, unit)
            raise_alarm(state)
