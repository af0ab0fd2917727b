"""Tables with a header, in any of the forms in which people save them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from cpa.io.files import opening_text, read_text, text_lines
from cpa.io.tables.delimited import DELIMITERS, QuotingError, delimited_rows
from cpa.io.tables.workbooks import is_workbook, sheet_names, sheet_rows
from cpa.support.errors import CpaError, choose

Row = tuple[int, list[str]]
Rows = Callable[[], Iterator[Row]]
T = TypeVar("T")
_HEADER_WITHIN, _FIRST_ROWS = 100, 5
_COUNTERS = ("", "#", "id", "lineid", "n", "no", "nr", "num", "number", "line", "pattern", "label")
_MARKDOWN_RULE = re.compile(r"[-:]*---[-:]*")
_JSON_COMMENT = re.compile(r"\s*(?:#|//|```).*\n?")
_JSON = re.compile(r'(?:\s*(?:#|//|```).*\n){0,5}?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def column_key(name: str) -> str:
    """A header cell without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.lower()) or name.strip()


def find_column(header: Sequence[str], names: Iterable[str]) -> int | None:
    """The column with the first of `names` that the header has."""
    keys = [column_key(cell) for cell in header]
    for name in map(column_key, names):
        if keys.count(name) > 1:
            raise CpaError(f"two columns are named '{name}'", "Rename or delete one of them.")
        if name in keys:
            return keys.index(name)
    return None


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    header: list[str]
    preamble: list[list[str]]
    kind: str  # the delimiter, "jsonl", or "xlsx" for any workbook
    _source: Rows
    sheet: str = ""

    def rows(self) -> Iterator[Row]:
        """The rows under the header, padded to its width, without empty rows."""
        for number, cells in self.ragged_rows():
            if fault := self.fault(cells):
                raise fault.at(self.path, number)
            yield number, cells

    def ragged_rows(self) -> Iterator[Row]:
        """Like `rows`, but a row with too many cells comes as it is."""
        width = len(self.header)
        for number, cells in islice(self._source(), len(self.preamble) + 1, None):
            if not "".join(cells[width:]).strip():
                cells = cells[:width] + [""] * (width - len(cells))
            stripped = [cell.strip() for cell in cells]
            is_rule = self.kind == "|" and _MARKDOWN_RULE.fullmatch("".join(stripped))
            if any(stripped) and stripped != self.header and not is_rule:
                yield number, cells

    def fault(self, cells: Sequence[str]) -> CpaError | None:
        if len(cells) <= len(self.header):
            return None
        problem = f"the row has {len(cells)} cells but the header has {len(self.header)}"
        return CpaError(
            problem, "Give every column a name, and remove stray separators from the text."
        )

    def without_header(self) -> Table:
        """The same table, if what was taken for its header is its first row."""
        names = [f"column {at}" for at, _ in enumerate(self.header, 1)]

        def rows() -> Iterator[Row]:
            return chain([(0, names)], islice(self._source(), len(self.preamble), None))

        return Table(self.path, names, [], self.kind, rows, self.sheet)

    def other_columns(self, used: Sequence[int | None], ours: Collection[str]) -> dict[int, str]:
        """The user's own columns, under names that clash neither with ours nor with each other."""
        found: dict[int, str] = {}
        for at, name in enumerate(self.header):
            if at not in used and (
                name or any(cells[at].strip() for _, cells in self.ragged_rows())
            ):
                clashes = not name or column_key(name) in ours or name in found.values()
                found[at] = f"{name or 'column'} {at + 1}" if clashes else name
        return found

    def records(self, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
        """Rows as `{key: tidied cell}`, given the names that each key's column may have."""
        found = {key: find_column(self.header, names) for key, names in columns.items()}
        for number, cells in self.rows():
            plain = [normalize("NFKC", cell).strip() for cell in cells]
            yield number, {key: "" if at is None else plain[at] for key, at in found.items()}


def find_table(
    path: Path, is_header: Callable[[list[str]], bool], sheet: str | None = None
) -> Table | None:
    """The table whose header `is_header` accepts, below any title rows."""
    found: dict[str, Table] = {}
    try:
        for kind, name, rows in row_sources(path, sheet):
            if name not in found and (table := _table(path, kind, rows, is_header)):
                found[name] = replace(table, sheet=name)
    except CpaError as error:
        raise error.at(path) from None
    return one_sheet(found, path)


def row_sources(path: Path, sheet: str | None = None) -> Iterator[tuple[str, str, Rows]]:
    """The ways in which a file could be a table: each with its kind, its sheet, and its rows."""
    if is_workbook(path):
        names = sheet_names(path)
        for name in [choose("sheet", sheet, names)] if sheet else names:
            yield "xlsx", name, partial(sheet_rows, path, name)
    elif _JSON.match(opening_text(path)):
        yield "jsonl", "", partial(_json_rows, path)
    else:
        yield from ((mark, "", partial(delimited_rows, path, mark)) for mark in DELIMITERS)


def one_sheet(found: Mapping[str, T], path: Path) -> T | None:
    if len(found) > 1:
        problem = f"several sheets could be meant: {', '.join(found)}"
        raise CpaError(problem, "Name one with --sheet.", path)
    return next(iter(found.values()), None)


def read_records(
    path: Path, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    table = find_table(
        path, lambda row: all(find_column(row, columns[key]) is not None for key in required)
    )
    if table is None:
        fix = f"Start the table with a row that names the columns {', '.join(required)}."
        raise CpaError("no header row found", fix, path)
    return table.records(columns)


def _table(
    path: Path, kind: str, rows: Rows, is_header: Callable[[list[str]], bool]
) -> Table | None:
    preamble: list[list[str]] = []
    try:
        for _, cells in islice(rows(), _HEADER_WITHIN):
            header = [cell.strip() for cell in cells]
            # Two columns of one name are a fault in a header, but not in a row such as `n, n`.
            if is_header(_without_repeats(header)) and is_header(header):
                return _with_row_names(Table(path, header, preamble, kind, rows))
            preamble.append(header)
    except QuotingError:
        pass  # above the header, it only says that this is not the delimiter
    return None


def _with_row_names(table: Table) -> Table:
    """R's `write.table` numbers the rows, and gives that column no cell in the header."""
    sample: list[list[str]] = []
    with suppress(CpaError):  # reported when the rows are read
        sample += (cells for _, cells in islice(table.ragged_rows(), _FIRST_ROWS))
    is_shifted = all(len(row) == len(table.header) + 1 and row[0].isdigit() for row in sample)
    if len(sample) > 1 and is_shifted and column_key(table.header[0]) not in _COUNTERS:
        return replace(table, header=["row", *table.header])
    return table


def _without_repeats(row: list[str]) -> list[str]:
    first = {column_key(cell): at for at, cell in reversed(list(enumerate(row)))}
    return [cell if first[column_key(cell)] == at else "" for at, cell in enumerate(row)]


def _json_rows(path: Path) -> Iterator[Row]:
    opening = _JSON.match(opening_text(path))

    def objects() -> Iterator[tuple[int, dict[str, object]]]:
        number = None
        try:
            if opening and opening[1]:  # one array, whose records are counted in place of lines
                yield from enumerate(map(dict, json.loads(read_text(path))), 1)
                return
            for number, line in enumerate(text_lines(path), 1):
                if line.strip() and not _JSON_COMMENT.match(line):
                    yield number, dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            fix = "Put one JSON object on each line."
            raise CpaError("not a JSON object", fix, path, number) from None

    header = list({key: None for _, record in objects() for key in record})
    yield 0, header
    for number, record in objects():
        values = ("" if (value := record.get(key)) is None else value for key in header)
        cells = (v if isinstance(v, str) else json.dumps(v, ensure_ascii=False) for v in values)
        yield number, list(map(without_halves, cells))


def without_halves(text: str) -> str:
    """JSON can hold half of an emoji, as in a tweet that was cut short, and no file can."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "", text)


def positive_number(cell: str) -> float:
    """A number as typed, with a decimal comma or a percent sign, unless that is ambiguous."""
    text = re.sub(r"[%\s]", "", cell)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise CpaError(f"'{cell}' could be a thousand or a fraction", "Write it without the comma.")
    text = text.replace(",", "" if "." in text or text.count(",") > 1 else ".")
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text) or not float(text):
        raise CpaError(f"'{cell}' is not a positive number", "Correct it.")
    return float(text)
