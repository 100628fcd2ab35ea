from collections import deque
from random import Random

import pytest

from quintain.envs.engine.entry import Request
from quintain.envs.engine.grid import NO_PATH, STEP_X, STEP_Y, in_sight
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
                steps[space] = steps[x, y] + 1
                queue.append(space)
        position.send(Request.ROUTES, 1)
        around = [(start[0] + dx, start[1] + dy) for dx, dy in zip(STEP_X, STEP_Y, strict=True)]
        assert list(position.scratchpad.paths.steps) == [steps.get(space, NO_PATH) for space in around]


def test_sight_is_the_same_from_both_ends():
    answers = set()
    for seed in range(100):
        position, *_ = random_scene(seed, 7, 7)
        board, one, other = position.scenario.setup.board, position.state.units[0].at, position.state.units[1].at
        answers.add((in_sight(board, one, other), in_sight(board, other, one)))
    assert answers == {(True, True), (False, False)}
