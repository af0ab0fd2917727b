"""Plots, as SVG text to put in a page."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from cpa.corpus.labels import label_order

Series = Mapping[str, Sequence[tuple[float, float]]]
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cpa",
    "text.parse_math": False,  # labels are the user's text
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def _drawing(svg: io.StringIO, title: str, size: tuple[float, float] = (6, 3.2)) -> Iterator[Any]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure(size, layout="constrained")
        axes = figure.subplots()
        axes.set_title(title, loc="left", fontweight="bold")
        yield axes
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )


def _inline(svg: io.StringIO) -> str:
    return "<svg" + svg.getvalue().partition("<svg")[2]


def bars(
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
    unit: str,
    stacked: bool = False,
) -> str:
    with _drawing(svg := io.StringIO(), title, (min(12, max(6, 0.22 * len(labels))), 3.2)) as axes:
        places, base = np.arange(len(labels)), np.zeros(len(labels))
        width = 0.8 if stacked else 0.8 / len(series)
        for at, (name, values) in enumerate(series.items()):
            shift = 0 if stacked else (at - (len(series) - 1) / 2) * width
            axes.bar(places + shift, values, width, bottom=base, label=name)
            base = base + np.array(values) * stacked
        axes.set_xticks(
            places, labels, rotation=60 * (max(map(len, labels), default=0) > 3 and len(labels) > 8)
        )
        axes.set_ylabel(unit)
        if len(series) > 1:
            axes.margins(y=0.2)  # room for the legend above the tallest bar
            axes.legend(frameon=False, loc="upper right", ncols=len(series))
    return _inline(svg)


def lines(title: str, series: Series, x_label: str, y_label: str, scale: float = 100) -> str:
    with _drawing(svg := io.StringIO(), title) as axes:
        for name, points in series.items():
            axes.plot(
                [x for x, _ in points],
                [scale * y for _, y in points],
                marker="o" if len(points) < 15 else "",
                label=name,
            )
        axes.set(xlabel=x_label, ylabel=y_label)
        if len(series) > 1:
            axes.legend(frameon=False)
    return _inline(svg)


def matrix(title: str, counts: Mapping[tuple[str, str], int]) -> str:
    """Rows are true labels and columns predicted ones, shaded by share of the row."""
    labels = sorted({label for pair in counts for label in pair}, key=label_order)
    cells = np.array([[counts.get((row, column), 0) for column in labels] for row in labels])
    shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    side = min(12, 2.5 + 0.2 * len(labels))
    with _drawing(svg := io.StringIO(), title, (side, side)) as axes:
        axes.pcolormesh(*[np.arange(len(labels))] * 2, shares**0.5, cmap="Blues", vmin=0, vmax=1)
        axes.invert_yaxis()
        axes.set_xticks(range(len(labels)), labels, rotation=90)
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel="predicted", ylabel="true")
        for row, column in np.argwhere(cells):
            colour = "white" if shares[row, column] > 0.35 else "black"
            axes.text(
                column, row, cells[row, column], ha="center", va="center", size=7, color=colour
            )
    return _inline(svg)


def word_map(title: str, words: Sequence[str], points: np.ndarray, groups: Sequence[int]) -> str:
    from matplotlib import colormaps

    colours = [*colormaps["Dark2"](range(8)), *colormaps["tab10"](range(10))]
    with _drawing(svg := io.StringIO(), title, (12, 10)) as axes:
        axes.scatter(*points.T, s=0)
        for word, (x, y), group in zip(words, points, groups, strict=True):
            axes.text(x, y, word, ha="center", size=8, color=colours[group % len(colours)])
        axes.set_axis_off()
    return _inline(svg)
