"""Battle maps, through a game that takes every default."""

from random import Random

import numpy as np
import pytest

import quintain
from quintain import InputError
from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import PLAIN
from quintain.envs import authoring as kit
from quintain.envs.authoring import (
    BATTLE_UNITS,
    NO_PATH,
    Action,
    Aim,
    Array,
    BaseSetup,
    Battlefield,
    BattleSetup,
    BattleState,
    BattleUnit,
    Mortal,
    Names,
    Tile,
    allowance,
    define_game,
    per_unit,
    rule,
)
from quintain.envs.checks.contract import check_scenario
from quintain.envs.fights.fight import position_of, start_fight
from quintain.envs.loading.scenarios import scenario_from_dict


class Verb(Names):
    END = Action("End the turn.", basic=True, passes=True)
    MOVE = Action("Step.", Aim.DIRECTION, basic=True, costs="steps")
    SHOOT = Action("Deal a d4.", Aim.FOE, basic=True, attack=True)
    OPEN = Action("Open a door.", Aim.DIRECTION)
    SHUT = Action("Shut a door.", Aim.DIRECTION)


class Ground(Names):
    FLOOR = Tile(".", "floor")
    WALL = Tile("#", "a wall", solid=True)
    MUD = Tile(":", "mud", slow=True)
    HEDGE = Tile("o", "a hedge", cover=2)


class Walker(Mortal, BattleUnit):
    steps: int = allowance("Steps left.", 3)


class State(BattleState):
    units: Array[Walker] = per_unit(most=BATTLE_UNITS)


@rule
def legal(state, setup):
    unit = state.units[state.actor]
    kit.offer(state, Verb.END)
    kit.offer_steps(state, setup, Verb.MOVE)
    kit.offer_foes(state, setup, Verb.SHOOT, 4)
    kit.offer_each(state, Verb.OPEN, kit.door_directions(state, setup, unit, False))
    kit.offer_each(state, Verb.SHUT, kit.door_directions(state, setup, unit, True))


@rule
def apply(state, setup, verb, target, dice):
    unit = state.units[state.actor]
    if verb == Verb.MOVE:
        kit.step(state, setup, unit, target)
    elif verb == Verb.OPEN or verb == Verb.SHUT:
        kit.swing_door(state, setup, unit, target)
    else:
        if verb == Verb.SHOOT:
            kit.harm(state.units[target], kit.roll(state, unit.id, 1, 4))
        kit.next_turn(state, setup)


RULES = {"state": State, "verbs": Verb, "legal": legal, "apply": apply, "battlefield": Battlefield(terrain=Ground)}
OBVIOUS = "best attack\nmove toward nearest foe\nopen toward nearest foe"
GAME = define_game("siege", setup=BattleSetup, plain=OBVIOUS, **RULES)


def scenario(*units, size=(9, 7), **keys):
    keys.setdefault("map", "\n".join(["." * size[0]] * size[1]))
    return scenario_from_dict({"game": "siege", "units": list(units), **keys}, GAME)


def red(x, y, **keys):
    return {"side": "red", "at": [x, y], **keys}


def blue(x, y, **keys):
    return {"side": "blue", "at": [x, y], **keys}


def fight(*units, **keys):
    return start_fight(scenario(*units, **keys), 0)


def draws(loaded, fights):
    return play_bout(loaded, PLAIN, PLAIN, (0,), range(fights), 0).share(0)


def targets(played, verb):
    return {name.split()[1] for name in played.legal() if name.startswith(f"{verb} ")}


def ask(played, question, *units):
    position = position_of(played)
    return question(position.state, position.scenario.setup, *(position.state.units[each] for each in units))


def test_a_thin_wall_stops_steps_and_shots_and_no_step_cuts_its_end():
    played = fight(red(3, 3), blue(4, 3), walls="4,0 4,4")
    assert targets(played, "move") == {"n", "s", "sw", "w", "nw"}
    assert not targets(played, "shoot")


