"""The lines that a label file's `example` column pins or rejects, and those with barred words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cpa.corpus.lines import Line
from cpa.good_examples.ranks import EXAMPLE_MARK_KEY, ExampleMark
from cpa.io.tables.columns import column_key
from cpa.patterns.model import Problem
from cpa.workspace.editorial.barred_words import barred_words
from cpa.workspace.files.label_file import EXAMPLE
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot

PINNED, REJECTED = "pin", "reject"
_SPELLINGS = {
    PINNED: ExampleMark.PINNED,
    "pinned": ExampleMark.PINNED,
    REJECTED: ExampleMark.REJECTED,
    "rejected": ExampleMark.REJECTED,
}


def with_marks(snapshot: Snapshot, lines: Sequence[Line]) -> list[Line]:
    """The verb's lines, each with its mark among its `extra` cells, where the choice of examples looks."""
    marks = {line_id: _SPELLINGS.get(cell.lower()) for line_id, cell in _cells(snapshot).items()}
    # A sentence that was rejected must not come back under another id, or with a word corrected.
    rejected = {line.key for line in lines if marks.get(line.id) is ExampleMark.REJECTED}
    changed = reconcile(snapshot).current.join.changed
    barred = barred_words(snapshot.workspace)
    marked = []
    for line in lines:
        mark = marks.get(line.id)
        earlier_marks = [_SPELLINGS.get(row.example.lower()) for row in changed.get(line.id, ())]
        if line.key in rejected or ExampleMark.REJECTED in earlier_marks:
            mark = ExampleMark.REJECTED
        with_mark = replace(line, extra={**line.extra, EXAMPLE_MARK_KEY: mark}) if mark else line
        marked.append(barred.marked(with_mark))
    return marked


def unknown_marks(snapshot: Snapshot) -> list[Problem]:
    """A finding for each mark in the label file that is neither `pin` nor `reject`."""
    labels = reconcile(snapshot).current
    return [
        Problem(
            "unknown-example-mark",
            f"the `{EXAMPLE}` of id {line_id} is '{cell}', which is neither {PINNED} nor {REJECTED}",
            path=str(labels.file.path),
            warning=True,
        )
        for line_id, cell in labels.values(EXAMPLE).items()
        if cell.lower() not in _SPELLINGS
    ]


def _cells(snapshot: Snapshot) -> dict[str, str]:
    """The marks by line id. A concordance that holds its own labels may hold the marks too."""
    in_concordance = {
        line.id: cell.strip()
        for line in snapshot.required_concordance().lines
        for name, cell in line.extra.items()
        if cell and column_key(name) == EXAMPLE
    }
    return in_concordance | reconcile(snapshot).current.values(EXAMPLE)
