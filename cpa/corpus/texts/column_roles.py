"""Telling, once for a file with a token on each line, what its columns hold."""

from __future__ import annotations

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from cpa.corpus.texts import Text, is_common_word, share
from cpa.io.tables.reading import column_key
from cpa.semantics.words.verbs import verb_bases

STRUCTURE = re.compile(r"\s*<([/?!]?)([A-Za-z][\w.:-]*)([^\t<]*)>\s*")
COMMENT = re.compile(r"#(?:[A-Za-z_.]+=|[ #]*[A-Za-z][^\t]*$|$)|-DOCSTART-")
_WORD_HEADERS = ("word", "form", "token", "wordform", "tokens", "words", "orth", "text")
_OTHER_HEADERS = ("lemma", "pos", "tag", "upos", "xpos", "ner", "label", "sentence")
_SENTENCE_HEADERS = ("sentenceid", "sentid", "sid", "sentence")
_REGULAR, _EVEN, _NEARLY_BEST = 0.9, 0.75, 0.6
_ENOUGH_TO_REPEAT, _MOST_DISTINCT = 200, 0.9  # running text repeats its words, unlike a word list
_LONGEST_TOKEN_ROW = 3  # words in a cell, as in "in spite of"


@dataclass(frozen=True, slots=True)
class Columns:
    separator: str | None  # None for any run of spaces
    word: int = 0
    header: tuple[str, ...] = ()
    counter: int | None = None  # numbers the tokens of each sentence
    sentence: int | None = None  # names the sentence
    is_quoted: bool = False

    def cells(self, line: str) -> list[str]:
        if self.is_quoted and '"' in line:
            return next(csv.reader([line.rstrip("\n")], delimiter=self.separator or " "))
        return line.rstrip("\n").split(self.separator)


def _is_token_line(line: str) -> bool:
    return not (STRUCTURE.fullmatch(line) or COMMENT.match(line))


def columns_of(text: Text) -> Columns | None:
    lines = list(filter(_is_token_line, text.sample))
    if len(lines) < 2 or share("</" in line or "/>" in line for line in lines) > 1 - _REGULAR:
        return None
    separator = next((m for m in "\t,;" if share(m in line for line in lines) > 1 / 2), None)
    found = _with_separator(lines, separator) if separator else None
    return found or (None if separator == "\t" else _with_separator(lines, None))


def _with_separator(lines: list[str], separator: str | None) -> Columns | None:
    is_quoted = separator in (",", ";") or any('\t""""' in f"\t{line}" for line in lines)
    is_quoted |= separator is not None and share(line.count('"') > 1 for line in lines) > _REGULAR
    found = Columns(separator, is_quoted=is_quoted)
    rows = [found.cells(line) for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    while len(rows[0]) != width and len(rows) > 2 and separator != "\t":
        del rows[0]  # a title
    keys = [column_key(cell) for cell in rows[0]]
    word = _named_word_column(keys)
    if word is not None:
        sentence = next((keys.index(name) for name in _SENTENCE_HEADERS if name in keys), None)
        found = replace(found, header=tuple(rows.pop(0)), sentence=sentence)
    elif not _could_be_tokens(lines, rows, separator):
        return None
    table = [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
    if word is None and (
        _holds_prose(table, separator, rows) or (word := _word_column(table)) is None
    ):
        return None
    if word >= len(table) or share(" " in cell for cell in table[word]) > 1 - _REGULAR:
        return None
    words = table[word]
    if len(words) > _ENOUGH_TO_REPEAT and _is_word_list(words):
        return None
    counter = next((at for at, column in enumerate(table[:word]) if _counts_tokens(column)), None)
    return replace(found, word=word, counter=counter)


def _could_be_tokens(lines: list[str], rows: list[list[str]], separator: str | None) -> bool:
    """Commas and spaces are found in sentences too, but those are uneven and have spaces."""
    if separator is None:
        return share(len(a) == len(b) for a, b in pairwise(rows)) > _EVEN
    return separator == "\t" or share(" " in line.strip() for line in lines) < 1 - _REGULAR


def _is_word_list(words: list[str]) -> bool:
    """Running text repeats its words, but seldom one straight after the other."""
    is_sorted = share(a.lower() <= b.lower() for a, b in pairwise(words)) > _REGULAR
    is_stuck = share(a == b for a, b in pairwise(words)) > 1 / 2
    return is_sorted or is_stuck or len(set(words)) > _MOST_DISTINCT * len(words)


def _named_word_column(keys: list[str]) -> int | None:
    """`Word NN word` is a token, not a header: that names a second column too."""
    if not any(key in _OTHER_HEADERS or key.endswith("id") for key in keys):
        return None
    return next((keys.index(name) for name in _WORD_HEADERS if name in keys), None)


def _holds_prose(table: list[list[str]], separator: str | None, rows: list[list[str]]) -> bool:
    if separator:
        return any(
            share(len(cell.split()) >= _LONGEST_TOKEN_ROW for cell in column) > 1 / 2
            for column in table
        )
    if share(len(row) == 1 for row in rows) > _REGULAR:
        return False
    # Spaces also separate the words of sentences, but those have no column of tags or numbers.
    has_codes = any(
        share(not re.fullmatch(r"\W*[A-Za-z]?[a-z'’-]+\W*|[.!?]|I|A|", cell) for cell in column)
        > _EVEN
        for column in table[len(table) < _LONGEST_TOKEN_ROW :]
    )
    word_columns = sum(share(map(_is_known, column)) > 1 / 5 for column in table)
    ends_sentences = share(len(row) > 2 and row[-1][-1] in ".!?" for row in rows) > 1 / 2
    return not has_codes or ends_sentences or word_columns > _LONGEST_TOKEN_ROW


def _is_known(word: str) -> bool:
    return word.isalpha() and (is_common_word(word) or bool(verb_bases(word)))


def _word_column(table: list[list[str]]) -> int | None:
    """The column with many different English words, and of those the one that inflects them."""
    distinct = [{cell.lower() for cell in column} for column in table]
    known = [list(filter(_is_known, words)) for words in distinct]
    if not (most := max(map(len, known))):
        return None
    inflected = {
        at: sum(word not in (verb_bases(word) or (word,)) for word in words)
        for at, words in enumerate(known)
        if len(words) >= _NEARLY_BEST * most
    }
    return next(
        at for at, count in inflected.items() if count >= _NEARLY_BEST * max(inflected.values())
    )


def _counts_tokens(column: list[str]) -> bool:
    numbers = [int(cell) for cell in column if cell.isdecimal() and len(cell) < 10]
    steps = share(b == a + 1 or b <= 1 < a for a, b in pairwise(numbers))
    return len(numbers) > _REGULAR * len(column) - 2 and steps > _EVEN and min(numbers) <= 1
