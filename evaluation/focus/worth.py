"""What the subject is worth in one arena, as a quick estimate and once both sides have adapted, and the verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import hypot
from statistics import fmean

import numpy as np

from quintain.agents.arena.bouts import Bout, opposite, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM, Mixture, Player
from quintain.agents.tactics.tactic import BEST_ATTACK_LINE, MOST_DICE, Line, Tactic
from quintain.agents.tactics.targets import passing_line, targets_of
from quintain.agents.tactics.text import read_usable, write_tactic
from quintain.envs.engine.core import Aim
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import carried
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.replies import seek_tactics
from quintain.evaluation.audit.findings.options import only_handles
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import to_win
from quintain.evaluation.audit.search.grammar import named_by, special_verbs
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.tuning import Thresholds
from quintain.evaluation.focus.arenas import BUILD, UNIT, Arena
from quintain.evaluation.focus.pools import Meeting, Pair, Pool, pool_of, recast
from quintain.evaluation.focus.usage import usage
from quintain.evaluation.stats.intervals import Figure, Tally, paired_gap
from quintain.evaluation.stats.levelling import Course, escalate

TOO_STRONG, WORTHLESS, FINE, UNKNOWN = "too strong", "never worth taking", "no problem found", "inconclusive"


@dataclass(frozen=True)
class Estimate:
    arena: Arena
    score: float
    worth: float
    came_up: bool  # it changed a fight
    tactic: Tactic


@dataclass(frozen=True)
class Measurement:
    arena: Arena
    own: Mixture
    foe: Mixture
    having: Bout
    lacking: Bout
    worth: Figure
    came_up: bool

    def is_close(self, lopsided: float) -> bool:
        """Where one side wins either way, nothing is worth anything."""
        return self.having.score > lopsided and self.lacking.score < 1 - lopsided


def ways_to_use(scenario: Scenario, name: str) -> list[Line]:
    lines: list[Line] = []
    for verb in scenario.game.verbs:
        ways = [line for line in targets_of(scenario, verb).values() if name in named_by(scenario, line)]
        if verb.about.aim == Aim.THING and verb.label != name and only_handles(scenario.game, verb.about):
            continue  # to drop or stow an item is not to use it
        amounts = (MOST_DICE, 1) if verb.about.dice else (0,)
        lines += [line._replace(dice=dice) for line in ways[: tuning.FOCUS_TARGETS] for dice in amounts]
    return lines[: tuning.FOCUS_LINES]


def _eager(scenario: Scenario, name: str) -> list[Tactic]:
    """Plain play with the subject put first or after attacking, and with dice kept back for a reaction."""
    lines, attack, stop = ways_to_use(scenario, name), BEST_ATTACK_LINE, passing_line(scenario)
    return [PLAIN, *(Tactic(each) for line in lines for each in [(line,), (attack, line), (line, attack, stop)])]


def estimate_worth(lab: Lab, arena: Arena, name: str) -> Estimate:
    view, tactics = (arena.side,), _eager(arena.having, name)
    fights = lab.plan.effort.selection_fights // tuning.ESTIMATE_DIVISOR
    pairs = [(tactic, PLAIN) for tactic in tactics]
    bouts = lab.on(arena.having).play([*pairs, (RANDOM, PLAIN)], view, fights, 0)
    again = [(read_usable(arena.lacking, write_tactic(arena.having, each)), PLAIN) for each in tactics]
    usual = lab.on(arena.lacking).play([*again, (RANDOM, PLAIN)], view, fights, 0)
    best = int(np.argmax([to_win(bout) for bout in bouts[:-1]]))
    came_up = any(not np.array_equal(one.results, other.results) for one, other in zip(bouts, usual, strict=True))
    worth = bouts[best].score - max(each.score for each in usual[:-1])
    return Estimate(arena, bouts[best].score, worth, came_up, tactics[best])


def measure_worth(lab: Lab, seen: Estimate, name: str) -> Measurement:
    """Both sides search with the subject and without, and all that they find meets in both, until the gap levels."""
    arena, effort = seen.arena, lab.plan.effort
    view, labs = (arena.side,), [lab.on(arena.having), lab.on(arena.lacking)]
    having = Population(labs[0], share=tuning.FOCUS_BUDGET)
    for each in having.lab.views:
        having.survey(each)
        having.add(each, [seen.tactic] * (arena.side in each))
    having.explore(max(1, effort.rounds - 1))
    lacking = Population(labs[1], having, tuning.FOCUS_BUDGET)
    seed, fresh, found = lab.fresh_seed(), lab.fresh_seed(), list[Sequence[Pair]]()
    meetings, extras = [Meeting(each, view, seed) for each in labs], [seen.tactic]

    def pools() -> tuple[Pool, Pool]:
        own, other = (pool_of([having, lacking], each) for each in (view, opposite(view)))
        own += [tuple(write_tactic(arena.having, each)) for each in extras]
        return (own + other, own + other) if arena.lacking.mirrored else (own, other)  # a twin can copy any tactic

    def reply(size: int) -> float:
        for population in (having, lacking):
            for each in population.lab.views:
                seek_tactics(population, population.mixture(opposite(each)), each, size)
        extras.extend(recast(labs[0], view, meetings[0].equilibrium(*pools()), name, ways_to_use(arena.having, name)))
        own, other = pools()
        found.append([each.equilibrium(own, other) for each in meetings])
        return _gap(labs, seen, found[-1], effort.secondary_fights, fresh).worth.value

    course = escalate(reply, effort.attacks, Course((), tuning.CONTEST_LEVEL), Course.is_level)
    measured, limits = _gap(labs, seen, found[-1], effort.secondary_fights, fresh), lab.plan.thresholds
    if any(measured.worth.exceeds(bar) is None for bar in (limits.margin, limits.too_strong, limits.overwhelming)):
        measured = _gap(labs, seen, found[-1], tuning.DOUBT_FACTOR * effort.secondary_fights, lab.fresh_seed())
    worth = course.widened(measured.worth, both_ways=True, least=-1)
    return replace(measured, worth=worth, came_up=seen.came_up or worth.low > 0 or _is_used(arena, name, seed))


def _gap(labs: Sequence[Lab], seen: Estimate, players: Sequence[Pair], fights: int, seed: int) -> Measurement:
    """`labs` and `players` are with the subject and without. Best play that has no use for it loses nothing."""
    view = (seen.arena.side,)
    kept = labs[0].bout(*players[0], view, fights, seed)
    lost = kept if _is_idle(seen.arena, players[0], seed) else labs[1].bout(*players[1], view, fights, seed)
    worth = paired_gap(kept.outcomes, lost.outcomes, tuning.FOCUS_COMPARISONS)
    return Measurement(seen.arena, *players[0], kept, lost, worth, seen.came_up)


def _is_idle(arena: Arena, pair: Pair, seed: int) -> bool:
    """Their fights go the same without it. A lab deals dice to each decision, so there even declining it would show."""

    def same(mixture: Mixture) -> Mixture:
        texts = [write_tactic(arena.having, each) for each in mixture.players if isinstance(each, Tactic)]
        return Mixture(tuple(read_usable(arena.lacking, lines) for lines in texts), mixture.weights)

    view, fights = (arena.side,), range(tuning.IDLE_FIGHTS)
    kept = play_bout(arena.having, *pair, view, fights, seed)
    lost = play_bout(arena.lacking, same(pair[0]), same(pair[1]), view, fights, seed)
    return np.array_equal(kept.results, lost.results)


def _is_used(arena: Arena, name: str, seed: int) -> bool:
    """Something can be used and yet change no fight."""
    eager: tuple[Player, ...] = (*_eager(arena.having, name), RANDOM)
    mixture = Mixture(eager, (1.0,) * len(eager))
    return bool(usage(arena, mixture, Mixture.of(PLAIN), name, seed, tuning.SECOND_LOOK)["per_fight"])


def partner(lab: Lab, measurement: Measurement, name: str) -> tuple[str, float] | None:
    """The user's other option without which the subject gains least, and what it gains then. Nobody adapts."""
    arena, fights = measurement.arena, lab.plan.effort.rough_fights
    scenario, view, seed = arena.having, (arena.side,), lab.fresh_seed()
    tactic = measurement.own.players[0]
    assert isinstance(tactic, Tactic)
    named = [named_by(scenario, line)[0] for line in tactic if line.verb in special_verbs(scenario, tactic)]

    def gain(other: str | None) -> float:
        both = (each.banning(other) if other else each for each in (scenario, arena.lacking))
        kept, lost = (lab.on(each).bout(measurement.own, measurement.foe, view, fights, seed) for each in both)
        return kept.score - lost.score if kept.share(0) < tuning.HARMLESS_DRAWS else np.inf

    if arena.having.lists != arena.lacking.lists:
        return None
    usual, gains = gain(None), {}
    for other in [each for each in dict.fromkeys([*named, *carried(scenario, view)]) if each != name]:
        with suppress(InputError):
            gains[other] = usual - gain(other)
    best = max(gains, key=gains.__getitem__, default=None)
    return (best, gains[best]) if best and gains[best] >= lab.plan.thresholds.margin else None


