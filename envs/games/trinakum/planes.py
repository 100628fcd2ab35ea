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
from quintain.envs.games.trinakum.features import part_in_attack, threat
from quintain.envs.games.trinakum.rules.defenses import defenses, menace_on
from quintain.envs.games.trinakum.rules.dying import wounds_left
from quintain.envs.games.trinakum.rules.movement import moves_left
from quintain.envs.games.trinakum.rules.pool import dice_available
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.state import FULL_LIFE, MOST_DICE, Setup, State
from quintain.envs.games.trinakum.vocabulary import Health, Phase


class Plane(Names):
    WALL = "Walls and obstacles."
    GEAR = "Gear on the ground."
    VIEWER = "The viewer."
    ALLY = "Each ally, as 1 over 1 plus its slot."
    FOE = "Each foe, as 1 over 1 plus its slot."
    HEALTH = "The share of its Wounds that the unit has left."
    WOUNDS_LEFT = "Those Wounds, over 20."
    LIFE = "Its LIFE, over 100."
    DOWNED = "1 if it is Downed, and 0.5 if only prone."
    DICE = "The dice that it can spend, over 6."
    DEFENSES = "Its Defenses, over 40."
    REACH = "Its longest reach, over 4."
    BONUS = "Its best attack bonus, over 16."
    MENACED = "The MENACE on it, over 20."
    HIDDEN = "It is hiding from the viewer."
    BLIND = "The viewer is hiding from it."
    ATTACKER = "The attacker, as the dice of the attack in progress over 6."
    TARGET = "That attack's targets."
    ROLL = "Everywhere: the sum of that attack's dice, over 36."
    MOVES_LEFT = "Everywhere: the MOVEs left in this turn, over 2."
    ROUND = "Everywhere: the share of the rounds that has begun."


@rule
def planes(state: State, setup: Setup, viewer_id: int, out: Planes) -> None:
    ranking = ranking_of(state)
    viewer, attack = state.units[viewer_id], state.attack
    draw_walls(setup, out, Plane.WALL)
    draw_items(state, out, Plane.GEAR)
    for index in range(setup.unit_count):
        unit = state.units[index]
        if unit.spells.has_obstacle:
            out[Plane.WALL, unit.spells.obstacle.y, unit.spells.obstacle.x] = 1.0
        if not on_the_field(unit):
            continue
        x, y, part = unit.at.x, unit.at.y, part_in_attack(state, unit)
        reach, bonus = threat(setup, unit)
        who = Plane.VIEWER if index == viewer.id else Plane.ALLY if unit.side == viewer.side else Plane.FOE
        out[who, y, x] = max(out[who, y, x], 1.0 / (1 + ranking.slot[index]))
        if is_underfoot(state, setup, unit):
            continue
        out[Plane.HEALTH, y, x] = scaled(wounds_left(setup, unit), setup.sheets[index].max_wounds)
        out[Plane.WOUNDS_LEFT, y, x] = scaled(wounds_left(setup, unit), 20)
        out[Plane.LIFE, y, x] = scaled(unit.life, FULL_LIFE)
        out[Plane.DOWNED, y, x] = 1.0 if unit.health == Health.DOWNED else 0.5 * unit.prone
        out[Plane.DICE, y, x] = scaled(dice_available(state, unit), MOST_DICE)
        out[Plane.DEFENSES, y, x] = scaled(defenses(state, setup, unit), 40)
        out[Plane.REACH, y, x], out[Plane.BONUS, y, x] = scaled(reach, 4), scaled(bonus, 16)
        out[Plane.MENACED, y, x] = scaled(menace_on(state, setup, unit), 20)
        out[Plane.HIDDEN, y, x], out[Plane.BLIND, y, x] = unit.hiding_from[viewer.id] > 0, viewer.hiding_from[index] > 0
        out[Plane.ATTACKER, y, x], out[Plane.TARGET, y, x] = scaled(attack.dice * (part > 0), MOST_DICE), part < 0
    if state.phase >= Phase.ROLLED:
        total = 0
        for die in range(attack.face_count):
            total += attack.faces[die]
        fill_plane(out, Plane.ROLL, scaled(total, 6 * MOST_DICE))
    fill_plane(out, Plane.MOVES_LEFT, scaled(moves_left(state, setup, state.units[state.turn.unit]), 2))
    fill_plane(out, Plane.ROUND, scaled(state.round, setup.rounds))
