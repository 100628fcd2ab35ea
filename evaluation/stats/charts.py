"""Pictures of results, as PNG files' bytes."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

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


def sweep_chart(sweep: Mapping[str, Any], titles: Mapping[str, str]) -> bytes:
    """A panel for each measure. A second setting gets a line for each of its values."""
    figure = Figure((11, 6.5), layout="constrained")
    (name, values), *rest = sweep["axes"].items()
    lines = rest[0][1] if rest else [None]
    numeric = all(type(each) is int for each in values)
    places, colours = values if numeric else range(len(values)), colormaps["viridis"].resampled(len(lines) + 1)
    for axes, (key, title) in zip(figure.subplots(2, 3).flat, titles.items(), strict=True):
        for number, line in enumerate(lines):
            entries = [point[key] for point in sweep["points"][number :: len(lines)]]
            middle = [each["value"] for each in entries]
            axes.plot(places, middle, marker="o", color=colours(number), label=_label(line))
            low, high = zip(*(each["interval"] for each in entries), strict=True)
            axes.fill_between(places, low, high, color=colours(number), alpha=0.2, linewidth=0)
        if key.endswith(("score", "mover", "draws")):
            axes.set_ylim(-0.03, 1.03)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.axhline(0.5, color="grey", linestyle=":", visible=key != "draws")
        else:
            axes.set_ylim(0, 1.1 * axes.get_ylim()[1])
        if numeric:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        else:
            axes.set_xticks(places, list(map(_label, values)), rotation=20, ha="right")
        axes.set_title(title)
        axes.set_xlabel(_label(name))
        axes.grid(alpha=0.3)
    if rest:
        figure.legend(*axes.get_legend_handles_labels(), title=_label(rest[0][0]), loc="outside right upper")
    figure.suptitle(f"{sweep['title']}, with bots that adapt at each point", parse_math=False)
    return _png(figure)


def _label(value: object) -> str:
    return str(value).lower()[:LONGEST_LABEL].replace("$", r"\$")


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name may be in a script that the font lacks
        figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()
