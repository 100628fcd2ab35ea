"""The audit's stages, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quintain.evaluation.audit.detectors.dead_option import Worth, weigh_every_option
from quintain.evaluation.audit.detectors.dominant_build import Matchups, compare_builds, tiers_to_compare
from quintain.evaluation.audit.findings.finding import Finding, distinct, worst_first
from quintain.evaluation.audit.findings.kinds import COUNTERABLE
from quintain.evaluation.audit.findings.layer import Layer, worst_exploit
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.causes import trace
from quintain.evaluation.audit.stages.claim_answers import Answer, answer_claims
from quintain.evaluation.audit.stages.handicap import Handicap, find_handicap, is_lopsided
from quintain.evaluation.audit.stages.layers import examine_layers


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

    @property
    def lab(self) -> Lab:
        return self.population.lab


def gather_evidence(given: Population) -> Evidence:
    """Takes over from discovery."""
    lab, population = given.lab, given
    handicap = find_handicap(lab) if (lopsided := is_lopsided(population)) else None
    if handicap:
        population = discover(lab.on(handicap.scenario).named("at a handicap"), population)
    layers = list(examine_layers(population))
    last = layers[-1]
    worths = weigh_every_option(last, settled=not worst_exploit(last))
    findings = distinct(worst_first([finding for each in layers for finding in each.findings]))
    traced = [each for each in findings if each.probe and each.verdict != COUNTERABLE][: lab.plan.effort.traced]
    advance = lab.stage("Tracing causes", len(traced))
    for finding in traced:
        trace(finding)
        advance()
    compared = [compare_builds(lab.on(last.lab.scenario), tier) for tier in tiers_to_compare(lab.plan)]
    findings += [replace(finding, layer=last.number) for _, found in compared for finding in found]
    matchups, answers = [each for each, _ in compared], answer_claims(lab, given)
    return Evidence(given, lopsided, handicap, layers, worst_first(findings), worths, matchups, answers)
