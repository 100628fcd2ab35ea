from collections import deque
from random import Random

import pytest

from quintain.envs.engine.entry import Request
from quintain.envs.engine.grid import HERE, NO_PATH, STEP_X, STEP_Y, in_sight
from quintain.envs.fights.fight import position_of
from scenes import Scene, blue, red


def random_scene(seed, width, height):
    chance = Random(seed)
    spaces = chance.sample([(x, y) for x in range(width) for y in range(height)], width * height)
    start, goal, walls = spaces[0], spaces[1], set(spaces[2 : len(spaces) // 3])
    rows = "\n".join("".join("#" if (x, y) in walls else "." for x in range(width)) for y in range(height))
    return position_of(Scene(red(*start), blue(*goal), map=rows).fight), start, goal, set(spaces) - walls


@pytest.mark.parametrize(("width", "height"), [(9, 9), (64, 4), (3, 64)])
def test_paths_match_an_ordinary_breadth_first_search(width, height):
    for seed in range(25):
        position, start, goal, floor = random_scene(seed, width, height)
        steps, queue = {goal: 0}, deque([goal])
        while queue:
            x, y = queue.popleft()
            for space in {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & floor - steps.keys():
                if {(x, space[1]), (space[0], y)} & floor:
                    steps[space] = steps[x, y] + 1
                    queue.append(space)
        position.send(Request.ROUTES, 1)
        around = [(start[0] + dx, start[1] + dy) for dx, dy in zip(STEP_X, STEP_Y, strict=True)]
        for (x, y), measured in zip(around, position.scratchpad.paths.steps, strict=True):
            if (x, y) not in floor or {(x, start[1]), (start[0], y)} & floor:  # no step leads across a corner
                assert measured == steps.get((x, y), NO_PATH)


def test_sight_is_the_same_from_both_ends():
    answers = set()
    for seed in range(100):
        position, *_ = random_scene(seed, 7, 7)
        board, one, other = position.scenario.setup.board, position.state.units[0].at, position.state.units[1].at
        answers.add((in_sight(board, one, other), in_sight(board, other, one)))
    assert answers == {(True, True), (False, False)}


def test_what_is_in_sight_can_be_walked_to_in_a_straight_line():
    for seed in range(150):
        position, start, goal, _ = random_scene(seed, 5, 5)
        position.send(Request.ROUTES, 1)
        if in_sight(position.scenario.setup.board, position.state.units[0].at, position.state.units[1].at):
            assert position.scratchpad.paths.steps[HERE] == max(abs(start[0] - goal[0]), abs(start[1] - goal[1]))
