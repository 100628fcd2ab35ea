"""Compares a game's builds, each with the best loadouts and tactics found for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.bouts import RED
from quintain.envs.engine.core import SIDES
from quintain.envs.scenarios.entries import carried
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.findings.kinds import BUILD
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.search.build_styles import Build, BuildMatches, Style
from quintain.evaluation.stats.equilibrium import maximin
from quintain.evaluation.stats.intervals import EVEN, Figure, Tally
from quintain.evaluation.stats.levelling import Course, escalate

Pairing = tuple[int, int]  # a build and a rival


@dataclass(frozen=True)
class Matchups:
    tier: Mapping[str, Any]  # what all of them share, such as a level
    builds: Sequence[Build]
    usual: Sequence[Style]  # of each build, the one that it plays most
    rivals: Sequence[Build]  # the same builds, or the scenario's opposition
    scores: Sequence[Sequence[Figure]]
    draws: NDArray[np.float64]
    weights: NDArray[np.float64]  # the equilibrium
    fights: int
    settled: set[Pairing]  # where longer searches stopped moving the score


def compare_builds(lab: Lab, tier: Mapping[str, Any]) -> tuple[Matchups, list[Finding]]:
    """Between equal sides builds fight each other. Otherwise each takes red's place."""
    matches, mirrored = BuildMatches(lab), lab.scenario.mirrored
    builds = [Build(name, [Style.of({**lab.scenario.builds[name], **tier})]) for name in lab.plan.builds]
    rivals = builds if mirrored else [Build(SIDES[1], [Style.of(None)])]
    _train(matches, builds, rivals, shared := tier_label(tier))

    fights, size = lab.plan.effort.confirmation_fights // tuning.MATCHUP_DIVISOR, (len(builds), len(rivals))
    pairs = list(combinations(range(size[0]), 2)) if mirrored else [(row, 0) for row in range(size[0])]
    scores, draws = [[EVEN] * size[1] for _ in builds], np.zeros(size)
    courses, settled = _contest_the_best(matches, builds, rivals, fights), set[Pairing]()
    played: defaultdict[Style, float] = defaultdict(float)
    for row, column in pairs:
        bout = matches.bout(meeting := matches.meet(builds[row], rivals[column]), fights)
        scores[row][column], draws[row, column] = Tally.of(bout.outcomes).figure(len(pairs)), bout.share(0)
        if (row, column) in courses:
            course = courses[row, column].ending_with(bout.score)
            scores[row][column] = course.widened(scores[row][column], both_ways=True)
            settled |= {(row, column)} if course.is_level() else set()
        if mirrored:
            scores[column][row], draws[column, row] = scores[row][column].complement, bout.share(0)
        for style, share in [*meeting.own.items(), *meeting.other.items()]:
            played[style] += share
    weights = maximin(np.array([[score.value for score in row] for row in scores]))
    usual = [max(build.styles, key=played.__getitem__) for build in builds]
    matchups = Matchups(tier, builds, usual, rivals, scores, draws, weights, fights, settled)
    return matchups, [replace(each, tier=shared) for each in _dominant(matches, matchups)]


def tier_label(tier: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} {value}" for key, value in tier.items())


