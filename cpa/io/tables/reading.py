"""Tables with a header, in any of the forms in which people save them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from cpa.io.files import TextFile
from cpa.io.tables.columns import column_key, find_column, is_filled, without_repeated_names
from cpa.io.tables.delimited import DELIMITERS, QuotingError, Row
from cpa.io.tables.sources import RowSource, TableFile, only_sheet, row_sources
from cpa.support.errors import CpaError

_MOST_ROWS_TO_HEADER = 100
_SAMPLE_ROWS = 5
_NAMES_OF_NUMBERS = (
    "", "#", "id", "lineid", "n", "no", "nr", "num", "number", "line", "pattern", "label",
)  # fmt: skip
_MARKDOWN_RULE = re.compile(r"[-:]*---[-:]*")


@dataclass(frozen=True, slots=True)
class Table:
    """A table that has been found in a file. Its rows are read each time they are asked for.

    Attributes:
        file: The file, with its stated encoding.
        source: The way in which the file is cut into rows.
        header: The names of the columns.
        preamble: The rows above the header, such as a title.
    """

    file: TableFile
    source: RowSource
    header: list[str]
    preamble: list[list[str]]

    @property
    def path(self) -> Path:
        """Where the file is."""
        return self.file.path

    @property
    def kind(self) -> str:
        """The delimiter, or one of `JSON`, `WORKBOOK` and `MEMORY` in `sources`."""
        return self.source.kind

    @property
    def sheet(self) -> str:
        """The name of the sheet; empty unless the file is a workbook."""
        return self.source.sheet

    def rows(self) -> Iterator[Row]:
        """The filled rows under the header, padded to its width. Raises at one that is wider."""
        for number, cells in self.ragged_rows():
            if fault := self.fault(cells):
                raise fault.at(self.path, number)
            yield number, cells

    def ragged_rows(self) -> Iterator[Row]:
        """The same rows as `rows`, but one with too many cells comes as it is."""
        width = len(self.header)
        may_be_markdown = self.kind == "|"
        for number, cells in islice(self.source.rows(), len(self.preamble) + 1, None):
            if len(cells) != width and not is_filled(cells[width:]):
                cells = cells[:width] + [""] * (width - len(cells))
            stripped = [cell.strip() for cell in cells]
            if not any(stripped) or stripped == self.header:
                continue
            if may_be_markdown and _MARKDOWN_RULE.fullmatch("".join(stripped)):
                continue
            yield number, cells

    def records(self, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's number and `{key: tidied cell}`, given the names that each key's column may have.

        A key whose column is missing has an empty cell.
        """
        positions = {key: find_column(self.header, names) for key, names in columns.items()}
        for number, cells in self.rows():
            record = {
                key: "" if column is None else normalize("NFKC", cells[column]).strip()
                for key, column in positions.items()
            }
            yield number, record

    def fault(self, cells: Sequence[str]) -> CpaError | None:
        """The error for a row that has more cells than the header; None for any other row."""
        if len(cells) <= len(self.header):
            return None
        problem = f"the row has {len(cells)} cells but the header has {len(self.header)}"
        fix = "Give every column a name, and remove stray separators from the text."
        return CpaError(problem, fix)

    def without_header(self) -> Table:
        """The same table, if what was taken for its header is really its first row."""
        names = [f"column {number}" for number in range(1, len(self.header) + 1)]

        def rows() -> Iterator[Row]:
            return chain([(0, names)], islice(self.source.rows(), len(self.preamble), None))

        return replace(self, source=replace(self.source, rows=rows), header=names, preamble=[])

    def other_columns(self, used: Sequence[int | None], ours: Collection[str]) -> dict[int, str]:
        """The names of the columns that are not `used`, by position.

        A name that is missing, is repeated or is one of `ours` gets the column's number.
        """
        names: dict[int, str] = {}
        for column, name in enumerate(self.header):
            if column in used or not (name or self._has_text_in(column)):
                continue
            if not name or column_key(name) in ours or name in names.values():
                name = f"{name or 'column'} {column + 1}"
            names[column] = name
        return names

    def _has_text_in(self, column: int) -> bool:
        return any(cells[column].strip() for _, cells in self.ragged_rows())


def find_table(
    file: Path | TableFile, is_header: Callable[[list[str]], bool], sheet: str | None = None
) -> Table | None:
    """The table whose header `is_header` accepts, below any title rows."""
    if isinstance(file, Path):
        file = TextFile(file)
    by_sheet: dict[str, Table] = {}
    try:
        for source in row_sources(file, sheet):
            earlier = by_sheet.get(source.sheet)
            # One column has no delimiter to show whether it is quoted as CSV is.
            if earlier and not (len(earlier.header) == 1 and source.kind == ","):
                continue
            table = _table_in(file, source, is_header)
            if table and (not earlier or _has_one_column(table)):
                by_sheet[source.sheet] = table
    except CpaError as error:
        raise error.at(file.path) from None
    return only_sheet(by_sheet, file.path)


def read_records(
    file: Path | TableFile, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """The records (see `Table.records`) of the table that has a column for each `required` key."""

    def is_header(row: list[str]) -> bool:
        return all(find_column(row, columns[key]) is not None for key in required)

    table = find_table(file, is_header)
    if table is None:
        fix = f"Start the table with a row that names the columns {', '.join(required)}."
        raise CpaError("no header row found", fix, file if isinstance(file, Path) else file.path)
    return table.records(columns)


def _table_in(
    file: TableFile, source: RowSource, is_header: Callable[[list[str]], bool]
) -> Table | None:
    preamble: list[list[str]] = []
    with suppress(QuotingError):  # above the header, it only says that this is not the delimiter
        for _, cells in islice(source.rows(), _MOST_ROWS_TO_HEADER):
            row = [cell.strip() for cell in cells]
            if len(row) == 1 and row[0].endswith(DELIMITERS):  # as in `sentence,`
                preamble.append(row)
                continue
            # Two columns of one name are a fault in a header, but not in a row such as `n, n`.
            if is_header(without_repeated_names(row)) and is_header(row):
                table = Table(file=file, source=source, header=row, preamble=preamble)
                if _has_unnamed_row_numbers(table):
                    return replace(table, header=["row", *row])
                return table
            preamble.append(row)
    return None


def _has_one_column(table: Table) -> bool:
    try:
        return all(len(cells) == 1 for _, cells in table.ragged_rows())
    except CpaError:
        return False


def _has_unnamed_row_numbers(table: Table) -> bool:
    """Whether the rows are numbered in a column that the header lacks, as by R's `write.table`."""
    sample = []
    with suppress(CpaError):  # reported when the rows are read
        for _, cells in islice(table.ragged_rows(), _SAMPLE_ROWS):
            sample.append(cells)
    if len(sample) < 2:
        return False
    is_shifted = all(len(row) == len(table.header) + 1 and row[0].isdigit() for row in sample)
    return is_shifted and column_key(table.header[0]) not in _NAMES_OF_NUMBERS