def best_career(measurements: Sequence[Measurement]) -> tuple[str, Figure]:
    """The user who gains most, averaged over its tiers and foes. A designer's own party counts as a user."""
    careers: dict[str, list[Figure]] = {}
    for each in [each for each in measurements if each.arena.ordinary or each.arena.is_own_party] or measurements:
        careers.setdefault(each.arena.user, []).append(each.worth)
    user = max(careers, key=lambda name: fmean(worth.value for worth in careers[name]))
    mean = fmean(worth.value for worth in careers[user])
    below, above = zip(*((each.value - each.low, each.high - each.value) for each in careers[user]), strict=True)
    return user, Figure(mean, mean - hypot(*below) / len(below), mean + hypot(*above) / len(above))


def verdict_of(measurements: Sequence[Measurement], kind: str, limits: Thresholds) -> str:
    """A whole interval must be past a threshold. Draws say nothing of what a thing is worth."""
    if not any(each.came_up for each in measurements):
        return UNKNOWN
    worths = [each.worth for each in measurements]
    if kind == UNIT:  # a monster is meant to outclass some levels
        scores = [Tally.of(each.having.outcomes).figure(tuning.FOCUS_COMPARISONS) for each in measurements]
        answers = [each.exceeds(0.5 + limits.too_strong) for each in scores] + [
            each.exceeds(limits.margin) for each in worths
        ]
        strong = False if False in answers else None if None in answers else True
    else:
        answers = [
            best_career(measurements)[1].exceeds(limits.too_strong),
            *(each.exceeds(limits.overwhelming) for each in worths),
        ]
        strong = True if True in answers else None if None in answers else False
    if strong is not False:
        return TOO_STRONG if strong else UNKNOWN
    if kind == BUILD:  # it meets a strong rival, so to draw level is to do well
        return WORTHLESS if max(each.high for each in worths) < -limits.too_strong else FINE
    if not all(each.value < limits.dead_option and each.high < limits.margin for each in worths):
        return FINE
    return WORTHLESS if any(each.having.share(0) < tuning.STANDOFF_DRAWS for each in measurements) else UNKNOWN
