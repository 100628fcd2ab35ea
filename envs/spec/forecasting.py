"""What a game declares for forecasts: harm, death, resources, and what happens between fights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quintain.envs.engine.fields import Names


@dataclass(frozen=True)
class Resource:
    """Something that a unit spends. `field` is one of its own, with dots for a nested one."""

    field: str
    name: str = ""  # by default the field's. For an array, {} stands for each item's key, or its place from 1
    counts_up: bool = False  # the field holds what has been spent, and not what is left


@dataclass(frozen=True, kw_only=True)
class Forecasting:
    """What `quintain simulate` should know of the game."""

    harm: str = "points"  # what `vigour` counts. With "", harm is not reported
    blow: Names | None = None  # the event in which its unit harms its target by its amount
    down: Callable[[Any, Any, int], bool] | None = None  # a rule. By default the unit is down or out
    dead: Callable[[Any, Any, int], bool] | None = None  # a rule. By default the unit is out
    resources: Sequence[Resource] | None = None  # by default, the numbers that play only ever lowers
    lasting: Sequence[str] | None = None  # a unit's fields that it takes to its next fight
    rests: Sequence[str] = ()  # their names
    recover: Callable[[Any, Any, Any, Any, str], None] | None = None  # of state, setup, unit, fresh unit and rest or ""
    rating: Callable[[Any, int], tuple[str, str] | None] | None = None  # of scenario and side: a label and its reason
