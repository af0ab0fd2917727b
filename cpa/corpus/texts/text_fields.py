"""Telling which columns of a table, or which fields of JSON records, hold the text of a corpus."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from cpa.corpus import column_names
from cpa.corpus.measures import count_function_words
from cpa.io.tables.columns import find_column, without_repeated_names

_CHARACTERS_TO_JUDGE = 200_000  # of one value
_SENTENCE_ENDING = re.compile(r"[A-Za-z] [a-z]+ ?[.!?]\W*$")
_ENDING_CHARACTERS = 50
_LEAST_PROSE = 0.25  # as a share of what the fullest field has


def find_text_fields(sample: Iterable[tuple[str, str]]) -> list[str]:
    """The names of the fields to read, given a sample of names with their values.

    These are the fields with much English prose, or just one of them if it has a usual name.
    """
    prose: Counter[str] = Counter()
    for name, value in sample:
        prose[name] += count_function_words(value[:_CHARACTERS_TO_JUDGE])
        if _SENTENCE_ENDING.search(value[-_ENDING_CHARACTERS:]):
            prose[name] += 1
    most = max(prose.values(), default=0)
    names = [name for name, amount in prose.items() if amount >= _LEAST_PROSE * most]
    usual = find_column(without_repeated_names(names), column_names.TEXT)
    if usual is not None:
        return [names[usual]]
    return names if most else []
