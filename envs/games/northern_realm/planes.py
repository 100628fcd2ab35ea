"""A position as a stack of grids, from one unit's point of view. The map is never turned or mirrored."""

from quintain.envs.authoring import (
    Names,
    Planes,
    draw_items,
    draw_walls,
    fill_plane,
    is_underfoot,
    ranking_of,
    rule,
    scaled,
)
from quintain.envs.games.northern_realm.appraisal import life_left
from quintain.envs.games.northern_realm.features import part_in_business
from quintain.envs.games.northern_realm.rules.status import (
    armour_class,
    attribute,
    has_immediate,
    initiative,
    is_grappling,
    weapon_reach,
)
from quintain.envs.games.northern_realm.state import Setup, State
from quintain.envs.games.northern_realm.vocabulary import Attribute, Health


class Plane(Names):
    WALL = "Walls."
    GEAR = "Weapons on the ground."
    VIEWER = "The viewer."
    ALLY = "Each ally, as 1 over 1 plus its slot."
    FOE = "Each foe, as 1 over 1 plus its slot."
    LIFE = "The unit's Life once pending harm lands, over 24."
    WOUNDS = "Its wounds, over 6."
    ARMOUR_CLASS = "Its AC, from 0 to 12."
    STRENGTH = "Its Strength, from 0 to 6."
    INITIATIVE = "Its Initiative, from 0 to 12."
    REACH = "Its weapon's reach, over 12."
    POINTS = "Its spell points, over 12."
    IMMEDIATE = "It has its Immediate Action."
    ACTED = "It has had this round's turn."
    DOWN = "1 if it is unconscious, and 0.5 if only prone."
    HOLD = "0.2 if it is grappling and 0.4 if pinned, rising to 1 with a chokehold."
    DOER = "Who makes the attack, touch or spell in progress."
    TARGET = "Its target."
    STEPS_LEFT = "Everywhere: the squares left in this turn, over 12."
    ACTION_USED = "Everywhere: this turn's Action is taken."
    ROUND = "Everywhere: the share of the rounds that has begun."


@rule
def planes(state: State, setup: Setup, viewer_id: int, out: Planes) -> None:
    ranking = ranking_of(state)
    viewer = state.units[viewer_id]
    draw_walls(setup, out, Plane.WALL)
    draw_items(state, out, Plane.GEAR)
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.out:
            continue
        x, y, part = unit.at.x, unit.at.y, part_in_business(state, unit)
        who = Plane.VIEWER if index == viewer.id else Plane.ALLY if unit.side == viewer.side else Plane.FOE
        out[who, y, x] = max(out[who, y, x], 1.0 / (1 + ranking.slot[index]))
        if is_underfoot(state, setup, unit):
            continue
        out[Plane.LIFE, y, x], out[Plane.WOUNDS, y, x] = scaled(life_left(unit), 24), scaled(unit.wounds, 6)
        out[Plane.ARMOUR_CLASS, y, x] = scaled(max(0, armour_class(state, setup, unit)), 12)
        out[Plane.STRENGTH, y, x] = scaled(max(0, attribute(setup, unit, Attribute.STRENGTH)), 6)
        out[Plane.INITIATIVE, y, x] = scaled(max(0, initiative(setup, unit)), 12)
        out[Plane.REACH, y, x], out[Plane.POINTS, y, x] = scaled(weapon_reach(setup, unit), 12), scaled(unit.points, 12)
        out[Plane.IMMEDIATE, y, x], out[Plane.ACTED, y, x] = has_immediate(unit), unit.acted
        out[Plane.DOWN, y, x] = 1.0 if unit.health != Health.UP else 0.5 * unit.prone
        out[Plane.HOLD, y, x] = scaled(is_grappling(unit) + unit.hold.pinned + unit.hold.choked, 5)
        out[Plane.DOER, y, x], out[Plane.TARGET, y, x] = part > 0, part < 0
    fill_plane(out, Plane.STEPS_LEFT, scaled(state.turn.steps_left, 12))
    fill_plane(out, Plane.ACTION_USED, 1.0 * state.turn.action_used)
    fill_plane(out, Plane.ROUND, scaled(state.round, setup.rounds))
