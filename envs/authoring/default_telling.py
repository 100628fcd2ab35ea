"""Narration and drawing for a game that declares none: each action, each change to a unit, and each unit's fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from quintain.envs.authoring.basics import GridUnit, note
from quintain.envs.authoring.declarations import Scalar, own_members, scalars
from quintain.envs.authoring.default_observations import new_names
from quintain.envs.authoring.default_rules import Rule
from quintain.envs.engine.core import LOG_LENGTH, MAX_WATCHED, Aim
from quintain.envs.engine.fields import NOBODY, SHORT_HIGH, Array, Names, Record, array
from quintain.envs.engine.grid import DIRECTIONS
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import members, offset_of, size_of
from quintain.envs.engine.jit.lowering import address_of, copy_bytes, reader
from quintain.envs.spec.game import ScenarioView
from quintain.envs.spec.record_data import dump_record
from quintain.envs.spec.scene import Scene, Token

TRUTHS = ("no", "yes")


class Shorts(Record):
    values: Array[int] = array(SHORT_HIGH)


shorts_at = reader(Shorts)


def _action_sentence(verb: Names) -> str:
    action = verb.about
    targets = {Aim.NONE: "", Aim.DIRECTION: "{direction}", Aim.THING: f"{{{action.things}}}"}
    target = targets.get(action.aim, f"{action.link or 'on'} {{target}}")
    return " ".join(filter(None, ["{unit} plays", verb.label, target, "with {against}" * action.dice])) + "."


def _change_sentence(scalar: Scalar) -> str:
    name = scalar.name.replace("_", " ")
    if scalar.member.item is bool or scalar.member.field.names:
        return f"{{unit}}, {name}: {{{scalar.name}_values}}."
    return f"{{unit}}, {name}: from {{against}} to {{amount}}."


def narrating(apply: Rule, verbs: type[Names], unit: type[Record]) -> tuple[Any, Rule, dict[str, Sequence[str]]]:
    """The events, `apply` with their telling added, and the lists that their sentences use."""
    states = [
        Scalar(each.name, offset_of(unit, each.name) // 2, each)
        for each in members(unit)
        if each.name in ("out", "hidden")
    ]
    watched = [*scalars(unit), *states]
    sentences = {verb.name: _action_sentence(verb) for verb in verbs}
    sentences |= {f"NEW_{scalar.name.upper()}": _change_sentence(scalar) for scalar in watched}
    lists: dict[str, Sequence[str]] = {"direction": DIRECTIONS}
    for scalar in watched:
        lists[f"{scalar.name}_values"] = scalar.member.field.names.labels() if scalar.member.field.names else TRUTHS
    places, first, size = np.array([scalar.place for scalar in watched], np.int64), len(verbs), size_of(unit) // 2

    @rule
    def apply_and_tell(state: Any, setup: Any, verb: int, target: int, dice: int) -> None:
        scratchpad, units = state.scratchpad, address_of(state.units)
        told = min(setup.unit_count, MAX_WATCHED // size) if scratchpad.recording else 0
        if told:
            aimed = setup.verbs[verb].aim == Aim.FOE or setup.verbs[verb].aim == Aim.ALLY
            note(state, verb, state.actor, target if aimed else NOBODY, target, dice)
            copy_bytes(address_of(scratchpad.before), units, 2 * size * told)
        apply(state, setup, verb, target, dice)
        for index in range(told):
            for scalar in range(len(places)):
                was, now = (
                    scratchpad.before[index * size + places[scalar]],
                    shorts_at(units).values[index * size + places[scalar]],
                )
                if was != now and scratchpad.logged < LOG_LENGTH // 2:
                    note(state, first + scalar, index, NOBODY, now, was)

    return new_names("Event", sentences), apply_and_tell, lists


def drawing(
    unit: type[Record],
    vigour: Rule,
    captions: Callable[[Any, Any, Mapping[str, Sequence[str]]], Iterable[str]] | None,
    status: Callable[[Any, Any, int], str] | None,
) -> Callable[[Any, Any, ScenarioView], Scene]:
    def token(state: Any, setup: Any, scenario: ScenarioView, index: int) -> Token:
        shown, full = state.units[index], setup.full_vigour[index]
        values = dump_record(unit, shown, scenario.lists)
        own = {each.name.replace("_", " "): values[each.name] for each in own_members(unit) if each.name in values}
        numbers = [f"{name} {value}" for name, value in own.items() if value is not True and value]
        tags = [
            name for name, value in (own | {"hidden": values["hidden"], "out": values["out"]}).items() if value is True
        ]
        at = (shown.at.x, shown.at.y) if issubclass(unit, GridUnit) else None
        health = min(1.0, vigour(state, setup, index) / full) if full else 0.0
        words = status(state, setup, index) if status else ", ".join(numbers) or "ready"
        return Token(index, at, health, bool(shown.out), words, () if status else tuple(tags))

    def scene(state: Any, setup: Any, scenario: ScenarioView) -> Scene:
        tokens = tuple(token(state, setup, scenario, index) for index in range(setup.unit_count))
        return Scene(tokens, captions=tuple(captions(state, setup, scenario.lists)) if captions else ())

    return scene
