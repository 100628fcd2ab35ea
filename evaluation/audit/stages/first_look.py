"""The first sign of an exploit, to tell while the audit goes on."""

from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.blame import blamed
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import DOMINANT
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.trials import Trial
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.stages.challenge import finalists


def first_suspect(population: Population) -> Finding | None:
    """The leading tactic that beats `plain` by some option. Nothing has attacked it yet."""
    layer, lab, limits = Layer(1, population), population.lab, population.lab.plan.thresholds
    leaders: list[tuple[float, Finding]] = []
    for view in lab.views:
        tactic: Tactic = next(iter(finalists(layer, view)), PLAIN)
        own, plains = (
            population.table.record(view, each, PLAIN, lab.plan.effort.rough_fights) for each in (tactic, PLAIN)
        )
        gain, blame = own.score - plains.score, blamed(layer.stakes(tactic, view), limits.margin)
        if blame and gain > limits.margin and own.share(1) > limits.winning:
            found = Finding(DOMINANT, lab, view, {"attacked": None}, Trial(tactic, view, PLAIN, own, own), tactic)
            found.subject, found.blame = next(iter(blame)), blame
            leaders.append((gain, found))
    return max(leaders, key=lambda each: each[0])[1] if leaders else None
