"""Converting concordances and entries to our own layouts."""

from __future__ import annotations

from pathlib import Path

from cpa.corpus.layouts import ReadOptions
from cpa.corpus.lines import line_table
from cpa.corpus.reading import read_lines
from cpa.patterns.entries import is_entry_file, read_entry, write_entry
from cpa.patterns.layouts.table import as_table
from cpa.support.progress import track
from cpa.tables.writing import send_table
from cpa.workspace.outputs import check_output


def convert(
    path: Path | str,
    output: Path | str | None = None,
    verb: str | None = None,
    options: ReadOptions | None = None,
) -> int:
    """Write any concordance or entry file as our table, and return how many rows it has."""
    path, output, options = Path(path), Path(output) if output else None, options or ReadOptions()
    check_output(output, [path])
    if options.format == "entry" or (
        not (options.format or options.columns) and is_entry_file(path, options.sheet)
    ):
        entry = read_entry(path, verb, sheet=options.sheet)
        if output:
            write_entry(entry, output)
        else:
            send_table(None, *as_table(entry.rows))
        return len(entry.patterns)
    lines = track(read_lines(path, verb, options), "Converting")
    return send_table(output, *line_table((line, ()) for line in lines))
