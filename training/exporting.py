"""A policy as ONNX, with a description and sample positions. It needs no torch."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from quintain.agents.arena.advice import shares
from quintain.agents.arena.deciders import Advisor
from quintain.agents.arena.players import judgement_of
from quintain.agents.levels import CompiledAdvisor
from quintain.agents.models.fitting import EXPORT_FORMAT
from quintain.agents.policies.policy import ACTOR_LAYERS, CRITIC_LAYERS, Policy
from quintain.envs.engine.core import Aim
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entities import (
    ACTION_COLUMNS,
    STEP_COLUMNS,
    UNIT_COLUMNS,
    ActionColumn,
    StepColumn,
    UnitColumn,
)
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.grid import DIRECTIONS
from quintain.envs.engine.jit.layout import members
from quintain.envs.fights.observations import ENTITIES, FEATURES, ObservationKind, with_mask
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position
from quintain.envs.files.disk import write_atomically
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.actions import Row
from quintain.envs.spec.headers import header
from quintain.envs.spec.rows import LISTS, figure_of, row_widths
from quintain.training.entity_onnx import entity_graph

EXPORT_FILES = MODEL_FILE, ABOUT_FILE, SAMPLES_FILE = "policy.onnx", "policy.json", "samples.json"
OPSET, IR_VERSION = 13, 7  # old enough for game engines' runtimes
ILLEGAL_LOGIT = -1e9
SAMPLES, SAMPLE_EVERY = 20, 7
CAVEAT = (
    "The model only chooses. Its observation and action_mask must come from Quintain's engine, as from "
    'Fight.observe(observation="features"), or from your own code that computes exactly the same numbers.'
)


def export(policy: Policy, scenario: Scenario, folder: Path, seed: int) -> None:
    top = header(EXPORT_FORMAT, scenario.game)
    met = islice(positions(policy, scenario, seed), 0, SAMPLES * SAMPLE_EVERY, SAMPLE_EVERY)
    samples = [_sample(policy, each) for each in met]
    rows = scenario.actions if policy.sees_entities else scenario.actions[: scenario.setup.portable_actions]
    about = description(scenario, rows, policy.provenance)
    if policy.sees_entities:
        about = as_entities(about, scenario)
    write_atomically(folder / MODEL_FILE, onnx_model(policy).SerializeToString())
    write_atomically(folder / ABOUT_FILE, json.dumps(top | about, indent=1) + "\n")
    write_atomically(folder / SAMPLES_FILE, json.dumps(top | {"samples": samples}) + "\n")


def caveat(kind: str) -> str:
    return CAVEAT.replace(f'"{FEATURES}"', f'"{kind}"')


def kind_seen_by(policy: Policy) -> str:
    return ENTITIES if policy.sees_entities else FEATURES


def _flat_graph(policy: Policy) -> tuple[list[onnx.NodeProto], list[TensorProto]]:
    nodes = []
    for layers, result in ((ACTOR_LAYERS, "raw"), (CRITIC_LAYERS, "value")):
        flowing = "observation"
        for name in layers:
            out = result if name == layers[-1] else f"{name}.sum"
            nodes.append(helper.make_node("Gemm", [flowing, f"{name}.weight", f"{name}.bias"], [out], transB=1))
            nodes += [helper.make_node("Relu", [out], [flowing := f"{name}.out"])] * (out != result)
    return nodes, [numpy_helper.from_array(tensor, name) for name, tensor in policy.tensors.items()]


def _input_shapes(policy: Policy) -> dict[str, list[int | str]]:
    """A name stands for any length."""
    if not policy.sees_entities:
        return {
            "observation": [policy.tensors["actor.0.weight"].shape[1]],
            "action_mask": [len(policy.tensors["actor.2.bias"])],
        }
    overview, figure = row_widths(policy.game)
    return {
        "observation": [overview],
        "units": ["units", figure + UNIT_COLUMNS + STEP_COLUMNS],
        "actions": ["actions", ACTION_COLUMNS],
        "action_mask": ["actions"],
    }


def onnx_model(policy: Policy) -> onnx.ModelProto:
    (nodes, weights), shapes = (entity_graph if policy.sees_entities else _flat_graph)(policy), _input_shapes(policy)
    constants = {"one": np.ones(1, np.float32), "illegal": np.full(1, ILLEGAL_LOGIT, np.float32)}
    nodes += [
        helper.make_node("Sub", ["one", "action_mask"], ["barred"]),
        helper.make_node("Mul", ["barred", "illegal"], ["penalty"]),
        helper.make_node("Add", ["raw", "penalty"], ["logits"]),
        helper.make_node("Softmax", ["logits"], ["probabilities"], axis=1),
        helper.make_node("ArgMax", ["logits"], ["action"], axis=1, keepdims=0),
    ]

    def floats(name: str, shape: list[int | str]) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape])

    outputs = [helper.make_tensor_value_info("action", TensorProto.INT64, ["batch"])]
    outputs += [
        floats("probabilities", shapes["action_mask"]),
        floats("logits", shapes["action_mask"]),
        floats("value", [1]),
    ]
    weights += [numpy_helper.from_array(tensor, name) for name, tensor in constants.items()]
    inputs = [floats(name, shape) for name, shape in shapes.items()]
    graph = helper.make_graph(nodes, policy.game.name, inputs, outputs, weights)
    opsets = [helper.make_opsetid("", OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
    model.producer_name, model.doc_string = "quintain", caveat(kind_seen_by(policy))
    helper.set_model_props(model, {key: str(value) for key, value in header(EXPORT_FORMAT, policy.game).items()})
    onnx.checker.check_model(model)
    return model


def positions(policy: Policy | Advisor, scenario: Scenario, seed: int) -> Iterator[Position]:
    """Those that the policy meets when it plays itself, without end. Each is changed once the next is asked for."""
    advisor = policy if isinstance(policy, Advisor) else CompiledAdvisor(policy)
    for fight in range(2**62):
        position = Position(scenario.variant(start := branch_seed(seed, fight)))
        position.send(Request.RESTART, start)
        while not position.over:
            yield position
            position.send(Request.STEP, advisor.choose(position))


def _sample(policy: Policy, position: Position) -> dict[str, Any]:
    seen, mask = (
        position.observe(ObservationKind(position.scenario, kind_seen_by(policy)), position.state.actor),
        position.mask(),
    )
    logits = np.zeros(len(mask), np.float32)
    logits[position.actions], value = judgement_of(policy, position)
    length = len(mask) if policy.sees_entities else position.scenario.setup.portable_actions
    probabilities = shares(logits, mask == 0)
    return {
        "position": dump_position(position),
        **{key: each.tolist() for key, each in with_mask(seen, mask[:length]).items()},
        "action": (action := int(probabilities.argmax())),
        "name": position.names()[position.actions.tolist().index(action)],
        "probabilities": probabilities[:length].tolist(),
        "value": [value],
    }


def description(scenario: Scenario, rows: Sequence[Row], provenance: Mapping[str, Any]) -> dict[str, Any]:
    game, features = scenario.game, list(_features(scenario.game.rules.feature_record, ""))
    actions = [
        {
            "name": scenario.slot_name(row),
            "verb": (verb := game.verbs.at(row.verb)).label,
            "aim": verb.about.things if verb.about.aim == Aim.THING else verb.about.aim.label,
            "slot": row.slot,
            "dice": row.dice,
        }
        for row in rows
    ]
    return {
        "note": CAVEAT,
        "inputs": {
            "observation": f"float32, batch by {len(features)}: the features below",
            "action_mask": f"float32, batch by {len(actions)}: 1 where legal. Cut the engine's mask to this length",
        },
        "outputs": {
            "action": "int64, batch: the likeliest legal action",
            "probabilities": "float32, for each action. 0 where illegal",
            "logits": f"float32, for each action. About {ILLEGAL_LOGIT:g} where illegal",
            "value": "float32, batch by 1: the reward that the actor's side expects. It is no probability",
        },
        "slots": "Foes are counted from the nearest. Ally 0 is the actor. Directions run clockwise from north.",
        "features": features,
        "actions": actions,
        "provenance": {key: value for key, value in provenance.items() if key != "curve"},
    }


def as_entities(about: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    """A description of features, made into one of entities."""
    figure = figure_of(scenario.game)
    apart = tuple(f"{name}[" for name in LISTS if figure)
    steps = [{"name": f"{each.label}-{way}", "meaning": each.about} for each in StepColumn for way in DIRECTIONS]
    counts = [
        {"name": "allies", "meaning": "1 over their number."},
        {"name": "foes", "meaning": "1 over 1 plus their number."},
    ]

    def columns(names: type[Names]) -> list[dict[str, str]]:
        return [{"name": each.label, "meaning": each.about} for each in names]

    return about | {
        "note": caveat(ENTITIES),
        "observation": ENTITIES,
        "inputs": {
            "observation": "float32, batch by the features below",
            "units": "float32, batch by any number of units by the unit_columns below",
            "actions": "float32, batch by the scenario's number of actions by the action_columns below",
            "action_mask": "float32, batch by that number: 1 where legal",
        },
        "features": [each for each in about["features"] if not each["name"].startswith(apart)] + counts,
        "unit_columns": [*(_features(figure, "") if figure else ()), *columns(UnitColumn), *steps],
        "action_columns": columns(ActionColumn),
    }


def _features(record: type[Record], path: str) -> Iterator[dict[str, str]]:
    for member in members(record):
        for index in range(member.field.length or 1):
            name = f"{path}{member.name}{f'[{index}]' * bool(member.field.length)}"
            if member.is_record:
                yield from _features(member.item, f"{name}.")
            else:
                yield {"name": name, "meaning": member.field.meaning}
