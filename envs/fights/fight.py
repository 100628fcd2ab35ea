"""One fight, played an action at a time by name."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import islice
from secrets import randbelow
from typing import Any, SupportsIndex

from numpy.typing import NDArray

from quintain.envs.engine.core import MAX_SUPPLIED, SIDES, Outcome
from quintain.envs.engine.entry import Request
from quintain.envs.fights.narration import Event, narrate
from quintain.envs.fights.observations import ObservationKind, with_mask
from quintain.envs.fights.odds import odds_of
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position, load_position
from quintain.envs.files.errors import DiceNeeded, IllegalAction, InputError
from quintain.envs.files.names import MAX_SEED, checked_seed, pick, plain_name, shown, whole_number
from quintain.envs.rendering.text import draw_text
from quintain.envs.scenarios.scenario import Scenario

MAX_FACE = 1000


class Fight:
    """Get one from `quintain.new_fight` or `Fight.from_dict`."""

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def actor(self) -> str | None:
        """The id of the unit that decides next. None once the fight is over."""
        position = self._position
        return None if position.over else position.scenario.ids[position.state.actor]

    @property
    def result(self) -> str | None:
        """ "red" or "blue" for the winner, "draw", or None while the fight goes on."""
        return Outcome.at(self._position.state.outcome).label if self._position.over else None

    @property
    def round(self) -> int:
        return int(self._position.state.round)

    def legal(self) -> list[str]:
        """The names of the legal actions, in the order of their numbers."""
        return [name for _, name in sorted(zip(self._position.actions.tolist(), self._position.names(), strict=True))]

    def apply(
        self, action: str | SupportsIndex, dice: Iterable[int] | None = None, *, secrets: bool = False
    ) -> list[Event]:
        """Plays an action, by name or number, and returns what happened up to the next decision.

        `dice` gives the faces of every die rolled on the way. Events that are hidden from the actor's side are left
        out, unless a referee asks for `secrets`. After any error the fight is unchanged.
        """
        position = self._position
        side = SIDES[position.side]
        events = play_with_dice(position, Request.STEP, find_choice(position, action), dice)
        return [event for event in events if secrets or event.hidden_from != side]

    def odds(self, action: str | SupportsIndex) -> list[dict[str, Any]]:
        """What the action can lead to by the next decision: each outcome with its `chance`, the likeliest first.

        It uses only what the actor's side knows. Where there are too many outcomes to list, or they depend on a secret,
        each is marked `sampled`. The fight does not change.
        """
        return odds_of(self._position, find_choice(self._position, action))

    def observe(self, unit: str | None = None, *, observation: str | None = None) -> dict[str, NDArray[Any]]:
        """What a unit sees, by default the actor. The mask is empty for anybody else."""
        position = self._position
        ids, actor = position.scenario.ids, position.state.actor
        viewer = actor if unit is None else ids.index(pick(unit, ids, "unit"))
        seen = position.observe(ObservationKind(position.scenario, observation), viewer)
        return with_mask(seen, position.mask(viewer == actor))

    def copy(self) -> Fight:
        """An independent fight that will roll the same dice."""
        return Fight(self._position.copy())

    def to_dict(self) -> dict[str, Any]:
        """The whole fight as plain values, ready for JSON."""
        return dump_position(self._position)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Fight:
        return cls(load_position(data))

    def __str__(self) -> str:
        return draw_text(self._position)

    def __repr__(self) -> str:
        scenario = self._position.scenario
        standing = f"{self.actor} to decide" if self.actor else f"result {self.result}"
        return f"<Fight {scenario.game.name} {scenario.name}, round {self.round}, {standing}>"

    def __copy__(self) -> Fight:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._position.scenario, self.to_dict())


def _unpickled(scenario: Scenario, data: dict[str, Any]) -> Fight:
    return Fight(load_position(data, scenario.game))


def position_of(fight: Fight) -> Position:
    return fight._position


def given_or_random(seed: object) -> int:
    return randbelow(MAX_SEED) if seed is None else checked_seed(seed)


def start_fight(scenario: Scenario, seed: int | None) -> Fight:
    seed = given_or_random(seed)
    position = Position(scenario.variant(seed))
    position.send(Request.RESTART, seed)
    return Fight(position)


def play_with_dice(position: Position, request: int, number: int, dice: Iterable[int] | None) -> list[Event]:
    """After any error the position is unchanged."""
    before = position.memory.copy()
    try:
        _supply_dice(position, dice)
        events = play_recorded(position, request, number)
        _check_dice_used(position)
    except BaseException:
        position.memory[:] = before
        raise
    position.scratchpad.supplied.active = False
    return events


def play_recorded(position: Position, request: int, number: int) -> list[Event]:
    scratchpad, events = position.scratchpad, []
    scratchpad.recording = True
    while True:
        position.send(request, number)
        events += [narrate(position.scenario, entry) for entry in scratchpad.log[: scratchpad.logged]]
        scratchpad.logged = 0
        if scratchpad.choices != 1:  # the engine leaves a forced decision only when its log is filling up
            break
        request = Request.SETTLE
    scratchpad.recording = False
    return events


def find_choice(position: Position, action: object) -> int:
    """The action's place in the menu."""
    scenario = position.scenario
    if position.over:
        raise IllegalAction("the fight is over, so no action is legal")
    names = position.names()
    if isinstance(action, str):
        wanted, spellings = plain_name(action), [plain_name(name) for name in names]
        if wanted in spellings:
            return spellings.index(wanted)
        named, cause = shown(action), _why_not(position, wanted)
        names = [name for name in names if wanted.startswith(name.split()[0])] or names
    else:
        number = action_number(action)
        if number in (numbers := position.actions.tolist()):
            return int(numbers.index(number))
        if not 0 <= number < len(scenario.actions):
            raise IllegalAction(f"there is no action {shown(number)}: they run from 0 to {len(scenario.actions) - 1}")
        named = f"action {number} ({scenario.slot_name(scenario.actions[number])})"
        cause = "action_mask rules it out. "
        cause += "With SB3, use MaskablePPO, MaskableEvalCallback and predict(action_masks=...)"
    listed = ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
    raise IllegalAction(f"{scenario.ids[position.state.actor]} cannot play {named}: {cause}. Legal now: {listed}")


