"""Learns from real play which actions, targets and facts are worth a search's while."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.tactics import tactic as tactics
from quintain.agents.tactics.facts import facts_of
from quintain.agents.tactics.roles import roles_of, units_of
from quintain.agents.tactics.tactic import MEASURES, Condition, Heading, Line, Measure, Pick, Place, Tactic, Test
from quintain.agents.tactics.targets import passing_line, targets_of
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import Aim
from quintain.envs.fights.observations import FEATURES, ObservationKind
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import Grammar, basic_verbs
from quintain.evaluation.audit.search.sampling import Sample, sample

Things = Mapping[int, set[int]]  # for each pick that needs one, those that could matter here


def learn_grammar(lab: Lab, sides: Sides) -> Grammar:
    """Some actions are legal only after others, which random play seldom strings together. Tactics probe for those."""
    scenario, chance = lab.scenario, Random(lab.fresh_seed())
    samples = [sample(lab, sides, [RANDOM, PLAIN], [RANDOM, PLAIN], tuning.GRAMMAR_POSITIONS)]
    legal = samples[0].legal
    known, actions = 0, _ways_by_verb(scenario, sides, legal)
    for _ in range(tuning.MOST_PROBINGS):
        if len(actions) == known or len(usable := [ways for ways in actions if ways]) < tuning.LEAST_PROBED_ACTIONS:
            break
        length = min(tuning.PROBE_LINES, len(usable))
        probes = [Tactic(map(chance.choice, chance.sample(usable, length))) for _ in range(tuning.PROBES)]
        samples.append(sample(lab, sides, probes, [PLAIN], tuning.PROBING_POSITIONS))
        legal = legal | samples[-1].legal
        known, actions = len(actions), _ways_by_verb(scenario, sides, legal)
    facts = zip(facts_of(scenario.game), np.concatenate([each.facts for each in samples]).T, strict=True)
    conditions = [_tests(scenario, fact, values) for fact, values in facts if len(set(values)) > 1]
    actions, things = list(filter(None, actions)), _things(scenario, sides, samples)
    aims = {ways[0].verb: _finer_ways(scenario, sides, ways[0].verb, things) for ways in actions}
    limit, stop = lab.plan.thresholds.simple_lines, passing_line(scenario)
    roles, hunts = _roles(scenario, sides), _hunts(scenario, aims)
    return Grammar([[tactics.BEST_ATTACK_LINE], *actions], conditions, limit, stop, roles, aims, hunts)


def _hunts(scenario: Scenario, aims: Mapping[int, Sequence[Sequence[Line]]]) -> list[list[Line]]:
    groups: dict[tuple[int, int], list[Line]] = {}
    for verb in sorted(basic_verbs(scenario) & aims.keys()):
        for line in (line for ways in aims[verb] for line in ways):
            if line.pick in (Pick.NAMED_FOE, Pick.SAME_FOE) and line.heading != Heading.AWAY:
                groups.setdefault((line.pick, line.thing), []).append(line)
    return list(groups.values())


def _party_sizes(scenario: Scenario, sides: Sides) -> tuple[int, int]:
    """Of the side, and of its foes."""
    own = units_of(scenario, sides[0]).bit_count()
    return own, len(scenario.members) - own


def _ways_by_verb(scenario: Scenario, sides: Sides, legal: Longs) -> list[list[Line]]:
    return [_ways(scenario, sides, verb, each) for verb, each in enumerate(legal) if each.any()]


def _ways(scenario: Scenario, sides: Sides, verb: int, legal: Longs) -> list[Line]:
    """Where there is one foe or no ally, the ways of choosing among them are all the same, and only one is kept."""
    action, (own, foes) = scenario.game.verbs.at(verb).about, _party_sizes(scenario, sides)
    picks = {Pick.NEAREST_FOE, Pick.SELF, Pick.NAMED}
    picks |= {Pick.WEAKEST_FOE, Pick.STRONGEST_FOE} if foes > 1 else set()
    picks |= {Pick.NEAREST_ALLY, Pick.WEAKEST_ALLY} if own > 1 else set()
    picks |= {Pick.ANY} if action.aim == Aim.NONE else {Pick.GOAL} if action.aim == Aim.DIRECTION else set()
    targets = [
        line
        for line in targets_of(scenario, verb).values()
        if line.pick in picks
        and (line.pick != Pick.NAMED or legal[:, line.thing].any())
        and (line.pick != Pick.GOAL or line.heading == Heading.TOWARD)
    ]
    if action.stands_in:  # each thing has a cost of its own
        costs = {line: np.flatnonzero(legal[:, line.thing]).tolist() for line in targets}
        return [line._replace(dice=count) for line, each in costs.items() for count in [*each[:-1], tactics.MOST_DICE]]
    dice = np.flatnonzero(legal.any(axis=1)).tolist()
    dice += [tactics.MOST_DICE] if action.dice else []
    return [line._replace(dice=count) for line in targets for count in dice]


def _finer_ways(scenario: Scenario, sides: Sides, verb: int, things: Things) -> list[list[Line]]:
    """For each pick, so that the many traits do not crowd out the others."""
    own, foes = _party_sizes(scenario, sides)
    bare = {Pick.RANDOM_FOE, *[Pick.SAME_FOE] * (own > 1)} if foes > 1 else set()
    groups: dict[int, list[Line]] = {}
    for line in dict.fromkeys(targets_of(scenario, verb).values()):
        if line.heading != Heading.AROUND and (line.pick in bare or line.thing in things.get(line.pick, ())):
            groups.setdefault(line.pick, []).append(line)
    return list(groups.values())


def _roles(scenario: Scenario, sides: Sides) -> list[int]:
    """Units with the same sheet, or each on its own in a few who are all alike. Equal sides share their roles."""
    alike: dict[str, list[list[int]]] = {}
    for unit, reading in enumerate(scenario.readings):
        alike.setdefault(repr(reading), [[], []])[scenario.members[unit].side].append(unit)
    groups = [[units[side] for side in sides] for units in alike.values() if units[sides[0]]]
    if len(groups) == 1 and len(groups[0][0]) <= tuning.MOST_TWINS_TOLD_APART:
        groups = [[list(twins)] for twins in zip(*groups[0], strict=False)]
    roles = [sum(1 << unit for units in group for unit in units) for group in groups]
    playing = sum(units_of(scenario, side) for side in sides)
    named = {units & playing: units for units in reversed([*roles_of(scenario).values()])}
    return [named.get(units, units) for units in roles] if len(roles) > 1 else []


def _things(scenario: Scenario, sides: Sides, samples: Sequence[Sample]) -> Things:
    own, foes = _party_sizes(scenario, sides)
    tiles = list(scenario.game.tiles.values())
    spaces = Counter("".join(scenario.rows))
    used = sorted((tile for tile in tiles if spaces[tile.symbol]), key=lambda tile: -spaces[tile.symbol])
    ground = next((tile for tile in used if not tile.solid), None)
    features = {tiles.index(tile) for tile in used if tile is not ground}
    places = {Place.DOORWAY, Place.SHELTER} if any(tile.solid for tile in used) else set()
    things: dict[int, set[int]] = {
        Pick.PLACE: {*places, *[Place.COVER] * any(tile.cover for tile in used), *[Place.FLANK] * (own > 1)},
        Pick.FOE_AGAINST: features,
        Pick.OPPOSITE: features,
        Pick.TERRAIN: {tiles.index(tile) for tile in used} if sum(not tile.solid for tile in used) > 1 else set(),
        Pick.NAMED_ALLY: set(_roles(scenario, sides)),
        Pick.NAMED_FOE: set(_roles(scenario, tuple(1 - side for side in sides))),
    }
    rows, seeing = scenario.setup.rows, ObservationKind(scenario, FEATURES)
    positions = [each for one in samples for each in one.positions()] if rows.figure and max(own, foes) > 1 else []
    if positions:
        seen = np.array([each.observe(seeing, each.state.actor) for each in positions])
        rankings = [each.scratchpad.ranking for each in positions]
        for pick, start, slots, counts in (
            (Pick.ALLY_BY_TRAIT, rows.allies_at, rows.ally_slots, [each.ally_count for each in rankings]),
            (Pick.FOE_BY_TRAIT, rows.foes_at, rows.foe_slots, [each.foe_count for each in rankings]),
        ):
            figures = seen[:, start : start + slots * rows.figure].reshape(len(seen), slots, rows.figure)
            things[pick] = _telling_traits(figures, np.arange(slots) < np.array(counts)[:, None])
    return things


def _telling_traits(figures: np.ndarray, present: np.ndarray) -> set[int]:
    """Those in which two units have differed. One that is only ever on or off needs no most and least."""
    differing = ((figures != figures[:, :1]) & present[:, :, None]).any(axis=(0, 1))
    found = set()
    for column in np.flatnonzero(differing).tolist():
        on_or_off = len(np.unique(figures[:, :, column][present])) <= 2
        measures = (Measure.SOME, Measure.NONE) if on_or_off else (Measure.MOST, Measure.LEAST)
        found |= {MEASURES * column + measure for measure in measures}
    return found


def _tests(scenario: Scenario, fact: int, values: Longs) -> list[Condition]:
    if facts_of(scenario.game)[fact].is_flag:
        return [Condition(fact, int(Test.EXACTLY), value) for value in (0, 1)]
    low, high = int(values.min()), int(values.max())
    cuts = sorted({low, *np.quantile(values, tuning.CONDITION_QUANTILES, method="lower").tolist()} - {high})
    tests = ((Test.AT_MOST, 0), (Test.AT_LEAST, 1))
    return [Condition(fact, int(test), cut + shift) for cut in cuts for test, shift in tests]
