"""Fights for people and for other programs: quintain play, replay and serve."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from quintain import hosting
from quintain.cli import options
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import checked_seed, pick, shown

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
    agent: Annotated[
        str | None, typer.Option(metavar="FILE", help="Play against your own tactic, policy or model instead.")
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal.")] = False,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="With --text, go on from a saved fight.")] = None,
    seed: Annotated[int | None, typer.Option(help="With the same seed, dice and bots do the same.")] = None,
    port: Annotated[int, typer.Option(help="For the page.", show_default="any that is free")] = 0,
    browser: BrowserOption = True,
) -> None:
    """Play against a bot, on a board in your browser."""
    if not text:
        if load:
            raise InputError("--load goes with --text. The board has a Load button")
        hosting.play(
            game,
            agent=agent,
            level=level,
            side=side,
            scenario=scenario,
            rules=rules,
            house_rules=options.pairs(settings),
            seed=seed,
            port=port,
            browser=browser,
        )
        return
    from quintain.agents.levels import LEVELS
    from quintain.cli.text_board import TextBoard
    from quintain.envs.engine.core import SIDES
    from quintain.envs.loading.registry import GAMES

    side, level = pick(side, SIDES, "side"), pick(level, LEVELS, "level")
    seed = None if seed is None else checked_seed(seed)
    chosen = options.scenario_from(game or next(iter(GAMES)), scenario, rules, settings).alone("be played")
    TextBoard(chosen, SIDES.index(side), level, seed, load).run(agent)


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
    from quintain.evaluation.pages import replay_formats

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
    agents: Annotated[
        list[str] | None,
        typer.Option("--agent", metavar="NAME=FILE", help="Your own agent, which calls name as a level. Repeatable."),
    ] = None,
    stdio: Annotated[bool, typer.Option("--stdio", help="Take lines of JSON on stdin, and open no port.")] = False,
) -> None:
    """Answer other programs' calls for legal actions and decisions."""
    named = _by_name(agents or [])
    if not stdio:
        hosting.serve(
            *games or (),
            agents=named,
            host=host,
            port=port,
            token=token,
            allow_origins=origins or (),
            allow_hosts=hosts or (),
            max_think_ms=max_think_ms,
        )
        return
    from quintain.serving.stdio import answer_lines, leave_with_parent

    leave_with_parent()
    if origins or hosts:
        raise InputError("--stdio opens no port, so it takes no origins or hosts")
    service = hosting.open_service(games or (), named, max_think_ms)
    service.warm_up()
    answer_lines(service)


def _by_name(agents: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for each in agents:
        name, _, source = each.partition("=")
        if not source or name in named:
            raise InputError(f"--agent takes NAME=FILE, with another name each time, not {shown(each)}")
        named[name] = source
    return named
