"""Keeps compiled code on disk.

Numba's own cache notices edits to one file only, shares an index between processes, and trusts what it reads. Here
each file is named after a hash of all that went into it, is written whole, and carries a checksum.
"""

import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

CHECKSUM_BYTES = 32


class DiskCache(NullCache):
    def __init__(self, name: str, source: Callable[[], str], on_miss: Callable[[], None] = lambda: None) -> None:
        """`source` gives a digest of the code outside the engine that is compiled."""
        self._name, self._source, self._on_miss = name, source, on_miss

    def _path(self, signature: Any, codegen: Any) -> Path:
        arguments = [(str(each), getattr(each, "fields", "")) for each in getattr(signature, "args", signature)]
        setting = f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK} {codegen.magic_tuple()} {arguments}"
        digest = hashlib.sha256(f"{setting} {_engine_digest()} {self._source()}".encode()).hexdigest()
        return _cache_root() / f"{self._name}-{digest[:16]}.nbc"

    def load_overload(self, signature: Any, target: Any) -> Any:
        """Numba would first import everything that it can compile, SciPy included. Loading needs only its runtime."""
        rtsys.initialize(target)
        with suppress(Exception):  # it is missing, or came from a file that has since moved
            content = self._path(signature, target.codegen()).read_bytes()
            if hashlib.sha256(content[CHECKSUM_BYTES:]).digest() == content[:CHECKSUM_BYTES]:
                return CompileResult._rebuild(target, *pickle.loads(content[CHECKSUM_BYTES:]))
        self._on_miss()
        target.refresh()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds an address in this process
            return
        content, path = serialize.dumps(compiled._reduce()), self._path(signature, compiled.codegen)
        draft = path.with_suffix(f".{uuid.uuid4().hex}.tmp")
        try:
            draft.write_bytes(hashlib.sha256(content).digest() + content)
            draft.replace(path)
        except OSError:  # the disk is full, or another process has the file open
            with suppress(OSError):
                draft.unlink()


@cache
def _engine_digest() -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].rglob("*.py"))))).hexdigest()


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("quintain", appauthor=False))
    with suppress(OSError):  # with nowhere to write, each process compiles for itself
        root.mkdir(parents=True, exist_ok=True)
    return root
