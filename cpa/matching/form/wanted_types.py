"""The signs that a noun phrase has one of the semantic types that a slot asks for, or lacks them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cache

from cpa.matching.evidence import Sign
from cpa.matching.fits import FitStatus, Signs, signs_of
from cpa.matching.form.lexical_sets import LEAST_SHARE, split_item
from cpa.matching.readings import Filler, NounFit
from cpa.patterns.model import Option
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import HeadKind, Meaning
from cpa.semantics.words.lists import word_list
from cpa.support.resources import resource_rows

# These numbers define the signs; what each sign is worth is fitted.
_IMPLIED_TYPE = 0.35  # of a listed word's uses, for an open set to stand for that type
_ATTESTED_SENSE = 0.04  # of a word's uses anywhere, for a slot to be able to ask for that sense
_BROAD_TYPE = 0.2  # of all noun uses: a type that covers so many says little
_RARE_TYPE = 0.02  # of all noun uses: what a type that the ontology lacks is taken to cover
_CONCRETE_TYPES = frozenset({"Physical Object", "Location", "Group"})


class WantedTypes:
    """The semantic types and roles that some options ask for, prepared for testing many phrases.

    Attributes:
        names: The ontology's types among them, without `Self` and `Anything`.
        takes_self: Whether `Self` is one.
        are_given: Whether any type is asked for, by name or by the words of an open set.
    """

    def __init__(self, options: Sequence[Option], lexicon: SemanticLexicon) -> None:
        ontology = lexicon.ontology
        written = [option.type for option in options if option.type]
        resolved = {ontology.resolve(name) or "" for name in written}
        unknown = [name for name in written if not ontology.resolve(name)]

        self.names = sorted(resolved - {"", "Self", "Anything"})
        if not written and any(option.open for option in options):
            self.names = _implied_types(options, lexicon)  # `{oak | elm | ...}` asks for a tree
        self.are_given = bool(written or self.names)
        self.takes_self = "Self" in resolved
        self._written_names = frozenset(name.lower() for name in written)

        # A type that the ontology lacks, or a role, may still be a noun that WordNet knows.
        self._type_synsets = _synsets(unknown)
        self._role_synsets = _synsets("|".join(option.role for option in options).split("|"))
        self._takes_anything = "Anything" in resolved or bool(unknown and not self._type_synsets)

        # A type's breadth is the share of all noun uses that it covers.
        breadths = {name: ontology.share(name) for name in self.names}
        breadth = sum(breadths.values())
        if self._type_synsets:
            breadth += _RARE_TYPE
        self._narrowness = _narrowness(min(1.0, breadth))
        narrowest_first = sorted(breadths, key=breadths.__getitem__)
        self._narrowness_by_name = {name: _narrowness(breadths[name]) for name in narrowest_first}

        lineages = [ontology.lineage[name] for name in self.names]
        ancestors = frozenset().union(*lineages)
        self._narrow_ancestors = [name for name in ancestors if ontology.share(name) < _BROAD_TYPE]
        self._types_with_reading = _types_that_stand_for(self.names, "reading")
        self._coercible_types = _types_that_stand_for(self.names, "coercion")
        self._wanted_concreteness = _shared_concreteness(lineages)
        self._wants_person = bool(lineages) and all("Human" in lineage for lineage in lineages)
        self._takes_person = not ontology.lineage["Human"].isdisjoint(self.names)
        self._wants_thing = "Physical Object" in self.names and "Human" not in self.names

    def fit(self, filler: Filler) -> NounFit:
        """How well the phrase suits the types."""
        meaning = filler.meaning
        if self._takes_anything:
            has_named_type = self.names and self._share_in(meaning) >= LEAST_SHARE
            if not has_named_type:
                return NounFit(FitStatus.FITS, signs_of(Sign.ANY_TYPE))
        if not meaning.types:
            return self._untyped_fit(filler)

        names_type = not self._written_names.isdisjoint(filler.keys)
        share = 1.0 if names_type else self._share_in(meaning)
        hits: Signs = (
            (Sign.OF_TYPE, share),
            (Sign.NARROW_TYPE, share * self._narrowness_for(meaning)),
        )
        in_other_sense = self._other_sense_share(filler)
        misses = self._misses(meaning, in_other_sense, share_outside=1 - share)
        hints = self._hints(filler)

        if self._wants_thing and meaning.types.get("Human", 0) > 1 - LEAST_SHARE:
            signs = signs_of(Sign.PERSON_FOR_THING) + hits + misses + hints
            return NounFit(FitStatus.WEAK, signs)
        if share >= LEAST_SHARE:
            return NounFit(FitStatus.FITS, hits + misses + hints)
        if in_other_sense >= _ATTESTED_SENSE:
            return NounFit(FitStatus.FITS, _with_first(Sign.OTHER_SENSE, misses) + hits + hints)
        status, misses = _explain_miss(misses)
        return NounFit(status, misses + hits + hints)

    def _untyped_fit(self, filler: Filler) -> NounFit:
        """The fit of a pronoun or an unknown word."""
        signs: Signs = (
            (Sign.UNTYPED, 1.0),
            (Sign.UNTYPED_FOR_NARROW, self._narrowness),
            *self._hints(filler),
        )
        if self._wants_person and filler.keys & word_list("inanimate_pronouns"):
            return NounFit(FitStatus.NEAR, signs_of(Sign.THING_FOR_PERSON) + signs)
        return NounFit(FitStatus.WEAK, signs)

    def _share_in(self, meaning: Meaning) -> float:
        """The share of a word's uses that have one of the types."""
        share = 0.0
        for synset in self._type_synsets:
            share += meaning.hypernyms.get(synset, 0.0)
        for name in self.names:
            share += meaning.types.get(name, 0.0)
        return min(1.0, share)

    def _other_sense_share(self, filler: Filler) -> float:
        """How far the word has the types out of context, or by a reading that its kind of noun has."""
        by_reading = _largest_share(filler.meaning, self._types_with_reading)
        # Almost any noun can be said of a person, so only the context can give it that sense.
        usual = filler.usual_meaning
        as_person = usual.types.get("Human", 0.0) if self._takes_person else 0.0
        return max(by_reading, self._share_in(usual) - as_person)

    def _narrowness_for(self, meaning: Meaning) -> float:
        """The narrowness of the narrowest of the types that the word has, or else of them all."""
        for name, narrowness in self._narrowness_by_name.items():
            if meaning.types.get(name, 0) >= LEAST_SHARE:
                return narrowness
        return self._narrowness

    def _misses(self, meaning: Meaning, in_other_sense: float, share_outside: float) -> Signs:
        """The signs about those uses of the word that lack the types."""
        strengths = [
            (Sign.COERCED, _largest_share(meaning, self._coercible_types)),
            (Sign.OTHER_SENSE, in_other_sense),
            (Sign.NOT_OF_TYPE, 1.0),
            (Sign.SISTER_TYPE, _largest_share(meaning, self._narrow_ancestors)),
        ]
        if self._wanted_concreteness is not None:
            distance = abs(self._wanted_concreteness - _concreteness(meaning))
            strengths.append((Sign.OTHER_REALM, distance))
        return tuple([(sign, strength * share_outside) for sign, strength in strengths if strength])

    def _hints(self, filler: Filler) -> Signs:
        """The signs that hold whether or not the word has the types."""
        hints = []
        if filler.expected_types and self.names:
            expected = 0.0
            for name in self.names:
                expected += filler.expected_types.get(name, 0.0)
            # Above 0 if the types are likelier in this context than in any.
            hints.append((Sign.TYPE_BY_CONTEXT, self._narrowness - _narrowness(min(1.0, expected))))
        if not self._written_names.isdisjoint(filler.keys):
            hints.append((Sign.NAMES_TYPE, 1.0))
        if self._role_synsets and filler.meaning.kind is HeadKind.NOUN:
            in_role = sum(filler.meaning.hypernyms.get(role, 0.0) for role in self._role_synsets)
            hints.append((Sign.HAS_ROLE, min(1.0, in_role)))
        return tuple(hints)