def action_number(action: Any) -> int:
    try:
        return operator.index(action)
    except TypeError:
        raise IllegalAction(f"an action is a whole number or a name, not {shown(action)}") from None


def _why_not(position: Position, wanted: str) -> str:
    scenario, actor = position.scenario, position.state.actor
    verbs = [verb for verb in scenario.game.verbs if f"{wanted}-".startswith(f"{verb.label}-")]
    if not verbs:
        return f"{scenario.game.title} has no such action"
    verb = max(verbs, key=lambda verb: len(verb.label))
    if scenario.setup.verbs[verb].banned[scenario.members[actor].side]:
        return f"{verb.label} is banned"
    if any(choice.verb == verb for choice in position.scratchpad.menu[: position.scratchpad.choices]):
        return f"{verb.label} is not legal with that target or those dice"
    return f"the rules allow no {verb.label} now ({verb.about.meaning.rstrip('.')})"


def _supply_dice(position: Position, dice: Iterable[int] | None) -> None:
    if dice is None:
        return
    if isinstance(dice, str) or not isinstance(dice, Iterable):
        raise InputError(f"dice must be a list of faces, not {shown(dice)}")
    faces = [whole_number(face, 1, MAX_FACE, "a die's face") for face in islice(dice, MAX_SUPPLIED + 1)]
    if len(faces) > MAX_SUPPLIED:
        raise InputError(f"at most {MAX_SUPPLIED} faces can be supplied at once")
    supplied = position.scratchpad.supplied
    supplied.faces[: len(faces)] = faces
    supplied.count, supplied.used = len(faces), 0
    supplied.active, supplied.short, supplied.bad_face = True, False, False


def _check_dice_used(position: Position) -> None:
    supplied, scenario = position.scratchpad.supplied, position.scenario
    wanted = supplied.wanted
    if not supplied.active:
        return
    if supplied.bad_face:
        faces = supplied.faces[supplied.used : min(supplied.used + wanted.count, supplied.count)]
        raise InputError(f"a d{wanted.against} cannot show {max(faces)}")
    if supplied.short:
        reason, missing = scenario.game.rolls.at(wanted.amount).label, supplied.used + wanted.count - supplied.count
        raise DiceNeeded(scenario.ids[wanted.unit], wanted.count, wanted.against, reason, missing)
    if supplied.used < supplied.count:
        raise InputError(f"{supplied.count} faces were supplied, but only {supplied.used} dice were rolled")
