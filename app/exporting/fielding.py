"""The part of the manifest with which an exported game makes a scenario of the caller's units and map."""

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from quintain.envs.engine.core import MAX_DICE, MOST_THINGS, SIDES
from quintain.envs.engine.fields import SHORT_HIGH
from quintain.envs.engine.jit.layout import blank, members, offset_of
from quintain.envs.engine.menu import action_key
from quintain.envs.files.forms import keyed
from quintain.envs.files.names import plain_name
from quintain.envs.scenarios.battle_places import OPEN_GROUND
from quintain.envs.scenarios.maps import DEFAULT_MAP
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.actions import TableSize, action_table
from quintain.envs.spec.game import Fielding
from quintain.envs.spec.house_rules import table_keys
from quintain.envs.spec.scenario_form import has_tactics, is_shorthand, unit_form_of
from quintain.exporting.cast import IDENTITY, Caster, Entry, Keys
from quintain.exporting.manifest import Data, Manifest, as_json, listed


def fielding_of(manifest: Manifest, scenarios: Sequence[Scenario]) -> tuple[Data | None, list[Keys]]:
    """With the units that it offers. It has the first scenario's rules and homebrew."""
    first, game = scenarios[0], manifest.game
    if not (fielding := game.fielding):
        return None, []
    fixed, keys = ["house_rules", *table_keys(game)], first.to_dict()
    kept = {"game", *fixed, *(each.name for each in fielding.setup_keys)}
    shared = {key: value for key, value in keys.items() if key in kept}
    foes = [next(_own(unit) for unit in keys["units"] if unit["side"] == side) for side in SIDES]
    caster, entries = _prepared(first, scenarios, shared, foes, fielding)
    if not entries:
        return None, []
    base = entries[0].scenario
    varying = [
        name for name in base.lists if name != "unit" and any(_differ(each.scenario, base, name) for each in entries)
    ]
    builds = game.builds if is_shorthand(unit_form_of(game.form), "build") else {}
    setup = game.rules.setup
    described = {
        "base": manifest.scenario(base, _for_any_units(base, fielding)),
        "fixed": fixed,
        "most_units": game.most_units,
        "map": _map_of(base) if game.has_grid else None,
        "arrays": [
            {"offset": offset_of(setup, each.name), "size": ctypes.sizeof(each.item_storage)} for each in caster.arrays
        ],
        "companion_of_at": offset_of(setup, "companion_of"),
        "links": [link._asdict() for link in caster.links if link.list in ("unit", *varying)],
        "entries": [_described(manifest, entry, varying, fielding.numbers) for entry in entries],
        "numbers": fielding.numbers,
        "known_keys": [each.name for each in fielding.unit_keys]
        or sorted(unit_form_of(game.form).model_fields.keys() - {*IDENTITY}),
        "builds": [{"name": name, "keys": as_json(keyed(dict(keys)))} for name, keys in builds.items()],
        "unit_keys": manifest.fields(members(game.rules.state)[-1].item, fielding.unit_keys),
        "setup_keys": manifest.fields(setup, fielding.setup_keys),
        "stocked": fielding.stocked,
        "banned": [sorted(each) for each in base.banned],
    }
    return described, [] if fielding.unit_keys else [entry.keys for entry in entries]


def _prepared(
    first: Scenario, scenarios: Sequence[Scenario], shared: Keys, foes: Sequence[Keys], fielding: Fielding
) -> tuple[Caster, list[Entry]]:
    game = first.game
    if fielding.unit_keys:  # a place that the setup names may need the scenario's own map
        caster = Caster(game, shared, foes)
        bare = [{key: each for key, each in unit.items() if key != "tactic"} for unit in first.to_dict()["units"]]
        return caster, [caster.blank_entry(first.changed(units=bare) if any(first.tactics) else first)]
    caster = Caster(game, {**shared, "map": first.rows} if fielding.setup_keys and first.rows else shared, foes)
    wanted = {spelling(keys): keys for keys in _wanted(scenarios, fielding)}
    return caster, [entry for keys in wanted.values() if (entry := caster.entry(keys, fielding.numbers))]


def _wanted(scenarios: Sequence[Scenario], fielding: Fielding) -> Iterator[Keys]:
    """A unit with a tactic of its own is left out, since that can name the others."""
    game = scenarios[0].game
    units = (_own(unit) for each in scenarios for unit in each.to_dict()["units"])
    for keys in (*fielding.roster(), *game.builds.values(), *units, {}):
        if not (keys.get("tactic") and has_tactics(unit_form_of(game.form))):
            yield keyed(dict(keys))


def _own(unit: Keys) -> Keys:
    return {key: value for key, value in unit.items() if key not in IDENTITY}


def _differ(one: Scenario, other: Scenario, name: str) -> bool:
    return list(one.lists[name]) != list(other.lists[name])


def _described(manifest: Manifest, entry: Entry, varying: Sequence[str], numbers: Sequence[str]) -> Data:
    """It stands for any value of its numbers, if every one that it has can be set."""
    settable = {each["key"] for each in entry.numbers}
    dropped = settable if entry.keys.keys() & {*numbers} <= settable else set()
    both = (entry.keys, entry.saved_keys)
    spellings = {
        spelling({key: each for key, each in keys.items() if key not in gone})
        for keys in both
        for gone in ((), dropped)
    }
    return {
        "keys": as_json(entry.keys),
        "spellings": sorted(spellings),
        "sides": [side in entry.pieces for side in range(len(SIDES))],
        "pieces": manifest.blobs.add(b"".join(each.tobytes() for each in entry.pieces.values())),
        "name": entry.name,
        "companions": list(entry.companions),
        "lists": listed({name: entry.scenario.lists[name] for name in varying}),
        "numbers": entry.numbers,
    }


def spelling(value: object) -> str:
    """As the runtime's `canonical` gives it."""
    if isinstance(value, Mapping):
        return "{" + ",".join(sorted(f"{plain_name(key)}:{spelling(each)}" for key, each in value.items())) + "}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(spelling, value))}]"
    return plain_name(value) if isinstance(value, str) else as_json(value)


def _for_any_units(base: Scenario, fielding: Fielding) -> Any:
    """Its setup, with defaults for the keys that a caller gives, and a number for every action that there could be."""
    game, setup = base.game, type(base.setup).from_buffer_copy(base.setup)
    defaults = blank(game.rules.setup)
    for name in (name for each in fielding.setup_keys for name in (each.name, each.field.counted_by) if name):
        setattr(setup, name, getattr(defaults, name))
    setup.rounds = game.form.model_fields["rounds"].default
    things, flags = dict.fromkeys(base.lists, MOST_THINGS), [verb.about.only_with for verb in game.verbs]
    widest = TableSize(game.most_units, game.most_units, MAX_DICE, things, game.portable.diagonals, flags)
    keys = [action_key(*row) for row in action_table(game.verbs, game.portable, widest)[:SHORT_HIGH]]
    np.frombuffer(setup.action_numbers, np.int16)[keys] = range(len(keys))
    return setup


def _map_of(base: Scenario) -> Data:
    game, qualities = base.game, ("symbol", "name", "solid", "slow", "cover", "door")
    return {
        "usual": "\n".join(["." * OPEN_GROUND[0]] * OPEN_GROUND[1] if game.has_battle_map else DEFAULT_MAP),
        "tiles": [{key: getattr(tile, key) for key in qualities} for tile in game.tiles.values()],
        "battle_map_at": offset_of(game.rules.setup, "battle_map") if game.has_battle_map else None,
    }
