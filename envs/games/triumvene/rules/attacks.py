"""Attacks, the unseen stab and Manipulations."""

from quintain.envs.authoring import NOBODY, NOTHING, Space, beside, crossed, distance, rule, walking_distance
from quintain.envs.games.triumvene.rules.checks import attack_edge, check, defence_edge, is_ranged
from quintain.envs.games.triumvene.rules.effects import afflict
from quintain.envs.games.triumvene.rules.harm import heal, injure
from quintain.envs.games.triumvene.rules.movement import douse
from quintain.envs.games.triumvene.rules.status import is_ready, mention, slot_of, stands, tell, weapon_of
from quintain.envs.games.triumvene.rules.stealth import raise_alarm, reveal
from quintain.envs.games.triumvene.rules.terrain import STURDY, WEAK, hindrance, line_between, set_tile, terrain_at
from quintain.envs.games.triumvene.state import MOST_POWERS, MOST_REMADE, Power, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Effect, Event, Hit, Roll, Terrain

EFFECT_COUNT = len(Effect)


@rule
def reaches(state: State, setup: Setup, power: Power, source: Space, target: Space) -> bool:
    """Sturdy cover bars every attack, and weak cover all but the piercing."""
    if walking_distance(source, target) > power.range:
        return False
    return line_between(state, setup, source, target) < (STURDY if power.piercing else WEAK)


@rule
def can_stab(setup: Setup, unit: Unit, slot: int, foe: Unit) -> bool:
    if not (unit.hidden and is_ready(setup, unit, slot)) or setup.sheets[foe.id].rolls:
        return False
    x, y = beside(foe.at, (2 * foe.facing + 4) % 8)
    placed = unit.at.x == x and unit.at.y == y if setup.house_rules.stab_needs_facing else True
    return placed and walking_distance(unit.at, foe.at) == 1 and setup.powers[setup.sheets[unit.id].kit[slot]].stabs


@rule
def spend(state: State, setup: Setup, unit: Unit, slot: int) -> None:
    """It also gives the user away."""
    power = setup.powers[setup.sheets[unit.id].kit[slot]]
    unit.used[slot] += power.uses > 0
    unit.recharging[slot] = power.recharge + 1 if power.recharge else 0
    reveal(state, unit)


@rule
def attack_lands(state: State, setup: Setup, unit: Unit, foe: Unit) -> bool:
    """Only players roll."""
    sheet = setup.sheets[unit.id]
    if sheet.rolls:
        edge = attack_edge(setup, unit, foe, line_between(state, setup, unit.at, foe.at))
        if not check(state, setup, unit, sheet.attack, edge, Roll.ATTACK):
            mention(state, Event.MISS, unit)
            return False
    return True


