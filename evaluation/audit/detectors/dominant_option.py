"""Finds an option that a side cannot do without, even after both sides adapt."""

from quintain.agents.arena.bouts import opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.options import Option, best_without, choices_of, options_of
from quintain.evaluation.audit.findings.finding import Ban, Finding, Probe
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, OPTION
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.tree_search import improve_by_search


def weigh_leading_options(layer: Layer, count: int) -> None:
    """Adds to the layer's findings. The options that its tactics turn on come first, then those that seem costliest."""
    population, lab = layer.population, layer.lab
    if not count:
        return
    effort, limits = lab.plan.effort, lab.plan.thresholds
    keys = [(each.subject, each.sides) for each in layer.findings if each.subject and each.verdict != COUNTERABLE]
    advance, ranked = lab.stage("Banning and adapting", count + 1), []
    for view in lab.views:
        rival = population.best_play(opposite(view))
        usual = lab.watch(population.best_play(view), rival, view, tuning.HABIT_FACTOR * effort.selection_fights)
        for option in options_of(population, view):
            cost = usual.bout.score - best_without(population, option, rival)[1].score
            chosen, key = choices_of(lab.scenario, usual, option.name) >= tuning.HABITUAL_USES, (option.name, view)
            if key in keys or cost >= tuning.WORTH_ADAPTING * limits.dominant_option:
                urgency = (keys.index(key) if key in keys else len(keys), not chosen, -cost)
                ranked.append((urgency, option, not chosen and key not in keys))
    advance()
    ranked.sort(key=lambda entry: entry[0])
    for place in range(count):
        if place < len(ranked):
            _weigh(layer, *ranked[place][1:])
        advance()


def _weigh(layer: Layer, option: Option, always_on: bool) -> None:
    lab, view, role = layer.lab, option.view, option.view[:1]
    adapted = Population(option.deprived, layer.population, tuning.ADAPTING_BUDGET)
    adapted.explore(max(1, lab.plan.effort.rounds - 1) + 1)
    if adapted.reference:
        target = adapted.best_play(opposite(role))
        adapted.adopt(option.deprived.train_responses([(target, role)], adapted.reference)[0], role)
    usual = layer.population.best_pair(view)
    pair, fights = adapted.best_pair(role), lab.plan.effort.confirmation_fights
    kept, lost = lab.bout(*usual, view, fights), option.deprived.bout(*pair, role, fights)
    bar = lab.plan.thresholds.dominant_option
    if kept.score - lost.score > bar and (better := improve_by_search(option.deprived, *pair, role, lost)):
        lost = better[1]
        if not lab.scenario.mirrored and (better := improve_by_search(lab, *usual, view, kept)):
            kept = better[1]
    ban = Ban(option.name, kept, lost, lab.score_of(kept) - lab.score_of(lost))
    for finding in layer.findings:
        finding.ban = ban if (finding.subject, finding.sides) == (option.name, view) else finding.ban

    def cost(other: Lab, fights: int, seed: int) -> float:
        without = other.depriving(option.name, view).bout(*pair, role, fights, seed)
        return other.bout(*usual, view, fights, seed).score - without.score

    if ban.cost.value >= bar:
        trial, checks = layer.judges[view].best_tactic, {"costly": ban.cost.exceeds(bar)}
        assert isinstance(trial.entrant, Tactic)
        found = Finding(OPTION, lab, view, checks, trial, trial.entrant, PLAIN, ban.cost, option.name, always_on)
        found.probe, found.layer, found.ban = Probe(cost), layer.number, ban
        layer.findings.append(found)
