"""Optional dependencies."""

from collections.abc import Iterable
from importlib.util import find_spec

from quintain.envs.files.errors import MissingExtra

TRAIN_MODULES = ("torch", "stable_baselines3", "sb3_contrib", "pytorch_optimizer", "tensorboard")


def can_train() -> bool:
    return all(find_spec(module) for module in TRAIN_MODULES)


def require(extra: str, modules: Iterable[str], purpose: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise MissingExtra(f'{purpose} needs the {extra} extra. In Quintain\'s folder, run: pip install ".[{extra}]"')


def require_train(purpose: str) -> None:
    require("train", TRAIN_MODULES, purpose)