def _explain_miss(misses: Signs) -> tuple[FitStatus, Signs]:
    """The status of a word that lacks the types, and its signs with the main one moved first."""
    strong = [sign for sign, strength in misses if strength >= LEAST_SHARE]
    if Sign.COERCED in strong:
        return FitStatus.COERCED, _with_first(Sign.COERCED, misses)
    status = FitStatus.OUTSIDE if Sign.OTHER_REALM in strong else FitStatus.NEAR
    return status, _with_first(Sign.NOT_OF_TYPE, misses)


def _with_first(main_sign: Sign, signs: Signs) -> Signs:
    strengths = dict(signs)
    main_strength = strengths.pop(main_sign)
    return ((main_sign, main_strength), *strengths.items())


def reading_among(filler: Filler, type_names: Sequence[str]) -> str:
    """The one of these types that a noun is likeliest to have in another of its senses."""

    def shares(name: str) -> tuple[float, float]:
        """A sense of its own counts before a reading that its kind of noun has."""
        usual = filler.usual_meaning.types.get(name, 0.0)
        by_reading = _largest_share(filler.meaning, _types_that_stand_for([name], "reading"))
        return usual if usual >= LEAST_SHARE else 0.0, max(usual, by_reading)

    return max(type_names, key=shares)


def is_place(filler: Filler) -> bool:
    """Whether the phrase may name a place or a thing, where something can be or go."""
    return not filler.meaning.types or _concreteness(filler.meaning) >= LEAST_SHARE


