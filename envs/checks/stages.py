"""Runs the contract suite on a game, in processes of its own, and explains a failure in its author's terms."""

import hashlib
import json
import os
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from random import Random
from types import FrameType
from typing import Any

from quintain.envs.checks.contract import check_scenario, soak_scenario
from quintain.envs.engine.fields import NOBODY
from quintain.envs.fights.fight import start_fight
from quintain.envs.files.errors import BrokenGame, QuintainError
from quintain.envs.files.tracebacks import NEVER_RETURNS, explain_error, is_authors, place_among
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario

# Each stage's switches for Numba, how many fights get every check, and how many more get the quick ones.
STAGES: dict[str, tuple[dict[str, str], int, int]] = {
    "uncompiled": ({"NUMBA_DISABLE_JIT": "1"}, 3, 12),
    "compiled with bounds checks": ({"NUMBA_BOUNDSCHECK": "1"}, 10, 3000),
    "compiled": ({}, 3, 0),
}
PATIENCE = 4  # seconds inside one call of one rule


def check_in_stages(arguments: list[Any], seed: int, on_stage: Callable[[str], None]) -> list[dict[str, Any]]:
    """`arguments` has those of `load_scenario` for each scenario. It stops at the first stage that fails."""
    reports: list[dict[str, Any]] = []
    for stage, (switches, _, _) in STAGES.items():
        on_stage(stage)
        environment = {**os.environ, "NUMBA_DISABLE_JIT": "0", "NUMBA_BOUNDSCHECK": "0", **switches}
        command, job = [sys.executable, "-m", "quintain.envs.checks.stages"], json.dumps([stage, arguments, seed])
        done = subprocess.run(command, input=job, env=environment, capture_output=True, text=True, errors="replace")
        try:
            report = json.loads(done.stdout.splitlines()[-1])
        except (IndexError, ValueError):
            report = {"problem": f"Python stopped with status {done.returncode}.\n{done.stderr[-1000:]}"}
        if not report["problem"] and reports and report["digest"] != reports[0]["digest"]:
            report["problem"] = "the same seed and actions give another fight compiled than uncompiled"
        reports.append({"stage": stage, **report})
        if report["problem"]:
            break
    return reports


def _run_stage(stage: str, arguments: list[Any], seed: int) -> dict[str, Any]:
    _, thorough, quick = STAGES[stage]
    digest, scenario = hashlib.sha256(), None
    offered: set[str] = set()
    try:
        for each in arguments:
            scenario = load_scenario(*each)
            soak_scenario(scenario, quick, seed, offered)
            check_scenario(scenario, thorough, seed)
            digest.update(_story(scenario, seed).encode())
    except Exception as error:
        return {"problem": _explain(error, scenario)}
    verbs = scenario.game.verbs if scenario else ()
    unplayed = [verb.label for verb in verbs if verb.label not in offered and not verb.about.passes]
    fights = len(arguments) * (2 * thorough + quick)
    return {"problem": "", "fights": fights, "digest": digest.hexdigest(), "unplayed": unplayed}


def _story(scenario: Scenario, seed: int) -> str:
    fight, chance = start_fight(scenario, seed), Random(seed)
    while not fight.result:
        fight.apply(chance.choice(fight.legal()))
    return json.dumps(fight.to_dict())


def _explain(error: Exception, scenario: Scenario | None) -> str:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    ours = isinstance(error, QuintainError) or not any(is_authors(frame.f_code.co_filename) for frame in frames)
    if scenario is None or (isinstance(error, BrokenGame) and error.__cause__):
        return str(error) if ours else explain_error(error)
    cause = str(error) if ours else explain_error(error)
    return f"in the scenario {scenario.name}{_circumstances(frames, scenario)}:\n{cause}"


def _circumstances(frames: list[FrameType], scenario: Scenario) -> str:
    """Uncompiled, the engine's own frame still holds the position."""
    state = next((frame.f_locals.get("state") for frame in frames if frame.f_code.co_name == "serve"), None)
    if state is None:
        return ""
    acting = NOBODY < state.actor < len(scenario.ids)
    return f", in round {state.round}" + (f", with {scenario.ids[state.actor]} to act" if acting else "")


def _watch_for_a_hang(thread: int) -> None:
    """A loop that never ends leaves the same call of a rule on the stack."""
    before = None
    while True:
        time.sleep(PATIENCE)
        stack = list(traceback.walk_stack(sys._current_frames()[thread]))
        authors = [frame for frame, _ in stack if is_authors(frame.f_code.co_filename)]
        if authors and authors[-1] is before and before.f_code.co_name != "<module>":
            place = place_among((frame.f_code.co_filename, line) for frame, line in stack)
            print(json.dumps({"problem": f"{place}{NEVER_RETURNS}"}), flush=True)
            os._exit(0)
        before = authors[-1] if authors else None


if __name__ == "__main__":
    threading.Thread(target=_watch_for_a_hang, args=[threading.get_ident()], daemon=True).start()
    print("\n" + json.dumps(_run_stage(*json.load(sys.stdin))))
