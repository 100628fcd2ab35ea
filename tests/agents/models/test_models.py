"""A user's own model plays as it would in its own library."""

import copy
import json
import pickle
import random

import numpy as np
import onnx
import pytest
import torch
from torch import nn

import quintain
from own_models import ACTIONS, FEATURES, GAME, KINDS, as_onnx, choices, fights, first_legal, mlp, saved, sb3_model
from quintain.agents.agent import contender
from quintain.agents.arena.cluster import Cluster, _packed, _run, _version
from quintain.agents.arena.workers import Workers
from quintain.agents.models.network import Function
from quintain.agents.models.onnx_network import OnnxNetwork
from quintain.agents.models.opening import network_of
from quintain.envs.fights.fight import find_choice, position_of
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.matches.tournament import Tournament
from quintain.training import LeaguePPO
from support import TESTS, run_python, run_quintain

EXPORT = TESTS / "fixtures" / "export-1" / "policy.onnx"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def name_of(fight, action):
    return position_of(fight).names()[find_choice(position_of(fight), int(action))]


def favourite(model, fight, kind):
    """By SB3's own calls."""
    _, policy, _, observation, _ = KINDS[kind]
    seen = fight.observe(observation=observation)
    given, mask = seen if policy == "MultiInputPolicy" else seen["observation"], seen["action_mask"].astype(bool)
    if kind not in ("ppo", "a2c", "dqn"):
        return model.predict(given, action_masks=mask, deterministic=True)[0]
    tensor = model.policy.obs_to_tensor(given)[0]
    scores = model.q_net(tensor) if kind == "dqn" else model.policy.get_distribution(tensor).distribution.logits
    return np.where(mask, scores.detach()[0], -np.inf).argmax()


@pytest.mark.parametrize("kind", KINDS)
def test_an_sb3_model_and_its_zip_choose_as_sb3_does(kind, tmp_path):
    model, path = sb3_model(kind), saved(kind, tmp_path)
    wanted = [name_of(fight, favourite(model, fight, kind)) for fight in fights()]
    assert len(set(wanted)) > 1
    assert choices(model, greedy=True) == choices(model.policy, greedy=True) == choices(f"{path}:greedy") == wanted
    assert choices(path) == choices(model)
    assert (choices(path) == wanted) == (kind == "dqn")


def test_a_live_league_plays_as_the_policy_that_it_saves(tmp_path):
    league = LeaguePPO(GAME, width=8, fights_at_once=2, workers=1)
    league.save(tmp_path / "league")
    assert choices(league) == choices(tmp_path / "league.safetensors")


def test_opening_a_zip_leaves_the_callers_generators_alone(tmp_path):
    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()

    path = saved("planes", tmp_path)
    random.random(), np.random.random(), torch.rand(1)
    before = states()
    quintain.match(GAME, path, "plain", games=2)
    assert states() == before


def test_scores_are_sampled_by_their_probabilities():
    fight = quintain.new_fight(GAME, seed=1)
    one, other = np.flatnonzero(fight.observe()["action_mask"])[:2]
    shares = np.zeros((1, ACTIONS), np.float32)
    shares[0, [one, other]] = 0.2, 0.8
    for answer in (shares, np.log(shares + 1e-20) + 5):
        agent = quintain.load_agent(lambda seen, masks, answer=answer: answer, GAME, seed=0)
        drawn = [agent.decide(fight) for _ in range(1000)]
        assert set(drawn) == {name_of(fight, one), name_of(fight, other)}
        assert drawn.count(name_of(fight, one)) == pytest.approx(200, abs=45)


def test_each_agent_gets_its_own_kind_of_observation():
    shapes = {"features": set(), "planes": set(), "bare": set()}

    def noting(key):
        return lambda seen, masks: shapes[key].add(seen.ndim) or first_legal(seen, masks)

    own = [quintain.load_agent(noting(kind), GAME, observation=kind) for kind in ("features", "planes")]
    quintain.match(GAME, *own, games=2)
    quintain.match(GAME, noting("bare"), own[1], games=2, observation="features")
    assert shapes == {"features": {2}, "planes": {4}, "bare": {2}}


