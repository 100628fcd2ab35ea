"""The shipped policies, the levels and export."""

import json
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import onnx
import onnxruntime
import pytest

import quintain
from quintain.agents.policies.policy import load_policy
from quintain.agents.shipped import trained
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.exporting import onnx_model, positions
from scenes import Scene, blue, red
from support import TESTS, run_python, run_quintain

BASIC_OPERATORS = {"Gemm", "Relu", "Add", "Sub", "Mul", "Softmax", "ArgMax"}
WITH_FLAT_POLICIES = ["trinakum", "northern-realm", "triumvene", "steam-thieves"]


@pytest.mark.parametrize("rules", ["as-written", "patched"])
@pytest.mark.parametrize("game", GAMES)
def test_each_game_ships_policies_for_each_preset_with_their_commands_and_scores(game, rules):
    released = [("trained:flat", rules)] * (game in WITH_FLAT_POLICIES)
    for agent, name in [("trained", f"{game}-{rules}"), *released]:
        path = load_game(game).folder / "policies" / f"{name}.safetensors"
        about = load_policy(path, load_game(game)).provenance
        assert path.stat().st_size < 2e6
        assert f"quintain train {game} --scenario random --rules {rules}" in about["command"]
        again = quintain.match(game, agent, "plain", scenario="random-test", rules=rules, games=1000, seed=5)
        assert again["score"] == pytest.approx(about["scores"]["against_plain"], abs=0.05)
        assert again["score"] > 0.53


def test_the_levels_need_no_torch():
    code = "import sys, quintain; quintain.match('trinakum', 'hard', 'trained', games=2); print('torch' in sys.modules)"
    assert run_python("-c", code).stdout.strip() == "False"


def test_in_a_fight_that_drags_a_level_tries_a_hopeless_attack_sooner_than_idle():
    scene = Scene(red(), blue(), rounds=30).edit("red_0", evade=30).edit("blue_0", evade=30)
    while scene.fight.round < 6:
        scene.do("end")
    bots = [quintain.load_agent("hard", "trinakum", seed=seed) for seed in range(10)]
    assert {bot.decide(scene.fight).split()[0] for bot in bots} == {"strike"}


def verbs_of(level, rules="as-written", fights=10):
    verbs, results = Counter(), Counter()
    for seed in range(fights):
        fight, bot = (
            quintain.new_fight("trinakum", rules=rules, seed=seed),
            quintain.load_agent(level, "trinakum", seed=seed),
        )
        while not fight.result:
            verbs[(action := bot.decide(fight)).split()[0]] += 1
            fight.apply(action)
        results[fight.result] += 1
    return verbs, results


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.slow
def test_the_lower_levels_keep_off_exploits_and_finish_their_fights(level):
    verbs, results = verbs_of(level)
    assert not verbs.keys() & {"hide", "drop", "prone"}
    assert results["draw"] == 0
    assert quintain.match("trinakum", level, "random", games=60, rules="patched")["score"] > 0.9


def test_a_level_does_not_step_to_and_fro():
    steps = returns = 0
    for seed in range(20):
        fight = quintain.new_fight("northern-realm", scenario="random-test", rules="patched", seed=seed)
        bot, trail = quintain.load_agent("hard", "northern-realm", seed=seed), []
        while not fight.result:
            verb, *way = (action := bot.decide(fight)).split()
            trail = [*trail, way[0]] if verb == "move" else []
            steps += verb == "move"
            returns += len(trail) > 1 and trail[-2] == trail[-1].translate(str.maketrans("nsew", "snwe"))
            fight.apply(action)
    assert returns < steps / 100


def test_a_level_disengages_only_where_it_then_walks_away():
    def after_disengaging(agent):
        following = Counter()
        for seed in range(40):
            fight = quintain.new_fight("fifth-edition", scenario="goblins", seed=seed)
            bot, latest = quintain.load_agent(agent, "fifth-edition", seed=seed), ""
            while not fight.result:
                action = bot.decide(fight)
                following[action.split()[0]] += latest.endswith("disengage")
                fight.apply(latest := action)
        return following

    level, policy = after_disengaging("hard"), after_disengaging("trained")
    assert level["end"] < policy["end"] / 10
    assert level["move"] > 0


def actions_in_order(game, agent, scenario, fights):
    actions = []
    for seed in range(fights):
        fight = quintain.new_fight(game, scenario=scenario, seed=seed)
        bot = quintain.load_agent(agent, game, seed=seed)
        while not fight.result:
            fight.apply(action := bot.decide(fight))
            actions.append(action)
    return actions


def test_a_level_does_not_walk_round_the_foe_that_it_has_just_struck():
    def share_with_a_walk(agent):
        pairs = pairwise(actions_in_order("fifth-edition", agent, "duel", 30))
        following = [after.split()[0] for action, after in pairs if action == "attack longsword"]
        return following.count("move") / len(following)

    assert share_with_a_walk("hard") < share_with_a_walk("trained") / 4


