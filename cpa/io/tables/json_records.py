"""JSON Lines, or a JSON array of objects, read as a table with a column for each key."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from cpa.io.files import TextFile, opening_text, read_text
from cpa.io.tables.delimited import Row
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)
_COMMENT = re.compile(r"\s*(?:#|//|```).*\n?")
# Perhaps a few comments, perhaps the bracket of an array, and then an object's first key.
_OPENING = re.compile(r'(?:\s*(?:#|//|```).*\n){0,5}?\s*(?P<array>\[\s*)?\{\s*"[^"\n]*"\s*:')


def has_json_records(file: TextFile) -> bool:
    """Whether a file starts as JSON Lines or an array of objects does."""
    return bool(_OPENING.match(opening_text(file)))


def json_rows(file: TextFile) -> Iterator[Row]:
    """A header with every key, and then a row for each object."""
    keys = _keys(file, fingerprint(file.path))
    yield 0, list(keys)
    for number, record in _records(file):
        yield number, [cell_of(record.get(key)) for key in keys]


@lru_cache(maxsize=1)  # a table's rows are asked for several times
def _keys(file: TextFile, version: str) -> tuple[str, ...]:
    keys: dict[str, None] = {}
    for _, record in _records(file):
        keys.update(dict.fromkeys(record))
    return tuple(keys)


def without_surrogates(text: str) -> str:
    """Text without halves of emoji, which JSON can hold, as in a tweet cut short, and no file can."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "", text)


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, object]]]:
    """Each object with the number of its line, or in an array with its own number."""
    opening = _OPENING.match(opening_text(file))
    number = None
    try:
        if opening and opening["array"]:
            yield from enumerate(map(dict, json.loads(_without_comments(file))), 1)
            return
        for number, line in enumerate(file.lines(), 1):
            if line.strip() and not _COMMENT.match(line):
                yield number, dict(json.loads(line))
    except json.JSONDecodeError as error:
        fix = "Correct it there, or put one JSON object on each line."
        problem = f"not a JSON object ({error.msg}, at column {error.colno})"
        raise CpaError(problem, fix, file.path, number or error.lineno) from None
    except (ValueError, TypeError, RecursionError):
        fix = "Put one JSON object on each line."
        raise CpaError("not a JSON object", fix, file.path, number) from None


def _without_comments(file: TextFile) -> str:
    """A document's text, with an empty line for each comment. It may all be one long line."""
    return re.sub(r"(?m)^[ \t]*(?:#|//|```).*", "", read_text(file))


def cell_of(value: object) -> str:
    """A value as the text of a cell. A list or an object is written as JSON."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else _ENCODER.encode(value)
    return without_surrogates(text)
