"""What a program gives in place of a file: a DataFrame, records, or objects such as lines."""

from __future__ import annotations

import hashlib
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from cpa.io.tables.json_records import cell_of
from cpa.support.arguments import DataFrame, WrongCall, is_missing

IN_MEMORY = Path("<memory>")  # what messages call the place of data that is in no file
# A table: a DataFrame, a dictionary for each row, or a list for each column.
TableData = DataFrame | Iterable[Mapping[str, Any]] | Mapping[str, Any]


@dataclass(frozen=True, repr=False)
class InMemory:
    """A copy of a program's data, which the readers take as they take a file.

    It has either `rows` or `objects`. As a path it is `<memory>`, which names no file.

    Attributes:
        rows: The cells of a table as text, with its header first.
        objects: What was given, if that is no table: lines, sentences or an entry.
        index: What pandas called each row or object, if the data came from pandas.
    """

    rows: Sequence[Sequence[str]] = ()
    objects: Sequence[object] = ()
    index: Sequence[object] = ()
    path: Path = field(default=IN_MEMORY, init=False)

    @classmethod
    def of_table(cls, header: Iterable[object], rows: Iterable[Iterable[object]]) -> InMemory:
        """The table with these names and values."""
        return cls(rows=[[_as_text(value) for value in row] for row in (header, *rows)])

    def index_of(self, row: int) -> object:
        """How the program finds a row that we count from 1: by pandas' index, or its position."""
        return self.index[row - 1] if self.index else row - 1

    @cached_property
    def checksum(self) -> str:
        """A digest that changes with the content."""
        content = hashlib.sha256()
        for item in (*self.rows, *self.objects):
            content.update(repr(item).encode())
        return content.hexdigest()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"InMemory({self.checksum})"


Source = Path | InMemory


def source_of(given: Any) -> Source:
    """The file that an argument names, or else a copy of the data that it holds."""
    if isinstance(given, InMemory):
        return given
    if isinstance(given, str | os.PathLike):
        return Path(given)
    if isinstance(given, DataFrame):
        return _of_data_frame(given)
    if isinstance(given, Mapping):
        return _of_columns(given)
    if is_dataclass(given):
        return InMemory(objects=[given])
    if isinstance(given, bytes) or hasattr(given, "read") or not isinstance(given, Iterable):
        problem = f"{reprlib.repr(given)} is neither a file's name nor data that cpa reads"
        raise WrongCall(problem, "Give a path, a DataFrame, a list of cpa.Line, or a cpa.Entry.")
    if hasattr(given, "to_frame") and hasattr(given, "index"):
        return _of_series(given)
    return _of_items(list(given))


def optional_source(given: Any) -> Source | None:
    """As `source_of`, for an argument that may have been left out."""
    is_absent = given is None or (isinstance(given, str) and not given)
    return None if is_absent else source_of(given)


def _of_items(items: Sequence[Any]) -> InMemory:
    if items and all(isinstance(item, Mapping) for item in items):
        header = dict.fromkeys(name for record in items for name in record)
        return InMemory.of_table(header, (map(record.get, header) for record in items))
    if _are_sentences(items):  # a missing one is a blank row, so that the others keep their places
        return InMemory(objects=[_as_text(item) for item in items])
    return InMemory(objects=items)


def _are_sentences(items: Iterable[object]) -> bool:
    return all(isinstance(item, str) or is_missing(item) for item in items)


def _of_series(series: Any) -> InMemory:
    if _are_sentences(series):
        return _of_data_frame(series.to_frame("sentence"))
    series = series.dropna()
    return replace(_of_items(list(series)), index=list(series.index))


def _of_data_frame(frame: Any) -> InMemory:
    index = list(frame.index)
    index_names = [name for name in frame.index.names if name and name not in frame.columns]
    if index_names:  # as after `set_index("id")`
        frame = frame.reset_index(index_names)
    # Where there was no header, pandas numbers the columns.
    header = [name if isinstance(name, str) else "" for name in frame.columns]
    rows = zip(*(_values_in(column) for _, column in frame.items()), strict=True)
    return replace(InMemory.of_table(header, rows), index=index)


def _of_columns(columns: Mapping[str, Any]) -> InMemory:
    lengths = {len(cells) if _is_column(cells) else None for cells in columns.values()}
    if len(lengths) > 1 or None in lengths:
        fix = "Give a list for each column, all of one length; or a list of dictionaries."
        raise WrongCall("this dictionary is no table", fix)
    return InMemory.of_table(columns, zip(*map(_values_in, columns.values()), strict=True))


def _values_in(column: Any) -> Any:
    """A column's values as it holds them. A Series would widen the float32 2.1 to 2.0999999."""
    return getattr(column, "array", column)


def _is_column(cells: object) -> bool:
    return hasattr(cells, "__len__") and not isinstance(cells, str | Mapping)


def _as_text(value: Any) -> str:
    """A value as a spreadsheet shows it. A column with gaps holds the label 2 as the float 2.0."""
    if is_missing(value):
        return ""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        value = float(str(value))  # the digits that NumPy shows, whatever the precision
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str | list | tuple | dict):
        return cell_of(value)
    return str(value)
