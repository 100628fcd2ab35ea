"""Finds ways to play each build: a loadout and a tactic, as the best reply to how its rivals play."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.bouts import RED, Bout
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_usable, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import Search, overall, to_win
from quintain.evaluation.audit.search.vocabulary import learn_grammar
from quintain.evaluation.stats.equilibrium import maximin, support


class Style(NamedTuple):
    loadout: str  # a unit's keys, as JSON. null stands for the scenario's own opposition
    lines: tuple[str, ...] = ()  # its tactic, as text, since the numbers of things differ from one pairing to another

    @classmethod
    def of(cls, unit: dict[str, Any] | None) -> "Style":
        return cls(json.dumps(unit))

    def tactic(self, scenario: Scenario) -> Tactic:
        return read_usable(scenario, self.lines)

    @property
    def unit(self) -> dict[str, Any] | None:
        return dict(found) if (found := json.loads(self.loadout)) is not None else None


@dataclass(eq=False)
class Build:
    name: str
    styles: list[Style]


class Meeting(NamedTuple):
    """The equilibrium of two builds' styles."""

    own: dict[Style, float]  # likeliest first
    other: dict[Style, float]
    rating: float


class BuildMatches:
    """Where builds meet. It remembers how each style does against each other."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._scenario = lru_cache(maxsize=tuning.KEPT_SCENARIOS)(self._build_scenario)
        self._ratings: dict[tuple[Style, Style], float] = {}

    def scenario_for(self, red: Style, blue: Style) -> Scenario:
        return self._scenario(red.loadout, blue.loadout)

    def _build_scenario(self, *loadouts: str) -> Scenario:
        units = []
        for unit in self.lab.scenario.to_dict()["units"]:
            keys = json.loads(loadouts[SIDES.index(unit["side"])])
            place = {name: unit[name] for name in ("side", "at", "hidden") if name in unit}
            units.append(unit if keys is None or unit.get("captive") else place | keys)
        return self.lab.scenario.changed(units=units)

    def play(self, own: Style, other: Style, fights: int) -> Bout:
        """From both seats, if the builds can change places."""
        if not self.lab.scenario.mirrored:
            return self._as_red(own, other, fights)
        return Bout.joined([self._as_red(own, other, fights // 2), self._as_red(other, own, fights // 2).reversed()])

    def _as_red(self, own: Style, other: Style, fights: int, seed: int | None = None) -> Bout:
        scenario = self.scenario_for(own, other)
        return self.lab.on(scenario).bout(own.tactic(scenario), other.tactic(scenario), RED, fights, seed)

    def _rating(self, own: Style, other: Style) -> float:
        if (own, other) not in self._ratings:
            bout = self._as_red(own, other, self.lab.plan.effort.selection_fights // tuning.STYLE_DIVISOR)
            self._ratings[own, other], self._ratings[other, own] = to_win(bout), 1 - to_win(bout)
        return self._ratings[own, other]

    def meet(self, build: Build, rival: Build) -> Meeting:
        ratings = np.array([[self._rating(own, other) for other in rival.styles] for own in build.styles])
        own, other = maximin(ratings), maximin(1 - ratings.T)
        return Meeting(_likeliest(build.styles, own), _likeliest(rival.styles, other), float(own @ ratings @ other))

    def bout(self, meeting: Meeting, fights: int) -> Bout:
        """Each pairing of styles has its share of the fights."""
        pairings = product(meeting.own.items(), meeting.other.items())
        counts = {(own, other): max(2, round(fights * share * theirs)) for (own, share), (other, theirs) in pairings}
        return Bout.joined([self.play(*styles, count) for styles, count in counts.items()])

    def adapt(self, build: Build, rival: Build, share: float = tuning.BUILD_BUDGET) -> None:
        """Adds the best reply found to the way that the rival plays against it."""
        meeting = self.meet(build, rival)
        style, foes = next(iter(meeting.own)), list(meeting.other)[: tuning.MOST_RIVAL_STYLES]
        style = self._best_loadout(style, foes)
        alike = [foe for foe in foes if self.scenario_for(style, foe).lists == self.scenario_for(style, foes[0]).lists]
        arenas = [(self.lab.on(each := self.scenario_for(style, foe)), foe.tactic(each)) for foe in alike]
        lab = arenas[0][0]

        def rater(tactics: Sequence[Tactic], fights: int) -> list[list[float]]:
            columns = [arena.table(tactics, [foe], RED, fights) for arena, foe in arenas]
            return [[to_win(cell[0]) for cell in row] for row in zip(*columns, strict=True)]

        starts = [each.tactic(lab.scenario) for each in [*build.styles, *rival.styles]]
        (found,) = Search(lab, learn_grammar(lab, RED), rater, share).run(starts)
        reply = style._replace(lines=tuple(write_tactic(lab.scenario, found)))
        build.styles = list(dict.fromkeys([*build.styles, reply]))

    def _best_loadout(self, style: Style, foes: Sequence[Style]) -> Style:
        """Tries each of the game's choices in turn, and keeps what does better."""
        lab, seed, texts = self.lab, self.lab.fresh_seed(), list(dict.fromkeys([(), style.lines]))
        fights = lab.plan.effort.selection_fights // tuning.LOADOUT_DIVISOR

        def rating(candidate: Style) -> float:
            rows = [[self._as_red(candidate._replace(lines=each), foe, fights, seed) for each in texts] for foe in foes]
            return overall([max(map(to_win, row)) for row in rows])

        best = rating(style)
        for choices in lab.scenario.game.loadouts if style.unit else ():
            for choice in choices:
                with suppress(InputError):  # the rules do not allow this build that choice
                    candidate = Style.of({**(style.unit or {}), **choice})
                    if (rated := rating(candidate)) > best + tuning.LOADOUT_GAIN:
                        best, style = rated, candidate
        return style


def _likeliest(styles: Sequence[Style], weights: NDArray[np.float64]) -> dict[Style, float]:
    kept = support(weights, tuning.LEAST_STYLE_WEIGHT)
    return {styles[place]: float(weights[place] / weights[kept].sum()) for place in kept}
