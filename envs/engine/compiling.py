"""The decorators that compile rules and kernels, and the cache that keeps the result.

Numba's own cache notices edits to one file only. Ours is a folder named after a hash of all the source involved.
"""

import hashlib
import inspect
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import cast

import numba
import platformdirs
from numba.extending import register_jitable

from quintain.envs.engine.layout import Function
from quintain.envs.engine.linking import RuleCompiler

ENGINE_FOLDER = Path(__file__).parent
# Rules allocate nothing and are called only by compiled code. Saying so halves the time to compile them.
RULE_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": RuleCompiler,
}

_config_lock = threading.RLock()


def rule(function: Function) -> Function:
    """Marks a plain function that compiled code may call. Python can still call it, and runs it uncompiled."""
    vars(function)["is_rule"] = True
    return cast(Function, register_jitable(**RULE_OPTIONS)(function))


def arithmetic(function: Function) -> Function:
    """A rule whose floating-point sums may be reordered, so that they vectorise."""
    return cast(Function, register_jitable(**RULE_OPTIONS, fastmath={"reassoc", "contract"})(function))


def kernel(function: Function) -> Function:
    """A loop that Python calls. It releases the interpreter's lock, so threads run kernels side by side."""
    folder = Path(inspect.getfile(function)).parent
    with caching_in(_kernel_folder(folder)):
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))


def cache_folder(name: str, source_digest: str) -> Path:
    """Where compiled code goes that depends on the engine and on that source."""
    setting = f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK} {_digest_of(ENGINE_FOLDER)}"
    return _cache_root() / f"{name}-{hashlib.sha256(f'{setting} {source_digest}'.encode()).hexdigest()[:16]}"


def _kernel_folder(source: Path) -> Path:
    return cache_folder("kernels", _digest_of(source))


@cache
def _digest_of(folder: Path) -> str:
    return hashlib.sha256(b"".join([bytes(folder), *map(Path.read_bytes, sorted(folder.rglob("*.py")))])).hexdigest()


@contextmanager
def caching_in(folder: Path) -> Iterator[None]:
    """Numba reads this setting when a function is decorated, so other users of Numba keep their own."""
    with _config_lock:
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            yield
        finally:
            numba.config.CACHE_DIR = before


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("quintain", appauthor=False))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        # Left to itself Numba would cache beside the source, where no hash guards it.
        return Path(tempfile.mkdtemp(prefix="quintain-"))
    return root
