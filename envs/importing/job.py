"""Imports a map, from its file to the scenario and the pictures that are written."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.folders import claimed, require_absent
from quintain.envs.files.names import printable, shown
from quintain.envs.files.toml import toml_text
from quintain.envs.importing.cropping import part_taken, read_crop
from quintain.envs.importing.images import saved
from quintain.envs.importing.interior import interior_of
from quintain.envs.importing.layouts import Layout
from quintain.envs.importing.newcomers import Newcomers, newcomers_of
from quintain.envs.importing.placing import starting_places
from quintain.envs.importing.preview import preview
from quintain.envs.importing.reading import read_source
from quintain.envs.importing.snapping import listed_places, snapped
from quintain.envs.importing.source_map import counted
from quintain.envs.importing.thickening import Thickened, thickened
from quintain.envs.importing.writing import door_symbol, rows_of, thin_walls
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.floor_plans import FloorPlan
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import MAP_IMAGE, SCENARIO_FORMAT

ELSEWHERE = "Choose another name with --out, or remove that file"


class Imported(NamedTuple):
    scenario: Scenario
    file: Path
    picture: Path  # of the walls as they were understood
    image: Path | None  # the map's own
    layers: list[str]  # that block
    notes: list[str]


def import_map(
    file: Path, game: Game, out: Path, *, walls: Sequence[str] = (), crop: str | None = None, image: bool = True
) -> Imported:
    """Nothing is written until the scenario has loaded, and then all of its files are or none."""
    if not game.has_grid:
        raise InputError(f"{game.title} is not played on a grid, so it has no use for a map")
    out = _scenario_file(out)
    stem = re.sub(r"[\\:]", "-", printable(out.stem))
    picture = out.with_name(f"{stem}-walls.png")
    _require_free(out.parent, [out.name, picture.name])
    wanted, newcomers = None if crop is None else read_crop(crop), newcomers_of(game)
    try:
        source = read_source(file)
        part = part_taken(source.size, wanted, game)
        obstacles = source.obstacles(walls, part)
        layout, snapping_notes = snapped(obstacles, part)
        keys, fitting_notes = _fitted(layout, game, newcomers)
        shows_image = image and game.form.model_fields["map_image"].description == MAP_IMAGE
        backdrop = source.backdrop(part) if shows_image else None
    except InputError as error:
        raise InputError(f"cannot import {printable(str(file))}: {error}") from None

    contents: dict[Path, str | bytes] = {}
    heading: dict[str, Any] = {"format": SCENARIO_FORMAT, "game": game.name}
    heading["description"] = f"Imported from {shown(file.name, 100, quote=False)}."
    if backdrop:
        heading["map_image"] = f"{stem}-map{backdrop.suffix}"
        contents[out.with_name(heading["map_image"])] = backdrop.file
    text = toml_text(heading | keys)
    scenario = _loaded(text, out, game)
    reachable = set(scenario.plan.walk(scenario.form.units[0].at))
    contents[picture] = saved(preview(scenario, reachable, obstacles, part, backdrop and backdrop.picture)).file
    _write(contents | {out: text}, out.parent)
    notes = [*source.notes, *snapping_notes, *fitting_notes]
    notes += [note for note in scenario.notes if note not in newcomers.notes]
    kept = out.with_name(scenario.image_name) if backdrop else None
    return Imported(scenario, out, picture, kept, list(dict.fromkeys(obstacles.layers)), notes)


def _scenario_file(out: Path) -> Path:
    if out.name in ("", ".."):
        raise InputError(f"--out names the scenario's file, as in {out / 'dungeon.toml'}, and not a folder")
    return out if out.suffix.lower() == ".toml" else Path(f"{out}.toml")


def _require_free(folder: Path, names: list[str]) -> None:
    try:
        require_absent(folder, names, ELSEWHERE)
    except OSError as error:
        raise InputError(f"cannot write {shown(names[0])} to the folder {folder}: {error.strerror}") from None


def _fitted(layout: Layout, game: Game, newcomers: Newcomers) -> tuple[dict[str, Any], list[str]]:
    """The scenario's map and units, and notes on what the game could not take."""
    interior = interior_of(layout, newcomers.squares)
    if game.has_battle_map:
        plan = FloorPlan(rows_of(layout, game, ()), game.tiles, layout.walls, layout.doors)
        edges, notes = thin_walls(layout), []
    else:
        solid = thickened(layout, interior)
        edges, notes, layout = {}, _thickening_notes(layout, solid, game), solid.layout
        plan = FloorPlan(rows_of(layout, game, solid.shut_doors), game.tiles)
    places = starting_places(layout, plan, interior.inside, newcomers)
    units = [troop.table | {"at": list(place)} for troop, place in zip(newcomers.troops, places, strict=True)]
    return {"map": "\n".join(plan.rows) + "\n", **edges, **newcomers.keys, "units": units}, notes


def _thickening_notes(thin: Layout, solid: Thickened, game: Game) -> list[str]:
    notes = []
    if thin.walls:
        filled = counted(len(thin.floor) - len(solid.layout.floor), "solid square")
        notes.append(f"{game.title} has no thin walls, so they became {filled}, and some rooms may be smaller.")
    if places := [(wall.x, wall.y) for wall in solid.left_out]:
        length = counted(len(places), "square")
        notes.append(f"Left out {length} of wall, which would have closed a way, near {listed_places(places)}.")
    if thin.doors and door_symbol(game):
        notes.append("Each shut door became a door tile, and each open one a gap.")
    elif thin.doors:
        notes.append(f"{game.title} has no doors, so each one became a gap.")
    return notes


def _loaded(text: str, out: Path, game: Game) -> Scenario:
    """As every other command will read it."""
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(trial := Path(folder, "imported.toml"), text)
        try:
            return load_scenario(game, trial)
        except InputError as error:
            problem = str(error).replace(str(trial), out.name)
            raise InputError(f"{game.title} does not accept this map, so nothing was written. {problem}") from None


def _write(contents: dict[Path, str | bytes], folder: Path) -> None:
    names = [path.name for path in contents]
    _require_free(folder, names)
    with claimed(folder, names), ExitStack() as undoing:
        for path, content in contents.items():
            write_atomically(path, content)
            undoing.callback(path.unlink)
        undoing.pop_all()
