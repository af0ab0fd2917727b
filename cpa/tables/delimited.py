"""Delimited text, as programs and spreadsheets write it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.files import text_lines

DELIMITERS = ("\t", ",", ";", "|")
_SAMPLE_LINES = 2_000
# A spreadsheet runs such a cell as a formula; a leading apostrophe keeps it text. Tab-separated
# files are mainly read by programs, so there a plain leading dash is left alone.
_FORMULA_IN_CSV = re.compile(r"'*[=+\-@]")
_FORMULA_IN_TSV = re.compile(r"'*(?:[=@]|[+\-]\S*[(|!])")


class QuotingError(CpaError):
    pass


def _formula(delimiter: str) -> re.Pattern[str]:
    return _FORMULA_IN_TSV if delimiter == "\t" else _FORMULA_IN_CSV


def guard(cell: str, delimiter: str) -> str:
    return f"'{cell}" if _formula(delimiter).match(cell) else cell


def _unguard(cell: str, delimiter: str) -> str:
    return cell[1:] if cell[:1] == "'" and _formula(delimiter).match(cell) else cell


def delimited_rows(path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line where it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    quoted = delimiter != "\t" or _tabs_are_quoted(list(islice(text_lines(path), _SAMPLE_LINES)))
    reader = csv.reader(
        text_lines(path),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    start = 1
    try:
        for row in reader:
            yield start, [_unguard(cell, delimiter) for cell in row]
            start = reader.line_num + 1
    except csv.Error as error:
        fix = 'Enclose the whole cell in quotation marks and double those inside it ("").'
        raise QuotingError(f"unbalanced quotation mark ({error})", fix, path, start) from None


def _tabs_are_quoted(sample: list[str]) -> bool:
    """Whether quotation marks are a spreadsheet's wrapping, not part of the sentences."""
    text = "".join(sample)
    wrapped = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
    cells, bare = wrapped.findall(text), wrapped.sub("", text)
    if not cells or '"' in bare:
        return False
    if _ragged_rows(bare) > _ragged_rows(text):
        return False  # a quotation that opens in one cell and closes in a later one
    needs_wrapping = any(re.search(r'["\t\n]', cell[1:-1]) for cell in cells)
    commas_wrapped = "," not in bare and sum("," in cell for cell in cells) > 1
    return needs_wrapping or commas_wrapped or any(" " not in cell for cell in cells)


def _ragged_rows(text: str) -> int:
    widths = Counter(line.count("\t") for line in text.split("\n") if "\t" in line)
    return widths.total() - widths[max(widths, default=0)]
