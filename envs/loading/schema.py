"""What a game's scenario files may hold: as a JSON Schema for editors, and as comments for people."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from quintain.envs.engine.jit.layout import Member
from quintain.envs.files.disk import read_text
from quintain.envs.loading.catalogue import describe_game
from quintain.envs.spec.game import Game
from quintain.envs.spec.house_rules import BAN_KEYS, settings_of
from quintain.envs.spec.record_data import dump_item
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of

Schema = Mapping[str, Any]
WIDTH = 110
MEANINGS = {
    "format": "The version of this file's format.",
    "game": "The game's name.",
    "description": "A sentence for listings and reports.",
    "rules": "A preset of house rules.",
    "rounds": "When time is up.",
    "map": "A row of tiles on each line.",
    "side": "Whom it fights for.",
    "id": "What programs call it. By default red_0, red_1 and so on.",
    "name": "What to call it.",
    "at": "Column and row, from 0 at the top left.",
}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def scenario_schema(game: Game) -> dict[str, Any]:
    """It gives our own spelling of each key and name. The reader forgives others."""
    schema = game.form.model_json_schema(schema_generator=_Untitled)
    bans = {key: {"type": "array", "items": {"type": "string"}} for key in BAN_KEYS}
    settings = bans | {name: _setting(setting) for name, setting in settings_of(game).items()}
    schema["properties"]["house_rules"] = {"type": "object", "properties": settings, "additionalProperties": False}
    schema["properties"]["game"] = {"const": game.name}
    schema["properties"]["rules"] = {"enum": list(game.presets), "default": "as-written"}
    unit = _resolved(schema, schema["properties"]["units"]["items"])["properties"]
    if is_shorthand(unit_form_of(game.form), "build"):
        build = unit.pop("build")
        unit |= {"build": {"description": build["description"], "enum": list(game.builds)}} if game.builds else {}
    for table in (schema, *schema.get("$defs", {}).values()):
        for key, entry in table.get("properties", {}).items():
            if key in MEANINGS:
                entry.setdefault("description", MEANINGS[key])
        for key in () if game.has_grid else ("map", "at"):
            table.get("properties", {}).pop(key, None)
    return {"$schema": _Untitled.schema_dialect, **schema, "title": f"A Quintain scenario for {game.title}"}


def _setting(setting: Member) -> dict[str, Any]:
    field = setting.field
    values: dict[str, Any] = {"type": "integer", "minimum": field.low, "maximum": field.high}
    if field.names:
        values = {"enum": list(field.names.labels())}
        values = {"type": "array", "items": values} if field.many else values
    values = {"type": "boolean"} if setting.item is bool else values
    return values | {"description": field.meaning, "default": dump_item(setting, field.default, {})}


def commented_scenario(game: Game) -> str:
    """The game's default scenario, followed by all that could be added to it."""
    schema, text = scenario_schema(game), read_text(game.scenarios[game.default_scenario])
    if not re.search(r"^\W*game\s*=", text, re.MULTILINE | re.IGNORECASE):
        text = f'game = "{game.name}"\n{text}'
    lines = [f"# A scenario for {game.title}. Edit it, and see how it is understood with: quintain check", text.strip()]
    if game.has_grid:
        lines += ["", *_comment("Tiles: " + ", ".join(f"{key} {tile.name}" for key, tile in game.tiles.items()))]
    bannable = [*(verb.label for verb in game.verbs if not verb.about.passes), *describe_game(game)["options"]]
    del schema["properties"]["claims"]
    lines += [*_keys(schema, schema, ""), "", "# [[claims]] state what you intend, for an audit to test."]
    lines += ["", *_comment(f"These can be banned: {', '.join(bannable)}"), ""]
    return "\n".join(lines)


def _keys(root: Schema, table: Schema, heading: str) -> Iterator[str]:
    yield from ["", f"# ---- Keys {f'under {heading}' if heading else 'at the top of the file'} ----"]
    inner: list[tuple[Schema, str]] = []
    for key, entry in table["properties"].items():
        entry, path = _resolved(root, entry), f"{heading.strip('[]')}.{key}".lstrip(".")
        item = _resolved(root, entry.get("items") or entry.get("additionalProperties") or {})
        if "properties" in entry or "properties" in item:
            shape = f"[{path}]" if "properties" in entry else f"[[{path}]]" if "items" in entry else f"[{path}.NAME]"
            inner.append((entry if "properties" in entry else item, shape))
        else:
            default = "" if entry.get("default") in (None, "", []) else f" = {json.dumps(entry['default'])}"
            text = f"{key}{default}: {entry.get('description', '')} ({_values(root, entry)})"
            yield from _comment(text.replace(":  ", ": "))
    for each, shape in inner:
        yield from _keys(root, each, shape)


def _resolved(root: Schema, entry: Schema) -> Schema:
    """Follows a reference, and takes the first of several choices."""
    inner = root["$defs"][entry["$ref"].split("/")[-1]] if "$ref" in entry else entry.get("anyOf", [{}])[0]
    own = {key: value for key, value in entry.items() if key not in ("$ref", "anyOf")}
    return {**_resolved(root, inner), **own} if inner else own


def _values(root: Schema, entry: Schema) -> str:
    if "enum" in entry or "const" in entry:
        return ", ".join(entry.get("enum") or [entry["const"]])
    if "minimum" in entry:
        return f"{entry['minimum']} to {entry['maximum']}"
    if entry.get("type") == "array":
        return f"a list of: {_values(root, _resolved(root, entry['items']))}" if "items" in entry else "two numbers"
    if entry.get("type") == "object":
        names = ", ".join(entry.get("propertyNames", {}).get("enum", ["names"]))
        return f"a table from {names} to: {_values(root, _resolved(root, entry.get('additionalProperties') or {}))}"
    return {"boolean": "true or false", "string": "text"}.get(str(entry.get("type")), "a number or two")


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent="# ", subsequent_indent="#     ", break_on_hyphens=False)
