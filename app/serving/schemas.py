"""Each game's own types, as JSON Schema: its positions, its scenarios and the changes to a position."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.fields import SHORT_HIGH, Record
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.fights.saving import META
from quintain.envs.loading.schema import scenario_schema
from quintain.envs.spec.game import Game
from quintain.envs.spec.record_data import stored_members
from quintain.serving.messages import OF_A_GAME

Schema = dict[str, Any]
REFERENCE = "#/components/schemas/"
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
OWN_DATA = {META: {"description": "Anything of your own. It is handed back in every position."}}
LINES = {"anyOf": [TEXT, {"type": "array", "items": TEXT}], "description": "A row of tiles on each line."}


def with_games(document: Schema, games: Iterable[Game], *, prefixed: bool = True) -> Schema:
    """An OpenAPI document, with those games' types wherever a message takes or gives one."""
    prefixes = {game.name.title().replace("-", "") * prefixed: game for game in games}

    def typed(node: Schema) -> Schema:
        if OF_A_GAME not in node:
            return node
        kinds = [_named(prefix + kind) for prefix in prefixes for kind in node[OF_A_GAME]]
        return {key: node[key] for key in ("description", "examples") if key in node} | {"anyOf": kinds}

    result: Schema = json.loads(json.dumps(document), object_hook=typed)
    for prefix, game in prefixes.items():
        result["components"]["schemas"] |= _types_of(game, prefix)
    return result


def _types_of(game: Game, prefix: str) -> dict[str, Schema]:
    text = json.dumps(scenario_schema(game)).replace("#/$defs/", f"{REFERENCE}{prefix}Scenario")
    scenario, state = json.loads(text), game.rules.state
    types = {f"{prefix}Scenario{name}": each for name, each in scenario.get("$defs", {}).items()}
    sheet = types[scenario["properties"]["units"]["items"]["$ref"].removeprefix(REFERENCE)]
    keys = scenario["properties"] | {"name": TEXT} | {key: LINES for key in ("map",) if game.has_grid}
    sheet["properties"] = OWN_DATA | sheet["properties"]
    unit, some_of_unit = (_fields(members(state)[-1].item, whole) for whole in (True, False))
    head = {"format": WHOLE, "game": {"const": game.name}, "game_version": WHOLE, "scenario": {"type": "object"}}
    identity = {"id": TEXT, "side": {"enum": list(SIDES)}}
    written_unit = sheet["properties"] | some_of_unit | {"sheet": _table(sheet["properties"])}
    written = {"seed": WHOLE, "scenario": {"anyOf": [TEXT, _named(f"{prefix}Scenario")]}}
    by_id = {"type": "object", "additionalProperties": _table(OWN_DATA | some_of_unit)}
    own = {
        "Scenario": _table(keys),
        "Unit": _table(OWN_DATA | identity | unit, [*identity, *_always(members(state)[-1].item)]),
        "Position": _table(head | _fields(state, True) | _list_of(f"{prefix}Unit"), [*head, *_always(state)]),
        "WrittenUnit": _table(written_unit),
        "WrittenPosition": _table(keys | _fields(state, False) | written | _list_of(f"{prefix}WrittenUnit")),
        "Changes": _table(_fields(state, False) | {"units": by_id}),
    }
    return types | {prefix + name: each for name, each in own.items()}


def _named(name: str) -> Schema:
    return {"$ref": REFERENCE + name}


def _list_of(unit: str) -> Schema:
    return {"units": {"type": "array", "items": _named(unit)}}


def _table(properties: Mapping[str, Any], required: Iterable[str] = ()) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _always(record: type[Record]) -> list[str]:
    return [member.name for member in stored_members(record) if not member.field.added]


def _fields(record: type[Record], whole: bool) -> Schema:
    def described(member: Member) -> Schema:
        field, item = member.field, _item(member, whole)
        if field.keyed_by and not member.is_record:
            item = {"type": "object", "additionalProperties": item}
        elif field.length:
            item = {"type": "array", "items": item, "maxItems": field.length}
        return item | ({"description": field.meaning} if field.meaning else {})

    return {member.name: described(member) for member in stored_members(record)}


def _item(member: Member, whole: bool) -> Schema:
    field = member.field
    if member.is_space:
        return {"type": "array", "prefixItems": [WHOLE, WHOLE], "minItems": 2, "maxItems": 2}
    if member.is_record:
        return _table(_fields(member.item, whole), _always(member.item) if whole else ())
    if field.names:
        names = {"enum": list(field.names.labels())}
        return {"type": "array", "items": names} if field.many else names
    if field.refers_to:
        return {"anyOf": [TEXT, {"type": "null"}]}
    if field.high > SHORT_HIGH:
        return TEXT | {"pattern": "^-?[0-9]+$"}
    return {"type": "boolean"} if member.item is bool else WHOLE | {"minimum": field.low, "maximum": field.high}
