"""The audit's stages, in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.answering import Answer, answer_claims
from quintain.evaluation.audit.builds import Matchups, compare_builds
from quintain.evaluation.audit.causes import trace
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.effort import EFFORTS
from quintain.evaluation.audit.findings import CONFIRMED, COUNTERABLE, DOMINANT, OPTION, STALEMATE, Finding, worst_first
from quintain.evaluation.audit.handicap import Handicap, find_handicap, is_lopsided
from quintain.evaluation.audit.journal import Journal
from quintain.evaluation.audit.lab import Lab, OnProgress
from quintain.evaluation.audit.layers import Layer, discover, examine
from quintain.evaluation.audit.options import Worth, weigh_every_option, weigh_leading_options
from quintain.evaluation.audit.plan import Plan, fit_to_fights
from quintain.evaluation.audit.symptoms import symptoms


@dataclass(frozen=True)
class Evidence:
    field: Field  # of the scenario as it was given, with no handicap
    lopsided: bool
    handicap: Handicap | None
    layers: Sequence[Layer]
    findings: Sequence[Finding]  # worst first
    worths: Sequence[Worth]
    matchups: Sequence[Matchups]
    answers: Sequence[Answer]

    @property
    def lab(self) -> Lab:
        return self.field.lab


def open_lab(plan: Plan, on_progress: OnProgress, journal: Journal | None = None) -> Lab:
    return Lab(fit_to_fights(plan), plan.scenario, journal=journal or Journal(), on_progress=on_progress)


def gather_evidence(given: Field) -> Evidence:
    """Takes over from discovery."""
    lab, field = given.lab, given
    handicap = find_handicap(lab) if (lopsided := is_lopsided(field)) else None
    if handicap:
        field = discover(lab.on(handicap.scenario).named("at a handicap"), field)
    layers = list(peel(field))
    last = layers[-1]
    worths = weigh_every_option(last, settled=not worst_exploit(last))
    findings = _distinct(worst_first([finding for each in layers for finding in each.findings]))
    traced = [each for each in findings if each.probe and each.verdict != COUNTERABLE][: lab.plan.effort.traced]
    advance = lab.stage("Tracing causes", len(traced))
    for finding in traced:
        trace(finding)
        advance()
    compared = [compare_builds(lab.on(last.lab.scenario), tier) for tier in _tiers(lab.plan)]
    findings += [replace(finding, layer=last.number) for _, found in compared for finding in found]
    matchups, answers = [each for each, _ in compared], answer_claims(lab, given)
    return Evidence(given, lopsided, handicap, layers, worst_first(findings), worths, matchups, answers)


def peel(field: Field) -> Iterator[Layer]:
    """Examines the field, bans the worst exploit, and looks again, until nothing is left or the budget is spent."""
    lab, effort, known = field.lab, field.lab.plan.effort, set[object]()
    for number in range(1, effort.layers + 1):
        layer = examine(field, number)
        # The last layer that the budget allows only shows what comes next.
        weigh_leading_options(layer, effort.bans if number == 1 else min(effort.bans, number < effort.layers))
        layer.findings.extend(each for each in symptoms(layer) if (each.kind, each.sides) not in known)
        known |= {(each.kind, each.sides) for each in layer.findings if each.verdict == CONFIRMED}
        yield layer
        if not (exploit := worst_exploit(layer)) or number == effort.layers:
            return
        field = discover(
            lab.on(layer.lab.scenario.banning(exploit)).named(f"layer {number + 1}"), field, tuning.WARM_START_BUDGET
        )


def worst_exploit(layer: Layer) -> str:
    """The option to ban next. Empty if nothing is left that hides what lies under it."""
    return next(
        (
            finding.subject
            for finding in worst_first(layer.findings)
            if finding.kind in (DOMINANT, OPTION, STALEMATE)
            and finding.verdict != COUNTERABLE
            and finding.subject
            and not finding.always_on
        ),
        "",
    )


def _distinct(findings: Sequence[Finding]) -> list[Finding]:
    """A later layer can find again what an earlier one did."""
    kept: dict[object, Finding] = {}
    for finding in findings:
        first = kept.setdefault(key := (finding.kind, finding.subject, finding.sides), finding)
        if first.layer == finding.layer and first is not finding:
            kept[*key, id(finding)] = finding
    return list(kept.values())


def _tiers(plan: Plan) -> Iterator[Mapping[str, Any]]:
    """A quick audit compares builds only at the scenario's own level."""
    tiers, own = plan.scenario.game.tiers, plan.scenario.readings[0]
    if plan.builds and tiers and plan.scenario.mirrored and plan.effort.rounds > EFFORTS["quick"].rounds:
        yield from tiers
    elif plan.builds:
        yield {key: own[key] for key in (tiers[0] if tiers else ())}
