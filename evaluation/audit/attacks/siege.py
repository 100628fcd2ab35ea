"""Attacks one player by every method, until it is answered or the attacks stop gaining."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from quintain.agents.arena.bouts import Bout, Sides, opposite, play_bout
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import Mixture
from quintain.agents.shipped import shipped_policies
from quintain.agents.tactics.roles import units_of
from quintain.envs.files.errors import InputError
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.replies import drills_against, seek_replies
from quintain.evaluation.audit.attacks.thinking import can_think, improve_by_search
from quintain.evaluation.audit.lab.journal import BOUTS
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.solver.best_reply import BestReply, solved_if_small
from quintain.evaluation.stats.levelling import Course, escalate

TACTICS, DRILLING, TRAINING, THINKING, SOLVER = "tactic search", "drilling", "training", "tree search", "the solver"
Counter = Entrant | PythonPlayer


def _holding(bout: Bout) -> float:
    """Of counters that score alike, the one that wins more says more."""
    return bout.score - tuning.LOSS_WEIGHT * bout.share(-1)


def _surviving(bout: Bout) -> float:
    return 1 - bout.share(-1)


@dataclass(eq=False)
class Siege:
    """What has been tried against one player. The counters that it finds join the population, if they are quick."""

    population: Population
    entrant: Entrant
    view: Sides
    course: Course | None = None  # until it has been attacked
    stalls: bool = False  # the course is then the share of fights that it does not lose
    methods: list[str] = field(default_factory=list)
    searched_amply: bool = False  # tree search could afford its usual fights, with simulations enough for each unit
    outsiders: dict[PythonPlayer, Bout] = field(default_factory=dict)  # too slow for the table. From the entrant's side
    _counters: list[Counter] = field(default_factory=list)  # the best after each doubling

    @property
    def met_strong_play(self) -> bool:
        """In long fights an audit's own attacks find an answer to a trick, but not the small gains of thought."""
        is_solved = bool(self.course and self.course.exact)
        return is_solved or self.searched_amply or bool(shipped_policies(self.population.lab.scenario))

    def quick_counter(self) -> Entrant:
        return self.population.table.hardest(self.view, self.entrant, self.population.rivals(self.view), _holding)

    def worst(self, fights: int) -> tuple[Counter, Bout]:
        """Its best counter, and its record against that."""
        counter = self.quick_counter()
        known: dict[Counter, Bout] = {counter: self.population.table.record(self.view, self.entrant, counter, fights)}
        proofs: list[tuple[Counter, Bout]] = [each for each in self.outsiders.items() if isinstance(each[0], BestReply)]
        known |= self.outsiders.items()
        return min(proofs or known.items(), key=lambda each: _holding(each[1]))

    def most_lost(self, fights: int) -> Bout:
        """Its record against whoever beats it most often, whatever that one's score."""
        table = self.population.table
        breaker = table.hardest(self.view, self.entrant, self.population.rivals(self.view), _surviving)
        return min([table.record(self.view, self.entrant, breaker, fights), *self.outsiders.values()], key=_surviving)

    def standing(self) -> float:
        """What the course follows."""
        fights = self.population.lab.plan.effort.rough_fights
        return _surviving(self.most_lost(fights)) if self.stalls else self.worst(fights)[1].score

    @property
    def course_now(self) -> Course | None:
        """Each earlier counter is read from all its fights so far, so that more dice do not pass for a gain."""
        course = self.course
        if course and not (course.exact or self.stalls):
            course = replace(course, scores=tuple(self._record(each).score for each in self._counters))
        return course and course.ending_with(self.standing())

    def _record(self, counter: Counter) -> Bout:
        if isinstance(counter, PythonPlayer):
            return self.outsiders[counter]
        fights = self.population.lab.plan.effort.rough_fights
        return self.population.table.record(self.view, self.entrant, counter, fights)

    @property
    def is_spent(self) -> bool:
        course = self.course
        return bool(course and (course.exact or len(course.scores) == self.population.lab.plan.effort.attacks))

    @property
    def is_over(self) -> bool:
        """The attacks have stopped gaining, or their budget is spent."""
        return bool((course := self.course_now) and (course.holds() or self.is_spent))

    def lay(self, is_answered: Callable[[], bool] = lambda: False) -> None:
        """If it was lifted before it was over, it goes on from there."""
        if (begun := self.course_now or self._open()).exact:
            return

        def attack(size: int) -> float:
            seek_replies(self.population, self.entrant, opposite(self.view), size, stalls=self.stalls, suspect=True)
            if not is_answered():
                self._think(size)
            self._counters.append(self.worst(self.population.lab.plan.effort.rough_fights)[0])
            return self.standing()

        rounds = self.population.lab.plan.effort.attacks
        self.course = escalate(attack, rounds, begun, lambda course: course.holds() or is_answered())
        for size in tuning.THINKING_OVERDRAFTS:  # no verdict rests on one method, however long the fights
            if len(self.methods) == 1 and self.course.holds() and not is_answered():
                self._think(size)

    def _open(self) -> Course:
        lab, fights = self.population.lab, self.population.lab.plan.effort.rough_fights
        for model in self.population.models:
            self.outsiders[model] = lab.bout(self.entrant, model, self.view, fights)
        if proof := self._prove():
            return proof
        self.stalls = self.worst(fights)[1].share(0) > tuning.STALLING_SUSPECT * lab.plan.thresholds.stalemate
        self.methods = [TACTICS, *[DRILLING] * drills_against(lab, self.entrant), *[TRAINING] * lab.plan.trains]
        return Course((), tuning.LEVEL)

    def _prove(self) -> Course | None:
        lab = self.population.lab
        solution = None if lab.swapped else solved_if_small(lab.scenario, lab.plan.effort.solved_positions)
        if solution and not isinstance(self.entrant, Mixture):
            with suppress(InputError):  # a tactic with a memory
                reply, fights = BestReply(solution, self.entrant, self.view), range(tuning.PROOF_FIGHTS)
                (self.outsiders[reply],) = lab.recall(
                    lambda: [play_bout(lab.scenario, self.entrant, reply, self.view, fights, lab.fresh_seed())], BOUTS
                )
                self.course, self.methods = Course((reply.leaves,), 0, exact=True), [SOLVER]
        return self.course

    def _think(self, size: int) -> None:
        """Tree search improves on the best counter and the best tactic, and with no training on the best policy too.

        A policy guides it only a step at a time, while from a tactic it finds tricks of several steps.
        """
        population, theirs = self.population, opposite(self.view)
        tactic = population.table.hardest(self.view, self.entrant, population.tactics(theirs), _holding)
        policies = [] if population.lab.plan.trains else [population.best_policy(self.entrant, theirs)]
        others = [each for each in dict.fromkeys([self.quick_counter(), *filter(None, policies)]) if each != tactic]
        for guide in others:
            self._think_with(guide, size / len(others))
        self._think_with(tactic, size)

    def _think_with(self, guide: Entrant, size: float) -> None:
        """If it can afford to."""
        lab, theirs = self.population.lab, opposite(self.view)
        to_beat = 1 - self.worst(lab.plan.effort.rough_fights)[1].score
        known = lab.bout(guide, self.entrant, theirs, tuning.SECOND_LOOK)
        if not (thinker := can_think(lab, guide, self.entrant, known, size)):
            return
        party = units_of(lab.scenario, theirs[0]).bit_count()
        is_deep = thinker.searcher.simulations >= party * tuning.FEWEST_SIMULATIONS
        self.searched_amply |= is_deep and thinker.fights >= tuning.USUAL_TREE_FIGHTS
        self.methods = list(dict.fromkeys([*self.methods, THINKING]))
        if better := improve_by_search(lab, thinker, self.entrant, theirs, to_beat):
            self.outsiders[thinker.searcher] = better.reversed()
