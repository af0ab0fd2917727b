"""The WordNet senses of a phrase's head, with rules for pronouns, numbers, names and compounds."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from cpa.semantics.meaning import HeadKind
from cpa.semantics.wordnet import Senses, name_senses, noun_senses, synset_named
from cpa.semantics.words.lists import word_list
from cpa.support.resources import resource_rows

# The synsets that each of the entity tagger's labels stands for.
_ENTITY_ANCHORS = {
    "PERSON": "person", "NORP": "person", "ORG": "organization", "GPE": "district organization",
    "LOC": "region.3", "FAC": "building", "PRODUCT": "artifact", "EVENT": "social_event",
    "WORK_OF_ART": "writing.2", "LAW": "law.2", "LANGUAGE": "language", "DATE": "time_period",
    "TIME": "time_period", "MONEY": "money", "PERCENT": "percentage",
    "QUANTITY": "unit_of_measurement",
}  # fmt: skip
_ANY_NAME = "person person person organization district"  # three names in five are people's
# How much each source of evidence about a name counts.
_ENTITY_WEIGHT = 3.0
_KNOWN_NAME_WEIGHT = 1.0
_COMMON_NOUN_WEIGHT = 2.0
_ANY_NAME_WEIGHT = 1.0
_CURRENCY_SIGNS = frozenset("$£€¥")
_SHORT_WORD = 4  # letters; a word this short, such as "hers", is not taken for a plural


class PhraseHead(NamedTuple):
    """All that a noun phrase's senses depend on.

    Attributes:
        word: The head word, in lower case.
        modifiers: The words before it that may form a compound with it.
        is_name: Whether it is tagged as a proper noun.
        is_number: Whether it is tagged as a number.
        entity: The named entity label of a name or a number, if it has one.
    """

    word: str
    modifiers: tuple[str, ...] = ()
    is_name: bool = False
    is_number: bool = False
    entity: str = ""

    def forms(self) -> list[str]:
        """What to look up, longest first: `red fire engine`, `fire engine`, `engine`."""
        words = (*self.modifiers, self.word)
        return [" ".join(words[first:]) for first in range(len(words))]


def kind_and_senses(head: PhraseHead) -> tuple[HeadKind, Senses]:
    """What kind of word a head is, and its senses."""
    word = head.word
    if word in word_list("reflexives"):
        return HeadKind.REFLEXIVE, _listed_senses(word)
    if word in word_list("personal_pronouns") and not head.is_name:
        if senses := _listed_senses(word):
            return HeadKind.PERSONAL, senses
        return HeadKind.NEUTRAL, ()
    if word in word_list("neutral_pronouns"):
        return HeadKind.NEUTRAL, ()
    if head.is_number or re.fullmatch(r"[\d.,]+", word):
        return HeadKind.NOUN, _senses_of_number(head)
    if head.is_name:
        return HeadKind.NAME, _senses_of_name(head)
    if senses := _senses_of_common_noun(head):
        return HeadKind.NOUN, senses
    return HeadKind.UNKNOWN, ()


def _senses_of_number(head: PhraseHead) -> Senses:
    if _CURRENCY_SIGNS.intersection(head.modifiers):
        return _equal_senses("money")
    return _equal_senses(_ENTITY_ANCHORS.get(head.entity, "number.2"))


def _senses_of_common_noun(head: PhraseHead) -> Senses:
    """The senses of the longest known compound, else of the word, else of its last part."""
    after_hyphen = head.word.rpartition("-")[2]
    for form in (*head.forms(), after_hyphen):
        listed = _listed_senses(form) if form == head.word else ()
        if senses := listed or noun_senses(form):
            return senses
    return ()


def _senses_of_name(head: PhraseHead) -> Senses:
    """A name's senses. The entity tagger and WordNet are each often wrong, so both count."""
    if any(modifier.rstrip(".") in word_list("titles") for modifier in head.modifiers):
        return _equal_senses("person")
    as_known_name = _senses_of_known_name(head)
    may_be_common_noun = not as_known_name and head.entity != "PERSON"
    as_common_noun = noun_senses(head.word) if may_be_common_noun else ()
    sources = [
        (_equal_senses(_ENTITY_ANCHORS.get(head.entity, "")), _ENTITY_WEIGHT),
        (as_known_name, _KNOWN_NAME_WEIGHT),
        (as_common_noun, _COMMON_NOUN_WEIGHT),
        (_equal_senses(_ANY_NAME), _ANY_NAME_WEIGHT),
    ]
    total = sum(weight for senses, weight in sources if senses)
    combined = []
    for senses, weight in sources:
        combined += [(synset, share * weight / total) for synset, share in senses]
    return tuple(combined)


def _senses_of_known_name(head: PhraseHead) -> Senses:
    """The senses of the longest form that WordNet has as a proper noun."""
    for form in head.forms():
        if senses := name_senses(form):
            return senses
    return ()


def _listed_senses(word: str) -> Senses:
    """The senses that `closed-nouns.tsv` gives to a word that WordNet lacks or misreads."""
    anchors = _listed_anchors().get(word, "")
    if not anchors and len(word) > _SHORT_WORD:
        anchors = _listed_anchors().get(word.removesuffix("s"), "")
    return _equal_senses(anchors)


@cache
def _listed_anchors() -> dict[str, str]:
    rows = resource_rows("lexicons", "closed-nouns.tsv")
    return {word: row["anchors"] for row in rows for word in row["words"].split()}


def _equal_senses(anchors: str) -> Senses:
    """Senses with equal shares, from the names of synsets with spaces between them."""
    names = anchors.split()
    return tuple((synset_named(name), 1 / len(names)) for name in names)
