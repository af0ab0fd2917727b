"""Telling from a sample of a table with no header which of its columns hold the hits."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from cpa.corpus.concordances.shared_verb import shared_verb
from cpa.corpus.hits import Hit, form_finder, is_marked
from cpa.corpus.markup import HIT_MARKS
from cpa.corpus.measures import share
from cpa.corpus.sentence_ends import reads_on
from cpa.io.tables.sources import WORKBOOK
from cpa.semantics.words.verbs import verb_bases

FILE_NAME = re.compile(r".*\S\.[A-Za-z]\w{1,5}")
LETTERS = re.compile(r"[^\W\d_]+")
MOST_HIT_WORDS = 4
_NUMBER = re.compile(r"\d[\d.,]*")
_MOST = 0.6  # the share of its cells that shows what a column holds
_MOST_CLAUSES = 3  # more cells than this in every row are not made by punctuation
_NEVER_PUNCTUATION = ("\t", WORKBOOK)
_ANTCONC_WIDTH = 4  # at least


class TextForm(Enum):
    """How a row's text is spread over neighbouring columns."""

    SENTENCE = auto()  # one column, in which the hit may be marked
    HIT_WITH_RIGHT = auto()  # the left context; then the hit and the right context, as in AntConc 3
    THREE_PARTS = auto()  # the left context, the hit and the right context


_COLUMN_COUNTS = {TextForm.SENTENCE: 1, TextForm.HIT_WITH_RIGHT: 2, TextForm.THREE_PARTS: 3}


@dataclass(frozen=True, slots=True)
class HitColumns:
    """Where the text is in a table with no header.

    Attributes:
        first: The column of the left context, or of the whole sentence.
        form: How the text is spread over the columns from there on.
        verbs: The verbs that the hits are forms of, where that is known.
    """

    first: int
    form: TextForm
    verbs: frozenset[str] = frozenset()

    @property
    def end(self) -> int:
        """The first column after the text."""
        return self.first + _COLUMN_COUNTS[self.form]


def find_hit_columns(columns: list[list[str]], verb: str | None, kind: str) -> HitColumns | None:
    """Where the text is, given a sample of each column and the `kind` of the row source."""
    word_counts = [sum(len(cell.split()) for cell in column) for column in columns]
    return (
        _antconc_columns(columns, word_counts)
        or _marked_sentences(columns, word_counts)
        or _unmarked_columns(columns, word_counts, verb, kind)
    )


def holds_file_names(column: list[str]) -> bool:
    """Whether most cells of a column are the names of files."""
    return share(map(FILE_NAME.fullmatch, column)) > _MOST


def verbs_in(cell: str, most_words: int = MOST_HIT_WORDS) -> set[str]:
    """The verbs that the first words of a cell could be forms of."""
    verbs: set[str] = set()
    for word in LETTERS.findall(cell)[:most_words]:
        verbs.update(verb_bases(word))
    return verbs


def _verbs_in_column(column: list[str], most_words: int) -> frozenset[str]:
    verbs: set[str] = set()
    for cell in column[1:] or column:  # the first cell may yet prove to be a header
        verbs |= verbs_in(cell, most_words)
    return frozenset(verbs)


def _antconc_columns(columns: list[list[str]], word_counts: list[int]) -> HitColumns | None:
    """Version 3 has a number, two columns of text and a file; version 4 a file and three parts."""
    if len(columns) < _ANTCONC_WIDTH:
        return None
    hits = columns[2]
    if holds_file_names(columns[3]) and share(map(_NUMBER.fullmatch, columns[0])) > _MOST:
        return HitColumns(1, TextForm.HIT_WITH_RIGHT, _verbs_in_column(hits, 1))
    if holds_file_names(columns[0]) and word_counts[2] <= MOST_HIT_WORDS * len(hits):
        return HitColumns(1, TextForm.THREE_PARTS, _verbs_in_column(hits, 1))
    return None


def _marked_sentences(columns: list[list[str]], word_counts: list[int]) -> HitColumns | None:
    """The column with the most words, if its sentences mark their hits."""
    for position, column in enumerate(columns):
        if word_counts[position] == max(word_counts) and share(map(is_marked, column)) > _MOST:
            return HitColumns(position, TextForm.SENTENCE)
    return None


def _unmarked_columns(
    columns: list[list[str]], word_counts: list[int], verb: str | None, kind: str
) -> HitColumns | None:
    """A column of verb forms between two of context, or else one of whole sentences."""
    places = [
        position
        for position in range(1, len(columns) - 1)
        if _holds_hits(columns[position], verb)
        and _is_between_contexts(position, word_counts)
        and reads_on(*columns[position - 1 : position + 2])
    ]
    # A short reference beside whole sentences may hold some other verb, as "Bk:Soup" does.
    if verb:
        is_sure = any(verb in _verbs_in_column(columns[place], MOST_HIT_WORDS) for place in places)
    else:
        is_sure = bool(places)
    is_surely_a_table = kind in _NEVER_PUNCTUATION or len(columns) > _MOST_CLAUSES
    if not is_sure and is_surely_a_table:
        if sentences := _unmarked_sentences(columns, word_counts, verb):
            return sentences
    # A parallel corpus adds the translation's columns, so the first good place is the one.
    context_words = {place: word_counts[place - 1] + word_counts[place + 1] for place in places}
    for place in places:
        if context_words[place] > max(context_words.values()) / 2:
            return HitColumns(place - 1, TextForm.THREE_PARTS, _verbs_in_column(columns[place], 1))
    return None


def _holds_hits(column: list[str], verb: str | None) -> bool:
    if holds_file_names(column):
        return False
    return share(_could_be_hit(cell, verb) for cell in column) > _MOST


def _could_be_hit(cell: str, verb: str | None) -> bool:
    if len(HIT_MARKS.sub("", cell).split()) > MOST_HIT_WORDS:
        return False
    return bool(verbs_in(cell) or (verb and form_finder(verb).search(cell)))


def _is_between_contexts(position: int, word_counts: list[int]) -> bool:
    left, hit, right = word_counts[position - 1 : position + 2]
    return left > 0 and right > 0 and left + right > 2 * hit


def _unmarked_sentences(
    columns: list[list[str]], word_counts: list[int], verb: str | None
) -> HitColumns | None:
    """A column of whole sentences with the verb, beside nothing but numbers or references."""
    position = word_counts.index(max(word_counts))
    sentences = columns[position]
    most_elsewhere = max(word_counts[:position] + word_counts[position + 1 :])
    if most_elsewhere > min(word_counts[position] / 2, MOST_HIT_WORDS * len(sentences)):
        return None
    verb = verb or shared_verb(map(Hit, sentences))
    if verb and share(map(form_finder(verb).search, sentences)) > _MOST:
        return HitColumns(position, TextForm.SENTENCE, frozenset([verb]))
    return None
