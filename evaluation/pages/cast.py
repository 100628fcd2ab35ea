"""The sides of a scenario, by the names that it gives its units."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from quintain.envs.engine.core import SIDES
from quintain.evaluation.pages.words import Entry, listed

MOST_NAMED = 4
NAMING_KEYS = ("name", "id")
NOT_KINDS = ("side", "tactic")


def species(unit: Entry) -> str:
    """Its name without a number, or else the first word on its sheet, which says what it is."""
    words = (unit.get(key) for key in [*NAMING_KEYS, *(key for key in unit if key not in NOT_KINDS)])
    word = next(
        (each for each in words if isinstance(each, str) and each and not each.startswith(f"{unit['side']}_")), ""
    )
    return re.sub(r"[ _]\d+$", "", word)


def other(side: str) -> str:
    return side if side == "both" else SIDES[1 - SIDES.index(side)]


def namer(units: Sequence[Entry]) -> Callable[[str], str]:
    """Rewrites a text so that a unit with no name is "Red 2" and not "red_2", or "Red" if it is alone on its side."""
    sizes, names = Counter(unit["side"] for unit in units), {}
    for unit in units:
        if unit["name"] == unit["id"]:
            names[unit["id"]] = (unit["id"].replace("_", " ") if sizes[unit["side"]] > 1 else unit["side"]).capitalize()
    return lambda text: re.sub(r"\b(?:red|blue)_\d+\b", lambda found: names.get(found[0], found[0]), text)


class Cast:
    def __init__(self, setup: Entry | None) -> None:
        self._units = (setup or {}).get("units", ())

    def members(self, side: str) -> str:
        kinds = Counter(species(unit) for unit in self._units if unit["side"] == side)
        nameless = kinds.pop("", 0)
        names = [name if count == 1 else f"{count} × {name}" for name, count in kinds.items()]  # noqa: RUF001
        names += [f"{nameless} {'other' if kinds else 'unit'}{'s' * (nameless > 1)}"] * bool(nameless)
        return listed(names, most=MOST_NAMED)

    def full(self, side: str) -> str:
        """As in "red (Fighter and Cleric)". Where the sides are equal, "a side"."""
        return "a side" if side == "both" else f"{side} ({members})" if (members := self.members(side)) else side

    @property
    def line(self) -> str:
        red, blue = map(self.members, SIDES)
        if red == blue:
            return f"Red and blue are alike: {red}." if red else ""
        return f"Red is {red}. Blue is {blue}."
