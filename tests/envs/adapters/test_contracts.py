"""Seeding, copying, partial resets and frame lists, as Gymnasium and SuperSuit expect them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import parallel_api_test

import quintain
from quintain.envs.adapters import seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
DUPLICATORS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
MAKERS = ["make", "make_parallel", "make_gym", "make_vec", "make_sb3"]
SHORT = {"observation": "features", "opponent": "plain", "side": "both"}


def made(maker, game="trinakum", **options):
    if maker == "make_sb3":
        pytest.importorskip("sb3_contrib")
    return getattr(quintain, maker)(game, **options, **{"num_envs": 2} if maker in MAKERS[3:] else {})


def dice(env):
    """The state of each fight's generator."""
    if hasattr(env, "fight"):
        return (env.fight.to_dict()["generator"],)
    return tuple(env._episodes.position(slot).state.generator for slot in range(env.num_envs))


def next_dice(env, **options):
    env.reset(**options)
    return dice(env)


def any_legal(seen, generator):
    return (generator.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(axis=-1)


def flagged(info):
    """What a vector's info says of the environments that it speaks of."""
    keys = ("action_mask", "side", "substituted")
    return {key: (info[f"_{key}"], info[key][info[f"_{key}"]]) for key in keys}


@pytest.mark.parametrize("duplicate", DUPLICATORS)
@pytest.mark.parametrize("maker", MAKERS)
@pytest.mark.parametrize("started", [False, True])
def test_copies_of_an_unseeded_environment_keep_its_fight_and_then_have_their_own(maker, duplicate, started):
    env = made(maker)
    if started:
        env.reset()
    family = [env, duplicate(env), duplicate(env)]
    if started:
        assert len({dice(each) for each in family}) == 1
    generators = [generator for each in family for generator in next_dice(each)]
    assert len(set(generators)) == len(generators)


@pytest.mark.parametrize("maker", MAKERS)
def test_a_fork_of_an_unseeded_environment_has_fights_of_its_own(maker, monkeypatch):
    monkeypatch.setattr("quintain.envs.fights.fight.randbelow", lambda _: 3)
    parent, child = made(maker), made(maker)
    assert next_dice(parent) == next_dice(child)
    monkeypatch.undo()
    in_parent = next_dice(parent)
    monkeypatch.setattr(seeds.os, "getpid", lambda: -1)
    assert next_dice(child) != in_parent


@pytest.mark.parametrize("duplicate", DUPLICATORS)
@pytest.mark.parametrize("maker", MAKERS)
def test_copies_of_a_seeded_environment_play_the_same_fights(maker, duplicate):
    env = made(maker, seed=5) if maker in MAKERS[2:] else made(maker)
    if maker in MAKERS[:2]:
        env.reset(seed=5)
    twin = duplicate(env)
    assert [next_dice(env) for _ in range(3)] == [next_dice(twin) for _ in range(3)]


def test_a_copy_of_an_unseeded_vector_goes_on_alike_through_its_autoresets():
    env, generator, endings = quintain.make_vec("trinakum", num_envs=4, **SHORT), np.random.default_rng(0), 0
    seen, twin = env.reset()[0], copy.deepcopy(env)
    while endings < 12:
        step = env.step(actions := any_legal(seen, generator))
        np.testing.assert_equal(step, twin.step(actions))
        seen, endings = step[0], endings + step[2].sum()


@pytest.mark.parametrize("scenario", ["duel", "random"])
@pytest.mark.parametrize("processes", [0, 2])
def test_supersuits_vector_plays_other_fights_in_each_copy(scenario, processes):
    supersuit = pytest.importorskip("supersuit")
    env = quintain.make_parallel("trinakum", scenario=scenario, observation="features")
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 4, num_cpus=processes)
    seen, history, endings, agents = vector.reset()[0], [], 0, len(env.possible_agents)
    while endings < 4 * agents or len(history) < 100:
        masks = seen["action_mask"]
        assert masks.any(axis=1).all()
        weights = np.random.default_rng(len(history)).random(masks.shape[1])  # the same player in every copy
        seen, _, ended, _, _ = vector.step((weights * masks).argmax(axis=1))
        history.append(seen["observation"].reshape(4, -1).copy())
        endings += int(ended.sum())
    vector.close()
    assert len({each.tobytes() for each in np.stack(history, axis=1)}) == 4


