"""The keys of a Triumvene scenario."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from quintain.envs.authoring import (
    MAX_ROUNDS,
    MAX_UNITS,
    Coordinate,
    Form,
    Name,
    NameList,
    ScenarioForm,
    UnitForm,
    between,
    named,
)
from quintain.envs.games.triumvene.state import MOST_ENCOUNTERS, MOST_POWERS, MOST_TIMERS, MOST_WAYPOINTS
from quintain.envs.games.triumvene.tables import BUILDS, MANIPULATIONS, WEAPONS, ManipulationForm, WeaponForm
from quintain.envs.games.triumvene.vocabulary import Facing, Filling, Objective

Stat = Annotated[int, between(1, 3)]
Turns = Annotated[int, between(1, MAX_ROUNDS)]
Spot = tuple[Coordinate, Coordinate]


class CharacterForm(UnitForm):
    """What is left out comes from the build: by default a soldier for a player, and a guard for the opposition."""

    build: Annotated[str, named(BUILDS, "build")] | None = None
    attack: Stat = 1
    defence: Stat = 1
    weapons: NameList = Field(default=[])
    manipulations: NameList = Field(default=[])
    armour: Name = ""  # it is only ever shown
    hidden: bool = False
    conspicuous: bool = False
    lookout: bool = False
    facing: Annotated[str, named(Facing.labels(), "direction")] | None = None
    patrol: list[Spot] = Field(default=[], max_length=MOST_WAYPOINTS)
    captive: bool = False
    joins: Name = ""  # an encounter or a timer


class TimerForm(Form):
    name: Name = ""
    turns: Turns
    from_alarm: bool = False
    then: Annotated[str, named(Filling.labels(), "result")] = "end"


class EncounterForm(Form):
    name: Name = ""
    objective: Annotated[str, named(Objective.labels(), "objective")] = "defeat-all"
    turns: Turns | None = None  # a timer that ends the encounter
    timers: list[TimerForm] = Field(default=[], max_length=MOST_TIMERS)
    item: Spot | None = None
    person: Name = ""
    goal: Spot | None = None
    within: Annotated[int, between(0, 8)] = 1
    everyone: bool = False
    start: Spot | None = None
    alerted: bool | None = None
    on_success: Name = ""
    on_failure: Name = "lose"


class ChainForm(ScenarioForm):
    units: Sequence[CharacterForm] = Field(max_length=MAX_UNITS)
    encounters: list[EncounterForm] = Field(default=[], max_length=MOST_ENCOUNTERS)
    weapons: dict[Name, WeaponForm] = Field(default={}, max_length=MOST_POWERS - len(WEAPONS))
    manipulations: dict[Name, ManipulationForm] = Field(default={}, max_length=MOST_POWERS - len(MANIPULATIONS))
