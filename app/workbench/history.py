"""A kept fight played through again, so that it has its log and its undo."""

from collections.abc import Mapping
from typing import Any

from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.replays import replay_steps
from quintain.serving.call_state import CallState
from quintain.serving.decisions import decision_at
from quintain.workbench.portraits import setting_of


def history(record: Mapping[str, Any], view: str) -> dict[str, Any]:
    steps: list[dict[str, Any]] = []
    before = None
    for position, _, events in replay_steps(record):
        state = CallState(position, view)
        if before is not None:
            decision = decision_at(before, find_choice(before, record["actions"][len(steps)]))
            steps.append({"decision": decision, "events": state.told(events)})
        before = position.copy()
    return {"standing": state.reply(), "steps": steps, **setting_of(position.scenario)}
