"""Reading text as people save it, and writing files whole or not at all."""

import json
import math
import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from quintain.envs.files.errors import InputError

MAX_FILE_BYTES = 1_000_000
ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]

FilePath = str | os.PathLike[str]


def is_file(name: FilePath) -> bool:
    return os.path.isfile(name)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > most:
        raise InputError(f"{path} is larger than the limit of {most // 1_000_000} MB")
    return _decoded(data, path).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decoded(data: bytes, path: Path) -> str:
    """Valid UTF-8 is never guessed at: with one minus sign in it, it can pass for Windows text."""
    if b"\0" not in data:  # as UTF-16 has
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import charset_normalizer

    # With no threshold, since a map's rows of symbols would be taken for noise.
    if (text := charset_normalizer.from_bytes(data, threshold=math.inf, cp_isolation=ENCODINGS).best()) is None:
        raise InputError(f"{path} is not text. Save it as UTF-8")
    return str(text)


def read_json(path: Path, most: int = MAX_FILE_BYTES) -> object:
    text = read_text(path, most)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Content that comes in pieces is never all in memory."""
    content = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(folder: Path) -> None:
    """What a process left behind if it was killed while writing."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 32}.tmp"):
        draft.unlink(missing_ok=True)
