"""Walls that lie anywhere end up on the grid, with closed rooms closed and every way still open."""

import cmath
from random import Random

import pytest

from map_files import BATTLE, box, imported, vtt, with_newcomers
from quintain import InputError
from quintain.envs.loading.games import load_game
from quintain.envs.scenarios.floor_plans import Edge

TWO_ROOMS = [box(1, 1, 11, 9), [(6, 1), (6, 4)], [(6, 5), (6, 9)]]
DOOR = [(6, 4), (6, 5)]


def reach(scenario, start=None, **options):
    return set(scenario.plan.walk(start or scenario.form.units[0].at, **options))


def test_walls_on_the_grid_stay_where_they_are_and_are_measured_from_the_origin(tmp_path):
    file = vtt(tmp_path, [[(13, -3), (13, -1), (15, -1)]], origin=(10, -4))
    assert imported(file).scenario.plan.walls == {
        Edge(2, 1, False),
        Edge(2, 2, False),
        Edge(3, 2, True),
        Edge(4, 2, True),
    }


def test_a_portal_is_a_shut_door_or_an_open_one_as_wide_as_itself(tmp_path):
    walls = [[(6, 0), (6, 1.5)], [(6, 2.5), (6, 6)], [(6, 8), (6, 10)]]
    file = vtt(tmp_path, walls, doors=[[(6, 1.5), (6, 2.5)]], open_doors=[[(6, 6), (6, 8)]])
    plan = imported(file).scenario.plan
    assert [(len(door.edges), door.is_open) for door in plan.doors] == [(1, False), (2, True)]
    assert len(plan.walls) == 7


def test_a_door_is_cut_through_a_wall_that_runs_behind_it(tmp_path):
    plan = imported(vtt(tmp_path, [[(6, 0), (6, 10)]], doors=[DOOR])).scenario.plan
    assert [door.edges for door in plan.doors] == [(Edge(5, 4, False),)]


@pytest.mark.parametrize(("gap", "passes"), [(0.1, False), (0.3, False), (0.6, True)])
@pytest.mark.parametrize("middle", [4, 4.5])
def test_a_crack_is_closed_and_a_gap_is_open_wherever_it_lies(tmp_path, gap, middle, passes):
    walls = [[(6, 0), (6, middle - gap / 2)], [(6, middle + gap / 2), (6, 10)]]
    assert ((11, 0) in reach(imported(vtt(tmp_path, walls)).scenario, (0, 0))) == passes


def test_a_room_whose_walls_run_through_the_middles_of_squares_keeps_its_size(tmp_path):
    assert len(reach(imported(vtt(tmp_path, [box(2.5, 2.5, 9.5, 7.5)])).scenario)) == 7 * 5


def test_objects_are_solid_unless_only_the_walls_are_named_and_a_pillar_on_a_corner_gets_a_square(tmp_path):
    file = vtt(tmp_path, [box(0, 0, 12, 10)], objects=[box(2, 2, 5, 4), box(7.6, 5.6, 8.4, 6.4), box(9, 1, 9.2, 1.2)])
    assert "".join(imported(file).scenario.rows).count("#") == 7
    assert "#" not in "".join(imported(file, walls=["Walls"]).scenario.rows)


def dumbbell(folder, seed, width):
    """Two rooms and a corridor with a door in it, at any angle. Gives the file and a square in each room."""
    chance, half = Random(seed), width / 2
    turn, middle = cmath.rect(1, chance.uniform(0, 6.3)), complex(12 + chance.random(), 12 + chance.random())

    def moved(line):
        return [(at.real, at.imag) for at in (middle + complex(*point) * turn for point in line)]

    east = [(0, -half), (4, -half), (4, -3), (9, -3), (9, 3), (4, 3), (4, half), (0, half)]
    walls = [moved(east), moved([(-x, y) for x, y in east])]
    file = vtt(folder, walls, size=(25, 25), doors=[moved([(0, -half), (0, half)])])
    return file, [(int(x), int(y)) for x, y in moved([(-6.5, 0), (6.5, 0)])]


