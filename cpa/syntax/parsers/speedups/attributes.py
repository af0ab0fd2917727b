"""The attribute ruler and the lemmatiser, run once for each word, tag and label.

Nearly all of the ruler's rules look at one token, so its result can be cached. The few rules over
several tokens cannot be. For these, the cache records which tokens could be a rule's last and last
but one, and a document that has such a pair goes through spaCy's own components.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.matcher import Matcher
from spacy.tokens import Doc

from cpa.syntax.parsers.speedups.token_rows import CACHED_TYPES, RowsByType, by_document

ASSIGNED = ["POS", "MORPH", "LEMMA"]  # the attributes that the two components set

# The columns of a token's row.
_ASSIGNED_COLUMNS = slice(0, len(ASSIGNED))
_COULD_BE_LAST_BUT_ONE = 3  # has a bit set for each longer rule in which it could
_COULD_BE_LAST = 4  # likewise
_NEEDS_SPACY = 5  # is not 0 if its document must go through spaCy's own components
_COLUMNS = 6
_BITS = 64  # further rules share bits, which only sends more documents to spaCy
_CACHED_LEMMAS = CACHED_TYPES // 2
_ANY_WORD = "word"  # stands for every word that no rule names

TokenPattern = dict[str, Any]  # what a rule asks of one token, as spaCy's Matcher writes it


class _RulerInput(NamedTuple):
    """All that the ruler can tell about a token. The tag and the label are spaCy's hashes."""

    word: str
    tag: int
    label: int


class CachedAttributes:
    """A replacement for a pipeline's attribute ruler and lemmatiser together."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        """Whether lemmas come from rules, and the ruler asks only what the cache can answer."""
        if getattr(nlp.get_pipe("lemmatizer"), "mode", "") != "rule":
            return False
        for token in _token_patterns(nlp):
            if not token.keys() <= {"TAG", "DEP", "LOWER", "IS_SPACE"}:
                return False
            word_test = token.get("LOWER")
            if isinstance(word_test, dict) and not word_test.keys() <= {"IN", "REGEX"}:
                return False
        return True

    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._ruler = nlp.get_pipe("attribute_ruler")
        self._lemmatizer = nlp.get_pipe("lemmatizer")
        lemma_index = self._lemmatizer.lookups.get_table("lemma_index")
        for word_class in list(lemma_index):  # spaCy has lists here, which are slow to search
            lemma_index[word_class] = frozenset(lemma_index[word_class])
        self._is_named_by_a_rule = _named_word_test(_token_patterns(nlp))
        self._rule_endings = _rule_ending_matcher(nlp)
        self._ruler_rows: dict[_RulerInput, list[int]] = {}
        self._rows = RowsByType(["ORTH", "TAG", "DEP"], self._compute_rows)

    def __call__(self, docs: list[Any]) -> None:
        """Give each token its universal tag, morphology and lemma."""
        rows = self._rows(docs)
        may_end_a_rule = rows[:-1, _COULD_BE_LAST_BUT_ONE] & rows[1:, _COULD_BE_LAST]
        rows[1:, _NEEDS_SPACY] |= may_end_a_rule
        for doc, doc_rows in by_document(rows, docs):
            if doc_rows[:, _NEEDS_SPACY].any():
                self._lemmatizer(self._ruler(doc))
            else:
                doc.from_array(ASSIGNED, doc_rows[:, _ASSIGNED_COLUMNS])

    def _compute_rows(self, types: np.ndarray) -> np.ndarray:
        """The row for each new type, which is given as the hashes of a word, a tag and a label."""
        if len(self._lemmatizer.cache) > _CACHED_LEMMAS:
            self._lemmatizer.cache.clear()
        words = []
        inputs = []
        for word_hash, tag, label in types.tolist():
            word = self._vocab.strings[word_hash]
            words.append(word)
            is_named = self._is_named_by_a_rule(word.lower())
            inputs.append(_RulerInput(word if is_named else _ANY_WORD, tag, label))
        new_inputs = [token for token in dict.fromkeys(inputs) if token not in self._ruler_rows]
        if new_inputs:
            new_rows = self._apply_ruler(new_inputs).tolist()
            self._ruler_rows.update(zip(new_inputs, new_rows, strict=True))
        rows = np.array([self._ruler_rows[token] for token in inputs], dtype=np.uint64)
        doc = Doc(self._vocab, words=words).from_array(ASSIGNED, rows[:, _ASSIGNED_COLUMNS])
        rows[:, _ASSIGNED_COLUMNS] = self._lemmatizer(doc).to_array(ASSIGNED)
        rows[:, _NEEDS_SPACY] = doc.to_array("IS_SPACE")  # `_ANY_WORD` hides white space
        return rows

    def _apply_ruler(self, inputs: list[_RulerInput]) -> np.ndarray:
        """The rows that the ruler's one-token rules give, with the bits for its longer rules."""
        doc = Doc(self._vocab, words=[token.word for token in inputs])
        tags_and_labels = [(token.tag, token.label) for token in inputs]
        doc.from_array(["TAG", "DEP"], np.array(tags_and_labels, dtype=np.uint64))
        rows = np.zeros((len(inputs), _COLUMNS), dtype=np.uint64)
        if len(self._rule_endings):  # an empty Matcher warns
            for key, token, _ in self._rule_endings(doc):
                column, bit = map(int, self._vocab.strings[key].split())
                rows[token, column] |= np.uint64(bit)
        one_token_matches = [
            (rule, key, start, end)
            for rule, key, start, end in self._ruler.match(doc)
            if end - start == 1
        ]
        self._ruler.set_annotations(doc, one_token_matches)
        rows[:, _ASSIGNED_COLUMNS] = doc.to_array(ASSIGNED)
        return rows


def _rule_patterns(nlp: Any) -> list[list[TokenPattern]]:
    rules = nlp.get_pipe("attribute_ruler").patterns
    return [pattern for rule in rules for pattern in rule["patterns"]]


def _token_patterns(nlp: Any) -> list[TokenPattern]:
    return [token for pattern in _rule_patterns(nlp) for token in pattern]


def _rule_ending_matcher(nlp: Any) -> Matcher:
    """A matcher for the last two tokens of each longer rule. A match's key is a column and a bit."""
    matcher = Matcher(nlp.vocab)
    longer_patterns = [pattern for pattern in _rule_patterns(nlp) if len(pattern) > 1]
    for number, pattern in enumerate(longer_patterns):
        bit = 1 << (number % _BITS)
        matcher.add(f"{_COULD_BE_LAST_BUT_ONE} {bit}", [[pattern[-2]]])
        matcher.add(f"{_COULD_BE_LAST} {bit}", [[pattern[-1]]])
    return matcher


def _named_word_test(tokens: list[TokenPattern]) -> Callable[[str], bool]:
    """A test of whether any of these token patterns singles out a lower-case word."""
    words = set()
    expressions = []
    for token in tokens:
        word_test = token.get("LOWER")
        if isinstance(word_test, dict):
            words.update(word_test.get("IN", ()))
            if "REGEX" in word_test:
                expressions.append(word_test["REGEX"])
        elif word_test is not None:
            words.add(word_test)
    any_expression = re.compile("|".join(expressions) or "$^")  # "$^" matches no word
    return lambda word: word in words or bool(any_expression.search(word))