def test_a_line_through_a_corner_needs_one_way_round_it():
    assert targets(fight(red(3, 3), blue(4, 4), walls="4,0 4,4"), "shoot")
    assert not targets(fight(red(3, 3), blue(4, 4), walls="4,0 4,4 0,4"), "shoot")


def test_a_door_is_a_wall_until_it_is_opened_and_a_saved_fight_keeps_it():
    played = fight(red(3, 3), blue(6, 3), walls="4,0 4,7", doors="4,3 4,4")
    assert targets(played, "open") == {"e"} and "e" not in targets(played, "move") and not targets(played, "shoot")
    played.apply("open e")
    played = quintain.Fight.from_dict(played.to_dict())
    assert played.to_dict()["doors"] == {"door-1": True}
    assert "e" in targets(played, "move") and targets(played, "shoot")
    played.apply("shut e")
    assert not targets(played, "shoot")


def test_a_door_cannot_be_shut_on_a_unit_that_stands_in_it():
    played = fight(red(3, 1), blue(3, 2, span=2), open_doors="4,1 4,4")
    played.apply("shut e")
    assert played.to_dict()["doors"] == {"door-1": True}


@pytest.mark.parametrize(("span", "gap", "passes"), [(1, 1, True), (2, 1, False), (2, 2, True), (3, 2, False)])
def test_a_unit_passes_a_gap_as_wide_as_itself(span, gap, passes):
    loaded = scenario(red(0, 0, span=span), blue(8, 6), walls=["4,0 4,2", f"4,{2 + gap} 4,7"])
    assert (ask(start_fight(loaded, 0), kit.path_length, 0, 1) != NO_PATH) == passes
    assert bool(loaded.notes) != passes


def test_distance_is_between_the_nearest_squares():
    assert targets(fight(red(0, 0, span=3), blue(6, 0)), "shoot")
    assert not targets(fight(red(0, 0, span=2), blue(6, 0)), "shoot")
    assert targets(fight(red(0, 1, span=2), blue(2, 3)), "move") == {"n", "ne", "e", "s"}


def test_slow_ground_under_any_square_costs_two():
    played = fight(red(0, 0, span=2), blue(5, 0), map="......\n..:...")
    played.apply("move e")
    assert played.to_dict()["units"][0]["steps"] == 1


@pytest.mark.parametrize(
    ("row", "others", "cover"), [("....o.", [], 2), (".o....", [], 0), ("......", [blue(3, 0)], 1)]
)
def test_cover_comes_from_tiles_and_units_but_not_from_a_tile_beside_the_shooter(row, others, cover):
    assert ask(fight(red(0, 0), blue(5, 0), *others, map=row), kit.cover, 0, 1) == cover


