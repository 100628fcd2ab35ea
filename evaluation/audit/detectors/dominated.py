"""Finds an option that another always betters.

Wherever it is legal the other is too, on the same target, for no more dice, and by the game's own reckoning gains at
least as much. Fights that are played on from there must agree, since that reckoning leaves out costs and side effects.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN, RANDOM, Player, likeliest, line_up
from quintain.envs.engine.core import Aim
from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import DOMINATED
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.futures import futures
from quintain.evaluation.audit.search.sampling import sample
from quintain.evaluation.stats.intervals import Figure, mean_of, paired_gap


class Offer(NamedTuple):
    name: str  # of the action, or of the thing that it stands in for
    kind: tuple[object, ...]  # only offers of a kind can be compared
    dice: int
    worth: float
    place: int  # in the menu


Swap = tuple[Position, Offer, Offer]  # the worse offer, and the better


def find_dominated(layer: Layer, view: Sides, spare: Sequence[Option]) -> Iterator[Finding]:
    """`spare` has the options that no good player was seen to need."""
    lab, population = layer.lab, layer.population
    if not spare:
        return
    players: list[Player] = [RANDOM, PLAIN, population.standings(view)[0]]
    positions = sample(lab, view, players, players[:2], tuning.GRAMMAR_POSITIONS).positions()
    menus = [(position, list(_offers(position))) for position in positions]
    for option in spare:
        offered = [(position, menu, each) for position, menu in menus for each in menu if each.name == option.name]
        rivals = dict.fromkeys(each.name for _, menu, _ in offered[:1] for each in menu if each.name != option.name)
        for rival in rivals if len(offered) >= tuning.LEAST_DOMINATED_POSITIONS else ():
            swaps = [(position, own, best) for position, menu, own in offered if (best := _better(menu, own, rival))]
            if len(swaps) == len(offered) and (gain := _gain(layer, view, swaps)):
                found = Finding(DOMINATED, lab, view, {"bettered": True}, figure=gain, subject=option.name)
                found.bettered_by, found.layer = rival, layer.number
                yield found
                break


def _offers(position: Position) -> Iterator[Offer]:
    scenario = position.scenario
    for place, choice in enumerate(position.scratchpad.menu[: position.scratchpad.choices]):
        verb, worth = scenario.game.verbs.at(choice.verb), position.ask(Request.WORTH, place)
        kind = verb.about.aim, verb.about.attack, verb.about.aim == Aim.THING or choice.target
        yield Offer(verb.label, kind, choice.dice, worth, place)
        if verb.about.aim == Aim.THING:
            yield Offer(scenario.target_name(choice.verb, choice.target), (*kind, verb), choice.dice, worth, place)


def _better(menu: Sequence[Offer], own: Offer, name: str) -> Offer | None:
    alike = [each for each in menu if (each.name, each.kind) == (name, own.kind) and each.dice <= own.dice]
    best = max(alike, key=lambda each: each.worth, default=None)
    return best if best and best.worth >= own.worth > 0 else None


def _gain(layer: Layer, view: Sides, swaps: Sequence[Swap]) -> Figure | None:
    """In score, from one swap. None unless it is clear on the whole, and nowhere a clear loss."""
    lab, mixture = layer.lab, layer.population.mixture
    lineup = line_up(lab.scenario, [likeliest(mixture(view)), likeliest(mixture(opposite(view)))])
    gains = []
    for index in lab.generator().permutation(len(swaps))[: tuning.DOMINATED_POSITIONS]:
        position, offers = swaps[index][0], swaps[index][1:]
        seed = lab.fresh_seed()
        worse, better = (2 * futures(position, each.place, lineup, seed, tuning.FUTURES) - 1 for each in offers)
        if (gap := paired_gap(better, worse, tuning.DOMINATED_POSITIONS)).high < 0:
            return None
        gains.append(gap.value)
    gain = mean_of(np.array(gains, np.float32), lab.comparisons)
    return gain if gain.low > 0 else None
