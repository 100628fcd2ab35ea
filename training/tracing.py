"""Turns a torch module into ONNX, by following it through a batch."""

import inspect
import io
import warnings
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from quintain.agents.models.network import MASK, Seen, by_name
from quintain.agents.models.onnx_network import OnnxNetwork
from quintain.agents.models.torch_network import TorchNetwork, evaluating
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.training.exporting import OPSET

OPSETS = (OPSET, 17)  # attention needs the later one


class _Flat(nn.Module):
    """ONNX takes and gives only a row of tensors."""

    def __init__(self, network: TorchNetwork, names: list[str] | None) -> None:
        super().__init__()
        self.module, self._network, self._names = network.module, network, names

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        *parts, masks = inputs
        seen = dict(zip(self._names, parts, strict=True)) if self._names else parts[0]
        answer, values = self._network.forward(seen, masks, valued=True)
        has_values = isinstance(values, Tensor) and values.is_floating_point() and values.numel() == len(masks)
        return (answer, values) if has_values else (answer,)


def traced(network: TorchNetwork, seen: Seen, masks: Flags) -> OnnxNetwork:
    arrays = {**by_name(seen), MASK: masks}
    inputs = tuple(map(network.tensor, arrays.values()))
    # The newer exporter needs another package, and writes opsets that game engines' runtimes lack.
    older: dict[str, Any] = {"dynamo": False} if "dynamo" in inspect.signature(torch.onnx.export).parameters else {}
    with evaluating(network.module), warnings.catch_warnings(), torch.random.fork_rng(devices=[]):
        warnings.simplefilter("ignore")  # of all that tracing might get wrong. The result is tested instead
        flat = _Flat(network, list(seen) if isinstance(seen, Mapping) else None).eval()
        for opset in OPSETS:
            file: Any = io.BytesIO()
            try:
                outputs = ["answer", "value"][: len(flat(*inputs))]
                axes = {name: {0: "batch"} for name in [*arrays, *outputs]}
                names: dict[str, Any] = {"input_names": list(arrays), "output_names": outputs, "dynamic_axes": axes}
                torch.onnx.export(flat, inputs, file, opset_version=opset, **names, **older)
            except Exception as error:  # the module's own code can raise anything
                cause = shown(error, 300, quote=False)
            else:
                return OnnxNetwork(network.name, file.getvalue())
    raise InputError(f"torch cannot write {network.name} as ONNX: {cause}")
