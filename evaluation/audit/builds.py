"""Compares a game's builds, each with the best loadout and tactics found for it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena import Bout
from quintain.agents.players import PLAIN, Mixture
from quintain.agents.program import Tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.errors import InputError
from quintain.envs.scenario import Scenario
from quintain.evaluation.audit.findings import BUILD, Finding, Probe
from quintain.evaluation.audit.grammar import learn_grammar
from quintain.evaluation.audit.lab import Lab, likeliest
from quintain.evaluation.audit.options import carried
from quintain.evaluation.audit.search import Search, overall, to_win
from quintain.evaluation.equilibrium import maximin
from quintain.evaluation.statistics import Figure, Tally

PANEL_SIZE = 3
SEARCH_SHARE = 0.4
BETTER_BY = 0.03  # before a build gives up what it has
RED = (0,)


@dataclass(eq=False)
class Build:
    name: str
    unit: dict[str, Any] | None  # None stands for the scenario's own opposition
    tactics: list[Tactic] = field(default_factory=lambda: [PLAIN])  # newest last


@dataclass(frozen=True)
class Matchups:
    tier: Mapping[str, Any]  # what all of them share, such as a level
    builds: Sequence[Build]
    rivals: Sequence[Build]  # the same builds, or the scenario's opposition
    scores: Sequence[Sequence[Figure]]
    draws: NDArray[np.float64]
    weights: NDArray[np.float64]  # the equilibrium
    fights: int


def compare_builds(lab: Lab, tier: Mapping[str, Any]) -> tuple[Matchups, list[Finding]]:
    """Between equal sides builds fight each other. Otherwise each takes red's place."""
    game, effort, mirrored = lab.scenario.game, lab.plan.effort, lab.scenario.mirrored
    builds = [Build(name, {**game.builds[name], **tier}) for name in lab.plan.builds]
    rivals = builds if mirrored else [Build(SIDES[1], None)]
    shared = ", ".join(f"{key} {value}" for key, value in tier.items())
    advance = lab.stage(f"Comparing builds{f' at {shared}' * bool(tier)}", effort.rounds * len(builds) + 1)
    for _ in range(effort.rounds):
        leaders = _leaders(lab, builds) if mirrored else rivals
        for build in builds:
            others = [each for each in leaders if each is not build]
            panel = others[: PANEL_SIZE - 1] + [*lab.generator().permutation(others[PANEL_SIZE - 1 :])][:1]  # type: ignore[arg-type]
            _outfit(lab, build, panel)
            _coach(lab, build, panel)
            advance()

    fights, size = effort.confirmation_fights // 8, (len(builds), len(rivals))
    pairs = list(combinations(range(size[0]), 2)) if mirrored else [(row, 0) for row in range(size[0])]
    scores, draws = [[Figure(0.5, 0.5, 0.5)] * size[1] for _ in builds], np.zeros(size)
    for row, column in pairs:
        bout = _meet(lab, builds[row], rivals[column], fights)
        scores[row][column], draws[row, column] = Tally.of(bout.outcomes).figure(len(pairs)), bout.share(0)
        if mirrored:
            scores[column][row], draws[column, row] = Figure(1, 1, 1) - scores[row][column], bout.share(0)
    advance()
    weights = maximin(np.array([[score.value for score in row] for row in scores]))
    matchups = Matchups(tier, builds, rivals, scores, draws, weights, fights)
    return matchups, _dominant(lab, matchups)


def pitting(scenario: Scenario, red: Build, blue: Build) -> Scenario:
    units = []
    for unit in scenario.to_dict()["units"]:
        build = red if unit["side"] == SIDES[0] else blue
        place = {key: unit[key] for key in ("side", "at", "hidden") if key in unit}
        units.append(unit if build.unit is None or unit.get("captive") else place | build.unit)
    return scenario.changed(units=units)


def _arena(lab: Lab, build: Build, rival: Build) -> Lab:
    return lab.on(pitting(lab.scenario, build, rival))


def _leaders(lab: Lab, builds: Sequence[Build]) -> list[Build]:
    scores = np.full((len(builds),) * 2, 0.5)
    for (row, one), (column, other) in combinations(enumerate(builds), 2):
        bout = _arena(lab, one, other).play([(one.tactics[-1], other.tactics[-1])], RED, 40)[0]
        scores[row, column], scores[column, row] = bout.score, 1 - bout.score
    return [builds[index] for index in np.argsort(-maximin(scores) - scores.mean(axis=1), kind="stable")]


