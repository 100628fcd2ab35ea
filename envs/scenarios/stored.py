"""Keeps the meaning of a stored scenario's entries, where the same text would now be read otherwise if typed."""

from collections.abc import Mapping
from typing import Any

from quintain.envs.files.forms import Form, keyed
from quintain.envs.spec.game import Game
from quintain.envs.spec.house_rules import table_keys, with_homebrew

AS_TYPED = "as_typed"  # marks a set of scenarios, which stores its house rules unread, as needing no respelling


def restored(game: Game, data: Mapping[str, Any]) -> Mapping[str, Any]:
    if "set" not in data:
        return _with_entries_restored(game, data)
    if data.get(AS_TYPED) or not isinstance(data.get("house_rules"), Mapping):
        return data
    homebrew: Any
    homebrew, settings = with_homebrew(game, {}, data["house_rules"])
    entries = _with_entries_restored(game, homebrew)
    return data if entries == homebrew else {**data, "house_rules": {**settings, **entries}}


def _with_entries_restored(game: Game, data: Mapping[str, Any]) -> Mapping[str, Any]:
    tables = {
        key: {name: _entry(form, each) for name, each in data[key].items()}
        for key, form in table_keys(game).items()
        if isinstance(data.get(key), Mapping)
    }
    return {**data, **tables}


def _entry(form: type[Form], entry: object) -> object:
    if not isinstance(entry, dict):
        return entry
    keys = keyed(entry)
    return entry if (respelt := form._restored(keys)) == keys else respelt
