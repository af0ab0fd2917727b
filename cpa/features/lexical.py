"""The words round a verb, with their semantic types and hypernyms."""

from __future__ import annotations

from collections.abc import Iterator

from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon, content_of
from cpa.syntax.clause import Clause, Phrase, Use
from cpa.syntax.surface import WINDOW

_LEAST_SHARE = 0.1
_LEAST_INFORMATION = 2.5  # hypernyms commoner than this say no more than the types do


def _arguments(clause: Clause) -> Iterator[tuple[str, Phrase, float]]:
    for name, phrases, weight in (
        ("subject", clause.subjects, 0.5),
        ("object", clause.objects, 1.0),
        ("indirect object", clause.indirect_objects, 0.7),
        ("complement", clause.complements, 0.7),
    ):
        yield from ((name, phrase, weight / len(phrases) ** 0.5) for phrase in phrases)
    for attached in clause.prepositionals:
        if attached.adjacent:
            yield from (("prepositional object", phrase, 0.6) for phrase in attached.objects[:1])


def _broad_use(clause: Clause) -> Use:
    """One of the four uses that every stored model has weights for."""
    if clause.modified:
        return Use.MODIFIER
    if clause.use in (Use.ADJECTIVE, Use.COMPOUND):
        return Use.VERB if clause.is_participle else Use.NOUN
    return clause.use


def word_features(clause: Clause) -> dict[str, float]:
    assert clause.surface is not None
    found = {f"used as {_broad_use(clause)}": 1.0, f"form: {clause.word.lower()}": 0.3}
    found[f"used as {clause.use}"] = 1.0
    for name, phrase, weight in _arguments(clause):
        found[f"{name} word: {content_of(phrase).lemma}"] = weight
    found |= {f"particle word: {particle.text}": 1.0 for particle in clause.particles}
    found |= {f"adverb word: {adverb.text}": 0.4 for adverb in clause.adverbs}
    found |= {f"clause kind: {subclause.kind}": 0.7 for subclause in clause.subclauses}
    found |= {
        f"preposition word: {p.preposition}": 0.7 for p in clause.prepositionals if p.adjacent
    }
    for offset, (_, lemma) in zip(WINDOW, clause.surface.window, strict=True):
        if lemma and abs(offset) < 3:
            found[f"lemma {offset:+}: {lemma}"] = 0.6 / abs(offset)
    return found


def type_features(clause: Clause, lexicon: SemanticLexicon) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, phrase, weight in _arguments(clause):
        meaning = lexicon.meaning(phrase)
        own = {f"{name} kind: {meaning.kind}": 1.0}
        own |= {f"{name} type: {t}": s for t, s in meaning.types.items() if s >= _LEAST_SHARE}
        own |= {
            f"{name} hypernym: {wordnet.name_of(synset)}": share
            for synset, share in meaning.hypernyms.items()
            if share >= _LEAST_SHARE and wordnet.information(synset) >= _LEAST_INFORMATION
        }
        scale = weight / sum(share**2 for share in own.values()) ** 0.5
        found |= {key: max(share * scale, found.get(key, 0.0)) for key, share in own.items()}
    return found
