"""Takes each leading option from one side, and lets both sides adapt."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from quintain.agents.arena.bouts import Bout, opposite
from quintain.agents.arena.players import PLAIN
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.attacks.thinking import both_thinking
from quintain.evaluation.audit.findings.equipment import is_ordinary
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, EXPLOITS
from quintain.evaluation.audit.findings.layer import Layer, Weighing
from quintain.evaluation.audit.findings.options import Option, choices_of
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.levelling import Course


class Suspect(NamedTuple):
    option: Option
    always_on: bool
    place: int  # of the first finding that stands against it
    players: Sequence[Entrant]  # of its side, the best first
    rival: Entrant
    cost: float  # of losing it, before anybody adapts


def weigh_leading_options(layer: Layer, count: int) -> None:
    """Those that the layer's tactics turn on come first, then those that seem costliest.

    Practice clears many suspects and teaches new play, so with it more are tried, and they are ranked again each time.
    """
    lab, suspects = layer.lab, _worth_weighing(layer, _suspects(layer))
    tries = count * (tuning.PRACTISED_BANS if lab.practises else 1)
    advance, costly = lab.stage("Banning and adapting", tries), 0
    for _ in range(tries):
        if costly < count and (suspect := next(suspects, None)):
            layer.weighings.append(weighing := weigh(layer, suspect.option, suspect.always_on))
            costly += _is_costly(layer, weighing)
            suspects = _worth_weighing(layer, _suspects(layer)) if lab.practises else suspects
        advance()


def left_unweighed(layer: Layer, told: Collection[str]) -> list[Option]:
    """Those that the best play would sorely miss, which the budget did not reach and no finding has `told` of."""
    bar = layer.lab.plan.thresholds.dominant_option
    costly = [each for each in _suspects(layer) if each.cost >= bar and each.option.name not in told]
    return [each.option for each in _worth_weighing(layer, costly)]


def _worth_weighing(layer: Layer, suspects: Iterable[Suspect]) -> Iterator[Suspect]:
    """Trying other kits is slow, so that waits for an item's turn."""
    for suspect in sorted(suspects, key=lambda each: (each.place, each.always_on, -each.cost)):
        if not is_ordinary(layer.population, suspect.option, suspect.players, suspect.rival):
            yield suspect


def _suspects(layer: Layer) -> Iterator[Suspect]:
    population, lab = layer.population, layer.lab
    fights, bar = lab.plan.effort.selection_fights, tuning.WORTH_ADAPTING * lab.plan.thresholds.dominant_option
    weighed = [each.option for each in layer.weighings]
    exploits = [each for each in layer.findings if each.kind in EXPLOITS]
    for view in lab.views:
        own, rival = population.best_pair(view)
        usual = lab.watch(own, rival, view, fights)
        spares = [*population.standings(view)[: tuning.FALLBACK_TACTICS], PLAIN]
        for option in (each for each in layer.options[view] if each not in weighed):
            about = [each for each in exploits if (each.subject, each.sides) == (option.name, view)]
            uses = choices_of(lab.scenario, usual, option.name, handling=False)
            if not (about or uses) and option.name in lab.scenario.game.verbs.labels():
                continue
            cost = usual.bout.score - _best_score(option, [own], rival, fights)
            cost = min(cost, usual.bout.score - _best_score(option, spares, rival, fights)) if cost >= bar else cost
            standing = [layer.findings.index(each) for each in about if each.verdict != COUNTERABLE]
            # A tactic may be answered only by a better use of the same option.
            is_blamed = standing or any(each.blame.get(option.name, 0) >= bar for each in about)
            if is_blamed or cost >= bar:
                idle = uses < tuning.HABITUAL_USES and not about
                yield Suspect(option, idle, min(standing, default=len(layer.findings)), [own, *spares], rival, cost)


def _best_score(option: Option, players: Sequence[Entrant], rival: Entrant, fights: int) -> float:
    return max(row[0].score for row in option.deprived.table(players, [rival], option.view[:1], fights))


def weigh(layer: Layer, option: Option, always_on: bool) -> Weighing:
    lab, limits = layer.lab, layer.lab.plan.thresholds
    adapted = Population(option.deprived, layer.population, tuning.ADAPTING_BUDGET)
    adapted.explore(1)
    for side in (opposite(option.view[:1]), option.view[:1]):
        adapted.retune(side)
    contest, par = Contest(adapted, option.view[:1]), layer.par(option.view)[0].value

    def enough(course: Course) -> bool:
        cheap = par - min(course.scores[-2:]) < limits.dominant_option - limits.margin
        costly = par - max(course.scores) > limits.dominant_option + limits.margin and course.has_peaked
        if lab.practises and not cheap:  # practice can gain nothing for a while, and then much
            return costly and par - max(course.scores) > limits.dominant_option + tuning.UNPRACTISED_DOUBT
        return course.is_level() or costly or (len(course.scores) > 1 and cheap)

    contest.hold(enough)
    layer.population.learn_from(adapted)
    if par - contest.score.value < limits.dominant_option:
        return Weighing(option, contest, always_on)
    if not (lab.scenario.mirrored or layer.contest.is_over):
        layer.contest.hold()
    needs_thought = not (lab.plan.trains or (contest.course and contest.course.exact))
    return Weighing(option, contest, always_on, _holds_with_thought(layer, contest, option) if needs_thought else True)


def resume_if_overtaken(layer: Layer, weighing: Weighing) -> None:
    """A player found after a costly ban can leave its score rising again, and the budget may not be spent."""
    contest = weighing.contest
    if _is_costly(layer, weighing) and (course := contest.course_now) and not (course.has_peaked or contest.is_over):
        contest.play_out(lambda course: course.has_peaked)
        layer.population.learn_from(contest.population)


def _is_costly(layer: Layer, weighing: Weighing) -> bool:
    cost = layer.par(weighing.option.view)[0].value - weighing.contest.score.value
    return cost >= layer.lab.plan.thresholds.dominant_option


def _holds_with_thought(layer: Layer, contest: Contest, option: Option) -> bool | None:
    """Where nothing is trained, tree search is the second opinion."""
    pair = contest.population.best_pair(contest.view)
    known = option.deprived.bout(*pair, contest.view, tuning.SECOND_LOOK)
    par, bar, seen = layer.par(option.view)[0].value, layer.lab.plan.thresholds.dominant_option, []
    for factor in (1, tuning.CLOSE_CALL_FACTOR):  # its first few fights can doubt a cost by luck alone
        if not (log := both_thinking(option.deprived, pair, contest.view, known, factor)):
            return None
        seen.append(log.bout)
        bout = Bout.joined(seen)
        if par - bout.score + tuning.PREVIEW_LUCK / sqrt(len(bout.outcomes)) > bar:
            return True
    return None
