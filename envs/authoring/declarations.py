"""Reads what an author has declared, and refuses what the engine could not store."""

import inspect
from collections.abc import Collection, Mapping
from string import Formatter
from typing import Any

from quintain.envs.authoring.kit.items import WithGround
from quintain.envs.authoring.kit.reactions import WithReactions
from quintain.envs.authoring.kit.records import (
    BaseSetup,
    BaseState,
    BaseUnit,
    BattleSetup,
    BattleState,
    BattleUnit,
    GridUnit,
)
from quintain.envs.authoring.kit.scalars import BASES, inherited_names, own_members
from quintain.envs.engine.core import MAX_FACTS, MAX_TILES, MAX_VERBS, MOST_THINGS, Aim
from quintain.envs.engine.fields import BATTLE_UNITS, LONG_HIGH, MAX_UNITS, SHORT_HIGH, SHORT_LOW, Field, Names, Record
from quintain.envs.engine.jit.layout import derived_fields, members
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import unknown
from quintain.envs.spec.actions import Action
from quintain.envs.spec.forecasting import Forecasting, Resource
from quintain.envs.spec.tiles import OPEN, PLAIN_TILES, STONE, Legend, Tile
from quintain.envs.spec.unit_fields import find_field

# What each rule takes after the state and the setup.
SIGNATURES = {
    "infer": ("given",),
    "origin": (),
    "arrange": (),
    "legal": (),
    "apply": ("verb", "target", "dice"),
    "start": (),
    "vigour": ("unit_id",),
    "worth": ("verb", "target", "dice"),
    "progress": ("side",),
    "resample": ("side",),
    "facts": ("known",),
    "features": ("viewer_id", "out"),
    "planes": ("viewer_id", "out"),
    "check": (),
    "reactions": (),
    "goal": ("unit_id",),
    "routes": ("target",),
    "remoteness": ("viewer_id", "unit_id"),
    "scatter": ("side",),
    "passer": (),
    "down": ("unit_id",),
    "dead": ("unit_id",),
}
PAIRED = ("facts", "features", "planes", "check")


def require(condition: object, problem: str) -> None:
    if not condition:
        raise InputError(problem)


def unit_record(state: type[Record]) -> type[BaseUnit]:
    require(isinstance(state, type) and issubclass(state, BaseState), "the state must extend BaseState")
    last = members(state)[-1]
    shape = "the state's last field must be `units: Array[YourUnit] = per_unit()`, with a BaseUnit or a GridUnit"
    require(last.name == "units" and last.field.keyed_by == "unit" and issubclass(last.item, BaseUnit), shape)
    return last.item


