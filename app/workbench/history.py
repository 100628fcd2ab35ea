"""A kept fight played through again, so that it has its log and its undo."""

from collections.abc import Collection, Mapping
from typing import Any

from quintain.envs.engine.core import SIDES, Aim
from quintain.envs.fights.replays import replay_steps
from quintain.serving.call_state import CallState
from quintain.workbench.portraits import portraits


def history(record: Mapping[str, Any], view: str, people: Collection[str]) -> dict[str, Any]:
    """`decided` counts the actions that came before each of a person's decisions. A whole walk is one decision."""
    steps: list[dict[str, Any]] = []
    decided, actor, walker = [], None, None
    for number, (position, action, events) in enumerate(replay_steps(record)):
        state, scenario = CallState(position, view), position.scenario
        if action and actor is not None:
            verb = action.removeprefix(f"{scenario.ids[actor]}: ").partition(" ")[0]
            entry = scenario.setup.verbs[scenario.game.verbs.labels().index(verb)]
            is_step = entry.aim == Aim.DIRECTION and action[-1].isalpha()  # one that spends dice stands alone
            if SIDES[scenario.members[actor].side] in people and not (is_step and walker == (actor, verb)):
                decided.append(number - 1)
            walker = (actor, verb) if is_step else None
            mover = scenario.ids[actor] if entry.aim == Aim.DIRECTION else None
            steps.append({"walker": mover, "events": state.told(events)})
        actor = position.state.actor
    return {"standing": state.reply(), "steps": steps, "decided": decided, "units": portraits(scenario)}
