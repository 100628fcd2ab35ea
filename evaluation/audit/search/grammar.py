"""The tactics that a search can try. They are built only from what the game declares and from what comes up in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, product
from random import Random

from quintain.agents.tactics import tactic as tactics
from quintain.agents.tactics.tactic import Condition, Line, Pick, Tactic
from quintain.envs.engine.core import DEEDS_RECALLED
from quintain.envs.engine.fields import NOTHING
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.evaluation.audit import tuning

Idea = tuple[int, int]  # a verb, and the thing that it names or else NOTHING
CHANGES = ("add", "add", "add", "borrow", "remove", "move", "respell", "condition", "condition", "aim", "follow")


@dataclass(frozen=True)
class Grammar:
    actions: Sequence[Sequence[Line]]  # for each verb, its ways of being played
    conditions: Sequence[Sequence[Condition]]  # for each fact that varies
    most_lines: int
    stop: Line  # keeps `plain` from deciding the rest of the turn
    roles: Sequence[int]  # the sets of units that a line may be for
    aims: Mapping[int, Sequence[Sequence[Line]]]  # for each verb and pick, its ways of describing a target
    hunts: Sequence[Sequence[Line]] = ()  # for each foe that a side could single out, the basic ways to go after it

    def only(self, verbs: set[int]) -> "Grammar":
        kept = [ways for ways in self.actions if ways[0].verb in verbs or ways[0].verb == tactics.BEST_ATTACK]
        hunts = ([line for line in ways if line.verb in verbs] for ways in self.hunts)
        return replace(self, actions=kept, hunts=list(filter(None, hunts)))

    def admits(self, tactic: Tactic) -> bool:
        return len(tactic) <= self.most_lines and all(line.verb in self._verbs for line in tactic)

    def passing_instead(self, tactic: Tactic) -> Tactic:
        """Wherever the tactic takes an action that this lacks."""
        lines = (line if line.verb in self._verbs else line.doing(self.stop) for line in tactic)
        return Tactic(dict.fromkeys(lines)).tidied

    def reconditioned(self, tactic: Tactic) -> Iterator[Tactic]:
        """Every way of giving one line a further condition, or one in place of those that it has."""
        for (place, line), new in product(enumerate(tactic), chain(*self.conditions)):
            for kept in dict.fromkeys([(), line.conditions[: tactics.MAX_CONDITIONS - 1]]):
                yield tactic.spliced(place, place + 1, line._replace(conditions=tuple(sorted({*kept, new}))))

    @cached_property
    def _verbs(self) -> set[int]:
        return {self.stop.verb, *(ways[0].verb for ways in self.actions)}

    def by_idea(self) -> dict[Idea, list[Line]]:
        groups: dict[Idea, list[Line]] = {}
        for line in (line for ways in self.actions for line in ways):
            groups.setdefault(_idea(line), []).append(line)
        return groups

    def line(self, chance: Random) -> Line:
        line = self._bare_line(chance)
        line = self.aimed(line, chance) if chance.random() < tuning.FINER_AIM_CHANCE else line
        if self.roles and chance.random() < tuning.ROLE_CHANCE:
            line = line._replace(units=chance.choice(self.roles))
        for _ in range(chance.choice(tuning.CONDITION_COUNTS)):
            line = self.with_condition(line, chance)
        return line

    def aimed(self, line: Line, chance: Random) -> Line:
        """At a target that it describes, if its verb has any."""
        if not (picks := self.aims.get(line.verb)):
            return line
        way = chance.choice(chance.choice(picks))
        return line._replace(pick=way.pick, heading=way.heading, thing=way.thing)

    def by_name(self, line: Line) -> list[Line]:
        """If it picks its target by a trait, the same line with each role as its target."""
        pick = {Pick.FOE_BY_TRAIT: Pick.NAMED_FOE, Pick.ALLY_BY_TRAIT: Pick.NAMED_ALLY}.get(Pick.at(line.pick))
        things = (way.thing for ways in self.aims.get(line.verb, ()) for way in ways if way.pick == pick)
        return [line._replace(pick=pick, thing=thing) for thing in dict.fromkeys(things)] if pick else []

    def tactic(self, chance: Random) -> Tactic:
        lines = [self.line(chance) for _ in range(chance.randint(1, 2))]
        return Tactic(dict.fromkeys([*lines, self.stop] if chance.random() < 0.5 else lines))

    def with_bare_line(self, tactic: Tactic, chance: Random) -> Tactic:
        """With one more action, for everybody and on no condition. That is what most often completes a good idea."""
        return self._with_lines(tactic, [self._bare_line(chance)], chance)

    def with_sequel(self, tactic: Tactic, chance: Random) -> Tactic:
        """With one or two more actions to follow one of its lines. Either of two may be worse than useless alone."""
        lines = list(tactic) or [self._bare_line(chance)]
        place = chance.randint(1, len(lines))
        lines[place:place] = [self._bare_line(chance)._replace(follows=True) for _ in range(chance.randint(1, 2))]
        return self._fitted(lines, chance)

    def _bare_line(self, chance: Random) -> Line:
        return chance.choice(chance.choice(self.actions))

    @property
    def has_teamwork(self) -> bool:
        return bool(self.roles or self.hunts)

    def with_teamwork(self, tactic: Tactic, chance: Random) -> Tactic:
        """With a foe singled out, or a job for one role. Among all possible changes these would seldom come up."""
        if self.hunts and (not self.roles or chance.random() < 0.5):
            ways = chance.choice(self.hunts)
            lines = chance.sample(ways, min(len(ways), chance.randint(1, 2)))
        else:
            lines = [self._bare_line(chance)._replace(units=chance.choice(self.roles))]
        return self._with_lines(tactic, lines, chance)

    def _with_lines(self, tactic: Tactic, lines: Sequence[Line], chance: Random) -> Tactic:
        place = chance.randint(0, len(tactic))
        return self._fitted([*tactic[:place], *lines, *tactic[place:]], chance)

    def vary(self, tactic: Tactic, mate: Tactic, chance: Random) -> Tactic:
        lines = list(tactic)
        while True:
            self._change(lines, mate, chance)
            if chance.random() < 0.5:
                break
        return self._fitted(lines, chance)

    def _fitted(self, lines: list[Line], chance: Random) -> Tactic:
        while len(lines) > self.most_lines or sum(line.follows for line in lines) >= DEEDS_RECALLED:
            del lines[chance.randrange(len(lines))]
        return Tactic(dict.fromkeys(lines)).tidied

    def _change(self, lines: list[Line], mate: Tactic, chance: Random) -> None:
        change = chance.choice([*CHANGES, *["aim", "role"] * bool(self.roles)]) if lines else "add"
        if change in ("add", "borrow"):
            line = chance.choice(mate) if mate and change == "borrow" else self.line(chance)
            lines.insert(chance.randint(0, len(lines)), line)
            return
        line = lines.pop(place := chance.randrange(len(lines)))
        if change == "move":
            lines.insert(chance.randint(0, len(lines)), line)
        elif change == "respell":
            ways = next((ways for ways in self.actions if ways[0].verb == line.verb), [line])
            lines.insert(place, line.doing(chance.choice(ways)))
        elif change == "aim":
            lines.insert(place, self.aimed(line, chance))
        elif change == "role":
            lines.insert(place, line._replace(units=chance.choice([tactics.EVERYBODY, *self.roles])))
        elif change == "follow":
            after = [line._replace(follows=not line.follows)] if place else []
            lines[place:place] = chance.choice([after or [line], [line, self.line(chance)._replace(follows=True)]])
        elif change == "condition":
            kept = line._replace(conditions=tuple(each for each in line.conditions if chance.random() < 0.5))
            lines.insert(place, self.with_condition(kept, chance) if kept == line or chance.random() < 0.5 else kept)

    def with_condition(self, line: Line, chance: Random) -> Line:
        if not self.conditions:
            return line
        conditions = {*line.conditions[: tactics.MAX_CONDITIONS - 1], chance.choice(chance.choice(self.conditions))}
        return line._replace(conditions=tuple(sorted(conditions)))


def named_by(scenario: Scenario, line: Line) -> list[str]:
    """Its action, and the thing that it picks by name."""
    if line.verb == tactics.BEST_ATTACK:
        return []
    thing = [scenario.target_name(line.verb, line.thing)] if line.pick == Pick.NAMED else []
    verb = scenario.game.verbs.at(line.verb)
    return thing if thing and verb.about.stands_in else [verb.label, *thing]


def names_in(scenario: Scenario, tactic: Tactic) -> set[str]:
    return {name for line in tactic for name in named_by(scenario, line)}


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
