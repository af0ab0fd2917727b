"""VPS records: blocks of `ID:`, `PATT:`, `SENT:`, `MORPH:`, `DEP:` and `NER:` lines."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.hits import Hit
from cpa.corpus.lines import RecordParse
from cpa.io.files import TextFile
from cpa.support.errors import CpaError

_SAMPLE_LINES = 50
_FIELD = re.compile(r"\s*(?P<name>ID|PATT|SENT|MORPH|DEP|NER):(?P<value>.*)", re.I | re.S)
_MARKED_SENTENCE = re.compile(r"(?P<left>.*?)<(?P<node>[^<>\s][^<>]*)>(?P<right>.*)", re.S)


def read(file: TextFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of a file of VPS records; None for any other file."""
    sample = islice(file.lines(), _SAMPLE_LINES)
    if not any(line.lstrip().upper().startswith("SENT:") for line in sample):
        return None
    return (_hit(fields, file.path, row) for row, fields in _records(file))


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, str]]]:
    """Each record's fields by name, with the number of its `SENT:` line or else of its first."""
    fields: dict[str, str] = {}
    row = 0
    open_field = ""  # the one that a line with no name continues
    for number, line in enumerate(file.lines(), 1):
        if field := _FIELD.match(line):
            open_field = field["name"].upper()
            starts_record = open_field in fields or (open_field == "ID" and fields)
            if starts_record:
                yield row, fields
                fields = {}
            if open_field == "SENT" or not fields:
                row = number
            fields[open_field] = field["value"].strip()
        elif not line.strip():
            open_field = ""
        elif open_field:
            fields[open_field] += " " + line.strip()
    yield row, fields


def _hit(fields: dict[str, str], path: Path, row: int) -> Hit:
    if "SENT" not in fields:
        raise CpaError("the record has no SENT line", "Add it, or delete the record.", path, row)
    label = fields.get("PATT", "")
    line_id = fields.get("ID", "")
    marked = _MARKED_SENTENCE.fullmatch(fields["SENT"])
    if not marked:
        return Hit(html.unescape(fields["SENT"]), label=label, id=line_id, row=row)
    left, node, right = map(html.unescape, marked.groups())
    record = _record_parse(fields, node, words_before=len(marked["left"].split()))
    return Hit(left, node, right, label=label, id=line_id, row=row, record=record)


def _record_parse(fields: dict[str, str], node: str, words_before: int) -> RecordParse | None:
    """The record's own analysis; None if the target is not among its tokens."""
    tokens = []
    for analysis in fields.get("MORPH", "").split("\t"):
        parts = html.unescape(analysis).split()
        if len(parts) >= 3:
            form, *_, lemma, tag = parts
            tokens.append((form, lemma, tag))
    positions = [position for position, (form, _, _) in enumerate(tokens) if form == node]
    if not positions:
        return None
    return RecordParse(
        tokens=tuple(tokens),
        # The tokens may drift from the words of the sentence, so the nearest is taken.
        target=min(positions, key=lambda position: abs(position - words_before)),
        dependencies=html.unescape(fields.get("DEP", "")),
        entities=html.unescape(fields.get("NER", "")),
    )
