"""The folder that the workbench was started in. It reads and writes nowhere else."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import read_json, read_text, write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown

KEPT = "runs/workbench"  # each fight and draft is written here as it changes
SKIPPED = ("runs", "node_modules", "build", "venv")
DEEPEST, MOST_FOLDERS, MOST_LISTED, MOST_RECENT = 3, 500, 200, 12


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path(self, name: str, suffixes: Collection[str] = ()) -> Path:
        """A link that leads out of the folder is refused too."""
        try:
            path = (self.root / name).resolve()
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"{shown(name)} cannot be the name of a file") from None
        if not path.is_relative_to(self.root):
            raise InputError(f"{shown(name)} is outside the folder that Quintain was started in")
        if any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise InputError(f"{shown(name)} is hidden, since a part of it begins with a full stop")
        if suffixes and path.suffix.lower() not in suffixes:
            raise InputError(f"the name must end in {' or '.join(suffixes)}, and {shown(name)} does not")
        return path

    def name_of(self, path: Path) -> str:
        return path.resolve().relative_to(self.root).as_posix()

    def listing(self, suffixes: Collection[str]) -> list[str]:
        found = []
        for place, folders, files in islice(os.walk(self.root), MOST_FOLDERS):
            here = Path(place).relative_to(self.root)
            folders[:] = [
                each for each in folders if each not in SKIPPED and each[0] != "." and len(here.parts) < DEEPEST
            ]
            found += [
                (here / name).as_posix() for name in files if Path(name).suffix.lower() in suffixes and name[0] != "."
            ]
        return sorted(found)[:MOST_LISTED]

    def save(self, name: str, text: str, opened: str | None) -> None:
        """It replaces a file only if that still says what it did when it was `opened`."""
        path = self.path(name, [".toml"])
        if path.exists() and read_text(path) not in (opened, text):
            cause = "exists already" if opened is None else "has changed since you opened it"
            raise InputError(f"{name} {cause}. Save under another name")
        self._write(path, text)

    def keep(self, kind: str, name: str, content: Any) -> None:
        self._write(self.path(f"{KEPT}/{kind}/{name}.json"), json.dumps(content))

    def kept(self, kind: str, name: str) -> object:
        return read_json(self.path(f"{KEPT}/{kind}/{name}.json"))

    def recent(self, kind: str) -> list[dict[str, Any]]:
        """The latest first."""
        paths = sorted(self.path(f"{KEPT}/{kind}").glob("*.json"), key=lambda path: -path.lstat().st_mtime)
        found = []
        for path in paths[:MOST_RECENT]:
            with suppress(InputError):
                if isinstance(content := self.kept(kind, path.stem), dict):
                    found.append({"id": path.stem, "title": str(content.get("title")), "seconds": path.stat().st_mtime})
        return found

    def _write(self, path: Path, text: str) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {self.name_of(path.parent)}: {error.strerror}") from None
        write_atomically(path, text)
