"""WordNet's definitions of a verb, and of the phrasal verbs and idioms made from it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from cpa.semantics.words.spelling import spellings
from cpa.support.resources import resource_text

WORDNET_MARK = "(WordNet)"  # ends an implicature that is one of these definitions
_IDIOM_DETERMINERS = ("the", "a", "one's")


class Gloss(NamedTuple):
    """One WordNet sense of a verb."""

    lemma: str  # `throw` or `throw away`
    valency: str  # holds `t` if it may take an object, and `i` if it may do without
    definition: str
    examples: tuple[str, ...]

    @property
    def is_phrase(self) -> bool:
        """Whether the lemma has other words after the verb."""
        return " " in self.lemma


@cache
def glosses(verb: str) -> list[Gloss]:
    """The senses of the verb and of its phrases, with each lemma's commonest sense first."""
    # One search of the whole table is much quicker than splitting every row of it.
    any_spelling = "|".join(map(re.escape, sorted(spellings(verb))))
    table = resource_text("lexicons", "fitted/glosses.tsv.gz")
    by_definition: dict[str, Gloss] = {}
    for row in re.findall(rf"\n((?:{any_spelling})[ \t].*)", table):
        lemma, valency, definition, *examples = row.split("\t")
        gloss = Gloss(lemma=lemma, valency=valency, definition=definition, examples=tuple(examples))
        by_definition.setdefault(definition, gloss)
    return list(by_definition.values())


def idiom_nouns(verb: str) -> set[str]:
    """The nouns of WordNet's phrases such as `kick the bucket`."""
    nouns = set()
    for gloss in glosses(verb):
        words = gloss.lemma.split()
        if len(words) > 2 and words[1] in _IDIOM_DETERMINERS:
            nouns.add(words[2])
    return nouns
