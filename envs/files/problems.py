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
        self.doubted: set[str] = set()  # places that were read with a guess, where more problems may be our making
        self._numbers: dict[str, str] = {}

    def renumber(self, word: str, numbers: Sequence[int]) -> None:
        """From now on the place "unit 3" is told as the third of `numbers`, since one table can stand for several."""
        self._numbers = {f"{word} {place}": f"{word} {number}" for place, number in enumerate(numbers, 1)}

    def add(self, place: str, problem: str) -> None:
        if place in self.doubted and not problem.startswith("unknown"):
            return
        first, comma, rest = place.partition(", ")
        place = self._numbers.get(first, first) + comma + rest
        told = f"{shown(place, 100, quote=False)}: {problem}" if place else problem
        if self._files and len(self.found) < MAX_PROBLEMS:
            told += line_of(self._files, place, problem, self.source)
        if told not in self.found[-MAX_PROBLEMS:]:
            self.found.append(told)
            self._places.append(place)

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
