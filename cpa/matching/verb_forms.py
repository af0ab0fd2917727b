"""How well the verb's own form suits a pattern."""

from __future__ import annotations

import re

from cpa.matching.results import Fit, Status
from cpa.patterns.model import Pattern
from cpa.syntax.clause import Clause
from cpa.words.lists import word_list
from cpa.words.nouns import word_keys
from cpa.words.verbs import inflection

FREE = Fit(Status.FITS, 0.0, "is free")


def fixed_form(pattern: Pattern) -> str:
    """`ing`, `participle`, `passive` or `modal` where the pattern fixes the form; else nothing."""
    verb = pattern.verb
    if verb.starred and inflection(verb.written, verb.lemma) == "ing":
        return "ing"
    if verb.passive:
        return "participle" if verb.starred else "passive"
    return "modal" if modals_of(pattern) else ""


def modals_of(pattern: Pattern) -> frozenset[str]:
    words = {word for group in pattern.verb.auxiliaries for word in group.split("|")}
    return word_list("modals") if "MOD" in words else word_list("modals") & words


def form_fit(pattern: Pattern, form: str, clause: Clause) -> Fit:
    if pattern.notes and pattern.exact_phrase:
        return _exact_phrase(pattern.exact_phrase, clause)
    fit = _inflected(pattern, form, clause)
    if "passive" in pattern.flags and not form:
        return fit._replace(score=fit.score + (0.7 if clause.passive else -0.4))
    if {"not", "NEG", "never", "cannot"} & set(pattern.verb.auxiliaries):
        if not clause.negated:
            return Fit(Status.MISSING, fit.score - 1.5, "is not negated", clause.span)
        return fit._replace(score=fit.score + 1.5)
    return fit


def _inflected(pattern: Pattern, form: str, clause: Clause) -> Fit:
    is_nominal = clause.is_participle and not clause.is_predicate
    span = clause.span
    if form == "ing":
        if not clause.word.lower().endswith("ing"):
            return Fit(Status.FAILS, -6.0, "is not the -ing form", span)
        if is_nominal:
            return Fit(Status.FITS, 3.0, "is a participle or gerund", span)
        if clause.objects or (clause.subjects and clause.auxiliaries):
            return Fit(Status.FAILS, -4.0, "is an ordinary verb here", span)
        return Fit(Status.WEAK, -0.8, "may be a participle or gerund", span)
    if form in ("participle", "passive"):
        if clause.passive:
            is_adjectival = is_nominal or not (clause.auxiliaries or clause.subjects)
            score = 1.0 + (form == "participle") * (
                is_adjectival + is_nominal - bool(clause.subjects)
            )
            return Fit(Status.FITS, score, "is passive", span)
        if clause.tag in ("VBD", "VBN") and not clause.objects:
            return Fit(Status.WEAK, -0.5, "may be a participle", span)
        status = Status.FAILS if form == "participle" else Status.NEAR
        return Fit(status, -4.0 if form == "participle" else -2.0, "is not passive", span)
    if form == "modal":
        if modals_of(pattern) & set(clause.auxiliaries):
            return Fit(Status.FITS, 1.5, "has the modal", span)
        return Fit(Status.NEAR, -1.2, "lacks the modal", span)
    if is_nominal and not clause.passive:
        return Fit(Status.NEAR, -0.5, "is used as an adjective or noun", span)
    return FREE


def _exact_phrase(phrase: str, clause: Clause) -> Fit:
    wanted = [w for w in re.findall(r"\w+", phrase.lower()) if w not in word_list("determiners")]
    words = (word for token in clause.tokens for word in (token.text.strip("'"), token.lemma))
    present = {key for word in words for key in word_keys(word)}
    found = sum(bool(word_keys(word) & present) or word.startswith(clause.lemma) for word in wanted)
    if found >= 0.8 * len(wanted):
        return Fit(Status.FITS, 12.0, "is in the fixed phrase", clause.span)
    return Fit(Status.FAILS, -6.0, "is not in the fixed phrase", clause.span)
