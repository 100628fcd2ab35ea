"""Finds an option that a side cannot do without, even after both sides adapt."""

from collections.abc import Collection

from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.findings.blame import blamed
from quintain.evaluation.audit.findings.finding import Ban, Finding, Probe
from quintain.evaluation.audit.findings.kinds import OPTION, Checks
from quintain.evaluation.audit.findings.layer import Layer, Weighing
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.findings.trials import Trial, strength
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.table import is_slow


def ban_of(layer: Layer, weighing: Weighing) -> Ban:
    """As the table stands now."""
    contest, par = weighing.contest, layer.par(weighing.option.view)[0]
    if (par - contest.score).exceeds(layer.lab.plan.thresholds.dominant_option) is None:
        contest.bout(closely=True)
    course = contest.course_now
    assert course
    kept = layer.par_course(weighing.option.view)
    settled = course.has_peaked and bool(kept and kept.complement.has_peaked)
    return Ban(weighing.option.name, par, contest.score, course, settled, not course.exact and _is_unpractised(contest))


def _is_unpractised(contest: Contest) -> bool:
    """A game's own policy learnt with every option, so its habits favour the party that keeps them all."""
    lab, pair = contest.population.lab, contest.population.best_pair(contest.view)
    return lab.scenario.has_party and not lab.plan.trains and is_slow(*pair)


def find_dominant_option(layer: Layer, weighing: Weighing, ban: Ban) -> Finding | None:
    lab, option, bar = layer.lab, weighing.option, layer.lab.plan.thresholds.dominant_option
    at_rest = ban.settled and ban.course.is_level()
    still_moving = len(ban.course.scores) == lab.plan.effort.attacks and not at_rest
    if ((ban.kept - ban.lost).high if still_moving else ban.cost.value) < bar:
        return None
    view, pair = option.view, weighing.contest.population.best_pair(option.view[:1])
    usual = layer.population.best_pair(view)

    def cost(other: Lab, fights: int, seed: int) -> float:
        without = other.depriving(option.name, view).bout(*pair, view[:1], fights, seed)
        return other.bout(*usual, view, fights, seed).score - without.score

    checks: Checks = {"costly after practice" if ban.unpractised else "costly": ban.cost.exceeds(bar)}
    checks |= {"adapted": ban.settled or None, "with thought": weighing.holds_with_thought}
    trial, blame = _teller(layer, option)
    found = Finding(OPTION, lab, view, checks, trial, trial.entrant if trial else usual[0], PLAIN, ban.cost)
    partners = _partners(layer, option, blame, ban.cost.value)
    found.blame = {option.name: ban.cost.value} | {name: loss for name, loss in blame.items() if name in partners}
    found.subject, found.always_on, found.probe, found.ban = option.name, weighing.always_on, Probe(cost), ban
    found.pairs = usual, pair
    return found


def _partners(layer: Layer, option: Option, suspects: Collection[str], cost: float) -> list[str]:
    """A tactic can need more than the best play does, so only what that would miss too shares the blame."""
    lab, view, pair = layer.lab, option.view, layer.population.best_pair(option.view)
    fights, least = 2 * lab.plan.effort.selection_fights, tuning.BLAMED_SHARE * cost

    def is_missed(other: Option) -> bool:
        usual = layer.population.table.record(view, *pair, fights).score
        return usual - other.deprived.bout(*pair, view[:1], fights).score >= least

    return [each.name for each in layer.options[view] if each != option and each.name in suspects and is_missed(each)]


def _teller(layer: Layer, option: Option) -> tuple[Trial | None, dict[str, float]]:
    """The best short tactic that rests on the option. With none, the best play shows it."""
    for trial in sorted(layer.judges[option.view].trials, key=strength, reverse=True):
        if isinstance(trial.entrant, Tactic) and option.lines:
            blame = blamed(layer.stakes(trial.entrant, option.view), layer.lab.plan.thresholds.margin)
            if option.name in blame:
                return trial, blame
    return None, {}
