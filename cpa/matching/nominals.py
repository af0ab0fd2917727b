"""The signs that a noun phrase fills a slot's types and lexical sets, or does not."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from cpa.matching.evidence import Fit, Sign, Signs, Status, signs
from cpa.matching.readings import Filler
from cpa.patterns.model import Function, Option
from cpa.semantics import wordnet
from cpa.semantics.lexicon import Kind, Meaning, SemanticLexicon
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.nouns import word_keys
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause

# These define the facts; what each fact is worth is fitted.
_HAS_TYPE = 0.2  # of a word's uses, for it to count as having a type
_USUAL_TYPE = 0.35
_CLOSE_KIN = 6.3  # a shared hypernym with this much information covers under 0.2% of noun uses
_BROAD_TYPE = 0.2  # of all noun uses
_RARE_TYPE = 0.02  # what a type that the ontology lacks is taken to cover
_AROUND_HEAD = 3, 6  # words before and after, among which an item's other words must stand
_CONCRETE = frozenset({"Physical Object", "Location", "Group"})


@cache
def _coercions() -> dict[str, list[str]]:
    sources = defaultdict(list)
    for row in resource_rows("lexicons", "coercions.tsv"):
        sources[row["stands for"]].append(row["type"])
    return sources


def concreteness(meaning: Meaning) -> float:
    return min(1.0, max(meaning.types.get(name, 0.0) for name in _CONCRETE))


def is_place(filler: Filler) -> bool:
    return not filler.meaning.types or concreteness(filler.meaning) >= _HAS_TYPE


class NominalTest:
    """The alternatives of a slot, prepared for testing many phrases."""

    def __init__(self, options: Sequence[Option], lexicon: SemanticLexicon) -> None:
        ontology = lexicon.ontology
        resolved = {option: ontology.resolve(option.type) or "" for option in options}
        self.takes_self = "Self" in resolved.values()
        self.takes_anything = "Anything" in resolved.values()
        self.is_open = any(option.open for option in options)
        self.is_lexical = not any(option.type for option in options)
        self.types = sorted(set(resolved.values()) - {"", "Self", "Anything"})
        if self.is_open and self.is_lexical:  # `{oak | elm | ...}` asks for a tree
            self.types = _implied_types(options, lexicon)
            self.is_lexical = not self.types
        self.shares = [ontology.share(name) for name in self.types]
        self.type_names = frozenset(option.type.lower() for option in options if option.type)
        # A type that the ontology lacks, or a role, may still be a noun that WordNet knows.
        self.as_nouns = _synsets([o.type for o in options if o.type and not resolved[o]])
        self.roles = _synsets([role for option in options for role in option.role.split("|")])
        self.takes_anything |= (
            any(o.type and not resolved[o] for o in options) and not self.as_nouns
        )
        self.share = min(1.0, sum(self.shares) + _RARE_TYPE * bool(self.as_nouns))
        above = frozenset().union(*(ontology.lineage[name] for name in self.types))
        self.parents = [name for name in sorted(above) if ontology.share(name) < _BROAD_TYPE]
        self.realms = {not _CONCRETE.isdisjoint(ontology.lineage[name]) for name in self.types}
        self.sources = sorted({s for name in self.types for s in _coercions().get(name, ())})
        self.wants_person = bool(self.types) and all(
            "Human" in ontology.lineage[t] for t in self.types
        )
        self.wants_thing = "Physical Object" in self.types and "Human" not in self.types
        self.wants_owner = all(any(map(_is_possessive, option.markers)) for option in options)

        self.members: dict[str, list[list[frozenset[str]]]] = defaultdict(list)
        self.kin: set[int] = set()
        for option in options:
            for head, others in map(split_item, option.words):
                for key in word_keys(head):
                    self.members[key].append([word_keys(word) for word in others])
                self.kin |= set() if others else _kin(lexicon, head, resolved[option])
        self.is_listed = all(option.words for option in options)
        self.is_fixed = all(
            o.type == "Self" or (o.words and not o.type and not o.open) for o in options
        )

    def fit(self, filler: Filler, clause: Clause) -> Fit:
        """With no `part` yet, and using nothing."""
        if self not in filler.found:
            status, found = self._judged(filler, clause)
            if self.wants_owner and filler.meaning.kind is Kind.NOUN:
                found += signs(Sign.POSSESSED if filler.phrase.possessed else Sign.NOT_POSSESSED)
            if filler.phrase.inferred and status in (Status.NEAR, Status.OUTSIDE, Status.FAILS):
                status, found = Status.WEAK, found + signs(Sign.INFERRED)
            filler.found[self] = Fit(status, "", found, filler.phrase.span, filler.phrase)
        return filler.found[self]

    def _judged(self, filler: Filler, clause: Clause) -> tuple[Status, Signs]:
        kind = filler.meaning.kind
        if (others := self._member(filler, clause)) is not None:
            found = signs(
                Sign.IN_SET, *[Sign.IN_FIXED_SET] * self.is_fixed, *[Sign.WHOLE_ITEM] * bool(others)
            )
            return Status.FITS, found
        if kind is Kind.REFLEXIVE:
            if self.takes_self:
                return Status.FITS, signs(Sign.REFLEXIVE, Sign.IN_SET)
            return Status.FAILS if self.is_fixed else Status.NEAR, signs(Sign.UNWANTED_REFLEXIVE)
        if self.takes_self and self.is_fixed:
            return Status.FAILS, signs(Sign.NOT_REFLEXIVE, Sign.MISSING, Sign.FIXED_MISSING)
        nearness = self._nearness(filler.meaning)
        near: Signs = ((Sign.NEAR_SET, nearness),) if nearness else ()
        is_near = nearness >= _HAS_TYPE
        if self.is_lexical:
            found = signs(Sign.NOT_IN_OPEN_SET if self.is_open else Sign.NOT_FIXED_WORD)
            if kind is Kind.NEUTRAL:
                return Status.WEAK, signs(Sign.PRONOUN_FOR_WORD) + found
            if is_near:
                return Status.FITS if self.is_open else Status.NEAR, near + found
            return Status.OUTSIDE if self.is_open else Status.FAILS, found + near
        status, found = self._typed(filler)
        if self.is_listed and filler.meaning.types:
            unlisted = signs(Sign.NOT_IN_TYPED_EXAMPLES if self.is_open else Sign.NOT_IN_TYPED_SET)
            is_close = status is Status.FITS and not self.is_open
            status, found = (
                (Status.NEAR, unlisted + found) if is_close else (status, found + unlisted)
            )
        if is_near and self.is_open and status is not Status.FITS:
            return Status.FITS, near + found
        return status, found + near

    def _member(self, filler: Filler, clause: Clause) -> list[frozenset[str]] | None:
        """The other words of the longest item that the phrase is."""
        items = [others for key in filler.keys for others in self.members.get(key, ())]
        if any(items):
            around = {word.text for word in clause.words_near(filler.phrase.span, *_AROUND_HEAD)}
            items = [others for others in items if all(keys & around for keys in others)]
        return max(items, key=len, default=None)

    def _nearness(self, meaning: Meaning) -> float:
        if not self.kin or meaning.kind is not Kind.NOUN:
            return 0.0
        return sum(
            share for s, share in meaning.senses if not self.kin.isdisjoint(wordnet.lineage(s))
        )

    def _weight(self, meaning: Meaning) -> float:
        by_noun = sum(meaning.hypernyms.get(synset, 0.0) for synset in self.as_nouns)
        return min(1.0, by_noun + sum(meaning.types.get(name, 0.0) for name in self.types))

    def _typed(self, filler: Filler) -> tuple[Status, Signs]:
        meaning = filler.meaning
        if self.takes_anything and not (self.types and self._weight(meaning) >= _HAS_TYPE):
            return Status.FITS, signs(Sign.ANY_TYPE)
        hints = tuple(self._hints(filler))
        if not meaning.types:
            found = (*signs(Sign.UNTYPED), (Sign.UNTYPED_FOR_NARROW, _surprise(self.share)), *hints)
            if self.wants_person and filler.keys & word_list("inanimate_pronouns"):
                return Status.NEAR, signs(Sign.THING_FOR_PERSON) + found
            return Status.WEAK, found
        weight = 1.0 if filler.keys & self.type_names else self._weight(meaning)
        pairs = zip(self.types, self.shares, strict=True)
        share = min(
            (share for name, share in pairs if meaning.types.get(name, 0) >= _HAS_TYPE),
            default=self.share,
        )
        fits: Signs = (Sign.OF_TYPE, weight), (Sign.NARROW_TYPE, weight * _surprise(share))
        misses = tuple(
            (sign, value * (1 - weight)) for sign, value in self._misses(filler) if value
        )
        if self.wants_thing and meaning.types.get("Human", 0) > 1 - _HAS_TYPE:
            return Status.COERCED, signs(Sign.PERSON_FOR_THING) + fits + misses + hints
        if weight >= _HAS_TYPE:
            return Status.FITS, fits + misses + hints
        strong = [sign for sign, value in misses if value >= _HAS_TYPE]
        if strong[0] in (Sign.COERCED, Sign.OTHER_SENSE):
            status = Status.COERCED
        else:
            status = Status.OUTSIDE if Sign.OTHER_REALM in strong else Status.NEAR
        return status, tuple(
            sorted(misses, key=lambda pair: pair[0] is not strong[0])
        ) + fits + hints

    def _misses(self, filler: Filler) -> Iterator[tuple[Sign, float]]:
        share = filler.meaning.types.get
        yield Sign.COERCED, max((min(1.0, share(name, 0.0)) for name in self.sources), default=0.0)
        yield Sign.OTHER_SENSE, self._weight(filler.usual)
        yield Sign.NOT_OF_TYPE, 1.0
        yield (
            Sign.SISTER_TYPE,
            max((min(1.0, share(name, 0.0)) for name in self.parents), default=0.0),
        )
        yield Sign.DOUBTFUL_NAME, filler.meaning.kind is Kind.NAME
        if len(self.realms) == 1:
            yield Sign.OTHER_REALM, abs(max(self.realms) - concreteness(filler.meaning))

    def _hints(self, filler: Filler) -> Iterator[tuple[Sign, float]]:
        if filler.guess and self.types:
            expected = min(1.0, sum(filler.guess.get(name, 0.0) for name in self.types))
            yield Sign.TYPE_BY_CONTEXT, _surprise(self.share) - _surprise(expected)
        if filler.keys & self.type_names:
            yield Sign.NAMES_TYPE, 1.0
        if self.roles and filler.meaning.kind is Kind.NOUN:
            yield (
                Sign.HAS_ROLE,
                min(1.0, sum(filler.meaning.hypernyms.get(s, 0.0) for s in self.roles)),
            )


def _surprise(share: float) -> float:
    """From 0 for a certainty to about 1 for the rarest."""
    return math.log(share + _RARE_TYPE) / math.log(_RARE_TYPE)


def _synsets(nouns: list[str]) -> list[int]:
    return sorted({s for noun in nouns for s, _ in wordnet.noun_senses(noun.strip().lower())})


def _is_possessive(marker: str) -> bool:
    return marker in ("POSS", "REFLDET") or marker.endswith("'s")


def _kin(lexicon: SemanticLexicon, word: str, type_name: str) -> set[int]:
    """The close hypernyms of a member, in the senses that the slot's type allows."""
    senses = lexicon.word_meaning(word).senses
    typed = [s for s, _ in senses if type_name in lexicon.ontology.classes(s)]
    return {
        above
        for synset in typed or [s for s, weight in senses if weight >= _HAS_TYPE]
        for above in (synset, *wordnet.parents(synset))
        if wordnet.information(above) >= _CLOSE_KIN
    }


