"""The records that an author extends."""

from collections.abc import Callable
from typing import Any

from quintain.envs.engine.core import Core, CoreSetup, CoreUnit, Space
from quintain.envs.engine.fields import Array, about, flag, per_unit, unstored


class BaseUnit(CoreUnit):
    """It has an `id`, and a `side` that is 0 for red and 1 for blue."""

    out: bool = flag("It is out of the fight.")
    hidden: bool = flag("The other side does not know where it is.")


class GridUnit(BaseUnit):
    at: Space = about("Where it is.")


class BaseState(Core):
    """It has the `actor`, the `round` and the `outcome`. The last field of a game's own state is `units`."""


class BaseSetup(CoreSetup):
    """It has `rounds` and `unit_count`. Rules only read it."""

    full_vigour: Array[float] = per_unit(unstored())
    companion_of: Array[int] = per_unit(unstored())  # the unit that can summon each, or NOBODY


Placed = GridUnit | Space


Rule = Callable[..., Any]
