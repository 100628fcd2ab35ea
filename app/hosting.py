"""Starts the server and the board, for Python and for the command line."""

from __future__ import annotations

import sys
import threading
import webbrowser
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quintain.envs.files.disk import is_file
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import checked_seed, pick, shown, whole_number

if TYPE_CHECKING:
    from quintain.agents.agent import AgentLike
    from quintain.envs.files.disk import FilePath
    from quintain.envs.loading.games import GameLike
    from quintain.serving.service import Service

SERVE_MODULES = ("fastapi", "uvicorn")
OWN_OPPONENT = "yours"


def play(
    game: GameLike | None = None,
    *,
    agent: AgentLike | None = None,
    level: str = "normal",
    side: str = "red",
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    seed: int | None = None,
    port: int = 0,
    browser: bool = True,
) -> None:
    """Shows the board and the editor in a browser, until Ctrl+C. The opponent is `agent`, or with none, the level.

    It reads and writes only in the working folder, and keeps each fight and draft in runs/workbench there.
    """
    from quintain.agents.agent import contender, open_agent
    from quintain.agents.levels import LEVELS
    from quintain.envs.engine.core import SIDES
    from quintain.envs.loading.registry import GAMES
    from quintain.envs.loading.scenarios import load_scenario
    from quintain.serving.library import Library
    from quintain.serving.service import Service

    side, level = pick(side, SIDES, "side"), pick(level, LEVELS, "level")
    seed = None if seed is None else checked_seed(seed)
    chosen = load_scenario(game or next(iter(GAMES)), scenario, rules, house_rules).alone("be played")
    require("serve", [*SERVE_MODULES, "lucide"], "The board, unlike play --text,")
    from quintain.serving import web
    from quintain.serving.access import Access
    from quintain.workbench.audits import Audits
    from quintain.workbench.folder import Folder
    from quintain.workbench.routes import add_workbench

    agents = {}
    if agent is not None:
        level, agents[OWN_OPPONENT] = OWN_OPPONENT, open_agent(agent, chosen)
        contender(agents[level], chosen)  # so that a misfit shows here, and not on the page
    others = [load_scenario(name) for name in GAMES if name != chosen.game.name]
    service = Service(Library([chosen, *others], agents))
    opening = {"game": chosen.game.name, "side": side, "level": level, "seed": seed, "begin": game is not None}
    image = chosen.image if chosen.image and is_file(chosen.image) else None
    if chosen.image and not image:
        print(f"There is no picture at {chosen.image}, so the map is shown without it.", file=sys.stderr)
    with web.listen(Access.host, port) as listener:
        service.warm_up([chosen.game.name])
        app, address, folder = web.make_app(service, Access()), web.address_of(listener), Folder(Path.cwd())
        with suppress(ValueError):  # it is outside the folder, so the editor takes a copy
            opening["file"] = folder.name_of(chosen.file) if chosen.file and not chosen.shipped else None
        add_workbench(app, service.library, folder, audits := Audits(folder), opening, image)
        app.router.on_shutdown.append(audits.cancel)
        print(f"The board is at {address}/", flush=True)
        print("Ctrl+C closes it.", file=sys.stderr)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        web.run(app, listener)


def serve(
    *games: GameLike,
    agents: Mapping[str, AgentLike] | None = None,
    host: str = "127.0.0.1",
    port: int = 8642,
    token: str | None = None,
    allow_origins: Sequence[str] = (),
    allow_hosts: Sequence[str] = (),
    max_think_ms: int = 5000,
) -> None:
    """Answers calls over HTTP for those games, or for all, until Ctrl+C. A call names one of `agents` as its level."""
    service = open_service(games, {} if agents is None else agents, max_think_ms)
    require("serve", SERVE_MODULES, "The HTTP server")
    from quintain.serving import web
    from quintain.serving.access import Access

    origins, hosts = ([each] if isinstance(each, str) else each for each in (allow_origins, allow_hosts))
    access = Access(host, token, [origin.rstrip("/") for origin in origins], hosts)
    with web.listen(host, port) as listener:
        service.warm_up()
        app = web.make_app(service, access)
        print(f"Ready: {web.address_of(listener)}/v1", flush=True)
        print("Its calls are described at /v1/openapi.json. Ctrl+C stops it.", file=sys.stderr)
        web.run(app, listener)


def open_service(games: Sequence[GameLike], agents: Mapping[str, AgentLike], max_think_ms: int) -> Service:
    from quintain.envs.loading.scenarios import load_scenario
    from quintain.serving.library import Library
    from quintain.serving.service import Service

    if not isinstance(agents, Mapping):
        raise InputError(f"the agents are a dict by name, not {shown(agents)}")
    limit = whole_number(max_think_ms, 1, 600_000, "--max-think-ms")
    return Service(Library([load_scenario(game) for game in games], agents), limit)
