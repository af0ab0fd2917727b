"""Names that the tagger misses at the start of a sentence, where any word has a capital."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from cpa.sketches.fillers import NAME, GrammaticalFiller, Kind

# A capitalised word inside a sentence, and not in a longer name such as "Cold War".
_LONE_NAME = re.compile(r"\b[a-z]+,? ([A-Z][a-z]+)\b(?! [A-Z])")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+\b")


def names_in(sentences: Iterable[str]) -> frozenset[str]:
    """The words that have a capital more often than not, inside these sentences."""
    text = "\n".join(sentences)
    capitalised = Counter(_LONE_NAME.findall(text))
    lower_case = Counter(_LOWER_CASE_WORD.findall(text))
    return frozenset(word for word in capitalised if capitalised[word] > lower_case[word.lower()])


def with_name_pooled(filler: GrammaticalFiller, names: frozenset[str]) -> GrammaticalFiller:
    """The filler as a name, if it is a noun that has a capital and is one of the `names`."""
    word = filler.phrase.word if filler.phrase else ""
    if filler.kind is Kind.NOUN and word[:1].isupper() and word.title() in names:
        return filler._replace(lemma=NAME, kind=Kind.POOLED)
    return filler
