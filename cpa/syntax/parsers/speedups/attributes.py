"""The attribute ruler and the lemmatiser, run once for each word, tag and label."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.matcher import Matcher
from spacy.tokens import Doc

from cpa.syntax.parsers.speedups.columns import CACHED_TYPES, TypeTable, by_document

ASSIGNED = ["POS", "MORPH", "LEMMA"]
# A token's further columns. The first two have a bit for the end of each rule over several tokens.
_COULD_PRECEDE, _COULD_END, _IS_SPECIAL = range(len(ASSIGNED), len(ASSIGNED) + 3)
_BITS = 64


class Attributes:
    @staticmethod
    def fits(nlp: Any) -> bool:
        tests = [token for pattern in _rule_patterns(nlp) for token in pattern]
        words = [test["LOWER"] for test in tests if isinstance(test.get("LOWER"), dict)]
        return (
            getattr(nlp.get_pipe("lemmatizer"), "mode", "") == "rule"
            and all(test.keys() <= {"TAG", "DEP", "LOWER", "IS_SPACE"} for test in tests)
            and all(test.keys() <= {"IN", "REGEX"} for test in words)
        )

    def __init__(self, nlp: Any) -> None:
        self.vocab, self.ruler = nlp.vocab, nlp.get_pipe("attribute_ruler")
        self.lemmatizer = nlp.get_pipe("lemmatizer")
        index = self.lemmatizer.lookups.get_table("lemma_index")
        for part in list(index):
            index[part] = frozenset(index[part])  # spaCy searches these as lists
        patterns = _rule_patterns(nlp)
        self.named = _word_test([token for pattern in patterns for token in pattern])
        self.endings = Matcher(nlp.vocab)
        for at, pattern in enumerate(pattern for pattern in patterns if len(pattern) > 1):
            for column, token in zip((_COULD_PRECEDE, _COULD_END), pattern[-2:], strict=True):
                self.endings.add(f"{column} {1 << at % _BITS}", [[token]])
        self.ruled: dict[tuple[str, int, int], list[int]] = {}
        self.table = TypeTable(["ORTH", "TAG", "DEP"], self._learnt)

    def __call__(self, docs: list[Any]) -> None:
        rows = self.table(docs)
        # A document goes the stock way if it has a space token, or a longer rule may match.
        rows[1:, _IS_SPECIAL] |= rows[:-1, _COULD_PRECEDE] & rows[1:, _COULD_END]
        for doc, own in by_document(rows, docs):
            if own[:, _IS_SPECIAL].any():
                self.lemmatizer(self.ruler(doc))
            else:
                doc.from_array(ASSIGNED, own[:, : len(ASSIGNED)])

    def _learnt(self, columns: np.ndarray) -> np.ndarray:
        if len(self.lemmatizer.cache) > CACHED_TYPES:
            self.lemmatizer.cache.clear()
        words = [self.vocab.strings[orth] for orth in columns[:, 0].tolist()]
        # To the ruler, all the words that no rule names are alike.
        kinds = [
            (word if self.named(word.lower()) else "word", tag, label)
            for word, (_, tag, label) in zip(words, columns.tolist(), strict=True)
        ]
        if new := [kind for kind in dict.fromkeys(kinds) if kind not in self.ruled]:
            self.ruled.update(zip(new, self._ruled(new).tolist(), strict=True))
        rows = np.array([self.ruled[kind] for kind in kinds], dtype=np.uint64)
        doc = Doc(self.vocab, words=words).from_array(ASSIGNED, rows[:, : len(ASSIGNED)])
        rows[:, : len(ASSIGNED)] = self.lemmatizer(doc).to_array(ASSIGNED)
        rows[:, _IS_SPECIAL] = doc.to_array("IS_SPACE")
        return rows

    def _ruled(self, kinds: list[tuple[str, int, int]]) -> np.ndarray:
        doc = Doc(self.vocab, words=[word for word, _, _ in kinds])
        doc.from_array(["TAG", "DEP"], np.array([kind[1:] for kind in kinds], dtype=np.uint64))
        rows = np.zeros((len(kinds), _IS_SPECIAL + 1), dtype=np.uint64)
        for key, token, _ in self.endings(doc) if len(self.endings) else ():
            column, bit = map(int, self.vocab.strings[key].split())
            rows[token, column] |= np.uint64(bit)
        self.ruler.set_annotations(doc, [m for m in self.ruler.match(doc) if m[3] - m[2] == 1])
        rows[:, : len(ASSIGNED)] = doc.to_array(ASSIGNED)
        return rows


def _rule_patterns(nlp: Any) -> list[list[dict[str, Any]]]:
    return [
        pattern for rule in nlp.get_pipe("attribute_ruler").patterns for pattern in rule["patterns"]
    ]


def _word_test(tokens: list[dict[str, Any]]) -> Callable[[str], object]:
    """Whether any of these token patterns singles out a word."""
    tests = [token["LOWER"] for token in tokens if "LOWER" in token]
    tests = [test if isinstance(test, dict) else {"IN": [test]} for test in tests]
    words = {word for test in tests for word in test.get("IN", ())}
    shapes = re.compile("|".join(test["REGEX"] for test in tests if "REGEX" in test) or "$^")
    return lambda word: word in words or shapes.search(word)
