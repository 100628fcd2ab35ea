"""What a side scores when both play as well as they can: each replies to the other until the score stops moving."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.replies import seek_holdouts, seek_replies, seek_tactics
from quintain.evaluation.audit.lab.lab import Pair
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.table import is_slow
from quintain.evaluation.solver.best_reply import solved_if_small
from quintain.evaluation.stats.intervals import Figure
from quintain.evaluation.stats.levelling import Course, escalate


@dataclass(eq=False)
class Contest:
    population: Population
    view: Sides
    course: Course | None = None  # until it has been held
    pairs: list[Pair] = field(default_factory=list)  # the best play after each doubling

    def bout(self, *, closely: bool = False) -> Bout:
        """Between the best players known now. Once they have been measured `closely`, those fights always count."""
        pair, effort = self.population.best_pair(self.view), self.population.lab.plan.effort
        fights = effort.rough_fights if is_slow(*pair) else effort.secondary_fights
        return self.population.table.record(self.view, *pair, fights * (tuning.CLOSE_CALL_FACTOR if closely else 1))

    @property
    def course_now(self) -> Course | None:
        return self.course and self.course.ending_with(self.bout().score)

    @property
    def score(self) -> Figure:
        figure, course = self.population.lab.score_of(self.bout()), self.course_now
        return course.widened(figure, both_ways=True) if course else figure

    @property
    def is_over(self) -> bool:
        """The score has stopped moving, or the budget is spent."""
        course = self.course_now
        return bool(course and (course.is_level() or len(course.scores) == self.population.lab.plan.effort.attacks))

    def hold(self, enough: Callable[[Course], bool] = Course.is_level) -> None:
        if (value := self._exact()) is None:
            self.play_out(enough)
        else:
            self.course = Course((value,), 0, exact=True)

    def play_out(self, enough: Callable[[Course], bool] = Course.is_level) -> None:
        """Unlike the solver, this leaves players whose fights can be watched."""
        population, lab = self.population, self.population.lab

        def go_on(size: int) -> float:
            length = min(size, tuning.LONGEST_REPLY)
            # The side that is measured has the last word, so that what it lacks is not overstated.
            views = list(dict.fromkeys([opposite(self.view), self.view]))
            if population.is_practising:  # that takes the place of trained replies
                population.practise(size)
                for view in views:
                    if not (self.pairs and self._outclasses_tactics(view)):
                        self._reply(view, length, seek_tactics)
            else:
                for view in views * (size // length):
                    self._reply(view, length, seek_replies)
            self.pairs.append(population.best_pair(self.view))
            return self.bout().score

        begun = self.course_now or Course((), tuning.CONTEST_LEVEL)
        self.course = escalate(go_on, lab.plan.effort.attacks, begun, enough)

    def _reply(self, view: Sides, size: int, seek: Callable[..., None]) -> None:
        population, limits = self.population, self.population.lab.plan.thresholds
        bout = self.bout() if view == self.view else self.bout().reversed()
        if bout.score < limits.lopsided:
            seek_holdouts(population, population.best_pair(view)[1], view, size)
        if bout.score < tuning.NOTHING_TO_GAIN:
            seek(population, population.best_pair(view)[1], view, size, stalls=bout.share(0) > limits.stalemate)

    def _outclasses_tactics(self, view: Sides) -> bool:
        """Against the other side's best play, a policy of this side does clearly better than any of its tactics."""
        players, target = self.population.players[view], self.population.best_pair(view)[1]
        ratings = 1 - self.population.table.against_each(opposite(view), target, players)
        by_tactics = max(rating for rating, each in zip(ratings, players, strict=True) if not is_slow(each))
        return bool(by_tactics < ratings.max() - tuning.CLEARLY_BEHIND)

    def _exact(self) -> float | None:
        lab, scores = self.population.lab, []
        for scenario, sides in [
            (lab.scenario, self.view),
            *([(lab.swapped, opposite(self.view))] if lab.swapped else []),
        ]:
            if not (solution := solved_if_small(scenario, lab.plan.effort.solved_positions)):
                return None
            scores += [1 - solution.value if side else solution.value for side in sides]
        return float(np.mean(scores))
