"""The semantic lexicon, which gives a noun phrase its semantic types."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.io.tables.reading import read_records
from cpa.semantics.heads import PhraseHead, kind_and_senses
from cpa.semantics.hierarchy import Hierarchy, cell_items
from cpa.semantics.meaning import HeadKind, Meaning
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.nouns import noun_bases
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.resources import resource, resource_rows

if TYPE_CHECKING:
    import numpy as np


Rows = Sequence[Mapping[str, str]]

# Each column of the user's tables, and the headings that it may have.
_TYPE_COLUMNS = {
    "type": ("type", "name"),
    "parents": ("parents", "parent"),
    "anchors": ("anchors", "synsets"),
    "variants": ("variants",),
}
_NOUN_COLUMNS = {"noun": ("noun", "word"), "type": ("type", "types")}
_SHIPPED_TABLES = ("ontology.tsv", "umbrellas.tsv", "closed-nouns.tsv", "wordnet/nouns.tsv.gz")
_COMPOUND_MODIFIERS = 2  # a compound is looked up with at most so many words before its head


class SemanticLexicon:
    """The shipped ontology and noun table, with a user's types and nouns added.

    Args:
        types: Rows of further types. Each has the keys `type`, `parents`, `anchors` and `variants`.
        nouns: Rows that each give a `noun`, in lower case, one `type`. They replace what WordNet
            says of that noun.

    Attributes:
        user_tables: Those rows, under `types` and `nouns`, as a model file stores them.

    Example:
        >>> lexicon = SemanticLexicon(nouns=[{"noun": "spurtle", "type": "Device"}])
        >>> "Animal" in lexicon.word_meaning("spaniels").main_types
        True
        >>> lexicon.word_meaning("spurtle").types["Artifact"]
        1.0
    """

    def __init__(self, types: Rows = (), nouns: Rows = ()) -> None:
        self.user_tables = {"types": list(types), "nouns": list(nouns)}
        self._cached_look_up = lru_cache(maxsize=100_000)(self._look_up)

    @classmethod
    def from_folder(cls, folder: Path) -> SemanticLexicon:
        """The lexicon with the user's tables from a folder.

        Args:
            folder: Where the tables `types.*` and `nouns.*` are. Either may be absent.

        Returns:
            The shipped lexicon, with those types and nouns added.

        Raises:
            CpaError: If a table cannot be read, names an unknown type or synset, or makes a type
                its own ancestor.
        """
        types: list[Mapping[str, str]] = []
        for path in sorted(folder.glob("types.*")):
            types += [row for _, row in read_records(path, _TYPE_COLUMNS, ["type"])]
            try:
                _ontology_with(types)
            except CpaError as error:
                raise error.at(path) from None
        nouns: list[Mapping[str, str]] = []
        for path in sorted(folder.glob("nouns.*")):
            nouns += _read_nouns(path, _ontology_with(types))
        return cls(types, nouns)

    @cached_property
    def ontology(self) -> Hierarchy:
        """The hierarchy of semantic types, the user's among them."""
        return _ontology_with(self.user_tables["types"])

    @property
    def user_type_names(self) -> list[str]:
        """The names of the user's types, and their variant names."""
        names = []
        for row in self.user_tables["types"]:
            names += [row["type"], *cell_items(row["variants"])]
        return names

    @property
    def table_digest(self) -> str:
        """A digest of the shipped tables, by which a model notices that they have changed."""
        contents = [resource("lexicons", name).read_bytes().hex() for name in _SHIPPED_TABLES]
        return digest(*contents, size=8)

    def meaning(self, phrase: Phrase) -> Meaning:
        """The usual meaning of a noun phrase, whatever its context.

        Args:
            phrase: A phrase of a clause, such as `clause.objects[0]`.

        Returns:
            Its senses and types, weighed by their frequency. For `a pile of shirts` they are
            those of `shirts`.
        """
        is_number = phrase.tag == "CD"
        head = PhraseHead(
            word=phrase.word.lower(),
            modifiers=phrase.modifiers[-_COMPOUND_MODIFIERS:],
            is_name=phrase.is_name,
            is_number=is_number,
            entity=phrase.entity if phrase.is_name or is_number else "",
        )
        return self._cached_look_up(head)

    def word_meaning(self, word: str) -> Meaning:
        """The usual meaning of a word by itself.

        Args:
            word: A common noun, singular or plural, or a pronoun.

        Returns:
            Its senses and types, weighed by their frequency. An unknown word has none.
        """
        return self._cached_look_up(PhraseHead(word.lower()))

    def in_contexts(
        self, usual_meanings: Sequence[Meaning], vectors: np.ndarray
    ) -> list[tuple[Meaning, dict[str, float]]]:
        """The meanings of some words, each in its own context.

        Args:
            usual_meanings: What `meaning` gives for their phrases.
            vectors: A row for each: the default encoder's vector for the word in its context.

        Returns:
            For each word, the meaning with its senses weighed for that context, and the share of
            each type that the vector alone suggests.
        """
        from cpa.semantics.noun_classifier import noun_classifier  # NumPy is slow to import

        found = [(usual, usual.types) for usual in usual_meanings]
        rows = [
            row
            for row, usual in enumerate(usual_meanings)
            if not (usual.is_user_defined or usual.kind in (HeadKind.PERSONAL, HeadKind.REFLEXIVE))
        ]
        classifier = noun_classifier()
        all_scores = classifier.scores(vectors[rows])
        for row, scores, guess in zip(
            rows, all_scores, classifier.guesses(all_scores), strict=True
        ):
            meaning = usual_meanings[row]
            senses = classifier.choose(meaning.senses, scores)
            if senses is not meaning.senses:  # there was something to choose between
                meaning = Meaning(meaning.kind, senses, self.ontology.weigh(senses))
            found[row] = meaning, self.ontology.weigh(guess)
        return found

    def _look_up(self, head: PhraseHead) -> Meaning:
        if type_names := self._user_types_of(head):
            return self._user_defined_meaning(type_names)
        kind, senses = kind_and_senses(head)
        types = self.ontology.weigh(senses)
        if kind is HeadKind.REFLEXIVE:
            types["Self"] = 1.0
        return Meaning(kind, senses, types)

    @cached_property
    def _user_types_by_noun(self) -> dict[str, list[str]]:
        types = defaultdict(list)
        for row in self.user_tables["nouns"]:
            types[row["noun"]].append(row["type"])
        return dict(types)

    def _user_types_of(self, head: PhraseHead) -> list[str]:
        """The types that the user's table gives to a head or to its singular, if any."""
        if not self._user_types_by_noun:
            return []
        for form in head.forms():
            for noun in (form, *noun_bases(form), form.removesuffix("s")):
                if noun in self._user_types_by_noun:
                    return self._user_types_by_noun[noun]
        return []

    def _user_defined_meaning(self, type_names: list[str]) -> Meaning:
        """The meaning of a noun that belongs wholly to each of these types."""
        senses = []
        types: dict[str, float] = {}
        for name in type_names:
            types |= dict.fromkeys(self.ontology.lineage[name], 1.0)
            anchor = self._nearest_anchor(name)
            if anchor is not None:
                senses.append((anchor, 1 / len(type_names)))
        return Meaning(HeadKind.NOUN, tuple(senses), types, is_user_defined=True)

    def _nearest_anchor(self, type_name: str) -> int | None:
        """A synset to stand for a type: its first anchor, or that of its nearest anchored ancestor."""
        lineage = self.ontology.lineage
        deepest_first = sorted(lineage[type_name], key=lambda name: (-len(lineage[name]), name))
        for name in deepest_first:
            if anchors := self.ontology.anchors[name]:
                return anchors[0]
        return None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the user's tables alone, without the hierarchy or the cache."""
        return _shared_lexicon, (json.dumps(self.user_tables),)


@lru_cache(maxsize=4)
def _shared_lexicon(user_tables: str) -> SemanticLexicon:
    """One lexicon for each worker process, however many times it is sent there."""
    return SemanticLexicon(**json.loads(user_tables))


def _ontology_with(user_types: Rows) -> Hierarchy:
    return Hierarchy([*resource_rows("lexicons", "ontology.tsv"), *user_types])


def _read_nouns(path: Path, ontology: Hierarchy) -> list[dict[str, str]]:
    """The user's table of nouns, with one row for each type of each noun."""
    nouns = []
    for line, row in read_records(path, _NOUN_COLUMNS, ["noun", "type"]):
        written_types = cell_items(row["type"])
        if not (row["noun"] and written_types):
            raise CpaError("the row lacks a noun or a type", "Fill in both.", path, line)
        try:
            type_names = [ontology.require(name) for name in written_types]
        except CpaError as error:
            raise error.at(path, line) from None
        nouns += [{"noun": row["noun"].lower(), "type": name} for name in type_names]
    return nouns
