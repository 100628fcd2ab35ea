"""Keeps compiled code on disk.

Numba's own cache notices edits to one file only, shares an index between processes, and trusts what it reads. Here
each file is named after a hash of all that went into it, is written whole, and carries a checksum.
"""

import hashlib
import os
import pickle
import re
import stat
import sys
import tempfile
import time
from collections import Counter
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

from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError

CHECKSUM_BYTES = 32
KEPT_A_NAME = 12  # versions of one game or kernel: enough for a few edits, with and without bounds checks
KEPT_UNUSED = 60 * 24 * 3600  # seconds
ENTRY = re.compile(r"\.?[\w-]+-[0-9a-f]{16}\.(nbc|(nbc\.)?[0-9a-f]{32}\.tmp)")  # or a draft of one


class DiskCache(NullCache):
    def __init__(self, name: str, source: Callable[[], str], on_miss: Callable[[], None] = lambda: None) -> None:
        """`source` gives a digest of the code outside the engine that is compiled."""
        self._name, self._source, self._on_miss = name, source, on_miss

    def _path(self, signature: Any, codegen: Any) -> Path:
        arguments = [(str(each), getattr(each, "fields", "")) for each in getattr(signature, "args", signature)]
        return _path_for(self._name, f"{codegen.magic_tuple()} {arguments} {self._source()}")

    def load_overload(self, signature: Any, target: Any) -> Any:
        """Numba would first import everything that it can compile, SciPy included. Loading needs none of that."""
        with suppress(Exception):  # it is missing, or came from a file that has since moved
            if content := _read(self._path(signature, target.codegen())):
                if b"NRT_" in content:  # it calls Numba's runtime, which is slow to start, and which rules do without
                    rtsys.initialize(target)
                return CompileResult._rebuild(target, *pickle.loads(content))
        self._on_miss()
        target.refresh()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds an address in this process
            return
        content = serialize.dumps(compiled._reduce())
        with suppress(OSError, InputError):  # there is no folder, the disk is full, or the file is open elsewhere
            _write(self._path(signature, compiled.codegen), content)


def kept(name: str, source: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which depends only on the engine and on `source`."""
    with suppress(OSError):
        if content := _read(_path_for(name, source)):
            return content
    content = make()
    with suppress(OSError, InputError):
        _write(_path_for(name, source), content)
    return content


def _path_for(name: str, source: str) -> Path:
    setting = f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK} {_engine_digest()} {source}"
    return _cache_folder() / f"{name}-{hashlib.sha256(setting.encode()).hexdigest()[:16]}.nbc"


def _read(path: Path) -> bytes:
    """Empty if the file is damaged."""
    content = path.read_bytes()
    if hashlib.sha256(content[CHECKSUM_BYTES:]).digest() != content[:CHECKSUM_BYTES]:
        return b""
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))  # tells `prune` that it is in use
    return content[CHECKSUM_BYTES:]


def _write(path: Path, content: bytes) -> None:
    write_atomically(path, hashlib.sha256(content).digest() + content)
    prune(path.parent)


def prune(folder: Path) -> None:
    """Removes the entries that have long been unused, and those that many newer ones have replaced."""
    last_used = {path: path.stat().st_atime for path in folder.iterdir() if ENTRY.fullmatch(path.name)}
    versions: Counter[str] = Counter()
    for path in sorted(last_used, key=last_used.__getitem__, reverse=True):
        versions[name := path.name.rpartition("-")[0]] += 1
        if versions[name] > KEPT_A_NAME or time.time() - last_used[path] > KEPT_UNUSED:
            path.unlink(missing_ok=True)


@cache
def _engine_digest() -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].rglob("*.py"))))).hexdigest()


@cache
def _cache_folder() -> Path:
    """The user's own. With no home folder, a private one among the temporary files. Raises OSError if there is none."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    with suppress(OSError, RuntimeError):
        folder = Path(chosen).absolute() if chosen else platformdirs.user_cache_path("quintain", appauthor=False)
        if folder.is_absolute():  # with no home, "~" stays as it is, and would be made in the working folder
            folder.mkdir(parents=True, exist_ok=True)
            return folder
    if chosen or not hasattr(os, "getuid") or Path(tempfile.gettempdir()) == Path.cwd():
        raise FileNotFoundError("there is nowhere to keep compiled code")
    (folder := Path(tempfile.gettempdir(), f"quintain-{os.getuid()}")).mkdir(0o700, exist_ok=True)
    if (folder.lstat().st_uid, folder.lstat().st_mode) != (os.getuid(), stat.S_IFDIR | 0o700):
        raise PermissionError(f"others could put code in {folder}")
    return folder
