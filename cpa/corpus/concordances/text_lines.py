"""Text with one line for each hit, perhaps after a reference, as KonText, NoSketch and CQP write."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from cpa.corpus import grep_output
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.concordances.shared_verb import shared_verb
from cpa.corpus.hits import Hit, form_finder, is_marked
from cpa.corpus.markup import CQP_STRUCTURES
from cpa.corpus.measures import share
from cpa.io.files import TextFile

_SAMPLE_LINES = 200
_MOST = 0.8  # the share of lines that makes something the rule for a file
_DELIMITER = re.compile(  # a comma, semicolon or bar where a sentence would have none; or JSON
    r"""[,;|][^\s\d"'”’]|"[,;|]"|^[^\s,;]*[,;]"|^\S*\d ?[,;] |\| +\w+ +\||[,;|]$|^\s*\{\s*["]"""
    r"""|\S[,;]"\w|[.!?"][,;]\d|[a-z][.!?]"?[,;] ?[A-Z]"""
)
_HEADING = re.compile(r"\s*(#+ ?[A-Z-]|#*\s*$|(sub)?corpus:|query:|hits:|concordance size:)", re.I)
# What may stand before each sentence. The group, if there is one, is kept as its reference.
_PREFIXES = (
    re.compile(r"\s*(?:\d+\.?\s+)?([^<|]{1,200}?)\s\|\s"),  # KonText: `doc1,2009 | `
    re.compile(rf"\s*(\d+):\s(?:{CQP_STRUCTURES})?"),  # CQP: `10311: `
    re.compile(r"\s*(#\d+\S*)\s"),  # NoSketch Engine: `#12,2009 `
    re.compile(r"\s*([^\s<]*[\d_#][^\s<]*) {2,}"),  # an id, and then several spaces
    re.compile(r"\s*\(?(\d+)[.)]\s"),  # `1. ` or `(1) `
    re.compile(r"\s*[-*•–]\s"),  # a bullet
)


def read(file: TextFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of a file that has one on each line; None if it has cells, or too few hits."""
    sample = [line for _, line in islice(_numbered_lines(file), _SAMPLE_LINES)]
    verb = options.verb or shared_verb(map(Hit, sample), file.path)
    with_hit = [line for line in sample if _has_hit(line, verb)]
    if not options.format:
        if _has_cells(sample, with_hit) or len(with_hit) <= len(sample) / 2:
            return None
    return _hits(file, _usual_prefix(with_hit))


def _numbered_lines(file: TextFile) -> Iterator[tuple[int, str]]:
    """The filled lines below any heading."""
    filled = ((number, line) for number, line in enumerate(file.lines(), 1) if line.strip())
    return dropwhile(lambda numbered: _is_heading(numbered[1]), filled)


def _is_heading(line: str) -> bool:
    is_pasted_line = "\xa0" in line  # from english-corpora.org, which may start one with `#`
    return bool(_HEADING.match(line)) and not is_pasted_line and not is_marked(line)


def _has_hit(line: str, verb: str | None) -> bool:
    return is_marked(line) or bool(verb and form_finder(verb).search(line))


def _has_cells(sample: list[str], with_hit: list[str]) -> bool:
    if share("\t" in line.strip() for line in sample) > 1 - _MOST:
        return True
    return share(_DELIMITER.search(_after_reference(line)) for line in with_hit) > _MOST


def _after_reference(line: str) -> str:
    """A marked line without its reference, in which a comma is no delimiter."""
    if is_marked(line):
        for prefix in _PREFIXES:
            if match := prefix.match(line):
                return line[match.end() :]
    return line


def _usual_prefix(lines: list[str]) -> re.Pattern[str] | None:
    for prefix in _PREFIXES:
        if share(map(prefix.match, lines)) > _MOST:
            return prefix
    return grep_output.PREFIX if grep_output.recognises(lines) else None


def _hits(file: TextFile, prefix: re.Pattern[str] | None) -> Iterator[Hit]:
    for row, line in _numbered_lines(file):
        extra = {}
        if prefix:
            match = prefix.match(line)
            if match:
                line = line[match.end() :]
            if prefix.groups:
                extra["Reference"] = match[1].strip() if match else ""
        yield Hit(line, extra=extra, row=row)
