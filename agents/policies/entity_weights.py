"""The tensors of a network that sees entities. A layer's weights are outputs by inputs."""

from collections.abc import Mapping

import numpy as np

from quintain.agents.policies.entity_kernel import (
    DICE_ROWS,
    HEADS,
    NUMBERS,
    PULLS,
    SUMMARIES,
    TILE_ROWS,
    encoding_width,
    urge_blocks,
)
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.entities import UNIT_COLUMNS
from quintain.envs.engine.jit.vectors import BLOCK

SCORING = "scoring"  # the last step to an action's logit


def layer_shapes(overview: int, figure: int, width: int) -> dict[str, tuple[int, int]]:
    own, encoding = figure + UNIT_COLUMNS, encoding_width(width)
    return {
        "encoder": (encoding, own),
        "joining": (width, overview + SUMMARIES * encoding),
        "context": (width, width),
        "heads": (HEADS * BLOCK, width),
        "focus": (BLOCK, own),
        "pulls": (PULLS * BLOCK, BLOCK),
    }


def table_shapes(verbs: int, things: int) -> dict[str, tuple[int, ...]]:
    """Each is made of blocks."""
    rows = {"value": (), "numbers": (NUMBERS,), "tiles": (TILE_ROWS,), "verbs": (verbs,), SCORING: (verbs,)}
    rows |= {"dice": (verbs, DICE_ROWS), "things": (verbs, 1 + things)}
    return {name: (*shape, BLOCK) for name, shape in rows.items()}


def entity_shapes(overview: int, figure: int, verbs: int, things: int, width: int) -> dict[str, tuple[int, ...]]:
    shapes = table_shapes(verbs, things)
    for name, shape in layer_shapes(overview, figure, width).items():
        shapes[f"{name}.weight"], shapes[f"{name}.bias"] = shape, shape[:1]
    return shapes


def packed_entities(tensors: Mapping[str, Floats], urges: Mapping[tuple[int, int], float]) -> Floats:
    """In the order in which the kernel reads them."""
    verbs, thing_rows, _ = tensors["things"].shape
    urged = np.zeros((verbs, urge_blocks(thing_rows - 1), BLOCK), np.float32)
    for (verb, thing), amount in urges.items():
        urged[verb].flat[1 + thing] = amount

    def layers(*names: str) -> list[Floats]:
        return [part for name in names for part in (tensors[f"{name}.bias"], tensors[f"{name}.weight"].T)]

    by_verb = [tensors["dice"] + tensors["verbs"][:, None], tensors["things"], tensors[SCORING][:, None], urged]
    parts = [*layers("encoder", "joining", "context", "heads"), tensors["value"], *layers("focus")]
    for pulls in (slice(BLOCK), slice(BLOCK, None)):  # those on steps stand apart, since they are often not needed
        parts += [tensors["pulls.bias"][pulls], tensors["pulls.weight"][pulls].T]
    parts += [tensors["numbers"], tensors["tiles"], np.concatenate(by_verb, axis=1)]
    return np.concatenate([part.ravel() for part in parts], dtype=np.float32)
