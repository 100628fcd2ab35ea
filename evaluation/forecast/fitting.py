"""Searches a number for the value at which a fight meets an aim."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast.aims import Aim
from quintain.evaluation.forecast.dials import Dial
from quintain.evaluation.forecast.doubts import doubts_about
from quintain.evaluation.forecast.figures import Entry, difficulty, play_entry
from quintain.evaluation.forecast.plan import FEWEST_GAMES, Plan
from quintain.evaluation.forecast.resources import gauges_of
from quintain.evaluation.forecast.watching import Watched, watch

NEIGHBOURS = 2  # on each side
MOST_CLOSE_LOOKS = 8  # more fights can move the aim to between two other values
CLOSE_LOOK_DIVISOR = 2  # of a forecast's fights


class Fitting:
    """Steps away from the present value by doubling until it passes the aim, halves that gap, and looks closely."""

    def __init__(self, plan: Plan, dial: Dial, aim: Aim) -> None:
        self._plan, self._dial, self._aim = plan, dial, aim
        self._watched: dict[int, Watched] = {}

    def run(self, afresh: Callable[[Scenario], Watched]) -> tuple[Watched, Entry]:
        """`afresh` fights the chosen scenario on new dice, and its figures replace those of the search."""
        plan, dial, aim = self._plan, self._dial, self._aim
        self._look(dial.start, len(plan.first_look))
        walks = [self._walk(direction) for direction in (1, -1)]
        best, shown = None, list[int]()
        for _ in range(MOST_CLOSE_LOOKS):
            while not self._gap() and (walks := [walk for walk in walks if next(walk, False)]):
                pass
            self._narrow()
            if best == (best := self._best()):
                break
            games = plan.games_for(self._watched[best])
            games = min(games, max(FEWEST_GAMES, games // CLOSE_LOOK_DIVISOR))
            near = (best + dial.step * offset for offset in range(-NEIGHBOURS, NEIGHBOURS + 1))
            shown = [value for value in near if self._look(value, games)]
        assert best is not None
        is_met, is_passed = self._is_real(best) and aim.is_met(self._value(best)), bool(self._gap())
        self._watched[best] = afresh(self._watched[best].scenario)
        given, names = (
            [member.name for member in each.members] for each in (dial.scenario, self._watched[best].scenario)
        )
        return self._watched[best], {
            "name": dial.name,
            "aim": aim.text,
            "measure": f"{aim.unit}.{aim.measure}".lstrip("."),
            "is_share": aim.is_share,
            "was": dial.given,
            "value": best,
            "met": is_met,
            "sure": not aim.relation or all(aim.is_met(end) for end in self._entry(best)["interval"]),
            "joined": [name for name in names if name not in given],
            "left": [name for name in given if name not in names],
            "passed": is_passed,
            "tried": [min(self._watched), max(self._watched)],
            "neighbours": [self._entry(value) for value in shown],
        }

    def _look(self, value: int, games: int) -> bool:
        """False if there can be no such value. Every value gets the same dice."""
        scenario, known, plan = self._dial.at(value), self._watched.get(value), self._plan
        if scenario is None or not self._aim.fits(scenario):
            return False
        if more := range(len(known) if known else 0, games):
            gauges = gauges_of(scenario) if self._aim.unit else ()
            watched = watch(scenario, plan.seats(scenario), more, plan.dice(1), plan.workers, gauges)
            self._watched[value] = known + watched if known else watched
        return True

    def _walk(self, direction: int) -> Iterator[bool]:
        """Its stride doubles until it oversteps the last value that is allowed, and then halves."""
        value, stride, is_growing = self._dial.start, 1, True
        while stride:
            following = value + direction * stride * self._dial.step
            if self._look(following, len(self._plan.first_look)):
                value = following
                yield True
            else:
                is_growing = False
            stride = 2 * stride if is_growing else stride // 2

    def _value(self, value: int) -> float:
        return self._aim.figure_in(self._watched[value]).value

    def _is_real(self, value: int) -> bool:
        return self._aim.measure == "draws" or not any(doubt.spoils for doubt in doubts_about(self._watched[value]))

    def _gap(self) -> tuple[int, ...]:
        """The two values between which the aim lies, if any. Of several pairs, the nearest to the present value."""
        sides = {each: self._aim.is_past(self._value(each)) for each in self._watched}
        gaps = [(low, high) for low, high in pairwise(sorted(sides)) if sides[low] != sides[high]]
        return min(gaps, key=lambda gap: min(abs(end - self._dial.start) for end in gap), default=())

    def _narrow(self) -> None:
        step = self._dial.step
        while (gap := self._gap()) and (steps := (gap[1] - gap[0]) // step) > 1:
            if not self._look(gap[0] + steps // 2 * step, len(self._plan.first_look)):
                return

    def _best(self) -> int:
        """A bound that every value keeps is no reason to change anything."""
        aim, start = self._aim, self._dial.start
        if aim.relation and not self._gap() and aim.is_met(self._value(start)):
            return start

        def merit(value: int) -> tuple[bool, tuple[bool, float], int]:
            return not self._is_real(value), aim.miss(self._value(value)), abs(value - start)

        return min(self._gap() or self._watched, key=merit)

    def _entry(self, value: int) -> Entry:
        watched = self._watched[value]
        figure, play = self._aim.figure_in(watched), play_entry(watched)
        label = difficulty(play, not any(doubt.spoils for doubt in doubts_about(watched)))
        return {
            "value": value,
            "figure": figure.value,
            "interval": [figure.low, figure.high],
            "difficulty": label,
            **play,
        }
