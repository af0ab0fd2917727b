"""The morpho-syntactic features of Holub et al. (2012), section 4.2.

There are 79 fixed features, and four lexicalised kinds, whose names hold a word of the sentence.
"""

from __future__ import annotations

from cpa.syntax.clause import Clause, Surface
from cpa.syntax.surface import WINDOW

_TENSE_TAGS = ("VBN", "VBD", "VBG", "VBP", "VB")
_MODALS_OF_FEATURE = {
    "verb: modality 1": {"would", "should"},
    "verb: modality 2": {"can", "could", "may", "must", "ought", "might"},
}
_TAGS_OF_WORD_CLASS = {
    "nominal": "NN NNS NNP NNPS DT PDT PRP PRP$ POS CD",
    "adjective": "JJ JJR JJS",
    "verb": "VB VBD VBG VBN VBP VBZ",
    "modal": "MD",
    "adverbial": "RB RBR RBS RP IN",
    "to": "TO",
    "wh-pronoun": "WDT WP WP$",
    "wh-adverb": "WRB",
    "be": "",  # known by its lemma, and not by a tag
}
_WORD_CLASS_OF_TAG = {
    tag: word_class for word_class, tags in _TAGS_OF_WORD_CLASS.items() for tag in tags.split()
}
_INFINITIVE = "infinitive outside the subject"
_DEPENDENTS = (
    "nominal subject", "clausal subject", "plural subject",
    "direct object", "indirect object", "passive nominal subject", "passive clausal subject",
    "clausal complement", "complementizer", "any object", "plural object",
    "adverbial modifier", "adverbial clause", "purpose clause", "temporal modifier",
)  # fmt: skip

FIXED_FEATURES = (
    "verb: passive",
    *_MODALS_OF_FEATURE,
    "verb: negated",
    *(f"verb: tag {tag}" for tag in _TENSE_TAGS),
    f"verb: {_INFINITIVE}",
    *(f"word {offset:+}: {word_class}" for offset in WINDOW for word_class in _TAGS_OF_WORD_CLASS),
    *(f"has {dependent}" for dependent in _DEPENDENTS),
)


def morphosyntactic_features(clause: Clause) -> set[str]:
    """The names of the morpho-syntactic features that a clause has."""
    assert clause.surface is not None
    return (
        _verb_features(clause, clause.surface)
        | _neighbour_features(clause.surface)
        | _dependent_features(clause, clause.surface)
        | _lexicalised_features(clause, clause.surface)
    )


def _verb_features(clause: Clause, surface: Surface) -> set[str]:
    """The voice, modality, negation and tense of the verb itself."""
    features = set()
    if clause.passive:
        features.add("verb: passive")
    for name, modals in _MODALS_OF_FEATURE.items():
        if modals.intersection(clause.auxiliaries):
            features.add(name)
    if clause.negated:
        features.add("verb: negated")
    if clause.tag in _TENSE_TAGS:
        features.add(f"verb: tag {clause.tag}")
    if _INFINITIVE in surface.relations:
        features.add(f"verb: {_INFINITIVE}")
    return features


def _neighbour_features(surface: Surface) -> set[str]:
    """The word classes of the three words on either side of the verb."""
    features = set()
    for offset, (tag, lemma) in zip(WINDOW, surface.window, strict=True):
        if tag in _WORD_CLASS_OF_TAG:
            features.add(f"word {offset:+}: {_WORD_CLASS_OF_TAG[tag]}")
        if lemma == "be":
            features.add(f"word {offset:+}: be")
    return features


def _dependent_features(clause: Clause, surface: Surface) -> set[str]:
    """The kinds of dependent that the verb has."""
    dependents = set(surface.relations) - {"nominal subject", _INFINITIVE}
    # The paper counts logical subjects, so agents and controllers too.
    if clause.subjects:
        dependents.add("nominal subject")
    if len(clause.subjects) > 1 or any(subject.plural for subject in clause.subjects):
        dependents.add("plural subject")
    return {f"has {dependent}" for dependent in dependents}


def _lexicalised_features(clause: Clause, surface: Surface) -> set[str]:
    """The verb's particles, its subordinating markers, and its prepositions of two kinds."""
    features = {f"particle: {particle.text}" for particle in clause.particles}
    features |= {f"marker: {marker}" for marker in surface.markers}
    for phrase in clause.prepositionals:
        if phrase.on_verb:
            kind = "preposition with clause" if phrase.clause else "preposition"
            features.add(f"{kind}: {phrase.preposition}")
    return features
