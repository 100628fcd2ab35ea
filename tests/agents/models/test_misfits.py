"""A model that cannot play is told why, and a pickle is opened only when it is asked for."""

import json
import zipfile

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize
from torch import nn

import quintain
from own_models import ACTIONS, FEATURES, GAME, as_onnx, mlp, saved, sb3_model, telltale_zip
from quintain import InputError
from quintain.envs.files import extras
from support import TESTS

EXPORT = TESTS / "fixtures" / "export-1" / "policy.onnx"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def refusal(agent, game=GAME, **where):
    with pytest.raises(InputError) as caught:
        quintain.match(game, agent, "plain", games=2, **where)
    return str(caught.value)


def test_the_wrong_size_of_input(tmp_path):
    told = refusal(as_onnx(mlp(100), tmp_path / "narrow.onnx", (100,)))
    assert "narrow.onnx takes an observation of size 100" in told and f"features of size {FEATURES}" in told
    assert "takes an observation of size 240" in refusal(saved("features", tmp_path, game="northern-realm"))
    assert f"On features of size {FEATURES}: mat1 and mat2 shapes" in refusal(mlp(100))
    with pytest.raises(InputError, match=f"takes an observation of size {FEATURES}, and trinakum gives planes"):
        quintain.load_agent(EXPORT, GAME, observation="planes")


def test_the_wrong_map(tmp_path):
    told = refusal(saved("planes", tmp_path), scenario="corridor")
    assert "a map 9 wide and 9 high, and that of corridor is" in told and "and 1 high" in told


def test_a_model_for_another_map_loads_and_plays_there(tmp_path):
    agent = quintain.load_agent(saved("planes", tmp_path, scenario="corridor"), GAME)
    assert quintain.match(GAME, agent, "plain", games=2, scenario="corridor")["games"] == 2


def test_the_wrong_number_of_actions(tmp_path):
    for agent in (mlp(FEATURES, 50), as_onnx(mlp(FEATURES, 50), tmp_path / "few.onnx"), lambda s, m: m[:, :50] * 1.0):
        assert f"among 50 actions, and trinakum's duel has {ACTIONS}" in refusal(agent)
    told = refusal(sb3_model("features", scenario="giant"), scenario="horde")
    assert f"among 384 actions, and trinakum's horde has 642, of which the first {ACTIONS} are portable" in told
    assert "it gave the shape (2, 3, 109)" in refusal(mlp(FEATURES, ACTIONS, nn.Unflatten(1, (3, 109))))


def test_scores_that_are_no_numbers(tmp_path):
    nn.init.constant_((module := mlp())[0].bias, torch.nan)
    for agent in (module, as_onnx(module, tmp_path / "nan.onnx"), lambda seen, masks: np.full(masks.shape, np.nan)):
        assert "gave scores that are NaN" in refusal(agent)
    assert "infinite" in refusal(lambda seen, masks: np.full(masks.shape, -np.inf))


def test_another_games_export():
    assert "is for the game 'trinakum', not for triumvene" in refusal(EXPORT, "triumvene")


def test_damaged_and_missing_files(tmp_path):
    for whole, told in ((EXPORT, "not an ONNX model"), (saved("features", tmp_path), "not a Stable-Baselines3 model")):
        for length in (0, 1000):
            (cut := tmp_path / f"cut{whole.suffix}").write_bytes(whole.read_bytes()[:length])
            assert f"{cut} is {told}, or is damaged" in refusal(cut)
        assert "there is no model file at" in refusal(f"gone{whole.suffix}")
    torch.save(mlp().state_dict(), tmp_path / "weights.pt")
    assert "give the module itself" in refusal(tmp_path / "weights.pt")


def test_a_zip_whose_class_cannot_be_imported(tmp_path):
    with zipfile.ZipFile(saved("features", tmp_path)) as old, zipfile.ZipFile(tmp_path / "lost.zip", "w") as new:
        lost = {":serialized:": "Y215X2xheWVycwpQb2xpY3kKLg=="}  # my_layers.Policy
        new.writestr("data", json.dumps(json.loads(old.read("data")) | {"policy_class": lost}))
        new.writestr("policy.pth", old.read("policy.pth"))
    assert "No module named 'my_layers'" in refusal(tmp_path / "lost.zip")


@pytest.mark.parametrize("changed", [True, False])
def test_a_model_is_refused_if_its_observations_were_normalised(changed, tmp_path):
    env = VecNormalize(quintain.make_sb3(GAME, observation="features", num_envs=2), norm_obs=changed)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=64, n_epochs=1, seed=0).learn(64)
    model.save(tmp_path / "model.zip")
    for agent in (model, tmp_path / "model.zip"):
        if changed:
            assert "VecNormalize" in refusal(agent)
        else:
            assert quintain.match(GAME, agent, "plain", games=2)["games"] == 2


def test_a_missing_library_names_its_extra(tmp_path, monkeypatch):
    path = saved("features", tmp_path)
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    for agent, extra in ((EXPORT, "onnx"), (path, "train")):
        with pytest.raises(quintain.MissingExtra, match=f"needs the {extra} extra"):
            quintain.load_agent(agent, GAME)


def test_options_for_models_are_refused_for_other_agents():
    with pytest.raises(InputError, match="plain is none of those"):
        quintain.load_agent("plain", GAME, greedy=True)


def test_a_zip_is_opened_only_by_its_own_name(tmp_path):
    sign = telltale_zip(path := tmp_path / "model.zip")
    for name in ("model.onnx", "model.safetensors", "model.tactic", "model.pt", "run/policy.safetensors"):
        (disguised := tmp_path / name).parent.mkdir(exist_ok=True)
        disguised.write_bytes(path.read_bytes())
        refusal(disguised)
    refusal(tmp_path / "run")
    refusal(tmp_path)
    for key in ("game", "rules", "agent", "opponent"):
        keys = {"game": GAME, key: str(path)}
        (scenario := tmp_path / "fight.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items()))
        refusal("plain", scenario)
    assert not sign.exists()
    assert "cannot rebuild" in refusal(path) and sign.exists()
