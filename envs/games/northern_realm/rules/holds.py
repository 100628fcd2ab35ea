"""The ten grapple actions, in the source's order."""

from quintain.envs.authoring import (
    NOBODY,
    NOTHING,
    beside,
    direction_to,
    free_directions,
    note,
    offer,
    offer_each,
    rule,
)
from quintain.envs.games.northern_realm.rules.attacks import weapon_damage
from quintain.envs.games.northern_realm.rules.bonuses import roll_with
from quintain.envs.games.northern_realm.rules.grapple import offer_injure
from quintain.envs.games.northern_realm.rules.harm import begin_maiming, harm, knock_out, release
from quintain.envs.games.northern_realm.rules.movement import displace, fall_prone
from quintain.envs.games.northern_realm.rules.spells import begin_spell, offer_spells
from quintain.envs.games.northern_realm.rules.status import attribute, speed
from quintain.envs.games.northern_realm.rules.weapons import (
    can_wield,
    draw,
    has_room,
    let_fall,
    offer_weapons,
    sheathed_by,
    wield,
)
from quintain.envs.games.northern_realm.state import FEET_A_SQUARE, Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Attribute, Event, Roll, Verb

SQUARES_TO_PASS = 2  # through the foe's square, and on to the next


@rule
def offer_holds(state: State, setup: Setup, unit: Unit) -> None:
    foe = state.units[unit.hold.foe]
    if unit.hold.pinned:
        offer(state, Verb.BREAK_PIN)
        return
    offer(state, Verb.CRUSH)
    offer_escape(state, setup, unit, foe)
    offer_handling(state, setup, unit, foe)
    if unit.wielded != NOTHING and setup.weapons[unit.wielded].small:
        offer(state, Verb.STAB)
    if can_run_over(state, setup, unit, foe):
        offer(state, Verb.RUN_OVER)
    offer(state, Verb.SHOVE)
    offer(state, Verb.TRIP)
    if squares_thrown(setup, unit):
        offer_each(state, Verb.THROW, free_directions(state, setup, foe))
    offer_spells(state, setup, unit, Verb.CAST)
    if can_pin(setup, unit, foe):
        offer(state, Verb.PIN)
    if foe.hold.pinned:
        offer(state, Verb.CHOKE)
    offer_injure(state, setup, foe)


