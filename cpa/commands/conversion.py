"""Converting concordances and entries to our own layouts."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import Line, line_table
from cpa.io.files import TextFile
from cpa.patterns.entries import is_entry_file, read_entry, write_entry
from cpa.patterns.layouts.table import as_table
from cpa.support.progress import track
from cpa.workspace.other_files import current_lines
from cpa.workspace.outputs import ENTRY, LABELLED, RESULT, Output


def convert(
    path: Path | str,
    output: Path | str | None = None,
    verb: str | None = None,
    options: ReadOptions | None = None,
    *,
    force: bool = False,
) -> int:
    """Write any concordance or entry file as our table, and return how many rows it has."""
    path, options = Path(path), options or ReadOptions()
    file = TextFile(path, options.encoding)
    if options.format == "entry" or (
        not (options.format or options.columns) and is_entry_file(file, options.sheet)
    ):
        target = Output.at(output, force, [path], ENTRY)
        entry = read_entry(path, verb, sheet=options.sheet, encoding=options.encoding)
        if not output:
            return target.send(*as_table(entry.rows))
        with target.writing() as temporary:
            write_entry(entry, temporary)
        return len(entry.patterns)
    target = Output.at(output, force, [path], LABELLED)

    def rows() -> Iterator[tuple[Line, tuple[()]]]:
        target.kind = RESULT
        for line in track(current_lines(path, verb, options), "Converting"):
            target.kind = LABELLED if line.label else target.kind
            yield line, ()

    return target.send(*line_table(rows()))
