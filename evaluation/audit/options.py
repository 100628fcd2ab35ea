"""What each action, feature and item is worth: take it from one side, and see what that costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN, RANDOM, likeliest
from quintain.agents.tactics.tactic import Line, Tactic
from quintain.envs.engine.core import Aim
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import carried
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.findings import COUNTERABLE, DEAD, OPTION, Ban, Checks, Finding, Probe
from quintain.evaluation.audit.grammar import named_by
from quintain.evaluation.audit.lab import Entrant, Lab, Pair
from quintain.evaluation.audit.layers import Layer
from quintain.evaluation.audit.thinking import glimpse, outthink
from quintain.evaluation.audit.watching import Watch
from quintain.evaluation.stats.intervals import Figure, paired_gap


@dataclass(frozen=True)
class Option:
    name: str
    view: Sides
    lines: Sequence[Line]  # the ways of choosing it in play. None if it is always on, or was never legal
    deprived: Lab


@dataclass(frozen=True)
class Worth:
    """Of an option, against an opponent who does not adapt."""

    option: Option
    cost: Figure
    uses: float  # choices of it in a fight of the best play
    tried: bool


def choices_of(scenario: Scenario, watch: Watch, name: str) -> float:
    """How often in a fight the watched player chose the action, or the thing."""
    total = 0
    for verb in scenario.game.verbs:
        things = list(scenario.lists[verb.about.things]) if verb.about.aim == Aim.THING else []
        if verb.label == name:
            total += int(watch.targets[verb].sum())
        elif name in things:
            total += int(watch.targets[verb, things.index(name)])
    return total / len(watch.results)


def options_of(field: Field, view: Sides) -> Iterator[Option]:
    """Those beyond the basic actions, leaving out any without which the side cannot fight at all."""
    lab, scenario = field.lab, field.lab.scenario
    lines = [line for ways in field.grammars[view].actions[1:] for line in ways]
    verbs = [scenario.game.verbs.at(line.verb) for line in lines]
    special = [verb.label for verb in verbs if not (verb.about.basic or verb.about.passes or verb.about.stands_in)]
    for name in dict.fromkeys([*special, *carried(scenario, view)]):
        try:
            deprived = lab.depriving(name, view)
        except InputError:
            continue
        if name in special or not is_essential(lab, deprived, view[:1]):
            yield Option(name, view, [line for line in lines if name in named_by(scenario, line)], deprived)


def is_essential(lab: Lab, without: Lab, sides: Sides) -> bool:
    """As an only weapon is."""
    before, after = (each.bout(PLAIN, RANDOM, sides, tuning.SECOND_LOOK).results for each in (lab, without))
    return bool(after[:, Column.PROGRESS].mean() < tuning.ESSENTIAL_PROGRESS * before[:, Column.PROGRESS].mean())


def _spares(field: Field, view: Sides) -> list[Entrant]:
    """What a side can fall back on without searching."""
    return list(dict.fromkeys([field.best_play(view), *field.standings(view)[: tuning.FALLBACK_TACTICS], PLAIN]))


def _best_without(field: Field, option: Option, rival: Entrant) -> tuple[Entrant, Bout]:
    spares = _spares(field, option.view)
    rows = option.deprived.table(spares, [rival], option.view[:1], field.lab.plan.effort.selection_fights)
    best = int(np.argmax([row[0].score + tuning.BEST_PLAY_BONUS * (place == 0) for place, row in enumerate(rows)]))
    return spares[best], rows[best][0]


def weigh_leading_options(layer: Layer, count: int) -> None:
    """Adds to the layer's findings. The options that its tactics turn on come first, then those that seem costliest."""
    field, lab = layer.field, layer.lab
    if not count:
        return
    effort, limits = lab.plan.effort, lab.plan.thresholds
    keys = [(each.subject, each.sides) for each in layer.findings if each.subject and each.verdict != COUNTERABLE]
    advance, ranked = lab.stage("Banning and adapting", count + 1), []
    for view in lab.views:
        rival = field.best_play(opposite(view))
        usual = lab.watch(field.best_play(view), rival, view, tuning.HABIT_FACTOR * effort.selection_fights)
        for option in options_of(field, view):
            cost = usual.bout.score - _best_without(field, option, rival)[1].score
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
    adapted = Field(option.deprived, layer.field, tuning.ADAPTING_BUDGET)
    adapted.explore(max(1, lab.plan.effort.rounds - 1) + 1)
    if adapted.reference:
        target = adapted.best_play(opposite(role))
        adapted.adopt(option.deprived.train_responses([(target, role)], adapted.reference)[0], role)
    usual = layer.field.best_pair(view)
    pair, fights = adapted.best_pair(role), lab.plan.effort.confirmation_fights
    kept, lost = lab.bout(*usual, view, fights), option.deprived.bout(*pair, role, fights)
    bar = lab.plan.thresholds.dominant_option
    if kept.score - lost.score > bar and (better := outthink(option.deprived, *pair, role, lost)):
        lost = better[1]
        if not lab.scenario.mirrored and (better := outthink(lab, *usual, view, kept)):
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


