"""The calls' messages and a game's positions, as TypeScript types."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from quintain.envs.spec.game import Game
from quintain.serving import messages
from quintain.serving.schemas import REFERENCE, Schema, with_games

MODELS = (
    *(messages.Start, messages.Apply, messages.Decide, messages.PlayOn),
    *(messages.Standing, messages.Decided, messages.Odds, messages.GameEntry),
)
SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations(game: Game) -> str:
    _, models = models_json_schema([(model, "validation") for model in MODELS], ref_template=REFERENCE + "{model}")
    schemas = with_games({"components": {"schemas": models["$defs"]}}, [game], prefixed=False)["components"]["schemas"]
    return "\n".join(f"export type {name} = {_type(schema, '')};\n" for name, schema in schemas.items())


def _type(schema: Schema, indent: str) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].removeprefix(REFERENCE))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema.get("const")]))
    kind = schema.get("type")
    if options := schema.get("anyOf") or (isinstance(kind, list) and [{"type": each} for each in kind]):
        kinds = list(dict.fromkeys(_type(each, indent) for each in options))
        suggests = any("enum" in each for each in options)  # a plain string would swallow those names
        return " | ".join("(string & {})" if suggests and each == "string" else each for each in kinds)
    if "prefixItems" in schema:
        return f"readonly [{', '.join(_type(each, indent) for each in schema['prefixItems'])}]"
    if kind == "array":
        return f"ReadonlyArray<{_type(schema.get('items', {}), indent)}>"
    return _table(schema, indent) if kind == "object" else SIMPLE.get(str(kind), "unknown")


def _table(schema: Schema, indent: str) -> str:
    if "properties" not in schema:
        values: Any = schema.get("additionalProperties")
        keys, item = schema.get("propertyNames", {}), _type(values, indent) if isinstance(values, dict) else "unknown"
        return f"Partial<Record<{_type(keys, indent)}, {item}>>" if "enum" in keys else f"Record<string, {item}>"
    lines, inner = [], f"{indent}  "
    for name, each in schema["properties"].items():
        if "description" in each:
            lines.append(f"{inner}/** {each['description'].replace('*/', '* /')} */\n")
        key = name if name.isidentifier() else json.dumps(name)
        lines.append(f"{inner}{key}{'' if name in schema.get('required', ()) else '?'}: {_type(each, inner)};\n")
    return f"{{\n{''.join(lines)}{indent}}}"
