"""Chooses a layer's contestants, attacks those that are suspected, and reads the verdicts from what is then known."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.detectors.bans import resume_if_overtaken
from quintain.evaluation.audit.detectors.dominant_option import ban_of, find_dominant_option
from quintain.evaluation.audit.detectors.tactics import find_in_trials, findings_of
from quintain.evaluation.audit.findings.blame import blamed
from quintain.evaluation.audit.findings.finding import Finding, in_steady_order
from quintain.evaluation.audit.findings.kinds import CONFIRMED, COUNTERABLE, DOMINANT, OPTION, SHALLOW, STALEMATE
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.trials import Judge, Trial, run_trial, strength
from quintain.evaluation.audit.search.evolution import Search, against, to_draw, to_win
from quintain.evaluation.audit.search.grammar import basic_verbs
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.table import is_slow


def baseline_tactics(population: Population, view: Sides) -> list[Tactic]:
    """The best tactic of basic actions alone, and the best at forcing draws."""
    lab, grammar, panel = population.lab, population.grammars[view], population.panel(view)
    share, starts = tuning.BASELINE_BUDGET * population.share, population.starts(view)
    basic = Search(lab, grammar.only(basic_verbs(lab.scenario)), against(lab, panel, view), share).run(starts)
    staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run(starts)
    if lab.bout(staller[0], PLAIN, view, lab.plan.effort.selection_fights).share(0) > tuning.STALLING_DRAWS:
        panel += population.search(opposite(view), staller, share=tuning.BASELINE_BUDGET)
        starts = [*population.starts(view), *staller]
        staller = Search(lab, grammar, against(lab, panel, view, to_draw), share).run(starts)
    population.add(view, [*basic, *staller])
    return [*basic, *staller]


def finalists(layer: Layer, view: Sides) -> list[Tactic]:
    """The leading tactics that use special actions, each rid of any that it does as well without."""
    population = layer.population
    found = [_stripped(layer, tactic, view) for tactic in population.leaders(view, layer.lab.plan.effort.finalists)]
    population.add(view, found)
    population.add(opposite(view), found if layer.lab.scenario.same_aims else [])  # the other side can copy it
    return list(dict.fromkeys(found))


def _stripped(layer: Layer, tactic: Tactic, view: Sides) -> Tactic:
    idle = [stake for stake in layer.stakes(tactic, view, named=True).values() if stake.loss < tuning.IDLE_STAKE]
    without = min(idle, key=lambda each: each.loss).without if idle else tactic
    return tactic if without == tactic else _stripped(layer, without, view)


def judge_of(layer: Layer, view: Sides) -> Judge:
    """Whoever is still suspected after an attack is measured closely, and so is the best play."""
    sieges = [each for each in layer.sieges.values() if each.view == view]

    def judge(close: Sequence[Siege]) -> Judge:
        return Judge(layer.lab, [run_trial(each, closely=each in close) for each in sieges], *layer.par(view))

    rough = judge([])
    close = [each for each in sieges if each.course and _is_suspect(rough, each)]
    if close and layer.contest.course:
        layer.contest.bout(closely=True)
    nearer = judge(close)
    doubtful = [
        siege
        for siege, trial in zip(sieges, nearer.trials, strict=True)
        if siege in close and trial.withstood and trial.counter == trial.quick_counter and nearer.is_close_call(trial)
    ]
    for siege in doubtful:
        siege.worst(tuning.CLOSE_CALL_FACTOR * layer.lab.plan.effort.confirmation_fights)
    return judge(close) if doubtful else nearer


def _is_suspect(judge: Judge, siege: Siege) -> bool:
    (trial,) = (each for each in judge.trials if each.entrant == siege.entrant)
    return any(each.verdict != COUNTERABLE for each in findings_of(judge, trial))


def attack_suspects(layer: Layer, view: Sides, on_attack: Callable[[], None] = lambda: None) -> None:
    """Until none is left. What answers one may answer the next, so the table is read again each time."""
    while True:
        judge = judge_of(layer, view)
        found = [each for each in find_in_trials(judge) if each.verdict != COUNTERABLE]
        waiting = [siege for each in found if _needs_attack(judge, each, siege := layer.enter(each.player, view))]
        dominant = [each.trial for each in found if each.trial and each.kind == DOMINANT]
        narrow = [each for each in dominant if judge.edge_over_basics(each).value < tuning.NARROW_EDGE]
        if dominant and (basic := layer.population.best_basic(view), view) not in layer.sieges:
            layer.enter(basic, view)  # if it does as well as a suspect, it clears that
        elif narrow and layer.basic_searches[view] < layer.lab.plan.effort.rounds:
            _rival_with_basics(layer, judge, narrow[0])
        elif waiting:
            waiting[0].lay(lambda siege=waiting[0]: not _is_suspect(judge_of(layer, view), siege))  # type: ignore[misc]
        elif any(each.kind != STALEMATE for each in found) and not (layer.par(view)[1] or layer.contest.is_over):
            layer.contest.hold()
        else:
            return
        on_attack()


def _needs_attack(judge: Judge, finding: Finding, siege: Siege) -> bool:
    """Gains that are small enough to stop at still widen an interval. If only that leaves a doubt, it goes on."""
    if not siege.is_over:
        return True
    trial = finding.trial
    if siege.is_spent or finding.verdict == CONFIRMED or not (trial and trial.course and trial.course.fall > 0):
        return False
    level = replace(trial.course, scores=trial.course.scores[-1:] * len(trial.course.scores))
    hoped = findings_of(judge, replace(trial.with_more_fights, course=level))
    return any((each.kind, each.verdict) == (finding.kind, CONFIRMED) for each in hoped)


def _rival_with_basics(layer: Layer, judge: Judge, suspect: Trial) -> None:
    """Looks harder each time for a tactic that does as well with no special action, which would clear the suspect."""
    population, lab, view = layer.population, layer.lab, suspect.sides
    layer.basic_searches[view] += 1
    best, grammar = max(judge.basics, key=strength), population.grammars[view].only(basic_verbs(lab.scenario))
    assert isinstance(best.entrant, Tactic) and isinstance(suspect.entrant, Tactic)
    counters = [each.quick_counter for each in (best, suspect, *judge.basics[::-1]) if not is_slow(each.quick_counter)]
    panel = list(dict.fromkeys([PLAIN, *counters]))[: 1 + tuning.PANEL_SIZE]
    search = Search(lab, grammar, against(lab, panel, view), layer.basic_searches[view] * population.share)
    (found,) = search.run(population.starts(view), near=[best.entrant, grammar.passing_instead(suspect.entrant)])
    population.add(view, [found])
    layer.enter(found, view)


def _attack_evader(layer: Layer, view: Sides) -> None:
    """A counter that only escapes with a draw is the one to suspect of a stalemate, unless another is suspected."""
    counters = [each.quick_counter for each in judge_of(layer, opposite(view)).trials if each.is_evaded]
    evaders = [each for each in counters if isinstance(each, Tactic) and (each, view) not in layer.sieges]
    if evaders and all(each.kind != STALEMATE for each in find_in_trials(judge_of(layer, view))):
        layer.enter(min(evaders, key=len), view)
        attack_suspects(layer, view)


def read_verdicts(layer: Layer) -> None:
    """Replaces every finding that rests on the table, which may have grown."""
    for weighing in layer.weighings:
        resume_if_overtaken(layer, weighing)
    for view in layer.lab.views:
        attack_suspects(layer, view)
    for view in layer.lab.views:
        _attack_evader(layer, view)
    layer.judges = {view: judge_of(layer, view) for view in layer.lab.views}
    found = [each for judge in layer.judges.values() for each in find_in_trials(judge) if _assign_blame(layer, each)]
    margin = layer.lab.plan.thresholds.margin
    found = in_steady_order(found, lambda finding: _gain(layer.judges[finding.sides], finding), margin)
    bans = {weighing: ban_of(layer, weighing) for weighing in layer.weighings}
    for finding in found:
        about = (
            ban for each, ban in bans.items() if (ban.option, each.option.view) == (finding.subject, finding.sides)
        )
        finding.ban = next(about, None)
    options = [*filter(None, (find_dominant_option(layer, *each) for each in bans.items()))]
    found += in_steady_order(options, lambda finding: finding.blame[finding.subject], margin)
    for finding in found:
        finding.layer = layer.number
    layer.findings = found + [
        each for each in layer.findings if each.kind not in (DOMINANT, OPTION, STALEMATE, SHALLOW)
    ]


def _assign_blame(layer: Layer, finding: Finding) -> bool:
    """False for a tactic that is said to win by special actions, none of which it needs."""
    tactic, margin = finding.player, layer.lab.plan.thresholds.margin
    if finding.kind in (DOMINANT, STALEMATE) and isinstance(tactic, Tactic):
        finding.blame = blamed(
            layer.stakes(tactic, finding.sides, to_win if finding.kind == DOMINANT else to_draw), margin
        )
        finding.subject = next(iter(finding.blame), "")
    return finding.kind != DOMINANT or bool(finding.blame)


def _gain(judge: Judge, finding: Finding) -> float:
    """Over `plain`: the mean of what it gains against `plain` and at its worst."""
    assert finding.trial
    return (strength(finding.trial) - strength(judge.control)) / 2
