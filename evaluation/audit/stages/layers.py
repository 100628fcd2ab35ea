"""Challenges and judges the tactics found, layer by layer, with one more exploit banned in each."""

from collections.abc import Iterator
from dataclasses import replace

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.burst import find_burst
from quintain.evaluation.audit.detectors.dominant_option import weigh_leading_options
from quintain.evaluation.audit.detectors.loop import find_loop
from quintain.evaluation.audit.detectors.seat_advantage import find_seat_advantage
from quintain.evaluation.audit.detectors.tactics import find_in_trials
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import CONFIRMED, DOMINANT, STALEMATE
from quintain.evaluation.audit.findings.layer import Layer, worst_exploit
from quintain.evaluation.audit.findings.trials import Judge, Trial, run_trial, strength
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.distil import distil
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages import challenge
from quintain.evaluation.audit.stages.challenge import Contestant
from quintain.evaluation.audit.stages.model_trial import try_model


def examine_layers(population: Population) -> Iterator[Layer]:
    """Examines the players, bans the worst exploit, and looks again, until nothing is left or the budget is spent."""
    lab, effort, known = population.lab, population.lab.plan.effort, set[object]()
    for number in range(1, effort.layers + 1):
        layer = examine(population, number)
        # The last layer that the budget allows only shows what comes next.
        weigh_leading_options(layer, effort.bans if number == 1 else min(effort.bans, number < effort.layers))
        views = layer.lab.views
        seen = [detect(layer, view) for view in views for detect in (find_burst, find_seat_advantage, find_loop)]
        new = [each for each in seen if each and (each.kind, each.sides) not in known]
        layer.findings.extend(replace(each, layer=number) for each in new)
        known |= {(each.kind, each.sides) for each in layer.findings if each.verdict == CONFIRMED}
        yield layer
        if not (exploit := worst_exploit(layer)) or number == effort.layers:
            return
        banned = lab.on(layer.lab.scenario.banning(exploit)).named(f"layer {number + 1}")
        population = discover(banned, population, tuning.WARM_START_BUDGET)


def examine(population: Population, number: int) -> Layer:
    lab, agent = population.lab, population.lab.plan.agent if number == 1 else None
    model = agent.player if agent and isinstance(agent.player, PythonPlayer) else None
    own = [agent.player] if agent and not isinstance(agent.player, PythonPlayer) else []
    advance = lab.stage("Looking for counters", 4 + len(lab.views))
    standing: list[Contestant] = []
    distilled: dict[Sides, Tactic] = {}
    for view in lab.views:
        entrants: list[Entrant] = [PLAIN, *challenge.baseline_tactics(population, view)]
        entrants += [population.reference] if population.reference else []
        if agent and isinstance(agent.player, Policy | PythonPlayer):
            distilled[view] = distil(lab, population.grammars[view], agent.player, view)
        entrants += [*own, *([distilled[view]] if distilled else [])]
        standing += [(entrant, view) for entrant in entrants]
        advance()
    challenged: list[Contestant] = []
    challenge.search_counters(population, [*standing, *challenge.finalists(population)], challenged)
    advance()
    # A finalist may only need mending, and a counter can be better than any of them, so they are chosen again.
    for tactic, view in challenge.finalists(population):
        population.mend(view, tactic)
    challenge.search_counters(population, challenge.finalists(population), challenged)
    advance()
    best_plays: list[Contestant] = [(population.best_play(view), view) for view in lab.views]
    contestants = list(dict.fromkeys([*standing, *challenge.finalists(population), *best_plays]))
    challenge.search_counters(population, contestants, challenged)
    advance()
    if population.reference:
        targets: list[Contestant] = [(own[0] if own else distilled[view], view) for view in lab.views if agent]
        targets += _least_answered(population, contestants, number)
        challenge.train_counters(population, list(dict.fromkeys(targets)), population.reference)
    advance()

    advance = lab.stage("Confirming", len(contestants) + len(lab.views))
    trials: dict[Sides, list[Trial]] = {view: [] for view in lab.views}
    for entrant, view in contestants:
        trials[view].append(run_trial(population, entrant, view))
        advance()
    judges = {}
    for view in lab.views:
        judges[view] = challenge.challenge_by_search(Judge(lab, trials[view]), own)
        advance()
    model_trials: dict[Sides, Trial] = {}
    if model is not None:
        advance = lab.stage("Trying your model", len(lab.views))
        for view in lab.views:
            model_trials[view] = try_model(population, model, distilled[view], view)
            advance()
    findings = [finding for judge in judges.values() for finding in find_in_trials(judge)]
    findings.sort(key=lambda finding: -_gain(judges[finding.sides], finding))
    for finding in findings:
        finding.layer, player = number, finding.player
        if finding.kind in (DOMINANT, STALEMATE) and isinstance(player, Tactic) and special_verbs(lab.scenario, player):
            finding.subject = challenge.key_action(population, player, finding.sides)
    return Layer(number, population, judges, findings, distilled, model_trials)


def _gain(judge: Judge, finding: Finding) -> float:
    assert finding.trial
    return strength(finding.trial) - strength(judge.control)


def _least_answered(population: Population, contestants: list[Contestant], layer: int) -> list[Contestant]:
    """Training goes to those that searches could not answer."""

    def worst(contestant: Contestant) -> float:
        entrant, view = contestant
        return float(population.ratings_of(view, entrant).min())

    count = (tuning.TRAINED_COUNTERS if layer == 1 else tuning.LATER_TRAINED_COUNTERS) // len(population.lab.views)
    ranked = sorted(contestants, key=worst, reverse=True)
    return [each for view in population.lab.views for each in [one for one in ranked if one[1] == view][:count]]
