"""Keeps the results of an audit's work as it goes, so that an interrupted audit can resume.

An audit does the same things in the same order every time. Resuming runs it again, and reads each result from here.
"""

import json
import shutil
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from quintain.agents.arena.bouts import Bout
from quintain.agents.lookups.lookup import Lookup
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.spec.game import Game
from quintain.evaluation.audit.lab.fight_log import FightLog

JOURNAL_FORMAT = 1
FOLDER = "unfinished"
SECONDS_BETWEEN_SAVES = 3

Result = TypeVar("Result")
Arrays = dict[str, NDArray[Any]]


@dataclass
class Ledger:
    seeds: int = 0
    fights: int = 0
    searches: int = 0
    tactics: int = 0
    training_steps: int = 0
    tree_search_fights: int = 0
    loopers: list[list[list[int]]] = field(default_factory=list)  # the rows of tactics whose turns were cut off


@dataclass(frozen=True)
class Codec(Generic[Result]):
    pack: Callable[[Result], Arrays]
    unpack: Callable[[Arrays], Result]


class Journal:
    def __init__(self, out: Path | None = None, identity: Mapping[str, Any] | None = None) -> None:
        """`identity` is all that the results depend on. With no `out` nothing is kept."""
        self._folder, self._identity = out and out / FOLDER, json.dumps([JOURNAL_FORMAT, identity], sort_keys=True)
        self._kept: deque[tuple[Arrays, dict[str, Any]]] = deque()
        self._new: list[tuple[Arrays, dict[str, Any]]] = []
        self._files, self._working, self._saved = 0, False, time.monotonic()
        while self._folder and self._next_file.is_file() and self._read(self._next_file):
            self._files += 1

    @property
    def resuming(self) -> bool:
        return bool(self._kept)

    @property
    def _next_file(self) -> Path:
        assert self._folder
        return self._folder / f"{self._files:05}.safetensors"

    def _read(self, path: Path) -> bool:
        """A damaged file only costs the work from there on."""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                about = file.metadata() or {}
                identity, entries = about["identity"], [({}, each) for each in json.loads(about["ledgers"])]  # type: ignore[var-annotated]
                for key in file.keys():  # noqa: SIM118 (it is no dict)
                    number, name = key.split(" ", 1)
                    entries[int(number)][0][name] = file.get_tensor(key)
        except (OSError, KeyError, ValueError, IndexError, safetensors.SafetensorError):
            return False
        if identity != self._identity:
            raise InputError(
                f"{path.parent.parent} holds an unfinished audit with other arguments, rules or version of Quintain. "
                "Give the same ones to resume it, or choose another folder"
            )
        self._kept.extend(entries)
        return True

    def recall(self, work: Callable[[], Result], codec: Codec[Result], ledger: Ledger) -> Result:
        """Work that is part of other work is not kept on its own."""
        if self._folder is None or self._working:
            return work()
        if self._kept:
            arrays, counts = self._kept.popleft()
            vars(ledger).update(counts)
            return codec.unpack(arrays)
        self._working = True
        try:
            result = work()
        finally:
            self._working = False
        self._new.append((codec.pack(result), asdict(ledger)))
        if time.monotonic() - self._saved > SECONDS_BETWEEN_SAVES:
            self.save()
        return result

    def save(self) -> None:
        if not self._new:
            return
        tensors = {
            f"{number} {name}": np.ascontiguousarray(array)
            for number, (arrays, _) in enumerate(self._new)
            for name, array in arrays.items()
        }
        about = {"identity": self._identity, "ledgers": json.dumps([counts for _, counts in self._new])}
        self._next_file.parent.mkdir(exist_ok=True)
        write_atomically(self._next_file, safetensors.numpy.save(tensors, about))
        self._files, self._new, self._saved = self._files + 1, [], time.monotonic()

    def discard(self) -> None:
        self._new = []
        if self._folder and self._files:
            shutil.rmtree(self._folder, ignore_errors=True)


def _pack_bouts(bouts: list[Bout]) -> Arrays:
    return {name: np.array([getattr(bout, name) for bout in bouts]) for name in ("sides", "results", "uses")}


def _pack_tactics(tactics: list[Tactic]) -> Arrays:
    rows = Tactic(line for tactic in tactics for line in tactic).rows()
    return {"rows": rows, "ends": np.cumsum([len(tactic) for tactic in tactics], dtype=np.int64)}


def _unpack_tactics(arrays: Arrays) -> list[Tactic]:
    return [Tactic.from_rows(rows.tolist()) for rows in np.split(arrays["rows"], arrays["ends"])[:-1]]


BOUTS = Codec(_pack_bouts, lambda kept: list(map(Bout, kept["sides"], kept["results"], kept["uses"])))
TACTICS = Codec(_pack_tactics, _unpack_tactics)
LOOKUP: Codec[Lookup] = Codec(lambda lookup: {"packed": lookup.packed}, lambda kept: Lookup(kept["packed"]))
FIGHT_LOG: Codec[FightLog] = Codec(lambda watch: watch._asdict(), lambda kept: FightLog(**kept))


def policies_of(game: Game) -> Codec[list[Policy]]:
    def pack(policies: list[Policy]) -> Arrays:
        about = np.frombuffer(json.dumps([policy.provenance for policy in policies]).encode(), np.uint8)
        weights = {f"{n}/{name}": each for n, policy in enumerate(policies) for name, each in policy.tensors.items()}
        return {"about": about, **weights}

    def unpack(kept: Arrays) -> list[Policy]:
        return [
            Policy(game, {key.partition("/")[2]: each for key, each in kept.items() if key.startswith(f"{n}/")}, about)
            for n, about in enumerate(json.loads(kept["about"].tobytes()))
        ]

    return Codec(pack, unpack)
