import copy
import pickle
import sys

import numpy as np
import pytest

import quintain
from quintain.envs.games.trinakum.planes import Plane


def started(**options):
    env = quintain.make("trinakum", **options)
    env.reset(seed=0, options={"unknown": 1})
    return env


def test_planes_match_the_position_from_every_seat():
    env = started(scenario="skirmish")
    units = env.fight.to_dict()["units"]
    for viewer in units:
        planes = env.observe(viewer["id"])["observation"]
        for unit in units:
            (x, y), foe = unit["at"], unit["side"] != viewer["side"]
            who = [bool(planes[plane, y, x]) for plane in (Plane.VIEWER, Plane.ALLY, Plane.FOE)]
            assert who == [unit is viewer, unit is not viewer and not foe, foe]
        assert (planes[Plane.WALL, 3, 3], planes[Plane.WALL].sum()) == (1, 10)


def test_the_portable_block_and_the_features_are_the_same_in_every_scenario():
    duel, horde = started(observation="features"), started(scenario="horde", observation="features")
    assert horde.action_names[: len(duel.action_names)] == duel.action_names != horde.action_names
    assert horde.observation_space("red_0")["observation"] == duel.observation_space("red_0")["observation"]


def test_observations_are_fresh_arrays():
    env = started()
    first, second = env.observe("red_0"), env.observe("red_0")
    assert not any(np.shares_memory(first[key], second[key]) for key in first)


def test_an_illegal_action_raises_and_changes_nothing_or_is_substituted():
    env = started()
    before, illegal = env.fight.to_dict(), env.action_names.index("strike foe-0 1")
    with pytest.raises(quintain.IllegalAction, match="strike foe-0 1"):
        env.step(illegal)
    assert env.fight.to_dict() == before
    env = started(on_illegal="substitute")
    agent = env.agent_selection
    env.step(np.array(illegal))
    assert (env.infos[agent], env.agent_selection != agent) == ({"substituted": 1}, True)


def test_a_fallen_units_agent_stays_until_the_end_and_shares_the_win():
    env, plain = quintain.make("trinakum", scenario="skirmish"), quintain.load_agent("plain", "trinakum")
    fallen_winners = 0
    for seed in range(10):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            assert len(env.agents) == 6
            env.step(plain.decide(env.fight))
        winner, units = env.fight.result, env.fight.to_dict()["units"]
        fallen_winners += sum(unit["health"] != "up" and unit["side"] == winner for unit in units)
        assert env.rewards == {agent: 1 if agent.startswith(winner) else -1 for agent in env.possible_agents}
    assert fallen_winners > 0


def test_resetting_without_a_seed_goes_on_to_another_fight():
    env, twin = started(), started()
    first = env.fight.to_dict()
    env.reset(), twin.reset()
    assert first != env.fight.to_dict() == twin.fight.to_dict()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_environment_continues_alike(duplicate):
    env = started()
    env.step("sprint n 2")
    twin = duplicate(env)
    env.step("sprint s 1"), twin.step("sprint s 1")
    assert env.fight.to_dict() == twin.fight.to_dict()


def test_rendering(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)  # with no screen, a person gets text
    assert "R0 red_0: 7 of 7 Wounds left" in started(render_mode="ansi").render()
    env = started(render_mode="rgb_array")
    before = env.render()
    env.step("move n")
    assert (before.dtype, before.shape, before.shape[2]) == (np.uint8, env.render().shape, 3)
    assert (before != env.render()).any()
    started(render_mode="human").step("move n")
    assert capsys.readouterr().out.count("Round 1 of 30") == 2


def test_stepping_before_reset_says_so():
    with pytest.raises(quintain.InputError, match="reset"):
        quintain.make("trinakum").step(0)