def _train(matches: BuildMatches, builds: Sequence[Build], rivals: Sequence[Build], tier: str) -> None:
    """Each build replies to the leaders. The fewer builds there are, the more replies each can afford."""
    lab, replies = matches.lab, max(1, tuning.BUILD_REPLIES_A_ROUND // len(builds)) if rivals is builds else 1
    passes = lab.plan.effort.rounds * replies
    advance = lab.stage(f"Comparing builds{f' at {tier}' * bool(tier)}", passes * len(builds))
    for turn in range(passes):
        leaders = _leaders(matches, builds) if rivals is builds else rivals
        for build in builds:
            others = [each for each in leaders if each is not build]
            matches.adapt(build, others[turn % len(others)])
            advance()


def _contest_the_best(
    matches: BuildMatches, builds: Sequence[Build], rivals: Sequence[Build], fights: int
) -> dict[Pairing, Course]:
    """A short search can miss how a build is best played, so the pairings that a finding would rest on get more."""
    if rivals is builds:
        ranked = _leaders(matches, builds)
        closest = min(ranked[1:], key=lambda rival: matches.meet(ranked[0], rival).rating)
        best = sorted(map(builds.index, {*ranked[: tuning.BUILDS_CONTESTED], closest}))
        pairings = list(combinations(best, 2))
    else:
        ranked = sorted(builds, key=lambda build: -matches.meet(build, rivals[0]).rating)
        pairings = [(builds.index(build), 0) for build in ranked[: tuning.BUILDS_CONTESTED]]
    advance, courses = matches.lab.stage("Playing out the best builds", len(pairings)), {}
    for row, column in pairings:
        courses[row, column] = _play_out(matches, builds[row], rivals[column], fights)
        advance()
    return courses


def _play_out(matches: BuildMatches, build: Build, rival: Build, fights: int) -> Course:
    def score() -> float:
        return matches.bout(matches.meet(build, rival), fights).score

    def reply(size: int) -> float:
        length = min(size, tuning.LONGEST_REPLY)
        for _ in range(size // length):
            order = [(build, rival), (rival, build)]
            for one, other in order if matches.lab.scenario.mirrored else order[:1]:
                matches.adapt(one, other, length)
        return score()

    return escalate(reply, matches.lab.plan.effort.attacks, Course((score(),), tuning.CONTEST_LEVEL), Course.is_level)


def _leaders(matches: BuildMatches, builds: Sequence[Build]) -> list[Build]:
    scores = np.full((len(builds),) * 2, 0.5)
    for (row, one), (column, other) in combinations(enumerate(builds), 2):
        scores[row, column] = matches.meet(one, other).rating
        scores[column, row] = 1 - scores[row, column]
    return [builds[index] for index in np.argsort(-maximin(scores) - scores.mean(axis=1), kind="stable")]


def _dominant(matches: BuildMatches, matchups: Matchups) -> list[Finding]:
    builds, scores, limits = matchups.builds, matchups.scores, matches.lab.plan.thresholds
    top, mirrored = int(matchups.weights.argmax()), matchups.rivals is builds
    others = [index for index in range(len(builds)) if index != top]
    if mirrored:
        leads = [scores[top][other] - EVEN for other in others]
    else:
        leads = [scores[top][0] - scores[other][0] for other in others]
    closest = min(range(len(others)), key=lambda place: leads[place].value)
    rival = builds[others[closest]] if mirrored else matchups.rivals[0]
    kits = [set(carried(matches.scenario_for(each, rival.styles[0]), RED)) for each in matchups.usual]

    def weight(name: str) -> float:
        return float(sum(share for share, kit in zip(matchups.weights, kits, strict=True) if name in kit))

    staples = [name for name in sorted(kits[top] - set.intersection(*kits)) if weight(name) >= limits.dominant_build]
    if matchups.weights[top] >= limits.dominant_build:
        # Against one opposition the best build has all the weight however slight its lead, so it needs the margin.
        subject, sure = builds[top].name, leads[closest].exceeds(0 if mirrored else limits.margin)
        if not mirrored and leads[closest].value < limits.margin:
            return []
    elif staples:
        subject, mixed = staples[0], list(zip(matchups.weights, scores, strict=True))
        lacking = [column for column, kit in enumerate(kits) if subject not in kit]
        floors = [sum(share * row[column].low for share, row in mixed) for column in lacking]
        sure = min(floors) > 0.5 or None
    else:
        return []
    own, other = (next(iter(styles)) for styles in matches.meet(builds[top], rival)[:2])
    arena, figure = matches.lab.on(matches.scenario_for(own, other)), scores[top][others[closest] if mirrored else 0]
    player, opponent = own.tactic(arena.scenario), other.tactic(arena.scenario)
    pair = sorted((top, others[closest]))
    settled = ({(pair[0], pair[1])} if mirrored else {(each, 0) for each in pair}) <= matchups.settled
    finding = Finding(
        BUILD, arena, RED, {"ahead": sure, "played out": settled or None}, None, player, opponent, figure, subject
    )
    finding.probe = Probe(lambda other, fights, seed: other.bout(player, opponent, RED, fights, seed).score - 0.5)
    finding.rests_on = sorted(kits[top]) if subject == builds[top].name else []
    return [finding]


def tiers_to_compare(plan: Plan) -> Iterator[Mapping[str, Any]]:
    """A quick audit compares builds only at the scenario's own level."""
    tiers, own = plan.scenario.game.tiers, plan.scenario.readings[0]
    if plan.builds and tiers and plan.scenario.mirrored and plan.effort.rounds > EFFORTS["quick"].rounds:
        yield from tiers
    elif plan.builds:
        yield {key: own[key] for key in (tiers[0] if tiers else ())}
