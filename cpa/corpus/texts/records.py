"""Texts as the fields of records: JSON Lines, or one JSON document."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from cpa.corpus.texts import Passage, Text, common_words, plain, share
from cpa.io.tables.reading import column_key, without_halves
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.signatures import seems

TEXT_NAMES = (
    "fulltext", "text", "sentence", "content", "body", "sent", "sentences", "tokens", "words",
)  # fmt: skip
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*[,\]]')
_SAMPLE_RECORDS, _SAMPLE_CHARACTERS = 200, 200_000
_SENTENCE, _ENDING = re.compile(r"[A-Za-z] [a-z]+ ?[.!?]\W*$"), 50
_RIVAL = 0.25  # a field with this much prose, beside the fullest one, is read too


def recognises(text: Text) -> bool:
    return bool(_JSON.match(text.start)) or share(map(_JSON.match, text.sample)) >= 1 / 2


def passages(text: Text) -> Iterator[Passage]:
    records = _json_records(text)
    sample, size = [], 0
    for number, fields in records:
        sample.append((number, fields))
        size += 0 if isinstance(fields, str) else sum(len(value) for _, value in fields)
        if len(sample) >= _SAMPLE_RECORDS or size > _SAMPLE_CHARACTERS:
            break
    seen = [field for _, fields in sample if not isinstance(fields, str) for field in fields]
    chosen = prose_fields(seen)
    if seen and not chosen:
        raise seems("JSON with no field of sentences", "Put the text in a field named `text`.")
    for part in (sample, records):
        for number, fields in part:
            source = f"{text.name}:{number}"
            if isinstance(fields, str):
                yield Passage("skipped", fields, source)
            elif found := [value for name, value in fields if name in chosen]:
                yield from (p for value in found for p in plain.in_document(value, source))
            else:
                yield Passage("skipped", "a record with no text", source)


def _json_records(text: Text) -> Iterator[tuple[int, list[tuple[str, str]] | str]]:
    """Each record's text fields, or else what is wrong with it."""
    too_long = f"a JSON record of over {limits.JSON_CHARACTERS:,} characters"
    lines = [line.rstrip() for line in text.sample]
    if share(line[:1] == "{" and len(line) > 1 for line in lines) >= 1 / 2:
        for number, line in enumerate(text.lines(limits.JSON_CHARACTERS), 1):
            try:
                if line is None or line.strip("[], \t\n"):
                    yield (
                        number,
                        list(_fields(json.loads(line.rstrip(",\n")))) if line else too_long,
                    )
            except (ValueError, RecursionError):
                yield number, "a line that is not JSON"
        return
    whole = text.stream.read(limits.JSON_CHARACTERS)
    if len(whole) == limits.JSON_CHARACTERS:
        raise CpaError(f"this is {too_long}", "Export it as JSON Lines, a record on each line.")
    try:
        document = json.loads(whole)
        records = [
            list(_fields(r)) for r in (document if isinstance(document, list) else [document])
        ]
    except (ValueError, RecursionError) as error:
        raise CpaError(f"broken JSON ({error})", "Export it again, as JSON Lines.") from None
    yield from enumerate(records, 1)


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, without_halves(value)
    elif isinstance(value, dict):
        yield from (field for key, item in value.items() for field in _fields(item, key))
    elif isinstance(value, list):
        if all(isinstance(item, str) and " " not in item for item in value):
            yield name, without_halves(" ".join(value))  # tokens
        else:
            yield from (field for item in value for field in _fields(item, name))


def prose_fields(fields: Iterable[tuple[str, str]]) -> list[str]:
    """The field with a usual name; otherwise those that hold most of the English."""
    prose: Counter[str] = Counter()
    for name, value in fields:
        prose[name] += common_words(value[:_SAMPLE_CHARACTERS]) + bool(
            _SENTENCE.search(value[-_ENDING:])
        )
    most = max(prose.values(), default=0)
    rivals = [name for name, count in prose.items() if count >= _RIVAL * most]
    named = [name for usual in TEXT_NAMES for name in rivals if column_key(name) == usual]
    return named[:1] or (rivals if most else [])
