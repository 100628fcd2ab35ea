"""The forecast beside the editor, and the change that makes a fight even."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import keyed
from quintain.envs.files.names import plain_name
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of
from quintain.evaluation.forecast.aims import read_aim
from quintain.evaluation.forecast.dials import FURTHEST, STEPS, Dial
from quintain.evaluation.forecast.fitting import Fitting
from quintain.evaluation.forecast.forecasting import forecast, ordinary_fights
from quintain.evaluation.forecast.plan import FEWEST_GAMES, Plan
from quintain.evaluation.forecast.watching import Watched
from quintain.evaluation.pages.publishing import document_of
from quintain.evaluation.pages.words import percent
from quintain.workbench.drafts import Change, data_of, edited, scenario_of
from quintain.workbench.portraits import with_names

EVEN, NEAR_ENOUGH, LEAST_GAIN, MOST_DIALS = 0.5, 0.05, 0.03, 4


def _plan() -> Plan:
    """On one core, so that the board and an audit have the others."""
    return Plan.checked(SIDES[0], "plain", "plain", FEWEST_GAMES, 0, 1)


def _fights(scenario: Scenario) -> Watched:
    return ordinary_fights(_plan(), scenario, lambda answer: None)


def forecast_of(scenario: Scenario) -> dict[str, Any]:
    """For red, in the words of the forecast's page."""
    named = scenario.changed(units=with_names(scenario)["units"])
    result = forecast(_plan(), _fights(named))
    document = document_of(result)
    answers = next(section.answers for section in document.sections if section.answers)
    return {"verdict": document.verdict, "sentences": [*answers.what, *answers.sure], "outcome": result["outcome"]}


class _TextDial(Dial):
    """Raises or lowers some numbers in a draft together, and edits its text to do so."""

    def __init__(self, scenario: Scenario, text: str, name: str, values: Sequence[Change]) -> None:
        self.scenario, self.name, self._text, self._values = scenario, name, text, values
        self.given = self.start = values[0][1]
        self.low, self.high, self._built = 0, FURTHEST, {self.start: scenario}
        self.step = next((step for step in STEPS if self.at(self.start + step) or self.at(self.start - step)), 0)

    def text_at(self, value: int) -> str:
        return edited(self._text, [(path, own + value - self.start) for path, own in self._values])

    def _turned(self, value: int) -> Scenario:
        return scenario_of(self.scenario.game, self.text_at(value))


def _dials(scenario: Scenario, text: str) -> Iterator[_TextDial]:
    """How many foes there are, then their own numbers, and then the scenario's."""
    game, data = scenario.game, data_of(text)
    units, form = [keyed(each) for each in data["units"]], unit_form_of(scenario.game.form)
    counts = [int(unit.get("count", 1)) if is_shorthand(form, "count") else 1 for unit in units]
    foes = [entry for entry, unit in enumerate(units) if plain_name(unit["side"]) == SIDES[1]]
    most = max(foes, key=counts.__getitem__)
    if is_shorthand(form, "count"):
        yield _TextDial(scenario, text, f"the count of unit {most + 1}", [(("units", most, "count"), counts[most])])
    numbers = [*(game.fielding.numbers if game.fielding else ()), "hp", "level"]
    for key in dict.fromkeys(numbers):
        values = [(("units", entry, key), scenario.readings[sum(counts[:entry])].get(key)) for entry in foes]
        if all(type(value) is int for _, value in values):
            yield _TextDial(scenario, text, f"each blue unit's {key}", values)
    for member in game.fielding.setup_keys if game.fielding else ():
        if type(value := getattr(scenario.form, member.name)) is int:
            yield _TextDial(scenario, text, member.name, [((member.name,), value)])


def evened(game: Game, text: str) -> dict[str, str]:
    """The draft with red's wins brought near to half, and what was done. Each number mends what the last one left."""
    scenario, plan = scenario_of(game, text), _plan()
    aim, changes = read_aim(f"wins={EVEN:.0%}", scenario), []
    wins = aim.figure_in(_fights(scenario)).value
    for place in range(MOST_DIALS):
        dials = [each for each in _dials(scenario_of(game, text), text) if each.step]
        if abs(wins - EVEN) <= NEAR_ENOUGH or place >= len(dials):
            break
        with suppress(InputError):
            watched, fit = Fitting(plan, dial := dials[place], aim).run(_fights)
            if abs((found := aim.figure_in(watched).value) - EVEN) < abs(wins - EVEN) - LEAST_GAIN:
                text, wins, change = dial.text_at(fit["value"]), found, fit["value"] - dial.start
                changes.append(f"{'Raised' if change > 0 else 'Lowered'} {dial.name} by {abs(change)}.")
    short = " To come nearer to even, try other units." * (abs(wins - EVEN) > NEAR_ENOUGH)
    return {"text": text, "told": f"{' '.join(changes) or 'Nothing was changed.'} Red wins {percent(wins)}.{short}"}
