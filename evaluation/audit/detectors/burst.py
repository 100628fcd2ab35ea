"""Finds that one turn often takes a fresh unit out."""

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.findings.kinds import BURST
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.stats.intervals import proportion


def find_burst(layer: Layer, view: Sides) -> Finding | None:
    lab, effort, bar = layer.lab, layer.lab.plan.effort, layer.lab.plan.thresholds.burst
    if lab.scenario.game.deadly:
        return None
    trials = [(each.entrant, each) for each in layer.judges[view].trials]
    counts = [lab.watch(entrant, PLAIN, view, effort.selection_fights).bursts for entrant, _ in trials]
    rates = [bursts / (attempts + tuning.BURST_PRIOR_ATTEMPTS) for bursts, attempts in counts]
    player, trial = trials[rates.index(max(rates))]
    bursts, attempts = lab.watch(player, PLAIN, view, effort.rough_fights).bursts
    if not bursts or bursts < bar * attempts:
        return None
    rate = proportion(bursts, attempts, lab.comparisons)
    probe = Probe(lambda other, fights, seed: _burst_rate(other.watch(player, PLAIN, view, fights, seed)), bar)
    return Finding(BURST, lab, view, {"often": rate.exceeds(bar)}, trial, player, PLAIN, rate, probe=probe)


def _burst_rate(watch: FightLog) -> float:
    return watch.bursts[0] / max(1, watch.bursts[1])
