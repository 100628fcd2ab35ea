"""Versioned ids in Gymnasium's and PettingZoo's registries, entered without importing either library."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from quintain.envs.loading.registry import VERSIONS


def _enter_in_gymnasium(gymnasium: ModuleType) -> None:
    for game, version in VERSIONS.items():
        name = f"quintain/{game}-v{version}"
        if name not in gymnasium.registry:
            gymnasium.register(name, "quintain:make_gym", vector_entry_point="quintain:make_vec", kwargs={"game": game})


def _enter_in_pettingzoo(pettingzoo: ModuleType) -> None:
    for game, version in VERSIONS.items() if hasattr(pettingzoo, "register") else ():  # it has a registry from 1.27
        for kind, maker in (("aec", "quintain:make"), ("parallel", "quintain:make_parallel")):
            pettingzoo.register(kind, f"quintain/{game}-v{version}", maker, kwargs={"game": game})


class _AfterImport:
    """Runs a function once a library has been imported, whether that is before Quintain or after."""

    def __init__(self, library: str, then: Callable[[ModuleType], None]) -> None:
        self._library, self._then = library, then
        if library in sys.modules:
            then(sys.modules[library])
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name == self._library else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_then_enter(module: ModuleType) -> None:
                run(module)
                self._then(module)

            spec.loader.exec_module = run_then_enter
        return spec  # type: ignore[no-any-return]


def register_ids() -> None:
    _AfterImport("gymnasium", _enter_in_gymnasium)
    _AfterImport("pettingzoo", _enter_in_pettingzoo)
