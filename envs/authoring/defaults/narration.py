"""Narration for a game that declares no events: each action, and each change to a unit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quintain.envs.authoring.defaults.observations import new_names
from quintain.envs.authoring.kit.basics import note
from quintain.envs.authoring.kit.records import Rule
from quintain.envs.authoring.kit.scalars import Scalar, scalars
from quintain.envs.engine.core import LOG_LENGTH, MAX_WATCHED, Aim
from quintain.envs.engine.fields import NOBODY, Names, Record
from quintain.envs.engine.grid import DIRECTIONS
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import members, offset_of, size_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, shorts_at

TRUTHS = ("no", "yes")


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
    either = (each for each in members(unit) if each.name in ("out", "hidden"))
    states = [Scalar(each.name, offset_of(unit, each.name) // 2, each) for each in either]
    watched = [*(each for each in scalars(unit) if not each.member.field.refill), *states]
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
                place = index * size + places[scalar]
                was, now = scratchpad.before[place], shorts_at(units).values[place]
                if was != now and scratchpad.logged < LOG_LENGTH // 2:
                    note(state, first + scalar, index, NOBODY, now, was)

    return new_names("Event", sentences), apply_and_tell, lists
