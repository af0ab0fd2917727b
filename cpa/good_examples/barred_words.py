"""A list of words that keep a line from being an example."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from unicodedata import normalize

from cpa.corpus.lines import Line
from cpa.good_examples.ranks import BARRED_WORD_KEY, EXAMPLE_MARK_KEY, ExampleMark
from cpa.semantics.words.nouns import word_keys
from cpa.semantics.words.verbs import verb_bases

_WORD = re.compile(r"[^\W_]+")
_LISTED_WORD = re.compile(r"(?:[^\W_]|\*)+")
_BETWEEN_ITEMS = re.compile(r"[,;\t]")  # as a spreadsheet saves a row, or as people type a list


class BarredWords:
    """The words and phrases of a list, each of which stands for all its forms.

    The list has one to a line. `*` stands for any letters, and `#` begins a comment.

    Attributes:
        items: The words and phrases, in lower case.
    """

    def __init__(self, text: str) -> None:
        rows = (row.partition("#")[0] for row in _plain(text).splitlines())
        cells = (cell for row in rows for cell in _BETWEEN_ITEMS.split(row) if _WORD.search(cell))
        self.items = sorted({" ".join(_LISTED_WORD.findall(cell)) for cell in cells})
        self._phrases: dict[str, list[list[str]]] = {}  # by their first word
        for item in self.items:
            first, *rest = item.split()
            self._phrases.setdefault(first, []).append(rest)
        self._listed = {word for item in self.items for word in item.split()}
        self._with_wildcards = [word for word in self._listed if "*" in word]
        self._listed_by_word: dict[str, set[str]] = {}

    def found_in(self, sentence: str) -> str:
        """The first item that a sentence has; empty if it has none."""
        if not self.items:
            return ""
        words = [self._listed_as(word) for word in _WORD.findall(_plain(sentence))]
        for start, listed in enumerate(words):
            for first in sorted(listed):
                for rest in self._phrases.get(first, ()):
                    if _starts_with(words[start + 1 :], rest):
                        return " ".join([first, *rest])
        return ""

    def marked(self, line: Line) -> Line:
        """The line; rejected as an example if it has one of the words, unless it is pinned."""
        item = self.found_in(line.text)
        if not item:
            return line
        mark = line.extra.get(EXAMPLE_MARK_KEY, ExampleMark.REJECTED)
        return replace(line, extra={**line.extra, EXAMPLE_MARK_KEY: mark, BARRED_WORD_KEY: item})

    def _listed_as(self, word: str) -> set[str]:
        """The list's words of which this one is a form."""
        if word not in self._listed_by_word:
            listed = self._listed & {word, *word_keys(word), *verb_bases(word)}
            listed.update(shape for shape in self._with_wildcards if fnmatchcase(word, shape))
            self._listed_by_word[word] = listed
        return self._listed_by_word[word]


def _plain(text: str) -> str:
    return normalize("NFKC", text).casefold()


def _starts_with(words: Sequence[set[str]], phrase: Sequence[str]) -> bool:
    pairs = zip(phrase, words, strict=False)
    return len(words) >= len(phrase) and all(wanted in listed for wanted, listed in pairs)
