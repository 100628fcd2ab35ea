"""How near the audit's attacks come to the exact best reply, in scenarios that can be solved."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from cases import read, scenario_of, solved
from quintain.agents.arena.bouts import BOTH_SIDES, RED, Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import write_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.lab.lab import Lab, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.solver.best_reply import BestReply

NEAR, LEAST_SHARE, FIGHTS, SEARCHED_FIGHTS = 0.03, 0.96, 20_000, 3000
LEAST_WORST = 0.1  # a tactic that anybody beats would say nothing


def scenarios() -> list[Scenario]:
    clean = read("clean")
    small = [
        scenario_of(name, clean["defaults"], clean["clean"][name])
        for name in ("open-lines", "narrow-edge", "named-strokes")
    ]
    return [load_scenario("northern-realm", "corridor"), load_scenario("trinakum", "corridor"), *small]


def lab_for(scenario: Scenario, effort: str, train: bool, seed: int) -> Lab:
    """With the solver kept from it."""
    plan = plan_audit(scenario, effort, train, seed, None)
    return open_lab(replace(plan, effort=replace(plan.effort, solved_positions=0)), ignore_progress)


def candidates(scenario: Scenario, view: Sides) -> Iterator[tuple[Tactic, float]]:
    """Tactics that searches found, as an audit's suspects are, each with its exact worst score."""
    seen = {PLAIN}
    for seed in islice(count(1000), 30):
        for tactic in discover(lab_for(scenario, "quick", False, seed)).tactics(view):
            if tactic not in seen and tactic.is_positional:
                seen.add(tactic)
                if (exact := BestReply(solved(scenario), tactic, view).leaves) >= LEAST_WORST:
                    yield tactic, exact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=10, help="tactics in each of the five scenarios")
    parser.add_argument("--effort", default="quick")
    parser.add_argument("--no-train", action="store_true")
    options, gaps = parser.parse_args(), list[float]()
    for number, scenario in enumerate(scenarios(), 1):
        view = BOTH_SIDES if scenario.mirrored else RED
        wanted = number * options.each - len(gaps)  # one that has too few tactics leaves the rest to the next
        for seed, (tactic, exact) in enumerate(islice(candidates(scenario, view), wanted)):
            population = Population(lab_for(scenario, options.effort, not options.no_train, seed))
            population.survey(opposite(view))
            (siege := Siege(population, tactic, view)).lay()
            counter = siege.worst(population.lab.plan.effort.rough_fights)[0]  # measured afresh, without its luck
            fights = SEARCHED_FIGHTS if counter in siege.outsiders else FIGHTS
            gaps.append(population.lab.bout(tactic, counter, view, fights).score - exact)
            lines = "; ".join(write_tactic(scenario, tactic))
            print(f"{scenario.game.name}, {scenario.name}: {gaps[-1]:+.1%} from {exact:.1%}: {lines}", flush=True)
    near = sum(gap <= NEAR for gap in gaps)
    print(f"Within {NEAR:.0%} for {near} of {len(gaps)}. The furthest was {max(gaps):.1%}")
    sys.exit(near < LEAST_SHARE * len(gaps))


if __name__ == "__main__":
    main()