@pytest.mark.parametrize(("seed", "width"), [(0, 0.7), (1, 0.7), (2, 1), (3, 1), (4, 2)])
def test_at_any_angle_rooms_stay_closed_a_corridor_passable_and_its_door_in_the_way(tmp_path, seed, width):
    file, (one, other) = dumbbell(tmp_path, seed, width)
    thin, thick = (imported(file, game).scenario for game in (BATTLE, load_game("trinakum")))
    assert other not in reach(thin, one, through_doors=False)
    for scenario in (thin, thick):
        assert {one, other, scenario.form.units[1].at} <= reach(scenario) and (0, 0) not in reach(scenario)


def test_a_game_of_solid_tiles_loses_the_void_before_any_room_and_says_so(tmp_path):
    done = imported(vtt(tmp_path, TWO_ROOMS, doors=[DOOR]), load_game("trinakum"))
    divided, edge = "#....#.....#", "#" * 12
    assert done.scenario.rows == (edge, *[divided] * 3, "#..........#", *[divided] * 4, edge)
    assert "no thin walls" in done.notes[0] and "no doors" in done.notes[1]


def test_a_game_with_a_door_tile_has_it_in_the_line_of_the_wall(tmp_path):
    assert imported(vtt(tmp_path, TWO_ROOMS, doors=[DOOR]), load_game("triumvene")).scenario.rows[4] == "#....+.....#"


def test_a_wall_between_two_narrow_ways_is_left_out_and_named_rather_than_close_either(tmp_path):
    hairpin = [box(0, 3, 12, 5), [(0, 4), (11, 4)]]
    doors = [[(0, 3), (1, 3)], [(0, 5), (1, 5)]]
    done = imported(vtt(tmp_path, hairpin, doors=doors), load_game("trinakum"))
    assert {(0, 0), (0, 9)} <= reach(done.scenario) and any("Left out" in note for note in done.notes)


@pytest.mark.parametrize(
    "walls",
    [
        [box(3, 3, 15, 11)],
        [[(3, 6), (3, 3), (15, 3), (15, 11), (3, 11), (3, 8)]],  # its entrance has no door
        [[(0, 3), (30, 3)], [(0, 11), (30, 11)]],  # a gorge, which is smaller than the rock beside it
    ],
)
def test_units_start_apart_and_inside_the_walls_however_large_the_void(tmp_path, walls):
    game = with_newcomers({"side": "red", "count": 4}, {"side": "blue", "count": 3}, {"side": "blue", "span": 3})
    done = imported(vtt(tmp_path, walls, size=(30, 30)), game)
    places = [unit.at for unit in done.scenario.form.units]
    assert len(places) == 8 and all(3 <= y < 11 for _, y in places) and not done.notes
    assert 6 <= abs(complex(*places[0]) - complex(*places[-1])) <= 12


def test_a_boulder_is_not_taken_for_the_dungeon(tmp_path):
    assert (0, 0) in reach(imported(vtt(tmp_path, [box(3, 3, 8, 8)], size=(30, 30))).scenario)


def test_a_large_foe_starts_where_it_can_get_at_the_party(tmp_path):
    game = with_newcomers({"side": "red"}, {"side": "blue", "span": 2})
    assert not imported(vtt(tmp_path, TWO_ROOMS), game).notes


def test_a_map_with_no_room_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no open area .* 13 squares"):
        imported(vtt(tmp_path, size=(3, 3)), with_newcomers({"side": "red", "count": 4}, {"side": "blue", "span": 3}))


def test_a_crop_shifts_the_walls_and_doors(tmp_path):
    scenario = imported(vtt(tmp_path, TWO_ROOMS, doors=[DOOR]), crop="4,2,5,6").scenario
    assert scenario.rows == (".....",) * 6 and scenario.plan.doors[0].edges == (Edge(1, 2, False),)
    assert scenario.plan.walls == {Edge(1, y, False) for y in (0, 1, 3, 4, 5)}
