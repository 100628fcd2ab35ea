"""Steps, flight, passing through others, and opportunity attacks."""

from quintain.envs.authoring import (
    HERE,
    NOBODY,
    NOTHING,
    beside,
    blocks,
    clear_directions,
    directions_into,
    distance,
    fills_space,
    gap_at,
    has,
    has_line,
    in_the_way,
    note,
    offer,
    ranking_of,
    rule,
)
from quintain.envs.games.fifth_edition.rules.crowding import claim_space
from quintain.envs.games.fifth_edition.rules.hiding import notice, reveal
from quintain.envs.games.fifth_edition.rules.speed import is_dragging, movement_left, speed_at, speed_of, step_cost
from quintain.envs.games.fifth_edition.rules.status import (
    HELD,
    apart,
    bits,
    can_fly,
    can_react,
    effect_from,
    has_trait,
    perceives,
    reach_of_hold,
)
from quintain.envs.games.fifth_edition.rules.targets import can_target
from quintain.envs.games.fifth_edition.rules.zones import force_step, meet_zones
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, Setup
from quintain.envs.games.fifth_edition.state import DOWN, UP, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Cost, Done, Event, Moment, Terrain, Trait, Verb

FEARS = bits(Condition.FRIGHTENED, Condition.TURNED)
EVEN_GROUND = bits(Terrain.FLOOR, Terrain.WALL, Terrain.BARS)
EVERY_WAY = 0b11111111


@rule
def can_pass(setup: Setup, unit: Unit, other: Unit) -> bool:
    """Through an ally, a foe that is two sizes apart, or one that is overhead or below."""
    is_apart = abs(setup.sheets[unit.id].size - setup.sheets[other.id].size) >= 2
    return (
        other.side == unit.side
        or is_apart
        or other.height >= unit.height + unit.span
        or unit.height >= other.height + other.span
    )


@rule
def is_sharing(state: State, setup: Setup, unit: Unit) -> bool:
    """It is passing through another's space, where it can do nothing but move."""
    has_left = unit.at.x != state.turn.last_free.x or unit.at.y != state.turn.last_free.y
    return has_left and in_the_way(state, setup, unit, unit.at.x, unit.at.y) != NOBODY


@rule
def ways_from_fears(state: State, unit: Unit) -> int:
    """The frightened cannot move nearer to what they fear, and the turned must move further from it."""
    ways = EVERY_WAY
    for place in range(unit.effect_count if unit.conditions & FEARS else 0):
        effect = unit.effects[place]
        source = state.units[effect.source]
        for direction in range(HERE if effect.conditions & FEARS and not (source.out or source.hidden) else 0):
            x, y = beside(unit, direction)
            if gap_at(unit, x, y, source) < distance(unit, source) + has(effect.conditions, Condition.TURNED):
                ways &= ~(1 << direction)
    return ways


@rule
def is_rushing(state: State, setup: Setup, unit: Unit, x: int, y: int) -> bool:
    """It has movement that must take it toward a foe in sight, and this step does."""
    for index in range(setup.unit_count if state.turn.rush else 0):
        foe = state.units[index]
        is_nearer = (
            foe.side != unit.side and not (foe.out or foe.down) and gap_at(unit, x, y, foe) < distance(unit, foe)
        )
        if is_nearer and perceives(setup, unit, foe) and has_line(state, setup, unit, foe):
            return True
    return False


@rule
def open_steps(state: State, setup: Setup, unit: Unit) -> int:
    """A bit for each direction. A step into another's space needs movement to spare for leaving it."""
    is_even = not (setup.battle_map.used_kinds & ~EVEN_GROUND or state.zone_count or state.turn.rush)
    left = movement_left(state, setup, speed_of(state, setup, unit))
    if is_even and left <= 0:
        return 0
    ways, shared = clear_directions(state, setup, unit) & ways_from_fears(state, unit), 0
    for index in range(setup.unit_count):
        other = state.units[index]
        if distance(unit, other) <= 1 and blocks(setup, other, unit):
            into = 0 if other.hidden and other.side != unit.side else directions_into(unit, other)
            shared, ways = shared | into, ways if can_pass(setup, unit, other) else ways & ~into
    drag = 2 if is_dragging(state, setup, unit) else 1
    if is_even:
        cost = drag * (1 + has(unit.conditions, Condition.PRONE))
        return (ways & ~shared if cost <= left else 0) | (ways & shared if 2 * cost + drag <= left else 0)
    for direction in range(HERE):
        if has(ways, direction):
            x, y = beside(unit, direction)
            speed, cost = (
                speed_at(state, setup, unit, x, y),
                step_cost(state, setup, unit, x, y, has(shared, direction)),
            )
            left = max(0, movement_left(state, setup, speed)) + (
                state.turn.rush if speed and is_rushing(state, setup, unit, x, y) else 0
            )
            ways &= ~((drag * (cost + has(shared, direction)) > left) << direction)
    return ways


@rule
def offer_flight(state: State, setup: Setup, unit: Unit) -> None:
    if can_fly(setup, unit) and not has(unit.conditions, Condition.PRONE) and not is_dragging(state, setup, unit):
        speed = speed_of(state, setup, unit)
        if speed and movement_left(state, setup, speed) > 0:
            if (unit.height + 1) * FEET_A_SQUARE <= setup.house_rules.ceiling:
                offer(state, Verb.RISE, 0, 0)
            if unit.height:
                offer(state, Verb.DESCEND, 0, 0)


