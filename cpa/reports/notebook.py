"""Results as fragments of HTML, for notebooks."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from cpa.patterns.model import Entry
from cpa.reports.layout import Grid, MarkedSentence, Paragraph, Report
from cpa.reports.show import brief_entry_report
from cpa.reports.sketch import sketch_report
from cpa.sketches.results import Sketch
from cpa.support.display import without_controls


def html_of(result: object) -> str:
    """An `Entry`, a `Sketch` or a `Coverage` as paragraphs and tables."""
    parts = [
        _table(part) if isinstance(part, Grid) else _paragraph(part) for part in _report(result)
    ]
    body = without_controls("\n".join(parts))
    # The classes keep Jupyter from reading what stands between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{body}\n</div>'


def _report(result: object) -> Report:
    if isinstance(result, Entry):
        return brief_entry_report(result)
    if isinstance(result, Sketch):
        return sketch_report(result)
    # These load the matcher, which an entry does not need.
    from cpa.coverage.results import Coverage
    from cpa.reports.coverage import coverage_report

    assert isinstance(result, Coverage)
    return coverage_report(result)


def _paragraph(part: str | Paragraph) -> str:
    pieces = [part] if isinstance(part, str) else part.pieces
    text = "".join(map(_escaped, pieces))
    return f'<p style="white-space: pre-wrap">{text}</p>'


def _table(grid: Grid) -> str:
    alignments = ["right" if is_numeric else "left" for is_numeric in grid.numeric_columns()]
    lines = [f"<p><b>{escape(grid.title)}</b></p><table>", _row("th", grid.header, alignments)]
    lines += [_row("td", row, alignments) for row in grid.rows]
    lines.append("</table>")
    return "\n".join(lines)


def _row(element: str, cells: Sequence[object], alignments: Sequence[str]) -> str:
    html = ""
    for cell, alignment in zip(cells, alignments, strict=True):
        style = f"text-align: {alignment}; vertical-align: top; white-space: pre-line"
        html += f'<{element} style="{style}">{_escaped(cell)}</{element}>'
    return f"<tr>{html}</tr>"


def _escaped(piece: object) -> str:
    if isinstance(piece, MarkedSentence):
        return f"{escape(piece.left)}<b>{escape(piece.node)}</b>{escape(piece.right)}"
    return escape(str(piece))
