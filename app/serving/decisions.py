"""The legal actions as structure, and finding those that a caller means."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.core import Aim
from quintain.envs.engine.grid import beside
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import IllegalAction
from quintain.envs.files.names import plain_name
from quintain.envs.files.tracebacks import blaming
from quintain.serving.messages import Wanted

Decision = dict[str, Any]


def decision_at(position: Position, place: int) -> Decision:
    scenario, state, choice = position.scenario, position.state, position.scratchpad.menu[place]
    verb = scenario.game.verbs.at(choice.verb)
    aim, target, destination = verb.about.aim, scenario.target_name(choice.verb, choice.target), None
    if aim == Aim.DIRECTION:
        with blaming(scenario.game.name):
            start = scenario.game.origin(state, scenario.setup) if scenario.game.origin else state.units[state.actor].at
        destination = list(beside(start, choice.target))
    return {
        "name": scenario.choice_name(choice.verb, choice.target, choice.dice),
        "unit": scenario.ids[state.actor],
        "verb": verb.label,
        "target": target if aim in (Aim.FOE, Aim.ALLY) else None,
        "thing": target if aim == Aim.THING else None,
        "direction": target if aim == Aim.DIRECTION else None,
        "destination": destination,
        "dice": choice.dice,
        "passes": verb.about.passes and aim == Aim.NONE,
    }


def decisions(position: Position) -> list[Decision]:
    return [decision_at(position, place) for place in range(position.scratchpad.choices)]


def _parts(wanted: Wanted) -> dict[str, str]:
    return {key: plain_name(str(value)) for key, value in wanted.model_dump(mode="json", exclude_none=True).items()}


def barred_by(position: Position, allowed: Sequence[str | Wanted]) -> Flags:
    """A word is an action's name or a verb. What is allowed but not legal is ignored."""
    legal = [{key: plain_name(str(value)) for key, value in each.items()} for each in decisions(position)]
    words = {plain_name(each) for each in allowed if isinstance(each, str)}
    shapes = {frozenset(_parts(each).items()) for each in allowed if isinstance(each, Wanted)}

    def fits(action: dict[str, str]) -> bool:
        return bool({action["name"], action["verb"]} & words) or any(map(set(action.items()).issuperset, shapes))

    if (barred := ~np.array([fits(each) for each in legal], np.bool_)).all():
        names = position.names()
        raise IllegalAction(f"none of that is legal now. Legal: {', '.join(names[:12])}{', ...' * (len(names) > 12)}")
    return barred


def choice_for(position: Position, action: str | Wanted) -> int:
    if isinstance(action, str) or position.over:
        return find_choice(position, action)
    places = np.flatnonzero(~barred_by(position, [action])).tolist()
    if len(places) > 1:
        raise IllegalAction(f"that could be any of: {', '.join(position.names()[place] for place in places[:12])}")
    return int(places[0])
