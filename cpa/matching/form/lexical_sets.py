"""Whether a noun phrase is one of the words that a slot lists, or is close to them in WordNet."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cpa.matching.readings import Filler
from cpa.patterns.model import Option
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import HeadKind, Meaning
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.nouns import word_keys
from cpa.syntax.clause import Clause

LEAST_SHARE = 0.2  # of a word's uses, for it to count as having a sense or a type
_CLOSE_INFORMATION = 6.3  # a synset with this much information covers under 0.2% of noun uses
# An item's other words must stand this near to the phrase.
_WORDS_BEFORE = 3
_WORDS_AFTER = 6
_BRACKETED = re.compile(r"\[.*\]|\(.*\)")
_MARKERS = frozenset({"poss", "refldet", "mod", "adj"})  # notation, and no words of an item


class ListedItem(NamedTuple):
    """An item that a slot lists: its option, and the forms of each word apart from its head."""

    option: Option
    other_words: list[frozenset[str]]


class SetItem(NamedTuple):
    """An item of a lexical set. `call of nature` has the head `call`, and one other word."""

    head: str
    other_words: list[str]


def split_item(item: str) -> SetItem:
    """An item's head, which is its last word before any preposition, and its other content words."""
    words = _BRACKETED.sub(" ", item).lower().replace("-", " ").split() or [item]
    head_position = 0
    while head_position + 1 < len(words) and not is_preposition(words[head_position + 1]):
        head_position += 1
    head = words.pop(head_position)
    function_words = word_list("determiners", "possessives", "prepositions") | _MARKERS
    return SetItem(head, [word for word in words if word not in function_words])


class LexicalSet:
    """The words that some options list, prepared for testing many phrases."""

    def __init__(self, options: Sequence[Option], lexicon: SemanticLexicon) -> None:
        self._items_by_head: dict[str, list[ListedItem]] = defaultdict(list)
        self._close_synsets: set[int] = set()
        for option in options:
            for item in option.words:
                head, other_words = split_item(item)
                listed = ListedItem(option, [word_keys(word) for word in other_words])
                for key in word_keys(head):
                    self._items_by_head[key].append(listed)
                if not other_words:
                    self._close_synsets |= _close_synsets(head, option.type, lexicon)

    def find(self, filler: Filler, clause: Clause) -> ListedItem | None:
        """The longest item that the phrase is, or None if it is no item."""
        if self._items_by_head.keys().isdisjoint(filler.keys):
            return None
        items: list[ListedItem] = []
        for key in sorted(filler.keys):
            items += self._items_by_head.get(key, ())
        if any(item.other_words for item in items):
            up_to_head = filler.phrase.span[0], filler.phrase.head[1]
            near = clause.words_near(up_to_head, _WORDS_BEFORE, _WORDS_AFTER)
            present = {word.text for word in near}
            items = [item for item in items if all(forms & present for forms in item.other_words)]
        return max(items, key=lambda item: len(item.other_words), default=None)

    def nearness(self, meaning: Meaning) -> float:
        """The share of a noun's uses that have a sense close to a listed word's."""
        if not self._close_synsets or meaning.kind is not HeadKind.NOUN:
            return 0.0
        nearness = 0.0
        for synset, share in meaning.senses:
            if not self._close_synsets.isdisjoint(wordnet.lineage(synset)):
                nearness += share
        return nearness


def _close_synsets(word: str, written_type: str, lexicon: SemanticLexicon) -> set[int]:
    """A word's senses and their hypernyms, if narrow enough that what is under them is like it.

    Its senses are those that have the slot's type, or else its common ones.
    """
    ontology = lexicon.ontology
    type_name = ontology.resolve(written_type) or ""
    senses = lexicon.word_meaning(word).senses
    synsets = [synset for synset, _ in senses if type_name in ontology.classes(synset)]
    if not synsets:
        synsets = [synset for synset, share in senses if share >= LEAST_SHARE]

    candidates = set(synsets)
    for synset in synsets:
        candidates.update(wordnet.parents(synset))
    return {synset for synset in candidates if wordnet.information(synset) >= _CLOSE_INFORMATION}
