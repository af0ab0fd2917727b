"""How well a noun phrase fills a type or a lexical set."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from functools import cache, lru_cache

from cpa.matching.results import Fit, Status
from cpa.patterns.model import Function, Option
from cpa.semantics import wordnet
from cpa.semantics.lexicon import Kind, Meaning, SemanticLexicon, content_of
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause, Phrase
from cpa.words.lists import is_preposition, word_list
from cpa.words.nouns import word_keys

MEMBER = 4.5
NEIGHBOUR = 2.1
OUTSIDE_TYPE = -1.6
OUTSIDE_SET = -3.5
_LEAST_SHARE = 0.12  # of a word's uses, for it to count as having a type
_NEIGHBOUR_INFORMATION = 6.3  # a shared hypernym this rare covers under 0.2% of noun uses
_BROAD_TYPE = 0.1
_REMEMBERED = 2_000
_CONCRETE = ("Physical Object", "Location", "Group")


@cache
def _coercions() -> dict[str, list[str]]:
    sources = defaultdict(list)
    for row in resource_rows("lexicons", "coercions.tsv"):
        sources[row["stands for"]].append(row["type"])
    return sources


@lru_cache(maxsize=10_000)
def _close_hypernyms(meaning: Meaning) -> frozenset[int]:
    return frozenset(
        synset
        for synset, weight in meaning.hypernyms.items()
        if weight >= _LEAST_SHARE and wordnet.information(synset) >= _NEIGHBOUR_INFORMATION
    )


def is_concrete(meaning: Meaning) -> bool:
    share = meaning.types.get
    return max(share("Physical Object", 0), share("Location", 0), share("Group", 0)) >= _LEAST_SHARE


class Filler:
    """A phrase with all that the tests ask of it, looked up once."""

    __slots__ = ("keys", "kind", "meaning", "phrase")

    def __init__(self, phrase: Phrase, lexicon: SemanticLexicon) -> None:
        self.phrase, self.meaning = phrase, lexicon.meaning(phrase)
        self.keys = word_keys(phrase.word)
        if phrase.of:
            self.keys |= word_keys(content_of(phrase).word)
        self.kind = self.meaning, self.keys, phrase.possessed  # fillers of one kind fit alike


class NominalTest:
    """One alternative of a slot, prepared for testing many phrases."""

    def __init__(self, option: Option, lexicon: SemanticLexicon) -> None:
        self.option, ontology = option, lexicon.ontology
        self.type = ontology.resolve(option.type) or ""
        self.members: dict[str, list[list[frozenset[str]]]] = defaultdict(list)
        self.neighbourhood: set[int] = set()
        for item in option.words:
            head, others = _split_item(item)
            for key in word_keys(head):
                self.members[key].append([word_keys(word) for word in others])
            if not others:
                self.neighbourhood |= self._neighbourhood(lexicon, head)
        # A type that the ontology lacks, or a role, may still be a noun that WordNet knows.
        self.as_noun = [] if self.type else [s for s, _ in wordnet.noun_senses(option.type.lower())]
        roles = (role.strip().lower() for role in option.role.split("|"))
        self.role = frozenset(s for role in roles for s, _ in wordnet.noun_senses(role))
        self.share = ontology.share(self.type) if self.type else 0.02
        self.above = ontology.lineage.get(self.type, frozenset())
        self.narrow_parents = [
            name for name in self.above if ontology.share(name) < 2 * _BROAD_TYPE
        ]
        self.is_concrete = any(name in self.above for name in _CONCRETE)
        self.reads_context = any(others for items in self.members.values() for others in items)
        self._known: dict[object, tuple[Status, float, str]] = {}
        self.is_human = "Human" in self.above
        self.wants_owner = any(m in ("POSS", "REFLDET") or m.endswith("'s") for m in option.markers)

    def _neighbourhood(self, lexicon: SemanticLexicon, word: str) -> set[int]:
        """The close hypernyms of a member, in the senses that the slot's type allows."""
        senses = lexicon.word_meaning(word).senses
        typed = [s for s, _ in senses if self.type in lexicon.ontology.classes(s)]
        return {
            above
            for synset in typed or [s for s, weight in senses if weight >= 2 * _LEAST_SHARE]
            for above in (synset, *wordnet.parents(synset))
            if wordnet.information(above) >= _NEIGHBOUR_INFORMATION
        }

    def fit(self, filler: Filler, nearby: Container[str]) -> tuple[Status, float, str]:
        if self.reads_context:
            return self._hinted_fit(filler, nearby)
        found = self._known.get(filler.kind)
        if found is None:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            found = self._known[filler.kind] = self._hinted_fit(filler, nearby)
        return found

    def _hinted_fit(self, filler: Filler, nearby: Container[str]) -> tuple[Status, float, str]:
        status, score, reason = self._fit(filler, nearby)
        if filler.meaning.kind is Kind.NOUN:
            if self.wants_owner:
                score += 0.6 if filler.phrase.possessed else -0.6
            if self.role and not self.role.isdisjoint(filler.meaning.hypernyms):
                score += 0.8
        return status, score, reason

    def _fit(self, filler: Filler, nearby: Container[str]) -> tuple[Status, float, str]:
        option, meaning = self.option, filler.meaning
        if self.type == "Self":
            if meaning.kind is Kind.REFLEXIVE:
                return Status.FITS, MEMBER, "is reflexive"
            return Status.FAILS, OUTSIDE_SET, "is not reflexive"
        if not option.words:
            return self._type_fit(filler)
        for key in filler.keys:
            for others in self.members.get(key, ()):
                if not others or all(any(k in nearby for k in keys) for keys in others):
                    return Status.FITS, MEMBER + 0.5 * len(others), "is in the set"
        is_neighbour = meaning.kind is Kind.NOUN and not self.neighbourhood.isdisjoint(
            _close_hypernyms(meaning)
        )
        if is_neighbour and self.type and not self.is_concrete and self.type not in meaning.types:
            is_neighbour = not is_concrete(meaning)  # near only to a literal sense of the member
        if is_neighbour and option.open:
            return Status.FITS, NEIGHBOUR, "is close to the words of the set"
        if is_neighbour:
            return (
                Status.NEAR,
                NEIGHBOUR if option.type else 0.5,
                "is not in the set, but close to it",
            )
        if not option.type:
            if meaning.kind is Kind.NEUTRAL:
                return Status.WEAK, -2.5, "could be anything"
            return (
                (Status.OUTSIDE, -2.0, "is not in the set")
                if option.open
                else (Status.FAILS, OUTSIDE_SET, "is not in the set")
            )
        status, score, reason = self._type_fit(filler)
        if status is Status.FITS or (status is Status.COERCED and self.type in meaning.types):
            if not option.open:  # the broader the type, the more the set was meant to narrow it
                status = Status.NEAR if self.share < _BROAD_TYPE else Status.OUTSIDE
            return status, 0.6 * score - 0.6, f"is {option.type}, though not in the set"
        return (Status.OUTSIDE if status is Status.NEAR else status), score - 0.8, reason

    def _type_fit(self, filler: Filler) -> tuple[Status, float, str]:
        meaning, name = filler.meaning, self.option.type
        if self.type == "Anything":
            return Status.FITS, 0.0, "can be anything"
        if (
            meaning.kind is Kind.NEUTRAL
            and self.is_human
            and filler.keys & word_list("inanimate_pronouns")
        ):
            return Status.NEAR, -1.2, f"is seldom {name}"
        if not meaning.types:
            # A pronoun or an unknown word is likelier to belong to a broad type.
            return Status.WEAK, 0.12 * math.log(self.share), "could be anything"
        if not self.type and not self.as_noun:
            return Status.WEAK, 0.0, f"cannot be tested against the unknown type {name}"
        if name.lower() in filler.keys:
            return Status.FITS, (MEMBER + NEIGHBOUR) / 2, f"is {name} by name"
        if self.type:
            weight = meaning.types.get(self.type, 0.0)
        else:
            weight = sum(meaning.hypernyms.get(synset, 0.0) for synset in self.as_noun)
        if meaning.kind is Kind.REFLEXIVE:
            return Status.NEAR, -1.5, "is reflexive"
        if weight and self.type == "Physical Object" and meaning.types.get("Human", 0) > 0.5:
            return Status.COERCED, 0.1, "is a person, not a thing"
        if weight >= _LEAST_SHARE:  # the surer the sense and the narrower the type, the better
            score = 1.6 + 0.75 * math.log(min(1.0, weight)) - 0.22 * math.log(self.share / 0.3)
            if weight < 2 * _LEAST_SHARE and meaning.kind is Kind.NOUN:
                return Status.COERCED, score, f"is {name} in a minor sense"
            return Status.FITS, score, f"is {name}"
        for source in _coercions().get(self.type, ()):
            if meaning.types.get(source, 0.0) >= _LEAST_SHARE:
                return Status.COERCED, 0.6, f"is {source}, which may stand for {name}"
        if weight:
            return Status.NEAR, -0.3, f"is {name} only in a rare sense"
        if meaning.kind is Kind.NAME:
            return Status.NEAR, -1.0, f"is a name, probably not of {name}"
        if self.is_concrete == is_concrete(meaning) and meaning.kind is Kind.NOUN:
            is_sister = not meaning.main_types.isdisjoint(self.narrow_parents)
            return Status.NEAR, OUTSIDE_TYPE + 0.5 + 0.5 * is_sister, f"is not {name}"
        return Status.OUTSIDE, OUTSIDE_TYPE, f"is not {name}"


