"""Plots, as SVG text to put in a page. Sizes are in inches."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from itertools import cycle, islice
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
# Series differ in these too, for readers and printers that cannot tell colours apart.
_HATCHES = ("", "///", "...", "xxx")
_LINE_STYLES = ("-", "--", ":", "-.", (0, (8, 2, 1, 2, 1, 2)), (0, (10, 6)))
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_WIDTH = 6
_HEIGHT = 3.2
_LARGEST_SIDE = 12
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
_PHONE_WIDTH = 3.5
_LETTER_WIDTH = 0.068
_LINE_HEIGHT = 0.19
_LONGEST_MAP_WORD = 11  # letters; the few longer words may touch their neighbours
_CELLS_PER_WORD = 4  # so that a map has room for gaps between its groups
_ROW_SHIFTS = np.array([0, 0.2, -0.2, 0.1, -0.1])  # of a cell's width
_MAP_COLOURS = ("#1f5fa8", "#a31515", "#1b6e3c", "#6a3d9a", "#8a5200", "#006d77", "#333333")  # dark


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
            look = {"label": name, "hatch": _HATCHES[position % len(_HATCHES)]}
            if stacked:
                axes.bar(places, values, _BAR_GROUP_WIDTH, bottom=bottom, **look)
                bottom = bottom + np.array(values)
            else:
                bar_width = _BAR_GROUP_WIDTH / len(series)
                shift = (position - (len(series) - 1) / 2) * bar_width
                axes.bar(places + shift, values, bar_width, bottom=bottom, **look)
        axes.set_xticks(places, labels, rotation=_SLANT_DEGREES if _are_crowded(labels) else 0)
        axes.set_ylabel(unit)
        if len(series) > 1:
            axes.margins(y=0.2)  # room for the legend above the tallest bar
            axes.legend(frameon=False, loc="upper right", ncols=len(series))
        return _svg(axes)


def lines(title: str, series: Series, x_label: str, y_label: str, are_shares: bool = True) -> str:
    """A line chart. Heights that are shares are drawn as percentages."""
    scale = 100 if are_shares else 1
    with _new_axes(title, (_WIDTH, _HEIGHT)) as axes:
        for (name, points), style in zip(series.items(), cycle(_LINE_STYLES)):
            axes.plot(
                [x for x, _ in points],
                [scale * y for _, y in points],
                marker="o" if len(points) <= _MOST_MARKED_POINTS else "",
                linestyle=style,
                clip_on=False,  # or a mark at 100% would be cut in half
                label=name,
            )
        axes.set(xlabel=x_label, ylabel=y_label)
        if are_shares:
            bottom, top = axes.get_ylim()
            axes.set_ylim(max(bottom, 0), min(top, 100))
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


def group_map(title: str, points: np.ndarray, groups: Sequence[str]) -> str:
    """Points in a plane, each joined by a line to its group's label. It fits a phone's screen."""
    labels, middles = _group_middles(points, groups)
    places = _unit_square(np.vstack([middles, points]))
    label_length = min(_LONGEST_MAP_WORD, max(map(len, labels)))
    cell = np.array([_LETTER_WIDTH * (label_length + 2), _LINE_HEIGHT])
    side = max(_PHONE_WIDTH, np.sqrt(_CELLS_PER_WORD * len(labels) * cell.prod()))
    places[: len(labels)] = _spread(places[: len(labels)], cell / side)
    with _new_axes(title, (side, side)) as axes:
        colours = _draw_groups(axes, labels, groups, places)
        axes.scatter(*places[len(labels) :].T, s=8, c=colours, zorder=2)
        return _svg(axes)


def word_map(title: str, words: Sequence[str], points: np.ndarray, groups: Sequence[str]) -> str:
    """Words near their points in a plane, each joined by a line to its group's label.

    The map grows with the number of words, so that none need cover another.
    """
    labels, middles = _group_middles(points, groups)
    word_length = min(_LONGEST_MAP_WORD, max(map(len, [*words, *labels])))
    cell = np.array([_LETTER_WIDTH * word_length, _LINE_HEIGHT])
    side = max(_PHONE_WIDTH, np.sqrt(_CELLS_PER_WORD * (len(words) + len(labels)) * cell.prod()))
    places = _spread(_unit_square(np.vstack([middles, points])), cell / side)
    with _new_axes(title, (side, side)) as axes:
        colours = _draw_groups(axes, labels, groups, places)
        background = {"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.85}
        for word, (x, y), colour in zip(words, places[len(labels) :], colours, strict=True):
            axes.text(x, y, word, ha="center", va="center", color=colour, bbox=background)
        return _svg(axes)


def _group_middles(points: np.ndarray, groups: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The groups' labels, and the median point of each, which a stray member does not move."""
    labels = sorted(set(groups), key=label_order)
    group_array = np.array(groups)
    return labels, np.array([np.median(points[group_array == label], axis=0) for label in labels])


def _unit_square(points: np.ndarray) -> np.ndarray:
    """The points, shifted and scaled to run from 0 to 1 both ways."""
    return (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)


def _spread(points: np.ndarray, cell: np.ndarray) -> np.ndarray:
    """Each point in turn, moved to the nearest free cell of a grid over the unit square."""
    columns, rows = (np.linspace(0, 1, int(1 / size)) for size in cell)
    across, down = np.meshgrid(columns, rows)
    # Each row is shifted a little, or the lines to the words of one column would be the same line.
    across += cell[0] * _ROW_SHIFTS[np.arange(len(rows)) % len(_ROW_SHIFTS), None]
    free = np.column_stack([across.ravel(), down.ravel()])
    places = []
    for point in points:
        nearest = ((free - point) ** 2).sum(axis=1).argmin()
        places.append(free[nearest].copy())
        free[nearest] = np.inf
    return np.array(places)


def _draw_groups(
    axes: Any, labels: Sequence[str], groups: Sequence[str], places: np.ndarray
) -> list[str]:
    """Draw the groups' labels and the lines to their members, and return each member's colour.

    `places` has the labels' points and then the members'. Colour only repeats what the lines show.
    """
    from matplotlib.collections import LineCollection

    number_of = {label: number for number, label in enumerate(labels)}
    label_colours = list(islice(cycle(_MAP_COLOURS), len(labels)))
    numbers = [number_of[group] for group in groups]
    colours = [label_colours[number] for number in numbers]
    ends = np.stack([places[numbers], places[len(labels) :]], axis=1)
    axes.add_collection(LineCollection(list(ends), colors=colours, linewidths=0.6, alpha=0.45))
    for label, (x, y), colour in zip(labels, places, label_colours, strict=False):
        box = {"facecolor": colour, "edgecolor": "white", "boxstyle": "round,pad=0.15"}
        axes.text(x, y, label, ha="center", va="center", color="white", weight="bold", bbox=box)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    axes.set_axis_off()
    return colours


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
    label = escape(axes.get_title(loc="left"))
    return f'<svg role="img" aria-label="Chart: {label}"{text.partition("<svg")[2]}'


def _are_crowded(labels: Sequence[str]) -> bool:
    return len(labels) > _MOST_LEVEL_LABELS and max(map(len, labels)) > _LONGEST_LEVEL_LABEL
