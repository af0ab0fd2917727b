"""Columns that name each row's word, by its lemma or by its form, and so select a verb's rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from cpa.corpus import column_names
from cpa.corpus.hits import WORD, Hit, form_finder
from cpa.corpus.measures import share
from cpa.io.tables.columns import column_key
from cpa.semantics.words.verbs import is_verb, usual_spelling, verb_bases, verb_forms
from cpa.support.errors import CpaError, some
from cpa.support.progress import log

_NAMES = [column_key(name) for name in (*column_names.LEMMA, *column_names.LEMMA_OR_FORM)]
_LEMMA_NAMES = _NAMES[: len(column_names.LEMMA)]
# What follows the word in `stir_vb`, `stir-v`, `stir.v.01`, `stir#v#2` or `stir%2:35:00::`.
_VERB_CLASS = re.compile(r"[-_.#/](?:v[bv][dgnpz0]?|v|verb)(?![^\W_]).*|[%.]\d.*")
_OTHER_CLASS = re.compile(r"[-_.#/](?:nn?|noun|a|j|jj|adj)(?![^\W_])")
_WORDS_BEFORE_A_VERB = re.compile(r"^(?:(?:to|be|is|are|was|were|been|have|has|had) +)+(?=\w)")
_NEARLY_ALL = 0.9  # of the sample's rows
_VERBS_NAMED = 30


@dataclass(frozen=True, slots=True)
class WordColumn:
    """A column that names each row's word.

    Attributes:
        word: Gives a row's word in lower case, which is empty if the row names none.
        holds_forms: Whether that is the word as the sentence has it, and not its lemma.
    """

    word: Callable[[Hit], str]
    holds_forms: bool

    def names(self, verb: str, hit: Hit) -> bool:
        """Whether a row's word is this verb. As a lemma, `found` is not `find`."""
        word = self.word(hit)
        if word not in verb_forms(verb):
            return False
        if self.holds_forms or not is_verb(word):
            return True
        return usual_spelling(word) == usual_spelling(verb)

    def lemma(self, hit: Hit) -> str:
        """The likeliest lemma of a row's word."""
        word = self.word(hit)
        if is_verb(word) and not self.holds_forms:
            return word
        return next(iter(verb_bases(word)), word)


def word_column_names(header: Iterable[str]) -> list[str]:
    """The names in a header that a column of lemmas or forms may have, the surest first."""
    names = [name for name in header if column_key(name) in _NAMES]
    return sorted(names, key=lambda name: _NAMES.index(column_key(name)))


def word_in(cell: str) -> str:
    """The word that a cell names, as `stir` for `Stir up` or `stir.v`. A noun's keeps its class."""
    cell = normalize("NFKC", cell).strip().lower()
    if _OTHER_CLASS.search(cell):
        return cell
    word = WORD.search(_WORDS_BEFORE_A_VERB.sub("", _VERB_CLASS.sub("", cell)))
    return word[0] if word else ""


def find_word_columns(sample: Sequence[Hit], verb: str | None) -> list[WordColumn]:
    """The columns that have such a name, and whose words are indeed those of their rows."""
    columns = []
    for name in word_column_names(sample[0].extra):
        column = _column_named(name, sample)
        if column and not (verb and _is_about_another_word(column, sample, verb)):
            columns.append(column)
    return columns


def _column_named(name: str, sample: Sequence[Hit]) -> WordColumn | None:
    def word(hit: Hit) -> str:
        return word_in(hit.extra.get(name, ""))

    rows = [(word(hit), _text(hit).lower()) for hit in sample if word(hit)]
    stems = [(_OTHER_CLASS.split(named)[0], text) for named, text in rows]
    if share(stem in text or form_finder(stem).search(text) for stem, text in stems) < 1 / 2:
        return None
    is_as_written = share(named in WORD.findall(text) for named, text in rows) > _NEARLY_ALL
    is_inflected = share(verb_bases(named) and not is_verb(named) for named, _ in rows) > 1 / 4
    holds_forms = is_inflected or (is_as_written and column_key(name) not in _LEMMA_NAMES)
    return WordColumn(word, holds_forms)


def _is_about_another_word(column: WordColumn, sample: Sequence[Hit], verb: str) -> bool:
    """Whether a file is all about `verb` and the column is not, as for the verb after `help`."""
    if share(form_finder(verb).search(_text(hit)) for hit in sample) < _NEARLY_ALL:
        return False
    return share(column.word(hit) in verb_forms(verb) for hit in sample) < 1 - _NEARLY_ALL


def _text(hit: Hit) -> str:
    return hit.left if hit.node is None else hit.node


def rows_of_verb(hits: Iterable[Hit], column: WordColumn, verb: str, path: Path) -> Iterator[Hit]:
    """The rows that name a verb, or that name no word at all. Raises if there is none."""
    others: Counter[str] = Counter()
    is_found = False
    above = None  # the last row that names a word, which may stand for a group of rows
    for hit in hits:
        if column.word(hit):
            above = hit
        elif above and hit.node is None and not column.names(verb, above):
            if form_finder(column.lemma(above)).search(hit.left):
                others[column.lemma(above)] += 1
                continue
        if _is_row_of(verb, hit, column):
            is_found = True
            yield hit
        else:
            others[column.lemma(hit)] += 1
    if not is_found:
        problem = f"no row is for '{verb}'; the rows are for {listed(others)}"
        raise CpaError(problem, "Name one of those with --verb.")
    if others:
        log.info(f"{path}: left out {others.total()} row(s) for other words: {listed(others)}.")


def _is_row_of(verb: str, hit: Hit, column: WordColumn) -> bool:
    word = column.word(hit)
    # The cells of a row with stray delimiters may be anywhere.
    if not word or (hit.fault and form_finder(verb).search(hit.left + str(hit.extra))):
        return True
    if hit.is_from_our_table and hit.node and form_finder(verb).search(hit.node):
        return column.names(verb, hit) or not is_verb(word)  # it may be labelled `x`
    return column.names(verb, hit)


def only_verb(hits: Iterable[Hit], column: WordColumn, verb: str) -> Iterator[Hit]:
    """All the rows, if they are for this verb. Otherwise the error says which verbs there are."""
    verbs: Counter[str] = Counter()
    for hit in hits:
        verbs[verb if _is_row_of(verb, hit, column) else column.lemma(hit)] += 1
        if len(verbs) == 1 and verb in verbs:
            yield hit
    if set(verbs) != {verb}:
        raise CpaError(f"the rows are for several verbs: {listed(verbs)}", "Name one with --verb.")


def listed(verbs: Counter[str]) -> str:
    """Some verbs with their numbers of rows, for a message."""
    return some((f"{verb} ({count})" for verb, count in verbs.most_common()), _VERBS_NAMED)