def check_record(record: type[Record], lists: Collection[str] | None, *, ranged: bool = True) -> None:
    """`lists` is None if the game has a reader of its own, which names them only as it reads a scenario."""
    for name in inherited_names(record) & set(
        () if record in (*BASES, BattleUnit) else vars(record).get("__annotations__", ())
    ):
        is_derived = name in ("out", "hidden") and name in derived_fields(record)
        require(is_derived, f"{record.__name__}.{name} is taken: the base class has a field of that name")
    annotated = {member.name for member in members(record)}
    for name, value in vars(record).items():
        declared = name in annotated or name in derived_fields(record) or not isinstance(value, Field)
        require(declared, f"{record.__name__}.{name} needs an annotation")
    counts = {member.field.counted_by for member in members(record) if isinstance(member.field, Field)}
    for counter in counts - {None, *annotated}:
        raise InputError(f"an array in {record.__name__} is counted by a field that is not there: {counter}")
    for member in own_members(record):
        where, field = f"{record.__name__}.{member.name}", member.field
        require(isinstance(field, Field), f"declare {where} with number(...), flag(...) or the like, not a bare value")
        fit = member.item in (int, bool) or (isinstance(member.item, type) and member.is_record)
        require(fit, f"{where} must be an int, a bool, a Record, or an Array of one of those")
        for named in filter(None, [field.keyed_by, field.refers_to]):
            known = lists is None or named in ("unit", *lists)
            require(known, f"{where} names the list {named}, which define_game was not given")
        require(not (field.added and (member.is_record or field.length)), f"{where} is added, so it must be one value")
        has_source = not isinstance(field.refill, str) or field.refill in annotated
        require(has_source, f"{where} is refilled from {field.refill}, which is no field of {record.__name__}")
        require(field.high <= LONG_HIGH // 2 or not field.many, f"{where} can be some of at most 62 names")
        if member.is_record:
            check_record(member.item, lists, ranged=ranged)
        elif member.name not in counts and not field.many and (field.low, field.high) != (-LONG_HIGH - 1, LONG_HIGH):
            require(SHORT_LOW <= field.low <= field.high <= SHORT_HIGH, f"{where} must range within ±{SHORT_HIGH}")
            require(field.low <= field.default <= field.high, f"the default of {where} is outside its range")
            require(not ranged or field.meaning, f"declare {where} with number(...), flag(...) or the like")


def most_units(*records: type[Record]) -> int:
    """As many as the shortest of their arrays for each unit holds. The ground has room for the items of 32."""
    most = MAX_UNITS if any(issubclass(record, WithGround) for record in records) else BATTLE_UNITS
    for member in (member for record in records for member in members(record) if isinstance(member.field, Field)):
        inner = most_units(member.item) if isinstance(member.item, type) and member.is_record else most
        most = min(most, inner, member.field.length or 0 if member.field.keyed_by == "unit" else most)
    return most


def check_battle_map(state: type[BaseState], setup: type[BaseSetup], diagonals: bool, summons: bool) -> bool:
    """Says whether the game is played on battle maps."""
    parts = {issubclass(unit_record(state), BattleUnit), issubclass(state, BattleState), issubclass(setup, BattleSetup)}
    require(len(parts) == 1, "for battle maps, extend all three of BattleUnit, BattleState and BattleSetup")
    fit = diagonals and not (summons or issubclass(state, WithGround))
    require(fit or not any(parts), "a battle map has diagonal steps, and no companions or items on the ground")
    return any(parts)


def check_rules(given: Mapping[str, Any]) -> None:
    """`given` has define_game's arguments, and the fields of its parts, by name."""
    for key, arguments in SIGNATURES.items():
        function = given[key]
        if function is not None and key in PAIRED:
            paired = isinstance(function, tuple) and len(function) == 2 and isinstance(function[0], type)
            require(paired, f"{key} takes a class and a rule, as in {key}=({key.title()}, {key})")
            function = function[1]
        if function is not None and key == "reactions":
            paired = isinstance(function, tuple) and len(function) == 2 and isinstance(function[0], Names)
            wanted = "the verb that declines, with passes=True, and a rule, as in reactions=(Verb.DECLINE, reactions)"
            require(paired and function[0].about.passes, f"reactions takes {wanted}")
            require(issubclass(given["state"], WithReactions), "with reactions, the state must extend WithReactions")
            function = function[1]
        if function is not None:
            shape = f"{key}({', '.join(['state', 'setup', *arguments])})"
            require(getattr(function, "is_rule", False), f"{shape} must be a function with @rule above it")
            require(len(inspect.signature(function).parameters) == 2 + len(arguments), f"the rule must be {shape}")


def check_sentences(events: type[Names], lists: Collection[str]) -> None:
    known = ["unit", "target", "amount", "against", "s", *lists]
    for event in events:
        require(isinstance(event.about, str), f"{events.__name__}.{event.name} must be set to a sentence")
        for _, blank, _, _ in Formatter().parse(event.about):
            if blank not in (None, *known):
                raise InputError(f"in {events.__name__}.{event.name}, {unknown(blank, known, 'blank')}")


def check_facts(record: type[Record]) -> None:
    check_record(record, (), ranged=False)
    simple = all(not member.is_record and not member.field.length for member in members(record))
    require(simple and 0 < len(members(record)) <= MAX_FACTS, f"facts are 1 to {MAX_FACTS} plain ints and bools")


def check_verbs(verbs: type[Names], lengths: dict[str, int], unit: type[BaseUnit], most_dice: int) -> None:
    has_grid, allowances = issubclass(unit, GridUnit), [each.name for each in members(unit) if each.field.refill]
    require(0 < len(verbs) <= MAX_VERBS, f"a game has from 1 to {MAX_VERBS} verbs")
    for verb in verbs:
        action, where = verb.about, f"{verbs.__name__}.{verb.name}"
        require(isinstance(action, Action), f'{where} must be set to an Action("what it does", ...)')
        require(has_grid or action.aim != Aim.DIRECTION, f"{where} takes a direction, so units must extend GridUnit")
        known = f"{', '.join(lengths) or 'none'}. Add it to lists=, or to the setup as a counted array"
        listed = action.aim != Aim.THING or action.things in lengths
        require(listed, f"{where} picks from an unknown list. There are: {known}")
        require(lengths.get(action.things, 0) <= MOST_THINGS, f"{where} can pick from at most {MOST_THINGS} things")
        require(most_dice or not action.dice, f"{where} spends dice, so define_game needs most_dice")
        require(action.costs in ("", *allowances), f"{where} costs {action.costs}, which is no allowance of its unit")
    require(any(verb.about.passes for verb in verbs), "one action must end the turn or decline, with passes=True")


def check_switches(verbs: type[Names], house_rules: type[Record]) -> None:
    for verb in verbs:
        known = verb.about.only_with in ("", *(each.name for each in members(house_rules)))
        require(known, f"{verbs.__name__}.{verb.name} is only with {verb.about.only_with}, which is no house rule")


def legend_of(terrain: type[Names] | None) -> Legend:
    if terrain is None:
        return PLAIN_TILES
    require(all(isinstance(each.about, Tile) for each in terrain), f"each of {terrain.__name__} must be set to a Tile")
    legend = {each.about.symbol: each.about for each in terrain}
    distinct = len(legend) == len(terrain) <= MAX_TILES and all(len(each.lower().strip()) == 1 for each in legend)
    lower_case = all(each == each.lower() for each in legend)
    require(distinct and lower_case, f"there can be {MAX_TILES} tiles, each with one lower-case symbol of its own")
    require({OPEN, STONE} <= legend.keys(), f'the terrain needs a Tile "{OPEN}" for floor and one "{STONE}" for a wall')
    return legend


class NoHouseRules(Record):
    pass


def house_rules_of(setup: type[BaseSetup]) -> type[Record]:
    require(isinstance(setup, type) and issubclass(setup, BaseSetup), "the setup must extend BaseSetup")
    record = next((each.item for each in own_members(setup) if each.name == "house_rules"), NoHouseRules)
    simple = all(not (each.is_record or each.field.length or each.field.refers_to) for each in own_members(record))
    require(simple, "each house rule is a number, a flag, or one or some of a list of names")
    return record


def check_forecasting(forecasting: Forecasting, unit: type[BaseUnit], events: type[Names] | None) -> None:
    resources, blow = forecasting.resources or (), forecasting.blow
    require(all(isinstance(each, Resource) for each in resources), "in forecasting, resources is a list of Resource")
    for name in ("lasting", "rests"):
        require(not isinstance(getattr(forecasting, name), str), f"in forecasting, {name} is a list of names")
    for path in [*(each.field for each in resources), *(forecasting.lasting or ())]:
        find_field(unit, path)
    require(blow is None or type(blow) is events, "in forecasting, blow must be one of the game's events")
    require(not any(rest.endswith("rest") for rest in forecasting.rests), 'in forecasting, name a rest as in "short"')
    for name, arguments in (("recover", "state, setup, unit, fresh, rest"), ("rating", "scenario, side")):
        function = getattr(forecasting, name)
        fits = function is None or len(inspect.signature(function).parameters) == len(arguments.split())
        require(fits, f"in forecasting, the function must be {name}({arguments})")
    require(forecasting.recover or not forecasting.rests, "in forecasting, rests need recover, to say what they do")
