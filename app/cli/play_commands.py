"""quintain play and quintain replay"""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.serve_command import SERVE_MODULES

BrowserOption = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")]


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
    from quintain.envs.files.errors import InputError
    from quintain.envs.files.extras import require
    from quintain.envs.files.names import checked_seed, pick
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
    from quintain.envs.files.disk import claim_folder, read_json, write_atomically
    from quintain.envs.files.errors import InputError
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
    claim_folder(path.parent, [path.name])
    write_atomically(path, content)
    print(f"Replay: {path}")
    if browser and not out:
        webbrowser.open(path.resolve().as_uri())
