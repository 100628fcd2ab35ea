"""A user's own model as ONNX, with a description and sample positions like those of an exported policy."""

import json
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from onnx import helper

from quintain.agents.arena.advice import shares
from quintain.agents.models.fitting import EXPORT_FORMAT, TABLE_KEY, table_digest
from quintain.agents.models.model import Model
from quintain.agents.models.network import MASK, OBSERVATION, Function, Seen, by_name
from quintain.agents.models.onnx_network import CHOICE_KEY, GREEDY, OnnxNetwork
from quintain.agents.models.scores import are_probabilities, legal_logits, scores_in
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.fights.batch import whole_numbers
from quintain.envs.fights.observations import FEATURES, PLANES
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.training import exporting
from quintain.training.model_graph import value_output, with_our_ends

TOLERANCE = 1e-3  # in a probability


class ModelExport:
    """It is made and tested at once, so that nothing is written for a model that cannot be exported."""

    def __init__(self, model: Model, scenario: Scenario, seed: int) -> None:
        self._model, self._scenario, network = model, scenario, model.network
        if isinstance(network, Function):
            raise InputError(f"{network.name} is a function, and ONNX cannot hold Python. Give a torch module")
        self.caveat = exporting.caveat(model.observing.kind)
        met = islice(exporting.positions(model, scenario, seed), 0, None, exporting.SAMPLE_EVERY)
        self._positions = [each.copy() for each in islice(met, exporting.SAMPLES)]
        self._seen, masks = _stacked([model.look(each) for each in self._positions])
        answer = network.answer(self._seen, masks[:, : model.mask_length].copy())
        scores = scores_in(answer)
        self._masks = masks[:, : model.mask_length if scores is None else scores.shape[1]].copy()
        self._inner = self._as_onnx()
        self._onnx = self._finished(scores is not None and bool(are_probabilities(scores).all()))
        self._check(answer)

    def write(self, folder: Path) -> None:
        top = header(EXPORT_FORMAT, self._scenario.game)
        write_atomically(folder / exporting.MODEL_FILE, self._onnx.contents)
        write_atomically(folder / exporting.ABOUT_FILE, json.dumps(top | self._description(), indent=1) + "\n")
        write_atomically(folder / exporting.SAMPLES_FILE, json.dumps(top | {"samples": self._samples()}) + "\n")

    def _as_onnx(self) -> OnnxNetwork:
        if isinstance(network := self._model.network, OnnxNetwork):
            return network
        from quintain.agents.models.torch_network import TorchNetwork
        from quintain.training.tracing import traced

        assert isinstance(network, TorchNetwork)
        # On fewer positions than it is tested on, so that a batch size that is built in shows.
        seen, masks = _stacked([self._model.look(each) for each in self._positions[:2]])
        return traced(network, seen, masks[:, : self._masks.shape[1]].copy())

    def _finished(self, gives_probabilities: bool) -> OnnxNetwork:
        scenario, actions = self._scenario, self._masks.shape[1]
        shapes = {name: each.shape[1:] for name, each in by_name(self._seen).items()}
        proto = with_our_ends(self._inner, shapes, actions, gives_probabilities)
        about = header(EXPORT_FORMAT, scenario.game) | {CHOICE_KEY: self._choice}
        about |= {TABLE_KEY: table_digest(scenario)} if actions > scenario.setup.portable_actions else {}
        proto.producer_name, proto.doc_string = "quintain", self.caveat
        helper.set_model_props(proto, {key: str(value) for key, value in about.items()})
        return OnnxNetwork(f"the export of {self._inner.name}", proto.SerializeToString())

    @property
    def _choice(self) -> str:
        return GREEDY if self._model.greedy or not self._inner.gives_scores else "sampled"

    def _run(self, output: str) -> Any:
        return self._onnx.run(output, self._seen, self._masks)

    def _check(self, answer: Any) -> None:
        name, masks = self._inner.name, self._masks
        if (scores := scores_in(answer)) is None:
            agrees = (whole_numbers(answer, len(masks)) == self._run("action")).all()
        else:
            rows = zip(legal_logits(scores, masks, name), masks, self._run("probabilities"), strict=True)
            agrees = all(np.allclose(shares(own, ~mask), got, atol=TOLERANCE) for own, mask, got in rows if mask.any())
        if not agrees:
            cause = "Its forward may branch on its input, draw random numbers or use NumPy"
            raise InputError(f"as ONNX, {name} would choose otherwise than it does. {cause}")

    def _samples(self) -> list[dict[str, Any]]:
        outputs = {name: self._run(name).tolist() for name in ("action", "probabilities", "value")}

        def sample(row: int, position: Position) -> dict[str, Any]:
            return {
                "position": dump_position(position),
                **{name: each[row].tolist() for name, each in by_name(self._seen).items()},
                MASK: self._masks[row].astype(int).tolist(),
                "name": position.names()[position.actions.tolist().index(outputs["action"][row])],
                **{name: each[row] for name, each in outputs.items()},
            }

        return [sample(row, each) for row, each in enumerate(self._positions) if self._masks[row].any()]

    def _description(self) -> dict[str, Any]:
        scenario, kind = self._scenario, self._model.observing.kind
        provenance = {"source": Path(self._inner.name).name, "scenario": scenario.name}
        about = exporting.description(scenario, scenario.actions[: self._masks.shape[1]], provenance)
        about |= {"note": self.caveat, OBSERVATION: kind, CHOICE_KEY: self._choice}
        if kind != FEATURES:
            del about["features"]
            sizes = {name: " by ".join(map(str, each.shape[1:])) for name, each in by_name(self._seen).items()}
            inputs = {name: f"float32, batch by {size}: the {kind}" for name, size in sizes.items()}
            about["inputs"] = inputs | {MASK: about["inputs"][MASK]}
        if kind == PLANES:
            about[PLANES] = list(scenario.game.rules.plane_names)
        if not value_output(self._inner):
            about["outputs"]["value"] = "float32, batch by 1: always 0, since the model has no value"
        return about


def _stacked(looks: list[tuple[Seen, Flags]]) -> tuple[Seen, Flags]:
    seen, masks = zip(*looks, strict=True)
    joined = {name: np.concatenate([by_name(each)[name] for each in seen]) for name in by_name(seen[0])}
    return joined if isinstance(seen[0], Mapping) else joined[OBSERVATION], np.concatenate(masks)
