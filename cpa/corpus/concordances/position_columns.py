"""Columns that give the position of each row's target, as an offset or as a token's number.

Programs count in many ways, and no header says which. The text decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, product
from unicodedata import normalize

from cpa.corpus.hits import WORD, Hit
from cpa.io.tables.columns import column_key
from cpa.semantics.words.verbs import verb_bases

_POSITION = "ind(?:ex|exes|ices)|idx|offsets?|spans?|start|begin|position|loc(?:ation)?"
_OF_TARGET = "target|verb|v|word|w|token|tok|char|predicate|pred|head|node|lemma"
_SURE_NAME = re.compile(
    rf"(?:{_OF_TARGET})+(?:{_POSITION})+|(?:{_POSITION})+(?:of)?(?:{_OF_TARGET})+|(?:start)?offsets?"
)
_POSSIBLE_NAME = re.compile(
    rf"(?:{_OF_TARGET})*(?:(?:{_POSITION})+|from)\d?|(?:{_OF_TARGET})+(?:s|id|no|num|number|pos)?"
)
# Of `24`, `24.0`, `2.4E+01`, `24:28` or `[24, 28]`.
_FIRST_NUMBER = re.compile(r"[\s\[(']*(\d{1,9}(?:\.\d+)?(?:[eE]\+?0?\d)?)\b")
_TOKEN = re.compile(r"\w+(?=n['’]t)|n['’]t|['’]\w+|\w+|\.\.\.|--|\S")
_LEAST_FIT = 0.5  # more of the rows than this must fit a column with a sure name
_LEAST_FIT_OF_OTHERS = 0.8


def _words_before(left: str) -> int:
    return len(f"{left}x".split()) - 1


def _utf_16_length(text: str) -> int:
    """The length of a text as JavaScript and Java count it, for which an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


# Each gives a word's position from the text before it.
_WAYS_OF_COUNTING: tuple[Callable[[str], int], ...] = (
    _words_before,
    len,
    lambda left: len(_TOKEN.findall(left)),
    lambda left: len(normalize("NFC", left).lstrip()),
    _utf_16_length,
    lambda left: len(left.encode("utf-8", "replace")),
)


@dataclass(frozen=True, slots=True)
class PositionColumn:
    """A column of positions, and how they are counted.

    Attributes:
        name: The column's name.
        count: Gives the position of a word from the text before it, counting from 0.
        first: The position of a sentence's first word, which is 0 or 1.
    """

    name: str
    count: Callable[[str], int] = _words_before
    first: int = 0

    def position(self, hit: Hit) -> int | None:
        """The number in a row's cell, if it has one."""
        number = _FIRST_NUMBER.match(hit.extra.get(self.name, ""))
        return round(float(number[1])) if number else None

    def choose(self, hit: Hit, words: Iterable[re.Match[str]]) -> re.Match[str] | None:
        """The one of some words of a row's sentence that stands at the row's position."""
        position = self.position(hit)
        for word in words:
            if self.count(hit.left[: word.start()]) + self.first == position:
                return word
        return None

    def token(self, hit: Hit) -> str:
        """The word or the punctuation at a row's position, in lower case; empty if there is none."""
        token = self.choose(hit, chain(WORD.finditer(hit.left), _TOKEN.finditer(hit.left)))
        return token[0].lower() if token else ""


def position_column_names(header: Iterable[str]) -> list[str]:
    """The names in a header that a column of positions may have."""
    return [name for name in header if _is_sure(name) or _POSSIBLE_NAME.fullmatch(column_key(name))]


def _is_sure(name: str) -> bool:
    return bool(_SURE_NAME.fullmatch(column_key(name)))


def _columns_with_numbers(sample: Sequence[Hit]) -> list[str]:
    names = sorted(position_column_names(sample[0].extra), key=_is_sure, reverse=True)
    return [
        name
        for name in names
        if any(PositionColumn(name).position(hit) is not None for hit in sample)
    ]


def find_position_column(
    sample: Sequence[Hit], possible_targets: Callable[[Hit], list[re.Match[str]]]
) -> PositionColumn | None:
    """The column, and the way of counting, by which most rows point at a possible target.

    A column with a sure name is returned even if it does not fit, so that its rows are questioned.
    """
    names = _columns_with_numbers(sample)
    rows = [(hit, words) for hit in sample if names and (words := possible_targets(hit))]
    best = None
    best_fit = 0.0
    for name, first, count in product(names, (0, 1), _WAYS_OF_COUNTING):
        column = PositionColumn(name, count, first)
        numbered = [(hit, words) for hit, words in rows if column.position(hit) is not None]
        fit = sum(bool(column.choose(*row)) for row in numbered) / max(1, len(numbered))
        if fit > max(best_fit, _LEAST_FIT if _is_sure(name) else _LEAST_FIT_OF_OTHERS):
            best, best_fit = column, fit
        if best_fit == 1:
            break
    if best is None and names and _is_sure(names[0]):
        return PositionColumn(names[0], count=lambda left: -1)
    return best


def find_column_of_any_words(sample: Sequence[Hit]) -> PositionColumn | None:
    """The column of positions in a sheet whose rows are for any words, and do not name them."""

    def fit(column: PositionColumn) -> tuple[int, int]:
        found = list(filter(None, map(column.token, sample)))
        return len(found), sum(bool(verb_bases(word)) for word in found)

    names = filter(_is_sure, _columns_with_numbers(sample))
    columns = [
        PositionColumn(name, count, first)
        for name, first, count in product(names, (0, 1), (_words_before, len))
    ]
    best = max(columns, key=lambda column: sum(fit(column)), default=None)
    return best if best and fit(best)[0] > _LEAST_FIT_OF_OTHERS * len(sample) else None
