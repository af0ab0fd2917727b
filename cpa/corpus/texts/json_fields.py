"""Texts as the fields of records: JSON Lines, or one JSON document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from cpa.corpus.measures import share
from cpa.corpus.passages import BrokenFile, Passage, skipped_passage
from cpa.corpus.texts.prose import passages_of_document
from cpa.corpus.texts.text_fields import find_text_fields
from cpa.io.streams import TextStream
from cpa.io.tables.json_records import without_surrogates
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.signatures import seems

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*[,\]]')
_SAMPLE_RECORDS = 200
_SAMPLE_CHARACTERS = 200_000


class _Record(NamedTuple):
    """One record of a file."""

    number: int  # of its line, or of its place in an array
    fields: list[tuple[str, str]]  # every string in it, however deep, with the nearest key
    fault: str = ""  # why it cannot be read


def recognises(text: TextStream) -> bool:
    """Whether the file, or most of its lines, start as JSON records do."""
    return bool(_OPENING.match(text.start)) or share(map(_OPENING.match, text.sample)) >= 1 / 2


def passages(text: TextStream) -> Iterator[Passage]:
    """The paragraphs of the fields that hold the text, which the first records show."""
    has_a_record_a_line = share(map(_starts_with_record, text.sample)) >= 1 / 2
    records = _records_of_lines(text) if has_a_record_a_line else _records_of_document(text)
    sample = _take_sample(records)
    sample_fields = list(chain.from_iterable(record.fields for record in sample))
    chosen = find_text_fields(sample_fields)
    if sample_fields and not chosen:
        raise seems("JSON with no field of sentences", "Put the text in a field named `text`.")
    for record in chain(sample, records):
        source = f"{text.name}:{record.number}"
        values = [value for name, value in record.fields if name in chosen]
        if not values:
            yield skipped_passage(record.fault or "a record with no text", source)
        for value in values:
            yield from passages_of_document(value, source)


def _starts_with_record(line: str) -> bool:
    return line.startswith("{") and len(line.rstrip()) > 1


def _take_sample(records: Iterator[_Record]) -> list[_Record]:
    sample = []
    size = 0
    for record in records:
        sample.append(record)
        size += sum(len(value) for _, value in record.fields)
        if len(sample) >= _SAMPLE_RECORDS or size > _SAMPLE_CHARACTERS:
            break
    return sample


def _records_of_lines(text: TextStream) -> Iterator[_Record]:
    """The records of JSON Lines, or of an array that has one on each line."""
    for number, line in enumerate(text.lines(limits.JSON_CHARACTERS), 1):
        if line is None:
            yield _Record(number, [], _too_long())
        elif line.strip("[], \t\n"):
            try:
                fields = list(_fields(json.loads(line.rstrip(",\n"))))
            except (ValueError, RecursionError):
                yield _Record(number, [], "a line that is not JSON")
            else:
                yield _Record(number, fields)


def _records_of_document(text: TextStream) -> Iterator[_Record]:
    """The items of a document that is an array, or else the document as one record."""
    whole = text.stream.read(limits.JSON_CHARACTERS)
    if len(whole) == limits.JSON_CHARACTERS:
        fix = "Export it as JSON Lines, a record on each line."
        raise CpaError(f"this is {_too_long()}", fix)
    try:
        document = json.loads(whole)
        items = document if isinstance(document, list) else [document]
        records = [_Record(number, list(_fields(item))) for number, item in enumerate(items, 1)]
    except (ValueError, RecursionError) as error:
        raise BrokenFile("broken JSON", error, "Export it again, as JSON Lines.") from None
    return iter(records)


def _too_long() -> str:
    return f"a JSON record of over {limits.JSON_CHARACTERS:,} characters"


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a value with the nearest key. A list of tokens counts as one string."""
    if isinstance(value, str):
        yield name, without_surrogates(value)
    elif isinstance(value, dict):
        if "labels" in value and "start" in value:
            return  # a labelled span only repeats words of the text
        for key, item in value.items():
            yield from _fields(item, key)
    elif isinstance(value, list):
        if all(isinstance(item, str) and " " not in item for item in value):
            yield name, without_surrogates(" ".join(value))
        else:
            for item in value:
                yield from _fields(item, name)
