"""Opens what Stable-Baselines3 saves. That runs the pickles in it, so the path must be one that the user typed."""

import hashlib
import io
import json
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.save_util import json_to_data

from quintain.agents.models.network import OBSERVATION, by_name
from quintain.agents.models.sb3_network import Sb3Network, normalised
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown

NEEDED = ("policy_class", "policy_kwargs", "observation_space", "action_space")


def open_zip(name: str, path: Path) -> Sb3Network:
    """Builds only the policy. An algorithm's own `load` would seed the caller's global generators."""
    try:
        contents = path.read_bytes()
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            stored = json.loads(archive.read("data"))
            weights = torch.load(io.BytesIO(archive.read("policy.pth")), "cpu", weights_only=True)
        pickles = {key: stored[key] for key in NEEDED}
    except Exception as error:  # each of those readers has errors of its own
        cause = shown(error, 200, quote=False)
        raise InputError(f"{name} is not a Stable-Baselines3 model, or is damaged ({cause})") from None
    try:
        with torch.random.fork_rng(devices=[]):  # new layers draw their first weights
            policy, was_normalised = _policy(_unpickled(pickles)), _was_normalised(stored)
        policy.load_state_dict(weights)
    except Exception as error:  # a pickle can raise anything
        advice = "Every class of your own that it uses must be importable, as through PYTHONPATH"
        raise InputError(f"cannot rebuild the policy in {name}: {shown(error, 300, quote=False)}. {advice}") from None
    if was_normalised:
        raise normalised(name)
    return Sb3Network(name, policy.eval(), hashlib.sha256(contents).hexdigest())


def _unpickled(stored: Mapping[str, Any]) -> dict[str, Any]:
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        data = json_to_data(json.dumps(stored))
    if data.keys() != stored.keys():  # SB3 only warns, and leaves it out
        raise ValueError(str(told[-1].message).rpartition("Exception: ")[2])
    return data


def _policy(data: Mapping[str, Any]) -> Any:
    options = {key: value for key, value in data["policy_kwargs"].items() if key != "device"}
    return data["policy_class"](data["observation_space"], data["action_space"], lambda _: 0.0, **options)


def _was_normalised(stored: Mapping[str, Any]) -> bool:
    """The zip does not say. But it keeps the last observations, and but for `actions` ours stay within -1 to 1."""
    if stored.get("_last_original_obs") is None or stored.get("_last_obs") is None:
        return False
    last = _unpickled({OBSERVATION: stored["_last_obs"]})[OBSERVATION]
    return any(np.abs(each).max() > 1.001 for key, each in by_name(last).items() if key != "actions")
