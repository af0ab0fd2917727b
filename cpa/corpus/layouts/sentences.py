"""Plain text with one sentence on each line and no labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cpa.corpus.layouts import ReadOptions
from cpa.corpus.targets import Hit, shared_verb
from cpa.support.files import text_lines


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    if not options.format:
        sample = list(islice(_hits(path), 50))
        has_cells = any("\t" in hit.left.strip() for hit in sample) or all(
            re.search(r"[,;|][^\s\d\"'”’]", hit.left) for hit in sample
        )
        verb = options.verb or path.name.partition(".")[0].lower()
        if has_cells or not shared_verb(sample[:1], [verb]):
            return None
    return _hits(path)


def _hits(path: Path) -> Iterator[Hit]:
    return (Hit(line, row=row) for row, line in enumerate(text_lines(path), 1) if line.strip())
