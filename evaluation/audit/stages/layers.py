"""Challenges and judges the tactics found, layer by layer, with one more exploit banned in each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.bans import weigh_leading_options
from quintain.evaluation.audit.detectors.burst import find_burst
from quintain.evaluation.audit.detectors.loop import find_loop
from quintain.evaluation.audit.detectors.seat_advantage import find_seat_advantage
from quintain.evaluation.audit.findings.kinds import CONFIRMED, DOMINANT, OPTION
from quintain.evaluation.audit.findings.layer import Layer, worst_exploit
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.distil import distil
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.challenge import attack_suspects, baseline_tactics, finalists, read_verdicts
from quintain.evaluation.audit.stages.model_trial import try_model


def examine_layers(population: Population) -> Iterator[Layer]:
    """Examines the players, bans the worst exploit, and looks again, until nothing is left or the budget is spent."""
    lab, effort, known = population.lab, population.lab.plan.effort, set[object]()
    for number in range(1, effort.layers + 1):
        layer = examine(population, number)
        # The last layer that the budget allows only shows what comes next.
        weigh_leading_options(layer, effort.bans if number == 1 else min(effort.bans, number < effort.layers))
        read_verdicts(layer)
        views = layer.lab.views
        for view, _ in product(views, range(effort.rounds)):
            _mend(layer, view, _backed_by_a_ban(layer, view))
        seen = [detect(layer, view) for view in views for detect in (find_burst, find_seat_advantage, find_loop)]
        new = [each for each in seen if each and (each.kind, each.sides) not in known]
        layer.findings.extend(replace(each, layer=number) for each in new)
        known |= {(each.kind, each.sides) for each in layer.findings if each.verdict == CONFIRMED}
        layer.exploit = worst_exploit(layer)
        yield layer
        if not layer.exploit or number == effort.layers:
            return
        banned = lab.on(layer.lab.scenario.banning(layer.exploit)).named(f"layer {number + 1}")
        population = discover(banned, population, tuning.WARM_START_BUDGET)


def reopen(layers: Sequence[Layer]) -> None:
    """What was found with more banned is legal with less, so it may overturn an earlier verdict, or outdo a suspect."""
    advance = layers[0].lab.stage("Reading the verdicts again", len(layers))
    for place, layer in reversed(list(enumerate(layers))):
        for later in layers[place + 1 :]:
            for population in [layer.population, *(each.contest.population for each in layer.weighings)]:
                population.learn_from(later.population)
        for view in layer.lab.views:
            if layer is not layers[-1] and _near_misses(layer, view):
                _enter_finalists(layer, view)
        read_verdicts(layer)
        advance()


def examine(population: Population, number: int) -> Layer:
    layer, lab = Layer(number, population), population.lab
    advance = lab.stage("Looking for counters", 3 * len(lab.views))
    for view in lab.views:
        entrants: list[Entrant] = [PLAIN, *baseline_tactics(population, view), *finalists(layer, view)]
        for entrant in [*entrants, *filter(None, [population.reference])]:
            layer.enter(entrant, view)
        advance()
    for view in lab.views:
        attack_suspects(layer, view)
        advance()
    read_verdicts(layer)
    for view in lab.views:
        # A finalist that was answered may only need mending, and a counter can be better than any of them.
        if not _has_dominant_tactic(layer, view):
            _mend(layer, view, population.leaders(view, lab.plan.effort.finalists))
        for _ in range(lab.plan.effort.rounds):
            _mend(layer, view, _near_misses(layer, view))
        advance()
    if number == 1 and lab.plan.agent:
        _try_agent(layer)
    read_verdicts(layer)
    return layer


def _has_dominant_tactic(layer: Layer, view: Sides) -> bool:
    return any((each.kind, each.sides, each.verdict) == (DOMINANT, view, CONFIRMED) for each in layer.findings)


def _near_misses(layer: Layer, view: Sides) -> list[Tactic]:
    """Whether one of these is dominant should not turn on the luck of one search."""
    least = layer.par(view)[0].value - tuning.CLEARLY_BEHIND
    if _has_dominant_tactic(layer, view):
        return []
    found = [each for each in layer.findings if (each.kind, each.sides) == (DOMINANT, view)]
    near = [each.player for each in found if each.trial and each.trial.against_counter.score > least]
    return [each for each in near if isinstance(each, Tactic)]


def _backed_by_a_ban(layer: Layer, view: Sides) -> list[Tactic]:
    """If a duellist loses nearly all without an option, some short tactic with it may well be all that it needs."""
    found = [each for each in layer.findings if (each.kind, each.sides, each.verdict) == (OPTION, view, CONFIRMED)]
    ruinous = [each.player for each in found if each.ban and each.ban.lost.value < layer.lab.plan.thresholds.lopsided]
    is_due = not (layer.lab.scenario.has_party or _has_dominant_tactic(layer, view))
    return [each for each in ruinous if is_due and isinstance(each, Tactic)]


def _mend(layer: Layer, view: Sides, tactics: Sequence[Tactic]) -> None:
    for tactic in tactics:
        layer.population.mend(view, tactic)
    if tactics:
        _enter_finalists(layer, view)
        read_verdicts(layer)


def _enter_finalists(layer: Layer, view: Sides) -> None:
    for tactic in finalists(layer, view):
        layer.enter(tactic, view)


def _try_agent(layer: Layer) -> None:
    """The user's own is attacked whether or not it is suspected."""
    population, lab, agent = layer.population, layer.lab, layer.lab.plan.agent
    assert agent
    advance = lab.stage("Trying your agent", len(lab.views))
    for view in lab.views:
        if isinstance(agent.player, Policy | PythonPlayer):
            layer.distilled[view] = distil(lab, population.grammars[view], agent.player, view)
            layer.enter(layer.distilled[view], view)
        if not isinstance(agent.player, PythonPlayer):
            population.add(view, [agent.player])
        siege = layer.enter(layer.distilled[view] if isinstance(agent.player, PythonPlayer) else agent.player, view)
        if not siege.course:
            siege.lay()
        if isinstance(agent.player, PythonPlayer):
            layer.model_trials[view] = try_model(population, agent.player, layer.distilled[view], view)
        advance()
