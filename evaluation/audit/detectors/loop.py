"""Finds a tactic whose turn does not end."""

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.findings.blame import blamed
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.findings.kinds import LOOP
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.trials import run_trial
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.stats.intervals import proportion


def _cut_off(bout: Bout) -> float:
    return float((bout.results[:, Column.CUT_OFFS] > 0).mean())


def find_loop(layer: Layer, view: Sides) -> Finding | None:
    lab = layer.lab
    suspects = [Tactic.from_rows(rows) for rows in lab.ledger.loopers]
    rater = against(lab, [PLAIN], view, _cut_off)
    shares = [rating[0] for rating in rater(suspects, tuning.SECOND_LOOK)] if suspects else [0.0]
    if not max(shares):
        return None
    search = Search(lab, layer.population.grammars[view], rater, tuning.LOOP_PRUNING_BUDGET)
    tactic = search.prune(suspects[shares.index(max(shares))])
    trial = run_trial(Siege(layer.population, tactic, view), closely=False)
    fights = len(trial.against_plain.outcomes)
    if not (count := round(_cut_off(trial.against_plain) * fights)):
        return None
    probe = Probe(lambda other, fights, seed: _cut_off(other.bout(tactic, PLAIN, view, fights, seed)))
    rate = proportion(count, fights, lab.comparisons)
    blame = blamed(layer.stakes(tactic, view, _cut_off), lab.plan.thresholds.margin)
    return Finding(LOOP, lab, view, {"seen": True}, trial, tactic, PLAIN, rate, probe=probe, blame=blame)
