"""A model that is a torch module."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from quintain.agents.models.network import Network, Seen, each_array
from quintain.envs.engine.batch_kernel import Flags


class Way(Enum):
    """What a module is called with."""

    ARRAYS = auto()  # the observations and the masks, as a function is
    TENSORS = auto()  # the same as tensors
    OBSERVATIONS = auto()  # only those, as tensors


class TorchNetwork(Network):
    def __init__(self, name: str, module: nn.Module) -> None:
        super().__init__(name)
        self.module, self._way, self._way_found = module, Way.OBSERVATIONS, False

    def answer(self, seen: Seen, masks: Flags) -> Any:
        with evaluating(self.module), torch.no_grad():
            if self._way == Way.ARRAYS:
                answer = _split(self.module(seen, masks))[0]
            else:
                answer = self.forward(each_array(self.tensor, seen), self.tensor(masks))[0]
        return answer.float() if isinstance(answer, Tensor) and answer.is_floating_point() else answer

    def rehearse(self, seen: Seen, masks: Flags) -> Any:
        """Also finds the way in which to call it."""
        *likelier, last = [self._way] if self._way_found else self._ways()
        with torch.random.fork_rng(devices=[]):
            for way in likelier:
                try:
                    return self._answer_in(way, seen, masks)
                except Exception:  # the module's own code can raise anything
                    continue
            return self._answer_in(last, seen, masks)

    def forward(self, seen: Any, masks: Tensor, *, valued: bool = False) -> tuple[Any, Any]:
        """Its answer, and its values or None. Those may be left out unless it is `valued`."""
        return _split(self.module(seen) if self._way == Way.OBSERVATIONS else self.module(seen, masks))

    def tensor(self, array: NDArray[Any]) -> Tensor:
        """Where the module's weights are, and of their type."""
        tensor = torch.from_numpy(array)
        weights = next((each for each in self.module.parameters() if each.is_floating_point()), tensor)
        return tensor.to(weights.device, weights.dtype if tensor.is_floating_point() else tensor.dtype)

    def _answer_in(self, way: Way, seen: Seen, masks: Flags) -> Any:
        self._way = way
        answer = self.answer(seen, masks)
        self._way_found = True
        return answer

    def _ways(self) -> list[Way]:
        try:
            arguments = list(inspect.signature(self.module.forward).parameters.values())
        except (TypeError, ValueError):  # as for TorchScript
            return [Way.TENSORS, Way.OBSERVATIONS]
        if any(each.kind == each.VAR_POSITIONAL for each in arguments):
            return list(Way)
        if len(arguments) < 2:
            return [Way.OBSERVATIONS]
        takes_masks = arguments[1].default is arguments[1].empty or "mask" in arguments[1].name.lower()
        return [Way.ARRAYS, Way.TENSORS if takes_masks else Way.OBSERVATIONS]


@contextmanager
def evaluating(module: nn.Module) -> Iterator[None]:
    """Without dropout, and without teaching its batch norms. The caller may be in the middle of training it."""
    training = [each for each in module.modules() if getattr(each, "training", False)]
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # more would add up in another order, and on a busy machine they wait for each other
    for each in training:
        each.training = False
    try:
        yield
    finally:
        torch.set_num_threads(threads)
        for each in training:
            each.training = True


def _split(output: Any) -> tuple[Any, Any]:
    values = None
    if isinstance(output, Mapping) and "logits" in output:
        output, values = output["logits"], output.get("value")
    elif isinstance(output, tuple | list) and output and _is_batch(output[0]):
        output, values = output[0], output[1] if len(output) > 1 else None
    return output.logits if isinstance(output, torch.distributions.Categorical) else output, values


def _is_batch(thing: object) -> bool:
    return isinstance(thing, torch.distributions.Categorical) or getattr(thing, "ndim", 0) > 0
