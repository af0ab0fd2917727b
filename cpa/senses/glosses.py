"""WordNet's definitions of a verb, and of the phrasal verbs made from it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from cpa.semantics.words.spelling import spellings
from cpa.support.resources import resource_text

MARK = "(WordNet)"  # ends an implicature that is one of these


class Gloss(NamedTuple):
    lemma: str  # `throw` or `throw away`
    valency: str  # `t` if it may take an object, and `i` if it may do without
    definition: str
    examples: tuple[str, ...]


@cache
def glosses(verb: str) -> list[Gloss]:
    """The commonest sense of each lemma comes first."""
    forms = "|".join(map(re.escape, sorted(spellings(verb))))
    rows = re.findall(
        rf"\n((?:{forms})[ \t].*)", resource_text("lexicons", "fitted/glosses.tsv.gz")
    )
    found: dict[str, Gloss] = {}
    for lemma, valency, definition, *examples in (row.split("\t") for row in rows):
        found.setdefault(definition, Gloss(lemma, valency, definition, tuple(examples)))
    return list(found.values())


def idiom_nouns(verb: str) -> set[str]:
    """The nouns of WordNet's phrases such as `kick the bucket`."""
    phrases = (gloss.lemma.split() for gloss in glosses(verb))
    return {words[2] for words in phrases if words[2:] and words[1] in ("the", "a", "one's")}
