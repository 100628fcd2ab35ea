"""Tells what kind of model a file or an object is. Each library is imported only if a model needs it."""

import sys
from pathlib import Path
from typing import Any

from quintain.agents.models.network import Function, Network
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require

MODEL_SUFFIXES = ONNX_SUFFIX, ZIP_SUFFIX = ".onnx", ".zip"
TORCH_SUFFIXES = (".pt", ".pth", ".ckpt", ".pkl")


def network_in_file(name: str, path: Path) -> Network | None:
    """None if it is no model's file. Only the suffix counts, so that no harmless name can disguise a pickle."""
    if (suffix := path.suffix.lower()) == ONNX_SUFFIX:
        require("onnx", ["onnxruntime"], "An ONNX model")
        from quintain.agents.models.onnx_network import OnnxNetwork

        return OnnxNetwork(name, path)
    if suffix == ZIP_SUFFIX:
        require("train", ["torch", "stable_baselines3", "sb3_contrib"], "A Stable-Baselines3 model")
        from quintain.agents.models.sb3_zip import open_zip

        return open_zip(name, path)
    if suffix in TORCH_SUFFIXES:
        advice = "Load it in Python and give the module itself, or write that as ONNX with quintain.export"
        raise InputError(f"{name} is a pickle or bare weights, which Quintain does not open. {advice}")
    return None


def network_of(name: str, thing: Any) -> Network | None:
    """None if it is no model."""
    if _is(thing, "stable_baselines3.common.base_class", "BaseAlgorithm"):
        from quintain.agents.models.sb3_network import live_network

        return live_network(name, thing)
    if _is(thing, "stable_baselines3.common.policies", "BasePolicy"):
        from quintain.agents.models.sb3_network import Sb3Network

        return Sb3Network(name, thing)
    if _is(thing, "torch.nn", "Module"):
        from quintain.agents.models.torch_network import TorchNetwork

        return TorchNetwork(name, thing)
    return Function(name, thing) if callable(thing) else None


def _is(thing: object, module: str, name: str) -> bool:
    """If the caller has not imported the library, the thing is none of its."""
    return isinstance(thing, getattr(sys.modules.get(module), name, ()))
