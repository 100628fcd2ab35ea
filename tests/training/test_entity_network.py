"""The network that sees entities: compiled, in torch and as ONNX, and its training."""

from itertools import islice

import numpy as np
import onnxruntime
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from scipy.special import softmax

import quintain
from quintain import InputError
from quintain.agents.agent import Agent
from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import PLAIN, judgement_of
from quintain.agents.arena.workers import Workers
from quintain.agents.levels import CompiledAdvisor
from quintain.agents.policies.policy import Policy, load_policy
from quintain.envs.fights.fight import Fight
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.spec.rows import row_widths, things_told_apart
from quintain.training import EntityPolicy, LeaguePPO
from quintain.training.checkpoints import load_checkpoint, save_checkpoint
from quintain.training.entity_network import Entities, EntityNetwork, Listed
from quintain.training.exporting import onnx_model, positions
from quintain.training.settings import Settings
from quintain.training.trainer import Run, RunPlan, train
from support import TESTS

BRIEF = {"network": "entities", "width": 32, "checks": 2, "panel_fights": 2, "fights_at_once": 8, "minibatch": 128}


def noisy(game, width=64):
    """No weight is 0, so each must be read from the right place."""
    game, generator = load_game(game), torch.Generator().manual_seed(0)
    network = EntityNetwork(*row_widths(game), len(game.verbs), things_told_apart(game), width).requires_grad_(False)
    for each in network.parameters():
        each.normal_(0, 0.15, generator=generator)
    return network, Policy(game, {name: each.numpy() for name, each in network.by_name().items()})


@pytest.mark.parametrize(
    ("game", "scenario"),
    [("trinakum", "horde"), ("northern-realm", "party"), ("triumvene", "heist"), ("steam-thieves", "hard-master")],
)
def test_the_kernel_torch_and_onnx_agree(game, scenario):
    network, policy = noisy(game)
    session = onnxruntime.InferenceSession(onnx_model(policy).SerializeToString())
    for position in islice(positions(policy, load_scenario(game, scenario), 0), 0, 600, 10):
        logits, value = judgement_of(policy, position)
        seen = {
            key: each[None].astype(np.float32) for key, each in Fight(position).observe(observation="entities").items()
        }
        legal = position.actions.astype(np.int64)
        actions = Listed(torch.from_numpy(seen["actions"][0, legal]), torch.zeros(len(legal), dtype=torch.int64))
        by_torch = network(Entities.padded(*(torch.from_numpy(seen[key]) for key in ("observation", "units")), actions))
        by_onnx = session.run(["logits", "value"], {each.name: seen[each.name] for each in session.get_inputs()})
        for other, other_value in (by_torch, (by_onnx[0][0, legal], by_onnx[1])):
            assert np.asarray(other) == pytest.approx(logits, abs=1e-3)
            assert other_value.item() == pytest.approx(value, abs=1e-3)


def test_one_policy_and_its_export_play_any_party_and_map(tmp_path):
    noisy("trinakum")[1].save(path := tmp_path / "mine.safetensors")
    quintain.export("trinakum", path, tmp_path / "out")
    for scenario in ("corridor", "horde", TESTS / "fixtures" / "homebrew-1.toml"):
        results = [
            quintain.match("trinakum", each, "plain", scenario=scenario, games=4)
            for each in (path, tmp_path / "out" / "policy.onnx")
        ]
        assert results[0] == results[1]
    assert quintain.match("trinakum", f"search:10:{path}", "plain", scenario="corridor", games=2)["games"] == 2


def test_it_can_name_an_action_past_the_portable_block():
    scenario = load_scenario("steam-thieves", "hard-master")
    settings = Settings(**BRIEF, steps=40_000, entropy_bonus=0.0)
    before, after = noisy("steam-thieves")[1], train(scenario, settings, Workers(1), target=PLAIN, sides=(1,))
    scores = [play_bout(scenario, each, PLAIN, (1,), range(500), 0).score for each in (before, after)]
    assert scores[0] < 0.3 < 0.5 < scores[1]


def pulled(**pulls):
    """Positions from the duel, each with the probabilities of a policy that has learnt little but those pulls."""
    duel = load_scenario("trinakum")
    policy = train(duel, Settings(**BRIEF | pulls, steps=10_000), Workers(1))
    for each in islice(positions(CompiledAdvisor(PLAIN), duel, 0), 200):
        yield each, softmax(judgement_of(policy, each)[0])


def agreement(imitation=0, deference=0):
    met = pulled(imitation=imitation, deference=deference, curiosity=0)
    return np.mean([chances.argmax() == CompiledAdvisor(PLAIN).choose(each) for each, chances in met])


def test_imitation_teaches_it_to_play_as_plain_does():
    assert agreement() < 0.7 < 0.8 < agreement(imitation=2)


def test_deference_does_so_only_for_actions_that_count_as_rare(monkeypatch):
    as_common = agreement(deference=2)
    monkeypatch.setattr("quintain.training.learners.RARE", 100)
    assert as_common < 0.7 < 0.8 < agreement(deference=2)


