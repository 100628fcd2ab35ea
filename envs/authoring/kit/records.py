"""The records that an author extends."""

from collections.abc import Callable
from typing import Any

from quintain.envs.engine.battle_map import MOST_DOORS, WIDEST_UNIT, BattleMap, Square
from quintain.envs.engine.core import Core, CoreSetup, CoreUnit, Space
from quintain.envs.engine.fields import BATTLE_UNITS, Array, about, array, flag, number, per_unit, unstored


class BaseUnit(CoreUnit):
    """It has an `id`, and a `side` that is 0 for red and 1 for blue."""

    out: bool = flag("It is out of the fight.")
    hidden: bool = flag("The other side does not know where it is.")


class GridUnit(BaseUnit):
    """A unit that stands on one space of a map."""

    at: Space = about("Where it is.")


class BaseState(Core):
    """It has the `actor`, the `round` and the `outcome`. The last field of a game's own state is `units`."""


class BaseSetup(CoreSetup):
    """It has `rounds` and `unit_count`. Rules only read it."""

    full_vigour: Array[float] = per_unit(unstored(), most=BATTLE_UNITS)
    companion_of: Array[int] = per_unit(unstored(), most=BATTLE_UNITS)  # the unit that can summon each, or NOBODY


class BattleUnit(GridUnit):
    """A unit on a battle map."""

    at: Square = about("Its top left square.")
    span: int = number("How many squares it fills each way.", 1, WIDEST_UNIT)
    shares_space: bool = flag("It is in nobody's way, and nobody is in its own, as with a swarm.")


class BattleState(BaseState):
    """The state of a game that is played on battle maps."""

    doors: Array[bool] = array(MOST_DOORS, flag("It is open."), keyed_by="door")


class BattleSetup(BaseSetup):
    """The setup of a game that is played on battle maps."""

    battle_map: BattleMap


Placed = GridUnit | Space


Rule = Callable[..., Any]
