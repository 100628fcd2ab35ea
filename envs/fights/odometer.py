"""Counts through every way that some rolls can fall. Rolls that should be alike can be counted once, with a weight."""

from typing import NamedTuple

from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import SuppliedDice
from quintain.envs.engine.fields import Names
from quintain.envs.engine.jit.compiling import rule

MOST_WAYS = 2**58
FEWEST_SUMMED = 3  # dice. Of two, a rule often takes the higher


class Alike(Names):
    """Which falls of one roll are counted as one."""

    NONE = "No two."
    REORDERED = "Those with the same faces."
    SUMMED = "Those too, and for many dice, those with the same sum."


class Odometer(NamedTuple):
    """For each supplied die."""

    sides: Longs
    start: Longs  # of its roll
    stop: Longs
    kept: Longs  # its face, while the roll is disguised


@rule
def is_summed(count: int, alike: int) -> bool:
    return alike == Alike.SUMMED and count >= FEWEST_SUMMED


@rule
def falls(count: int, sides: int, alike: int) -> float:
    """How many of one roll's would be tried."""
    total = 1.0
    for die in range(count):
        total *= sides if alike == Alike.NONE else (sides + die) / (die + 1)
    return count * (sides - 1) + 1.0 if is_summed(count, alike) else total


@rule
def add_roll(supplied: SuppliedDice, odometer: Odometer, count: int, sides: int) -> None:
    start = supplied.count
    for die in range(start, start + count):
        supplied.faces[die], odometer.sides[die], odometer.start[die], odometer.stop[die] = (
            1,
            sides,
            start,
            start + count,
        )
    supplied.count += count


@rule
def advance(supplied: SuppliedDice, odometer: Odometer, alike: int) -> bool:
    """To the next fall of the latest roll that has one, and drops the rolls after it. False once all are done."""
    die = supplied.count - 1
    while die >= 0 and supplied.faces[die] == odometer.sides[die]:
        die -= 1
    if die < 0:
        return False
    start, stop = odometer.start[die], odometer.stop[die]
    supplied.count = stop
    if is_summed(stop - start, alike):
        for other in range(start, stop):
            die = other if supplied.faces[other] <= supplied.faces[die] else die
        supplied.faces[die] += 1
        return True
    supplied.faces[die] += 1
    for later in range(die + 1, stop):
        supplied.faces[later] = 1 if alike == Alike.NONE else supplied.faces[die]
    return True


@rule
def chance_of(supplied: SuppliedDice, odometer: Odometer, alike: int) -> tuple[int, int]:
    """The falls that this one stands for, and all that these dice have. Both are 0 if they are too many to count."""
    ways, possible, run = 1, 1, 0
    for die in range(supplied.count):
        start, stop, sides = odometer.start[die], odometer.stop[die], odometer.sides[die]
        if possible > MOST_WAYS // sides:
            return 0, 0
        possible *= sides
        run = run + 1 if die > start and supplied.faces[die] == supplied.faces[die - 1] else 1
        if is_summed(stop - start, alike):
            ways *= ways_to_sum(stop - start, sides, pips(supplied, start, stop)) if die == stop - 1 else 1
        elif alike != Alike.NONE:
            ways = ways * (die - start + 1) // run
    return ways, possible


@rule
def pips(supplied: SuppliedDice, start: int, stop: int) -> int:
    """By how much those faces add up to more than ones would."""
    total = 0
    for die in range(start, stop):
        total += supplied.faces[die] - 1
    return total


@rule
def choose(total: int, chosen: int) -> int:
    ways = 1
    for place in range(chosen):
        ways = ways * (total - place) // (place + 1)
    return ways


@rule
def ways_to_sum(count: int, sides: int, spare: int) -> int:
    """By inclusion and exclusion of the dice that would show too much. The lower half of the sums mirrors the upper."""
    spare, ways = min(spare, count * (sides - 1) - spare), 0
    for over in range(spare // sides + 1):
        ways += (1 - 2 * (over % 2)) * choose(count, over) * choose(spare - over * sides + count - 1, count - 1)
    return ways


@rule
def disguise(supplied: SuppliedDice, odometer: Odometer, alike: int, turns: int) -> None:
    """Puts in each roll's place another that it stands for: reversed and turned, and if summed, less even."""
    for die in range(supplied.count):
        odometer.kept[die] = supplied.faces[die]
    for die in range(supplied.count):
        start, size = odometer.start[die], odometer.stop[die] - odometer.start[die]
        supplied.faces[die] = odometer.kept[start + size - 1 - (die - start + turns % max(1, size - 1)) % size]
    for die in range(supplied.count):
        size = odometer.stop[die] - odometer.start[die]
        for giver in range(die + 1, odometer.stop[die] if is_summed(size, alike) else 0):
            moved = min(
                odometer.sides[die] - supplied.faces[die], supplied.faces[giver] - 1, 1 + turns % odometer.sides[die]
            )
            supplied.faces[die] += moved
            supplied.faces[giver] -= moved


@rule
def undisguise(supplied: SuppliedDice, odometer: Odometer) -> None:
    for die in range(supplied.count):
        supplied.faces[die] = odometer.kept[die]
