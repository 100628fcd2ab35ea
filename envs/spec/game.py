"""The game contract: all that adapters, agents and the audit may know of a game."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Literal, Protocol

from quintain.envs.engine.building import Entry, build_entry
from quintain.envs.engine.core import Space
from quintain.envs.engine.entry import Rules
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.layout import ALWAYS_CHECKED, Member
from quintain.envs.files.disk import read_text
from quintain.envs.files.forms import Form
from quintain.envs.files.names import plain_name
from quintain.envs.files.problems import Problems
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.forecasting import Forecasting
from quintain.envs.spec.scenario_form import ScenarioForm
from quintain.envs.spec.scene import Scene
from quintain.envs.spec.tiles import Legend

ONE_AGAINST_ONE = Path(__file__).with_name("one-against-one.toml")

SCENARIOS_GAME = re.compile(r"^\W*game\W*=\W*([\w -]+)", re.MULTILINE | re.IGNORECASE)
TACTICS_GAME = re.compile(r"\A\s*# Quintain tactic, format \d+, for (\S+) version")
_compile_lock = threading.Lock()


@dataclass(frozen=True)
class Participant:
    """A unit's place in a scenario."""

    id: str
    side: int
    name: str
    player: int  # the unit whose agent decides for it: most often itself


class ScenarioView(Protocol):
    """What a game may read of a scenario in order to draw it."""

    @property
    def form(self) -> Any: ...

    @property
    def members(self) -> Sequence[Participant]: ...

    @property
    def rows(self) -> Sequence[str]: ...

    @property
    def lists(self) -> Mapping[str, Sequence[str]]: ...


@dataclass(frozen=True)
class Draft:
    """A scenario being built. The house rules, the board and the units' sides and spaces are filled in already."""

    form: Any
    setup: Any
    opening: Any
    members: Sequence[Participant]  # the form's units, then their companions
    banned: Sequence[frozenset[str]]  # for each side
    rows: Sequence[str]  # of the map. Empty if it has a problem
    readings: Sequence[dict[str, Any]]  # each of the form's units as it was understood, for the game to complete
    problems: Problems
    obstruction: Callable[[tuple[int, int]], str]  # why nothing can be at that column and row. Empty if something can


@dataclass(frozen=True)
class Prepared:
    """What a game's reader has learnt from a scenario."""

    things: Mapping[str, Sequence[str]]  # the names in each list that verbs, fields and sentences refer to
    most_dice: int | None = None  # that an action can spend here, if not the game's usual number
    notes: Sequence[str] = ()  # what a user should know about how the scenario was read
    same_aims: bool = True  # False if the sides want different things, so that even equal units make no mirror
    meanings: Mapping[str, str] = field(default_factory=dict)  # of the entries in its tables, in plain English
    builds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # besides the game's
    warnings: Sequence[str] = ()  # notes that bear on every result, so that each command gives them


@dataclass(frozen=True)
class Fielding:
    """How an exported game makes a scenario of the caller's units and map."""

    arrange: Callable[[Any, Any], int]  # a rule. It completes the opening position and the setup, or gives a fault
    roster: Callable[[], Sequence[Mapping[str, Any]]] = tuple
    numbers: Sequence[str] = ()
    unit_keys: Sequence[Member] = ()  # fields that a unit's keys set by name. With none, each unit is prepared ahead
    setup_keys: Sequence[Member] = ()  # and those that the scenario's own keys do
    stocked: Sequence[str] = ()  # lists whose first entry stands in for one that is missing or banned