def _implied_types(options: Sequence[Option], lexicon: SemanticLexicon) -> list[str]:
    """The narrowest type that each listed word often has."""
    share, found = lexicon.ontology.share, set()
    for word in (word for option in options for word in option.words):
        types = lexicon.word_meaning(split_item(word)[0]).types
        usual = (name for name in types if types[name] >= _USUAL_TYPE and share(name) < _BROAD_TYPE)
        found |= set(sorted(usual, key=lambda name: (share(name), name))[:1])
    return sorted(found)


_shared_test = lru_cache(maxsize=1_000)(NominalTest)


def nominal_test(options: Sequence[Option], lexicon: SemanticLexicon) -> NominalTest:
    """One test for all the slots that ask the same of a noun, wherever they stand."""
    bare = (replace(o, function=Function.OBJECT, index="", prepositions=()) for o in options)
    return _shared_test(tuple(dict.fromkeys(bare)), lexicon)


def split_item(item: str) -> tuple[str, list[str]]:
    """The head of an item such as `call of nature`, and its other content words."""
    words = re.sub(r"\[.*\]|\(.*\)", " ", item).lower().replace("-", " ").split() or [item]
    end = next((at for at, word in enumerate(words) if at and is_preposition(word)), len(words))
    small = word_list("determiners", "possessives", "prepositions") | {
        "poss",
        "refldet",
        "mod",
        "adj",
    }
    return words[end - 1], [word for word in (*words[: end - 1], *words[end:]) if word not in small]
