"""A policy's weights do not show which activation they were trained with, so its file must say."""

import warnings
from collections.abc import Mapping
from typing import Any

import safetensors

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown

ACTIVATION = {"activation": "relu"}
ADVICE = "For any other network, give its Stable-Baselines3 zip, an ONNX file or, in Python, the module"


def check_activation(about: Mapping[str, Any], path: str) -> None:
    """Refuses a file that names another activation, and warns of one that names none and that we did not train."""
    with safetensors.safe_open(path, "numpy") as file:
        named = _activations([about, file.metadata()])
    if other := next((each for each in named if "relu" not in each.lower().replace("'", ".").split(".")), None):
        raise InputError(f"{path} is for a network with {shown(other)}, and a policy file runs as ReLU. {ADVICE}")
    provenance = about.get("provenance")
    if not named and not (isinstance(provenance, Mapping) and {"settings", "curve"} <= provenance.keys()):
        problem = f"{path} does not name its activation, and will run as ReLU, which is wrong for tanh, SB3's default"
        warnings.warn(f'{problem}. If it is ReLU, add "activation": "relu" to its metadata. {ADVICE}', stacklevel=2)


def _activations(data: object) -> list[str]:
    """At any depth, since people put it where they please, as in SB3's `policy_kwargs`."""
    if isinstance(data, list):
        return [found for each in data for found in _activations(each)]
    items = data.items() if isinstance(data, Mapping) else ()
    here = [value for key, value in items if key.lower().startswith("activation") and isinstance(value, str)]
    return here + _activations([value for _, value in items]) if items else []
