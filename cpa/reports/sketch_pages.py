"""The page of `cpa sketch --html`. It quotes sentences and patterns, and no path, id or note."""

from __future__ import annotations

from pathlib import Path

from cpa.reports import sketch as wording
from cpa.reports.layout import Report
from cpa.reports.pages import write_page
from cpa.sketches.results import Example, Sketch

_ROOM_ON_A_PAGE = 2  # it shows so many times as many collocates as the terminal
_CONTEXT_CHARACTERS = 90  # beyond the verb and the collocate; a longer sentence is cut


def sketch_page(sketch: Sketch, path: Path, limit: int = wording.DEFAULT_LIMIT) -> None:
    """Write a sketch as a page, with a panel for each relation."""
    limit *= _ROOM_ON_A_PAGE
    title = f"Word sketch: {sketch.verb}"
    sketches = [sketch]
    report: Report = [*wording.pattern_table(sketch)]
    if sketch.versus:
        title += f" and {sketch.versus.verb}"
        sketches.append(sketch.versus)
        report += wording.contrast_tables(sketch, limit)
    write_page(
        path,
        title,
        [],
        report,
        template="sketch.html",
        sketches=sketches,
        limit=limit,
        wording=wording,
        pieces=_pieces,
    )


def _pieces(example: Example) -> list[tuple[str, str]]:
    """An example's text in pieces, each with its role: `verb`, `collocate` or none."""
    text = example.text
    roles = {example.collocate: "collocate", example.verb: "verb"}
    spans = sorted(roles)
    pieces = []
    position = text.rfind(" ", 0, max(0, spans[0][0] - _CONTEXT_CHARACTERS)) + 1
    if position:
        pieces.append(("… ", ""))
    for start, end in spans:
        if start >= position:
            pieces += [(text[position:start], ""), (text[start:end], roles[start, end])]
            position = end
    cut = text.find(" ", position + _CONTEXT_CHARACTERS)
    pieces.append((text[position:] if cut < 0 else f"{text[position:cut]} …", ""))
    return [(piece, role) for piece, role in pieces if piece]
