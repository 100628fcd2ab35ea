"""One layer of an audit: under one set of rules, discover tactics, challenge them, and judge what is left."""

from collections.abc import Mapping
from dataclasses import dataclass

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.challenge import (
    Contestant,
    finalists,
    hopefuls,
    key_action,
    search_counters,
    think_again,
    train_counters,
    try_out,
)
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.distil import distil
from quintain.evaluation.audit.findings import DOMINANT, STALEMATE, Finding, Trial
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Entrant, Lab
from quintain.evaluation.audit.verdicts import Judge, strength


@dataclass(frozen=True)
class Layer:
    number: int
    field: Field
    judges: Mapping[Sides, Judge]
    findings: list[Finding]
    guest_gists: Mapping[Sides, Tactic]  # if the guest is a policy, the short tactic nearest to it

    @property
    def lab(self) -> Lab:
        return self.field.lab


def discover(lab: Lab, earlier: Field | None = None, share: float = 1.0, rounds: int = 0) -> Field:
    field = Field(lab, earlier, share)
    rounds = rounds or lab.plan.effort.rounds - (share < 1)
    if lab.plan.trains:
        field.adopt(lab.train_reference(earlier.reference if earlier else None))
    advance = lab.stage("Discovering tactics", (rounds + 1) * len(lab.views))
    for view in lab.views:
        field.survey(view)
        if field.reference and not earlier:
            field.add(view, [distil(lab, field.grammars[view], field.reference, view)])
        advance()
    field.explore(rounds, advance)
    return field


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
    findings = [finding for judge in judges.values() for finding in judge.findings()]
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
