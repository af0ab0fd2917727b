"""The conditions that a rule of `grammars/frames.tsv` may set, such as `subject=it|that`.

Each is a function of the clause, its shape, and the alternatives written after the `=`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from cpa.frames.shapes import ClauseShape
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_bases
from cpa.syntax.clause import Clause

Condition = Callable[[Clause, ClauseShape, list[str]], bool]

# What a rule calls a kind of noun, and the semantic types that it covers.
_SEMANTIC_TYPES = {
    "animate": ("Animate", "Human Group"),
    "person": ("Human",),
    "thing": ("Inanimate", "Stuff", "Asset"),
    "measure": ("Numerical Value", "Money", "Time Period"),
}
_LEAST_TYPE_SHARE = 0.5  # of a noun's uses, for it to count as of that kind
# What a rule calls a clausal subject, and its `Subclause.kind`.
_CLAUSAL_SUBJECTS = {"that": "that", "to": "infinitive"}


def _verb_is_listed(clause: Clause, shape: ClauseShape, list_names: list[str]) -> bool:
    return clause.lemma in word_list(*list_names)


def _preposition_is(clause: Clause, shape: ClauseShape, prepositions: list[str]) -> bool:
    return bool(shape.phrases) and shape.phrases[0].preposition in prepositions


def _subject_is(clause: Clause, shape: ClauseShape, kinds: list[str]) -> bool:
    if clause.clausal_subject:
        return any(_CLAUSAL_SUBJECTS.get(kind) == clause.clausal_subject.kind for kind in kinds)
    if shape.has_dummy_subject:
        return "it" in kinds
    if not _CLAUSAL_SUBJECTS.keys().isdisjoint(kinds):
        return False  # the rule wants a clause, so the pronoun "that" will not do
    return _first_phrase_is(clause.subjects, kinds)


def _object_is(clause: Clause, shape: ClauseShape, kinds: list[str]) -> bool:
    return _first_phrase_is(clause.objects, kinds)


def _prepositional_object_is(clause: Clause, shape: ClauseShape, kinds: list[str]) -> bool:
    return bool(shape.phrases) and _first_phrase_is(shape.phrases[0].objects, kinds)


def _subclause_verb_is(clause: Clause, shape: ClauseShape, verbs: list[str]) -> bool:
    return shape.subclause is not None and shape.subclause.verb in verbs


def _is_passive(clause: Clause, shape: ClauseShape, _: list[str]) -> bool:
    return clause.passive


def _is_subjunctive(clause: Clause, shape: ClauseShape, _: list[str]) -> bool:
    return shape.subclause is not None and shape.subclause.subjunctive


CONDITIONS: dict[str, Condition] = {
    "verb": _verb_is_listed,
    "prep": _preposition_is,
    "subject": _subject_is,
    "object": _object_is,
    "governed": _prepositional_object_is,
    "inner": _subclause_verb_is,
    "passive": _is_passive,
    "subjunctive": _is_subjunctive,
}


def _first_phrase_is(phrases: tuple[Phrase, ...], kinds: list[str]) -> bool:
    """Whether the first phrase is what a rule asks: a kind of noun, `gerund`, `plural` or a lemma."""
    if not phrases:
        return False
    phrase = phrases[0]
    if kinds[0] in _SEMANTIC_TYPES:
        type_shares = _semantic_lexicon().meaning(phrase).types
        share = sum(type_shares.get(name, 0) for name in _SEMANTIC_TYPES[kinds[0]])
        return share >= _LEAST_TYPE_SHARE
    if "gerund" in kinds:
        return _is_gerund(phrase)
    return phrase.lemma in kinds or ("plural" in kinds and phrase.plural)


def _is_gerund(phrase: Phrase) -> bool:
    """Whether a phrase is the bare -ing form of a verb: `washing`, but not `string`."""
    if phrase.determiner or not phrase.lemma.endswith("ing"):
        return False
    bases = verb_bases(phrase.lemma)
    return bool(bases) and phrase.lemma not in bases


@cache
def _semantic_lexicon() -> SemanticLexicon:
    return SemanticLexicon()
