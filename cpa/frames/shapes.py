"""The shape of a clause: the complements that frames are made of, each as a code such as `NP`.

The head of `grammars/frames.tsv` lists the codes and their order.
"""

from __future__ import annotations

from typing import NamedTuple

from cpa.frames.selection import has_object, is_selected, selects_a_place
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import class_counts, word_list
from cpa.syntax.clause import Clause, Prepositional, Subclause

_SUBCLAUSE_CODES = {
    "that": "THAT",
    "finite": "S",
    "quote": "S",
    "infinitive": "INF",
    "for": "FOR-INF",
    "bare": "BARE",
    "participle": "VEN",
    "as-if": "AS-IF",
}
_ADJECTIVAL_TAGS = ("JJ", "VB", "RB")  # a predicate with any other tag is a noun
_MOST_PHRASES = 2  # no frame has more prepositional phrases
_ADJECTIVE_ODDS = 3  # a word that is this much commoner as an adjective was tagged a noun in error


class ClauseShape(NamedTuple):
    """The complements of a clause.

    Attributes:
        parts: Their codes, such as `("NP", "PP")`.
        phrases: The prepositional phrases that count as complements.
        subclause: The subordinate clause that counts as a complement, if any does.
        has_dummy_subject: Whether the clause is like `it is said that ...`.
    """

    parts: tuple[str, ...]
    phrases: tuple[Prepositional, ...]
    subclause: Subclause | None
    has_dummy_subject: bool


def shape_of(clause: Clause, with_adjuncts: bool = False) -> ClauseShape:
    """The shape of a clause.

    `with_adjuncts` counts any phrase next to the verb as a complement, as raw VALEX does.
    """
    phrases = []
    for phrase in clause.prepositionals:
        is_counted_adjunct = with_adjuncts and phrase.adjacent and not phrase.temporal
        if is_counted_adjunct or is_selected(phrase, clause):
            phrases.append(phrase)
    subclause = _complement_clause(clause)
    has_dummy_subject = _has_dummy_subject(clause, subclause)

    parts = []
    if clause.particles:
        parts.append("PRT")
    if has_object(clause) and not has_dummy_subject:
        parts.append("NP")
    if clause.indirect_objects:
        parts.append("NP")
    if clause.complements:
        is_adjectival = clause.complements[0].tag.startswith(_ADJECTIVAL_TAGS)
        parts.append("ADJ" if is_adjectival else "PRED")
    elif clause.adverbs and _has_selected_adverb(clause):
        parts.append("ADV")
    parts += _phrase_and_clause_codes(phrases, subclause)
    return ClauseShape(
        parts=tuple(parts),
        phrases=tuple(phrases[:_MOST_PHRASES]),
        subclause=subclause,
        has_dummy_subject=has_dummy_subject,
    )


def _complement_clause(clause: Clause) -> Subclause | None:
    """The first complement clause after the verb, or else the first before it."""
    complements = [
        subclause for subclause in clause.subclauses if _is_complement(subclause, clause)
    ]
    for subclause in complements:
        if subclause.span[1] > clause.span[0]:
            return subclause
    return complements[0] if complements else None


def _is_complement(subclause: Subclause, clause: Clause) -> bool:
    """Whether a subordinate clause completes the verb, whatever the parser took it for."""
    if not subclause.adjunct:
        return True
    if subclause.kind == "infinitive":
        return _takes_infinitive(clause, subclause)
    if subclause.kind == "ing":
        if clause.particles and subclause.span[0] == clause.particles[0].span[1] + 1:
            return True  # straight after the particle: "kept on talking"
        return clause.lemma in word_list("perception", "causative", "spending")
    return True


def _takes_infinitive(clause: Clause, infinitive: Subclause) -> bool:
    """Whether what was parsed as a purpose clause is a complement after all."""
    if clause.objects:
        if clause.particles and infinitive.verb == "be":  # "made him out to be a fool"
            return True
        return clause.lemma in word_list("object_control")
    follows_pronoun = any(  # "appealed to him to stay"
        phrase.adjacent and phrase.objects and phrase.objects[0].tag == "PRP"
        for phrase in clause.prepositionals
    )
    return follows_pronoun or clause.lemma in word_list("subject_raising", "subject_control")


def _has_dummy_subject(clause: Clause, subclause: Subclause | None) -> bool:
    """Whether this is `it is said that ...`, whose `it` became an object when the passive was undone."""
    if not clause.passive or subclause is None or not subclause.finite:
        return False
    return bool(clause.objects) and clause.objects[0].lemma == "it"


def _has_selected_adverb(clause: Clause) -> bool:
    """Whether an adverb completes the verb: `put it there`, `behaved badly`."""
    adverb = _adverb_after_objects(clause)
    if adverb in word_list("location_adverbs"):
        verbs_with_a_predicate = word_list("raising_copulas", "object_raising", "causative")
        return selects_a_place(clause) or clause.lemma in verbs_with_a_predicate
    if adverb in word_list("direction_adverbs"):
        return True
    return adverb in word_list("evaluative_adverbs") and not has_object(clause)


def _adverb_after_objects(clause: Clause) -> str:
    """The adverb that comes straight after the verb with its objects and particles, or nothing."""
    end = max(
        [
            clause.span[1],
            *(phrase.span[1] for phrase in clause.objects),
            *(particle.span[1] for particle in clause.particles),
        ]
    )
    for adverb in clause.adverbs:
        if adverb.span[0] == end + 1:
            return adverb.text
    return ""


def _phrase_and_clause_codes(
    phrases: list[Prepositional], subclause: Subclause | None
) -> list[str]:
    """The end of a shape: up to two plain prepositional phrases, then one clause or `as` predicate."""
    codes = [_phrase_code(phrase) for phrase in phrases]
    plain_phrases = ["PP"] * min(_MOST_PHRASES, codes.count("PP"))
    if subclause and "P-NP-ING" not in codes:
        return [*plain_phrases, _subclause_code(subclause)]
    other_phrases = [code for code in codes if code != "PP"]
    return plain_phrases + other_phrases[:1]


def _subclause_code(subclause: Subclause) -> str:
    if subclause.kind == "wh":
        finiteness = "S" if subclause.finite else "INF"
        return f"{_wh_code(subclause.wh)}-{finiteness}"
    if subclause.kind == "ing":
        if not subclause.subject:
            return "ING"
        return "POSSING" if subclause.subject.tag == "PRP$" else "NP-ING"
    return _SUBCLAUSE_CODES[subclause.kind]


def _wh_code(wh_word: str) -> str:
    if wh_word in ("whether", "if"):
        return "WH"
    return "HOW" if wh_word in word_list("wh_adverbs") else "WHAT"


def _phrase_code(phrase: Prepositional) -> str:
    """`PP`, unless the phrase is a predicate after `as` or holds an -ing or wh clause."""
    clause_code = _subclause_code(phrase.clause) if phrase.clause else ""
    if phrase.preposition == "as":
        if clause_code in ("ING", "VEN"):
            return f"AS-{clause_code}"
        return "AS-ADJ" if phrase.objects and _is_adjective(phrase.objects[0]) else "AS-NP"
    if clause_code.endswith("ING") or clause_code.startswith(("WH", "HOW")):
        # After a preposition, the inventory does not tell "how" from "what".
        return f"P-{clause_code.replace('HOW', 'WHAT')}"
    return "PP"


def _is_adjective(phrase: Phrase) -> bool:
    if phrase.tag == "JJ":
        return True
    as_adjective, _, as_noun = class_counts(phrase.lemma)
    return not phrase.determiner and as_adjective > _ADJECTIVE_ODDS * as_noun
