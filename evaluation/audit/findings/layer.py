"""What is known under one set of rules: those given, or those with the exploits found so far banned."""

from collections.abc import Mapping
from dataclasses import dataclass

from quintain.agents.arena.bouts import Sides
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.finding import Finding, worst_first
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, DOMINANT, OPTION, STALEMATE
from quintain.evaluation.audit.findings.trials import Judge, Trial
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population


@dataclass(frozen=True)
class Layer:
    number: int
    population: Population
    judges: Mapping[Sides, Judge]
    findings: list[Finding]
    distilled: Mapping[Sides, Tactic]  # if the user's agent is a policy or a model, the short tactic nearest to it
    model_trials: Mapping[Sides, Trial]  # if it is a model, which takes no part in the findings

    @property
    def lab(self) -> Lab:
        return self.population.lab


def worst_exploit(layer: Layer) -> str:
    """The option to ban next. Empty if nothing is left that hides what lies under it."""
    exploits = [each for each in worst_first(layer.findings) if each.kind in (DOMINANT, OPTION, STALEMATE)]
    standing = [each for each in exploits if each.verdict != COUNTERABLE and not each.always_on]
    return next((each.subject for each in standing if each.subject), "")
