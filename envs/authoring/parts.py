"""The groups of `define_game`'s arguments that few games need. Every field has a default."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from quintain.envs.authoring.kit.records import Rule
from quintain.envs.engine.fields import Names
from quintain.envs.files.forms import Form
from quintain.envs.spec.game import Draft, Prepared, SceneOf
from quintain.envs.spec.scenario_form import ScenarioForm
from quintain.envs.spec.scene import Mark


@dataclass(frozen=True, kw_only=True)
class Battlefield:
    """The map, and how agents find their way on it."""

    terrain: type[Names] | None = None  # each set to a Tile
    diagonals: bool = True
    goal: Rule | None = None  # the Space that a unit's "toward goal" leads to
    routes: Rule | None = None  # measures the actor's paths to a unit, or to its goal if that is NOBODY
    remoteness: Rule | None = None  # how late in one unit's list of targets another comes, or UNSEEN
    scatter: Rule | None = None  # moves the units that are hidden from a side to where they might be
    origin: Rule | None = None  # the Space where a step now on offer starts. By default, the actor's
    starts_matter: bool = False  # the setup depends on where the units start
    span: Callable[[Any, Any], int] | None = None  # on a battle map: of a unit, given the scenario's form and its own
    passer: Rule | None = None  # on a battle map: the unit that may be on another's squares just now, or NOBODY


@dataclass(frozen=True, kw_only=True)
class Content:
    """What units can have and be."""

    tables: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)  # by table and entry
    companions: Callable[[Any], Sequence[str]] | None = None  # what a scenario's unit can summon
    tiers: Sequence[Mapping[str, Any]] = ()  # keys that builds must share to be compared, such as a level
    newcomers: Sequence[Mapping[str, Any]] = ()  # the units that `quintain import` puts on a map, each with its side
    listings: Callable[[], Mapping[str, Mapping[str, str]]] | None = None  # for `quintain list`, by heading and name
    meanings: Mapping[str, str] = field(default_factory=dict)  # of its features and gear, by name


@dataclass(frozen=True, kw_only=True)
class Reader:
    """A game's own way of reading scenarios, where their keys are not just the fields of its records."""

    form: type[ScenarioForm]
    prepare: Callable[[Draft], Prepared]  # fills in the setup and the opening position
    slots: Mapping[str, int] = field(default_factory=dict)  # how many of each list's things a policy can name
    tables: Callable[[Any], Mapping[str, Mapping[str, Form]]] | None = None  # a form's, with the game's own entries
    options: Callable[[Any], Sequence[str]] | None = None  # the features and gear that a form lets one ban
    # The rest let an exported game, which cannot run `prepare`, field units and a map of the caller's choosing.
    arrange: Rule | None = None  # fills in what depends on several units or on the map, and gives SOUND or a fault
    roster: Callable[[], Sequence[Mapping[str, Any]]] | None = None  # units to offer, besides builds and scenarios'
    numbers: Sequence[str] = ()  # a unit's keys whose values `prepare` only copies, so that a caller can set them


@dataclass(frozen=True, kw_only=True)
class Telling:
    """How a fight is shown and reported."""

    scene: SceneOf | None = None
    marks: Callable[[Any, Any], Iterable[Mark]] | None = None
    bonuses: type[Names] | None = None  # for `note_bonus`, each set to the words that follow its amount
    untouched: str = "gave no ground"  # ends the sentence "It ...", of a side against which no progress was made


@dataclass(frozen=True, kw_only=True)
class Bots:
    """What training, the levels, the audit and the board should know of the game."""

    pointless: Sequence[str] = ()  # actions that next to never help, and that make an opponent look foolish
    out_vigour: float = 0.0  # the most that a unit can have when it is out of the fight
    deadline: int = 0  # seconds that a person may take over a decision, if the rules say
    fair_at_times: Sequence[str] = ()  # those of its exploits that are an abuse only when played round after round
    practice: Callable[[Random], Mapping[str, Any]] | None = None  # like `generate`, with any maps and parties
