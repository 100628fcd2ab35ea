"""League self-play on Stable-Baselines3. Everything but `settings` needs the `train` extra."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from quintain.envs.files.extras import require_train

if TYPE_CHECKING:
    from quintain.training.entity_network import EntityPolicy
    from quintain.training.extractor import GridExtractor
    from quintain.training.league_ppo import LeaguePPO

__all__ = ["EntityPolicy", "GridExtractor", "LeaguePPO"]
_HOMES = {"EntityPolicy": "entity_network", "GridExtractor": "extractor", "LeaguePPO": "league_ppo"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'quintain.training' has no attribute {name!r}")
    require_train(name)
    return getattr(import_module(f"quintain.training.{_HOMES[name]}"), name)
