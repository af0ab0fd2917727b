"""What a program gives in place of a file: a DataFrame, records, or objects such as lines."""

from __future__ import annotations

import hashlib
import math
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cpa.io.tables.json_records import cell_of
from cpa.support.arguments import DataFrame, WrongCall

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
    """

    rows: Sequence[Sequence[str]] = ()
    objects: Sequence[object] = ()
    path: Path = field(default=IN_MEMORY, init=False)

    @classmethod
    def of_table(cls, header: Iterable[object], rows: Iterable[Iterable[object]]) -> InMemory:
        """The table with these names and values."""
        return cls(rows=[[_as_text(value) for value in row] for row in (header, *rows)])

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
    if hasattr(given, "dropna"):  # a column of pandas
        given = given.dropna()
    items = list(given)
    if items and all(isinstance(item, Mapping) for item in items):
        header = dict.fromkeys(name for record in items for name in record)
        return InMemory.of_table(header, (map(record.get, header) for record in items))
    return InMemory(objects=items)


def optional_source(given: Any) -> Source | None:
    """As `source_of`, for an argument that may have been left out."""
    is_absent = given is None or (isinstance(given, str) and not given)
    return None if is_absent else source_of(given)


def _of_data_frame(frame: Any) -> InMemory:
    index_names = [name for name in frame.index.names if name and name not in frame.columns]
    if index_names:  # as after `set_index("id")`
        frame = frame.reset_index(index_names)
    values = frame.astype(object).where(frame.notna(), None)
    # Where there was no header, pandas numbers the columns.
    header = [name if isinstance(name, str) else "" for name in frame.columns]
    return InMemory.of_table(header, values.itertuples(index=False, name=None))


def _of_columns(columns: Mapping[str, Any]) -> InMemory:
    lengths = {len(cells) if _is_column(cells) else None for cells in columns.values()}
    if len(lengths) > 1 or None in lengths:
        fix = "Give a list for each column, all of one length; or a list of dictionaries."
        raise WrongCall("this dictionary is no table", fix)
    return InMemory.of_table(columns, zip(*columns.values(), strict=True))


def _is_column(cells: object) -> bool:
    return hasattr(cells, "__len__") and not isinstance(cells, str | Mapping)


def _as_text(value: Any) -> str:
    """A value as a spreadsheet shows it. A column with gaps holds the label 2 as the float 2.0."""
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, float) and math.isnan(value):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or isinstance(value, str | list | tuple | dict):
        return cell_of(value)
    return str(value)
