"""Tables with a column of prose, such as numbered sentences or a CSV file of reviews."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from cpa.corpus.markup import HIT_MARKS
from cpa.corpus.texts import Passage, Text, plain, share
from cpa.corpus.texts.records import TEXT_NAMES, prose_fields
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.reading import column_key
from cpa.support import limits
from cpa.support.errors import CpaError

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 1_000, 100_000
_REGULAR, _FEWEST_ROWS = 0.8, 3
_PROSE_WORDS, _TITLE_ROWS = 3, 10
_AFTER_PUNCTUATION = re.compile(r"[\"'”’]? |\d{3}\W")
_HEADERS = (
    *TEXT_NAMES,
    "left",
    "kwic",
    "queryitem",
    "title",
    "review",
    "tweet",
    "comment",
    "utterance",
)


@dataclass(frozen=True, slots=True)
class _Table:
    delimiter: str
    is_quoted: bool
    width: int
    titles: int  # lines
    header: list[str]
    columns: list[int]
    is_concordance: bool  # the columns are a hit and its contexts


def recognises(text: Text) -> bool:
    return _table(text) is not None


def _table(text: Text) -> _Table | None:
    lines = text.start[:_SAMPLE_CHARACTERS].splitlines(keepends=True)
    lines = lines[: -1 if len(text.start) > _SAMPLE_CHARACTERS and len(lines) > 2 else None]
    return next(filter(None, (_delimited(lines[:_SAMPLE_LINES], m) for m in DELIMITERS)), None)


def _delimited(lines: list[str], delimiter: str) -> _Table | None:
    if not any(delimiter in line or line[0] == '"' for line in lines[:_TITLE_ROWS]):
        return None
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    # Tab-separated corpora seldom wrap their cells, and their sentences may open a quotation.
    is_quoted = delimiter in ",;" or _wraps_cells(lines, delimiter)
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += (row for row in _reader(lines, delimiter, is_quoted) if "".join(row).strip())
    top = rows[:_TITLE_ROWS]
    headers = (at for at, row in enumerate(top) if _is_header(row))
    titles = [at for at, row in enumerate(top[:-1]) if not "".join(row[1:]).strip()]
    has_header = (first := next(headers, None)) is not None
    skipped = first if first is not None else sum(at == title for at, title in enumerate(titles))
    rows = rows[skipped:]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    if width < 2 and not (
        has_header and delimiter == "," and any('"' in line[0] for line in lines)
    ):
        return None
    if share(len(row) == width for row in rows) < (1 / 2 if has_header else _REGULAR):
        return None
    table = [list(column) for column in zip_longest(*rows[has_header:], fillvalue="")][:width]
    if not has_header and delimiter != "\t" and len(rows) < _FEWEST_ROWS:
        return None
    if not has_header and _is_prose_with_marks(table, delimiter):
        return None
    names = rows[0] if has_header else []
    names = [names[at] if at < len(names) and names[at] else str(at) for at in range(len(table))]
    fields = [
        (name, f"{cell} ") for name, column in zip(names, table, strict=True) for cell in column
    ]
    chosen = [names.index(name) for name in prose_fields(f for f in fields if " " in f[1].strip())]
    if not chosen:
        return None
    for at in range(1, len(table) - 1):
        is_hit = (
            share(0 < len(HIT_MARKS.sub("", cell).split()) < _PROSE_WORDS for cell in table[at])
            >= _REGULAR
        )
        contexts = (share(" " in cell.strip() for cell in table[side]) for side in (at - 1, at + 1))
        if is_hit and {at - 1, at + 1} & set(chosen) and min(contexts) >= 1 / 2:
            return _Table(
                delimiter,
                is_quoted,
                width,
                skipped,
                rows[0] * has_header,
                [at - 1, at, at + 1],
                True,
            )
    return _Table(delimiter, is_quoted, width, skipped, rows[0] * has_header, chosen, False)


def _is_header(row: list[str]) -> bool:
    is_terse = all(
        (len(cell.split()) <= _PROSE_WORDS and cell[:1] != " ") or len(cell.split()) == 1
        for cell in row
    )
    return is_terse and any(
        column_key(cell) in _HEADERS and cell.strip()[-1] not in ".!?" for cell in row
    )


def _wraps_cells(lines: list[str], delimiter: str) -> bool:
    cells = [cell for line in lines for cell in line.rstrip("\n").split(delimiter) if '"' in cell]
    wrapped = share(re.fullmatch(r'"(?:[^"]|"")*"', cell) for cell in cells)
    return wrapped > _REGULAR and (len(cells) >= len(lines) or any('""' in cell for cell in cells))


def _is_prose_with_marks(table: list[list[str]], delimiter: str) -> bool:
    """Whether the delimiter is only punctuation or indentation."""
    filled = [column for column in table if share(map(str.strip, column)) > 1 / 2]
    if delimiter in "\t|" or len(filled) < 2:
        return len(filled) < 2
    return any(
        share(_AFTER_PUNCTUATION.match(cell) for cell in column) > 1 / 2 for column in table[1:]
    )


def _reader(lines: Iterable[str], delimiter: str, is_quoted: bool) -> Any:
    quoting = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True)  # type: ignore[arg-type]


def passages(text: Text) -> Iterator[Passage]:
    if not (table := _table(text)):
        raise CpaError("no column of sentences was found", "Head that column `text`.")
    lines = (line or "(too long)\n" for line in text.lines(limits.ROW_CHARACTERS))
    reader, has_begun = _reader(lines, table.delimiter, table.is_quoted), not table.header
    while True:
        source = f"{text.name}:{reader.line_num + 1}"
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield Passage("skipped", "a row with an unbalanced quotation mark", source)
            continue
        if not has_begun or row == table.header:
            has_begun = row == table.header
        elif len(row) <= table.columns[-1]:
            if "".join(row).strip() and reader.line_num > table.titles:
                yield Passage("skipped", "a row that is too long or lacks cells", source)
        else:
            if table.columns[-1] == table.width - 1:  # a stray delimiter is part of the text
                row[table.width - 1 :] = [table.delimiter.join(row[table.width - 1 :])]
            cells = [row[at] for at in table.columns]
            for cell in [HIT_MARKS.sub("", " ".join(cells))] if table.is_concordance else cells:
                yield from plain.in_document(cell, source)
