"""Gathers what is wrong with an input."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.files.toml_lines import line_of

MAX_PROBLEMS = 100


class Problems:
    """Gathers everything that is wrong with one input, so that it can be mended in one go."""

    def __init__(self, source: str, files: Sequence[Path] = ()) -> None:
        """A problem whose place is found in one of the TOML `files` gets its line."""
        self.source, self._files = source, files
        self.found: list[str] = []
        self._places: list[str] = []
        self.doubted: set[str] = (
            set()
        )  # places that were read with a guess, where a further problem may be of our making

    def add(self, place: str, problem: str) -> None:
        if place in self.doubted and not problem.startswith("unknown"):
            return
        self.found.append(f"{shown(place, 100, quote=False)}: {problem}" if place else problem)
        self._places.append(place)
        if self._files and len(self.found) <= MAX_PROBLEMS:
            self.found[-1] += line_of(self._files, place, problem, self.source)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(place, str(error))

    def raise_any(self) -> None:
        if self.found:
            lines = "".join(f"\n  {problem}" for problem in self.found[:MAX_PROBLEMS])
            many = f"{self.source} has {len(self.found)} problems:{lines}"
            error = InputError(f"{self.source}: {self.found[0]}" if len(self.found) == 1 else many)
            error._places = self._places[:MAX_PROBLEMS]
            raise error
