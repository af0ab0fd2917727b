"""Results as fragments of HTML, for notebooks."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from cpa.patterns.model import Entry
from cpa.reports.layout import Example, Grid, Paragraph, Report, counted, grid
from cpa.support.display import without_controls

_CELL = ' style="text-align: {}; vertical-align: top; white-space: pre-line"'


def html_of(result: object) -> str:
    # The classes keep Jupyter from reading what stands between two dollar signs as a formula.
    parts = "\n".join(html for part in _report(result) for html in _part(part))
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{without_controls(parts)}\n</div>'


def _report(result: object) -> Report:
    if isinstance(result, Entry):
        from cpa.reports.entries import problems_report

        rows = ((p.number, p.text, p.implicature) for p in result.patterns)
        title = f"{result.verb}: {counted(len(result.patterns), 'pattern')}"
        table: Report = [*grid(title, ["No.", "Pattern", "Implicature"], rows)]
        return [*(table or [title]), *problems_report(result.problems)]
    from cpa.coverage.results import Coverage
    from cpa.reports.coverage import coverage_report

    assert isinstance(result, Coverage)
    return coverage_report(result)


def _part(part: str | Paragraph | Grid) -> Iterator[str]:
    if not isinstance(part, Grid):
        pieces = [part] if isinstance(part, str) else part.pieces
        yield f'<p style="white-space: pre-wrap">{"".join(map(_text, pieces))}</p>'
        return
    styles = [
        _CELL.format("right" if part.is_numeric(at) else "left") for at in range(len(part.header))
    ]
    yield f"<p><b>{escape(part.title)}</b></p><table>"
    for name, row in (("th", part.header), *(("td", row) for row in part.rows)):
        cells = zip(styles, map(_text, row), strict=True)
        yield f"<tr>{''.join(f'<{name}{style}>{text}</{name}>' for style, text in cells)}</tr>"
    yield "</table>"


def _text(piece: object) -> str:
    if isinstance(piece, Example):
        return f"{escape(piece.left)}<b>{escape(piece.node)}</b>{escape(piece.right)}"
    return escape(str(piece))