def test_a_level_does_not_gain_movement_after_its_attack_and_then_stand_still():
    def wasted(agent):
        return Counter(pairwise(actions_in_order("fifth-edition", agent, "giant", 8)))["use aggressive", "end"]

    assert wasted("hard") < wasted("trained") / 4


def test_what_is_an_abuse_only_when_repeated_is_never_used_in_two_rounds_running():
    used = set()
    for seed in range(30):
        fight, bot = (
            quintain.new_fight("steam-thieves", seed=seed),
            quintain.load_agent("hard", "steam-thieves", seed=seed),
        )
        while not fight.result:
            if (action := bot.decide(fight)).startswith(("assist", "lead")):
                used.add((seed, fight.actor, fight.round))
            fight.apply(action)
    assert len(used) > 30
    assert not used & {(seed, thief, round + 1) for seed, thief, round in used}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_level_beside_its_foe_with_all_its_dice_does_not_end_its_turn(level):
    fight = quintain.new_fight("trinakum", rules="patched", seed=1)
    for action in ("move e", "sprint e 1", "sprint e 1", "sprint e 1", "end", "move w", "end"):
        fight.apply(action)
    assert "strike blue_0 2" in fight.legal()
    assert "end" not in {quintain.load_agent(level, "trinakum", seed=seed).decide(fight) for seed in range(60)}


def test_they_use_exploits_when_asked():
    assert verbs_of("hard:exploits", fights=2)[0].keys() & {"hide", "guard"}


@pytest.mark.slow
def test_the_levels_are_in_order():
    scores = [
        quintain.match("trinakum", level, "plain", games=300, rules="patched")["score"]
        for level in ("easy", "normal", "hard")
    ]
    assert scores == sorted(scores)


def test_a_game_with_no_policy_has_levels_through_search(toy):
    assert quintain.match(toy, "hard", "easy", games=60)["score"] > 0.55
    with pytest.raises(quintain.InputError, match="no trained policy ships"):
        quintain.load_agent("trained", toy)


@pytest.mark.parametrize("game", WITH_FLAT_POLICIES)
@pytest.mark.slow
def test_onnx_runtime_picks_the_policys_action_on_ten_thousand_real_positions(game):
    scenario = load_scenario(game, "random-test", "patched")
    policy, observing = trained(scenario, "flat"), ObservationKind(scenario, "features")
    seen = [
        (each.observe(observing, each.state.actor), each.mask())
        for each in islice(positions(policy, scenario, 0), 10_000)
    ]
    observations, masks = map(np.array, zip(*seen, strict=True))
    model = onnx_model(policy)
    inputs = {"observation": observations, "action_mask": masks.astype(np.float32)}
    actions, probabilities = onnxruntime.InferenceSession(model.SerializeToString()).run(
        ["action", "probabilities"], inputs
    )
    assert (actions == np.where(masks, policy.forward(observations), -np.inf).argmax(axis=1)).all()
    assert not probabilities[masks == 0].any()
    assert {node.op_type for node in model.graph.node} <= BASIC_OPERATORS


def check_export(folder):
    about, session = (
        json.loads((folder / "policy.json").read_text()),
        onnxruntime.InferenceSession(folder / "policy.onnx"),
    )
    onnx.checker.check_model(folder / "policy.onnx")
    for sample in json.loads((folder / "samples.json").read_text())["samples"]:
        seen = quintain.Fight.from_dict(sample["position"]).observe(observation="features")["observation"]
        assert seen.tolist() == sample["observation"]
        assert (len(seen), len(sample["action_mask"])) == (len(about["features"]), len(about["actions"]))
        inputs = {name: np.array([sample[name]], np.float32) for name in ("observation", "action_mask")}
        action, probabilities = session.run(["action", "probabilities"], inputs)
        assert action[0] == sample["action"]
        assert about["actions"][action[0]]["verb"] == sample["name"].split()[0]
        assert np.allclose(probabilities[0], sample["probabilities"], atol=1e-4)


def test_an_export_agrees_with_its_description_and_its_samples(tmp_path):
    assert "must come from Quintain's engine" in run_quintain("export", "trinakum", "--out", tmp_path).stdout
    check_export(tmp_path)


def test_an_export_of_trained_keeps_its_inputs_and_the_stronger_policy_has_a_name(tmp_path):
    for agent, inputs in (("trained", 2), ("trained:entities", 4)):
        model = quintain.export("steam-thieves", agent, tmp_path / str(inputs))["model"]
        assert len(onnxruntime.InferenceSession(model).get_inputs()) == inputs


def test_a_stored_export_still_fits_the_engine():
    check_export(TESTS / "fixtures" / "export-1")
