"""Runs jobs on a Ray cluster. Each is seeded and has no side effect, so one that is lost is simply run again."""

import hashlib
import io
import logging
import pickle
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from quintain.agents.arena.deciders import is_shareable
from quintain.agents.arena.sameness import game_digest, library_digest
from quintain.agents.arena.workers import Result, Workers
from quintain.envs.files.errors import InputError, QuintainError
from quintain.envs.files.extras import require
from quintain.envs.loading.game_files import files_of
from quintain.envs.loading.games import game_named, load_game
from quintain.envs.spec.game import Game

RETRIES = 10
Files = tuple[tuple[str, bytes], ...]  # by path within the game's folder, with the game's own file first

_games: dict[tuple[str, str], Game] = {}  # that this process has packed or unpacked


class Cluster(Workers):
    """What shares memory, as training does, still runs on this machine's cores."""

    def __init__(self, address: str, count: int | None = None) -> None:
        super().__init__(count)
        require("cluster", ["ray"], "A cluster")
        import ray

        try:
            ray.init(address, ignore_reinit_error=True, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot reach a Ray cluster at {address}: {error}") from None
        self._ray, self._task = ray, ray.remote(max_retries=RETRIES)(_run)
        self._cores = int(ray.cluster_resources().get("CPU", 0))
        if not self._cores:
            raise InputError(f"the cluster at {address} has no cores to lend")

    @property
    def breadth(self) -> int:
        return self._cores

    def admit(self, player: object, name: str) -> None:
        if not is_shareable(player):
            advice = "Export it as ONNX, which can, or leave out the cluster"
            raise InputError(f"{name} cannot be sent to other machines. {advice}")

    def spread(self, function: Callable[..., Result], jobs: Iterable[Sequence[Any]]) -> list[Result]:
        tasks = [self._task.remote(_version(), _packed((function, arguments))) for arguments in jobs]
        try:
            return [pickle.loads(each) for each in self._ray.get(tasks)]
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            raise (cause if isinstance(cause, QuintainError) else InputError(f"the cluster failed: {error}")) from None


def workers_on(cluster: str | None, count: int | None) -> Workers:
    return Workers(count) if cluster is None else Cluster(cluster, count)


@cache
def _version() -> str:
    return f"{version('quintain')} (source {library_digest()[:12]})"


def _run(wanted: str, job: bytes) -> bytes:
    if wanted != _version():
        raise InputError(f"a node has Quintain {_version()}, and this machine has {wanted}. Install the same on all")
    function, arguments = pickle.loads(job)
    return _packed(function(*arguments))


class _Packer(pickle.Pickler):
    """A user's own game travels as its files, since other machines cannot read this one's."""

    def reducer_override(self, thing: Any) -> Any:
        return (_unpacked_game, _packed_game(thing)) if isinstance(thing, Game) else NotImplemented


def _packed(thing: object) -> bytes:
    _Packer(file := io.BytesIO()).dump(thing)
    return file.getvalue()


@cache
def _packed_game(game: Game) -> tuple[str, str, Files]:
    if game.module == "__main__":
        advice = "Put it in a file, and give that file's path as the game"
        raise InputError(f"other machines cannot see {game.name}. {advice}")
    files: Files = ()
    if game.file:
        files = tuple((path.relative_to(game.file.parent).as_posix(), data) for path, data in files_of(game).items())
    digest = game_digest(game, files)
    _games[game.name, digest] = game
    return game.name, digest, files


def _unpacked_game(name: str, digest: str, files: Files) -> Game:
    if (name, digest) not in _games:
        game = _from_files(files) if files else game_named(name)
        if _packed_game(game)[1] != digest:
            raise InputError(f"a node has other rules for {name} than this machine has. Install the same on all")
    return _games[name, digest]


def _from_files(files: Files) -> Game:
    folder = _scratch_folder(hashlib.sha256(repr(files).encode()).hexdigest())
    for name, content in files:
        (path := Path(folder.name) / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return load_game(Path(folder.name) / files[0][0])


@cache
def _scratch_folder(digest: str) -> tempfile.TemporaryDirectory[str]:
    """It is removed when the process ends."""
    return tempfile.TemporaryDirectory(prefix="quintain-game-")
