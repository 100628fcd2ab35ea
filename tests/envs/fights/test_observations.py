"""The `entities` observation."""

from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test

import quintain
from quintain.envs.engine.entities import STEP_COLUMNS, UNIT_COLUMNS, ActionColumn, StepColumn, UnitColumn
from quintain.envs.loading.registry import GAMES
from scenes import Job, Scene, blue, dummy, red
from support import ROOT

ENTITIES = {"observation": "entities"}
EAST, WOUNDS_LEFT = 1, 11  # among Trinakum's features of a unit


def column(seen, name):
    return seen["units"][:, name - UNIT_COLUMNS - STEP_COLUMNS]


def steps(seen, row, name):
    return seen["units"][row, -STEP_COLUMNS:].reshape(len(StepColumn), 8)[name].tolist()


def row_of(scene, action):
    seen = scene.fight.observe(**ENTITIES)
    return seen["actions"][np.flatnonzero(seen["action_mask"])[scene.fight.legal().index(action)]]


def test_every_unit_has_a_row_though_the_features_have_room_for_three_a_side():
    allies = [red(0, y, wounds=y) for y in range(5)]
    foes = [dummy(1 + number, 0, max_wounds=10 + number) for number in range(7)]
    fight = Scene(*allies, *foes).fight
    before, seen = fight.observe(observation="features"), fight.observe(**ENTITIES)
    assert (20 * seen["units"][:, WOUNDS_LEFT]).round().tolist() == [7, 6, 5, 4, 3, *range(10, 17)]
    assert (8 * seen["units"][:, EAST]).tolist() == [0] * 5 + list(range(1, 8))
    assert column(seen, UnitColumn.FOE).tolist() == [0] * 5 + [1] * 7
    assert column(seen, UnitColumn.RANK) == pytest.approx([1 / (1 + slot) for slot in (*range(5), *range(7))])
    assert np.array_equal(fight.observe(observation="features")["observation"], before["observation"])
    onlooker = fight.observe("blue_6", **ENTITIES)
    assert (20 * onlooker["units"][:7, WOUNDS_LEFT]).round().tolist() == list(range(16, 9, -1))
    assert not onlooker["actions"].any()


def test_an_actions_row_names_its_targets_row_and_its_worth():
    scene = Scene(red(3, 3), red(0, 0), dummy(4, 3, defenses=12), dummy(2, 3, defenses=5))
    hard, easy = row_of(scene, "strike blue_0 2"), row_of(scene, "strike blue_1 2")
    assert (hard[ActionColumn.UNIT], easy[ActionColumn.UNIT], easy[ActionColumn.DICE]) == (2, 3, 2)
    assert 0 < hard[ActionColumn.BEST] < easy[ActionColumn.BEST] == 1
    move = row_of(scene, "move s")
    assert move[[ActionColumn.UNIT, ActionColumn.DIRECTION, ActionColumn.THING, ActionColumn.WORTH]].tolist() == [
        -1,
        4,
        -1,
        0,
    ]


def test_steps_know_the_way_round_a_wall_and_what_it_screens():
    seen = Scene(red(0, 1), blue(2, 0), map=".#.\n.#.\n...").fight.observe(**ENTITIES)
    assert steps(seen, 1, StepColumn.CLOSER) == [-1, 0, 0, 1, 0, 0, 0, 0]
    assert steps(seen, 1, StepColumn.SCREENED) == [1, 0, 0, 0, 1, 0, 0, 0]
    assert steps(seen, 1, StepColumn.STRAIGHTER)[0] > 0
    assert column(seen, UnitColumn.PATH)[1] == pytest.approx(1 / 3)


def test_a_hidden_foe_has_no_row():
    fight = Job(red(0, 0, hidden=True), red(1, 0), blue(12, 12), tiles={"#": [(x, 6) for x in range(12)]}).fight
    seen = fight.observe("blue_0", **ENTITIES)
    assert (seen["unit_mask"].tolist(), seen["units"][2].any()) == ([1, 1, 0], False)


@pytest.mark.parametrize("game", [*GAMES, ROOT / "examples" / "delve" / "delve.py"], ids=str)
def test_a_vector_gives_what_each_fight_does_and_stays_in_its_space(game):
    options = {"scenario": "random" if game in GAMES else None, **ENTITIES}
    env, single, chance = (
        quintain.make_vec(game, num_envs=3, opponent=None, **options),
        quintain.make(game, **options),
        Random(0),
    )
    seen, _ = env.reset(seed=5)
    single.reset(seed=5)
    while not single.terminations[single.agent_selection]:
        own = single.observe(single.agent_selection)
        assert seen in env.observation_space
        assert all(np.array_equal(seen[key][0], own[key]) for key in seen)
        assert np.array_equal(own["actions"].any(axis=1), own["action_mask"])
        actions = [chance.choice(np.flatnonzero(mask)) for mask in seen["action_mask"]]
        seen = env.step(actions)[0]
        single.step(actions[0])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_and_gymnasiums_own_checks_pass(game):
    api_test(quintain.make(game, **ENTITIES), 200)
    parallel_api_test(quintain.make_parallel(game, on_illegal="substitute", **ENTITIES), 200)
    check_env(quintain.make_gym(game, on_illegal="substitute", **ENTITIES), skip_render_check=True)
