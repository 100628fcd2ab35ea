"""Lays changes over a file's tables."""

from collections.abc import Mapping
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling
from quintain.envs.files.names import MOST_KEY_PARTS, shown


def overlaid(table: Any, change: Any) -> Any:
    """Tables are merged key by key. A table over a list of tables changes each of them."""
    if isinstance(change, Mapping) and isinstance(table, Mapping):
        spelt = {key_spelling(key): key for key in table}
        changes = {spelt.get(key_spelling(key), key): value for key, value in change.items()}
        return {**table, **{key: overlaid(table.get(key), value) for key, value in changes.items()}}
    if isinstance(change, Mapping) and isinstance(table, list) and all(isinstance(each, Mapping) for each in table):
        return [overlaid(each, change) for each in table]
    return change


def nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """From dotted names to tables within tables."""
    table: dict[str, Any] = {}
    for path, value in changes.items():
        if path.count(".") >= MOST_KEY_PARTS:
            raise InputError(f"the key {shown(path)} has more than the limit of {MOST_KEY_PARTS} parts")
        for key in reversed(path.split(".")):
            value = {key_spelling(key): value}
        table = overlaid(table, value)
    return table
