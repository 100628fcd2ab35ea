"""The game contract: all that adapters, agents and the audit may know of a game."""

import re
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Protocol

from quintain.envs.engine.core import Space
from quintain.envs.engine.entry import Entry, Rules, build_entry
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.diagnosis import explain_compiling
from quintain.envs.engine.jit.fingerprint import functions_reached
from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import BrokenGame
from quintain.envs.files.forms import Form
from quintain.envs.files.names import plain_name
from quintain.envs.files.problems import Problems
from quintain.envs.spec.actions import TableSize
from quintain.envs.spec.scenario_form import ScenarioForm
from quintain.envs.spec.scene import Scene
from quintain.envs.spec.tiles import PLAIN_TILES, Legend

ONE_AGAINST_ONE = Path(__file__).with_name("one-against-one.toml")

_compile_lock = threading.Lock()


@dataclass(frozen=True)
class Member:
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
    def members(self) -> Sequence[Member]: ...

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
    members: Sequence[Member]  # the form's units, then their companions
    banned: Sequence[frozenset[str]]  # for each side
    rows: Sequence[str]  # of the map. Empty if it has a problem
    readings: Sequence[dict[str, Any]]  # each of the form's units as it was understood, for the game to complete
    problems: Problems


@dataclass(frozen=True)
class Prepared:
    things: Mapping[str, Sequence[str]]
    most_dice: int
    notes: Sequence[str] = ()  # what a user should know about how the scenario was read
    same_aims: bool = True  # False if the sides want different things, so that even equal units make no mirror
    meanings: Mapping[str, str] = field(default_factory=dict)  # of the entries in its tables, in plain English
    builds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # besides the game's


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    credit: str
    version: int  # of its rules, observations and actions
    folder: Path  # holds its `plain.tactic` and `scenarios/`
    default_scenario: str
    rules: Rules
    verbs: type[Names]  # each set to an Action
    events: type[Names]  # each set to a sentence, with {unit}, {target}, {amount}, {against} or a list of things
    rolls: type[Names]  # reasons to roll, each set to the end of "... rolls 3 and 5"
    faults: type[Names]  # what `rules.check` can find, each set to a sentence
    house_rules: type[Record]  # the type of `setup.house_rules`
    presets: Mapping[str, Mapping[str, Any]]
    portable: TableSize
    form: type[ScenarioForm]
    prepare: Callable[[Draft], Prepared]
    """Fills in the rest of the setup and of the opening position."""
    options: Callable[[Any], Sequence[str]]
    """The features and gear that a scenario's form lets one ban, besides actions."""
    companions: Callable[[Any], Sequence[str]]
    """Names for the units that a form's unit can bring into the fight."""
    scene: Callable[[Any, Any, ScenarioView], Scene]
    """What there is to draw."""
    untouched: str  # ends the sentence "It ...", of a side against which no progress was made
    builds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # stock units, as a scenario would give them
    loadouts: Sequence[Sequence[Mapping[str, Any]]] = ()  # groups of a unit's keys. A build may take one of each group
    tiers: Sequence[Mapping[str, Any]] = ()  # keys that builds must share to be compared, such as a level
    meanings: Mapping[str, str] = field(default_factory=dict)  # of its features, by name
    tables: Callable[[Any], Mapping[str, Mapping[str, Form]]] = lambda form: {}
    """Its gear, spells and the like, with a form's changes and additions, under that form's keys."""
    exploits: Sequence[str] = ()  # options that audits have shown to break the rules as written, and `patched` mends
    infer: Callable[[Any, Any, Collection[str]], None] = lambda state, setup, given: None
    """Fills in what follows from a hand-written position, given the paths that were written, such as turn.moves."""
    origin: Callable[[Any], Space | None] = lambda state: None
    """Where a step that is now on offer starts, if not at the actor."""
    fidgets: Sequence[str] = ()  # actions that next to never help, and that make an opponent look foolish
    starts_matter: bool = False  # its setup depends on where the units start
    deadline: int = 0  # seconds that a person may take over a decision, if its rules say
    deadly: bool = False  # it is meant that one turn can take out a fresh unit
    out_vigour: float = 0.0  # the most that a unit can have when it is out of the fight
    has_grid: bool = True
    tiles: Legend = field(default_factory=lambda: PLAIN_TILES)
    generate: Callable[[Random], Mapping[str, Any]] | None = None  # a random scenario's keys
    default_plain: str = ""  # if the folder has no `plain.tactic`
    file: Path | None = None  # that it was loaded from, unless it is installed

    @property
    def entry(self) -> Entry:
        with _compile_lock:
            return self._entry

    @cached_property
    def _entry(self) -> Entry:
        try:
            return build_entry(self.rules, self.name)
        except Exception as error:  # Numba raises many kinds
            cause = explain_compiling(error, functions_reached(vars(self.rules).values()))
            raise BrokenGame(f"the rules of {self.name} have a mistake.\n{cause}") from error

    @cached_property
    def plain(self) -> str:
        path = self.folder / "plain.tactic"
        return read_text(path) if path.is_file() else self.default_plain

    def _owns(self, scenario: Path) -> bool:
        named = re.search(r"""^\W*game\W*=\W*([\w -]+)""", read_text(scenario), re.MULTILINE | re.IGNORECASE)
        return not named or plain_name(named[1]) == self.name

    @property
    def scenarios(self) -> dict[str, Path]:
        """With no file for its default scenario, a game gets one unit on each side."""
        found = {path.stem: path for path in sorted((self.folder / "scenarios").glob("*.toml"))}
        if self.file:  # the folder may be shared with other games
            found = {name: path for name, path in found.items() if self._owns(path)}
        return found if self.default_scenario in found else {self.default_scenario: ONE_AGAINST_ONE} | found
