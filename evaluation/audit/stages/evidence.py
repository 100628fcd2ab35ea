"""The audit's stages, in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.detectors.dead_option import Worth, give_every_option_a_chance, weigh_every_option
from quintain.evaluation.audit.detectors.dominant_build import Matchups, compare_builds, tiers_to_compare
from quintain.evaluation.audit.findings.finding import Finding, distinct, one_for_each_exploit, worst_first
from quintain.evaluation.audit.findings.kinds import COUNTERABLE
from quintain.evaluation.audit.findings.layer import Layer, worst_exploit
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.causes import trace
from quintain.evaluation.audit.stages.claim_answers import Answer, answer_claims
from quintain.evaluation.audit.stages.handicap import Handicap, find_handicap, is_lopsided
from quintain.evaluation.audit.stages.layers import examine_layers, reopen


@dataclass(frozen=True)
class Evidence:
    population: Population  # of the scenario as it was given, with no handicap
    lopsided: bool
    handicap: Handicap | None
    layers: Sequence[Layer]
    findings: Sequence[Finding]  # worst first
    worths: Sequence[Worth]
    matchups: Sequence[Matchups]
    answers: Sequence[Answer]
    play: Contest  # under the rules as given

    @property
    def lab(self) -> Lab:
        return self.population.lab

    @property
    def every_finding(self) -> list[Finding]:
        """With those that are told under another."""
        return [each for head in self.findings for each in [head, *head.also]]


def gather_evidence(
    given: Population, *, settling_play: bool = False, on_layer: Callable[[Layer], None] = lambda layer: None
) -> Evidence:
    """Takes over from discovery. `settling_play` lets both sides improve until the measures of play stop moving."""
    lab, population, play = given.lab, given, Contest(given, given.lab.views[0])
    if settling_play:
        lab.stage("Settling the best play", 0)
        play.play_out()
    handicap = find_handicap(lab) if (lopsided := is_lopsided(population)) else None
    if handicap:
        population = discover(lab.on(handicap.scenario).named("at a handicap"), population)
    layers = []
    for layer in examine_layers(population):
        on_layer(layer)
        layers.append(layer)
    last = layers[-1]
    played = give_every_option_a_chance(last)
    reopen(layers)
    last.exploit = worst_exploit(last)
    worths = weigh_every_option(last, played)
    findings = one_for_each_exploit(distinct(worst_first([finding for each in layers for finding in each.findings])))
    traced = [each for each in findings if each.probe and each.verdict != COUNTERABLE][: lab.plan.effort.traced]
    advance = lab.stage("Tracing causes", len(traced))
    for finding in traced:
        trace(finding)
        advance()
    compared = [compare_builds(lab.on(last.lab.scenario), tier) for tier in tiers_to_compare(lab.plan)]
    findings += [replace(finding, layer=last.number) for _, found in compared for finding in found]
    matchups, answers = [each for each, _ in compared], answer_claims(lab, given)
    return Evidence(given, lopsided, handicap, layers, worst_first(findings), worths, matchups, answers, play)
