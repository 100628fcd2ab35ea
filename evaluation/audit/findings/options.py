"""A side's actions, features and items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.tactics.tactic import Line
from quintain.envs.engine.core import Aim
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import carried
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.actions import Action
from quintain.envs.spec.game import Game
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import named_by
from quintain.evaluation.audit.search.population import Population


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    view: Sides
    lines: Sequence[Line]  # the ways of choosing it in play. None if it is always on, or was never legal
    deprived: Lab


def only_handles(game: Game, action: Action) -> bool:
    """It names a thing without playing it, as to draw or drop a weapon does. Such things have a basic action too."""
    alike = [verb.about for verb in game.verbs if verb.about.things == action.things]
    return not (action.stands_in or action.attack) and any(each.basic and not each.attack for each in alike)


def choices_of(scenario: Scenario, watch: FightLog, name: str, *, handling: bool = True) -> float:
    """How often in a fight the watched player chose the action, or the thing."""
    total = 0
    for verb in scenario.game.verbs:
        counted = verb.about.aim == Aim.THING and (handling or not only_handles(scenario.game, verb.about))
        things = list(scenario.lists[verb.about.things]) if counted else []
        if verb.label == name:
            total += int(watch.targets[verb].sum())
        elif name in things:
            total += int(watch.targets[verb, things.index(name)])
    return total / len(watch.results)


def options_of(population: Population, view: Sides) -> Iterator[Option]:
    """Those beyond the basic actions, leaving out any without which the side cannot fight at all."""
    lab, scenario = population.lab, population.lab.scenario
    lines = [line for ways in population.grammars[view].actions[1:] for line in ways]
    verbs = [scenario.game.verbs.at(line.verb) for line in lines]
    held = carried(scenario, view)
    special = [verb.label for verb in verbs if _is_an_option(scenario, verb.about, held)]
    for name in dict.fromkeys([*special, *held]):
        try:
            deprived = lab.depriving(name, view)
        except InputError:
            continue
        if name in special or not is_essential(lab, deprived, view[:1]):
            yield Option(name, view, [line for line in lines if name in named_by(scenario, line)], deprived)


def _is_an_option(scenario: Scenario, action: Action, held: Sequence[str]) -> bool:
    """Where one action plays every thing of a kind, as `cast` does spells, the things are the options."""
    alone = sum(verb.about.things == action.things for verb in scenario.game.verbs) == 1
    only_plays = action.aim == Aim.THING and alone and any(name in held for name in scenario.lists[action.things])
    return not (action.basic or action.passes or action.stands_in or only_plays)


def is_essential(lab: Lab, without: Lab, sides: Sides) -> bool:
    """As an only weapon is."""
    before, after = (each.bout(PLAIN, RANDOM, sides, tuning.SECOND_LOOK).results for each in (lab, without))
    return bool(after[:, Column.PROGRESS].mean() < tuning.ESSENTIAL_PROGRESS * before[:, Column.PROGRESS].mean())