def test_curiosity_gives_a_verb_with_one_action_about_as_many_tries_as_one_with_many():
    ratios = []
    for position, chances in pulled(imitation=0, curiosity=10):
        verbs = np.array([name.split()[0] for name in position.names()])
        if (verbs == "sprint").sum() > 8:
            ratios.append(chances[verbs == "sprint"].sum() / chances[verbs == "end"].sum())
    assert 0.5 < np.median(ratios) < 3  # trying every action as often would give 16 or 24


def test_each_network_has_its_own_defaults_and_a_released_settings_file_still_works():
    def completed(start=None, **given):
        settings = Settings(**given).completed(start, "entities")
        return settings.network, settings.width, settings.epochs, settings.imitation

    assert completed() == ("entities", 64, 1, 0.1)
    assert completed(width=96, epochs=3) == ("entities", 96, 3, 0.1)
    assert completed(width=100) == ("flat", 100, 2, 0)
    assert completed(noisy("trinakum", 32)[1]) == ("entities", 32, 1, 0.004)
    assert completed(load_policy(TESTS / "fixtures" / "policy-1.safetensors", load_game("trinakum")))[0] == "flat"
    assert Settings(rival_share=0.5).completed(None, "entities").plain_share == 0.25
    with pytest.raises(InputError, match='need network = "entities"'):
        completed(network="flat", rerolls=2)


def test_the_solver_takes_its_probabilities_and_not_one_sample():
    uniform = noisy("trinakum")[1].sharpened(0)
    solution = quintain.solve("trinakum", scenario="corridor")
    agent = Agent("uniform", uniform.game, lambda _: uniform, 0)
    expected = solution.exploitability("random")["worst_score"]
    assert solution.exploitability(agent)["worst_score"] == pytest.approx(expected, abs=1e-6)


def test_a_resumed_run_ends_as_an_unbroken_one_on_any_number_of_workers(tmp_path):
    plan = RunPlan(load_scenario("northern-realm", "party"), Settings(**BRIEF, steps=2048).completed())
    run, path = Run(plan, Workers(1)), tmp_path / "checkpoint.safetensors"
    whole = run.finish(on_check=lambda: path.exists() or save_checkpoint(run, path))
    assert np.array_equal(load_checkpoint(path, Workers(3), "cpu").finish().packed, whole.packed)


def test_a_stored_policy_and_checkpoint_open():
    assert (
        quintain.match("steam-thieves", TESTS / "fixtures" / "policy-2.safetensors", "random", side="red")["score"]
        > 0.8
    )
    run = load_checkpoint(TESTS / "fixtures" / "checkpoint-2.safetensors", Workers(1), "cpu", 1024)
    assert (run.finish().sees_entities, run.model.num_timesteps) == (True, 1024)


@pytest.mark.slow
def test_stock_maskable_ppo_learns_with_it_and_its_zip_is_an_agent(toy, tmp_path):
    env = quintain.make_sb3(toy, observation="entities", num_envs=16, opponent="random")
    model = MaskablePPO(
        EntityPolicy, env, n_steps=16, learning_rate=3e-3, n_epochs=2, policy_kwargs={"width": 32}, seed=0
    )
    model.learn(6000).save(tmp_path / "mine.zip")
    assert quintain.match(toy, f"{tmp_path / 'mine.zip'}:greedy", "random", games=200)["score"] > 0.8
    assert evaluate_policy(MaskablePPO.load(tmp_path / "mine.zip"), env, 50, warn=False)[0] > 0.5
    quintain.export(toy, tmp_path / "mine.zip", tmp_path / "out")
    assert quintain.match(toy, f"{tmp_path / 'out' / 'policy.onnx'}:greedy", "random", games=200)["score"] > 0.8


def test_the_public_algorithm_takes_it_as_a_setting(toy, tmp_path):
    model = LeaguePPO(toy, **BRIEF).learn(512)
    seen = quintain.new_fight(toy).observe(observation="entities")
    assert seen["action_mask"][model.predict(seen)[0]]
    model.save(tmp_path / "mine")
    assert load_policy(tmp_path / "mine.safetensors", load_game(toy)).sees_entities


def test_mistakes_are_named(toy, tmp_path):
    with pytest.raises(InputError, match="multiple of 32 up to 512, not 48"):
        LeaguePPO(toy, network="entities", width=48)
    with pytest.raises(InputError, match='observation="entities"'):
        MaskablePPO(EntityPolicy, quintain.make_sb3(toy))
    tanh = MaskablePPO("MlpPolicy", quintain.make_sb3(toy), policy_kwargs={"net_arch": [128, 128]})
    tanh.save(tmp_path / "tanh.zip")
    with pytest.raises(InputError, match="is ReLU"):
        LeaguePPO(toy).set_parameters(tmp_path / "tanh.zip")
