"""Finding where the sentences of normalised text end."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpa.corpus.measures import is_function_word, share
from cpa.corpus.normalising import TARGET
from cpa.semantics.words.lists import word_list

# Each boundary is the closing punctuation and the space after it.
_BOUNDARY_BEFORE_CAPITAL = re.compile(
    rf"(?:(?<!\.)\.|[!?]+)[\"'”’)\]]*( )(?=[\"'“‘`(\[]*[A-Z{TARGET}])"
    r"|(?<=\w\.\.\.)( )(?=[A-Z][a-z])"
)
_ANY_BOUNDARY = re.compile(r"(?:(?<!\.)\.|[!?]+)[\"'”’)\]]* (?=\S)")
_INITIALS = re.compile(r"([a-z]\.)*[a-z]")
_LONGEST_ABBREVIATION = 20
_CLOSED = re.compile(r"[.!?][\"'”’)]*\s*$")
_OPENED = re.compile(r"\s*[\"“]?(?:[A-Z][a-z]+|A|I)\b")
_MOST = 0.6  # the share of the rows


def reads_on(lefts: Sequence[str], hits: Sequence[str], rights: Sequence[str]) -> bool:
    """Whether three columns are parts of one text, and not two texts with some word between them."""
    rows = list(zip(lefts, hits, rights, strict=True))
    return share(_stands_apart(*row) for row in rows) <= _MOST


def _stands_apart(left: str, hit: str, right: str) -> bool:
    first_word = _OPENED.match(right)
    starts_anew = first_word is not None and is_function_word(first_word[0].strip(' "“'))
    if _CLOSED.search(left):
        return starts_anew or not hit.strip(' <"“')[:1].isupper()
    return starts_anew and not _CLOSED.search(hit)


def sentence_spans(text: str, needs_capital: bool = True) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. With `needs_capital`, a new one starts with a capital."""
    spans = []
    start = 0
    for boundary in (_BOUNDARY_BEFORE_CAPITAL if needs_capital else _ANY_BOUNDARY).finditer(text):
        if boundary[0] == ". " and _is_after_abbreviation(text, boundary.start()):
            continue
        around = text[boundary.start() : boundary.end() + 1]
        if around.count('"') + around.count("'") > 1:
            continue  # two straight quotation marks do not show which sentence each belongs to
        spans.append((start, boundary.end() - 1))
        start = boundary.end()
    return [*spans, (start, len(text))]


def _is_after_abbreviation(text: str, position: int) -> bool:
    before = text[max(0, position - _LONGEST_ABBREVIATION) : position]
    word = before.rpartition(" ")[2].lstrip("\"'“‘([").lower()
    return bool(_INITIALS.fullmatch(word)) or word in word_list("abbreviations")