def weigh_every_option(layer: Layer, settled: bool) -> list[Worth]:
    """Adds the dead ones to the layer's findings. `settled` says that no exploit is left to overshadow them."""
    field, lab, worths = layer.field, layer.lab, []
    options = [option for view in lab.views for option in options_of(field, view)]
    advance = lab.stage("Weighing each option", 2 * len(options))
    tried = []
    for option in options:
        tried.append(_give_a_chance(field, option))
        advance()
    fights, bar = lab.plan.effort.secondary_fights, lab.plan.thresholds.dead_option
    for view in lab.views:
        (own, rival), seed = field.best_pair(view), lab.fresh_seed()
        both_seats = lab.on(lab.scenario, lab.scenario if len(view) > 1 else None)
        kept = both_seats.bout(own, rival, view[:1], fights, seed)
        habits = lab.watch(own, rival, view, lab.plan.effort.rough_fights // tuning.HABIT_DIVISOR)
        thinker = glimpse(lab, own, rival, view, kept) if settled else None
        for option, played in zip(options, tried, strict=True):
            if option.view != view:
                continue
            uses = choices_of(lab.scenario, habits, option.name)
            unused = not uses and option.name in lab.scenario.game.verbs.labels()
            spare = own if unused else _best_without(field, option, rival)[0]
            lost = option.deprived.bout(spare, rival, view[:1], fights, seed)
            came_up = played or uses > 0 or _changes_fights(both_seats, option, (own, rival), seed)
            worths.append(Worth(option, paired_gap(kept.outcomes, lost.outcomes, lab.comparisons), uses, came_up))
            checks: Checks = {
                "worthless": (-worths[-1].cost).exceeds(-bar),
                "tried": came_up or None,
                "unneeded": not (thinker and choices_of(lab.scenario, thinker, option.name) >= tuning.HABITUAL_USES)
                or None,
                "settled": (settled and not layer.judges[view].lopsided) or None,
            }
            if worths[-1].cost.value < bar and checks["worthless"] and checks["unneeded"] and checks["settled"]:
                found = Finding(
                    DEAD, lab, view, checks, figure=worths[-1].cost, subject=option.name, layer=layer.number
                )
                layer.findings.append(found)
            advance()
    return worths


def _changes_fights(lab: Lab, option: Option, pair: Pair, seed: int) -> bool:
    fights = lab.plan.effort.selection_fights
    kept, lost = (each.bout(*pair, option.view[:1], fights, seed) for each in (lab, option.deprived))
    return not np.array_equal(kept.results, lost.results)


def _give_a_chance(field: Field, option: Option) -> bool:
    """Tries it at each place in the best tactic, and keeps the best of those. Says whether it was ever played."""
    lab, view = field.lab, option.view
    if not option.lines:
        return False
    base = Tactic(field.standings(view)[0][: field.grammars[view].most_lines - 1])
    rival = field.best_play(opposite(view))
    ways = [option.lines[index] for index in lab.generator().permutation(len(option.lines))[: tuning.MOST_WAYS_TRIED]]
    tactics = [base.spliced(place, place, line) for line in ways for place in range(len(base) + 1)]
    scores = [row[0].score for row in lab.table(tactics, [rival], view, tuning.SECOND_LOOK)]
    field.add(view, [tactics[int(np.argmax(scores))]])
    eager = [Tactic([line, *base]) for line in ways[: tuning.WAYS_WATCHED]]
    logs = (lab.watch(each, likeliest(rival), view, tuning.WAY_FIGHTS) for each in eager)
    return any(choices_of(lab.scenario, log, option.name) for log in logs)