@lru_cache(maxsize=1_000)
def _shared_test(option: Option, lexicon: SemanticLexicon) -> NominalTest:
    return NominalTest(option, lexicon)


def nominal_test(option: Option, lexicon: SemanticLexicon) -> NominalTest:
    """One test for all the options that ask the same of a noun, wherever they stand."""
    return _shared_test(
        replace(option, function=Function.OBJECT, index="", prepositions=()), lexicon
    )


def best_fit(tests: list[NominalTest], fillers: list[Filler], clause: Clause, used: int = 0) -> Fit:
    """The best pairing of an alternative with a conjunct."""
    status, score, reason, chosen = Status.FAILS, -math.inf, "", fillers[0]
    for filler in fillers:
        for test in tests:
            found = test.fit(filler, _nearby(filler.phrase, clause) if test.reads_context else ())
            if found[1] > score:
                (status, score, reason), chosen = found, filler
    phrase = chosen.phrase
    if phrase.inferred and score < 0:
        status, score = Status.WEAK, score / 2
    return Fit(status, score, f"'{phrase.word}' {reason}", phrase.span, phrase, used)


def _split_item(item: str) -> tuple[str, list[str]]:
    """The head of an item such as `call of nature`, and its other content words."""
    words = re.sub(r"\[.*\]|\(.*\)", " ", item).lower().replace("-", " ").split() or [item]
    end = next((at for at, word in enumerate(words) if at and is_preposition(word)), len(words))
    small = word_list("determiners", "possessives", "prepositions")
    others = [word for word in (*words[: end - 1], *words[end:]) if word not in small]
    return words[end - 1], [
        word for word in others if word not in ("poss", "refldet", "mod", "adj")
    ]


def _nearby(phrase: Phrase, clause: Clause) -> set[str]:
    return {word.text for word in clause.words_near(phrase.span, 3, 6)}
