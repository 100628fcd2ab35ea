"""Every way in which a tactic's line can choose a target, with the words for it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from quintain.agents.tactics.roles import roles_of
from quintain.agents.tactics.tactic import MEASURES, Heading, Line, Measure, Pick, Place
from quintain.envs.engine.core import Aim
from quintain.envs.engine.entities import FLOAT
from quintain.envs.engine.jit.layout import members, offset_of
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.actions import Action
from quintain.envs.spec.game import Game
from quintain.envs.spec.rows import figure_of

FOES = (Pick.NEAREST_FOE, Pick.WEAKEST_FOE, Pick.STRONGEST_FOE, Pick.SAME_FOE)
ALLIES = (Pick.SELF, Pick.NEAREST_ALLY, Pick.WEAKEST_ALLY)
LANDMARKS = (*FOES, Pick.NEAREST_ALLY, Pick.WEAKEST_ALLY, Pick.GOAL)
HEADINGS = (Heading.TOWARD, Heading.AWAY, Heading.AROUND)


@lru_cache(maxsize=512)
def targets_of(scenario: Scenario, verb: int) -> Mapping[str, Line]:
    """The first is the default. Where several words mean the same, the first is the one that is written."""
    action: Action = scenario.game.verbs.at(verb).about
    ways = {Pick.ANY.about: Line(verb), Pick.BEST.about: Line(verb, Pick.BEST)}
    if action.aim in (Aim.FOE, Aim.ALLY):
        picks = (*FOES, Pick.RANDOM_FOE) if action.aim == Aim.FOE else (*ALLIES, Pick.RANDOM_ALLY)
        ways = {choice.about: Line(verb, choice) for choice in picks} | ways
        kind = Pick.NAMED_FOE if action.aim == Aim.FOE else Pick.NAMED_ALLY
        bare = {name: Line(verb, kind, thing=units) for name, units in roles_of(scenario).items()}
        tiles = _tile_names(scenario.game) if action.aim == Aim.FOE else []
        against = {f"foe against {name}": Line(verb, Pick.FOE_AGAINST, thing=tile) for tile, name in enumerate(tiles)}
        return _joined(ways, bare, dict(_described(scenario, verb, action.aim)), against)
    if action.aim == Aim.DIRECTION:
        marks = {mark.about: Line(verb, mark) for mark in LANDMARKS}
        marks = _joined(marks, *(dict(_described(scenario, verb, aim)) for aim in (Aim.FOE, Aim.ALLY)))
        steps = {f"{way.about} {mark}": line._replace(heading=way) for way in HEADINGS for mark, line in marks.items()}
        return _joined(steps, {Pick.ANY.about: Line(verb)}, dict(_places(scenario, verb)))
    names = scenario.lists[action.things] if action.aim == Aim.THING else ()
    return ways | {name: Line(verb, Pick.NAMED, thing=number) for number, name in enumerate(names)}


def _joined(first: dict[str, Line], *others: dict[str, Line]) -> dict[str, Line]:
    """Words keep their first meaning."""
    for other in others:
        first = first | {words: line for words, line in other.items() if words not in first}
    return first


def traits_of(game: Game) -> dict[int, str]:
    """What its observations say of each unit, by column. An array's items go by their names, where they have any."""
    if not (figure := figure_of(game)):
        return {}
    single = [each.name for each in members(figure) if not each.is_record and not each.field.length]
    items = {
        f"{array.name}_{index}": f"{key} {array.name}"
        for array in members(members(game.rules.state)[-1].item)
        for index, key in enumerate(game.lists.get(array.field.keyed_by or "", ()))
    }
    return {offset_of(figure, name) // FLOAT: items.get(name, name).replace("_", " ") for name in single}


def _described(scenario: Scenario, verb: int, aim: Aim) -> Iterator[tuple[str, Line]]:
    named, by_trait = (Pick.NAMED_FOE, Pick.FOE_BY_TRAIT) if aim == Aim.FOE else (Pick.NAMED_ALLY, Pick.ALLY_BY_TRAIT)
    for name, units in roles_of(scenario).items():
        yield f"{aim.label} {name}", Line(verb, named, thing=units)
    for column, trait in traits_of(scenario.game).items():
        for measure in Measure:
            yield f"{aim.label} {measure.about} {trait}", Line(verb, by_trait, thing=MEASURES * column + measure)
        yield f"{trait} {aim.label}", Line(verb, by_trait, thing=MEASURES * column + Measure.SOME)


def _places(scenario: Scenario, verb: int) -> Iterator[tuple[str, Line]]:
    if (game := scenario.game).has_grid:
        for place in Place:
            yield f"toward {place.label}", Line(verb, Pick.PLACE, Heading.TOWARD, int(place))
        for number, (tile, name) in enumerate(zip(game.tiles.values(), _tile_names(game), strict=True)):
            if tile.door or not tile.solid:
                yield f"toward {name}", Line(verb, Pick.TERRAIN, Heading.TOWARD, number)
            yield f"opposite {name}", Line(verb, Pick.OPPOSITE, Heading.TOWARD, number)


def _tile_names(game: Game) -> list[str]:
    tiles = game.tiles.values() if game.has_grid else ()
    return [tile.name.casefold().removeprefix("a ").removeprefix("an ") for tile in tiles]


def passing_line(scenario: Scenario) -> Line:
    return Line(next(int(verb) for verb in scenario.game.verbs if verb.about.passes))
