"""A model in an ONNX file."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from quintain.agents.models.network import MASK, OBSERVATION, Network, Seen, by_name
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import shown

MASK_NAMES = (MASK, "action_masks", "mask", "masks")
Q_VALUES, CHOICE_KEY, GREEDY = "q_values", "choice", "greedy"
SCORE_NAMES = ("logits", Q_VALUES, "probabilities")
REALS = {"tensor(float)": "float32", "tensor(double)": "float64", "tensor(float16)": "float16"}
WHOLE = {f"tensor({name})": name for name in ("int64", "int32", "int8", "uint8")}
TYPES = REALS | WHOLE | {"tensor(bool)": "bool"}
QUIET = 4  # its errors are raised, so it need not log them too


class OnnxNetwork(Network):
    shareable = True

    def __init__(self, name: str, source: Path | bytes) -> None:
        super().__init__(name)
        self._source, self._session = source, _session(name, source)
        taken = {each.name: each for each in self._session.get_inputs()}
        mask = next((key for key in MASK_NAMES if key in taken), None)
        others = [key for key in taken if key != mask]
        if not others or any(each.type not in TYPES for each in taken.values()):
            raise InputError(f"{name} must take an observation, and its inputs must all be arrays of numbers")
        roles = {key: OBSERVATION if len(others) == 1 else key for key in others} | ({mask: MASK} if mask else {})
        self.feeds = {key: (role, np.dtype(TYPES[taken[key].type])) for key, role in roles.items()}
        """For each of the graph's inputs, what goes there and as which type."""
        self.inputs = {roles[key]: tuple(map(_fixed, taken[key].shape[1:])) for key in others}
        self.batch_size = next((_fixed(length) for length in taken[others[0]].shape[:1]), None)
        output = _deciding_output(name, self._session.get_outputs())
        self.outputs = [each.name for each in self._session.get_outputs()]
        self.output: str = output.name
        self.gives_scores = output.type in REALS
        sized = [output] * self.gives_scores + ([taken[mask]] if mask else [])
        self.actions = next((count for each in sized for count in map(_fixed, each.shape[1:2]) if count), None)
        self.about = dict(self._session.get_modelmeta().custom_metadata_map)
        self.greedy = output.name == Q_VALUES or self.about.get(CHOICE_KEY) == GREEDY

    @cached_property
    def contents(self) -> bytes:
        """With any weights that the file keeps in another beside it."""
        if isinstance(self._source, bytes):
            return self._source
        require("onnx", ["onnx"], "Copying an ONNX model")
        import onnx

        return bytes(onnx.load(self._source).SerializeToString())

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.contents).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return OnnxNetwork, (self.name, self.contents)

    def answer(self, seen: Seen, masks: Flags) -> NDArray[Any]:
        answer = self.run(self.output, seen, masks)
        return answer[:, 0] if not self.gives_scores and answer.shape[1:] == (1,) else answer

    def run(self, output: str, seen: Seen, masks: Flags) -> NDArray[Any]:
        given, count = {**by_name(seen), MASK: masks}, len(masks)
        feed = {key: given[role].astype(dtype, copy=False) for key, (role, dtype) in self.feeds.items()}
        parts = [feed]
        if size := self.batch_size:  # the last part is filled up with copies
            rows = np.minimum(np.arange(-(-count // size) * size), count - 1).reshape(-1, size)
            parts = [{key: each[some] for key, each in feed.items()} for some in rows]
        try:
            answers = [np.atleast_1d(self._session.run([output], part)[0]) for part in parts]
        except Exception as error:  # onnxruntime's errors share no other base
            raise InputError(f"{self.name} failed on this scenario: {shown(error, 300, quote=False)}") from None
        return np.concatenate(answers)[:count] if size else answers[0]


def _session(name: str, source: Path | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the workers are the threads, and more could add up in another order
    options.log_severity_level = QUIET
    try:
        model = source if isinstance(source, bytes) else str(source)
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no other base
        raise InputError(f"{name} is not an ONNX model, or is damaged ({shown(error, 300, quote=False)})") from None


def _fixed(length: object) -> int | None:
    return length if isinstance(length, int) and length > 0 else None


def _deciding_output(name: str, outputs: list[Any]) -> Any:
    """Scores are preferred to actions, since the mask can be applied to them."""
    reals = [each for each in outputs if each.type in REALS]
    named = [each for wanted in SCORE_NAMES for each in reals if each.name == wanted]
    rows = [each for each in reals if len(each.shape) == 2 and each.shape[1] != 1]
    if not (found := [*named, *rows, *(each for each in outputs if each.type in WHOLE)]):
        raise InputError(f"none of the outputs of {name} is a row of scores or an action's number")
    return found[0]
