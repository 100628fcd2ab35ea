"""Gives any ONNX model the inputs and outputs of an exported policy."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, compose, helper, numpy_helper

from quintain.agents.models.network import MASK
from quintain.agents.models.onnx_network import OnnxNetwork
from quintain.agents.models.scores import LEAST_PROBABILITY
from quintain.envs.files.errors import InputError
from quintain.training.exporting import ILLEGAL_LOGIT

INNER = "model/"  # before each of the model's own names, so that none is one of ours
OLDEST_OPSET = 9
VALUE_NAMES = ("value", "values")


def value_output(network: OnnxNetwork) -> str | None:
    return next((name for name in VALUE_NAMES if name in network.outputs), None)


def with_our_ends(
    network: OnnxNetwork, shapes: Mapping[str, tuple[int, ...]], actions: int, gives_probabilities: bool
) -> onnx.ModelProto:
    """`shapes` are those of one observation."""
    model = compose.add_prefix(onnx.load_from_string(network.contents), INNER)
    if (opset := max((each.version for each in model.opset_import if not each.domain), default=0)) < OLDEST_OPSET:
        raise InputError(f"{network.name} has opset {opset}, and export needs {OLDEST_OPSET} or later")
    graph, batch = model.graph, network.batch_size or "batch"
    feeding = [
        helper.make_node("Cast", [role], [INNER + name], to=helper.np_dtype_to_tensor_dtype(dtype))
        for name, (role, dtype) in network.feeds.items()
    ]
    nodes = [*feeding, *graph.node, *_raw_logits(network, gives_probabilities), *_choosing(), *_valuing(network)]
    constants: dict[str, Any] = {
        "one": np.ones(1, np.float32),
        "illegal": np.full(1, ILLEGAL_LOGIT, np.float32),
        "least": np.full(1, LEAST_PROBABILITY, np.float32),
        "nothing": np.zeros((actions, 1), np.float32),
        "column": np.array([-1, 1], np.int64),
        "numbers": np.arange(actions, dtype=np.int64),
    }
    used = {name for node in nodes for name in node.input}
    graph.initializer.extend(numpy_helper.from_array(each, name) for name, each in constants.items() if name in used)

    def floats(name: str, *shape: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, [batch, *shape])

    for field in ("node", "input", "output"):
        graph.ClearField(field)
    graph.node.extend(nodes)
    graph.input.extend([*(floats(name, *shape) for name, shape in shapes.items()), floats(MASK, actions)])
    graph.output.append(helper.make_tensor_value_info("action", TensorProto.INT64, [batch]))
    graph.output.extend([floats("probabilities", actions), floats("logits", actions), floats("value", 1)])
    model.ir_version = max(model.ir_version, 4)  # before that, weights had to be inputs too
    return model


def _raw_logits(network: OnnxNetwork, gives_probabilities: bool) -> list[onnx.NodeProto]:
    answer = INNER + network.output
    if network.gives_scores and not gives_probabilities:
        return [helper.make_node("Cast", [answer], ["raw"], to=TensorProto.FLOAT)]
    nodes = []
    if not network.gives_scores:  # its action gets all of the probability
        nodes = [
            helper.make_node("Cast", [answer], ["number"], to=TensorProto.INT64),
            helper.make_node("Reshape", ["number", "column"], ["numbered"]),
            helper.make_node("Equal", ["numbered", "numbers"], [answer := "chosen"]),
        ]
    return [
        *nodes,
        helper.make_node("Cast", [answer], ["shares"], to=TensorProto.FLOAT),
        helper.make_node("Max", ["shares", "least"], ["positive"]),
        helper.make_node("Log", ["positive"], ["raw"]),
    ]


def _choosing() -> list[onnx.NodeProto]:
    return [
        helper.make_node("Sub", ["one", MASK], ["barred"]),
        helper.make_node("Mul", ["barred", "illegal"], ["penalty"]),
        helper.make_node("Add", ["raw", "penalty"], ["logits"]),
        helper.make_node("Softmax", ["logits"], ["probabilities"], axis=1),
        helper.make_node("ArgMax", ["logits"], ["action"], axis=1, keepdims=0),
    ]


def _valuing(network: OnnxNetwork) -> list[onnx.NodeProto]:
    if not (name := value_output(network)):
        return [helper.make_node("MatMul", [MASK, "nothing"], ["value"])]
    return [
        helper.make_node("Cast", [INNER + name], ["worth"], to=TensorProto.FLOAT),
        helper.make_node("Reshape", ["worth", "column"], ["value"]),
    ]
