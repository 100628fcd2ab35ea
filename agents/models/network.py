"""What every kind of model has in common: it is given observations and masks, and answers."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray

from quintain.envs.engine.batch_kernel import Flags

OBSERVATION, MASK = "observation", "action_mask"
Shape = tuple[int | None, ...]  # of one observation. None is any length
Seen = NDArray[Any] | Mapping[str, NDArray[Any]]  # of a batch


def by_name(seen: Seen) -> Mapping[str, NDArray[Any]]:
    return seen if isinstance(seen, Mapping) else {OBSERVATION: seen}


def each_array(change: Callable[[NDArray[Any]], Any], seen: Seen) -> Any:
    return {name: change(each) for name, each in seen.items()} if isinstance(seen, Mapping) else change(seen)


class Network:
    """It knows nothing of games. `fitting.py` matches it to a scenario."""

    inputs: Mapping[str, Shape] | None = None  # besides the mask, if it declares them
    actions: int | None = None  # how many it tells apart, if it declares that
    about: Mapping[str, str] = {}  # what an export of ours says of itself
    greedy = False  # its scores are no logits, so the highest is played
    shareable = False  # threads can use it at once, and it can be sent to another machine

    def __init__(self, name: str) -> None:
        self.name, self._digest = name, uuid.uuid4().hex

    @property
    def digest(self) -> str:
        """The same for the same file. A live object may have changed, so it never has the same one twice."""
        return self._digest

    def answer(self, seen: Seen, masks: Flags) -> Any:
        """For each fight, an action's number or a score for every action."""
        raise NotImplementedError

    def rehearse(self, seen: Seen, masks: Flags) -> Any:
        """An answer that is not played, to learn whether the model fits."""
        return self.answer(seen, masks)


class Function(Network):
    def __init__(self, name: str, function: Callable[[Any, Any], Any]) -> None:
        super().__init__(name)
        self._function = function

    def answer(self, seen: Seen, masks: Flags) -> Any:
        return self._function(seen, masks)
