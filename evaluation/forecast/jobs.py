"""A forecast or a ranking from start to finish. Each checks what it was given before any work is done."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import name_list
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.scenario_form import scenario_text
from quintain.evaluation.audit.lab.lab import OnProgress
from quintain.evaluation.forecast.aims import Aim, read_aim
from quintain.evaluation.forecast.day import Leg, check_legs
from quintain.evaluation.forecast.day_figures import forecast_day
from quintain.evaluation.forecast.dials import Dial
from quintain.evaluation.forecast.entrants import Entrant, entrants_named, seat_in
from quintain.evaluation.forecast.examples import RANKS
from quintain.evaluation.forecast.figures import Entry
from quintain.evaluation.forecast.fitting import Fitting
from quintain.evaluation.forecast.forecasting import OnAnswer, forecast, ordinary_fights
from quintain.evaluation.forecast.plan import Plan
from quintain.evaluation.forecast.ranking import MOST_SCENARIOS, rank
from quintain.evaluation.forecast.sources import load_source, read_legs, split_sources
from quintain.evaluation.pages.forecast_document import FITTED_FILE
from quintain.evaluation.pages.publishing import publish

FORECAST_PAGE, FORECAST_JSON = "forecast.html", "forecast.json"
RANKING_PAGE, RANKING_JSON = "ranking.html", "ranking.json"


@dataclass(frozen=True)
class Simulation:
    plan: Plan
    legs: Sequence[Leg]
    fit: tuple[Dial, Aim] | None

    @classmethod
    def of(
        cls, plan: Plan, game: Any, scenario: Any, rules: Any, house_rules: Any, fit: Any, aim: Any, rest: str | None
    ) -> "Simulation":
        if (fit is None) != (aim is None):
            raise InputError('fit and aim go together, as in --fit ogre.count --aim "wins=90%"')
        legs = read_legs(game, scenario, rules, house_rules, rest, plan.side)
        for leg in legs:
            plan.seats(leg.scenario)
        if len(legs) > 1:
            check_legs(legs, plan.side)
        if fit is not None and len(legs) > 1:
            raise InputError("only one fight at a time can be fitted")
        first = legs[0].scenario
        return cls(plan, legs, None if fit is None else (Dial(first, fit), read_aim(aim, first)))

    @property
    def files(self) -> list[str]:
        replays = [f"{kind}.json" for kind in RANKS if len(self.legs) == 1]
        return [
            FORECAST_PAGE,
            FORECAST_JSON,
            *replays,
            *[FITTED_FILE] * bool(self.fit),
            *(each.name for each in self._images),
        ]

    @property
    def _images(self) -> list[Path]:
        """The fitted scenario needs its map's picture beside it."""
        image = self.legs[0].scenario.image
        return [image] if self.fit and image and image.is_file() else []

    def run(self, folder: Path | None, on_answer: OnAnswer) -> Entry:
        if len(self.legs) > 1:
            result = forecast_day(self.plan, self.legs)
        elif self.fit:
            fitted, fit = Fitting(self.plan, *self.fit).run(lambda each: ordinary_fights(self.plan, each, on_answer))
            result = {
                **forecast(self.plan, fitted),
                "fit": {**fit, "scenario": scenario_text(fitted.scenario.to_dict())},
            }
        else:
            result = forecast(self.plan, ordinary_fights(self.plan, self.legs[0].scenario, on_answer))
        if folder:
            for kind, example in result.get("examples", {}).items():
                write_atomically(folder / f"{kind}.json", json.dumps(example["replay"]) + "\n")
            if self.fit:
                write_atomically(folder / FITTED_FILE, result["fit"]["scenario"])
            for image in self._images:
                shutil.copyfile(image, folder / image.name)
            write_atomically(folder / FORECAST_JSON, json.dumps(result) + "\n")
            publish(result, folder)
        return result


@dataclass(frozen=True)
class Ranking:
    plan: Plan
    scenarios: Sequence[Scenario]
    seats: Sequence[int]  # the unit of each whose place is taken
    entrants: Sequence[Entrant]
    files = (RANKING_PAGE, RANKING_JSON)

    @classmethod
    def of(
        cls, plan: Plan, game: Any, scenario: Any, rules: Any, house_rules: Any, names: Any, unit: str | None
    ) -> "Ranking":
        game, sources = split_sources(game, scenario)
        if len(sources := sources or list(load_scenario(game).game.scenarios)) > MOST_SCENARIOS:
            raise InputError(f"a ranking takes at most {MOST_SCENARIOS} scenarios")
        scenarios = [load_source(game, each, rules, house_rules).alone("be ranked on") for each in sources]
        if len({each.game for each in scenarios}) > 1:
            raise InputError("the scenarios of a ranking must all be of one game")
        seats = [seat_in(each, plan.side, unit) for each in scenarios]
        listed: Any = name_list(names)
        return cls(plan, scenarios, seats, entrants_named(scenarios[0], seats[0], list(map(str, listed))))

    def run(self, folder: Path | None, on_progress: OnProgress) -> Entry:
        result = rank(self.plan, self.scenarios, self.seats, self.entrants, on_progress)
        if folder:
            write_atomically(folder / RANKING_JSON, json.dumps(result) + "\n")
            publish(result, folder)
        return result