def test_an_agent_that_a_random_scenario_lacks_sees_and_earns_nothing():
    turns, env = (
        maker("trinakum", scenario="random", observation="features")
        for maker in (quintain.make, quintain.make_parallel)
    )
    turns.reset(seed=1)
    seen, generator = env.reset(seed=1)[0], np.random.default_rng(0)
    absent = next(agent for agent in env.agents if agent not in turns.agents)
    assert not any(each.any() for each in turns.observe(absent).values())
    while env.agents:
        seen, rewards, ended, _, infos = env.step({agent: any_legal(seen[agent], generator) for agent in env.agents})
        assert (seen[absent]["observation"].any(), rewards[absent], infos[absent]["acting"]) == (False, 0, 0)
    assert ended == dict.fromkeys(env.possible_agents, True)
    parallel_api_test(env, num_cycles=30)


def test_the_seed_picks_the_first_side_and_then_they_alternate():
    env = quintain.make_gym("trinakum", side="both")
    sides = [(env.reset(seed=seed)[1]["side"], env.reset()[1]["side"]) for seed in range(6)]
    assert sides == [(0, 1), (1, 0), (1, 0), (0, 1), (1, 0), (0, 1)]
    assert quintain.make_gym("trinakum", seed=1).reset()[1]["side"] == 1
    assert quintain.make_vec("trinakum", num_envs=4).reset(seed=1)[1]["side"].tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("render_mode", [None, "ansi_list"])
def test_the_vector_does_all_that_gymnasiums_own_does(mode, render_mode):
    options, generator, endings = SHORT | {"render_mode": render_mode}, np.random.default_rng(0), 0
    ours = quintain.make_vec("trinakum", num_envs=4, autoreset_mode=mode.value, **options)
    theirs = SyncVectorEnv([lambda: quintain.make_gym("trinakum", **options)] * 4, autoreset_mode=mode)

    def reset(seed, mask=None):
        mine, stock = (
            env.reset(seed=seed, options=None if mask is None else {"reset_mask": np.array(mask)})
            for env in (ours, theirs)
        )
        np.testing.assert_equal((mine[0], flagged(mine[1])), (stock[0], flagged(stock[1])))
        return mine[0]

    reset([5, 9, 2, 3])
    reset([None, 4, None, 7])
    seen = reset([1, None, 8, 6], [True, True, False, False])
    assert ours.np_random_seed == theirs.np_random_seed == (1, 4, 2, 7)
    while endings < 10:
        mine, stock = ours.step(actions := any_legal(seen, generator)), theirs.step(actions)
        np.testing.assert_equal((mine[:4], flagged(mine[4])), (stock[:4], flagged(stock[4])))
        seen, ended = mine[0], mine[2]
        if ended.any() and mode == AutoresetMode.SAME_STEP:
            np.testing.assert_equal(flagged(mine[4]["final_info"]), flagged(stock[4]["final_info"]))
            np.testing.assert_equal(list(mine[4]["final_obs"]), list(stock[4]["final_obs"]))
        if ended.any() and (mode == AutoresetMode.DISABLED or endings % 2):
            seen = reset(None, ended)
        if render_mode and generator.random() < 0.2:
            assert ours.render() == theirs.render()
        endings += ended.sum()


