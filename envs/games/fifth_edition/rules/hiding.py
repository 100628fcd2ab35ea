"""Hiding, and being found. Every hidden unit's foes know where they last saw it, and no more."""

from quintain.envs.authoring import (
    NOBODY,
    cover,
    fits,
    gap_at,
    has,
    has_line,
    note,
    roll,
    rule,
)
from quintain.envs.games.fifth_edition.rules.d20 import ability_check
from quintain.envs.games.fifth_edition.rules.status import apart, has_blindsight_of, has_trait, is_blind
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Bonus, Condition, Event, Roll, Trait

THREE_QUARTERS = 5  # the cover that is enough to hide behind
GUESSES, NEARBY = 400, 6  # at a hidden unit's place. Each tenth looks that many squares further


@rule
def is_watching(unit: Unit, other: Unit) -> bool:
    return other.side != unit.side and not other.out and not has(other.status, Condition.UNCONSCIOUS)


@rule
def is_in_plain_view(state: State, setup: Setup, unit: Unit, by_hidden_too: bool) -> bool:
    is_invisible = has(unit.conditions, Condition.INVISIBLE) and not has(unit.conditions, Condition.OUTLINED)
    for index in range(setup.unit_count):
        other = state.units[index]
        if is_watching(unit, other) and (by_hidden_too or not other.hidden):
            if has_blindsight_of(setup, other, unit) and has_line(state, setup, other, unit):
                return True
            can_see = not (is_invisible or is_blind(setup, other))
            if can_see and cover(state, setup, other, unit) < THREE_QUARTERS:
                return True
    return False


@rule
def passive_perception(setup: Setup, unit: Unit) -> int:
    return 10 + setup.sheets[unit.id].perception + 5 * has_trait(setup, unit, Trait.KEEN_SENSES)


@rule
def hide(state: State, setup: Setup, unit: Unit) -> None:
    """Its Stealth must beat the passive Perception of every foe that is awake."""
    advantage = -has_trait(setup, unit, Trait.NOISY_ARMOR)
    total = ability_check(state, setup, unit, Bonus.STEALTH, setup.sheets[unit.id].stealth, advantage)
    keenest = 0
    for index in range(setup.unit_count):
        if is_watching(unit, state.units[index]):
            keenest = max(keenest, passive_perception(setup, state.units[index]))
    if total > keenest and not is_in_plain_view(state, setup, unit, True):
        note(state, Event.HIDE, unit.id, NOBODY, 0, 0)
        unit.hidden, unit.stealth, state.turn.exposed = True, min(total, 60), 0
        unit.last_seen.x, unit.last_seen.y = unit.at.x, unit.at.y
    else:
        note(state, Event.FAILURE, unit.id, NOBODY, total, keenest)


@rule
def reveal(state: State, unit: Unit) -> None:
    if unit.hidden:
        unit.hidden = False
        note(state, Event.REVEALED, unit.id, NOBODY, unit.at.x, unit.at.y)


@rule
def search(state: State, setup: Setup, unit: Unit) -> None:
    keenness = 1 if has_trait(setup, unit, Trait.KEEN_SENSES) else 0
    total = ability_check(state, setup, unit, Bonus.PERCEPTION, setup.sheets[unit.id].perception, keenness)
    for index in range(setup.unit_count):
        other = state.units[index]
        is_near = apart(unit, other) * FEET_A_SQUARE <= setup.house_rules.search_range
        if other.side != unit.side and is_near and total >= other.stealth:
            reveal(state, other)


@rule
def notice(state: State, setup: Setup, has_stepped: bool) -> None:
    """Those in plain view are found. The unit whose turn it is may peek out first."""
    turn = state.turn
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.hidden and is_in_plain_view(state, setup, unit, True):
            turn.exposed += has_stepped and index == turn.unit
            if index != turn.unit or turn.exposed > setup.house_rules.peeking_steps:
                reveal(state, unit)


@rule
def scatter(state: State, setup: Setup, side: int) -> None:
    """Puts each hidden foe near where it was last seen, and for choice out of view."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        for guess in range(GUESSES if unit.hidden and unit.side != side else 0):
            reach = min(NEARBY * (1 + guess // 40), 60)
            x = unit.last_seen.x + roll(state, index, 1, 2 * reach + 1, Roll.GUESS) - reach - 1
            y = unit.last_seen.y + roll(state, index, 1, 2 * reach + 1, Roll.GUESS) - reach - 1
            x, y = max(0, min(x, setup.board.width - unit.span)), max(0, min(y, setup.board.height - unit.span))
            if fits(state, setup, unit, x, y) and _is_vacant(state, setup, unit, x, y, side):
                unit.at.x, unit.at.y = x, y
                if guess >= 20 or not is_in_plain_view(state, setup, unit, True):
                    break


@rule
def _is_vacant(state: State, setup: Setup, unit: Unit, x: int, y: int, side: int) -> bool:
    """The hidden who have not been placed yet do not count."""
    for index in range(setup.unit_count):
        other = state.units[index]
        is_unplaced = index >= unit.id and other.hidden and other.side != side
        if not (is_unplaced or other.out) and gap_at(unit, x, y, other) == 0:
            return False
    return True
