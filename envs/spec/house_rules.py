"""House rules: a game's settings and the bans, from presets, files and arguments."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, get_args, get_origin

from quintain.envs.engine.core import SIDES, Board
from quintain.envs.engine.jit.layout import Member, derived_fields, members
from quintain.envs.files.disk import is_file
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import Form, keyed, name_list
from quintain.envs.files.merging import nested, overlaid
from quintain.envs.files.names import MAX_LISTED, pick, pick_each, plain_name, shown
from quintain.envs.files.problems import Problems
from quintain.envs.files.toml import read_toml
from quintain.envs.spec.game import Game
from quintain.envs.spec.headers import check_header
from quintain.envs.spec.record_data import dump_item, read_item

RULES_FORMAT = 1
BAN_KEYS = ("banned", *(f"banned_{side}" for side in SIDES))


def rule_set(game: Game, rules: str) -> dict[str, Any]:
    """The settings of a preset, or of a file that lists them, bare or under [house_rules], with any homebrew."""
    if plain_name(rules) not in game.presets and (is_file(rules) or rules.lower().endswith(".toml")):
        table = keyed(read_toml(Path(rules)))
        header = {"format": RULES_FORMAT, "game": game.name, "game_version": game.version}
        given = {key: table.pop(key, usual) for key, usual in header.items()}
        check_header(given | {"game": plain_name(str(given["game"]))}, RULES_FORMAT, game, rules)
        table.pop("description", None)
        base = game.presets[pick(table.pop("rules", "as-written"), game.presets, "rules")]
        inner = table.pop("house_rules", {})
        return {**base, **table, **(keyed(inner) if isinstance(inner, dict) else {"house_rules": inner})}
    return dict(game.presets[pick(rules, game.presets, "rules")])


def settings_of(game: Game) -> dict[str, Member]:
    """The game's own, and then those of the map."""
    own = {member.name: member for member in members(game.house_rules)}
    can_fall = "down" in derived_fields(members(game.rules.state)[-1].item)
    names = ["open_corners"] * (not game.has_battle_map) + ["fallen_block"] * can_fall if game.has_grid else []
    return own | {member.name: member for member in members(Board) if member.name in names and member.name not in own}


def tunable_settings(game: Game) -> list[Member]:
    """Those that random scenarios, audits and patches may change by themselves."""
    return [member for member in members(game.house_rules) if not member.field.added]


def setting_names(game: Game) -> list[str]:
    return [*settings_of(game), *BAN_KEYS]


def table_keys(game: Game) -> dict[str, type[Form]]:
    """The scenario's keys that hold named entries, such as gear, with their forms. House rules can add to them too."""
    fields = game.form.model_fields.items()
    hints = {key: get_args(each.annotation) for key, each in fields if get_origin(each.annotation) is dict}
    return {key: item for key, (_, item) in hints.items() if isinstance(item, type) and issubclass(item, Form)}


def holds_only_rules(game: Game, data: Mapping[str, Any]) -> bool:
    """Such a file can stand for the game's default scenario under those rules."""
    rules = {"house_rules", *table_keys(game)}
    others = data.keys() - {*rules, "format", "game", "game_version", "rules", "description"}
    return bool(rules & data.keys()) and not others


def with_homebrew(game: Game, data: object, house_rules: Mapping[str, Any]) -> tuple[object, dict[str, Any]]:
    """Moves entries from the house rules, where they may have dotted names, into the scenario's own tables."""
    keys = table_keys(game) if house_rules else {}
    moved = {name: value for name, value in house_rules.items() if name.partition(".")[0] in keys}
    rest = {name: value for name, value in house_rules.items() if name not in moved}
    return overlaid(data, nested(moved)) if moved else data, rest


def settle_house_rules(
    game: Game, given: Mapping[str, Any], options: Sequence[str], setup: Any, problems: Problems
) -> dict[str, Any]:
    """Writes the settings into `setup`. Returns those that differ from the defaults, in our spelling."""
    settings = settings_of(game)
    changed: dict[str, Any] = {}
    for key, value in islice(given.items(), len(settings) + MAX_LISTED):  # any more must be unknown
        with problems.at(f"house_rules, {key}"):
            if key in game.form.model_fields and key not in settings:
                advice = "Move it up to the top of the scenario's file, above the first [heading]"
                raise InputError(f"{key!r} is a scenario's own key, and no house rule. {advice}")
            name = pick(key, setting_names(game), "setting")
            if name in BAN_KEYS:
                if bans := _read_bans(game, value, options):
                    changed[name] = bans
                continue
            record = setup.house_rules if settings[name] in members(game.house_rules) else setup.board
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
