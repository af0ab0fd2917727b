"""From a noun phrase to its semantic types and umbrellas."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.io.tables.reading import read_records
from cpa.semantics import wordnet
from cpa.semantics.hierarchy import Hierarchy, listed
from cpa.semantics.wordnet import Senses, noun_senses, synset_named
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.resources import resource, resource_rows
from cpa.syntax.clause import Phrase

if TYPE_CHECKING:
    import numpy as np

Rows = Sequence[Mapping[str, str]]
_ENTITY_ANCHORS = {
    "PERSON": "person", "NORP": "person", "ORG": "organization", "GPE": "district organization",
    "LOC": "region.3", "FAC": "building", "PRODUCT": "artifact", "EVENT": "social_event",
    "WORK_OF_ART": "writing.2", "LAW": "law.2", "LANGUAGE": "language", "DATE": "time_period",
    "TIME": "time_period", "MONEY": "money", "PERCENT": "percentage",
    "QUANTITY": "unit_of_measurement",
}  # fmt: skip
_ANY_NAME = "person person person organization district"
_TYPE_COLUMNS = {
    "type": ("type", "name"),
    "parents": ("parents", "parent"),
    "anchors": ("anchors", "synsets"),
    "variants": ("variants",),
}
_NOUN_COLUMNS = {"noun": ("noun", "word"), "type": ("type", "types")}


class Kind(StrEnum):
    NOUN = "noun"
    NAME = "name"
    PERSONAL = "personal pronoun"
    REFLEXIVE = "reflexive"
    NEUTRAL = "pronoun"  # it, they, this: could be almost anything
    UNKNOWN = "unknown word"


@dataclass(frozen=True, eq=False)
class Meaning:
    """`types` gives each type the share of the word's uses that belong to it."""

    kind: Kind
    senses: Senses
    types: dict[str, float]
    is_own: bool = False  # from the user's table, which no context overrules

    @cached_property
    def hypernyms(self) -> dict[int, float]:
        weights: dict[int, float] = {}
        for synset, weight in self.senses:
            for above in wordnet.lineage(synset):
                weights[above] = weights.get(above, 0.0) + weight
        return weights

    @cached_property
    def main_types(self) -> frozenset[str]:
        return frozenset(name for name, share in self.types.items() if share >= 0.24)

    @cached_property
    def umbrellas(self) -> dict[str, float]:
        return umbrellas().weigh(self.senses)


@cache
def umbrellas() -> Hierarchy:
    return Hierarchy(resource_rows("lexicons", "umbrellas.tsv"))


def _evenly(anchors: str) -> Senses:
    names = anchors.split()
    return tuple((synset_named(name), 1 / len(names)) for name in names)


@cache
def _closed_nouns() -> dict[str, str]:
    rows = resource_rows("lexicons", "closed-nouns.tsv")
    return {word: row["anchors"] for row in rows for word in row["words"].split()}


def content_of(phrase: Phrase) -> Phrase:
    """The phrase that carries the meaning: `stones` in `a handful of stones`."""
    return phrase.of if phrase.of and phrase.lemma in word_list("transparent_nouns") else phrase


