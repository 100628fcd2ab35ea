"""A model that is exported has the ends of an exported policy, and plays as it did."""

import json

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from torch import nn

import quintain
from own_models import ACTIONS, FEATURES, GAME, as_onnx, choices, first_legal, mlp, saved, sb3_model
from support import TESTS, run_quintain

EXPORT = TESTS / "fixtures" / "export-1" / "policy.onnx"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


class Chooser(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = mlp()

    def forward(self, seen, masks):
        return self.inner(seen).masked_fill(~masks, -1e9).argmax(dim=1)


class Branching(nn.Module):
    """Tracing follows only the branch that a small batch takes."""

    def __init__(self):
        super().__init__()
        self.inner = mlp()

    def forward(self, seen):
        return self.inner(seen) if len(seen) < 5 else -self.inner(seen)


SOURCES = {
    **{kind: lambda folder, kind=kind: saved(kind, folder) for kind in ("features", "gym-planes", "dqn")},
    "live": lambda folder: sb3_model("ppo"),
    "module": lambda folder: mlp(),
    "softmax": lambda folder: mlp(FEATURES, ACTIONS, nn.Softmax(1)),
    "actions": lambda folder: Chooser(),
    "onnx": lambda folder: as_onnx(mlp(), folder / "own.onnx"),
    "fixed-batch": lambda folder: as_onnx(mlp(), folder / "own.onnx", dynamic=False),
    "export": lambda folder: EXPORT,
}


def ends(path):
    session = onnxruntime.InferenceSession(str(path))
    return [(each.name, each.type) for each in (*session.get_inputs(), *session.get_outputs())]


@pytest.mark.parametrize("kind", SOURCES)
def test_an_export_keeps_the_convention_and_chooses_the_same_actions(kind, tmp_path):
    source = SOURCES[kind](tmp_path)
    files = quintain.export(GAME, source, tmp_path / "out")
    onnx.checker.check_model(files["model"], full_check=True)
    assert ends(files["model"]) == ends(EXPORT)
    assert choices(files["model"]) == choices(source)

    about, samples = (json.loads((tmp_path / "out" / name).read_text()) for name in ("policy.json", "samples.json"))
    assert about["observation"] == ("planes" if "planes" in kind else "features") and about[about["observation"]]
    session, greedy = onnxruntime.InferenceSession(files["model"]), quintain.load_agent(source, GAME, greedy=True)
    assert len(samples["samples"]) == 20
    for sample in samples["samples"]:
        fight = quintain.Fight.from_dict(sample["position"])
        assert fight.observe(observation=about["observation"])["observation"].tolist() == sample["observation"]
        assert greedy.decide(fight) == sample["name"]
        inputs = {name: np.array([sample[name]], np.float32) for name in ("observation", "action_mask")}
        action, probabilities, value = session.run(["action", "probabilities", "value"], inputs)
        assert action[0] == sample["action"] and about["actions"][action[0]]["verb"] == sample["name"].split()[0]
        assert np.allclose([*probabilities[0], *value[0]], sample["probabilities"] + sample["value"], atol=1e-3)


def test_the_value_is_the_critics_and_the_module_is_left_as_it_was(tmp_path):
    model, module = sb3_model("features"), mlp()
    quintain.export(GAME, model, tmp_path)
    sample = json.loads((tmp_path / "samples.json").read_text())["samples"][5]
    wanted = model.policy.predict_values(torch.tensor([sample["observation"]]))
    assert sample["value"] == pytest.approx(wanted[0].tolist(), abs=1e-4)
    module[0].eval()
    quintain.export(GAME, module, tmp_path / "module")
    assert [each.training for each in module] == [False, True, True, True]


def test_a_whole_table_is_exported_for_its_own_scenario(tmp_path):
    model = sb3_model("features", scenario="giant")
    path = quintain.export(GAME, model, tmp_path, scenario="giant")["model"]
    assert len(json.loads((tmp_path / "policy.json").read_text())["actions"]) == 384
    assert choices(path, scenario="giant") == choices(model, scenario="giant")
    heist = quintain.export("triumvene", mlp(192, 74), tmp_path / "other", scenario="rescue")["model"]
    other = onnx.load(heist)
    next(each for each in other.metadata_props if each.key == "action_table").value = "another"
    onnx.save(other, heist)
    with pytest.raises(quintain.InputError, match="exported for a scenario with other actions than rescue"):
        quintain.match("triumvene", heist, "plain", games=2, scenario="rescue")


@pytest.mark.parametrize(
    ("agent", "told"),
    [(first_legal, "ONNX cannot hold Python"), ("plain", "plain is neither"), (Branching(), "would choose otherwise")],
)
def test_what_cannot_be_exported_is_refused_before_anything_is_written(agent, told, tmp_path):
    with pytest.raises(quintain.InputError, match=told):
        quintain.export(GAME, agent, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_zip_is_exported_on_the_command_line(tmp_path):
    done = run_quintain("export", GAME, path := saved("planes", tmp_path), "--out", tmp_path / "out")
    assert 'observation="planes"' in done.stdout and not done.stderr
    assert choices(tmp_path / "out" / "policy.onnx") == choices(path)
