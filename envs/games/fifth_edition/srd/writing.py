"""Reads the source's files, and writes ours."""

import json
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import Any

import tomlkit

from quintain.envs.authoring import Form, InputError
from quintain.envs.games.fifth_edition.forms import HIGHEST_LEVEL, ArmorForm, CreatureForm, WeaponForm
from quintain.envs.games.fifth_edition.srd.creatures import creature
from quintain.envs.games.fifth_edition.srd.gear import armor, weapon
from quintain.envs.games.fifth_edition.srd.phrases import Keys, name_of

HEADING = (
    "# Names and numbers from the SRD 5.1, under CC BY 4.0: see LICENSE.md. The script in ../srd writes this file.\n"
)
SKIPPED = ("Elf, Drow", "Gnome, Deep (Svirfneblin)", "Donkey")  # two repeat others, and one has no stat block
UNPLAYED_WEAPONS = ("Net", "Lance")  # each has a rule of its own


def _rows(folder: Path, name: str) -> list[Keys]:
    try:
        return [{"pk": row["pk"], **row["fields"]} for row in json.loads((folder / f"{name}.json").read_bytes())]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"cannot read {folder / name}.json as a list of Open5e's rows: {error}") from None


def _grouped(rows: list[Keys], parent: str) -> dict[str, list[Keys]]:
    groups = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.get("order_in_statblock") or 0):
        groups[row[parent]].append(row)
    return groups


def write_tables(folder: Path, out: Path) -> str:
    actions, traits = (_grouped(_rows(folder, name), "parent") for name in ("CreatureAction", "CreatureTrait"))
    properties = _grouped(_rows(folder, "WeaponPropertyAssignment"), "weapon")
    rows = [row for row in _rows(folder, "Creature") if row["name"] not in SKIPPED]
    creatures = {name_of(row["name"]): creature(row, actions[row["pk"]], traits[row["pk"]]) for row in rows}
    rows = [row for row in _rows(folder, "Weapon") if row["name"] not in UNPLAYED_WEAPONS]
    weapons = {name_of(row["name"]): weapon(row, properties[row["pk"]]) for row in rows}
    suits = {name_of(row["name"]): armor(row) for row in _rows(folder, "Armor")}
    texts = {
        "creatures": _text(creatures, CreatureForm),
        "weapons": _text(weapons, WeaponForm),
        "armor": _text(suits, ArmorForm),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (out / f"{name}.toml").write_text(text, encoding="utf-8", newline="\n")
    low = [keys for keys in creatures.values() if Fraction(keys["challenge"]) <= HIGHEST_LEVEL]
    whole = sum(not keys["left_out"] for keys in low)
    return f"Wrote {len(creatures)} creatures. Of the {len(low)} up to challenge 5, {whole} are played in full."


def _text(entries: dict[str, Keys], form: type[Form]) -> str:
    """Each entry is checked, and what has its default is left out."""
    parts = [HEADING]
    for name, keys in sorted(entries.items()):
        parts.append(f"\n[{name}]\n")
        for key, value in form.model_validate(keys).model_dump(mode="json", exclude_defaults=True).items():
            items = (
                {f"{key}.{inner}": each for inner, each in value.items()}
                if key in ("attacks", "features")
                else {key: value}
            )
            parts += [f"{path} = {_inline(each).as_string()}\n" for path, each in items.items()]
    return "".join(parts)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table
