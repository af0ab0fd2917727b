"""Concordance files, recognised by their content and read as a stream."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from cpa.corpus.labels import clean_label
from cpa.corpus.layouts import ReadOptions, antconc, sentences, sketch_xml, table, vps
from cpa.corpus.lines import Line
from cpa.corpus.targets import Hit, form_finder, locate, shared_verb, with_marks_read
from cpa.support.errors import CpaError, choose, some
from cpa.support.files import head
from cpa.support.progress import log
from cpa.tables.workbooks import is_workbook

LAYOUTS = {"xml": sketch_xml, "vps": vps, "table": table, "antconc": antconc, "text": sentences}
_TABLE_NAMES = ("tsv", "csv", "xlsx", "jsonl", "sketchengine", "cqpweb")
_SAMPLE = 50


@dataclass(slots=True)
class _Tally:
    count: int = 0
    rows: tuple[int | None, ...] = ()  # the first few

    def add(self, row: int | None) -> None:
        self.count += 1
        self.rows = (*self.rows, row)[:5]


def read_lines(
    path: Path | str, verb: str | None = None, options: ReadOptions | None = None
) -> Iterator[Line]:
    """The lines of a concordance file in any layout, in the file's order."""
    path = Path(path)
    try:
        yield from with_ids(
            _lines(path, replace(options or ReadOptions(), verb=verb and verb.lower()))
        )
    except CpaError as error:
        raise error.at(path) from None


def _hits(path: Path, options: ReadOptions) -> Iterator[Hit]:
    workbook = is_workbook(path)
    if not head(path).strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise CpaError("the file is empty", "Add lines, or draw some with `cpa concordance`.")
    names = list(LAYOUTS)
    if options.format:
        name = choose("format", options.format, [*LAYOUTS, *_TABLE_NAMES])
        names = [name] if name in LAYOUTS else ["xml", "table"]
    for name in ["table"] if workbook or options.columns else names:
        if (hits := LAYOUTS[name].read(path, options)) is not None:
            return hits
    if options.columns:
        raise CpaError(f"no header row has {some(options.columns.values())}", "Check --column.")
    raise CpaError(
        "no concordance lines recognised",
        "Start the table with a header row (left, node and right, or sentence), "
        "or name the columns, as in `--column sentence=Example --column label=Code`.",
    )


def _lines(path: Path, options: ReadOptions) -> Iterator[Line]:
    hits = _hits(path, options)
    sample = list(islice(hits, _SAMPLE))
    if not sample:
        raise CpaError("the file holds no lines", "Add some, or draw them with `cpa concordance`.")
    verb = options.verb or shared_verb(sample, re.findall(r"[a-z]{2,}", path.stem.lower())[:1])
    if options.verb:
        _require_verb(sample, options.verb)
    doubtful, strangers = _Tally(), _Tally()
    previous, repeats = "", 0
    for hit in chain(sample, hits):
        repeats, previous = (repeats + 1 if hit.left == previous else 0), hit.left
        try:
            line, candidates = locate(hit, verb, repeats)
            label = clean_label(hit.label)
        except CpaError as error:
            raise error.at(path, hit.row) from None
        if candidates > 1:
            doubtful.add(hit.row)
        if options.verb and not form_finder(options.verb).search(line.node):
            strangers.add(hit.row)
        yield replace(
            line,
            label=label,
            id=hit.id,
            extra=hit.extra,
            written=_cells(hit, line),
            record=hit.record,
            row=hit.row,
        )
    if strangers.count:
        log.warning(
            f"{path}: in {strangers.count} line(s) the marked word is no known form of '{verb}' "
            f"(line {some(strangers.rows)}). It is taken as the target all the same."
        )
    if doubtful.count:
        log.warning(
            f"{path}: {doubtful.count} unmarked line(s) hold two or more forms of '{verb}' (line "
            f"{some(doubtful.rows)}). The first is the target, or the next where a sentence is "
            "repeated; mark another in angle brackets."
        )


def _require_verb(sample: list[Hit], verb: str) -> None:
    nodes = [node for hit in sample if (node := with_marks_read(hit, verb).node) and node.strip()]
    if len(nodes) > 2 and not any(form_finder(verb).search(node) for node in nodes):
        problem = f"the targets ({some(dict.fromkeys(nodes), 3)}) are not forms of '{verb}'"
        raise CpaError(problem, "Check the verb and the file.", line=sample[0].row)


def _cells(hit: Hit, line: Line) -> tuple[str, str, str] | None:
    is_plain = hit.node == line.node and "<s>" not in hit.left + hit.right
    return (hit.left, line.node, hit.right) if hit.verbatim and is_plain else None


def with_ids(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line that has no id gets one from its text, its target and its occurrence number."""
    # A temporary database counts the repeats, so that memory stays constant.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (key PRIMARY KEY, times) WITHOUT ROWID")
        for line in lines:
            if line.id:
                yield line
                continue
            key = line.key
            (times,) = seen.execute("SELECT times FROM seen WHERE key = ?", (key,)).fetchone() or (
                0,
            )
            seen.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (key, times + 1))
            # The letter keeps a spreadsheet from reading a hash such as 12e4 as a number.
            yield replace(line, id=f"L{key}-{times + 1}" if times else f"L{key}")
