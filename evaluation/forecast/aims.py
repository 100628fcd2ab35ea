"""What a fight is fitted to, such as wins=90% or wizard.dies<=5%."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, sqrt

from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import is_percentage, real_number
from quintain.envs.files.names import pick, plain_name, shown
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast.figures import OUTCOMES, RISKS, party_figures, spending, unit_figures
from quintain.evaluation.forecast.resources import gauges_of
from quintain.evaluation.forecast.watching import Watched
from quintain.evaluation.stats.intervals import Figure

PATTERN = re.compile(r"\s*([^<>=≤≥]+?)\s*(<=|>=|==|[<>=≤≥])\s*([^<>=≤≥]+?)\s*")
RELATIONS = {"=": 0, "==": 0, "<": -1, "<=": -1, "≤": -1, ">": 1, ">=": 1, "≥": 1}
SHARES = (*OUTCOMES, *RISKS)
OTHER_WORDS = {"win": "wins", "draw": "draws", "loss": "losses", "death": "dies", "deaths": "dies", "tpk": "wipeout"}
LEEWAY, LEAST_LEEWAY = 0.1, 0.005


@dataclass(frozen=True)
class Aim:
    text: str
    unit: str  # a name, or "" for the party
    measure: str
    relation: int  # -1 for at most, 1 for at least, and 0 for about
    target: float

    @property
    def is_share(self) -> bool:
        return self.measure in SHARES

    @property
    def leeway(self) -> float:
        """How near counts as equal: 3 points from 90% and 5 from 50%, or a twentieth of an amount."""
        spread = sqrt(self.target * (1 - self.target)) if self.is_share else self.target / 2
        return max(LEAST_LEEWAY, LEEWAY * spread)

    def is_met(self, value: float) -> bool:
        return self.relation * (value - self.target) >= 0 if self.relation else abs(value - self.target) <= self.leeway

    def is_past(self, value: float) -> bool:
        """Tells the two sides of the aim apart."""
        return self.is_met(value) if self.relation else value > self.target

    def fits(self, scenario: Scenario) -> bool:
        """Its unit may have been fitted away."""
        return not self.unit or plain_name(self.unit) in map(plain_name, _units_by_name(scenario))

    def miss(self, value: float) -> tuple[bool, float]:
        """The smaller the better."""
        return not self.is_met(value), abs(value - self.target)

    def figure_in(self, watched: Watched) -> Figure:
        if not self.unit:
            return party_figures(watched)[self.measure]
        unit = _unit_named(watched.scenario, self.unit)
        return (spending(watched, unit) | unit_figures(watched, unit)).get(self.measure, Figure(0, 0, 0))


def read_aim(text: object, scenario: Scenario) -> Aim:
    if not (found := isinstance(text, str) and PATTERN.fullmatch(text)):
        raise InputError(
            f'an aim is a figure and a value, as in "wins=90%", "dies<=5%" or "rounds=4", not {shown(text)}'
        )
    unit, _, word = found[1].rpartition(".")
    measures: Sequence[str] = (*SHARES, "rounds")
    if unit:
        member = scenario.members[index := _unit_named(scenario, unit)]
        harm, resources = scenario.game.forecasting.harm, [gauge.resource for gauge in gauges_of(scenario)]
        measures = [*("down", "dies") * (member.player == index), *("dealt", "taken") * bool(harm), *resources]
    measure, target = pick(OTHER_WORDS.get(plain_name(word), word), measures, "figure"), real_number(found[3])
    assert isinstance(target, float)
    if measure in SHARES and not 0 <= target <= 1:
        advice = f". For a percentage, write {target:g}%" * (1 < target <= 100 and not is_percentage(found[3]))
        raise InputError(f"{measure} is a chance from 0 to 100%, not {found[3]}{advice}")
    if measure not in SHARES and (is_percentage(found[3]) or target < 0 or not isfinite(target)):
        raise InputError(f"{measure} is an amount, such as 4, not {found[3]}")
    return Aim(found[0].strip(), unit, measure, RELATIONS[found[2]], target)


def _units_by_name(scenario: Scenario) -> dict[str, int]:
    """The first of several copies answers to their name."""
    known: dict[str, int] = {}
    for index, member in enumerate(scenario.members):
        for each in (member.name, member.id, re.sub(r" \d+$", "", member.name)):
            known.setdefault(each, index)
    return known


def _unit_named(scenario: Scenario, name: str) -> int:
    known = _units_by_name(scenario)
    if plain_name(name) in SIDES:
        raise InputError(f"figures are the party's already. To make {name} the party, give it as the side")
    return known[pick(name, known, "unit")]
