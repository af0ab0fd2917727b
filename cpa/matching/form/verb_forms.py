"""The signs that the verb's own form suits a pattern, and that the pattern's flags are heeded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from cpa.matching.evidence import OtherPart, Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.readings import ALL_BITS, OBJECT_BIT, PreparedReading
from cpa.patterns.model import Function, Pattern, VerbForm
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.semantics.words.verbs import inflection
from cpa.syntax.clause import Clause, Use

_NEGATIVES = frozenset({"not", "NEG", "never", "cannot"})  # as a pattern writes them
_MOST_OF_PHRASE = 0.8  # the share of an exact phrase's words that a sentence must have
_STATUS_BY_SIGN = {
    None: FitStatus.FITS,
    Sign.FORM_KEPT: FitStatus.FITS,
    Sign.FORM_POSSIBLE: FitStatus.WEAK,
    Sign.FORM_BROKEN: FitStatus.FAILS,
}


class FixedForm(StrEnum):
    """A form of the verb that a pattern may insist on."""

    ING = "ing"  # `pouring *`
    PARTICIPLE = "participle"  # `poured *`
    PASSIVE = "passive"  # `be poured`
    MODAL = "modal"  # `can pour`


@dataclass(frozen=True, slots=True)
class FormTest:
    """All that a pattern asks of a clause apart from its slots. Equal tests are run only once."""

    form: FixedForm | None
    modals: frozenset[str]  # of which the clause must have one, if there are any
    negated: bool
    exact_phrase: str
    flags: frozenset[str]
    starred: bool
    has_object: bool  # whether the pattern has a slot for one
    has_agent: bool  # whether it has a slot for a phrase with `by`

    @classmethod
    def of(cls, pattern: Pattern) -> FormTest:
        """The test for a pattern."""
        verb = pattern.verb
        auxiliaries = set("|".join(verb.auxiliaries).split("|"))
        modals = word_list("modals")
        if "MOD" not in auxiliaries:
            modals &= auxiliaries
        options = [option for slot in pattern.slots for option in slot.options]
        return cls(
            form=_fixed_form(verb, modals),
            modals=modals,
            negated=bool(_NEGATIVES & auxiliaries),
            exact_phrase=pattern.exact_phrase,
            flags=pattern.flags,
            starred=verb.starred,
            has_object=any(option.function is Function.OBJECT for option in options),
            has_agent=any("by" in option.prepositions for option in options),
        )

    @property
    def _wants_past_participle(self) -> bool:
        return self.form in (FixedForm.PARTICIPLE, FixedForm.PASSIVE)

    def fit(self, reading: PreparedReading) -> Fit:
        """The fit of the verb's form. It has no signs if there is nothing to say."""
        clause = reading.clause
        form_sign = self.form_sign(clause)
        use_signs = self._use_signs(reading)
        signs = signs_of(form_sign, *use_signs) if form_sign else signs_of(*use_signs)
        status = _STATUS_BY_SIGN[form_sign]
        used = 0

        if self.exact_phrase:  # its other words stand for the slots that it lacks
            other_words = len(self._phrase_words()) - 1.0
            if form_sign is Sign.FORM_KEPT:
                signs += ((Sign.IN_SET, other_words),)
                used = ALL_BITS
            else:
                signs += ((Sign.FIXED_MISSING, other_words),)
            return Fit(status, OtherPart.VERB, signs, span=clause.span, used=used)

        if Sign.BANNED in use_signs:
            status = FitStatus.FAILS
        elif form_sign is Sign.FORM_BROKEN and self.form in (FixedForm.PASSIVE, FixedForm.MODAL):
            status = FitStatus.NEAR
        if self._wants_past_participle:
            # The noun that a participle describes is its object, which `swept *` need not mention.
            used = OBJECT_BIT
        return Fit(status, OtherPart.VERB, signs, span=clause.span, used=used)

    def form_sign(self, clause: Clause) -> Sign | None:
        """Whether the clause has the form that the pattern fixes, or None if it fixes none."""
        if self.exact_phrase:
            return Sign.FORM_KEPT if self._has_exact_phrase(clause) else Sign.FORM_BROKEN
        if self.negated and not clause.negated:
            return Sign.FORM_BROKEN
        if self.form is FixedForm.ING:
            return _ing_form_sign(clause)
        if self._wants_past_participle:
            return _past_participle_sign(clause)
        if self.form is FixedForm.MODAL:
            return (
                Sign.FORM_BROKEN if self.modals.isdisjoint(clause.auxiliaries) else Sign.FORM_KEPT
            )
        return Sign.FORM_KEPT if self.negated else None

    def _use_signs(self, reading: PreparedReading) -> list[Sign]:
        """The signs about how the word is used, about its voice, and about the pattern's flags."""
        clause = reading.clause
        is_usually_passive = "passive" in self.flags
        signs = []

        if self.starred:
            signs.append(Sign.STARRED_BUT_VERB if clause.use is Use.VERB else Sign.STARRED_USE)
        elif not clause.is_predicate:
            signs.append(Sign.UNSTARRED_USE)
        elif clause.use is not Use.VERB:  # "his mind was troubled"
            allows_state = self.form or is_usually_passive
            signs.append(Sign.STATE_AS_ASKED if allows_state else Sign.STATE_FOR_ACTION)

        if self._wants_past_participle and not self.has_agent:
            if clause.passive and reading.subjects:
                signs.append(Sign.UNWANTED_AGENT)
        if self.form is None:
            if is_usually_passive:
                signs.append(Sign.USUALLY_PASSIVE if clause.passive else Sign.UNUSUALLY_ACTIVE)
            if clause.passive and not self.has_object:
                signs.append(Sign.PASSIVE_INTRANSITIVE)

        if self._has_banned_part(reading):
            signs.append(Sign.BANNED)
        if "idiom" in self.flags:
            signs.append(Sign.IDIOM)
        return signs

    def _has_banned_part(self, reading: PreparedReading) -> bool:
        if "no object" in self.flags and reading.objects:
            return True
        if "no adverbial" in self.flags:
            return any(extra.part is Function.PREPOSITIONAL for extra in reading.extras)
        return False

    def _phrase_words(self) -> list[str]:
        """The different words of the exact phrase, without its determiners."""
        words = re.findall(r"\w+", self.exact_phrase.lower())
        return [word for word in dict.fromkeys(words) if word not in word_list("determiners")]

    def _has_exact_phrase(self, clause: Clause) -> bool:
        """Whether most of the phrase's words are in the sentence, in any form and order."""
        in_sentence: set[str] = set()
        for token in clause.tokens:
            in_sentence |= word_keys(token.text.strip("'")) | word_keys(token.lemma)
        wanted = self._phrase_words()
        present = [
            word
            for word in wanted
            if word_keys(word) & in_sentence or word.startswith(clause.lemma)
        ]
        return len(present) >= _MOST_OF_PHRASE * len(wanted)


def _fixed_form(verb: VerbForm, modals: frozenset[str]) -> FixedForm | None:
    if verb.starred and inflection(verb.written, verb.lemma) == "ing":
        return FixedForm.ING
    if verb.passive:
        return FixedForm.PARTICIPLE if verb.starred else FixedForm.PASSIVE
    return FixedForm.MODAL if modals else None


def _ing_form_sign(clause: Clause) -> Sign:
    if not clause.word.lower().endswith("ing"):
        return Sign.FORM_BROKEN
    if not clause.is_predicate:
        return Sign.FORM_KEPT
    is_plainly_a_verb = clause.objects or (clause.subjects and clause.auxiliaries)
    return Sign.FORM_BROKEN if is_plainly_a_verb else Sign.FORM_POSSIBLE


def _past_participle_sign(clause: Clause) -> Sign:
    if clause.passive or (clause.tag == "VBN" and not clause.is_predicate):
        return Sign.FORM_KEPT
    if clause.tag in ("VBD", "VBN") and not clause.objects:  # the parser may have missed a passive
        return Sign.FORM_POSSIBLE
    return Sign.FORM_BROKEN
