"""A player that learns many times as fast as a network does, but only for the fight that it was drilled in."""

from dataclasses import dataclass

import numpy as np

from quintain.agents.lookups.kernel import FEATURES, PART, SPAN, VALUES, VIEWS
from quintain.envs.engine.batch_kernel import Floats

VIEW_SIZES = (1, 2, 3, 4)  # in inputs
FEW_VALUES = 4  # an input with no more is never rounded
ROUNDING_CHANCE, FEWEST_BANDS, MOST_BANDS = 0.6, 2, 5  # that a view rounds an input, and into how many bands
HEADROOM = 100  # bands below the least value seen, so that a smaller one still rounds down


@dataclass(frozen=True, eq=False)
class Lookup:
    packed: Floats  # its views and then its values, as the kernel reads them


def input_count(feature_count: int) -> int:
    return FEATURES + feature_count


def blank_lookup(seen: Floats, generator: np.random.Generator) -> Lookup:
    """`seen` has the inputs of some positions. Its views are drawn from those that vary, and favour the liveliest."""
    views, varied = np.zeros((VIEWS, SPAN, PART), np.float32), _varied_inputs(seen)
    weights = np.array(list(varied.values()))
    for number, view in enumerate(views[:-1] if varied else ()):
        size = min(len(varied), generator.choice(VIEW_SIZES) if number else SPAN)
        for place, column in enumerate(generator.choice(list(varied), size, False, weights / weights.sum())):
            view[place] = column, *_rounding(np.unique(seen[:, column]), generator)
    return Lookup(np.concatenate([views.ravel(), np.zeros(VALUES, np.float32)]))


def _varied_inputs(seen: Floats) -> dict[int, float]:
    """Each with a weight, which grows with the chance that two positions differ in it. Copies are left out."""
    found: dict[bytes, tuple[int, float]] = {}
    for column, values in enumerate(seen.T):
        _, ranks, counts = np.unique(values, return_inverse=True, return_counts=True)
        if len(counts) > 1:
            found.setdefault(ranks.tobytes(), (column, np.sqrt(1 - np.square(counts / len(values)).sum())))
    return dict(found.values())


def _rounding(values: Floats, generator: np.random.Generator) -> tuple[float, float]:
    """A scale and an offset that either keep each of the sorted values apart, or put them in a few bands."""
    if len(values) > FEW_VALUES and generator.random() < ROUNDING_CHANCE:
        scale, shift = generator.uniform(FEWEST_BANDS, MOST_BANDS) / (values[-1] - values[0]), generator.random()
    else:
        scale, shift = 1 / np.diff(values).min(), 0.5
    return scale, HEADROOM + shift - values[0] * scale
