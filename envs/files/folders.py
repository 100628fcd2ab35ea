"""Reserves the files that a job will write, so that it replaces nobody's work."""

import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError

MAKE_ROOM = "Choose another folder, or remove that file"


@contextmanager
def reserved(folder: Path, files: Collection[str]) -> Iterator[Path]:
    """While it lasts, no other job can have these files. The system frees them if the process is killed."""
    with ExitStack() as locks:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            for name in sorted(files):  # in one order, so that of two jobs one always goes on
                locks.enter_context(_locked(folder, name))
        except OSError as error:
            raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None
        yield folder


@contextmanager
def claimed(folder: Path, files: Collection[str]) -> Iterator[Path]:
    """Makes sure, before any long work, that these files can be written there and would replace nothing."""
    with reserved(folder, files):
        require_absent(folder, files)
        yield folder


def claimed_if_given(folder: FilePath | None, files: Collection[str]) -> AbstractContextManager[Path | None]:
    return nullcontext() if folder is None else claimed(Path(folder), files)


def require_absent(folder: Path, files: Collection[str], advice: str = MAKE_ROOM) -> None:
    for name in files:
        if (folder / name).exists():
            raise InputError(f"{folder} already holds {name}. {advice}")


@contextmanager
def _locked(folder: Path, name: str) -> Iterator[None]:
    import filelock  # only here, since it is slow to import

    path = folder / f".quintain-{zlib.crc32(ascii(name).encode()):08x}.lock"
    lock = filelock.FileLock(path)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        problem = f"{folder} is in use: another run is writing {name} there"
        raise InputError(f"{problem}. Choose another folder, or wait for it to end") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes no open file, and there filelock does it on release
            path.unlink()
        lock.release()
