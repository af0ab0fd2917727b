"""How often each word form occurs in a corpus, counted while the corpus streams past."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from cpa.corpus.corpora import chunks
from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.sentences import sentences_of

_EXACT_CHARACTERS = 6_000_000  # about a million words
_PLAIN_KINDS = (PassageKind.TEXT, PassageKind.SENTENCE)
_FIRST_BEYOND_ASCII = 128
# Makes a space of each ASCII byte that is no letter. A regular expression takes twice as long.
_LETTERS_ONLY = bytes(
    byte if byte >= _FIRST_BEYOND_ASCII or chr(byte).isalpha() else ord(" ") for byte in range(256)
)
_PUNCTUATION_BEYOND_ASCII = "‘’“”–—…\N{NO-BREAK SPACE}"


class WordCounter:
    """Counts the word forms of a corpus, in lower case.

    The first million words are all counted. Of the next million, every second chunk is
    counted twice; then every third three times, and so on. So the time and the memory that this
    takes grow only with the logarithm of the corpus's size.
    """

    def __init__(self) -> None:
        self._counts: Counter[bytes] = Counter()

    def counting(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        """The same passages, which are counted on the way."""
        characters = 0
        waiting = 0  # chunks since the last one that was counted
        for chunk in chunks(passages):
            waiting += 1
            if waiting > characters // _EXACT_CHARACTERS:
                self._count(chunk, weight=waiting)
                waiting = 0
            characters += sum(len(passage.text) for passage in chunk)
            yield from chunk

    def counts(self) -> dict[str, int]:
        """The count of each form so far."""
        return {word.decode(): count for word, count in self._counts.items()}

    def _count(self, chunk: list[Passage], weight: int) -> None:
        text = " ".join(map(_running_text, chunk)).lower()
        for mark in _PUNCTUATION_BEYOND_ASCII:
            text = text.replace(mark, " ")
        words = text.encode(errors="replace").translate(_LETTERS_ONLY).split()
        if weight == 1:
            self._counts.update(words)
        else:
            self._counts.update({word: count * weight for word, count in Counter(words).items()})


def _running_text(passage: Passage) -> str:
    """A passage's words, without the lemmas and tags of a treebank."""
    if passage.kind in _PLAIN_KINDS:
        return passage.text
    return " ".join(sentence.text for sentence in sentences_of(passage, []))
