"""Challenges and judges the tactics found, layer by layer, with one more exploit banned in each."""

from collections.abc import Iterator
from dataclasses import replace

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.burst import find_burst
from quintain.evaluation.audit.detectors.dominant_option import weigh_leading_options
from quintain.evaluation.audit.detectors.loop import find_loop
from quintain.evaluation.audit.detectors.seat_advantage import find_seat_advantage
from quintain.evaluation.audit.detectors.tactics import find_in_trials
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.judge import Judge
from quintain.evaluation.audit.findings.kinds import CONFIRMED, DOMINANT, STALEMATE
from quintain.evaluation.audit.findings.layer import Layer, worst_exploit
from quintain.evaluation.audit.findings.trials import Trial, strength, try_out
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.distil import distil
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.search.population import Field, discover
from quintain.evaluation.audit.stages.challenge import (
    Contestant,
    finalists,
    hopefuls,
    key_action,
    search_counters,
    think_again,
    train_counters,
)


def peel(field: Field) -> Iterator[Layer]:
    """Examines the field, bans the worst exploit, and looks again, until nothing is left or the budget is spent."""
    lab, effort, known = field.lab, field.lab.plan.effort, set[object]()
    for number in range(1, effort.layers + 1):
        layer = examine(field, number)
        # The last layer that the budget allows only shows what comes next.
        weigh_leading_options(layer, effort.bans if number == 1 else min(effort.bans, number < effort.layers))
        views = layer.lab.views
        seen = [detect(layer, view) for view in views for detect in (find_burst, find_seat_advantage, find_loop)]
        new = [each for each in seen if each and (each.kind, each.sides) not in known]
        layer.findings.extend(replace(each, layer=number) for each in new)
        known |= {(each.kind, each.sides) for each in layer.findings if each.verdict == CONFIRMED}
        yield layer
        if not (exploit := worst_exploit(layer)) or number == effort.layers:
            return
        field = discover(
            lab.on(layer.lab.scenario.banning(exploit)).named(f"layer {number + 1}"), field, tuning.WARM_START_BUDGET
        )


def examine(field: Field, number: int) -> Layer:
    lab, guest = field.lab, field.lab.plan.guest if number == 1 else None
    advance = lab.stage("Looking for counters", 4 + len(lab.views))
    standing: list[Contestant] = []
    gists: dict[Sides, Tactic] = {}
    for view in lab.views:
        entrants: list[Entrant] = [PLAIN, *hopefuls(field, view), *filter(None, [field.reference])]
        if guest and isinstance(guest.player, Policy):
            gists[view] = distil(lab, field.grammars[view], guest.player, view)
        entrants += [guest.player, *([gists[view]] if gists else [])] if guest else []
        standing += [(entrant, view) for entrant in entrants]
        advance()
    challenged: list[Contestant] = []
    search_counters(field, [*standing, *finalists(field)], challenged)
    advance()
    # A finalist may only need mending, and a counter can be better than any of them, so they are chosen again.
    for tactic, view in finalists(field):
        field.mend(view, tactic)
    search_counters(field, finalists(field), challenged)
    advance()
    best_plays: list[Contestant] = [(field.best_play(view), view) for view in lab.views]
    contestants = list(dict.fromkeys([*standing, *finalists(field), *best_plays]))
    search_counters(field, contestants, challenged)
    advance()
    if field.reference:
        guests = [(guest.player, view) for view in lab.views] if guest else []
        train_counters(field, list(dict.fromkeys([*guests, *_sturdiest(field, contestants, number)])), field.reference)
    advance()

    advance = lab.stage("Confirming", len(contestants) + len(lab.views))
    trials: dict[Sides, list[Trial]] = {view: [] for view in lab.views}
    for entrant, view in contestants:
        trials[view].append(try_out(field, entrant, view))
        advance()
    judges = {}
    for view in lab.views:
        judges[view] = think_again(Judge(lab, trials[view]), [guest.player] if guest else [])
        advance()
    findings = [finding for judge in judges.values() for finding in find_in_trials(judge)]
    findings.sort(key=lambda finding: -_gain(judges[finding.sides], finding))
    for finding in findings:
        finding.layer, player = number, finding.player
        if finding.kind in (DOMINANT, STALEMATE) and isinstance(player, Tactic) and special_verbs(lab.scenario, player):
            finding.subject = key_action(field, player, finding.sides)
    return Layer(number, field, judges, findings, gists)


def _gain(judge: Judge, finding: Finding) -> float:
    assert finding.trial
    return strength(finding.trial) - strength(judge.control)


def _sturdiest(field: Field, contestants: list[Contestant], layer: int) -> list[Contestant]:
    """Training goes to those that searches could not answer."""

    def worst(contestant: Contestant) -> float:
        entrant, view = contestant
        return float(field.ratings_of(view, entrant).min())

    count = (tuning.TRAINED_COUNTERS if layer == 1 else tuning.LATER_TRAINED_COUNTERS) // len(field.lab.views)
    ranked = sorted(contestants, key=worst, reverse=True)
    return [each for view in field.lab.views for each in [one for one in ranked if one[1] == view][:count]]
