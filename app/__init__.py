"""Tabletop combat rules as fast RL environments, with an audit that finds the tactics that break them."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quintain.api import (
        audit,
        exploit,
        export,
        load_agent,
        make,
        make_gym,
        make_parallel,
        make_sb3,
        make_vec,
        match,
        new_fight,
        solve,
        tournament,
    )
    from quintain.envs.fights.fight import Fight
    from quintain.envs.files.errors import (
        BrokenGame,
        DiceNeeded,
        IllegalAction,
        InputError,
        MissingExtra,
        QuintainError,
    )
    from quintain.fixing import compare, patch, sweep
    from quintain.forecasting import rank, simulate
    from quintain.hosting import play, serve
    from quintain.research import benchmark, record

__all__ = [
    "BrokenGame",
    "DiceNeeded",
    "Fight",
    "IllegalAction",
    "InputError",
    "MissingExtra",
    "QuintainError",
    "audit",
    "benchmark",
    "compare",
    "exploit",
    "export",
    "load_agent",
    "make",
    "make_gym",
    "make_parallel",
    "make_sb3",
    "make_vec",
    "match",
    "new_fight",
    "patch",
    "play",
    "rank",
    "record",
    "serve",
    "simulate",
    "solve",
    "sweep",
    "tournament",
]

_HOMES = {
    "hosting": ("play", "serve"),
    "fixing": ("compare", "patch", "sweep"),
    "forecasting": ("rank", "simulate"),
    "research": ("benchmark", "record"),
}

# The command line has no use for the ids, and importing the two libraries would slow its start by half.
_program = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else Path(*sys.argv[:1]).stem
if _program != "quintain":
    import_module("quintain.envs.adapters.ids").register_ids()


def __getattr__(name: str) -> Any:
    # This file runs before any other import from the package, so it loads the engine only when asked.
    if name == "__version__":
        return import_module("importlib.metadata").version("quintain")
    if name not in __all__:
        raise AttributeError(f"module 'quintain' has no attribute {name!r}")
    home = "api" if name.islower() else "envs.fights.fight" if name == "Fight" else "envs.files.errors"
    home = next((module for module, names in _HOMES.items() if name in names), home)
    return getattr(import_module(f"quintain.{home}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