def _outfit(lab: Lab, build: Build, panel: Sequence[Build]) -> None:
    """Tries each of the game's choices in turn, and keeps what does better."""
    seed, fights = lab.fresh_seed(), lab.plan.effort.selection_fights // 2

    def rating(candidate: Build) -> float:
        pairs = [[(own, rival.tactics[-1]) for own in dict.fromkeys([PLAIN, build.tactics[-1]])] for rival in panel]
        bouts = [
            _arena(lab, candidate, rival).play(each, RED, fights, seed)
            for rival, each in zip(panel, pairs, strict=True)
        ]
        return overall([max(map(to_win, row)) for row in bouts])

    best = rating(build)
    for choices in lab.scenario.game.loadouts:
        for choice in choices:
            with suppress(InputError):  # the rules do not allow this build that choice
                if (
                    rated := rating(candidate := Build(build.name, {**(build.unit or {}), **choice}))
                ) > best + BETTER_BY:
                    best, build.unit = rated, candidate.unit


def _coach(lab: Lab, build: Build, panel: Sequence[Build]) -> None:
    arenas = [(_arena(lab, build, rival), rival.tactics[-1]) for rival in panel]

    def judge(tactics: Sequence[Tactic], fights: int) -> list[list[float]]:
        columns = [arena.table(tactics, [foe], RED, fights) for arena, foe in arenas]
        return [[to_win(cell[0]) for cell in row] for row in zip(*columns, strict=True)]

    starts = [*build.tactics, *(rival.tactics[-1] for rival in panel)]
    (found,) = Search(arenas[0][0], learn_grammar(arenas[0][0], RED), judge, SEARCH_SHARE).run(starts)
    build.tactics = [*(each for each in build.tactics if each != found), found]


def _meet(lab: Lab, build: Build, rival: Build, fights: int) -> Bout:
    """Each plays its best mixture of the tactics that either has."""
    swapped = pitting(lab.scenario, rival, build) if rival.unit is not None else None
    arena = lab.on(pitting(lab.scenario, build, rival), swapped)
    table = arena.table(build.tactics, rival.tactics, RED, lab.plan.effort.selection_fights // 2)
    scores = np.array([[to_win(bout) for bout in row] for row in table])
    own, other = maximin(scores).tolist(), maximin(1 - scores.T).tolist()
    pair = Mixture(tuple(build.tactics), tuple(own)), Mixture(tuple(rival.tactics), tuple(other))
    return arena.play([pair], RED, fights)[0]


def _dominant(lab: Lab, matchups: Matchups) -> list[Finding]:
    builds, scores, limits = matchups.builds, matchups.scores, lab.plan.thresholds
    top, mirrored = int(matchups.weights.argmax()), matchups.rivals is builds
    others = [index for index in range(len(builds)) if index != top]
    if mirrored:
        leads = [scores[top][other] - Figure(0.5, 0.5, 0.5) for other in others]
    else:
        leads = [scores[top][0] - scores[other][0] for other in others]
    closest = min(range(len(others)), key=lambda place: leads[place].value)
    rival = builds[others[closest]] if mirrored else matchups.rivals[0]
    kits = [set(carried(pitting(lab.scenario, each, rival), RED)) for each in builds]

    def weight(name: str) -> float:
        return float(sum(share for share, kit in zip(matchups.weights, kits, strict=True) if name in kit))

    if matchups.weights[top] >= limits.dominant_build:
        # Against one opposition the best build has all the weight however slight its lead, so it needs the margin.
        subject, sure = builds[top].name, leads[closest].exceeds(0 if mirrored else limits.margin)
        if not mirrored and leads[closest].value < limits.margin:
            return []
    elif staples := [
        n for n in sorted(kits[top]) if weight(n) >= limits.dominant_build and not all(n in k for k in kits)
    ]:
        subject = staples[0]
        lacking = [column for column, kit in enumerate(kits) if subject not in kit]
        floors = [
            sum(share * row[column].low for share, row in zip(matchups.weights, scores, strict=True))
            for column in lacking
        ]
        sure = min(floors) > 0.5 or None
    else:
        return []
    arena, figure = _arena(lab, builds[top], rival), scores[top][others[closest] if mirrored else 0]
    player, opponent = likeliest(builds[top].tactics[-1]), rival.tactics[-1]
    finding = Finding(BUILD, arena, RED, {"ahead": sure}, None, player, opponent, figure, subject)
    finding.probe = Probe(
        lambda other, fights, seed: other.play([(player, opponent)], RED, fights, seed)[0].score - 0.5
    )
    finding.rests_on = sorted(kits[top]) if subject == builds[top].name else []
    return [finding]
