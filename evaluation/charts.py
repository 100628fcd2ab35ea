"""Pictures of results, as PNG files' bytes."""

import io
import warnings
from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

LONGEST_LABEL = 28


def heat_map(names: Sequence[str], scores: Sequence[Sequence[float]], title: str) -> bytes:
    size = 3.2 + 0.55 * len(names)
    figure = Figure((size + 1, size), layout="constrained")
    axes, places = figure.subplots(), range(len(names))
    image = axes.imshow(scores, cmap="RdBu", vmin=0, vmax=1)
    labels = [name if len(name) <= LONGEST_LABEL else f"...{name[3 - LONGEST_LABEL :]}" for name in names]
    axes.set_xticks(places, labels, rotation=40, ha="right", parse_math=False)
    axes.set_yticks(places, labels, parse_math=False)
    for row, line in enumerate(scores):
        for column, score in enumerate(line):
            colour = "white" if abs(score - 0.5) > 0.3 else "black"
            axes.text(column, row, f"{score:.0%}" * (row != column), ha="center", va="center", color=colour)
    axes.set_title(title, parse_math=False)
    figure.colorbar(image, label="The row's score against the column", format=PercentFormatter(1), shrink=0.8)
    return _png(figure)


def learning_curve(curve: Sequence[Mapping[str, float]], title: str, by_side: bool) -> bytes:
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    for key in [key for key in curve[0] if key.startswith("score_") and ("_as_" in key) == by_side]:
        label = key.removeprefix("score_").replace("_", " ")
        axes.plot([point["steps"] for point in curve], [point[key] for point in curve], marker=".", label=label)
    axes.set(xlabel="Steps", ylabel="Score", ylim=(-0.02, 1.02), xlim=(0, None))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(title, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    return _png(figure)


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name may be in a script that the font lacks
        figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()
