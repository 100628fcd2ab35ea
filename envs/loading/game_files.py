"""Loads a game from a Python file. Only a path that the caller gave as the game ever gets here."""

import hashlib
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from quintain.envs.files.disk import is_file, read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.tracebacks import explain_error
from quintain.envs.spec.game import Game


@dataclass(frozen=True)
class _Loaded:
    game: Game
    sources: Mapping[Path, bytes]  # the file, and the modules beside it that it imported


_loaded: dict[Path, _Loaded] = {}
_lock = threading.RLock()


def game_in_file(path: Path) -> Game:
    """Runs the file again whenever it, or a module beside it, has changed."""
    if not is_file(path):
        raise InputError(f"there is no game file at {path}")
    path = path.resolve()
    with _lock:
        known = _loaded.get(path)
        if known is None or not all(is_file(each) and each.read_bytes() == was for each, was in known.sources.items()):
            _loaded[path] = _run(path)
        return _loaded[path].game


def files_of(game: Game) -> dict[Path, bytes]:
    """All that another machine needs to load a game that came from a file."""
    assert game.file
    found = [game.find_file(name) for name in ("plain.tactic", "claims.toml", "policies")]
    data = [*game.scenarios.values(), *(each for path in found if path for each in (path, *path.glob("*")))]
    inside = [path for path in data if path.is_relative_to(game.file.parent) and is_file(path)]
    return {**_loaded[game.file].sources, **{path: path.read_bytes() for path in inside}}


def game_in_module(module: object, source: object) -> Game:
    game = module if isinstance(module, Game) else getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(f"{source} holds no game. It must end with: GAME = define_game(...)")
    return game


def _run(path: Path) -> _Loaded:
    import_module("quintain.envs.authoring")
    text, sources = read_text(path), {path: path.read_bytes()}
    module = ModuleType(f"quintain_game_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with _importing_from(path.parent) as neighbours:
        try:
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        except Exception as error:
            raise InputError(f"the game in {path.name} cannot be loaded.\n{explain_error(error)}") from None
    sources |= {each: each.read_bytes() for each in sorted(neighbours)}
    return _Loaded(replace(game_in_module(module, path), file=path), sources)


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[Path]]:
    """Modules in the folder are read from source, since Python's bytecode cache misses an edit within a second.

    They are forgotten afterwards, so that two games can each have a `tables.py`.
    """
    before, settings = set(sys.modules), (sys.pycache_prefix, sys.dont_write_bytecode)
    neighbours: list[Path] = []
    with tempfile.TemporaryDirectory() as empty:
        sys.path.insert(0, str(folder))
        sys.pycache_prefix, sys.dont_write_bytecode = empty, True
        invalidate_caches()
        try:
            yield neighbours
        finally:
            sys.pycache_prefix, sys.dont_write_bytecode = settings
            sys.path.remove(str(folder))
            for name in set(sys.modules) - before:
                file, top = Path(getattr(sys.modules[name], "__file__", None) or ""), name.partition(".")[0]
                if file == folder / f"{top}.py" or file.is_relative_to(folder / top):
                    neighbours.append(file)
                    del sys.modules[name]
