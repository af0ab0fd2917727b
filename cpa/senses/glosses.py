"""WordNet's definitions of a verb, and of the phrasal verbs made from it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from cpa.support.resources import resource_text
from cpa.words.spelling import spellings

MARK = "(WordNet)"  # ends an implicature that is one of these


class Gloss(NamedTuple):
    lemma: str  # `throw` or `throw away`
    definition: str


@cache
def glosses(verb: str) -> list[Gloss]:
    """The commonest sense of each lemma comes first."""
    forms = "|".join(map(re.escape, sorted(spellings(verb))))
    rows = re.findall(
        rf"\n((?:{forms})(?: [^\t]*)?)\t(.*)", resource_text("lexicons", "fitted/glosses.tsv.gz")
    )
    return list(
        {definition: Gloss(lemma, definition) for lemma, definition in reversed(rows)}.values()
    )[::-1]
