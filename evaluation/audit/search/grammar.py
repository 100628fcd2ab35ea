"""The tactics that a search can try. They are built only from what the game declares and from what comes up in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.tactics import tactic as tactics
from quintain.agents.tactics.tactic import Condition, Heading, Line, Pick, Tactic, Test
from quintain.agents.tactics.text import passing_line, targets_of
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import Aim
from quintain.envs.engine.fields import NOTHING
from quintain.envs.engine.jit.layout import members
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.sampling import sample

Idea = tuple[int, int]  # a verb, and the thing that it names or else NOTHING


@dataclass(frozen=True)
class Grammar:
    actions: Sequence[Sequence[Line]]  # for each verb, its ways of being played
    conditions: Sequence[Sequence[Condition]]  # for each fact that varies
    most_lines: int
    stop: Line  # keeps `plain` from deciding the rest of the turn

    def only(self, verbs: set[int]) -> "Grammar":
        kept = [ways for ways in self.actions if ways[0].verb in verbs or ways[0].verb == tactics.BEST_ATTACK]
        return replace(self, actions=kept)

    def admits(self, tactic: Tactic) -> bool:
        verbs = {self.stop.verb, *(ways[0].verb for ways in self.actions)}
        return len(tactic) <= self.most_lines and all(line.verb in verbs for line in tactic)

    def by_idea(self) -> list[list[Line]]:
        groups: dict[Idea, list[Line]] = {}
        for line in (line for ways in self.actions for line in ways):
            groups.setdefault(_idea(line), []).append(line)
        return list(groups.values())

    def line(self, chance: Random) -> Line:
        line = chance.choice(chance.choice(self.actions))
        for _ in range(chance.choice(tuning.CONDITION_COUNTS)):
            line = self.with_condition(line, chance)
        return line

    def tactic(self, chance: Random) -> Tactic:
        lines = [self.line(chance) for _ in range(chance.randint(1, 2))]
        return Tactic(dict.fromkeys([*lines, self.stop] if chance.random() < 0.5 else lines))

    def neighbours(self, tactic: Tactic) -> list[Tactic]:
        """Every tactic that has one more line with no condition, or one such line in place of another."""
        cuts = [(place, place + 1) for place in range(len(tactic))]
        cuts += [(place, place) for place in range(len(tactic) + 1) if len(tactic) < self.most_lines]
        lines = [line for ways in self.actions for line in ways if line not in tactic]
        return [tactic.spliced(start, stop, line) for start, stop in cuts for line in lines]

    def vary(self, tactic: Tactic, mate: Tactic, chance: Random) -> Tactic:
        lines = list(tactic)
        while True:
            self._change(lines, mate, chance)
            if chance.random() < 0.5:
                break
        while len(lines) > self.most_lines:
            del lines[chance.randrange(len(lines))]
        return Tactic(dict.fromkeys(lines))

    def _change(self, lines: list[Line], mate: Tactic, chance: Random) -> None:
        change = chance.choice(["add", "add", "borrow", "remove", "move", "respell", "condition"]) if lines else "add"
        if change in ("add", "borrow"):
            line = chance.choice(mate) if mate and change == "borrow" else self.line(chance)
            lines.insert(chance.randint(0, len(lines)), line)
            return
        line = lines.pop(place := chance.randrange(len(lines)))
        if change == "move":
            lines.insert(chance.randint(0, len(lines)), line)
        elif change == "respell":
            ways = next((ways for ways in self.actions if ways[0].verb == line.verb), [line])
            lines.insert(place, chance.choice(ways)._replace(conditions=line.conditions))
        elif change == "condition":
            kept = line._replace(conditions=tuple(each for each in line.conditions if chance.random() < 0.5))
            lines.insert(place, self.with_condition(kept, chance) if kept == line or chance.random() < 0.5 else kept)

    def with_condition(self, line: Line, chance: Random) -> Line:
        if not self.conditions:
            return line
        conditions = {*line.conditions[: tactics.MAX_CONDITIONS - 1], chance.choice(chance.choice(self.conditions))}
        return line._replace(conditions=tuple(sorted(conditions)))


def learn_grammar(lab: Lab, sides: Sides) -> Grammar:
    """Some actions are legal only after others, which random play seldom strings together. Tactics probe for those."""
    scenario, chance = lab.scenario, Random(lab.fresh_seed())
    seen = sample(lab, sides, [RANDOM, PLAIN], [RANDOM, PLAIN], tuning.GRAMMAR_POSITIONS)
    legal, facts = seen.legal, seen.facts
    known, actions = 0, _ways_by_verb(scenario, sides, legal)
    for _ in range(tuning.MOST_PROBINGS):
        if len(actions) == known or len(usable := [ways for ways in actions if ways]) < tuning.LEAST_PROBED_ACTIONS:
            break
        length = min(tuning.PROBE_LINES, len(usable))
        probes = [Tactic(map(chance.choice, chance.sample(usable, length))) for _ in range(tuning.PROBES)]
        seen = sample(lab, sides, probes, [PLAIN], tuning.PROBING_POSITIONS)
        legal, facts = legal | seen.legal, np.concatenate([facts, seen.facts])
        known, actions = len(actions), _ways_by_verb(scenario, sides, legal)
    conditions = [_tests(scenario, fact, values) for fact, values in enumerate(facts.T) if len(set(values)) > 1]
    ways = [[tactics.BEST_ATTACK_LINE], *filter(None, actions)]
    return Grammar(ways, conditions, lab.plan.thresholds.simple_lines, passing_line(scenario))


def _ways_by_verb(scenario: Scenario, sides: Sides, legal: Longs) -> list[list[Line]]:
    return [_ways(scenario, sides, verb, each) for verb, each in enumerate(legal) if each.any()]


def _ways(scenario: Scenario, sides: Sides, verb: int, legal: Longs) -> list[Line]:
    """Where there is one foe or no ally, the ways of choosing among them are all the same, and only one is kept."""
    action = scenario.game.verbs.at(verb).about
    allies = sum(member.side == sides[0] for member in scenario.members) - 1
    foes = len(scenario.members) - 1 - allies
    picks = {Pick.NEAREST_FOE, Pick.SELF, Pick.NAMED}
    picks |= {Pick.WEAKEST_FOE, Pick.STRONGEST_FOE} if foes > 1 else set()
    picks |= {Pick.NEAREST_ALLY, Pick.WEAKEST_ALLY} if allies else set()
    picks |= {Pick.ANY} if action.aim == Aim.NONE else {Pick.GOAL} if action.aim == Aim.DIRECTION else set()
    targets = [
        line
        for line in targets_of(scenario, verb).values()
        if line.pick in picks
        and (line.pick != Pick.NAMED or legal[:, line.thing].any())
        and (line.pick != Pick.GOAL or line.heading == Heading.TOWARD)
    ]
    if action.stands_in:  # each thing has a cost of its own
        costs = {line: np.flatnonzero(legal[:, line.thing]).tolist() for line in targets}
        return [line._replace(dice=count) for line, each in costs.items() for count in [*each[:-1], tactics.MOST_DICE]]
    dice = np.flatnonzero(legal.any(axis=1)).tolist()
    dice += [tactics.MOST_DICE] if action.dice else []
    return [line._replace(dice=count) for line in targets for count in dice]


def _tests(scenario: Scenario, fact: int, values: Longs) -> list[Condition]:
    if members(scenario.game.rules.fact_record)[fact].item is bool:
        return [Condition(fact, int(Test.EXACTLY), value) for value in (0, 1)]
    low, high = int(values.min()), int(values.max())
    cuts = sorted({low, *np.quantile(values, tuning.CONDITION_QUANTILES, method="lower").tolist()} - {high})
    tests = ((Test.AT_MOST, 0), (Test.AT_LEAST, 1))
    return [Condition(fact, int(test), cut + shift) for cut in cuts for test, shift in tests]


def named_by(scenario: Scenario, line: Line) -> list[str]:
    """Its action, and the thing that it picks by name."""
    if line.verb == tactics.BEST_ATTACK:
        return []
    thing = [scenario.target_name(line.verb, line.thing)] if line.pick == Pick.NAMED else []
    verb = scenario.game.verbs.at(line.verb)
    return thing if thing and verb.about.stands_in else [verb.label, *thing]


def special_verbs(scenario: Scenario, tactic: Tactic) -> frozenset[int]:
    """The actions that it names, beyond the game's basic ones."""
    return frozenset([line.verb for line in tactic]) - _ordinary(scenario.game)


@lru_cache(maxsize=16)
def _ordinary(game: Game) -> set[int]:
    return {tactics.BEST_ATTACK, *(int(verb) for verb in game.verbs if verb.about.basic)}


def ideas_of(scenario: Scenario, tactic: Tactic) -> frozenset[Idea]:
    """Its special actions, and the things that it names with any action."""
    special = special_verbs(scenario, tactic)
    return frozenset(_idea(line) for line in tactic if line.verb in special or line.pick == Pick.NAMED)


def _idea(line: Line) -> Idea:
    return line.verb, line.thing if line.pick == Pick.NAMED else NOTHING


def basic_verbs(scenario: Scenario) -> set[int]:
    return {verb for verb in scenario.game.verbs if verb.about.basic}
