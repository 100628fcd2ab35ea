"""quintain import"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result
from quintain.envs.files.names import shown


def import_map(
    file: Annotated[
        Path,
        typer.Argument(metavar="MAP", help="Universal VTT (.dd2vtt, .uvtt, .df2vtt) or Tiled (.tmx, .tmj, .json)."),
    ],
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="A game's name or Python file.")],
    out: Annotated[
        Path | None, typer.Option(metavar="SCENARIO", help="The file to write.", show_default="the map's name")
    ] = None,
    walls: Annotated[
        list[str] | None,
        typer.Option(metavar="LAYER", help="A layer that blocks, or none. Repeatable.", show_default="as the map says"),
    ] = None,
    crop: Annotated[
        str | None, typer.Option(metavar="COLUMN,ROW,WIDTH,HEIGHT", help="Take only this part, in squares.")
    ] = None,
    image: Annotated[bool, typer.Option("--image/--no-image", help="Keep the map's own image for the board.")] = True,
    as_json: options.JsonOption = False,
) -> None:
    """Turn a map into a scenario that plays at once, with a picture of its walls as they were understood."""
    from quintain.envs.importing import job
    from quintain.envs.importing.source_map import counted
    from quintain.envs.loading.games import load_game

    played = load_game(game)
    done = job.import_map(file, played, out or Path(f"{file.stem}.toml"), walls=walls or (), crop=crop, image=image)
    plan, tiles = done.scenario.plan, [played.tiles[symbol] for row in done.scenario.rows for symbol in row]
    result = {
        "scenario": str(done.file),
        "picture": str(done.picture),
        "image": done.image and str(done.image),
        "game": played.name,
        "width": (width := len(plan.rows[0])),
        "height": (height := len(plan.rows)),
        "layers": done.layers,
        "solid_squares": (solid := sum(tile.solid and not tile.door for tile in tiles)),
        "thin_walls": len(plan.walls),
        "doors": (doors := len(plan.doors) + sum(tile.door for tile in tiles)),
        "units": (units := len(done.scenario.form.units)),
        "notes": done.notes,
    }
    counts = {"solid square": solid, "thin wall": len(plan.walls), "door": doors, "unit": units}
    held = ", ".join(counted(number, thing) for thing, number in counts.items() if number)
    command = ["quintain", "play", *[game, "--scenario"] * bool(played.file), str(done.file)]
    summary = [
        f"Wrote {done.file}: {width} by {height} squares, with {held}.",
        f"Layers that block: {', '.join(map(shown, done.layers)) or 'none'}.",
        *done.notes,
        f"The walls as they were understood: {done.picture}",
        *[f"The map's own image, for the board: {done.image}"] * bool(done.image),
        f"Next:\n  {shlex.join(command)}",
    ]
    print_result(result, summary, as_json)
