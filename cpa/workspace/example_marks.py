"""The lines that a label file's `example` column pins or rejects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cpa.corpus.lines import Line
from cpa.coverage.examples import MARK, Mark
from cpa.io.tables.reading import column_key
from cpa.patterns.model import Problem
from cpa.workspace.labels import EXAMPLE, PINNED, REJECTED
from cpa.workspace.verb_files import VerbFiles

_SPELLINGS = {
    PINNED: Mark.PINNED,
    "pinned": Mark.PINNED,
    REJECTED: Mark.REJECTED,
    "rejected": Mark.REJECTED,
}


def with_marks(files: VerbFiles, lines: Sequence[Line]) -> list[Line]:
    """The verb's lines, as the ranking of examples wants them."""
    marks = {own: _SPELLINGS.get(cell.lower()) for own, cell in _cells(files).items()}
    # A sentence that was rejected must not come back under another id.
    rejected = {line.key for line in lines if marks.get(line.id) is Mark.REJECTED}
    marks |= {line.id: Mark.REJECTED for line in lines if rejected and line.key in rejected}
    return [
        replace(line, extra={**line.extra, MARK: mark}) if (mark := marks.get(line.id)) else line
        for line in lines
    ]


def unknown_marks(files: VerbFiles) -> list[Problem]:
    return [
        Problem(
            "unknown-example-mark",
            f"the `{EXAMPLE}` of id {own} is '{cell}', which is neither {PINNED} nor {REJECTED}",
            path=str(files.labels_path),
            warning=True,
        )
        for own, cell in _label_cells(files).items()
        if cell.lower() not in _SPELLINGS
    ]


def _cells(files: VerbFiles) -> dict[str, str]:
    """A concordance that holds its own labels may hold the marks too."""
    own = {
        line.id: cell.strip()
        for line in files.file_lines
        for name, cell in line.extra.items()
        if cell and column_key(name) == EXAMPLE
    }
    return own | _label_cells(files)


def _label_cells(files: VerbFiles) -> dict[str, str]:
    file = files.label_file
    if files.is_example or file.columns[EXAMPLE] is None:
        return {}
    owners = file.owners(files.file_lines, files.known_keys(file))
    return {
        own: cell for own, rows in owners.items() if (cell := file.value(rows, EXAMPLE).strip())
    }