class SemanticLexicon:
    """The shipped ontology and noun table, with a user's own types and nouns laid over them."""

    def __init__(self, types: Rows = (), nouns: Rows = ()) -> None:
        self.own = {"types": list(types), "nouns": list(nouns)}
        self._meaning = lru_cache(maxsize=100_000)(self._look_up)

    @classmethod
    def from_folder(cls, folder: Path) -> SemanticLexicon:
        """Reads `types.*` and `nouns.*` in `folder`, where they exist."""
        types, nouns = [], []
        for path in sorted(folder.glob("types.*")):
            types += [row for _, row in read_records(path, _TYPE_COLUMNS, ["type"])]
            try:
                Hierarchy([*resource_rows("lexicons", "ontology.tsv"), *types])
            except CpaError as error:
                raise error.at(path) from None
        for path in sorted(folder.glob("nouns.*")):
            ontology = cls(types).ontology
            for line, row in read_records(path, _NOUN_COLUMNS, ["noun", "type"]):
                if not (row["noun"] and listed(row["type"])):
                    raise CpaError("the row lacks a noun or a type", "Fill in both.", path, line)
                try:
                    names = [ontology.require(name) for name in listed(row["type"])]
                except CpaError as error:
                    raise error.at(path, line) from None
                nouns += [{"noun": row["noun"].lower(), "type": name} for name in names]
        return cls(types, nouns)

    @cached_property
    def ontology(self) -> Hierarchy:
        return Hierarchy([*resource_rows("lexicons", "ontology.tsv"), *self.own["types"]])

    @property
    def own_type_names(self) -> list[str]:
        return [
            name for row in self.own["types"] for name in (row["type"], *listed(row["variants"]))
        ]

    @property
    def table_digest(self) -> str:
        """Changes when the shipped tables do."""
        names = "ontology.tsv", "umbrellas.tsv", "closed-nouns.tsv", "wordnet/nouns.tsv.gz"
        return digest(*(resource("lexicons", name).read_bytes().hex() for name in names), size=8)

    @cached_property
    def _own_nouns(self) -> dict[str, list[str]]:
        nouns = defaultdict(list)
        for row in self.own["nouns"]:
            nouns[row["noun"]].append(row["type"])
        return dict(nouns)

    def meaning(self, phrase: Phrase) -> Meaning:
        phrase = content_of(phrase)
        is_number = phrase.tag == "CD"
        entity = phrase.entity if phrase.is_name or is_number else ""
        return self._meaning(
            phrase.word.lower(), phrase.modifiers[-2:], phrase.is_name, is_number, entity
        )

    def in_context(self, usual: Meaning, vector: np.ndarray) -> tuple[Meaning, dict[str, float]]:
        """A word's meaning here, and the types that its vector alone suggest."""
        from cpa.semantics.context import noun_kinds

        if usual.is_own or usual.kind in (Kind.PERSONAL, Kind.REFLEXIVE):
            return usual, usual.types
        scores = noun_kinds().scores(vector)
        senses = noun_kinds().choose(usual.senses, scores)
        guess = self.ontology.weigh(noun_kinds().guess(scores))
        return (
            usual
            if senses is usual.senses
            else Meaning(usual.kind, senses, self.ontology.weigh(senses))
        ), guess

    def word_meaning(self, word: str) -> Meaning:
        return self._meaning(word.lower(), (), False, False, "")

    def _look_up(
        self, word: str, modifiers: tuple[str, ...], is_name: bool, is_number: bool, entity: str
    ) -> Meaning:
        compounds = [" ".join((*modifiers[at:], word)) for at in range(len(modifiers))]
        for form in (*compounds, word):
            for base in (form, *noun_bases(form), form.removesuffix("s")):
                if base in self._own_nouns:
                    return self._own_meaning(self._own_nouns[base])
        kind, senses = _senses_of(word, compounds, modifiers, is_name, is_number, entity)
        types = self.ontology.weigh(senses)
        return Meaning(kind, senses, types | {"Self": 1.0} if kind is Kind.REFLEXIVE else types)

    def _own_meaning(self, names: list[str]) -> Meaning:
        senses = []
        for name in names:
            above = sorted(
                self.ontology.lineage[name], key=lambda n: (-len(self.ontology.lineage[n]), n)
            )
            anchors = [synset for ancestor in above for synset in self.ontology.anchors[ancestor]]
            senses += [(synset, 1 / len(names)) for synset in anchors[:1]]
        types = {above: 1.0 for name in names for above in self.ontology.lineage[name]}
        return Meaning(Kind.NOUN, tuple(senses), types, is_own=True)

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_lexicon, (json.dumps(self.own),)


@lru_cache(maxsize=4)
def _shared_lexicon(own: str) -> SemanticLexicon:
    """One lexicon for each worker process, however many chunks bring it along."""
    return SemanticLexicon(**json.loads(own))


def _senses_of(
    word: str,
    compounds: list[str],
    modifiers: tuple[str, ...],
    is_name: bool,
    is_number: bool,
    entity: str,
) -> tuple[Kind, Senses]:
    closed = _evenly(
        _closed_nouns().get(word)
        or _closed_nouns().get(word.removesuffix("s"), "") * (len(word) > 4)
    )
    if word in word_list("reflexives"):
        return Kind.REFLEXIVE, closed
    if word in word_list("personal_pronouns") and not is_name:
        return (Kind.PERSONAL, closed) if closed else (Kind.NEUTRAL, ())
    if word in word_list("neutral_pronouns"):
        return Kind.NEUTRAL, ()
    if is_number or re.fullmatch(r"[\d.,]+", word):
        has_currency = set(modifiers) & set("$£€¥")
        return Kind.NOUN, _evenly(
            "money" if has_currency else _ENTITY_ANCHORS.get(entity, "number.2")
        )
    if is_name:
        return Kind.NAME, _name_senses(word, compounds, modifiers, entity)
    for form in (*compounds, word, word.rpartition("-")[2]):
        if senses := (closed if form == word else ()) or noun_senses(form):
            return Kind.NOUN, senses
    return Kind.UNKNOWN, ()


def _name_senses(
    word: str, compounds: list[str], modifiers: tuple[str, ...], entity: str
) -> Senses:
    """The entity tagger and the table are each often wrong about a name, so both have a say."""
    if {modifier.rstrip(".") for modifier in modifiers} & word_list("titles"):
        return _evenly("person")
    known = next(filter(None, map(wordnet.name_senses, (*compounds, word))), ())
    tagged = _evenly(_ENTITY_ANCHORS.get(entity, ""))
    common = () if known or entity == "PERSON" else noun_senses(word)
    sources = [(tagged, 3.0), (known, 1.0), (common, 2.0), (_evenly(_ANY_NAME), 1.0)]
    total = sum(weight for senses, weight in sources if senses)
    return tuple((s, part * weight / total) for senses, weight in sources for s, part in senses)
