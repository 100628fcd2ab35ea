"""House rules: a game's settings and the bans, from presets, files and arguments."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.layout import members
from quintain.envs.errors import InputError
from quintain.envs.files import is_file
from quintain.envs.forms import keyed, name_list
from quintain.envs.game import Game
from quintain.envs.headers import check_header
from quintain.envs.names import MAX_LISTED, Problems, pick, pick_each, plain_name, shown
from quintain.envs.stored import dump_item, read_item
from quintain.envs.toml_text import read_toml

RULES_FORMAT = 1
BAN_KEYS = ("banned", *(f"banned_{side}" for side in SIDES))


def rule_set(game: Game, rules: str) -> dict[str, Any]:
    """The settings of a preset, or of a file that lists them, bare or under [house_rules]."""
    if plain_name(rules) not in game.presets and (is_file(rules) or rules.lower().endswith(".toml")):
        table = keyed(read_toml(Path(rules)))
        header = {"format": RULES_FORMAT, "game": game.name, "game_version": game.version}
        given = {key: table.pop(key, usual) for key, usual in header.items()}
        check_header(given | {"game": plain_name(str(given["game"]))}, RULES_FORMAT, game, rules)
        inner = table.pop("house_rules", {})
        return {**table, **keyed(inner)} if isinstance(inner, dict) else {**table, "house_rules": inner}
    return dict(game.presets[pick(rules, game.presets, "rules")])


def settle_house_rules(
    game: Game, given: Mapping[str, Any], options: Sequence[str], record: Any, problems: Problems
) -> dict[str, Any]:
    """Writes the settings into `record`. Returns those that differ from the defaults, in our spelling."""
    settings = {member.name: member for member in members(game.house_rules)}
    changed: dict[str, Any] = {}
    for key, value in islice(given.items(), len(settings) + MAX_LISTED):  # any more must be unknown
        with problems.at(f"house_rules, {key}"):
            name = pick(key, [*settings, *BAN_KEYS], "setting")
            if name in BAN_KEYS:
                if bans := _read_bans(game, value, options):
                    changed[name] = bans
                continue
            setattr(record, name, number := read_item(settings[name], value, {}))
            if number != settings[name].field.default:
                changed[name] = dump_item(settings[name], number, {})
    return dict(sorted(changed.items()))


def bans_of(house_rules: Mapping[str, Any], side: int) -> frozenset[str]:
    return frozenset([*house_rules.get("banned", ()), *house_rules.get(BAN_KEYS[1 + side], ())])


def _read_bans(game: Game, value: object, options: Sequence[str]) -> list[str]:
    names = name_list(value)
    if not isinstance(names, list | tuple | set | frozenset):
        raise InputError(f"expected a list of names, not {shown(value)}")
    bans = set(pick_each(names, [*game.verbs.labels(), *options], "action, feature or item"))
    for verb in game.verbs:
        if verb.about.passes and verb.label in bans:
            raise InputError(f"{verb.label!r} cannot be banned: a fight could not go on without it")
    return sorted(bans)
