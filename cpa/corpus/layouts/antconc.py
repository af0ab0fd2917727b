"""AntConc's headerless text exports, versions 3 and 4."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path

from cpa.corpus.layouts import ReadOptions
from cpa.corpus.targets import Hit, form_finder
from cpa.support.errors import CpaError
from cpa.tables.delimited import DELIMITERS, QuotingError, delimited_rows
from cpa.words.verbs import verb_bases

_FILE_NAME = re.compile(r".*\S\.[A-Za-z]\w{1,5}")
_SAMPLE, _TITLE_ROWS = 50, 3


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    delimiter = next((mark for mark in DELIMITERS if _opens_export(path, mark)), None)
    if not (delimiter or options.format):
        return None
    rows = partial(_rows, path, delimiter or "\t", titled=bool(delimiter))
    sample = list(islice(rows(), _SAMPLE))
    openers = (re.findall(r"^\W*(\w+)", cell) for _, cells in sample for cell in cells[2:])
    bases = Counter(base for words in openers for word in words for base in verb_bases(word))
    verb = options.verb or max(bases, key=bases.__getitem__, default=None)
    return (_hit(cells, row, verb) for row, cells in rows())


def _opens_export(path: Path, delimiter: str) -> bool:
    with suppress(QuotingError):
        for _, cells in islice(_rows(path, delimiter), _TITLE_ROWS + 1):
            if not _is_title(cells):
                return _version(cells) is not None
    return False


def _is_title(cells: list[str]) -> bool:
    return not "".join(cells[1:]).strip()


def _rows(path: Path, delimiter: str, titled: bool = False) -> Iterator[tuple[int, list[str]]]:
    rows = (row for row in delimited_rows(path, delimiter) if "".join(row[1]).strip())
    return dropwhile(lambda row: titled and _is_title(row[1]), rows)


def _without_counts(cells: list[str]) -> list[str]:
    kept = list(cells)
    while kept and (kept[-1].strip().isdigit() or not kept[-1].strip()):
        kept.pop()
    return kept


def _version(cells: list[str]) -> int | None:
    trimmed = _without_counts(cells)
    if (
        len(trimmed) >= 4
        and cells[0].strip().isdigit()
        and _FILE_NAME.fullmatch(trimmed[-1].strip())
    ):
        return 3
    return 4 if len(cells) >= 4 and _FILE_NAME.fullmatch(cells[0].strip()) else None


def _hit(cells: list[str], row: int, verb: str | None) -> Hit:
    if len(cells) < 4:
        raise CpaError("the row has fewer than four cells", "Export the file again.", line=row)
    if _version(cells) == 3:
        *middle, file = _without_counts(cells)[1:]
    else:
        file, *middle = cells
    # Stray tabs cut the contexts up too, so the hit is the cell that begins with the verb.
    starts = [
        at for at in range(1, len(middle)) if verb and form_finder(verb).match(middle[at].strip())
    ]
    at = starts[0] if starts else 1
    left, rest = " ".join(middle[:at]), " ".join(middle[at:]).lstrip()
    word = re.match(r"[^\W\d_]*", rest)
    node = middle[at] if _version(cells) != 3 else word[0] if word else ""
    right = " ".join(middle[at + 1 :]) if _version(cells) != 3 else rest[len(node) :]
    return Hit(left, node, right, extra={"file": file.strip()}, row=row)
