"""The workbench's page, and the routes that only it calls."""

import threading
from collections.abc import Callable, Mapping
from importlib.resources import files
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from pydantic import Field, create_model

from quintain.envs.fights.saving import dump_position
from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import InputError, QuintainError
from quintain.envs.files.names import pick
from quintain.envs.importing.job import import_map
from quintain.envs.importing.tiled_files import CONFINED_TO
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.spec.scenario_form import scenario_text
from quintain.serving.access import json_response
from quintain.serving.library import Library
from quintain.serving.messages import Message
from quintain.serving.refusals import Refused
from quintain.workbench import answers, drafts, portraits
from quintain.workbench.audits import Audits
from quintain.workbench.catalogue import catalogue
from quintain.workbench.folder import Folder
from quintain.workbench.history import history
from quintain.workbench.walks import walks_from

MAPS, IMAGES = (".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj"), (".png", ".jpg", ".jpeg", ".webp")
KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
PRIVATE = {"X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin"}
PAGE = PRIVATE | {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"}
REPORT = PRIVATE | {"Content-Security-Policy": "sandbox allow-scripts; frame-ancestors 'self'"}

Table = dict[str, Any]
Kind = Literal["fights", "drafts"]
Name = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,120}$")]
Steps = Annotated[list[str | Annotated[int, Field(ge=0)]], Field(min_length=1, max_length=12)]


class Workbench:
    """Each public method is a route under /bench, which takes its arguments as JSON."""

    def __init__(self, library: Library, folder: Folder, audits: Audits) -> None:
        self._library, self._folder, self._audits = library, folder, audits
        self._forecasting = threading.Lock()

    def keep(self, kind: Kind, id: Name, content: Table) -> None:
        self._folder.keep(kind, id, content)

    def kept(self, kind: Kind, id: Name) -> object:
        return self._folder.kept(kind, id)

    def recent(self, kind: Kind) -> list[Table]:
        return self._folder.recent(kind)

    def cast(self, game: str, scenario: str | None = None, rules: str | None = None, text: str | None = None) -> Table:
        """The keys with which to start that scenario, or that draft under that name, with a name for every unit."""
        played = self._library.game(game)
        if text is not None:
            return portraits.with_names(drafts.scenario_of(played, text, scenario or "draft"))
        return portraits.with_names(scenario_from_dict(self._library.keys_of(played, scenario, rules, None)))

    def history(self, record: Table, view: Literal["red", "blue", "referee"]) -> Table:
        self._library.vet_saved(record.get("start", record))
        return history(record, view)

    def walks(self, position: Table, gait: str | None = None) -> list[Table]:
        return walks_from(self._library.position(position)[0], gait)

    def imagined(self, position: Table) -> Table:
        """With other dice to come, and with all that the actor's side cannot see redrawn."""
        standing = self._library.position(position)[0]
        return dump_position(standing if standing.over else standing.as_imagined_by(standing.side, 0))

    def catalogue(self, game: str) -> Table:
        return catalogue(self._library.game(game))

    def files(self) -> Table:
        return {"scenarios": self._folder.listing([".toml"]), "maps": self._folder.listing(MAPS)}

    def template(self, game: str, scenario: str) -> str:
        """A copy of one of the game's scenarios, as its author wrote it if it has a file."""
        played = self._library.game(game)
        default = self._library.defaults[played.name]
        if scenario == default.name and not default.shipped:
            return scenario_text(default.to_dict())
        text = read_text(played.scenarios[pick(scenario, played.scenarios, "scenario")])
        return text if "game" in drafts.data_of(text) else drafts.edited(text, [(["game"], played.name)])

    def open(self, file: str) -> Table:
        text = read_text(self._folder.path(file, [".toml"]))
        return {"text": text, "game": self._library.game(drafts.data_of(text).get("game")).name}

    def save(self, file: str, text: str, opened: str | None = None) -> None:
        self._folder.save(file, text, opened)

    def bring(self, game: str, file: str) -> str:
        """Imports a map. Returns the name of the scenario, which it writes beside that."""
        path, confined = self._folder.path(file, MAPS), CONFINED_TO.set(self._folder.root)
        try:
            return self._folder.name_of(import_map(path, self._library.game(game), path.with_suffix(".toml")).file)
        finally:
            CONFINED_TO.reset(confined)

    def edit(self, game: str, text: str, changes: Annotated[list[tuple[Steps, Any]], Field(max_length=200)]) -> Table:
        text = drafts.edited(text, changes)
        return {"text": text, **drafts.inspected(self._library.game(game), text)}

    def forecast(self, game: str, text: str) -> Table:
        with self._forecasting:
            return answers.forecast_of(drafts.scenario_of(self._library.game(game), text))

    def even(self, game: str, text: str) -> Mapping[str, str]:
        with self._forecasting:
            return answers.evened(self._library.game(game), text)

    def audit(self, game: str, text: str) -> str:
        return self._audits.start(drafts.scenario_of(self._library.game(game), text).game, text)

    def progress(self, audit: Name) -> Table:
        return self._audits.standing(audit)

    def cancel(self, audit: Name) -> None:
        self._audits.cancel(audit)

    def moment(self, audit: Name, finding: int) -> Table:
        return self._audits.moment(audit, finding)


def add_workbench(
    app: FastAPI, library: Library, folder: Folder, audits: Audits, opening: Table, image: Path | None
) -> None:
    """`opening` has what the page starts with. `image` lies under the map of the scenario that the user named."""
    bench = Workbench(library, folder, audits)
    opening = opening | {"image": image and image.name, "credit": portraits.CREDIT}
    app.get("/opening.json", include_in_schema=False)(lambda: json_response(opening))
    for name in (each for each in vars(Workbench) if not each.startswith("_")):
        app.post(f"/bench/{name}", include_in_schema=False)(_endpoint(getattr(bench, name)))
    shared = (files("quintain.evaluation.pages") / name for name in ("page.css", "board.js"))
    for file in (*shared, *(files("quintain") / "board").iterdir()):
        if kind := KINDS.get(Path(file.name).suffix):
            app.get("/" + file.name.removesuffix("index.html"), include_in_schema=False)(
                _serving(file.read_bytes(), kind)
            )

    def sent(find: Callable[[], Path], headers: Mapping[str, str]) -> Response:
        try:
            path = find()
        except InputError as error:
            raise Refused(str(error), status=404) from None
        return FileResponse(path, headers=headers) if path.is_file() else Response(status_code=404)

    @app.get("/bench/image", include_in_schema=False)
    def picture(file: str = "") -> Response:
        return sent(lambda: folder.path(file, IMAGES) if file or not image else image, PAGE)

    @app.get("/bench/audits/{audit}/{name}", include_in_schema=False)
    def report(audit: str, name: str) -> Response:
        return sent(lambda: folder.path(f"{folder.name_of(audits.home_of(audit))}/{name}"), REPORT)


def _serving(content: bytes, kind: str) -> Callable[[], Response]:
    return lambda: Response(content, media_type=kind, headers=PAGE)


def _endpoint(method: Callable[..., object]) -> Callable[[Any], Response]:
    fields: Any = {
        name: (each.annotation, ... if each.default is Parameter.empty else each.default)
        for name, each in signature(method).parameters.items()
    }

    def endpoint(call: Any) -> Response:
        try:
            return json_response(method(**vars(call)))
        except QuintainError as error:
            raise Refused(str(error)) from None

    endpoint.__annotations__["call"] = create_model(method.__name__, __base__=Message, **fields)
    return endpoint
