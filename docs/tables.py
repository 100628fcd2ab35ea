"""Writes each game's schema, and the tables in its page, from what the game declares. Run by `make tables`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from quintain.envs.engine.entities import ActionColumn, StepColumn, UnitColumn
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.layout import members, offset_of, size_of
from quintain.envs.files.forms import Form
from quintain.envs.games.fifth_edition import forms as fifth_forms
from quintain.envs.games.fifth_edition import vocabulary as fifth
from quintain.envs.games.fifth_edition.stock import stock
from quintain.envs.games.trinakum.homebrew.words import Bears, Effect, Fact, Trigger, key_of, spelt
from quintain.envs.loading.catalogue import describe_game
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.schema import scenario_schema
from quintain.envs.spec.actions import table_rows
from quintain.envs.spec.game import Game

DOCS = Path(__file__).parent
BLOCK = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [heading, ["---"] * len(heading), *rows])


def span(first: int, count: int) -> str:
    return str(first) if count == 1 else f"{first}-{first + count - 1}"


def action_rows(game: Game) -> Iterator[Sequence[object]]:
    first = 0
    for number, count in Counter(row.verb for row in table_rows(game.verbs, game.portable)).items():
        verb = game.verbs.at(number)
        takes = [verb.about.things or verb.about.aim.label] * bool(verb.about.aim)
        takes += [verb.about.counts or "dice"] * verb.about.dice
        yield span(first, count), f"`{verb.label}`", ", ".join(takes), "yes" * verb.about.basic, verb.about.meaning
        first += count


def feature_rows(record: type[Record]) -> Iterator[Sequence[object]]:
    for member in members(record):
        width, length = size_of(member.item) // 4 if member.is_record else 1, member.field.length or 1
        parts = f" {length} of `{member.item.__name__}`." if member.is_record else ""
        yield (
            span(offset_of(record, member.name) // 4, width * length),
            f"`{member.name}`",
            member.field.meaning + parts,
        )


def tables(game: Game) -> dict[str, str]:
    about, features = describe_game(game), game.rules.feature_record
    parts = dict.fromkeys(member.item for member in members(features) if member.is_record)
    settings = [
        (f"`{name}`", f"`{json.dumps(each['default'])}`" + " (ours)" * each["ours"], each["values"], each["meaning"])
        for name, each in about["settings"].items()
    ]
    return {
        "scenarios": table(["Name", "Fight"], [(f"`{name}`", text) for name, text in about["scenarios"].items()]),
        "actions": table(["Numbers", "Action", "Takes", "Basic", "Meaning"], action_rows(game)),
        "facts": table(["Fact", "Meaning"], [(f"`{name}`", text) for name, text in about["facts"].items()]),
        "settings": table(["Setting", "Default", "Values", "Meaning"], settings),
        "options": ", ".join(f"`{option}`" for option in about["options"]) + "\n",
        "planes": table(["Plane", "Meaning"], [(int(plane), plane.about) for plane in game.rules.plane_names]),
        "features": "\n".join(
            [table(["Places", "Feature", "Meaning"], feature_rows(features))]
            + [table([f"In `{part.__name__}`", "Feature", "Meaning"], feature_rows(part)) for part in parts]
        ),
    }


def homebrew_tables() -> dict[str, str]:
    effects = [
        (
            f"`{key_of(effect)} = {'true' if effect.about.is_flag else 'N'}`",
            "You "
            + effect.about.words.format(n="N", whom="the target" if effect.about.bears == Bears.FOE else "a friend"),
            ", ".join(f"`{each.label}`" for each in effect.about.triggers)
            if effect.about.bears == Bears.ATTACK
            else "Any but `passive`",
        )
        for effect in Effect
    ]
    facts = [
        (f"`{spelt(fact)}`", "Whether " * fact.about.is_flag + fact.about.words, fact.about.needs.about)
        for fact in Fact
    ]
    return {
        "triggers": table(["`when`", "Meaning"], [(f"`{each.label}`", each.about) for each in Trigger]),
        "effects": table(["Key", "Meaning", "Triggers"], effects),
        "facts": table(["Fact", "Meaning", "Needs"], facts),
    }


def entity_tables() -> dict[str, str]:
    kinds: dict[str, type[Names]] = {"units": UnitColumn, "steps": StepColumn, "actions": ActionColumn}
    return {
        key: table(["Column", "Meaning"], [(each.label, each.about) for each in names]) for key, names in kinds.items()
    }


def key_rows(form: type[Form], *, besides: type[Form] = Form) -> str:
    keys = {name: each for name, each in form.model_fields.items() if name not in besides.model_fields}
    rows = [
        (f"`{name}`", f"`{json.dumps(each.default)}`" * bool(each.default), each.description or "")
        for name, each in keys.items()
    ]
    return table(["Key", "Default", "Meaning"], rows)


def fifth_homebrew_tables() -> dict[str, str]:
    names = (
        fifth.Condition,
        fifth.Ending,
        fifth.Timer,
        fifth.Cost,
        fifth.Shape,
        fifth.Moment,
        fifth.Tag,
        fifth.Special,
        fifth.Trait,
    )
    return {
        "creature": key_rows(fifth_forms.CreatureForm),
        "power": key_rows(fifth_forms.PowerForm),
        "spell": key_rows(fifth_forms.SpellForm, besides=fifth_forms.PowerForm),
        "weapon": key_rows(fifth_forms.WeaponForm),
        "armor": key_rows(fifth_forms.ArmorForm),
    } | {
        kind.__name__.lower(): table(
            [kind.__name__, "Meaning"], [(f"`{each.label}`", each.about) for each in kind if each.about]
        )
        for kind in names
    }


def creature_tables() -> dict[str, str]:
    whole: dict[str, list[str]] = {}
    partial = []
    for name, keys in sorted(stock("creatures").items(), key=lambda each: Fraction(each[1].get("challenge", 0))):
        if "left_out" in keys:
            partial.append((f"`{name}`", keys.get("challenge", "0"), ", ".join(keys["left_out"])))
        else:
            whole.setdefault(keys.get("challenge", "0"), []).append(name)
    low = [name for name, keys in stock("creatures").items() if Fraction(keys.get("challenge", 0)) <= 5]
    count = sum("left_out" not in stock("creatures")[name] for name in low)
    return {
        "count": f"Of the {len(low)} with a challenge rating up to 5, {count} are played in full.\n",
        "whole": table(["Challenge", "Creatures"], [(rating, ", ".join(names)) for rating, names in whole.items()]),
        "partial": table(["Creature", "Challenge", "Played without"], partial),
    }


OTHER_PAGES = {
    "homebrew": homebrew_tables,
    "entities": entity_tables,
    "fifth-edition-homebrew": fifth_homebrew_tables,
    "fifth-edition-creatures": creature_tables,
}


def page_of(name: str) -> str:
    current = OTHER_PAGES[name]() if name in OTHER_PAGES else tables(load_game(name))
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    return BLOCK.sub(lambda block: block[1] + current[block[2]] + block[3], text)


if __name__ == "__main__":
    for name in (*OTHER_PAGES, *GAMES):
        (DOCS / f"{name}.md").write_text(page_of(name), encoding="utf-8")
    for name in GAMES:
        schema = json.dumps(scenario_schema(load_game(name)), indent=1)
        (DOCS / "schemas" / f"{name}.json").write_text(schema + "\n", encoding="utf-8")