Checks = Literal["always", "at-start", "never"]
SceneOf = Callable[[Any, Any, ScenarioView], Scene]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """Only `define_game` makes one. Its arguments explain the fields that have no comment here."""

    name: str
    title: str
    credit: str
    version: int  # of its rules, observations and actions
    module: str  # that defined it
    folder: Path | None  # holds its other files. None if it was defined in a notebook
    file: Path | None = None  # that it was loaded from, if it was given by its path
    default_scenario: str
    rules: Rules
    checks: Checks
    verbs: type[Names]
    events: type[Names]
    rolls: type[Names]
    bonuses: type[Names]
    faults: type[Names]  # what `rules.check` can find, each set to a sentence
    house_rules: type[Record]  # the type of `setup.house_rules`
    presets: Mapping[str, Mapping[str, Any]]
    portable: TableSize  # the part of the action table that is the same in every scenario
    lists: Mapping[str, Sequence[str]]  # those that are the same in every scenario
    form: type[ScenarioForm]
    prepare: Callable[[Draft], Prepared]
    options: Callable[[Any], Sequence[str]]
    tables: Callable[[Any], Mapping[str, Mapping[str, Form]]]
    companions: Callable[[Any], Sequence[str]]
    scene: SceneOf
    untouched: str
    builds: Mapping[str, Mapping[str, Any]]
    loadouts: Sequence[Sequence[Mapping[str, Any]]]
    tiers: Sequence[Mapping[str, Any]]
    meanings: Mapping[str, str]
    exploits: Sequence[str]
    infer: Callable[[Any, Any, Any], None]
    origin: Callable[[Any, Any], Space] | None
    fielding: Fielding | None  # None if only its own Python can put units on a map
    pointless: Sequence[str]
    fair_at_times: Sequence[str]
    starts_matter: bool
    deadline: int
    deadly: bool
    out_vigour: float
    has_grid: bool
    has_battle_map: bool
    span: Callable[[Any, Any], int]
    most_units: int
    newcomers: Sequence[Mapping[str, Any]]
    listings: Callable[[], Mapping[str, Mapping[str, str]]]
    tiles: Legend
    generate: Callable[[Random], Mapping[str, Any]] | None
    practice: Callable[[Random], Mapping[str, Any]] | None
    forecasting: Forecasting
    written_plain: str
    default_plain: str

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    @property
    def entry(self) -> Entry:
        """The first use compiles the game."""
        if self.checks == "always" or ALWAYS_CHECKED:
            return self.checked_entry
        with _compile_lock:
            return self._unchecked_entry

    @property
    def checked_entry(self) -> Entry:
        with _compile_lock:
            return self._checked_entry

    @cached_property
    def _checked_entry(self) -> Entry:
        return build_entry(self.rules, self.name, checked=True)

    @cached_property
    def _unchecked_entry(self) -> Entry:
        return build_entry(self.rules, self.name, checked=False)

    def find_file(self, name: str) -> Path | None:
        """One of its other files. Games that share a folder can each have a folder of their own name within it."""
        paths = [self.folder / self.name / name, self.folder / name] if self.folder else []
        return next((path for path in paths if path.exists()), None)

    @cached_property
    def plain(self) -> str:
        path = None if self.written_plain else self.find_file("plain.tactic")
        text = read_text(path) if path else ""
        return text if text and self._is_named(TACTICS_GAME, text) else self.written_plain or self.default_plain

    @property
    def scenarios(self) -> dict[str, Path]:
        """With no file for its default scenario, a game gets one unit on each side."""
        folder = self.find_file("scenarios")
        found = {path.stem: path for path in sorted(folder.glob("*.toml") if folder else ())}
        if not self.module.startswith("quintain."):  # the folder may be shared with other games
            found = {name: path for name, path in found.items() if self._is_named(SCENARIOS_GAME, read_text(path))}
        return found if self.default_scenario in found else {self.default_scenario: ONE_AGAINST_ONE} | found

    def _is_named(self, pattern: re.Pattern[str], text: str) -> bool:
        """A file that names no game is for any."""
        named = pattern.search(text)
        return not named or plain_name(named[1]) == self.name


KNOWN_GAMES: dict[str, Game] = {}  # the latest of each name, so that scenarios and saved fights can name it
