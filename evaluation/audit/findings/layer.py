"""What is known under one set of rules: those given, or those with the exploits found so far banned."""

from collections.abc import Mapping
from dataclasses import dataclass

from quintain.agents.arena.bouts import Sides
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.judge import Judge
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, DOMINANT, OPTION, STALEMATE
from quintain.evaluation.audit.findings.ranking import worst_first
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Field


@dataclass(frozen=True)
class Layer:
    number: int
    field: Field
    judges: Mapping[Sides, Judge]
    findings: list[Finding]
    guest_gists: Mapping[Sides, Tactic]  # if the guest is a policy, the short tactic nearest to it

    @property
    def lab(self) -> Lab:
        return self.field.lab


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
