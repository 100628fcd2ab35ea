"""Whether an option that has been weakened is still worth using."""

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.grammar import basic_verbs, named_by
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.intervals import Figure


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
