"""The signs that the verb's own form suits a pattern, and that the pattern's flags are heeded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from cpa.matching.evidence import OtherPart, Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.participles import ing_form_sign, passive_sign, past_participle_sign
from cpa.matching.readings import (
    ALL_BITS,
    OBJECT_BIT,
    PARTICIPLE_BIT,
    PreparedReading,
)
from cpa.patterns.model import Function, Pattern, VerbForm
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.semantics.words.verbs import inflection
from cpa.syntax.clause import Clause, Use

_MOST_OF_PHRASE = 0.8  # the share of an exact phrase's words that a sentence must have
_CLITIC = re.compile(r"n['’]t\b|['’]\w+")  # which the parser cuts off as a word of its own
_PASSIVISED = (Function.OBJECT, Function.CLAUSE)
_NEGATION_WITHIN = 4  # words before the verb: "nobody has ever dared"


class FixedForm(StrEnum):
    """A form of the verb that a pattern may insist on."""

    ING = "ing"  # `pouring *`
    PARTICIPLE = "participle"  # `poured *`
    PASSIVE = "passive"  # `be poured`
    PROGRESSIVE = "progressive"  # `be pouring`
    PERFECT = "perfect"  # `have poured`
    IMPERATIVE = "imperative"  # `[imperative] pour`


@dataclass(frozen=True, slots=True)
class Auxiliaries:
    """The modals and the negation that a pattern writes before its verb."""

    modals: frozenset[str]  # of which the clause must have one, if there are any
    negated: bool

    @classmethod
    def of(cls, items: list[str]) -> Auxiliaries:
        """What some items such as `can|could` and `NEG` ask for."""
        words = {word for item in items for word in item.strip("()").split("|")}
        negated = any(word in ("NEG", "cannot") or word.endswith("n't") for word in words)
        modals = word_list("modals")
        if "MOD" not in words:
            modals &= {"can" if word in ("cannot", "can't") else word for word in words}
        return cls(modals, negated or bool(words & word_list("negations")))

    def __bool__(self) -> bool:
        return bool(self.modals) or self.negated

    def are_in(self, clause: Clause) -> bool:
        """Whether the clause has them."""
        if self.modals and self.modals.isdisjoint(clause.auxiliaries):
            return False
        return not self.negated or _is_negative(clause)


@dataclass(frozen=True, slots=True)
class FormTest:
    """All that a pattern asks of a clause apart from its slots. Equal tests are run only once."""

    form: FixedForm | None
    auxiliaries: Auxiliaries
    usual_auxiliaries: Auxiliaries  # those in round brackets
    exact_phrase: str
    flags: frozenset[str]
    starred: bool
    is_attributive: bool  # whether it has a noun after a starred verb, as in `poured * [[Metal]]`
    has_object: bool  # whether the pattern has a slot for one, or for a clause
    has_agent: bool  # whether it has a slot for a phrase with `by`

    @classmethod
    def of(cls, pattern: Pattern) -> FormTest:
        """The test for a pattern."""
        verb = pattern.verb
        options = [option for slot in pattern.slots for option in slot.options]
        after_verb = pattern.slots[pattern.verb_position :]
        has_noun_after = any(
            slot.function in (Function.OBJECT, Function.COMPLEMENT) and not slot.optional
            for slot in after_verb
        )
        return cls(
            form=_fixed_form(verb, pattern.flags),
            auxiliaries=Auxiliaries.of([item for item in verb.auxiliaries if item[0] != "("]),
            usual_auxiliaries=Auxiliaries.of([item for item in verb.auxiliaries if item[0] == "("]),
            exact_phrase=pattern.exact_phrase,
            flags=pattern.flags,
            starred=verb.starred,
            is_attributive=verb.starred and has_noun_after,
            has_object=any(option.function in _PASSIVISED for option in options),
            has_agent=any("by" in option.prepositions for option in options),
        )

    @property
    def _wants_past_participle(self) -> bool:
        return self.form in (FixedForm.PARTICIPLE, FixedForm.PASSIVE)

    def fit(self, reading: PreparedReading) -> Fit:
        """The fit of the verb's form. It has no signs if there is nothing to say."""
        clause = reading.clause
        form_sign = self.form_sign(clause)
        if self.exact_phrase:
            return self._exact_phrase_fit(clause, form_sign is Sign.FORM_KEPT)

        signs = [form_sign] if form_sign else []
        signs += self._use_signs(reading, form_sign)
        if Sign.BANNED in signs:
            status = FitStatus.FAILS
        elif form_sign is Sign.FORM_BROKEN:
            # A lexicographer who writes `be poured` or `can pour` mostly means "usually".
            is_strict = self.starred or self.auxiliaries.negated
            status = FitStatus.FAILS if is_strict else FitStatus.NEAR
        elif form_sign is Sign.FORM_POSSIBLE or Sign.STARRED_BUT_VERB in signs:
            status = FitStatus.WEAK
        else:
            status = FitStatus.FITS

        used = 0
        is_passive_pattern = self._wants_past_participle or "passive" in self.flags
        if Sign.STARRED_USE in signs or (
            is_passive_pattern and not self.starred and clause.passive
        ):
            used |= PARTICIPLE_BIT
        if self._wants_past_participle or (self.starred and not clause.is_predicate):
            # The noun that a participle describes is its object, which `swept *` need not mention.
            used |= OBJECT_BIT
        return Fit(status, OtherPart.VERB, signs_of(*signs), span=clause.span, used=used)

    def _exact_phrase_fit(self, clause: Clause, is_there: bool) -> Fit:
        """The phrase's other words stand for the slots that the pattern lacks."""
        other_words = len(self._phrase_words()) - 1.0
        if is_there:
            signs = (*signs_of(Sign.FORM_KEPT, Sign.IN_FIXED_SET), (Sign.IN_SET, other_words))
            return Fit(FitStatus.FITS, OtherPart.VERB, signs, span=clause.span, used=ALL_BITS)
        signs = ((Sign.FORM_BROKEN, 1.0), (Sign.FIXED_MISSING, other_words))
        return Fit(FitStatus.FAILS, OtherPart.VERB, signs, span=clause.span)

    def form_sign(self, clause: Clause) -> Sign | None:
        """Whether the clause has the form that the pattern fixes, or None if it fixes none."""
        if self.exact_phrase:
            return _kept_if(self._has_exact_phrase(clause))
        if self.auxiliaries and not self.auxiliaries.are_in(clause):
            return Sign.FORM_BROKEN
        match self.form:
            case FixedForm.ING:
                return ing_form_sign(clause)
            case FixedForm.PARTICIPLE:
                return past_participle_sign(
                    clause, is_attributive=self.is_attributive, has_agent=self.has_agent
                )
            case FixedForm.PASSIVE:
                return passive_sign(clause)
            case FixedForm.PROGRESSIVE:
                return _kept_if(clause.tag == "VBG" and clause.use is Use.VERB)
            case FixedForm.PERFECT:
                return _kept_if(clause.tag == "VBN" and "have" in clause.auxiliaries)
            case FixedForm.IMPERATIVE:
                return _kept_if(_is_imperative(clause))
        return Sign.FORM_KEPT if self.auxiliaries else None

    def _use_signs(self, reading: PreparedReading, form_sign: Sign | None) -> list[Sign]:
        """The signs about how the word is used, about its voice, and about the pattern's flags."""
        clause = reading.clause
        is_usually_passive = "passive" in self.flags
        signs = []

        if self.starred and self.form is None:  # after a base form, a star asks for any such use
            signs.append(Sign.STARRED_BUT_VERB if clause.use is Use.VERB else Sign.STARRED_USE)
        elif self.starred:
            if form_sign is Sign.FORM_KEPT:
                signs.append(Sign.STARRED_USE)
        elif not clause.is_predicate:
            signs.append(Sign.UNSTARRED_USE)
        elif clause.use is not Use.VERB:  # "his mind was troubled"
            allows_state = self.form is FixedForm.PASSIVE or is_usually_passive
            signs.append(Sign.STATE_AS_ASKED if allows_state else Sign.STATE_FOR_ACTION)

        if self.form is FixedForm.PASSIVE and not self.has_agent:
            if clause.passive and reading.subjects:
                signs.append(Sign.UNWANTED_AGENT)
        if self.form is None:
            if is_usually_passive:
                signs.append(Sign.USUAL_FORM if clause.passive else Sign.UNUSUALLY_ACTIVE)
            if clause.passive and not self.has_object:
                signs.append(Sign.PASSIVE_INTRANSITIVE)
        for auxiliaries in (self.auxiliaries, self.usual_auxiliaries):
            if auxiliaries and auxiliaries.are_in(clause):
                signs.append(Sign.USUAL_FORM)
        if self._has_banned_part(reading):
            signs.append(Sign.BANNED)
        return signs

    def _has_banned_part(self, reading: PreparedReading) -> bool:
        if "no object" in self.flags and reading.objects:
            return True
        if "no adverbial" in self.flags:
            return any(extra.part is Function.PREPOSITIONAL for extra in reading.extras)
        return False

    def _phrase_words(self) -> list[str]:
        """The different words of the exact phrase, without its determiners."""
        words = re.findall(r"\w+", _CLITIC.sub("", self.exact_phrase.lower()))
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


