"""A fight that has been played: where it began, and each action since. Its dice follow from its start."""

from collections.abc import Iterator, Mapping
from typing import Any

from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import find_choice, play_recorded
from quintain.envs.fights.narration import Event
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position, load_position
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.spec.headers import check_header, header

REPLAY_FORMAT = 1
MOST_ACTIONS = 20_000
Step = tuple[Position, str | None, list[Event]]  # where the action led, the action, and what happened


def dump_replay(start: Position, actions: list[str]) -> dict[str, Any]:
    return {**header(REPLAY_FORMAT, start.scenario.game), "start": dump_position(start), "actions": actions}


def replay_steps(data: object) -> Iterator[Step]:
    """The start, and then each step, in one position that keeps changing. A saved fight is a replay of no actions."""
    if not isinstance(data, Mapping):
        raise InputError("this is neither a replay nor a saved fight")
    position, actions = load_position(data.get("start", data)), data.get("actions", [])
    if "start" in data:
        check_header(data, REPLAY_FORMAT, position.scenario.game, "the replay")
    if not isinstance(actions, list) or len(actions) > MOST_ACTIONS:
        raise InputError(f"a replay's actions are a list of at most {MOST_ACTIONS:,} names")
    yield position, None, []
    for number, action in enumerate(actions, 1):
        try:
            choice = find_choice(position, action)
        except IllegalAction as error:
            raise InputError(f"the replay's action {number}: {error}") from None
        told = f"{position.scenario.ids[position.state.actor]}: {position.names()[choice]}"
        yield position, told, play_recorded(position, Request.STEP, choice)
