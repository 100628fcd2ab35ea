"""Optional dependencies."""

from importlib.util import find_spec

from quintain.envs.errors import MissingExtra

TRAIN_MODULES = ("torch", "stable_baselines3", "sb3_contrib", "tensorboard")


def can_train() -> bool:
    return all(find_spec(module) for module in TRAIN_MODULES)


def require_train(purpose: str) -> None:
    if not can_train():
        raise MissingExtra(f'{purpose} needs the train extra. In Quintain\'s folder, run: pip install ".[train]"')
