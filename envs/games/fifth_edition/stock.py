"""The tables that ship with the game, and a scenario's changes to them."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from quintain.envs.authoring import Form, plain_name
from quintain.envs.games.fifth_edition.forms import ArmorForm, CreatureForm, EncounterForm, SpellForm, WeaponForm

TABLES = Path(__file__).with_name("tables")

Entry = TypeVar("Entry", bound=Form)


@cache
def stock(table: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((TABLES / f"{table}.toml").read_text(encoding="utf-8"))


@cache
def _stock_entry(table: str, form: Any, name: str) -> Any:
    return form.model_validate(stock(table)[name])


def changed(entry: Entry, changes: Form) -> Entry:
    """With the keys that were given in `changes`. A table within it is changed key by key."""
    given = changes.model_fields_set & type(entry).model_fields.keys()
    return entry.model_copy(update={key: _merged(getattr(entry, key), getattr(changes, key)) for key in given})


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Form) and isinstance(new, Form):
        return changed(old, new)
    if isinstance(old, dict):
        old = {plain_name(name): each for name, each in old.items()}
        return old | {plain_name(name): _merged(old.get(plain_name(name)), each) for name, each in new.items()}
    return new


class Table(Mapping[str, Entry], Generic[Entry]):
    """An entry is read when it is first asked for, since a fight uses few of them."""

    def __init__(self, table: str, form: type[Entry], own: Mapping[str, Entry]) -> None:
        self._table, self._form = table, form
        self.own = {plain_name(name): entry for name, entry in own.items()}

    def __getitem__(self, name: str) -> Entry:
        is_stock = name in stock(self._table)
        entry: Entry = _stock_entry(self._table, self._form, name) if is_stock else self._form()
        return changed(entry, self.own[name]) if name in self.own or not is_stock else entry

    def __iter__(self) -> Iterator[str]:
        return iter({**stock(self._table), **self.own})

    def __len__(self) -> int:
        return len({**stock(self._table), **self.own})


class Book:
    """All of a scenario's tables."""

    def __init__(self, form: EncounterForm) -> None:
        self.creatures = Table("creatures", CreatureForm, form.creatures)
        self.spells = Table("spells", SpellForm, form.spells)
        self.weapons = Table("weapons", WeaponForm, form.weapons)
        self.armor = Table("armor", ArmorForm, form.armor)


def listings() -> dict[str, dict[str, str]]:
    creatures = {name: f"Challenge {keys.get('challenge', 0)}" for name, keys in stock("creatures").items()}
    for name, keys in stock("creatures").items():
        creatures[name] += f", played without: {', '.join(keys['left_out'])}" if "left_out" in keys else ""
    levels = {name: keys.get("level", 1) for name, keys in stock("spells").items()}
    return {
        "Monsters": creatures,
        "Spells": {name: f"Level {level}" if level else "Cantrip" for name, level in levels.items()},
    }
