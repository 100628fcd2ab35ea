"""The compiled parts of the contract that an author may leave out."""

from typing import Any

from quintain.envs.authoring.defaults import battle_rules
from quintain.envs.authoring.kit.items import ground_is_sound
from quintain.envs.authoring.kit.map import occupant
from quintain.envs.authoring.kit.paths import measure_paths
from quintain.envs.authoring.kit.reactions import is_sound
from quintain.envs.authoring.kit.records import Rule
from quintain.envs.authoring.kit.units import fills_space, is_down, is_known
from quintain.envs.engine import grid
from quintain.envs.engine.dice import roll
from quintain.envs.engine.entry import SOUND, Fate
from quintain.envs.engine.fields import NOBODY, Names, Record, about
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.menu import UNSEEN, ranking_of

FAR = 100  # more than any distance


class Fault(Names):
    PLACE = "a unit is off the map or inside a wall"
    CROWDED = "two units share a space"
    GROUND = "an item is nameless, off the map or inside a wall"
    PENDING = "the action that is waiting for reactions could not have been chosen"
    TOO_WELL = "a unit has more hp than its max_hp"


class Facts(Record):
    round: int = about("the round")
    foes: int = about("the number of foes that you know of")
    distance: int = about("the distance to the nearest foe")


@rule
def facts(state: Any, setup: Any, known: Facts) -> None:
    ranking = ranking_of(state)
    known.round, known.foes = state.round, ranking.foe_count
    known.distance = ranking.remoteness[ranking.foes[0]] if ranking.foe_count else 0


@rule
def do_nothing(state: Any, setup: Any, number: int = 0) -> None:
    pass


@rule
def draw_nothing(state: Any, setup: Any, viewer: int, out: Any) -> None:
    pass


@rule
def infer_nothing(state: Any, setup: Any, given: Any) -> None:
    pass


@rule
def nothing_wrong(state: Any, setup: Any) -> int:
    return SOUND


def starting(start: Rule, then: Rule) -> Rule:
    @rule
    def begin(state: Any, setup: Any) -> None:
        state.actor = 0
        start(state, setup)
        then(state, setup)

    return begin


def resampling(scatter: Rule, own_resample: Rule) -> Rule:
    @rule
    def resample(state: Any, setup: Any, side: int) -> None:
        scatter(state, setup, side)
        own_resample(state, setup, side)

    return resample


@rule
def one_until_out(state: Any, setup: Any, unit: int) -> float:
    return 0.0 if state.units[unit].out else 1.0


@rule
def hit_points(state: Any, setup: Any, unit: int) -> float:
    return float(state.units[unit].hp)


def while_in(vigour: Rule) -> Rule:
    @rule
    def vigour_left(state: Any, setup: Any, unit: int) -> float:
        return 0.0 if state.units[unit].out else max(0.0, 1.0 * vigour(state, setup, unit))

    return vigour_left


@rule
def has_fallen(state: Any, setup: Any, unit: int) -> bool:
    return is_down(state.units[unit])


@rule
def is_out(state: Any, setup: Any, unit: int) -> bool:
    return bool(state.units[unit].out)


def fate_by(down: Rule, dead: Rule) -> Rule:
    @rule
    def fate(state: Any, setup: Any, unit: int) -> int:
        return Fate.DEAD if dead(state, setup, unit) else Fate.DOWN if down(state, setup, unit) else Fate.STANDING

    return fate


def progress_by(vigour: Rule) -> Rule:
    @rule
    def progress(state: Any, setup: Any, side: int) -> float:
        """The share of the foes' vigour that they have lost. What they can summon does not count."""
        left, full = 0.0, 0.0
        for index in range(setup.unit_count):
            if state.units[index].side != side and setup.companion_of[index] == NOBODY:
                left, full = left + vigour(state, setup, index), full + setup.full_vigour[index]
        return max(0.0, 1 - left / full) if full else 0.0

    return progress


@rule
def remoteness(state: Any, setup: Any, viewer: int, other: int) -> int:
    seen = state.units[other]
    return FAR * is_down(seen) if is_known(seen, state.units[viewer].side) else UNSEEN


@rule
def grid_remoteness(state: Any, setup: Any, viewer: int, other: int) -> int:
    """Nearest first, but those who are down last."""
    unit, seen = state.units[viewer], state.units[other]
    if not is_known(seen, unit.side):
        return UNSEEN
    gap = grid.distance(unit.at, seen.at) if setup.board.diagonals else grid.walking_distance(unit.at, seen.at)
    return gap + FAR * is_down(seen)


@rule
def nearest_foe(state: Any, setup: Any, unit: int) -> Any:
    ranking = ranking_of(state)
    return state.units[ranking.foes[0] if ranking.foe_count else unit].at


def routes_by(goal: Rule) -> Rule:
    @rule
    def routes(state: Any, setup: Any, target: int) -> None:
        end = goal(state, setup, state.actor) if target == NOBODY else state.units[target].at
        measure_paths(state, setup, state.units[state.actor], end)

    return routes


@rule
def check_places(state: Any, setup: Any) -> int:
    for index in range(setup.unit_count):
        unit = state.units[index]
        x, y = unit.at.x, unit.at.y
        if not (grid.on_board(setup.board, x, y) if unit.out else grid.is_open(setup.board, x, y)):
            return Fault.PLACE
        if fills_space(setup, unit) and occupant(state, setup, x, y) != index:
            return Fault.CROWDED
    return SOUND


def check_battle_places(passer: Rule) -> Rule:
    @rule
    def check(state: Any, setup: Any) -> int:
        if battle_rules.is_misplaced(state, setup):
            return Fault.PLACE
        return Fault.CROWDED if battle_rules.is_crowded(state, setup, passer(state, setup)) else SOUND

    return check


@rule
def nobody(state: Any, setup: Any) -> int:
    return NOBODY


@rule
def check_ground(state: Any, setup: Any) -> int:
    return SOUND if ground_is_sound(state, setup, 0) else Fault.GROUND


@rule
def check_pending(state: Any, setup: Any) -> int:
    return SOUND if is_sound(state, setup) else Fault.PENDING


def checking(first: Rule, second: Rule, shift: int = 0) -> Rule:
    """The second one's faults are numbered from `shift`."""

    @rule
    def check(state: Any, setup: Any) -> int:
        fault = first(state, setup)
        if fault != SOUND:
            return int(fault)
        fault = second(state, setup)
        return SOUND if fault == SOUND else int(shift + fault)

    return check


@rule
def scatter_hidden(state: Any, setup: Any, side: int) -> None:
    """Puts each hidden foe on any free space."""
    board, unplaced = setup.board, 0
    for index in range(setup.unit_count):
        unplaced |= (not state.units[index].out and not is_known(state.units[index], side)) << index
    for index in range(setup.unit_count):
        at = state.units[index].at
        while (unplaced >> index) & 1:
            at.x, at.y = roll(state, index, 1, board.width, 0) - 1, roll(state, index, 1, board.height, 0) - 1
            free = grid.is_open(board, at.x, at.y)
            for other in range(setup.unit_count):
                absent = state.units[other].out or (unplaced >> other) & 1 == 1
                free &= absent or grid.distance(at, state.units[other].at) > 0
            unplaced ^= free << index
