"""Measures of a sample of a file, by which its layout is recognised."""

from __future__ import annotations

from collections.abc import Iterable

from cpa.semantics.words.lists import word_list

_FUNCTION_WORD_LISTS = (
    "prepositions", "determiners", "articles", "subject_pronouns", "object_pronouns", "modals",
    "auxiliaries", "relative_pronouns",
)  # fmt: skip


def share(results: Iterable[object]) -> float:
    """The share of some results that are true; 0 if there are none."""
    truths = list(map(bool, results))
    return sum(truths) / max(1, len(truths))


def is_function_word(word: str) -> bool:
    """Whether a word is an English preposition, determiner, pronoun or auxiliary."""
    return word.lower() in word_list(*_FUNCTION_WORD_LISTS)


def count_function_words(text: str) -> int:
    """How many English function words a text has, which shows how much prose it holds."""
    function_words = word_list(*_FUNCTION_WORD_LISTS)
    return len([word for word in text.lower().split() if word in function_words])