def _kept_if(has_form: bool) -> Sign:
    return Sign.FORM_KEPT if has_form else Sign.FORM_BROKEN


def _fixed_form(verb: VerbForm, flags: frozenset[str]) -> FixedForm | None:
    if inflection(verb.written, verb.lemma) == "ing":
        return FixedForm.ING if verb.starred else FixedForm.PROGRESSIVE
    if verb.passive:
        return FixedForm.PARTICIPLE if verb.starred else FixedForm.PASSIVE
    if verb.auxiliaries[-1:] in (("have",), ("has",), ("had",)):
        return FixedForm.PERFECT
    return FixedForm.IMPERATIVE if "imperative" in flags else None


def _is_negative(clause: Clause) -> bool:
    """Whether it has `not`, has a word such as `nobody` shortly before the verb, or is a question."""
    if (
        clause.negated
        or clause.is_question
        or any(phrase.determiner == "no" for phrase in clause.objects)
    ):
        return True
    before = clause.words_near(clause.span, _NEGATION_WITHIN, 0)
    return any(word.text in word_list("negations", "negative_words") for word in before)


def _is_imperative(clause: Clause) -> bool:
    has_subject = any(not phrase.inferred for phrase in clause.subjects)
    return clause.tag in ("VB", "VBP") and not has_subject and set(clause.auxiliaries) <= {"do"}
