"""quintain new"""

import json
import re
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import plain_name, shown

TEMPLATES = Path(__file__).parents[1] / "templates"

new = typer.Typer(no_args_is_help=True, help="Start a game or a scenario.")


@new.command()
def game(
    name: Annotated[str, typer.Argument(help="Words of letters and digits, as in goblin-brawl.")],
    out: Annotated[Path | None, typer.Option(help="The folder to write.", show_default="the game's name")] = None,
) -> None:
    """Write a small working grid game, with a scenario and a test."""
    from quintain.envs.files.disk import write_atomically
    from quintain.envs.files.folders import claimed
    from quintain.envs.loading.registry import GAMES

    label = plain_name(name)
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", label) or len(label) > 60 or label in GAMES:
        raise InputError(
            f"{shown(name)} will not do. Use up to 60 plain letters, digits and hyphens, and no shipped game's name"
        )
    stem, title, folder = label.replace("-", "_"), label.replace("-", " ").title(), out or Path(label)
    files = {f"{stem}.py": "game.py.txt", f"test_{stem}.py": "test.py.txt", "scenarios/duel.toml": "duel.toml"}
    with claimed(folder, files), claimed(folder / "scenarios", ()):
        for target, template in files.items():
            text = Template((TEMPLATES / template).read_text(encoding="utf-8"))
            write_atomically(folder / target, text.substitute(name=label, stem=stem, title=title))
    rules = folder / f"{stem}.py"
    print(f"Wrote {', '.join(str(folder / each) for each in files)}.")
    print(f"Next:\n  quintain check {rules}\n  quintain audit {rules}")


@new.command()
def scenario(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's name or Python file.")],
    out: Annotated[Path | None, typer.Option(help="The file to write.", show_default="GAME-scenario.toml")] = None,
) -> None:
    """Write a scenario to edit, with every key and setting in its comments, and its JSON Schema for editors."""
    from quintain.envs.files.disk import write_atomically
    from quintain.envs.files.folders import claimed
    from quintain.envs.loading.games import load_game
    from quintain.envs.loading.schema import commented_scenario, scenario_schema

    played = load_game(game)
    path = out or Path(f"{played.name}-scenario.toml")
    path = path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")
    schema = path.with_suffix(".schema.json")
    with claimed(path.parent, [path.name, schema.name]):
        write_atomically(schema, json.dumps(scenario_schema(played), indent=1) + "\n")
        write_atomically(path, f"#:schema ./{schema.name}\n{commented_scenario(played)}")
    print(f"Wrote {path} and {schema}. Next:\n  quintain check {f'{game} --scenario ' if played.file else ''}{path}")
