"""quintain check"""

import json
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quintain.cli import options
from quintain.envs.files.names import checked_seed, plain_name

if TYPE_CHECKING:
    from quintain.envs.scenarios.scenario import Scenario

FAILED = 1


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario file, or a game's Python file or name.")],
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    as_json: options.JsonOption = False,
) -> None:
    """Show a scenario as it was understood, or test a game against the contract."""
    from quintain.agents.arena.players import plain_tactic
    from quintain.envs.loading.games import is_game_file
    from quintain.envs.loading.registry import GAMES
    from quintain.envs.loading.scenarios import names_a_file
    from quintain.evaluation.audit.lab.claim_questions import questions_about

    loaded, seed = options.scenario_from(file, scenario, rules, settings), checked_seed(seed)
    questions_about(loaded)
    plain_tactic(loaded)
    if is_game_file(file) or (scenario is None and not names_a_file(file, GAMES)):
        names = [scenario] if scenario else list(loaded.game.scenarios)
        if scenario and not as_json:
            _show(loaded, seed)
        _check_game(loaded.game.name, [[file, name, rules, options.pairs(settings)] for name in names], seed, as_json)
    elif as_json:
        units = [{"id": member.id, **reading} for member, reading in zip(loaded.members, loaded.readings, strict=False)]
        understood = {"scenario": loaded.to_dict(), "units": units, "homebrew": _homebrew(loaded)}
        print(json.dumps({**understood, "notes": loaded.notes}))
    else:
        _show(loaded, seed)


def _show(loaded: "Scenario", seed: int) -> None:
    from quintain.envs.fights.fight import start_fight

    print(f"{loaded.name} is a valid scenario for {loaded.game.title}.\n\n{start_fight(loaded, seed)}\n")
    for member, reading in zip(loaded.members, loaded.readings, strict=False):
        print(f"{member.id}: {_listed({key: value for key, value in reading.items() if value})}")
    for name, words in _homebrew(loaded).items():
        print(f"\n{textwrap.fill(f'{name}: {words}', 100, subsequent_indent='    ')}")
    print("\n" * bool(_homebrew(loaded)), end="")
    print(f"House rules: {_listed(loaded.house_rules) or 'none'}", *loaded.notes[len(loaded.warnings) :], sep="\n")


def _homebrew(loaded: "Scenario") -> dict[str, str]:
    """In plain English: the entries that the file writes, and any others that its units have."""
    from quintain.envs.scenarios.entries import names_on
    from quintain.envs.spec.house_rules import table_keys

    written = [plain_name(name) for key in table_keys(loaded.game) for name in getattr(loaded.form, key)]
    names = [*written, *(name for unit in loaded.readings for name in names_on(unit))]
    own = loaded.meanings.keys() - loaded.game.meanings.keys()
    return {name: loaded.meanings[name] for name in names if name in own}


def _listed(values: dict[str, Any]) -> str:
    return ", ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())


def _check_game(name: str, arguments: list[Any], seed: int, as_json: bool) -> None:
    from quintain.envs.checks.stages import check_in_stages

    reports = check_in_stages(arguments, seed, lambda stage: print(f"Checking, {stage}", file=sys.stderr, flush=True))
    problem = reports[-1]["problem"]
    suspects = [] if problem else reports[0]["unplayed"]
    unplayed = [verb for verb in suspects if all(verb in each["unplayed"] for each in reports)]
    if as_json:
        stages = [{"stage": each["stage"], "problem": each["problem"] or None} for each in reports]
        print(json.dumps({"game": name, "passed": not problem, "stages": stages, "unplayed": unplayed}))
    elif problem:
        print(f"{name} fails the check, {reports[-1]['stage']}: {problem}")
    else:
        fights = sum(each["fights"] for each in reports)
        print(f"{name} keeps the contract, in {fights:,} random fights of {', '.join(each[1] for each in arguments)}.")
        if verbs := ", ".join(unplayed):
            print(f"No fight played {verbs}, so they are unchecked. Try a --scenario in which they come up.")
    raise typer.Exit(FAILED if problem else 0)