def random_plan(chance, width, height):
    rows = ["".join(chance.choices(".#", [12, 1], k=width)) for _ in range(height)]
    corners = [(chance.randrange(width), chance.randrange(height)) for _ in range(width * height // 9)]
    walls = [[x, y, x + (across := chance.randrange(2)), y + 1 - across] for x, y in corners]
    return {"map": "\n".join(rows), "walls": walls}


def steps_by_hand(loaded, span, start, goal):
    """From the rule itself: a step is legal if no wall is inside the block of squares that it sweeps."""
    rows, walls = loaded.rows, loaded.plan.walls

    def is_clear(left, top, right, bottom):
        squares = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
        if min(left, top) < 0 or right >= len(rows[0]) or bottom >= len(rows):
            return False
        inner = [(x, y, False) for x, y in squares if x < right] + [(x, y, True) for x, y in squares if y < bottom]
        return all(rows[y][x] == "." for x, y in squares) and not walls.intersection(inner)

    steps = {start: 0}
    for x, y in (queue := [start]):
        for place in [(x + east, y + south) for east in (-1, 0, 1) for south in (-1, 0, 1)]:
            (left, right), (top, bottom) = sorted((x, place[0])), sorted((y, place[1]))
            if place not in steps and is_clear(left, top, right + span - 1, bottom + span - 1):
                steps[place] = steps[x, y] + 1
                queue.append(place)
    return min(steps.get((goal[0] - x, goal[1] - y), NO_PATH) for x in range(span) for y in range(span))


@pytest.mark.parametrize("seed", range(8))
def test_paths_across_the_widest_map_are_the_shortest_and_sight_is_mutual(seed):
    chance, span = Random(seed), 1 + (seed > 4)
    loaded = scenario({"side": "red", "span": span}, {"side": "blue", "hp": 0}, **random_plan(chance, 128, 14))
    position = kit.blank(State)
    unit, goal = position.units[0], position.units[1]
    position.units[1].id, goal.hp, unit.span = 1, 0, span
    places = [(x, y) for x in range(128) for y in range(14) if loaded.plan.fits((x, y), span)]
    for start in [*chance.sample(places, 2), *[each for each in places if each[0] in (55, 56, 112)][::9]]:
        (unit.at.x, unit.at.y), (goal.at.x, goal.at.y) = start, chance.choice(places)
        expected = steps_by_hand(loaded, span, start, (goal.at.x, goal.at.y))
        assert kit.path_length(position, loaded.setup, unit, goal) == expected
        assert kit.has_line(position, loaded.setup, unit, goal) == kit.has_line(position, loaded.setup, goal, unit)


def test_64_units_fight_on_the_largest_map_and_the_last_can_have_a_tactic_of_its_own():
    armies = [red(50, 100, count=32, hp=2), blue(127, 127, count=31, hp=2), blue(0, 0, tactic="end")]
    loaded = scenario(*armies, size=(128, 128), rounds=200)
    assert len(loaded.members) == 64
    assert draws(loaded, 2) == 0


def test_plain_finds_its_way_through_doors_and_the_game_keeps_the_contract():
    keys = {"walls": ["3,0 3,7", "6,0 6,7"], "doors": ["3,0 3,2", "6,5 6,7"], "rounds": 20}
    loaded = scenario(red(0, 5, span=2), red(0, 0, hidden=True), blue(8, 0), blue(7, 3, span=2), **keys)
    assert draws(scenario(red(0, 5, span=2), blue(8, 0), **keys), 20) == 0
    check_scenario(loaded, 2, 0)


def test_planes_and_text_show_walls_doors_and_large_units():
    played = fight(red(0, 0, span=2), blue(3, 0), size=(4, 3), walls="2,0 2,2 4,2", doors="2,1 2,2")
    east, south = played.observe(observation="planes")["observation"][-2:]
    assert np.argwhere(east).tolist() == [[0, 1], [1, 1]] and east[1, 1] == 0.5 and south[1].tolist() == [0, 0, 1, 1]
    assert "R0 R0|.  B0\nR0 R0+.  .\n      -- --\n.  .  .  ." in str(played)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"walls": "1,1 3,3"}, "is a slant"),
        ({"walls": "1,1 1,99"}, "corner 1,99 is off the map"),
        ({"doors": "1,1"}, "two or more corners"),
        ({"doors": ["2,1 2,2", "2,0 2,3"]}, "same side of a square"),
        ({"walls": "1,0 1,7"}, "no room for a unit of 2 by 2"),
        ({"walls": "1,0 1,7 " * 9000}, "longer than the limit"),
        ({"size": (129, 3)}, "the limit is 128 by 128"),
        ({"map_image": "../secret.png"}, "in this file's folder"),
    ],
)
def test_mistakes_in_a_map_are_named(keys, message):
    with pytest.raises(InputError, match=message):
        scenario(red(0, 0, span=2), {"side": "blue"}, **keys)


def test_walls_are_read_as_people_type_them():
    forms = [
        "4,0 4,4 0,4",
        "(4, 0), (4, 4), (0, 4)",
        ["4 0 4 4", "0 4 4 4"],
        [[4, 0, 4, 4, 0, 4]],
        [[[4, 0], [4, 4], [0, 4]]],
    ]
    assert len({scenario(red(0, 0), blue(8, 6), walls=each).plan.walls for each in forms}) == 1


def test_a_game_takes_all_three_records_or_none():
    with pytest.raises(InputError, match="all three"):
        define_game("half-siege", setup=BaseSetup, **RULES)
