"""The corpora, files and web sites that concordance lines say they come from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from cpa.corpus.lines import Line
from cpa.io.tables.columns import column_key

WEB_ADDRESS = re.compile(r"https?://(?:[^/@]*@)?([^/?#:]+)", re.I)  # its group is the site
_SOURCE_COLUMNS = ("corpus", "source")  # the first that a line has names its corpus
_PLACE_IN_A_FILE = re.compile(r"(?<=\S):\d+$")  # as in `news.txt:120`


def source_counts(lines: Iterable[Line]) -> dict[str, int]:
    """How many of the lines each source has. Those that name none are under the empty name."""
    return dict(Counter(map(_source_of, lines)))


def _source_of(line: Line) -> str:
    cells = {column_key(column): cell.strip() for column, cell in line.extra.items()}
    source = next((cells[column] for column in _SOURCE_COLUMNS if cells.get(column)), "")
    if address := WEB_ADDRESS.match(source):
        return address[1]
    return _PLACE_IN_A_FILE.sub("", source)