class Masked(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = mlp()

    def forward(self, seen, mask):
        return self.inner(seen).masked_fill(~mask, -torch.inf), seen.sum(dim=1)


class Released(Masked):
    """It is called as a function is, with arrays."""

    def forward(self, seen, masks):
        return super().forward(torch.from_numpy(seen), torch.from_numpy(masks))[0].argmax(dim=1)


def test_a_module_plays_alike_however_it_is_written_and_is_left_as_it_was(tmp_path):
    module = mlp()
    wanted = choices(module)
    assert module.training and module[2].training
    assert choices(Masked()) == choices(mlp().double()) == choices(mlp(FEATURES, ACTIONS, nn.Softmax(1))) == wanted
    assert choices(torch.jit.script(mlp())) == wanted
    assert choices(as_onnx(mlp(), tmp_path / "any.onnx")) == wanted
    assert choices(Released()) == choices(module, greedy=True) != wanted


def test_onnx_with_a_fixed_batch_plays_the_same_match(tmp_path):
    results = [
        quintain.match(GAME, agent, "random", games=6)
        for agent in (mlp(), as_onnx(mlp(), tmp_path / "one.onnx", dynamic=False))
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize("scenario", ["duel", "horde", "random-test"])
def test_an_exported_policy_plays_the_very_fights_of_the_policy(scenario, tmp_path):
    policy = TESTS / "fixtures" / "policy-1.safetensors"
    exported = quintain.export(GAME, policy, tmp_path)["model"]
    own, other = (quintain.match(GAME, each, "random", games=30, scenario=scenario) for each in (policy, exported))
    assert own == other


def test_a_whole_table_reaches_past_the_portable_block():
    def last_legal(seen, masks):
        scores = np.arange(masks.shape[1], dtype=np.float32) * masks
        played.extend(scores.argmax(axis=1))
        return scores

    played = []
    agent = quintain.load_agent(last_legal, GAME, greedy=True)
    for fight in fights(60, scenario="draft-roles"):
        assert agent.decide(fight) == name_of(fight, played[-1])
    assert max(played) >= ACTIONS
    assert quintain.match(GAME, sb3_model("features", scenario="giant"), mlp(), games=2, scenario="giant")["games"] == 2


def test_a_seed_gives_the_same_result_on_any_number_of_workers():
    one, two = (quintain.match(GAME, EXPORT, "random", games=700, scenario="corridor", workers=n) for n in (1, 2))
    assert one == two != quintain.match(GAME, EXPORT, "random", games=700, scenario="corridor", seed=1)


def test_an_environment_with_a_model_for_its_opponent_can_be_copied():
    env = quintain.make_gym(GAME, opponent=EXPORT, observation="planes", side="blue")
    twin = copy.deepcopy(env)
    assert np.array_equal(env.reset(seed=1)[0]["observation"], twin.reset(seed=1)[0]["observation"])


def test_an_observation_in_parts_is_passed_on_by_name(tmp_path):
    class Parts(nn.Module):
        def forward(self, one, other=None):
            return one["units"].sum(dim=1) + one["fight"] if other is None else one.sum(dim=1) + other

    seen, masks = {"units": np.ones((2, 3, 4), np.float32), "fight": np.ones((2, 4), np.float32)}, np.ones((2, 4), bool)
    tensors = tuple(map(torch.from_numpy, seen.values()))
    torch.onnx.export(Parts(), tensors, path := tmp_path / "parts.onnx", input_names=list(seen), dynamo=False)
    function = Function("parts", lambda seen, masks: seen["units"].sum(axis=1) + seen["fight"])
    for network in (function, network_of("parts", Parts()), OnnxNetwork("parts", path)):
        assert np.array_equal(network.rehearse(seen, masks), np.full((2, 4), 4))


def test_a_tournament_takes_every_kind(tmp_path):
    agents = [saved("gym-planes", tmp_path), EXPORT, mlp(), mlp(), first_legal, sb3_model("dqn")]
    report = quintain.tournament(GAME, agents, games=2, out=tmp_path / "out")
    names = {str(agents[0]), str(EXPORT), "Sequential", "Sequential 2", "first_legal", "DQN"}
    assert {each["name"] for each in report["agents"]} == names and len(report["pairings"]) == 15
    assert json.loads((tmp_path / "out" / "tournament.json").read_text()) == report
    named = quintain.tournament(GAME, {"idle": first_legal, "yardstick": "plain"}, games=20)
    assert [each["name"] for each in named["agents"]] == ["yardstick", "idle"]


class PretendCluster(Cluster):
    """It packs and unpacks each job as Ray's nodes do, in this process."""

    def __init__(self):
        Workers.__init__(self, 1)
        self._cores, self.sent = 3, 0

    def spread(self, function, jobs):
        self.sent += 1
        return [pickle.loads(_run(_version(), _packed((function, each)))) for each in jobs]


def test_onnx_is_sent_to_a_cluster_and_the_rest_is_refused(tmp_path):
    scenario, cluster = load_scenario(GAME), PretendCluster()
    far, near = (Tournament(scenario, [EXPORT, "random"], 6, 0, each).play(print) for each in (cluster, Workers(1)))
    assert far == near and cluster.sent
    for agent in (saved("features", tmp_path), mlp(), first_legal):
        with pytest.raises(quintain.InputError, match=r"cannot be sent to other machines\. Export it as ONNX"):
            Tournament(scenario, [agent, "random"], 6, 0, cluster)


def test_a_file_keeps_its_digest_and_a_live_model_does_not(tmp_path):
    def digest(source):
        return contender(source, load_scenario(GAME)).network.digest

    path, module = saved("features", tmp_path), mlp()
    assert digest(path) == digest(path) != digest(EXPORT) == digest(EXPORT)
    assert digest(module) != digest(module)


def test_onnx_may_keep_its_weights_in_another_file(tmp_path):
    onnx.save(onnx.load(EXPORT), path := tmp_path / "split.onnx", save_as_external_data=True, location="split.data")
    assert path.stat().st_size < (tmp_path / "split.data").stat().st_size
    assert choices(path) == choices(quintain.export(GAME, path, tmp_path / "out")["model"]) == choices(EXPORT)


def test_onnx_needs_no_torch():
    code = (
        f"import quintain, sys; quintain.match({GAME!r}, sys.argv[1], 'plain', games=2); print('torch' in sys.modules)"
    )
    assert run_python("-c", code, EXPORT).stdout == "False\n"


@pytest.mark.slow
def test_a_zip_on_planes_meets_onnx_on_features_on_the_command_line(tmp_path):
    path = saved("planes", tmp_path)
    printed = run_quintain("match", GAME, path, EXPORT, "--games", 10, "--json").stdout
    assert json.loads(printed) == quintain.match(GAME, sb3_model("planes"), EXPORT, games=10)
