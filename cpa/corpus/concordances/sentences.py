"""Text with one line for each hit, perhaps after a reference, as KonText, NoSketch and CQP write."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.markup import CQP_STRUCTURES
from cpa.corpus.targets import Hit, form_finder, is_marked, shared_verb, verb_in_name
from cpa.corpus.texts import share
from cpa.io.files import text_lines

_SAMPLE = 200
_MOST = 0.8
_CELLS = re.compile(
    r"""[,;|][^\s\d"'”’]|"[,;|]"|^[^\s,;]*[,;]"|^\S*\d ?[,;] |\| +\w+ +\||[,;|]$|^\s*\{\s*["]"""
)
_HEADING = re.compile(r"\s*(#+ ?[A-Z-]|#*\s*$|(sub)?corpus:|query:|hits:|concordance size:)", re.I)
_REFERENCES = tuple(
    re.compile(rf"\s*{shape}")
    for shape in (
        r"(?:\d+\.?\s+)?([^<|]{1,200}?)\s\|\s",
        rf"(\d+):\s(?:{CQP_STRUCTURES})?",
        r"(#\d+\S*)\s",
        r"([^\s<]*[\d_#][^\s<]*) {2,}",
        r"\(?(\d+)[.)]\s",
        r"()[-*•–]\s",
    )
)


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    sample = [line for _, line in islice(_lines(path), _SAMPLE)]
    hits = [Hit(line) for line in sample]
    verb = options.verb or shared_verb(hits, verb_in_name(path))
    with_hit = [
        line for line in sample if is_marked(line) or (verb and form_finder(verb).search(line))
    ]
    if not options.format:
        has_cells = share("\t" in line.strip() for line in sample) > 1 - _MOST or (
            share(_CELLS.search(_after_reference(line)) for line in with_hit) > _MOST
        )
        if has_cells or len(with_hit) <= len(sample) / 2:
            return None
    prefixes = (shape for shape in _REFERENCES if share(map(shape.match, with_hit)) > _MOST)
    return _hits(path, next(prefixes, None))


def _after_reference(line: str) -> str:
    found = next(filter(None, (shape.match(line) for shape in _REFERENCES)), None)
    return line[found.end() :] if found and is_marked(line) else line


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    filled = (row for row in enumerate(text_lines(path), 1) if row[1].strip())
    return dropwhile(
        lambda row: _HEADING.match(row[1]) and "\xa0" not in row[1] and not is_marked(row[1]),
        filled,
    )


def _hits(path: Path, reference: re.Pattern[str] | None) -> Iterator[Hit]:
    for row, line in _lines(path):
        found = reference.match(line) if reference else None
        has_reference = reference and reference is not _REFERENCES[-1]  # a bullet is none
        extra = {"Reference": found[1].strip() if found else ""} if has_reference else {}
        yield Hit(line[found.end() :] if found else line, extra=extra, row=row)
