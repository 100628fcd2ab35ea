"""Every player known for a set of rules, and the searches that add to them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from quintain.agents.agent import studied_player
from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN, Mixture, Player
from quintain.agents.lookups.lookup import Lookup
from quintain.agents.policies.policy import Policy
from quintain.agents.shipped import shipped_policies
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant, Lab, Pair
from quintain.evaluation.audit.search.carrying import carried_over
from quintain.evaluation.audit.search.distil import distil
from quintain.evaluation.audit.search.drill import drilled
from quintain.evaluation.audit.search.evolution import Search, against, merit
from quintain.evaluation.audit.search.grammar import basic_verbs, special_verbs
from quintain.evaluation.audit.search.practice import practised
from quintain.evaluation.audit.search.retuning import retuned
from quintain.evaluation.audit.search.survey import survey
from quintain.evaluation.audit.search.table import Table
from quintain.evaluation.audit.search.vocabulary import learn_grammar

Kind = TypeVar("Kind", bound=Player)


class Inheritance(NamedTuple):
    """What was found for a side under one set of rules, to try under another."""

    scenario: Scenario
    view: Sides
    leaders: Sequence[Player]
    starts: Sequence[Tactic]


class Population:
    def __init__(self, lab: Lab, earlier: "Population | None" = None, share: float = 1.0) -> None:
        """It takes over what is still legal of an `earlier` one's players. `share` scales each search's budget."""
        self.lab, self.share, self.table = lab, share, Table(lab)
        self.reference: Policy | None = earlier.reference if earlier else None
        # Where self-play has got to, in a party fight.
        self._practised: Policy | None = earlier._practised if earlier and lab.practises else None
        self.learners: dict[Policy, Policy] = dict(earlier.learners) if earlier else {}  # each policy, unsharpened
        self.models: list[PythonPlayer] = []  # the user's counters that are too slow for the table
        self._starting_points: dict[Sides, list[Tactic]] = {view: [] for view in lab.views}  # only for searches
        self.grammars = {view: learn_grammar(lab, view) for view in lab.views}
        self.players: dict[Sides, list[Player]] = {view: [PLAIN] for view in lab.views}
        self._invite()
        self.inherit(earlier.inheritances() if earlier else [])

    def _invite(self) -> None:
        """The policies that come with the game, and the user's counters."""
        for policy in shipped_policies(self.lab.scenario):
            self.lab.names[self.adopt(policy, self.lab.views)] = "the trained bot for this game"
        for counter in self.lab.plan.counters:
            with suppress(InputError):  # it names a unit that a handicap took away
                player = studied_player(counter.source, self.lab.scenario)
                self.lab.names[player] = counter.name
                if isinstance(player, PythonPlayer):
                    self.models.append(player)
                else:
                    for view in self.lab.views:
                        self.add(view, [player])

    def inheritances(self) -> list[Inheritance]:
        found = []
        for view in self.lab.views:
            leaders = [*self.standings(view)[: tuning.INHERITED_LEADERS], *self.mixture(view).players]
            for kind in (Policy, Lookup):
                leaders += [each for each in self.players[view] if isinstance(each, kind)][-tuning.INHERITED_POLICIES :]
            leaders += [self.best_basic(view), *filter(None, [self.reference])]
            found.append(Inheritance(self.lab.scenario, view, leaders, self.starts(view)))
        return found

    def inherit(self, inheritances: Sequence[Inheritance]) -> None:
        for view, each in product(self.lab.views, inheritances):
            if set(each.view) & set(view):
                self.add(view, [self._translated(each.scenario, view, player) for player in each.leaders])
                starts = [self._translated(each.scenario, view, tactic) for tactic in each.starts]
                self._starting_points[view] += [tactic for tactic in starts if isinstance(tactic, Tactic)]

    def learn_from(self, other: "Population") -> None:
        """Takes the players that did well under other rules."""
        self.learners |= other.learners
        self.inherit(other.inheritances())

    def _translated(self, source: Scenario, view: Sides, player: Player) -> Player:
        """Without the lines that are banned here."""
        scenario = self.lab.scenario
        if not isinstance(player := carried_over(player, source, scenario), Tactic):
            return player
        return Tactic(line for line in player if line.verb < 0 or not scenario.setup.verbs[line.verb].banned[view[0]])

    def adopt(self, learner: Policy, views: Iterable[Sides]) -> Policy:
        """Training keeps a policy trying things, so it joins as a keener copy, which is returned."""
        known = (policy for policy, each in self.learners.items() if each is learner)
        policy = next(known, None) or learner.sharpened(SHARPNESS)
        self.learners[policy] = learner
        for view in views:
            self.add(view, [policy])
        return policy

    def train_reference(self) -> None:
        """It goes on from the reference for earlier rules, or else from the game's own policy."""
        shipped = (each for each in shipped_policies(self.lab.scenario) if each.sees_entities)
        start = self.learners[self.reference] if self.reference else next(shipped, None)
        learner = self.lab.train_reference(start)
        if self.lab.practises:
            learner = self._practised = practised(self.lab, learner, is_novice=start is None)
        self.reference = self.adopt(learner, self.lab.views)

    @property
    def is_practising(self) -> bool:
        return self._practised is not None

    def practise(self, size: int) -> None:
        """Goes on with self-play under these rules, and gives the new policy to both sides."""
        assert self._practised
        self._practised = self.lab.practise(self._practised, size)
        self.adopt(self._practised, self.lab.views)

    def best_policy(self, target: Entrant, view: Sides) -> Policy | None:
        """Of those that see entities."""
        policies = [each for each in self.players[view] if isinstance(each, Policy) and each.sees_entities]
        return self._best_of(policies, target, view)

    def _best_of(self, players: Sequence[Kind], target: Entrant, view: Sides) -> Kind | None:
        """The latest wins a near tie, since it has had the most practice."""
        ratings = 1 - self.table.against_each(opposite(view), target, players) if players else ()
        near = [each for each, rating in zip(players, ratings, strict=True) if rating > max(ratings) - tuning.NEAR_TIE]
        return near[-1] if near else None

    def drill(self, target: Entrant, view: Sides, steps: int, draw: float) -> None:
        """It goes on from the side's best lookup against the target, and first watches its best tactic."""
        start = self._best_of([each for each in self.players[view] if isinstance(each, Lookup)], target, view)
        guide = self._best_of(self.tactics(view), target, view) or PLAIN
        self.add(view, [drilled(self.lab, start, guide, target, view, steps, draw)])

    def retune(self, view: Sides) -> None:
        """Changes the habits of the side's best policy while that gains. One that practises needs no such help."""
        for _ in range(tuning.MOST_RETUNINGS if self.learners and not self.is_practising else 0):
            start = self.best_policy(target := self.best_pair(view)[1], view)
            if not (start and (better := retuned(self.lab, self.grammars[view], start, target, view))):
                return
            self.learners[better] = self.learners.get(start, start)
            self.lab.names[better] = "a trained bot, with its habits fitted to this fight"
            self.add(view, [better])

    def survey(self, view: Sides) -> None:
        self._starting_points[view] += survey(self.lab, self.grammars[view], view, self.share)

    def starts(self, view: Sides) -> list[Tactic]:
        return list(dict.fromkeys([*self._starting_points[view], *self.tactics(view)]))[-tuning.MOST_STARTS :]

    def add(self, view: Sides, players: Iterable[Player]) -> None:
        tidy = (each.tidied if isinstance(each, Tactic) else each for each in players)
        self.players[view] = list(dict.fromkeys([*self.players[view], *tidy]))

    def rivals(self, view: Sides) -> list[Player]:
        return self.players[opposite(view)]

    def tactics(self, view: Sides) -> list[Tactic]:
        """Those known for any of the sides."""
        pools = [players for known, players in self.players.items() if set(known) & set(view)]
        return [player for players in pools for player in players if isinstance(player, Tactic)]

    def explore(self, rounds: int, on_search: Callable[[], None] = lambda: None) -> None:
        """Searches for short tactics, then for their counters, then for tactics that survive those."""
        for _ in range(rounds):
            for view in self.lab.views:
                winners = self.search(view, self.panel(view), self.lab.plan.effort.finalists)
                if len(self.lab.views) == 1:  # with two views, each side's search is the other's counter
                    self.search(view, winners[:1])
                on_search()

    def search(self, view: Sides, panel: Sequence[Entrant], count: int = 1, share: float = 1.0) -> list[Tactic]:
        search = Search(self.lab, self.grammars[view], against(self.lab, panel, view), share * self.share)
        winners = search.run(self.starts(view), count)
        self.add(view, winners)
        return winners

    def mend(self, view: Sides, tactic: Tactic) -> None:
        """Searches among tactics with the same special actions for one that survives this one's worst matchups."""
        scenario, rivals = self.lab.scenario, self.rivals(view)
        worst = [rivals[index] for index in np.argsort(self.table.against_each(view, tactic, rivals), kind="stable")]
        panel = [PLAIN, worst[0], next(each for each in worst[1:] + worst if isinstance(each, Tactic))]
        rater = against(self.lab, list(dict.fromkeys(panel)), view)
        grammar = self.grammars[view].only(basic_verbs(scenario) | special_verbs(scenario, tactic))
        search = Search(self.lab, grammar, rater, tuning.MENDING_BUDGET * self.share)
        self.add(view, search.run([*self.starts(view), tactic]))

    def best_pair(self, view: Sides) -> Pair:
        """The equilibrium among everybody."""
        if view != self.lab.views[0]:
            return self.best_pair(self.lab.views[0])[::-1]
        pair = self.table.equilibrium(view, self.players[view], self.rivals(view))
        own, other = (each if len(each.players) > 1 else each.players[0] for each in pair)
        return own, own if view == opposite(view) else other

    def best_play(self, view: Sides) -> Entrant:
        return self.best_pair(view)[0]

    def mixture(self, view: Sides) -> Mixture:
        """The equilibrium among the tactics, which are quick to play against."""
        return self.table.equilibrium(view, self.tactics(view), self.tactics(opposite(view)))[0]

    def panel(self, view: Sides) -> list[Player]:
        """What a new tactic must face: `plain`, the newest counter, and the other side's equilibrium."""
        rivals = [self.tactics(opposite(view))[-1], *self.mixture(opposite(view)).players]
        return list(dict.fromkeys([PLAIN, *rivals]))[: 1 + tuning.PANEL_SIZE]

    def standings(self, view: Sides) -> list[Tactic]:
        """The best short tactic with each set of special actions, by how it does against the other tactics."""
        return [variants[0] for variants in self._families(view)]

    def leaders(self, view: Sides, count: int) -> list[Tactic]:
        """The first of those that have any special action, each chosen again with the policies among its rivals."""
        families = [each for each in self._families(view) if special_verbs(self.lab.scenario, each[0])][:count]
        return [self._head_of(view, each) for each in families]

    def best_basic(self, view: Sides) -> Tactic:
        """Likewise of the short tactics that have none, among which is `plain`."""
        (family,) = (each for each in self._families(view) if not special_verbs(self.lab.scenario, each[0]))
        return self._head_of(view, family)

    def answer_to_kin(self, view: Sides, tactic: Tactic) -> Tactic | None:
        """The best answer to a short tactic with the same special actions, if this one has no answer nearly as good."""
        scenario, rivals = self.lab.scenario, self.tactics(opposite(view))
        verbs = special_verbs(scenario, tactic)
        kin = next((each for each in self._families(view) if special_verbs(scenario, each[0]) == verbs), [])
        ratings = self.table.ratings(view, [tactic, *kin[: tuning.VARIANTS]], rivals)
        is_clear = verbs and ratings.min() < ratings[0].min() - tuning.NEAR_TIE
        return rivals[int(ratings.min(axis=0).argmin())] if is_clear else None

    def _head_of(self, view: Sides, family: Sequence[Tactic]) -> Tactic:
        return self._ranked(view, family[: tuning.VARIANTS], self.rivals(view))[0]

    def _families(self, view: Sides) -> list[list[Tactic]]:
        families: dict[frozenset[int], list[Tactic]] = {}
        short = [each for each in self.tactics(view) if len(each) <= self.lab.plan.thresholds.simple_lines]
        for tactic in self._ranked(view, list(dict.fromkeys(short)), self.tactics(opposite(view))):
            families.setdefault(special_verbs(self.lab.scenario, tactic), []).append(tactic)
        return list(families.values())

    def _ranked(self, view: Sides, tactics: Sequence[Tactic], rivals: Sequence[Player]) -> list[Tactic]:
        """By how each does against `plain`, which is the first rival, and at its worst."""
        rated = zip(self.table.ratings(view, tactics, rivals), tactics, strict=True)
        merits = [merit(self.lab.scenario, tactic, [row[0], row.min()]) for row, tactic in rated]
        return [tactics[index] for index in np.argsort(np.negative(merits), kind="stable")]


def discover(
    lab: Lab,
    earlier: Population | None = None,
    share: float = 1.0,
    rounds: int = 0,
    on_first_look: Callable[[Population], None] = lambda population: None,
) -> Population:
    population = Population(lab, earlier, share)
    rounds = rounds or lab.plan.effort.rounds - (share < 1)
    advance = lab.stage("Discovering tactics", (rounds + 1) * len(lab.views))
    for view in lab.views:
        population.survey(view)
        advance()
    population.explore(1, advance)
    on_first_look(population)
    if lab.plan.trains:
        population.train_reference()
    for view in lab.views if population.reference and not earlier else ():
        assert population.reference
        population.add(view, [distil(lab, population.grammars[view], population.reference, view)])
    population.explore(rounds - 1, advance)
    for view in lab.views:
        population.retune(view)
    return population