def _concreteness(meaning: Meaning) -> float:
    return _largest_share(meaning, _CONCRETE_TYPES)


def _shared_concreteness(lineages: Sequence[Iterable[str]]) -> float | None:
    """1 if the types are all concrete, 0 if they are all abstract, and otherwise None."""
    is_concrete = {not _CONCRETE_TYPES.isdisjoint(lineage) for lineage in lineages}
    return float(is_concrete.pop()) if len(is_concrete) == 1 else None


def _largest_share(meaning: Meaning, type_names: Iterable[str]) -> float:
    """The largest share of a word's uses that any one of the types has."""
    shares = meaning.types
    largest = 0.0
    for name in type_names:
        if name in shares and shares[name] > largest:
            largest = shares[name]
    return largest if largest < 1 else 1.0


def _narrowness(breadth: float) -> float:
    """From about 0 for a type that every noun has, to 1 for one that none has."""
    return math.log(breadth + _RARE_TYPE, _RARE_TYPE)


def _synsets(nouns: Iterable[str]) -> list[int]:
    """All the WordNet senses of the nouns."""
    synsets = set()
    for noun in nouns:
        for synset, _ in wordnet.noun_senses(noun.strip().lower()):
            synsets.add(synset)
    return sorted(synsets)


def _implied_types(options: Sequence[Option], lexicon: SemanticLexicon) -> list[str]:
    """For each listed word, the narrowest type that it often has."""
    breadth_of = lexicon.ontology.share
    implied = set()
    for option in options:
        for item in option.words:
            types = lexicon.word_meaning(split_item(item).head).types
            candidates = [
                name
                for name, share in types.items()
                if share >= _IMPLIED_TYPE and breadth_of(name) < _BROAD_TYPE
            ]
            if candidates:
                implied.add(min(sorted(candidates), key=breadth_of))
    return sorted(implied)


def _types_that_stand_for(type_names: Sequence[str], kind: str) -> set[str]:
    """The types that stand for any of these as a `reading`, or as a `coercion`."""
    return {
        row["type"]
        for row in _coercions()
        if row["stands for"] in type_names and row.get("as", "coercion") == kind
    }


@cache
def _coercions() -> list[dict[str, str]]:
    return list(resource_rows("lexicons", "coercions.tsv"))
