"""Whether a clause is the participial or nominal use that a starred pattern describes.

Each function answers with `FORM_KEPT`, with `FORM_BROKEN`, or with `FORM_POSSIBLE` for a use that
can honestly be read as the plain verb too.
"""

from __future__ import annotations

from cpa.matching.evidence import Sign
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Use


def ing_form_sign(clause: Clause) -> Sign:
    """The sign for a pattern such as `sweeping *`."""
    if not clause.word.lower().endswith("ing"):
        return Sign.FORM_BROKEN
    if not clause.is_predicate:
        return Sign.FORM_KEPT
    if clause.objects or clause.auxiliaries:  # "sweeping the floor", "was sweeping"
        return Sign.FORM_BROKEN
    return Sign.FORM_KEPT if _stands_as_noun(clause) else Sign.FORM_POSSIBLE


def _stands_as_noun(clause: Clause) -> bool:
    """Whether an -ing form follows a preposition, or opens its sentence with no subject in sight."""
    word_before = clause.words_near(clause.span, 1, 0)[0]
    if word_before.span[0] >= clause.span[0]:
        return not clause.subjects
    return word_before.tag == "IN" and word_before.text in word_list("prepositions")


def past_participle_sign(clause: Clause, *, is_attributive: bool, has_agent: bool) -> Sign:
    """The sign for a pattern such as `swept *`.

    Args:
        clause: The clause.
        is_attributive: Whether the pattern puts a noun after the participle.
        has_agent: Whether it has a slot for a phrase with `by`.
    """
    if clause.tag == "VBN" and not clause.is_predicate:
        return Sign.FORM_KEPT
    if not clause.passive:
        return passive_sign(clause)
    if clause.subjects and not has_agent:
        return Sign.FORM_BROKEN
    if is_attributive or (clause.use is Use.VERB and _tells_of_an_event(clause)):
        return Sign.FORM_POSSIBLE
    return Sign.FORM_KEPT


def _tells_of_an_event(clause: Clause) -> bool:
    """Whether a passive has more than a state needs: `was being swept`, `was swept yesterday`."""
    if clause.auxiliaries not in ((), ("be",)):
        return True
    if any(phrase.temporal for phrase in clause.prepositionals):
        return True
    return any(adverb.text in word_list("time_adverbs") for adverb in clause.adverbs)


def passive_sign(clause: Clause) -> Sign:
    """The sign for a pattern such as `be swept`."""
    if clause.passive or (clause.tag == "VBN" and not clause.is_predicate):
        return Sign.FORM_KEPT
    may_be_missed_passive = clause.tag in ("VBD", "VBN") and "have" not in clause.auxiliaries
    if may_be_missed_passive and not clause.objects:
        return Sign.FORM_POSSIBLE
    return Sign.FORM_BROKEN