@rule
def leaves_reach(state: State, setup: Setup, foe: Unit, slot: int, direction: int) -> bool:
    """The step of the unit whose turn it is takes it out of the reach of that attack."""
    unit, power = state.units[state.turn.unit], setup.sheets[foe.id].powers[slot]
    x, y = beside(unit, min(direction, HERE))
    height = unit.height + (direction == UP) - (direction == DOWN)
    rise = max(foe.height - height - unit.span, height - foe.height - foe.span) + 1
    if not power.is_melee or power.cost != Cost.ATTACK or max(gap_at(unit, x, y, foe), rise) <= power.range:
        return False
    return (power.pool == NOTHING or foe.uses[power.pool] > 0) and can_target(state, setup, foe, slot, unit, False)


@rule
def may_be_provoked(state: State, setup: Setup, foe: Unit) -> bool:
    unit = state.units[state.turn.unit]
    if foe.side == unit.side or apart(unit, foe) > setup.sheets[foe.id].reach or not can_react(foe):
        return False
    is_safe = has(state.turn.done, Done.DISENGAGE) or (
        has_trait(setup, unit, Trait.FLYBY) and not has(unit.conditions, Condition.PRONE)
    )
    return not is_safe and perceives(setup, foe, unit)


@rule
def offer_opportunity_attacks(state: State, setup: Setup, foe: Unit) -> None:
    sheet = setup.sheets[foe.id]
    for slot in range(sheet.attack_count):
        if leaves_reach(state, setup, foe, slot, state.step.direction):
            offer(state, Verb.ATTACK, sheet.powers[slot].thing, 0)


@rule
def provokes(state: State, setup: Setup, direction: int) -> bool:
    """From a foe that the actor knows of."""
    ranking = ranking_of(state)
    for place in range(ranking.foe_count):
        foe = state.units[ranking.foes[place]]
        for slot in range(setup.sheets[foe.id].attack_count if may_be_provoked(state, setup, foe) else 0):
            if leaves_reach(state, setup, foe, slot, direction):
                return True
    return False


@rule
def take_step(state: State, setup: Setup, unit: Unit, direction: int) -> None:
    """After any opportunity attacks. It is lost if they have stopped the unit."""
    turn, from_x, from_y = state.turn, unit.at.x, unit.at.y
    if unit.out or unit.status & HELD:
        return
    if direction >= UP:
        unit.height, turn.moved = max(0, unit.height + (1 if direction == UP else -1)), turn.moved + 1
        note(state, Event.HEIGHT, unit.id, NOBODY, unit.height * FEET_A_SQUARE, 0)
        return
    if not has(clear_directions(state, setup, unit), direction):
        return
    x, y = beside(unit, direction)
    other = in_the_way(state, setup, unit, x, y)
    if other != NOBODY and bumps(state, setup, unit, x, y):
        return
    cost = step_cost(state, setup, unit, x, y, other != NOBODY) * (2 if is_dragging(state, setup, unit) else 1)
    rushed = min(cost, turn.rush) if is_rushing(state, setup, unit, x, y) else 0
    if cost - rushed > max(0, movement_left(state, setup, speed_at(state, setup, unit, x, y))):
        return
    turn.moved, turn.rush, unit.at.x, unit.at.y = turn.moved + cost - rushed, turn.rush - rushed, x, y
    if other == NOBODY:
        turn.last_free.x, turn.last_free.y = x, y
    note(state, Event.MOVE, unit.id, NOBODY, x, y)
    meet_zones(state, setup, unit, Moment.STEPS, from_x, from_y)
    for index in range(setup.unit_count):
        held = state.units[index]
        place = effect_from(held, Condition.GRAPPLED, unit.id)
        if place != NOTHING and distance(unit, held) > reach_of_hold(setup, held.effects[place]):
            force_step(state, setup, held, direction)
    notice(state, setup, True)


@rule
def bumps(state: State, setup: Setup, unit: Unit, x: int, y: int) -> bool:
    """Into a hidden foe, which is found. A hidden unit that passes through a foe is found too."""
    is_stopped = False
    for index in range(setup.unit_count):
        other = state.units[index]
        if other.side != unit.side and blocks(setup, other, unit) and gap_at(unit, x, y, other) == 0:
            is_stopped |= other.hidden != 0 or not can_pass(setup, unit, other)
            if other.hidden:
                reveal(state, other)
                note(state, Event.BUMP, unit.id, index, 0, 0)
            reveal(state, unit)
    return is_stopped


@rule
def leave_shared_space(state: State, setup: Setup, unit: Unit) -> None:
    """One that stops in another's space goes back to the last place that it had to itself."""
    last_free = state.turn.last_free
    if not unit.out and fills_space(setup, unit) and in_the_way(state, setup, unit, unit.at.x, unit.at.y) != NOBODY:
        unit.at.x, unit.at.y = last_free.x, last_free.y
        note(state, Event.PUSHED, unit.id, NOBODY, unit.at.x, unit.at.y)
        claim_space(state, setup, unit)
