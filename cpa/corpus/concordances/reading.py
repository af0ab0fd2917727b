"""Reading a concordance file as a stream of lines, and reporting its doubtful rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from cpa.corpus.concordances.given_lines import LineSource, checked_lines, holds_lines
from cpa.corpus.concordances.layouts import read_hits
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.concordances.research_sheets import with_targets
from cpa.corpus.concordances.row_numbers import RowNumbers
from cpa.corpus.concordances.shared_verb import shared_verb
from cpa.corpus.hits import Hit, form_finder, split_at_mark
from cpa.corpus.labels import clean_label
from cpa.corpus.leftovers import leftover_error
from cpa.corpus.line_ids import with_ids
from cpa.corpus.lines import Line
from cpa.corpus.markup import with_known_marks, without_entities_or_marks, without_tags
from cpa.corpus.targets import locate
from cpa.io.files import TextFile
from cpa.io.memory import InMemory, source_of
from cpa.io.tables.sources import TableFile
from cpa.support.errors import CpaError, some
from cpa.support.progress import log

_SAMPLE_ROWS = 200  # that show the file's verb, and whether the file has been read rightly
_FEWEST_TARGETS_TO_REFUSE = 3


def read_lines(
    path: LineSource, verb: str | None = None, options: ReadOptions | None = None
) -> Iterator[Line]:
    """The lines of a concordance file in any layout, in the file's order.

    The file is read as the lines are asked for, so errors are raised only then. An odd row of an
    export is left out with a warning, unless it has a label.

    Args:
        path: A table, a workbook, an export of a corpus tool, or text with a sentence on each line.
            In place of a file: a DataFrame, or a list of lines, sentences or dictionaries.
        verb: The base form of the verb whose forms are the targets. It is needed only if the
            targets are unmarked, and neither the file's name nor its lines show the verb.
        options: The layout, sheet, columns or encoding, where these are not recognised.

    Returns:
        An iterator over the lines. A line with no id in the file gets one from its text, which is
        the same each time. The labels are the file's own, and not those in a workspace's `labels/`.

    Raises:
        CpaError: If the file is missing, holds no lines or is in no known layout; if its targets
            are not forms of `verb`; or if a labelled row, or a row of our table, cannot be read.

    Example:
        >>> path = Path("throw.tsv")
        >>> _ = path.write_text("label,sentence\\n2,She threw it away.\\n")
        >>> [(line.label, line.marked()) for line in read_lines(path, "throw")]
        [('2', 'She <threw> it away.')]
    """
    options = replace(options or ReadOptions(), verb=verb.lower() if verb else None)
    source = source_of(path)
    file = source if isinstance(source, InMemory) else TextFile(source, options.encoding)
    try:
        if isinstance(file, InMemory) and holds_lines(file):
            yield from with_ids(_given_lines(file, options.verb))
        else:
            yield from with_ids(_lines(file, options))
    except CpaError as error:
        raise error.at(file.path) from None


def _given_lines(given: InMemory, verb: str | None) -> list[Line]:
    lines = list(checked_lines(given))
    if verb:
        sample = [Hit(line.left, line.node, row=line.row) for line in lines[:_SAMPLE_ROWS]]
        _require_verb(sample, verb)
    return lines


class _Located(NamedTuple):
    """A hit whose target has been found."""

    hit: Hit
    line: Line
    possible_targets: int


def _lines(file: TableFile, options: ReadOptions) -> Iterator[Line]:
    path = file.path
    layout, hits = read_hits(file, options)
    hits = with_targets(map(_with_known_marks, hits), options.verb, path)
    sample = list(islice(hits, _SAMPLE_ROWS))
    if not sample:
        raise CpaError("the file holds no lines", "Add some, or draw them with `cpa concordance`.")
    if options.verb:
        _require_verb(sample, options.verb)
    verb = options.verb or shared_verb(sample, path)

    ambiguous = RowNumbers()
    not_forms = RowNumbers()
    attempts = _locate_each(chain(sample, hits), verb, path)
    located = _without_odd_rows(attempts, path)
    if not options.format:
        located = _checked(located, layout)
    for hit, line, possible_targets in located:
        if possible_targets > 1:
            ambiguous.add(hit.row)
        if options.verb and not form_finder(options.verb).search(line.node):
            not_forms.add(hit.row)
        yield _with_other_cells(line, hit, path)

    if not_forms.count:
        log.warning(
            f"{path}: in {not_forms.count} line(s) the marked word is no known form of '{verb}' "
            f"(line {not_forms}). It is taken as the target all the same."
        )
    if ambiguous.count:
        log.warning(
            f"{path}: {ambiguous.count} unmarked line(s) hold two or more forms of '{verb}' (line "
            f"{ambiguous}). The first is the target, or the next where a sentence is "
            "repeated; mark another in angle brackets."
        )


def _with_known_marks(hit: Hit) -> Hit:
    if hit.node is None and "</" in hit.left:
        return replace(hit, left=with_known_marks(hit.left))
    return hit


def _checked(located: Iterator[_Located], layout: str) -> Iterator[_Located]:
    """The same lines, of which none is given until the first have proved to be clean."""
    sample = list(islice(located, _SAMPLE_ROWS))
    # A table that cpa has written must always open again.
    sentences = [line.text for hit, line, _ in sample if not (hit.is_from_our_table and hit.id)]
    if error := leftover_error(sentences, layout):
        raise error
    return chain(sample, located)


def _require_verb(sample: list[Hit], verb: str) -> None:
    """Raise if the file seems to be for some other verb."""
    nodes = [split_at_mark(hit, verb).node for hit in sample]
    targets = [node for node in nodes if node and node.strip()]
    if len(targets) >= _FEWEST_TARGETS_TO_REFUSE:
        if not any(map(form_finder(verb).search, targets)):
            problem = f"the targets ({some(dict.fromkeys(targets), 3)}) are not forms of '{verb}'"
            raise CpaError(problem, "Check the verb and the file.", line=sample[0].row)


def _locate_each(
    hits: Iterable[Hit], verb: str | None, path: Path
) -> Iterator[_Located | CpaError]:
    """Each hit with its line, or else its error. For a row that must not be lost, that is raised."""
    previous = ""
    repeats = 0  # a sentence is repeated to make each of its forms the target in turn
    for hit in hits:
        repeats = repeats + 1 if hit.left == previous else 0
        previous = hit.left
        try:
            yield _Located(hit, *locate(hit, verb, repeats))
        except CpaError as error:
            has_label = bool(hit.label.strip(" _"))
            if has_label or hit.is_from_our_table:
                raise error.at(path, hit.row) from None
            yield error.at(path, hit.row)


def _without_odd_rows(attempts: Iterator[_Located | CpaError], path: Path) -> Iterator[_Located]:
    """The hits that were located. The others are reported at the end, unless they are many."""
    sample = list(islice(attempts, _SAMPLE_ROWS))
    errors = [attempt for attempt in sample if isinstance(attempt, CpaError)]
    if len(errors) >= len(sample) / 2:  # then it is the reading of the file that is wrong
        raise errors[0]
    # Rows that need the same fix share a warning, which quotes the first one's problem.
    odd_rows: dict[str, tuple[str, RowNumbers]] = {}
    for attempt in chain(sample, attempts):
        if isinstance(attempt, CpaError):
            _, rows = odd_rows.setdefault(attempt.fix, (attempt.problem, RowNumbers()))
            rows.add(attempt.line)
        else:
            yield attempt
    for fix, (problem, rows) in odd_rows.items():
        log.warning(f"{path}: left out {rows.count} row(s) (line {rows}): {problem}. {fix}")


def _with_other_cells(line: Line, hit: Hit, path: Path) -> Line:
    """The line with the label, the id and all else that its row has besides the text."""
    try:
        label = clean_label(hit.label)
    except CpaError as error:
        raise error.at(path, hit.row) from None
    return Line(
        text=line.text,
        start=line.start,
        end=line.end,
        label=label,
        id=hit.id,
        extra=hit.extra,
        context=line.context,
        written=_cells_to_write_back(hit, line),
        record=hit.record,
        row=hit.row,
    )


def _cells_to_write_back(hit: Hit, line: Line) -> tuple[str, str, str] | None:
    """The three cells of a row of our own table, unless they hold markup that has been taken out."""
    if not hit.is_from_our_table or hit.node != line.node or "<s>" in hit.left + hit.right:
        return None
    contexts = hit.left, hit.right
    if tuple(map(without_entities_or_marks, contexts)) != contexts:
        return None
    if without_tags(*contexts) != contexts:
        return None
    return hit.left, line.node, hit.right