@rule
def attack(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    spend(state, setup, unit, unit.wielded)
    tell(state, Event.ATTACK, unit, foe.id, setup.sheets[unit.id].kit[unit.wielded], 0)
    raise_alarm(state)
    if attack_lands(state, setup, unit, foe):
        strike_all(state, setup, unit, foe, weapon_of(setup, unit), is_ranged(weapon_of(setup, unit)))


@rule
def stab(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """It kills outright, and quietly: only a witness raises the alarm."""
    spend(state, setup, unit, unit.wielded)
    tell(state, Event.STAB, unit, foe.id, 0, 0)
    if not setup.house_rules.stab_needs_check or attack_lands(state, setup, unit, foe):
        injure(state, setup, foe, Hit.KILLS)


@rule
def manipulate(state: State, setup: Setup, unit: Unit, manipulation: int, target: Unit) -> None:
    """It does what it says, with no Attack check. A player may still defend against harm."""
    power = setup.powers[MOST_POWERS + manipulation]
    spend(state, setup, unit, slot_of(setup, unit, MOST_POWERS + manipulation))
    reveal(state, target)
    tell(state, Event.MANIPULATE, unit, target.id, manipulation, 0)
    if power.leaves != NOTHING:
        remake_ground(state, setup, target.at, power)
    if power.heals:
        heal(state, target)
    if target.side != unit.side:
        raise_alarm(state)
    if power.hit != Hit.NOTHING or power.effects:
        strike_all(state, setup, unit, target, power, False)


@rule
def remake_ground(state: State, setup: Setup, centre: Space, power: Power) -> None:
    """Cover, walls and doorways stay as they are, and shelter the space behind them."""
    for down in range(-power.blast, power.blast + 1):
        for across in range(abs(down) - power.blast, power.blast - abs(down) + 1):
            x, y = centre.x + across, centre.y + down
            midway = terrain_at(state, setup, centre.x + int(across / 2), centre.y + int(down / 2))
            if terrain_at(state, setup, x, y) < Terrain.OPEN_DOOR and hindrance(midway) < WEAK:
                set_tile(state, x, y, power.leaves, MOST_REMADE)
    for index in range(setup.unit_count):
        douse(state, setup, state.units[index])


@rule
def is_in_blast(state: State, setup: Setup, power: Power, centre: Space, other: Unit) -> bool:
    """A blast spares nobody, and cover stops it as it would a shot."""
    near = stands(other) and walking_distance(centre, other.at) <= power.blast
    return near and line_between(state, setup, centre, other.at) < (STURDY if power.piercing else WEAK)


@rule
def next_in_line(state: State, setup: Setup, unit: Unit, target: Unit, power: Power, caught: int) -> int:
    """The nearest unit beyond the target whose own line from the shooter runs through the target."""
    nearest, gap = NOBODY, distance(unit.at, target.at)
    for index in range(setup.unit_count):
        other = state.units[index]
        if stands(other) and not (caught >> index) & 1 and distance(unit.at, other.at) > gap > 0:
            x, y, other_x, other_y = crossed(unit.at, other.at, gap)
            behind = (x == target.at.x and y == target.at.y) or (other_x == target.at.x and other_y == target.at.y)
            nearer = nearest == NOBODY or distance(unit.at, other.at) < distance(unit.at, state.units[nearest].at)
            if behind and nearer and reaches(state, setup, power, unit.at, other.at):
                nearest = index
    return nearest


@rule
def strike_all(state: State, setup: Setup, unit: Unit, target: Unit, power: Power, ranged: bool) -> None:
    """The target comes last, so that a blast throws the others away from where it stood."""
    caught = 1 << target.id
    for _ in range(power.punch_through):
        behind = next_in_line(state, setup, unit, target, power, caught)
        caught |= 0 if behind == NOBODY else 1 << behind
    for index in range(setup.unit_count if power.blast else 0):
        caught |= is_in_blast(state, setup, power, target.at, state.units[index]) << index
    for turn in range(1, setup.unit_count + 1):
        victim = state.units[(target.id + turn) % setup.unit_count]
        if (caught >> victim.id) & 1:
            strike(state, setup, unit, victim, power, unit.at if victim.id == target.id else target.at, ranged)


@rule
def strike(state: State, setup: Setup, unit: Unit, victim: Unit, power: Power, source: Space, ranged: bool) -> None:
    """A player defends. On a hit the effects follow, and Luck can stop only the injury."""
    sheet = setup.sheets[victim.id]
    reveal(state, victim)
    if sheet.rolls:
        edge = defence_edge(setup, victim, unit, line_between(state, setup, unit.at, victim.at), ranged)
        if check(state, setup, victim, sheet.defence, edge, Roll.DEFENCE):
            mention(state, Event.DEFEND, victim)
            return
    mention(state, Event.HIT, victim)
    if victim.luck:
        victim.hit_due = power.hit
    elif power.hit != Hit.NOTHING:
        injure(state, setup, victim, power.hit)
    for effect in range(EFFECT_COUNT if stands(victim) else 0):
        if (power.effects >> effect) & 1:
            afflict(state, setup, victim, effect, source)
