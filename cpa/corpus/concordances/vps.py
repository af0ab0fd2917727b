"""VPS records: blocks of `ID:`, `PATT:`, `SENT:`, `MORPH:`, `DEP:` and `NER:` lines."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import RecordParse
from cpa.corpus.targets import Hit
from cpa.io.files import text_lines
from cpa.support.errors import CpaError

_FIELD = re.compile(r"\s*(ID|PATT|SENT|MORPH|DEP|NER):(.*)", re.I | re.S)


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    if not any(line.lstrip().upper().startswith("SENT:") for line in islice(text_lines(path), 50)):
        return None
    return (_hit(fields, path, row) for row, fields in _records(path))


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    fields: dict[str, str] = {}
    row, name = 0, ""
    for number, line in enumerate(text_lines(path), 1):
        if found := _FIELD.match(line):
            name = found[1].upper()
            if name in fields or (name == "ID" and fields):
                yield row, fields
                fields = {}
            row = number if name == "SENT" or not fields else row
            fields[name] = found[2].strip()
        elif not line.strip():
            name = ""
        elif name:
            fields[name] += " " + line.strip()
    yield row, fields


def _hit(fields: dict[str, str], path: Path, row: int) -> Hit:
    if "SENT" not in fields:
        raise CpaError("the record has no SENT line", "Add it, or delete the record.", path, row)
    label, identifier = fields.get("PATT", ""), fields.get("ID", "")
    marked = re.fullmatch(r"(.*?)<([^<>\s][^<>]*)>(.*)", fields["SENT"], re.S)
    if not marked:
        return Hit(html.unescape(fields["SENT"]), label=label, id=identifier, row=row)
    left, node, right = map(html.unescape, marked.groups())
    analyses = (html.unescape(token).split() for token in fields.get("MORPH", "").split("\t"))
    tokens = tuple((parts[0], parts[-2], parts[-1]) for parts in analyses if len(parts) >= 3)
    places = [at for at, token in enumerate(tokens) if token[0] == node]
    record = None
    if places:
        target = min(places, key=lambda at: abs(at - len(marked[1].split())))
        dependencies, entities = (html.unescape(fields.get(name, "")) for name in ("DEP", "NER"))
        record = RecordParse(tokens, target, dependencies, entities)
    return Hit(left, node, right, label, identifier, row=row, record=record)
