"""quintain list"""

import json
import textwrap
from typing import Annotated, Any

import typer

from quintain.cli import options

WIDTH = 120


def list_things(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Also list this game's actions, facts and settings.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """List the games with their scenarios, rule presets and agents."""
    from quintain.agents.agent import AGENT_NAMES
    from quintain.agents.tactics.facts import facts_of
    from quintain.agents.tactics.targets import traits_of
    from quintain.envs.loading.catalogue import describe_game
    from quintain.envs.loading.games import game_names, load_game

    names = [game] if game else game_names()
    games = [
        {
            **describe_game(each),
            "agents": list(AGENT_NAMES),
            "facts": {fact.name: fact.meaning for fact in facts_of(each).values()},
            "traits": list(traits_of(each).values()),
            "listings": each.listings() if game else {},
        }
        for each in map(load_game, names)
    ]
    if as_json:
        print(json.dumps({"games": games}))
        return
    for entry in games:
        print(f"\n{entry['name']}: {entry['credit']}\n\nRules: {', '.join(entry['rules'])}")
        print(f"Agents: {', '.join(entry['agents'])}, or a tactic or policy file")
        _section("Scenarios", entry["scenarios"] | entry["sets"])
        if game:
            print(f"\nBuilds: {', '.join(entry['builds']) or 'none'}")
            for heading, entries in entry["listings"].items():
                _section(heading, entries)
            _section("Actions", entry["actions"])
            _section("Facts for tactics", entry["facts"])
            traits = ", ".join(entry["traits"]) or "none"
            print("\n" + textwrap.fill(f"Traits by which a tactic can choose a target: {traits}", WIDTH))
            _section("Settings", {name: _setting(setting) for name, setting in entry["settings"].items()})
            bannable = ", ".join(entry["options"]) or "nothing"
            print("\n" + textwrap.fill(f"Besides actions, these can be banned: {bannable}", WIDTH))
    if not game:
        print("\nFor a game's actions, facts and settings: quintain list GAME")


def _setting(setting: dict[str, Any]) -> str:
    default = f"{json.dumps(setting['default'])}{', our own' if setting['ours'] else ''}"
    return f"{setting['meaning']} [{setting['values']}; default {default}]"


def _section(heading: str, entries: dict[str, str]) -> None:
    print(f"\n{heading}:")
    indent = max(map(len, entries), default=0) + 4
    for name, text in entries.items():
        print(textwrap.fill(f"  {name}".ljust(indent) + text, WIDTH, subsequent_indent=" " * indent))
