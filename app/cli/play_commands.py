"""Fights for people and for other programs: quintain play, replay and serve."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from quintain.cli import options
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import checked_seed, pick, whole_number

BrowserOption = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")]
SERVE_MODULES = ("fastapi", "uvicorn")


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's name or Python file, or a scenario file.")
    ] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    side: Annotated[str, typer.Option(help="Yours: red or blue.")] = "red",
    level: Annotated[str, typer.Option(help="Your opponent's: easy, normal, hard or expert.")] = "normal",
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal.")] = False,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="With --text, go on from a saved fight.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    port: Annotated[int, typer.Option(help="For the page.", show_default="any that is free")] = 0,
    browser: BrowserOption = True,
) -> None:
    """Play against a bot, on a board in your browser."""
    from quintain.agents.levels import LEVELS
    from quintain.envs.engine.core import SIDES
    from quintain.envs.loading.registry import GAMES
    from quintain.serving.library import Library
    from quintain.serving.service import Service

    side, level = pick(side, SIDES, "side"), pick(level, LEVELS, "level")
    seed = None if seed is None else checked_seed(seed)
    chosen = options.scenario_from(game or next(iter(GAMES)), scenario, rules, settings).alone("be played")
    if text:
        from quintain.cli.text_board import TextBoard

        TextBoard(chosen, SIDES.index(side), level, seed, load).run()
        return
    if load:
        raise InputError("--load goes with --text. The board has a Load button")
    require("serve", SERVE_MODULES, "The board, unlike play --text,")
    from quintain.serving import web
    from quintain.serving.access import Access

    others = [options.scenario_from(name, None, None, None) for name in GAMES if name != chosen.game.name]
    service = Service(Library([chosen, *others]))
    opening = {"game": chosen.game.name, "side": side, "level": level, "seed": seed, "begin": game is not None}
    with web.listen(Access.host, port) as listener:
        service.warm_up([chosen.game.name])
        app, address = web.make_app(service, Access(), opening), web.address_of(listener)
        print(f"The board is at {address}/", flush=True)
        print("Ctrl+C closes it.", file=sys.stderr)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        web.run(app, listener)


def replay(
    file: Annotated[Path, typer.Argument(help="A saved fight, one saved from the board, or an audit's report.json.")],
    out: Annotated[
        Path | None, typer.Option(help="A .gif or .html file to write.", show_default="a page under runs/")
    ] = None,
    finding: Annotated[int, typer.Option(help="Which of a report's findings.")] = 1,
    game: Annotated[str | None, typer.Option(metavar="FILE", help="The Python file, if the game is your own.")] = None,
    text: Annotated[bool, typer.Option("--text", help="Print it instead.")] = False,
    browser: BrowserOption = True,
) -> None:
    """Show a saved fight, or write it as a GIF."""
    from quintain.envs.fights.replays import replay_steps
    from quintain.envs.files.disk import read_json, write_atomically
    from quintain.envs.files.folders import claimed
    from quintain.envs.loading.games import load_game
    from quintain.evaluation.report import replay_formats

    if out and out.suffix.lower() not in (".gif", ".html"):
        raise InputError(f"--out names a .gif or an .html file, not {out}")
    if game:
        load_game(game)
    saved = replay_formats.replay_in(read_json(file, replay_formats.MOST_BYTES), finding, str(file))
    if text:
        print(replay_formats.as_text(saved))
        return
    content = replay_formats.as_gif(saved) if out and out.suffix.lower() == ".gif" else replay_formats.as_page(saved)
    path = out or options.new_run_folder("replay", next(replay_steps(saved))[0].scenario) / "replay.html"
    with claimed(path.parent, [path.name]):
        write_atomically(path, content)
    print(f"Replay: {path}")
    if browser and not out:
        webbrowser.open(path.resolve().as_uri())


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
