"""`cpa convert`: writing a concordance or an entry in our own layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.concordances.word_columns import listed, word_column_names, word_in
from cpa.corpus.lines import Line, line_table
from cpa.io.files import TextFile
from cpa.io.memory import Source, source_of
from cpa.patterns.entries import is_entry_file, read_entry, write_entry
from cpa.patterns.layouts.table import as_table
from cpa.patterns.model import Entry
from cpa.semantics.words.verbs import is_verb, verb_forms
from cpa.support.progress import log, track
from cpa.workspace.labels.other_files import current_lines
from cpa.workspace.outputs.files import ENTRY, LABELLED, RESULT, Output


def convert(
    path: LineSource | Entry,
    output: Path | str | None = None,
    verb: str | None = None,
    options: ReadOptions | None = None,
    *,
    force: bool = False,
) -> int:
    """Write any concordance or entry file as our table.

    Args:
        path: The file, whose layout is recognised by its content; or an entry or lines in memory,
            as for `Inputs`.
        output: The table to write, or for an entry also a `.json` file. By default, standard output.
        verb: The verb, if the file does not show it.
        options: How to read the file.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        How many lines or patterns were written.

    Raises:
        CpaError: If the file is in no known layout, or the output cannot be written.
    """
    source = source_of(path)
    path = Path(source)
    options = options or ReadOptions()
    if _is_entry(source, options):
        return _convert_entry(source, Output.at(output, force, [path], ENTRY), verb, options)
    return _convert_lines(source, Output.at(output, force, [path], LABELLED), verb, options)


def _is_entry(source: Source, options: ReadOptions) -> bool:
    if options.format or options.columns:
        return options.format == "entry"
    file = TextFile(source, options.encoding) if isinstance(source, Path) else source
    return is_entry_file(file, options.sheet)


def _convert_entry(source: Source, target: Output, verb: str | None, options: ReadOptions) -> int:
    entry = read_entry(source, verb, sheet=options.sheet, encoding=options.encoding)
    if target.path is None:
        return target.send(*as_table(entry.rows))
    with target.writing() as temporary:
        write_entry(entry, temporary)
    return len(entry.patterns)


def _convert_lines(source: Source, target: Output, verb: str | None, options: ReadOptions) -> int:
    def rows() -> Iterator[tuple[Line, tuple[()]]]:
        # Only the lines show whether the output holds labels, which protects it from being replaced.
        target.kind = RESULT
        lines = current_lines(source, verb, options)
        for line in track(lines if verb else _telling_of_verbs(lines, Path(source)), "Converting"):
            if line.label:
                target.kind = LABELLED
            yield line, ()

    return target.send(*line_table(rows()))


def _telling_of_verbs(lines: Iterator[Line], path: Path) -> Iterator[Line]:
    """The same lines, with a warning at the end if a column names several verbs as their targets."""
    verbs: Counter[str] = Counter()
    names = None
    for line in lines:
        if names is None:
            names = word_column_names(line.extra)[:1]
        for name in names:
            word = word_in(line.extra.get(name, ""))
            if is_verb(word) and line.node.lower() in verb_forms(word):
                verbs[word] += 1
        yield line
    if len(verbs) > 1:
        log.warning(f"{path}: the rows are for several verbs: {listed(verbs)}. --verb selects one.")
