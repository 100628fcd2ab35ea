"""Weights from a tanh network have the shapes of a policy's, and must not pass for one unremarked."""

import json
import warnings

import pytest
import safetensors.numpy

import quintain
from quintain.agents.policies.policy import Policy, load_policy
from quintain.envs.loading.games import load_game
from support import TESTS

STORED = TESTS / "fixtures" / "policy-1.safetensors"


def written(folder, about, beside=None):
    """As somebody would write one from the manual."""
    top = {"format": 1, "game": "trinakum", "game_version": 1, "provenance": {}}
    metadata = {"quintain": json.dumps(top | about), **(beside or {})}
    safetensors.numpy.save_file(safetensors.numpy.load_file(STORED), path := folder / "own.safetensors", metadata)
    return path


@pytest.mark.parametrize(
    ("about", "beside"),
    [
        ({"activation": "tanh"}, None),
        ({"activation": "leaky_relu"}, None),
        ({"provenance": {"policy_kwargs": {"activation_fn": "<class 'torch.nn.modules.activation.Tanh'>"}}}, None),
        ({"activation": "relu"}, {"activation": "Tanh"}),
    ],
)
def test_another_activation_is_refused(about, beside, tmp_path):
    with pytest.raises(quintain.InputError, match=r"(?i)network with .*(tanh|leaky).* runs as ReLU.*zip"):
        quintain.load_agent(written(tmp_path, about, beside), "trinakum")


def test_a_file_that_names_none_plays_as_it_did_with_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="does not name its activation, and will run as ReLU"):
        result = quintain.match("trinakum", written(tmp_path, {}), "random", games=10)
    assert result == quintain.match("trinakum", STORED, "random", games=10)


def test_our_own_files_and_those_that_say_relu_load_quietly(tmp_path):
    game = load_game("trinakum")
    with warnings.catch_warnings(action="error"):
        Policy(game, load_policy(STORED, game).tensors).save(tmp_path / "new.safetensors")
        for path in (tmp_path / "new.safetensors", written(tmp_path, {"activation": "ReLU"})):
            assert load_policy(path, game).width == load_policy(STORED, game).width
