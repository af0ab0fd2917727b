"""The context model's lexical features: the words round a verb, and their semantic types.

A feature's value is its weight. The weights are fixed, and are highest for what most often
tells patterns apart, such as the object and the particle.
"""

from __future__ import annotations

from collections.abc import Iterator

from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.phrase import Phrase
from cpa.syntax.clause import Clause, Use
from cpa.syntax.surface import WINDOW

_WEIGHTS = {
    "subject": 0.5,
    "object": 1.0,
    "indirect object": 0.7,
    "complement": 0.7,
    "prepositional object": 0.6,
    "use": 1.0,
    "form": 0.3,
    "particle": 1.0,
    "adverb": 0.4,
    "clause": 0.7,
    "preposition": 0.7,
    "neighbour": 0.6,  # divided by its distance from the verb
}
_FARTHEST_NEIGHBOUR = 2  # in words from the verb
_LEAST_SHARE = 0.1  # of a noun's uses, for a type or a hypernym to count
_LEAST_INFORMATION = 2.5  # hypernyms commoner than this say no more than the types do


def word_features(clause: Clause) -> dict[str, float]:
    """The features that name a word: the verb's form, its dependents and its neighbours."""
    assert clause.surface is not None
    features = {
        f"used as {_broad_use(clause)}": _WEIGHTS["use"],
        f"form: {clause.word.lower()}": _WEIGHTS["form"],
        f"used as {clause.use}": _WEIGHTS["use"],
    }
    for function, phrase, weight in _arguments(clause):
        features[f"{function} word: {phrase.lemma}"] = weight
    for particle in clause.particles:
        features[f"particle word: {particle.text}"] = _WEIGHTS["particle"]
    for adverb in clause.adverbs:
        features[f"adverb word: {adverb.text}"] = _WEIGHTS["adverb"]
    for subclause in clause.subclauses:
        features[f"clause kind: {subclause.kind}"] = _WEIGHTS["clause"]
    for prepositional in clause.prepositionals:
        if prepositional.adjacent:
            features[f"preposition word: {prepositional.preposition}"] = _WEIGHTS["preposition"]
    for offset, (_, lemma) in zip(WINDOW, clause.surface.window, strict=True):
        if lemma and abs(offset) <= _FARTHEST_NEIGHBOUR:
            features[f"lemma {offset:+}: {lemma}"] = _WEIGHTS["neighbour"] / abs(offset)
    return features


def type_features(clause: Clause, lexicon: SemanticLexicon) -> dict[str, float]:
    """The features that name the kind, semantic types and hypernyms of each argument."""
    features: dict[str, float] = {}
    for function, phrase, weight in _arguments(clause):
        shares = _type_shares(function, phrase, lexicon)
        # An argument has the same weight in all, however many types it has.
        scale = weight / sum(share**2 for share in shares.values()) ** 0.5
        for name, share in shares.items():
            features[name] = max(share * scale, features.get(name, 0.0))
    return features


def _type_shares(function: str, phrase: Phrase, lexicon: SemanticLexicon) -> dict[str, float]:
    """One argument's type features, each with the share of the noun's uses that have it."""
    meaning = lexicon.meaning(phrase)
    shares = {f"{function} kind: {meaning.kind}": 1.0}
    for semantic_type, share in meaning.types.items():
        if share >= _LEAST_SHARE:
            shares[f"{function} type: {semantic_type}"] = share
    for synset, share in meaning.hypernyms.items():
        if share >= _LEAST_SHARE and wordnet.information(synset) >= _LEAST_INFORMATION:
            shares[f"{function} hypernym: {wordnet.name_of(synset)}"] = share
    return shares


def _arguments(clause: Clause) -> Iterator[tuple[str, Phrase, float]]:
    """Each argument of the verb, as its function, its phrase and its weight."""
    for function, phrases in (
        ("subject", clause.subjects),
        ("object", clause.objects),
        ("indirect object", clause.indirect_objects),
        ("complement", clause.complements),
    ):
        for phrase in phrases:  # coordinated phrases share the function's weight
            yield function, phrase, _WEIGHTS[function] / len(phrases) ** 0.5
    for prepositional in clause.prepositionals:
        if prepositional.adjacent and prepositional.objects:
            yield "prepositional object", prepositional.objects[0], _WEIGHTS["prepositional object"]


def _broad_use(clause: Clause) -> Use:
    """The clause's use, reduced to one of the four that every stored model has weights for."""
    if clause.modified:
        return Use.MODIFIER
    if clause.use in (Use.ADJECTIVE, Use.COMPOUND):
        return Use.VERB if clause.is_participle else Use.NOUN
    return clause.use
