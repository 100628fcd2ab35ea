"""Finds that going first, or second, decides too much."""

from quintain.agents.arena.bouts import Sides
from quintain.evaluation.audit.attacks.thinking import both_thinking
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.findings.kinds import SEAT, Checks
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.stats.intervals import EVEN, Figure


def find_seat_advantage(layer: Layer, view: Sides) -> Finding | None:
    lab, bar, player = layer.lab, layer.lab.plan.thresholds.seat_advantage, layer.population.best_play(view)
    if not lab.scenario.mirrored:
        return None
    seen = lab.watch(player, player, view, lab.plan.effort.rough_fights)
    score = seen.first_movers.figure(lab.comparisons)
    if abs(score.value - 0.5) < bar:
        return None

    def advantage(watch: FightLog) -> Figure:
        lead = watch.first_movers.figure(lab.comparisons) - EVEN
        return lead if score.value > 0.5 else -lead

    searched = both_thinking(lab, (player, player), view, seen.bout)
    checks: Checks = {"uneven": advantage(seen).exceeds(bar)}
    checks["with thought"] = bool(searched and advantage(searched).value > bar) or None
    probe = Probe(lambda other, fights, seed: advantage(other.watch(player, player, view, fights, seed)).value, bar)
    return Finding(SEAT, lab, view, checks, None, player, player, score, probe=probe)
