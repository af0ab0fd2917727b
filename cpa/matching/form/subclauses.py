"""The ways in which a clause may fill a slot for a subordinate clause."""

from __future__ import annotations

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.nouns import NounTest
from cpa.matching.readings import OBJECT_BIT, SUBCLAUSE_BIT, SUBJECT_BIT, PreparedReading
from cpa.patterns.model import Function, Option
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Subclause

# By the kind that a pattern asks for: the other kinds that are as good, and those nearly so.
_SAME_KINDS = {"that": ("finite",), "infinitive": ("for",)}
_LIKE_KINDS = {"that": ("quote",), "quote": ("finite", "that"), "wh": ("as-if",)}
_OPENING_WORDS = 2  # of a clause with no tense, among which its `not` stands: "to not go"


def subclause_fits(option: Option, reading: PreparedReading) -> list[Fit]:
    """The fit of each subordinate clause that is of the option's kind, or of a like one."""
    clause = reading.clause
    subclauses = clause.subclauses
    used = SUBCLAUSE_BIT
    if option.function is Function.SUBJECT:
        subclauses = (clause.clausal_subject,) if clause.clausal_subject else ()
        used = SUBJECT_BIT
    elif clause.passive and [phrase.lemma for phrase in clause.objects] == ["it"]:
        used |= OBJECT_BIT  # the `it` of "it was decided that" stands for the clause

    fits = []
    for subclause in subclauses:
        if signs := subclause_signs(option, subclause, clause):
            status = FitStatus.WEAK if Sign.LIKE_KIND in signs else FitStatus.FITS
            span = subclause.span
            fits.append(Fit(status, Function.CLAUSE, signs_of(*signs), span=span, used=used))
    return fits


def for_clause_fits(option: Option, subject_test: NounTest, reading: PreparedReading) -> list[Fit]:
    """The fits of `{for [[Human]] to/INF [V]}`, each with the signs of the clause's subject."""
    fits = subclause_fits(option, reading)
    for subject in subject_test.fits(reading.for_subjects[:1], reading, Function.CLAUSE):
        fits = [
            fit._replace(status=subject.status, signs=subject.signs + fit.signs) for fit in fits
        ]
    return fits


def subclause_signs(option: Option, subclause: Subclause, clause: Clause) -> list[Sign]:
    """The signs that a subordinate clause of `clause` fills the option, or none if it cannot."""
    role = option.role.upper()
    if role == ("ACTIVE" if subclause.passive else "PASSIVE"):  # the other voice is asked for
        return []
    if _is_of_kind(subclause, option.clause):
        signs = [Sign.THERE]
    elif subclause.kind in _LIKE_KINDS.get(option.clause, ()):
        signs = [Sign.LIKE_KIND, Sign.THERE]
    else:
        return []

    if option.words:
        if (subclause.wh or subclause.verb) in option.words:
            signs.append(Sign.IN_SET)
        elif not option.open:
            return []
    if "NEG" in option.markers or "(NEG)" in option.markers:
        if _is_negated(subclause, clause):
            signs.append(Sign.USUAL_FORM)
        elif "NEG" in option.markers:
            return []
    if role == "SUBJUNCTIVE":
        signs.append(Sign.USUAL_FORM if subclause.subjunctive else Sign.NOT_MARKED)
    elif role == "PASSIVE":
        signs.append(Sign.USUAL_FORM)
    if subclause.adjunct and role != "PURPOSE":
        signs.append(Sign.ADJUNCT)
    return signs


def _is_of_kind(subclause: Subclause, kind: str) -> bool:
    if kind == "wh-infinitive":
        return subclause.kind == "wh" and not subclause.finite
    return kind in ("any", subclause.kind) or subclause.kind in _SAME_KINDS.get(kind, ())


def _is_negated(subclause: Subclause, clause: Clause) -> bool:
    if subclause.finite:
        words = clause.words_near(subclause.span, 0, 0)
    else:  # the parser may leave `not` outside it
        start = subclause.span[0]
        words = clause.words_near((start, start + 1), 1, _OPENING_WORDS)
    return any(word.text in word_list("negations") for word in words)
