"""Findings that come from watching fights: bursts, the advantage of going first, and turns that do not end."""

from collections.abc import Iterator
from dataclasses import replace

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.challenge import try_out
from quintain.evaluation.audit.findings import BURST, LOOP, SEAT, Checks, Finding, Probe
from quintain.evaluation.audit.layers import Layer
from quintain.evaluation.audit.search import Search, against
from quintain.evaluation.audit.thinking import self_play
from quintain.evaluation.audit.watching import Watch
from quintain.evaluation.stats.intervals import EVEN, Figure, proportion


def symptoms(layer: Layer) -> Iterator[Finding]:
    found = [check(layer, view) for view in layer.lab.views for check in (_burst, _seat, _loop)]
    return (replace(finding, layer=layer.number) for finding in found if finding)


def _burst_rate(watch: Watch) -> float:
    return watch.bursts[0] / max(1, watch.bursts[1])


def _burst(layer: Layer, view: Sides) -> Finding | None:
    lab, effort, bar = layer.lab, layer.lab.plan.effort, layer.lab.plan.thresholds.burst
    if lab.scenario.game.deadly:
        return None
    trials = [(each.entrant, each) for each in layer.judges[view].trials if not isinstance(each.entrant, Searcher)]
    counts = [lab.watch(entrant, PLAIN, view, effort.selection_fights).bursts for entrant, _ in trials]
    rates = [bursts / (attempts + tuning.BURST_PRIOR_ATTEMPTS) for bursts, attempts in counts]
    player, trial = trials[rates.index(max(rates))]
    bursts, attempts = lab.watch(player, PLAIN, view, effort.rough_fights).bursts
    if not bursts or bursts < bar * attempts:
        return None
    rate = proportion(bursts, attempts, lab.comparisons)
    probe = Probe(lambda other, fights, seed: _burst_rate(other.watch(player, PLAIN, view, fights, seed)), bar)
    return Finding(BURST, lab, view, {"often": rate.exceeds(bar)}, trial, player, PLAIN, rate, probe=probe)


def _seat(layer: Layer, view: Sides) -> Finding | None:
    lab, bar, player = layer.lab, layer.lab.plan.thresholds.seat_advantage, layer.field.best_play(view)
    if not lab.scenario.mirrored:
        return None
    seen = lab.watch(player, player, view, lab.plan.effort.secondary_fights)
    score = seen.first_movers.figure(lab.comparisons)
    if abs(score.value - 0.5) < bar:
        return None

    def advantage(watch: Watch) -> Figure:
        lead = watch.first_movers.figure(lab.comparisons) - EVEN
        return lead if score.value > 0.5 else -lead

    checks: Checks = {"uneven": advantage(seen).exceeds(bar)}
    if thinkers := self_play(lab, player, view, seen.bout):
        checks["with thought"] = advantage(thinkers).value > bar or None
    probe = Probe(lambda other, fights, seed: advantage(other.watch(player, player, view, fights, seed)).value, bar)
    return Finding(SEAT, lab, view, checks, None, player, player, score, probe=probe)


def _cut_off(bout: Bout) -> float:
    return float((bout.results[:, Column.CUT_OFFS] > 0).mean())


def _loop(layer: Layer, view: Sides) -> Finding | None:
    lab = layer.lab
    suspects = [Tactic.from_rows(rows) for rows in lab.ledger.loopers]
    rater = against(lab, [PLAIN], view, _cut_off)
    shares = [rating[0] for rating in rater(suspects, tuning.SECOND_LOOK)] if suspects else [0.0]
    if not max(shares):
        return None
    search = Search(lab, layer.field.grammars[view], rater, tuning.LOOP_PRUNING_BUDGET)
    tactic = search.prune(suspects[shares.index(max(shares))])
    trial = try_out(layer.field, tactic, view, lab.plan.effort.selection_fights)
    fights = len(trial.against_plain.outcomes)
    if not (count := round(_cut_off(trial.against_plain) * fights)):
        return None
    probe = Probe(lambda other, fights, seed: _cut_off(other.bout(tactic, PLAIN, view, fights, seed)))
    return Finding(
        LOOP, lab, view, {"seen": True}, trial, tactic, PLAIN, proportion(count, fights, lab.comparisons), probe=probe
    )
