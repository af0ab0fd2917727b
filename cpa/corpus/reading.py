"""Concordance files, recognised by their content and read as a stream."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from cpa.corpus.concordances import ReadOptions, headerless, sentences, sketch_xml, table, vps
from cpa.corpus.labels import clean_label
from cpa.corpus.lines import Line
from cpa.corpus.markup import without_tags
from cpa.corpus.targets import (
    Hit,
    cleaned,
    form_finder,
    locate,
    shared_verb,
    verb_in_name,
    with_marks_read,
)
from cpa.io.files import head, opening_text, state_encoding
from cpa.io.tables.workbooks import is_workbook
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log
from cpa.support.signatures import seems

LAYOUTS = {"xml": sketch_xml, "vps": vps, "table": table, "text": sentences, "kwic": headerless}
_OTHER_NAMES = {
    **dict.fromkeys(("tsv", "csv", "xlsx", "jsonl", "sketchengine", "cqpweb"), ("xml", "table")),
    "antconc": ("kwic",),
}
_SAMPLE, _ROWS_NAMED = 200, 20
_DRAW = "To draw lines from a corpus, use `cpa concordance`."
_OTHER_FILES = (
    (r"(?i)\s*<(!doctype html|html|table)", "a web page", f"Save its table as CSV. {_DRAW}"),
    (r"\s*<[?!A-Za-z][^\n]*>", "XML or a marked-up corpus", _DRAW),
    (r"(#.*\n)*\d+\t([^\t\n]*\t){8}", "a CoNLL corpus", _DRAW),
    (
        r"\s*(\[\s*\{|\{\s*\n)",
        "JSON with no `text` in its records",
        "Name the field, as in `--column sentence=body`.",
    ),
)


@dataclass(slots=True)
class _Tally:
    count: int = 0
    rows: tuple[int | None, ...] = ()  # the first few

    def add(self, row: int | None) -> None:
        self.count += 1
        self.rows = (*self.rows, row)[:_ROWS_NAMED]

    def __str__(self) -> str:
        return some(self.rows, _ROWS_NAMED) + " and more" * (self.count > _ROWS_NAMED)


def read_lines(
    path: Path | str, verb: str | None = None, options: ReadOptions | None = None
) -> Iterator[Line]:
    """The lines of a concordance file in any layout, in the file's order."""
    path = Path(path)
    options = replace(options or ReadOptions(), verb=verb and verb.lower())
    state_encoding(path, options.encoding)
    try:
        yield from with_ids(_lines(path, options))
    except CpaError as error:
        raise error.at(path) from None


def _hits(path: Path, options: ReadOptions) -> Iterator[Hit]:
    workbook = is_workbook(path)
    if not head(path).strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise CpaError("the file is empty", "Add lines, or draw some with `cpa concordance`.")
    names: Iterable[str] = LAYOUTS
    if options.format:
        name = choose("format", options.format, [*LAYOUTS, *_OTHER_NAMES])
        names = _OTHER_NAMES.get(name, [name])
    if options.columns or workbook:
        names = ["table"] if options.columns else ["table", "kwic"]
    start = "" if workbook else opening_text(path)
    other = next((seems(*said) for shape, *said in _OTHER_FILES if re.match(shape, start)), None)
    for name in names:
        if other and name in ("kwic", "text") and not options.format and not _is_lines(start):
            raise other
        if (hits := LAYOUTS[name].read(path, options)) is not None:
            return hits
    if options.columns:
        raise CpaError(f"no header row has {some(options.columns.values())}", "Check --column.")
    first = " ".join(start.strip().partition("\n")[0].split())[:80]
    raise CpaError(
        "no concordance lines recognised" + f" in a file that begins '{first}'" * bool(first),
        "Start the table with a header row (left, node and right, or sentence), "
        "or name the columns, as in `--column sentence=Example --column label=Code`. "
        f"For one sentence on each line, give --verb. {_DRAW}",
    )


def _is_lines(start: str) -> bool:
    """Whether the first tag is a hit's mark or Sketch Engine's sentence mark, and so no XML."""
    tag = re.match(r"\s*<(s>|[^\W\d_]+> *[^\s<])", start)
    return bool(tag) and not re.match(r"\s*<(text|doc|p|body)>", start)


def _lines(path: Path, options: ReadOptions) -> Iterator[Line]:
    hits = _hits(path, options)
    sample = list(islice(hits, _SAMPLE))
    if not sample:
        raise CpaError("the file holds no lines", "Add some, or draw them with `cpa concordance`.")
    verb = options.verb or shared_verb(sample, verb_in_name(path))
    if options.verb:
        _require_verb(sample, options.verb)
    doubtful, strangers = _Tally(), _Tally()
    for hit, line, candidates in _located(sample, hits, verb, path):
        try:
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
            f"(line {strangers}). It is taken as the target all the same."
        )
    if doubtful.count:
        log.warning(
            f"{path}: {doubtful.count} unmarked line(s) hold two or more forms of '{verb}' (line "
            f"{doubtful}). The first is the target, or the next where a sentence is "
            "repeated; mark another in angle brackets."
        )


def _located(
    sample: list[Hit], rest: Iterator[Hit], verb: str | None, path: Path
) -> Iterator[tuple[Hit, Line, int]]:
    """An odd row of an export is reported and left out. One with a label, or of our table, is not."""

    def attempts() -> Iterator[tuple[Hit, tuple[Line, int] | CpaError]]:
        previous, repeats = "", 0
        for hit in chain(sample, rest):
            repeats, previous = (repeats + 1 if hit.left == previous else 0), hit.left
            try:
                yield hit, locate(hit, verb, repeats)
            except CpaError as error:
                if hit.label.strip(" _") or hit.verbatim:
                    raise error.at(path, hit.row) from None
                yield hit, error.at(path, hit.row)

    remaining = attempts()
    first = list(islice(remaining, len(sample)))
    errors = [found for _, found in first if isinstance(found, CpaError)]
    if len(errors) >= len(first) / 2:  # then it is the reading of the file that is wrong
        raise errors[0]
    odd: dict[tuple[str, str], _Tally] = {}
    for hit, found in chain(first, remaining):
        if isinstance(found, CpaError):
            problem = next((known for known, fix in odd if fix == found.fix), found.problem)
            odd.setdefault((problem, found.fix), _Tally()).add(hit.row)
        else:
            yield hit, *found
    for (problem, fix), rows in odd.items():
        log.warning(f"{path}: left out {rows.count} row(s) (line {rows}): {problem}. {fix}")


def _require_verb(sample: list[Hit], verb: str) -> None:
    nodes = [node for hit in sample if (node := with_marks_read(hit, verb).node) and node.strip()]
    if len(nodes) > 2 and not any(form_finder(verb).search(node) for node in nodes):
        problem = f"the targets ({some(dict.fromkeys(nodes), 3)}) are not forms of '{verb}'"
        raise CpaError(problem, "Check the verb and the file.", line=sample[0].row)


def _cells(hit: Hit, line: Line) -> tuple[str, str, str] | None:
    if not hit.verbatim or hit.node != line.node or "<s>" in hit.left + hit.right:
        return None
    sides = hit.left, hit.right
    is_clean = tuple(map(cleaned, sides)) == sides == without_tags(*sides)
    return (hit.left, line.node, hit.right) if is_clean else None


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