def test_without_autoreset_a_finished_fight_waits_and_gymnasiums_statistics_follow_partial_resets():
    env = RecordEpisodeStatistics(quintain.make_vec("trinakum", num_envs=3, autoreset_mode="disabled", **SHORT))
    seen, generator, ended = env.reset(seed=0)[0], np.random.default_rng(0), np.zeros(3, bool)
    while not ended.any():
        seen, _, ended, _, _ = env.step(any_legal(seen, generator))
    with pytest.raises(quintain.IllegalAction, match=f"environment {ended.argmax()}, the fight is over.*reset_mask"):
        env.step(any_legal(seen, generator))
    env.reset(options={"reset_mask": ended})
    assert (env.episode_lengths == 0).tolist() == ended.tolist()


@pytest.mark.parametrize("mask", [[True], [1, 0], [False, False], None, "all"])
def test_a_bad_reset_mask_is_named(mask):
    with pytest.raises(quintain.InputError, match="reset_mask must be 2 booleans"):
        made("make_vec").reset(options={"reset_mask": mask})


def test_the_first_reset_cannot_be_partial():
    with pytest.raises(quintain.InputError, match="for all of the environments"):
        made("make_vec").reset(options={"reset_mask": np.array([True, False])})


@pytest.mark.parametrize("scenario", ["duel", "random"])
def test_the_state_is_that_of_the_aec_environment(scenario):
    vector, turns = made("make_vec", scenario=scenario, opponent=None), made("make", scenario=scenario)
    vector.reset(seed=[1, 6])
    assert vector.state() in vector.state_space
    assert vector.single_state_space == turns.state_space
    for row, seed in zip(vector.state(), [1, 6], strict=True):
        turns.reset(seed=seed)
        np.testing.assert_equal(row, turns.state())
    single, opposed = made("make_gym", scenario=scenario, seed=1), made("make_vec", scenario=scenario, seed=1)
    single.reset(), opposed.reset()
    np.testing.assert_equal(single.state(), opposed.state()[0])


@pytest.mark.parametrize("maker", ["make_gym", "make_vec"])
def test_np_random_seed_repeats_the_fights(maker):
    def fights(env, seed=None):
        return [(np.ravel(env.reset(seed=each)[1]["side"]).tolist(), dice(env)) for each in (seed, None)]

    seeded = made(maker, seed=7)
    assert (seeded.np_random_seed, seeded.np_random.random()) == (7, np.random.default_rng(7).random())
    for env in (seeded, made(maker), copy.deepcopy(made(maker))):
        seed = env.np_random_seed
        assert (fights(env), env.np_random_seed) == (fights(made(maker), seed), seed)


@pytest.mark.parametrize("maker", ["make_gym", "make_vec"])
def test_a_generator_that_is_assigned_decides_the_fights(maker):
    env, other = made(maker), made(maker)
    env.np_random, other.np_random = np.random.default_rng(3), np.random.default_rng(3)
    assert (next_dice(env), env.np_random_seed) == (next_dice(other), -1)


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_gymnasium_makes_the_list_modes_as_its_own_wrapper_would(mode):
    ours = gymnasium.make("quintain/trinakum-v1", render_mode=f"{mode}_list")
    theirs = gymnasium.wrappers.RenderCollection(gymnasium.make("quintain/trinakum-v1", render_mode=mode))
    for env in (ours, theirs):
        env.reset(seed=1)
        env.step(env.reset(seed=0)[1]["action_mask"].argmax())
    np.testing.assert_equal(frames := ours.render(), theirs.render())
    assert (len(frames), ours.render()) == (2, [])


@pytest.mark.parametrize("maker", MAKERS)
def test_every_adapter_collects_a_frame_at_each_step(maker):
    env = made(maker, render_mode="ansi_list", on_illegal="substitute")
    env.reset(), env.reset()
    env.step({"make_parallel": {"red_0": 0, "blue_0": 0}, "make": 0, "make_gym": 0}.get(maker, np.zeros(2, int)))
    frames = copy.deepcopy(env).render()
    assert ["Round" in frame for frame in (frames[1] if maker == "make_vec" else frames)] == [True, True]
