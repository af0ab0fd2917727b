"""WordNet's and PropBank's definitions of a verb, and of its phrasal verbs and idioms."""

from __future__ import annotations

import gzip
import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from cpa.semantics.words.spelling import spellings
from cpa.support.resources import resource

WORDNET_MARK = "(WordNet)"  # ends an implicature that is one of WordNet's definitions
PROPBANK_MARK = "(PropBank, CC BY-SA 4.0)"  # its licence asks for both to be named
_CREDIT = re.compile(
    rf"\s*(?:{re.escape(WORDNET_MARK)}|{re.escape(PROPBANK_MARK)}|\(language model: [^()]*\))$"
)
_IDIOM_DETERMINERS = ("the", "a", "one's")


class GlossSource(StrEnum):
    """Where a definition comes from. The values are the names under which to credit it."""

    WORDNET = "WordNet"
    PROPBANK = "PropBank"


class NumberedRole(NamedTuple):
    """One of the roles of a PropBank sense.

    Attributes:
        number: 0 for PropBank's `ARG0`, and so on.
        function: The role's commonest place in PropBank's examples, as in an active sentence:
            `subject`, `object`, `indirect object`, `complement`, `clause`, or a preposition. It is
            empty if no example shows one.
        description: Such as `thing thrown`.
    """

    number: int
    function: str
    description: str


class Gloss(NamedTuple):
    """One sense of a verb.

    Attributes:
        lemma: `throw` or `throw away`.
        valency: Holds `t` if the sense may take an object, and `i` if it may do without. For
            PropBank it is only what the examples show, so it may lack a letter, or both.
        definition: The source's own words.
        examples: WordNet's examples. PropBank's are not shipped.
        source: Whose sense it is.
        roles: PropBank's roles. WordNet has none.
    """

    lemma: str
    valency: str
    definition: str
    examples: tuple[str, ...]
    source: GlossSource = GlossSource.WORDNET
    roles: tuple[NumberedRole, ...] = ()

    @property
    def is_phrase(self) -> bool:
        """Whether the lemma has other words after the verb."""
        return " " in self.lemma

    @property
    def mark(self) -> str:
        """The credit that ends an implicature which is made from this definition."""
        return WORDNET_MARK if self.source is GlossSource.WORDNET else PROPBANK_MARK


def model_mark(model: str) -> str:
    """The credit that ends an implicature which a language model has worded."""
    return f"(language model: {re.sub(r'[()]', '', model)})"


def without_credit(implicature: str) -> str:
    """An implicature without the mark of its source."""
    return _CREDIT.sub("", implicature)


@cache
def glosses(verb: str, source: GlossSource = GlossSource.WORDNET) -> list[Gloss]:
    """One source's senses of the verb and of its phrases.

    Each lemma's senses are in the source's order, which in WordNet has the commonest first.
    """
    # One search of the whole table is much quicker than splitting every row of it.
    any_spelling = "|".join(map(re.escape, sorted(spellings(verb))))
    distinct: dict[tuple[str, ...], Gloss] = {}
    for row in re.findall(rf"\n{source}\t((?:{any_spelling})[ \t].*)".encode(), _table()):
        lemma, valency, definition, *details = row.decode().split("\t")
        gloss = Gloss(
            lemma=lemma, valency=valency, definition=definition, examples=(), source=source
        )
        if source is GlossSource.WORDNET:
            # Lemmas with one definition are synonyms, or spellings of one verb.
            distinct.setdefault((definition,), gloss._replace(examples=tuple(details)))
        else:
            # A PropBank definition is so short that `take away` and `take off` may share it.
            _verb, *particles = lemma.split()
            roles = tuple(map(_numbered_role, details))
            distinct.setdefault((definition, *particles, *details), gloss._replace(roles=roles))
    return list(distinct.values())


@cache
def _table() -> bytes:
    """The whole table. Only the rows that are asked for are decoded, which saves time."""
    return gzip.decompress(resource("lexicons", "fitted/glosses.tsv.gz").read_bytes())


def _numbered_role(cell: str) -> NumberedRole:
    """The role in a cell such as `1:object:thing thrown`."""
    number, function, description = cell.split(":", 2)
    return NumberedRole(int(number), function, description)


def idiom_nouns(verb: str) -> set[str]:
    """The nouns of WordNet's phrases such as `kick the bucket`."""
    nouns = set()
    for gloss in glosses(verb):
        words = gloss.lemma.split()
        if len(words) > 2 and words[1] in _IDIOM_DETERMINERS:
            nouns.add(words[2])
    return nouns
