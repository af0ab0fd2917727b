"""Plots, as SVG text to put in a page. Sizes are in inches."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from cpa.corpus.labels import label_order

if TYPE_CHECKING:
    from cpa.classifiers.metrics import ClassScore, Confusion

Series = Mapping[str, Sequence[tuple[float, float]]]  # the points of each line, by its name
_STYLE: Any = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "cpa",  # so that the same plot gives the same file
    "text.parse_math": False,  # labels are the user's text
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_WIDTH = 6
_HEIGHT = 3.2
_LARGEST_SIDE = 12
_WORD_MAP_SIZE = (12, 10)
_WIDTH_PER_LABEL = 0.22
_BAR_GROUP_WIDTH = 0.8  # of the distance between two labels
# Labels are slanted if there are more than so many, and one is longer than this.
_MOST_LEVEL_LABELS = 8
_LONGEST_LEVEL_LABEL = 3
_SLANT_DEGREES = 60
_MOST_MARKED_POINTS = 14
_MATRIX_MARGIN = 2.5
_MATRIX_CELL = 0.2
_DARK_SHARE = 0.35  # above this, a cell is too dark for black text


def bars(
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
    unit: str,
    stacked: bool = False,
) -> str:
    """A bar chart. Each of the `series` has a value for each label."""
    width = min(_LARGEST_SIDE, max(_WIDTH, _WIDTH_PER_LABEL * len(labels)))
    with _new_axes(title, (width, _HEIGHT)) as axes:
        places = np.arange(len(labels))
        bottom = np.zeros(len(labels))
        for position, (name, values) in enumerate(series.items()):
            if stacked:
                axes.bar(places, values, _BAR_GROUP_WIDTH, bottom=bottom, label=name)
                bottom = bottom + np.array(values)
            else:
                bar_width = _BAR_GROUP_WIDTH / len(series)
                shift = (position - (len(series) - 1) / 2) * bar_width
                axes.bar(places + shift, values, bar_width, bottom=bottom, label=name)
        axes.set_xticks(places, labels, rotation=_SLANT_DEGREES if _are_crowded(labels) else 0)
        axes.set_ylabel(unit)
        if len(series) > 1:
            axes.margins(y=0.2)  # room for the legend above the tallest bar
            axes.legend(frameon=False, loc="upper right", ncols=len(series))
        return _svg(axes)


def lines(title: str, series: Series, x_label: str, y_label: str, scale: float = 100) -> str:
    """A line chart. The heights are multiplied by `scale`, which turns shares into percentages."""
    with _new_axes(title, (_WIDTH, _HEIGHT)) as axes:
        for name, points in series.items():
            axes.plot(
                [x for x, _ in points],
                [scale * y for _, y in points],
                marker="o" if len(points) <= _MOST_MARKED_POINTS else "",
                label=name,
            )
        axes.set(xlabel=x_label, ylabel=y_label)
        if len(series) > 1:
            axes.legend(frameon=False)
        return _svg(axes)


def confusion_matrix(
    title: str, classes: Sequence[ClassScore], confusions: Sequence[Confusion]
) -> str:
    """A matrix whose rows are true labels and columns predicted ones, shaded by share of the row."""
    counts = {(score.label, score.label): round(score.recall * score.lines) for score in classes}
    for confusion in confusions:
        counts[confusion.label, confusion.predicted] = confusion.lines
    labels = sorted({label for pair in counts for label in pair}, key=label_order)
    cells = np.array([[counts.get((row, column), 0) for column in labels] for row in labels])
    shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)

    side = min(_LARGEST_SIDE, _MATRIX_MARGIN + _MATRIX_CELL * len(labels))
    with _new_axes(title, (side, side)) as axes:
        places = np.arange(len(labels))
        # The square root lets a small share show.
        axes.pcolormesh(places, places, shares**0.5, cmap="Blues", vmin=0, vmax=1)
        axes.invert_yaxis()
        axes.set_xticks(places, labels, rotation=90)
        axes.set_yticks(places, labels)
        axes.set(xlabel="predicted", ylabel="true")
        for row, column in np.argwhere(cells):
            colour = "white" if shares[row, column] > _DARK_SHARE else "black"
            count = cells[row, column]
            axes.text(column, row, count, ha="center", va="center", size=7, color=colour)
        return _svg(axes)


def word_map(title: str, words: Sequence[str], points: np.ndarray, groups: Sequence[int]) -> str:
    """Words at their points in a plane, with a colour for each group."""
    from matplotlib import colormaps

    colours = [*colormaps["Dark2"](range(8)), *colormaps["tab10"](range(10))]
    with _new_axes(title, _WORD_MAP_SIZE) as axes:
        axes.scatter(*points.T, s=0)  # invisible; text alone would not set the limits of the axes
        for word, (x, y), group in zip(words, points, groups, strict=True):
            axes.text(x, y, word, ha="center", size=8, color=colours[group % len(colours)])
        axes.set_axis_off()
        return _svg(axes)


@contextmanager
def _new_axes(title: str, size: tuple[float, float]) -> Iterator[Any]:
    """The axes of a new figure. The style holds only inside the block, so call `_svg` there."""
    from matplotlib import rc_context  # slow to load, and only --html needs it
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        axes = Figure(size, layout="constrained").subplots()
        axes.set_title(title, loc="left", fontweight="bold")
        yield axes


def _svg(axes: Any) -> str:
    """The figure as an `<svg>` element, without the XML declaration of a file."""
    file = io.StringIO()
    axes.figure.savefig(file, format="svg", metadata=_NO_METADATA)
    text = file.getvalue()
    return text[text.index("<svg") :]


def _are_crowded(labels: Sequence[str]) -> bool:
    return len(labels) > _MOST_LEVEL_LABELS and max(map(len, labels)) > _LONGEST_LEVEL_LABEL
