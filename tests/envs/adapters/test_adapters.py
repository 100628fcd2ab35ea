"""What the libraries require of every adapter. This file needs only the core install."""

import copy
import pickle
from contextlib import redirect_stdout
from io import StringIO

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import state_test

import quintain
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import position_of
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES, VERSIONS
from support import SHIPPED, run_python

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
DUPLICATORS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
LENIENT = {"on_illegal": "substitute"}  # for the stock checks that play illegal moves


def kinds(game):
    return ["planes", "features"] if load_game(game).has_grid else ["features"]


def last_legal(observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def lead(fight):
    position = position_of(fight)
    progress = np.array([position.ask(Request.PROGRESS, side) for side in (0, 1)])
    return progress - progress[::-1] * position.scenario.same_aims


def any_legal(masks, generator):
    return (generator.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.parametrize(("game", "scenario"), SHIPPED)
@pytest.mark.slow
def test_pettingzoos_and_gymnasiums_own_checks_pass(game, scenario):
    for observation in kinds(game):
        options = {"scenario": scenario, "observation": observation}
        with redirect_stdout(StringIO()):
            api_test(quintain.make(game, **options), num_cycles=60)
            seed_test(lambda: quintain.make(game, **options), num_cycles=30)  # noqa: B023
            parallel_api_test(quintain.make_parallel(game, **options), num_cycles=30)
            parallel_seed_test(lambda: quintain.make_parallel(game, **options, **LENIENT), num_cycles=30)  # noqa: B023
        for side in ("red", "blue"):
            check_env(quintain.make_gym(game, **options, side=side, **LENIENT), skip_render_check=True)
    state_test(quintain.make(game, scenario=scenario, **LENIENT), quintain.make_parallel(game, scenario=scenario), 20)


@pytest.mark.parametrize("game", GAMES)
def test_the_registries_have_versioned_ids(game, monkeypatch):
    monkeypatch.setenv("DISPLAY", "")
    name = f"quintain/{game}-v{load_game(game).version}"
    assert VERSIONS[game] == load_game(game).version
    check_env(gymnasium.make(name, **LENIENT).unwrapped)
    assert gymnasium.make_vec(name, num_envs=3).reset(seed=0)[0]["action_mask"].shape[0] == 3
    if hasattr(pettingzoo, "register"):
        assert pettingzoo.make("aec", name).possible_agents == pettingzoo.make("parallel", name).possible_agents


@pytest.mark.parametrize("imports", ["quintain, gymnasium", "gymnasium, quintain"])
def test_ids_are_there_whichever_is_imported_first(imports):
    assert run_python("-c", f"import {imports}; print('quintain/trinakum-v1' in gymnasium.registry)").stdout == "True\n"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("side", ["red", "blue"])
@pytest.mark.parametrize("opponent", ["random", last_legal])
def test_a_vector_plays_the_fights_of_single_environments_with_the_same_seeds(game, side, opponent):
    options = {"observation": "features", "side": side, "opponent": opponent, "shaping": 0.5}
    vector, singles = (
        quintain.make_vec(game, num_envs=3, **options),
        [quintain.make_gym(game, **options) for _ in range(3)],
    )
    generator, (seen, _), endings = np.random.default_rng(0), vector.reset(seed=[5, 9, 2]), 0
    alone, ended = [env.reset(seed=seed)[0] for env, seed in zip(singles, [5, 9, 2], strict=True)], [False] * 3
    while endings < 3:
        np.testing.assert_equal([{key: each[slot] for key, each in seen.items()} for slot in range(3)], alone)
        actions, before = any_legal(seen["action_mask"], generator), ended
        seen, rewards, ended, truncated, _ = vector.step(actions)
        for slot, env in enumerate(singles):
            alone[slot], reward, over = (env.reset()[0], 0, False) if before[slot] else env.step(actions[slot])[:3]
            assert (reward, over, False) == (rewards[slot], ended[slot], truncated[slot])
        endings += ended.sum()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("shaping", [0.0, 2.0])
def test_every_seat_of_a_vector_is_the_aec_and_parallel_fight_and_rewards_sum_to_the_result(game, shaping):
    options = {"observation": "features", "shaping": shaping}
    vector = quintain.make_vec(game, num_envs=2, opponent=None, **options)
    aec, parallel, plain = (
        quintain.make(game, **options),
        quintain.make_parallel(game, **options),
        quintain.load_agent("plain", game),
    )
    (seen, info), _, (each_sees, infos) = vector.reset(seed=7), aec.reset(seed=7), parallel.reset(seed=7)
    paid, earned, generator, ended = [], dict.fromkeys(aec.agents, 0.0), np.random.default_rng(0), [False]
    while not ended[0]:
        agent, (alone, reward, *_) = aec.agent_selection, aec.last()
        assert (vector.unit_ids[info["actor"][0]], [each for each in infos if infos[each]["acting"]]) == (
            agent,
            [agent],
        )
        np.testing.assert_equal([alone, alone], [each_sees[agent], {key: each[0] for key, each in seen.items()}])
        earned[agent] += reward
        action, side = (
            np.flatnonzero(alone["action_mask"])[aec.fight.legal().index(plain.decide(aec.fight))],
            info["side"][0],
        )
        seen, rewards, ended, _, info = vector.step([action, any_legal(seen["action_mask"][1], generator)])
        each_sees, given, _, _, infos = parallel.step(dict.fromkeys(parallel.agents, action))
        aec.step(action)
        assert rewards[0] == info["rewards"][0, side]
        assert [given["red_0"], given["blue_0"]] == pytest.approx(info["rewards"][0], abs=1e-5)
        paid.append(info["rewards"][0])
    result = {"red": [1, -1], "blue": [-1, 1], "draw": [0, 0]}[aec.fight.result]
    for agent in aec.agent_iter():
        earned[agent] += aec.last()[1]
        aec.step(None)
    result = result + shaping * (lead(aec.fight) - lead(quintain.new_fight(game, seed=7)))
    assert np.sum(paid, axis=0) == pytest.approx(result, abs=1e-4)
    assert earned == pytest.approx({agent: result[int(agent.startswith("blue"))] for agent in earned}, abs=1e-4)
    assert (parallel.agents, np.any(paid[:-1])) == ([], shaping > 0)


def test_shaping_tells_the_opposition_nothing_of_a_hidden_party():
    env = quintain.make("triumvene", scenario="rescue", house_rules={"threshold": 2}, shaping=1)
    env.reset(seed=0)
    env.step("sneak e")
    assert (env.rewards["red_0"] > 0, env.rewards["blue_0"]) == (True, 0)


def test_same_step_autoreset_gives_the_last_observation_and_a_new_fight_at_once():
    options = {"observation": "features", "num_envs": 4, "seed": 3}
    same, following = (
        quintain.make_vec("steam-thieves", autoreset_mode=mode, **options) for mode in ("same-step", "next-step")
    )
    first, _ = same.reset()[0], following.reset()
    while not (step := same.step(np.zeros(4, int)))[2].all():
        following.step(np.zeros(4, int))
    assert same.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.SAME_STEP
    np.testing.assert_equal(
        step[4]["final_obs"][2]["observation"], following.step(np.zeros(4, int))[0]["observation"][2]
    )
    np.testing.assert_equal(step[0], first)


def test_gymnasiums_vector_wrappers_work():
    env, generator = (
        RecordEpisodeStatistics(quintain.make_vec("trinakum", num_envs=8, seed=0)),
        np.random.default_rng(0),
    )
    seen, _ = env.reset()
    for _ in range(200):
        seen = env.step(any_legal(seen["action_mask"], generator))[0]
        assert seen in env.observation_space
    assert env.return_queue
    assert set(env.return_queue) <= {-1, 0, 1}


@pytest.mark.parametrize("seeds", [(1, 2), (None, None)])
def test_no_two_sub_environments_share_a_fight_seeded_or_not(seeds):
    histories = set()
    for seed in seeds:
        env = quintain.make_vec("northern-realm", num_envs=16, observation="features", side="red", opponent="random")
        steps = [env.reset(seed=seed)[0]]
        steps += [env.step(last_legal(None, env.action_masks()))[0] for _ in range(40)]
        histories |= {history.tobytes() for history in np.stack([each["observation"] for each in steps], axis=1)}
    assert len(histories) == 32


@pytest.mark.parametrize("maker", [quintain.make_gym, quintain.make_vec])
def test_results_are_fresh_arrays_with_the_mask_in_the_info_too(maker):
    env = maker("trinakum")
    seen, info = env.reset(seed=0, options={"unknown": 1})
    later, _, _, _, later_info = env.step(seen["action_mask"].argmax(axis=-1))
    arrays = [*seen.values(), info["action_mask"], *later.values(), later_info["action_mask"], env.action_masks()]
    assert not any(np.shares_memory(one, other) for index, one in enumerate(arrays) for other in arrays[:index])
    assert (later["action_mask"].dtype, info.keys()) == (np.int8, later_info.keys())
    np.testing.assert_equal([later_info["action_mask"], env.action_masks()], [later["action_mask"]] * 2)


def test_the_learner_takes_equal_sides_in_turn_and_otherwise_red():
    def sides(game, **options):
        env = quintain.make_gym(game, **options)
        return [env.reset()[1]["side"] for _ in range(3)]

    assert (sides("trinakum"), sides("triumvene"), sides("triumvene", side="both")) == ([0, 1, 0], [0, 0, 0], [0, 1, 0])


@pytest.mark.parametrize("duplicate", DUPLICATORS)
@pytest.mark.parametrize("maker", ["make", "make_parallel", "make_gym", "make_vec"])
def test_a_copy_made_in_the_middle_of_a_reaction_continues_alike(maker, duplicate):
    options = (
        {"opponent": "random", "num_envs": 1}
        if maker == "make_vec"
        else {"opponent": "plain"}
        if maker == "make_gym"
        else {}
    )
    env = getattr(quintain, maker)("northern-realm", observation="features", shaping=1, **options)
    env.reset(seed=4)
    parry, generator = env.action_names.index("parry"), np.random.default_rng(0)

    def mask(env):
        turns = getattr(env, "_turns", env)
        return (
            turns.observe(turns.agent_selection)["action_mask"]
            if "opponent" not in options
            else env.action_masks().ravel()
        )

    def play(env, action):
        given = {"make_parallel": dict.fromkeys(["red_0", "blue_0"], action), "make_vec": [action]}.get(maker, action)
        return env.step(given) or env.last()

    while not mask(env)[parry]:
        attacks = [
            n for n in np.flatnonzero(mask(env)) if env.action_names[n].startswith(("attack", "move e", "decline"))
        ]
        play(env, attacks[-1] if attacks else 0)
    twin = duplicate(env)
    for action in [parry, *[None] * 5]:
        action = any_legal(mask(env), generator) if action is None else action
        np.testing.assert_equal(play(env, action), play(twin, action))


def test_an_illegal_action_raises_and_changes_nothing_or_is_flagged():
    env = quintain.make_gym("trinakum", side="red")
    seen, _ = env.reset(seed=0)
    before, illegal = env.fight.to_dict(), int(seen["action_mask"].argmin())
    for action in (illegal, -5, 10**30, 1.5, "fly", None):
        with pytest.raises(quintain.IllegalAction):
            env.step(action)
    assert env.fight.to_dict() == before
    env = quintain.make_vec("trinakum", num_envs=2, **LENIENT)
    env.reset(seed=0)
    assert env.step([illegal, 0])[4]["substituted"].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("maker", "options", "cause"),
    [
        ("make_vec", {"num_envs": 0}, "num_envs must be"),
        ("make_vec", {"num_envs": 10**9}, "num_envs must be"),
        ("make_vec", {"opponent": None, "side": "red"}, "no side to choose"),
        ("make_vec", {"autoreset_mode": "never"}, "next-step, same-step"),
        ("make_gym", {"opponent": None}, "needs an opponent"),
        ("make_gym", {"opponent": 3}, "an agent is"),
        ("make_gym", {"side": "rde"}, "Did you mean 'red'"),
        ("make_parallel", {"shaping": float("nan")}, "shaping must be"),
        ("make", {"house_rules": {"base_wounds": 2**16 + 5}}, "from 0 to 99"),
    ],
)
def test_a_bad_argument_is_named(maker, options, cause):
    with pytest.raises(quintain.InputError, match=cause):
        getattr(quintain, maker)("trinakum", **options)


def test_a_function_plays_a_match_in_batches_and_an_illegal_answer_is_named():
    sizes = []

    def first_legal(observations, masks):
        sizes.append(observations.shape)
        return masks.argmax(axis=1)

    class Passer:
        def decide(self, fight):
            return fight.legal()[0]

    by_function = quintain.match("trinakum", first_legal, "plain", games=40, observation="features")
    assert by_function == quintain.match("trinakum", Passer(), "plain", games=40)
    assert (sizes[0][0], len(sizes[0])) == (40, 2)
    with pytest.raises(quintain.IllegalAction, match="cannot play"):
        quintain.match("trinakum", lambda observations, masks: masks.argmin(axis=1), "plain")
    with pytest.raises(quintain.IllegalAction, match="whole numbers"):
        quintain.match("trinakum", lambda observations, masks: 0, "plain")


@pytest.mark.parametrize("game", GAMES)
def test_every_adapter_renders(game):
    for maker, options in ((quintain.make_parallel, {}), (quintain.make_gym, {}), (quintain.make_vec, {"num_envs": 2})):
        text, picture = (maker(game, render_mode=mode, **options) for mode in ("ansi", "rgb_array"))
        text.reset(), picture.reset()
        assert "Round 1" in str(text.render())
        assert np.array(picture.render()).std() > 5
