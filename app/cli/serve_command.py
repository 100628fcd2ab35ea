"""quintain serve"""

import sys
from typing import Annotated

import typer

from quintain.envs.files.errors import InputError

SERVE_MODULES = ("fastapi", "uvicorn")


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="Names, or your own games' or scenarios' files.", show_default="all"),
    ] = None,
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes any that is free.")] = 8642,
    token: Annotated[str | None, typer.Option(envvar="QUINTAIN_TOKEN", help="What callers must send.")] = None,
    origins: Annotated[
        list[str] | None, typer.Option("--allow-origin", help="A web page's origin that may call. Repeatable.")
    ] = None,
    hosts: Annotated[
        list[str] | None, typer.Option("--allow-host", help="A name that callers know this server by. Repeatable.")
    ] = None,
    max_think_ms: Annotated[int, typer.Option(help="The longest that one call may think.")] = 5000,
    stdio: Annotated[bool, typer.Option("--stdio", help="Take lines of JSON on stdin, and open no port.")] = False,
) -> None:
    """Answer other programs' calls for legal actions and decisions."""
    from quintain.serving.stdio import answer_lines, leave_with_parent

    if stdio:
        leave_with_parent()
    from quintain.envs.files.extras import require
    from quintain.envs.files.names import whole_number
    from quintain.envs.loading.scenarios import load_scenario
    from quintain.serving.library import Library
    from quintain.serving.service import Service

    limit = whole_number(max_think_ms, 1, 600_000, "--max-think-ms")
    service = Service(Library([load_scenario(game) for game in games or ()]), limit)
    if stdio:
        if origins or hosts:
            raise InputError("--stdio opens no port, so it takes no origins or hosts")
        service.warm_up()
        answer_lines(service)
        return
    require("serve", SERVE_MODULES, "The HTTP server")
    from quintain.serving import web
    from quintain.serving.access import Access

    access = Access(host, token, [origin.rstrip("/") for origin in origins or ()], hosts or ())
    with web.listen(host, port) as listener:
        service.warm_up()
        app = web.make_app(service, access)
        print(f"Ready: {web.address_of(listener)}/v1", flush=True)
        print("Its calls are described at /v1/openapi.json. Ctrl+C stops it.", file=sys.stderr)
        web.run(app, listener)
