"""Section 4.2 of Holub et al. (2012): 79 fixed features and 4 lexicalised kinds."""

from __future__ import annotations

from cpa.syntax.clause import Clause
from cpa.syntax.surface import WINDOW

_TENSE_TAGS = ("VBN", "VBD", "VBG", "VBP", "VB")
_MODALITY = {
    "verb: modality 1": {"would", "should"},
    "verb: modality 2": {"can", "could", "may", "must", "ought", "might"},
}
_WORD_CLASSES = {
    "nominal": "NN NNS NNP NNPS DT PDT PRP PRP$ POS CD",
    "adjective": "JJ JJR JJS",
    "verb": "VB VBD VBG VBN VBP VBZ",
    "modal": "MD",
    "adverbial": "RB RBR RBS RP IN",
    "to": "TO",
    "wh-pronoun": "WDT WP WP$",
    "wh-adverb": "WRB",
    "be": "",
}
_CLASS_OF_TAG = {tag: name for name, tags in _WORD_CLASSES.items() for tag in tags.split()}
_INFINITIVE = "infinitive outside the subject"
_DEPENDENTS = (
    "nominal subject", "clausal subject", "plural subject",
    "direct object", "indirect object", "passive nominal subject", "passive clausal subject",
    "clausal complement", "complementizer", "any object", "plural object",
    "adverbial modifier", "adverbial clause", "purpose clause", "temporal modifier",
)  # fmt: skip

FIXED = (
    "verb: passive",
    *_MODALITY,
    "verb: negated",
    *(f"verb: tag {tag}" for tag in _TENSE_TAGS),
    f"verb: {_INFINITIVE}",
    *(f"word {offset:+}: {name}" for offset in WINDOW for name in _WORD_CLASSES),
    *(f"has {name}" for name in _DEPENDENTS),
)


def morphosyntactic_features(clause: Clause) -> set[str]:
    assert clause.surface is not None
    relations = set(clause.surface.relations) - {"nominal subject"}
    # The paper counts logical subjects, so agents and controllers too.
    if clause.subjects:
        relations.add("nominal subject")
    if len(clause.subjects) > 1 or any(subject.plural for subject in clause.subjects):
        relations.add("plural subject")
    found = {f"verb: {name}" if name == _INFINITIVE else f"has {name}" for name in relations}
    found |= {name for name, modals in _MODALITY.items() if modals & set(clause.auxiliaries)}
    for name, holds in (("passive", clause.passive), ("negated", clause.negated)):
        if holds:
            found.add(f"verb: {name}")
    if clause.tag in _TENSE_TAGS:
        found.add(f"verb: tag {clause.tag}")
    for offset, (tag, lemma) in zip(WINDOW, clause.surface.window, strict=True):
        if tag in _CLASS_OF_TAG:
            found.add(f"word {offset:+}: {_CLASS_OF_TAG[tag]}")
        if lemma == "be":
            found.add(f"word {offset:+}: be")
    found |= {f"particle: {particle.text}" for particle in clause.particles}
    found |= {f"marker: {marker}" for marker in clause.surface.markers}
    found |= {
        f"{'preposition with clause' if phrase.clause else 'preposition'}: {phrase.preposition}"
        for phrase in clause.prepositionals
        if phrase.on_verb
    }
    return found
