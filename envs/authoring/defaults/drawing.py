"""What there is to draw: by default each unit with its fields, and whatever lies on the ground."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from quintain.envs.authoring.kit.items import WithGround
from quintain.envs.authoring.kit.map import occupant
from quintain.envs.authoring.kit.reactions import WithReactions
from quintain.envs.authoring.kit.records import BaseState, BaseUnit, BattleState, GridUnit, Rule
from quintain.envs.authoring.kit.scalars import own_members
from quintain.envs.authoring.kit.turns import Initiative
from quintain.envs.authoring.kit.units import Mortal, is_down
from quintain.envs.authoring.parts import Telling
from quintain.envs.engine.fields import NOBODY, Names
from quintain.envs.spec.game import ScenarioView, SceneOf
from quintain.envs.spec.record_data import dump_record
from quintain.envs.spec.scene import Mark, Scene, Token

Status = Callable[[Any, Any, int], str]
Captions = Callable[[Any, Any, Mapping[str, Sequence[str]]], Iterable[str]]


def default_scene(unit: type[BaseUnit], vigour: Rule, status: Status | None) -> SceneOf:
    def token(state: Any, setup: Any, scenario: ScenarioView, index: int) -> Token:
        shown, full = state.units[index], setup.full_vigour[index]
        own = _fields_worth_showing(unit, dump_record(unit, shown, scenario.lists), index == state.actor)
        numbers = [f"{name} {_in_words(value)}" for name, value in own.items() if value is not True and value]
        states = {"hidden": shown.hidden, "out": shown.out, "down": is_down(shown) and not shown.out}
        tags = [name for name, value in own.items() if value is True] + [name for name in states if states[name]]
        at = _place_shown(state, setup, shown) if issubclass(unit, GridUnit) else None
        health = min(1.0, vigour(state, setup, index) / full) if full else 0.0
        words = status(state, setup, index) if status else ", ".join(numbers) or "ready"
        return Token(index, at, health, is_down(shown), words, () if status else tuple(tags))

    return lambda state, setup, scenario: Scene(
        tuple(token(state, setup, scenario, index) for index in range(setup.unit_count))
    )


def _in_words(value: object) -> str:
    return " and ".join(map(str, value)) if isinstance(value, list) else str(value)


def _place_shown(state: Any, setup: Any, unit: GridUnit) -> tuple[int, int] | None:
    """None for one that is waiting to be summoned, or that is out and would be drawn over another."""
    other = occupant(state, setup, unit.at.x, unit.at.y)
    covered = other != NOBODY and not state.units[other].hidden
    return None if unit.out and (covered or setup.companion_of[unit.id] != NOBODY) else (unit.at.x, unit.at.y)


def _fields_worth_showing(unit: type[BaseUnit], values: dict[str, Any], deciding: bool) -> dict[str, Any]:
    """The kit's bookkeeping is left out, but for the allowances of the unit that can spend them now."""
    if issubclass(unit, Mortal):
        values["hp"] = f"{values['hp']} of {values.pop('max_hp')}"
    if issubclass(unit, Initiative):
        del values["initiative_bonus"]
    kept = (each.name for each in own_members(unit) if each.name in values and (deciding or not each.field.refill))
    return {name.replace("_", " "): values[name] for name in kept}


def completed(
    scene: SceneOf, state_record: type[BaseState], verbs: type[Names], telling: Telling, captions: Captions | None
) -> SceneOf:
    """With the author's marks and captions, the items on the ground, and the action that is waiting."""

    def whole_scene(state: Any, setup: Any, scenario: ScenarioView) -> Scene:
        drawn = scene(state, setup, scenario)
        items = state.ground[: state.ground_count] if issubclass(state_record, WithGround) else ()
        marks = [Mark((item.at.x, item.at.y), scenario.lists["gear"][item.gear]) for item in items]
        marks += [*drawn.marks, *(telling.marks(state, setup) if telling.marks else ())]
        lines = [*drawn.captions, *(captions(state, setup, scenario.lists) if captions else ())]
        if issubclass(state_record, WithReactions) and state.pending.unit != NOBODY:
            waiting = state.pending.unit
            if not state.units[waiting].hidden:
                lines.append(f"{scenario.members[waiting].name} is about to play {verbs.at(state.pending.verb).label}.")
        if issubclass(state_record, BattleState):
            tokens = tuple(replace(token, span=state.units[token.unit].span) for token in drawn.tokens)
            opened = tuple(door for door in range(setup.battle_map.door_count) if state.doors[door])
            drawn = replace(drawn, tokens=tokens, open_doors=opened)
        return replace(drawn, marks=tuple(marks), captions=tuple(lines))

    return whole_scene
