"""The findings that a tactic's trial can show: that it is dominant, forces draws, or proves the game shallow."""

from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.findings.kinds import DOMINANT, SHALLOW, STALEMATE, VERDICTS, Checks
from quintain.evaluation.audit.findings.trials import Judge, Trial, strength
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import special_verbs


def find_in_trials(judge: Judge) -> list[Finding]:
    def uses(finding: Finding) -> frozenset[int]:
        assert isinstance(finding.player, Tactic)
        return special_verbs(judge.lab.scenario, finding.player)

    found = [finding for trial in judge.trials for finding in findings_of(judge, trial)]
    found.sort(key=lambda each: (VERDICTS.index(each.verdict), len(uses(each)), -_merit(each)))
    kept: list[Finding] = []
    for finding in found:
        # One that only adds actions to a finding of the same kind is that finding again.
        if not any(other.kind == finding.kind and uses(other) <= uses(finding) for other in kept):
            kept.append(finding)
    return kept


def findings_of(judge: Judge, trial: Trial) -> list[Finding]:
    if not isinstance(tactic := trial.entrant, Tactic):
        return []
    lab, view, limits, checks = judge.lab, trial.sides, judge.lab.plan.thresholds, judge.degeneracy(trial)
    counter = trial.quick_counter

    def edge(other: Lab, fights: int, seed: int) -> float:
        own, plain = other.play([(tactic, PLAIN), (PLAIN, PLAIN)], view, fights, seed)
        return own.score - plain.score

    def drawn(other: Lab, fights: int, seed: int) -> float:
        return other.bout(tactic, counter, view, fights, seed).share(0)

    found, draws = [], judge.share(trial.against_counter, 0)
    draws = trial.course.widened(draws) if trial.course and not trial.course.exact else draws
    if (stalls := draws.exceeds(limits.stalemate)) is not False:
        probe = Probe(drawn, limits.stalemate)
        unbroken = judge.share(trial.most_lost or trial.against_counter, -1).complement.exceeds(limits.stalemate)
        stalling: Checks = {"draws": stalls, "unbroken": unbroken, "attacked": trial.withstood}
        if unbroken is not False and not trial.is_evaded:
            found.append(Finding(STALEMATE, lab, view, stalling, trial, tactic, counter, draws, probe=probe))
    gain, tested = trial.against_plain.score - judge.control.against_plain.score, trial.met_strong_play or None
    gains = gain > limits.margin
    if special_verbs(lab.scenario, tactic):
        own_edge = judge.edge_over_basics(trial)
        if checks["winning"] is not False and gains and own_edge.value > limits.margin:
            checks["special"] = own_edge.exceeds(limits.margin)
            checks |= {"met strong play": tested} if gain < limits.dominant_option else {}  # thought may gain as much
            found.append(Finding(DOMINANT, lab, view, checks, trial, tactic, probe=Probe(edge)))
    elif (
        checks["sufficient"] is not False
        and not stalls
        and judge.par.value > limits.lopsided  # where the best play loses too, anything is as good
        and gain >= 0
    ):
        enough: Checks = {name: checks[name] for name in ("sufficient", "attacked")}
        enough["met strong play"] = tested
        found.append(Finding(SHALLOW, lab, view, enough, trial, tactic, probe=Probe(edge) if gains else None))
    return found


def _merit(finding: Finding) -> float:
    assert finding.trial and isinstance(finding.player, Tactic)
    return strength(finding.trial) if finding.kind == DOMINANT else -len(finding.player)
