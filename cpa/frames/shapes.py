"""A clause reduced to the complements that frames are made of."""

from __future__ import annotations

from typing import NamedTuple

from cpa.frames.selection import has_object, is_selected, selects_a_place
from cpa.semantics.words.lists import class_counts, word_list
from cpa.syntax.clause import Clause, Prepositional, Subclause

_KINDS = {
    "that": "THAT", "finite": "S", "quote": "S", "infinitive": "INF", "for": "FOR-INF",
    "bare": "BARE", "participle": "VEN", "as-if": "AS-IF",
}  # fmt: skip
_MOSTLY = 3  # times as common as an adjective, for a word that was tagged as a noun


class Shape(NamedTuple):
    parts: tuple[str, ...]
    phrases: tuple[Prepositional, ...]  # those that count as complements
    subclause: Subclause | None
    has_dummy_subject: bool


def clause_code(subclause: Subclause) -> str:
    if subclause.kind == "wh":
        word = subclause.wh
        group = (
            "WH"
            if word in ("whether", "if")
            else "HOW"
            if word in word_list("wh_adverbs")
            else "WHAT"
        )
        return f"{group}-{'S' if subclause.finite else 'INF'}"
    if subclause.kind == "ing":
        if subclause.subject:
            return "POSSING" if subclause.subject.tag == "PRP$" else "NP-ING"
        return "ING"
    return _KINDS[subclause.kind]


def shape_of(clause: Clause, with_adjuncts: bool = False) -> Shape:
    """`with_adjuncts` counts any phrase next to the verb as a complement, as raw VALEX does."""
    phrases = [
        phrase
        for phrase in clause.prepositionals
        if is_selected(phrase, clause)
        or (with_adjuncts and phrase.adjacent and not phrase.temporal)
    ]
    complements = [s for s in clause.subclauses if _is_complement(s, clause)]
    subclause = min(complements, key=lambda s: s.span[1] <= clause.span[0], default=None)
    objects = has_object(clause) + bool(clause.indirect_objects)
    dummy = clause.passive and subclause is not None and subclause.finite and _is_it(clause)
    parts = ["PRT"] * bool(clause.particles) + ["NP"] * (objects - dummy)
    if clause.complements:
        parts.append("ADJ" if clause.complements[0].tag[:2] in ("JJ", "VB", "RB") else "PRED")
    elif clause.adverbs and _has_selected_adverb(clause):
        parts.append("ADV")
    codes = [_phrase_code(phrase) for phrase in phrases]
    parts += ["PP"] * min(2, codes.count("PP"))
    parts += (
        [code for code in codes if code != "PP"][:1]
        if not subclause or "P-NP-ING" in codes
        else [clause_code(subclause)]
    )
    return Shape(tuple(parts), tuple(phrases[:2]), subclause, dummy)


def _is_it(clause: Clause) -> bool:
    return bool(clause.objects) and clause.objects[0].lemma == "it"


def _is_complement(subclause: Subclause, clause: Clause) -> bool:
    if not subclause.adjunct:
        return True
    if subclause.kind == "infinitive":  # a purpose clause, unless the verb is known to take one
        if clause.objects:
            return clause.lemma in word_list("object_control") or bool(
                clause.particles and subclause.verb == "be"
            )
        follows_person = any(
            p.adjacent and p.objects and p.objects[0].tag == "PRP" for p in clause.prepositionals
        )
        return follows_person or clause.lemma in word_list("subject_raising")
    if subclause.kind == "ing":
        is_phrasal = bool(clause.particles) and subclause.span[0] == clause.particles[0].span[1] + 1
        return is_phrasal or clause.lemma in word_list("perception", "causative", "spending")
    return True


def _has_selected_adverb(clause: Clause) -> bool:
    end = max(
        clause.span[1],
        *(o.span[1] for o in clause.objects),
        *(p.span[1] for p in clause.particles),
        0,
    )
    word = next((adverb.text for adverb in clause.adverbs if adverb.span[0] == end + 1), "")
    if word in word_list("location_adverbs"):
        return selects_a_place(clause) or clause.lemma in word_list(
            "raising_copulas", "object_raising", "causative"
        )
    is_bare = not has_object(clause)
    return word in word_list("direction_adverbs") or (
        is_bare and word in word_list("evaluative_adverbs")
    )


def _phrase_code(phrase: Prepositional) -> str:
    code = clause_code(phrase.clause) if phrase.clause else ""
    if phrase.preposition == "as":
        if code in ("ING", "VEN"):
            return f"AS-{code}"
        head = phrase.objects[0] if phrase.objects else None
        adjective, _, noun = class_counts(head.lemma) if head else (0, 0, 0)
        is_adjective = head and (
            head.tag == "JJ" or (not head.determiner and adjective > _MOSTLY * noun)
        )
        return "AS-ADJ" if is_adjective else "AS-NP"
    return (
        f"P-{code.replace('HOW', 'WHAT')}"
        if "ING" in code or code.startswith(("WH", "HOW"))
        else "PP"
    )