@rule
def play_hold(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    foe = state.units[unit.hold.foe]
    state.check.winner = NOBODY
    if verb != Verb.CHOKE:
        foe.hold.choked = 0
    if verb == Verb.CRUSH:
        harm(state, setup, unit, foe, attribute(setup, unit, Attribute.STRENGTH))
    elif verb == Verb.ESCAPE or verb == Verb.BREAK_FREE:
        release(state, unit)
        if verb == Verb.ESCAPE:
            displace(state, unit, target)
    elif verb == Verb.STAB:
        harm(state, setup, unit, foe, weapon_damage(state, setup, unit, foe, 1))
    elif verb == Verb.RUN_OVER:
        run_over(state, setup, unit, foe)
    elif Verb.SHOVE <= verb <= Verb.TRIP:
        unbalance(state, setup, unit, foe, verb, target)
    elif verb == Verb.CAST:
        begin_spell(state, unit, target, dice)
    elif verb == Verb.PIN:
        foe.hold.pinned = True
        note(state, Event.PINNED, unit.id, foe.id)
    elif verb == Verb.CHOKE:
        choke(state, setup, unit, foe)
    elif verb == Verb.BREAK_PIN:
        unit.hold.pinned = False
        note(state, Event.PIN_BROKEN, unit.id, foe.id)
    elif verb == Verb.INJURE:
        begin_maiming(state, unit, foe, False)
    else:
        handle(state, unit, foe, verb, target)


@rule
def offer_escape(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """The escape ends out of reach, where there is room for that."""
    ways = free_directions(state, setup, unit)
    for direction in range(8):
        x, y = beside(unit.at, direction)
        if max(abs(x - foe.at.x), abs(y - foe.at.y)) <= 1:
            ways &= ~(1 << direction)
    offer_each(state, Verb.ESCAPE, ways)
    if ways == 0:
        offer(state, Verb.BREAK_FREE)


@rule
def offer_handling(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """One item or one deed for each check won."""
    offer_weapons(state, setup, unit, Verb.READY, sheathed_by(unit))
    if has_room(unit):
        offer_weapons(state, setup, unit, Verb.STEAL, sheathed_by(foe))
    if foe.wielded != NOTHING:
        offer(state, Verb.DISARM)
        if has_room(unit) and can_wield(setup, unit, foe.wielded):
            offer(state, Verb.WREST)
    if not foe.hold.mouth_covered:
        offer(state, Verb.COVER_MOUTH)
    if setup.sheets[unit.id].spells and not unit.hold.materials_out:
        offer(state, Verb.MATERIALS)


@rule
def handle(state: State, unit: Unit, foe: Unit, verb: int, weapon: int) -> None:
    if verb == Verb.READY:
        draw(state, unit, unit, weapon)
    elif verb == Verb.STEAL:
        draw(state, unit, foe, weapon)
    elif verb == Verb.WREST:
        wield(state, unit, foe.wielded)
        foe.wielded = NOTHING
    elif verb == Verb.DISARM:
        let_fall(state, foe)
    elif verb == Verb.COVER_MOUTH:
        foe.hold.mouth_covered = True
        note(state, Event.MOUTH_COVERED, unit.id, foe.id)
    elif verb == Verb.MATERIALS:
        unit.hold.materials_out = True
        note(state, Event.MATERIALS, unit.id)


@rule
def can_run_over(state: State, setup: Setup, unit: Unit, foe: Unit) -> bool:
    """It needs a Movement this turn, so only the turn that starts the grapple will do, and room behind the foe."""
    room = (free_directions(state, setup, foe) >> direction_to(unit.at, foe.at)) & 1
    return unit.id == state.turn.unit and state.turn.moved and room == 1 and speed(setup, unit) >= SQUARES_TO_PASS


@rule
def run_over(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """The foe is knocked prone, and the unit goes past it for up to its speed."""
    direction = direction_to(unit.at, foe.at)
    release(state, unit)
    fall_prone(state, foe)
    unit.at.x, unit.at.y = foe.at.x, foe.at.y
    displace(state, unit, direction)
    state.turn.over, state.turn.steps_left = False, speed(setup, unit) - SQUARES_TO_PASS


@rule
def squares_thrown(setup: Setup, unit: Unit) -> int:
    """As many feet as Strength, rounded up to squares."""
    return (max(0, attribute(setup, unit, Attribute.STRENGTH)) + FEET_A_SQUARE - 1) // FEET_A_SQUARE


@rule
def unbalance(state: State, setup: Setup, unit: Unit, foe: Unit, verb: int, chosen: int) -> None:
    """Each ends the grapple. Shoved or tripped, the foe falls unless a d6 and Dexterity match the grapple total."""
    direction = chosen if verb == Verb.THROW else direction_to(unit.at, foe.at)
    release(state, unit)
    for _ in range(0 if verb == Verb.TRIP else squares_thrown(setup, unit)):
        if (free_directions(state, setup, foe) >> direction) & 1:
            displace(state, foe, direction)
    if verb != Verb.THROW:
        balance = roll_with(state, setup, foe, 1, Attribute.DEXTERITY, Roll.BALANCE)
        if balance < state.check.total:
            fall_prone(state, foe)


@rule
def can_pin(setup: Setup, unit: Unit, foe: Unit) -> bool:
    """Not on the turn of the first check."""
    checks = unit.hold.checks
    return not foe.hold.pinned and (checks == 2 or (checks > 2 and not setup.house_rules.pin_second_round_only))


@rule
def choke(state: State, setup: Setup, unit: Unit, foe: Unit) -> None:
    """The third chokehold check won in a row knocks the foe out."""
    needed = setup.house_rules.choke_checks
    foe.hold.choked = min(foe.hold.choked + 1, needed)
    note(state, Event.CHOKED, unit.id, foe.id, foe.hold.choked, needed)
    if foe.hold.choked == needed:
        knock_out(state, setup, foe)
