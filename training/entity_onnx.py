"""A network that sees entities as an ONNX graph, in operators that game engines' runtimes have.

It takes the observation as it is, so it scores a row for every action number, and any number of units.
"""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from quintain.agents.policies.entity_kernel import CRITIC, DICE_ROWS, FOCUS, QUERY, STEP_KINDS, SUMMARIES
from quintain.agents.policies.entity_weights import SCORING
from quintain.agents.policies.policy import Policy
from quintain.envs.engine.core import DIRECTION_COUNT
from quintain.envs.engine.entities import ACTION_COLUMNS, STEP_COLUMNS, ActionColumn, UnitColumn
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.engine.jit.vectors import BLOCK


class _Graph:
    def __init__(self, policy: Policy) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.tensors = policy.tensors

    def __call__(self, operator: str, *inputs: Any, out: str = "", **attributes: Any) -> str:
        """Adds a node, and returns its output's name. An input is such a name, or a constant."""
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [out or f"node{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def _constant(self, values: Any) -> str:
        exact = values.astype(np.float32 if values.dtype.kind == "f" else np.int64)
        self.constants.append(numpy_helper.from_array(exact, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def layer(self, name: str, inputs: str) -> str:
        return self("Add", self("MatMul", inputs, self.tensors[f"{name}.weight"].T), self.tensors[f"{name}.bias"])

    def columns(self, values: str, start: int, count: int = 1) -> str:
        return self("Slice", values, [start], [start + count], [-1])

    def swapped(self, values: str) -> str:
        return self("Transpose", values, perm=[0, 2, 1])

    def one_hot(self, numbers: str, count: int) -> str:
        return self("Cast", self("Equal", numbers, np.arange(count, dtype=np.float32)), to=TensorProto.FLOAT)

    def looked_up(self, table: Any, numbers: str) -> str:
        return self(
            "Gather", table.reshape(-1, BLOCK), self("Cast", self("Squeeze", numbers, [2]), to=TensorProto.INT64)
        )


def entity_graph(policy: Policy) -> tuple[list[NodeProto], list[TensorProto]]:
    """From "observation", "units" and "actions" to "raw", which is each action's logit, and "value"."""
    graph, width = _Graph(policy), policy.tensors["encoder.weight"].shape[1]
    own, steps = graph.columns("units", 0, width), graph.columns("units", width, STEP_COLUMNS)
    summaries = graph(
        "MatMul", _summarising(graph, own, width - len(UnitColumn)), graph("Relu", graph.layer("encoder", own))
    )
    joined = graph("Concat", "observation", graph("Flatten", summaries), axis=1)
    heads = graph.layer("heads", graph("Relu", graph.layer("context", graph("Relu", graph.layer("joining", joined)))))
    critic = graph("Relu", graph.columns(heads, CRITIC * BLOCK, BLOCK))
    graph("MatMul", critic, policy.tensors["value"][:, None], out="value")
    query, focus = (graph("Unsqueeze", graph.columns(heads, each * BLOCK, BLOCK), [1]) for each in (QUERY, FOCUS))
    pulls = graph.layer("pulls", graph("Relu", graph("Add", graph.layer("focus", own), focus)))
    stepping = graph("Reshape", graph.columns(pulls, BLOCK, STEP_KINDS * BLOCK), [0, -1, BLOCK])
    toward = graph("MatMul", graph.swapped(graph("Reshape", steps, [0, -1, DIRECTION_COUNT])), stepping)
    _score(graph, query, graph.columns(pulls, 0, BLOCK), toward)
    return graph.nodes, graph.constants


def _summarising(graph: _Graph, own: str, figure: int) -> str:
    foe, rank = graph.columns(own, figure + UnitColumn.FOE), graph.columns(own, figure + UnitColumn.RANK)
    first_foe = graph("Mul", foe, graph("Floor", rank))
    groups = graph.swapped(graph("Concat", graph.columns(own, figure, SUMMARIES - 1), first_foe, axis=2))
    return graph("Div", groups, graph("Max", graph("ReduceSum", groups, [2]), 1.0))


def _score(graph: _Graph, query: str, named: str, toward: str) -> None:
    tables = graph.tensors
    verb, dice, unit, direction, thing, tile = (graph.columns("actions", each) for each in range(ActionColumn.WORTH))
    units = graph("Slice", graph.one_hot(unit, BATTLE_UNITS), [0], graph("Gather", graph("Shape", named), [1]), [2])
    numbers = graph.columns("actions", ActionColumn.WORTH, ACTION_COLUMNS - ActionColumn.WORTH)
    hidden = graph(
        "Sum",
        query,
        graph("MatMul", units, named),
        graph("MatMul", graph.one_hot(direction, DIRECTION_COUNT), toward),
        graph("MatMul", numbers, tables["numbers"]),
        graph.looked_up(
            tables["dice"] + tables["verbs"][:, None], graph("Add", graph("Mul", verb, 1.0 * DICE_ROWS), dice)
        ),
        graph.looked_up(
            tables["things"], graph("Sum", graph("Mul", verb, 1.0 * tables["things"].shape[1]), thing, 1.0)
        ),
        graph.looked_up(tables["tiles"], graph("Add", tile, 1.0)),
    )
    terms = graph("Mul", graph("Relu", hidden), graph.looked_up(tables[SCORING], verb))
    graph("ReduceSum", terms, [2], out="raw", keepdims=0)
