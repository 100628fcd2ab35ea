"""What a patch must remove, what it must not bring, and whether what it weakens is still worth using."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE, KINDS, SHALLOW, USELESS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.grammar import basic_verbs, named_by
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.intervals import Figure

MILD = (SHALLOW, *USELESS)


@dataclass(frozen=True)
class Goal:
    names: Collection[str]  # of kinds and options
    before: Sequence[Finding]
    margin: float

    @classmethod
    def of(cls, findings: Sequence[Finding], names: Collection[str], margin: float) -> "Goal":
        """With no names, the worst finding of the rules as given, and all else about the same option."""
        worst = [each for each in findings if each.verdict == CONFIRMED and each.layer == 1 and each.kind not in MILD]
        return cls(names or [each.subject or each.kind for each in worst[:1]], findings, margin)

    @property
    def targets(self) -> list[Finding]:
        return [each for each in self.before if each.verdict == CONFIRMED and self.covers(each)]

    def covers(self, finding: Finding) -> bool:
        """To make an option useless is one way of curing it, so that is no failure."""
        return finding.kind in self.names or (finding.subject in self.names and finding.kind not in USELESS)

    def is_new(self, finding: Finding) -> bool:
        """One that lay under the target was there already."""
        known = {(each.kind, each.subject) for each in self.before if each.verdict != COUNTERABLE}
        return (finding.kind, finding.subject) not in known

    def is_worse(self, finding: Finding) -> bool:
        worst = min((KINDS.index(each.kind), -_size(each)) for each in self.targets)
        return self.is_new(finding) and (KINDS.index(finding.kind), self.margin - _size(finding)) < worst

    def faults(self, findings: Sequence[Finding], verdicts: Collection[str]) -> list[Finding]:
        return [each for each in findings if each.verdict in verdicts and (self.covers(each) or self.is_worse(each))]


def _size(finding: Finding) -> float:
    """Comparable within a kind."""
    return finding.figure.value if finding.figure else finding.trial.against_plain.score if finding.trial else 0.0


def worth_of(population: Population, name: str, view: Sides) -> Figure:
    """What it adds to the basic actions, against a foe who plays those well.

    Against the best play it would be worth nothing for as long as any other exploit is left.
    """
    lab, scenario, basic = population.lab, population.lab.scenario, basic_verbs(population.lab.scenario)
    lines = [line for ways in population.grammars[view].actions for line in ways]
    verbs = {line.verb for line in lines if name in named_by(scenario, line)}
    deprived = lab.depriving(name, view)

    def best(where: Lab, sides: Sides, allowed: set[int], foe: Tactic, starts: list[Tactic]) -> Tactic:
        rater = against(where, [foe], sides[:1] if where is deprived else sides)
        search = Search(where, population.grammars[sides].only(allowed), rater)
        return search.run([*population.starts(sides), *starts])[0]

    foe = best(lab, opposite(view), basic, PLAIN, [])
    without = best(deprived, view, basic, foe, [])
    own, fights = best(lab, view, basic | verbs, foe, [without]), lab.plan.effort.confirmation_fights
    kept, lost = lab.bout(own, foe, view, fights), deprived.bout(without, foe, view[:1], fights)
    return lab.score_of(kept) - lab.score_of(lost)
