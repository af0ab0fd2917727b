"""The signs that the verb's own form suits a pattern, and that a pattern's bans are kept."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cpa.matching.evidence import Fit, Sign, Signs, Status, signs
from cpa.matching.readings import OBJECT, Reading
from cpa.patterns.model import Function, Pattern
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.semantics.words.verbs import inflection
from cpa.syntax.clause import Clause

VERB = "verb"
_NEGATIVES = frozenset({"not", "NEG", "never", "cannot"})
_MOST_OF_PHRASE = 0.8
_STATUSES = {
    Sign.FORM_KEPT: Status.FITS,
    Sign.FORM_POSSIBLE: Status.WEAK,
    Sign.FORM_BROKEN: Status.FAILS,
}


@dataclass(frozen=True, slots=True)
class FormTest:
    """All that a pattern asks of a clause beside its slots. Equal tests are run once."""

    form: str  # `ing`, `participle`, `passive` or `modal`, where the pattern fixes one
    modals: frozenset[str]
    negated: bool
    exact_phrase: str
    flags: frozenset[str]
    starred: bool
    has_object: bool
    has_agent: bool

    @classmethod
    def of(cls, pattern: Pattern) -> FormTest:
        verb = pattern.verb
        words = {word for group in verb.auxiliaries for word in group.split("|")}
        modals = word_list("modals") if "MOD" in words else word_list("modals") & words
        if verb.starred and inflection(verb.written, verb.lemma) == "ing":
            form = "ing"
        elif verb.passive:
            form = "participle" if verb.starred else "passive"
        else:
            form = "modal" if modals else ""
        has_object = any(
            o.function is Function.OBJECT for slot in pattern.slots for o in slot.options
        )
        has_agent = any("by" in slot.prepositions for slot in pattern.slots)
        negated = not _NEGATIVES.isdisjoint(words)
        return cls(
            form,
            modals,
            negated,
            pattern.exact_phrase,
            pattern.flags,
            verb.starred,
            has_object,
            has_agent,
        )

    def fits(self, reading: Reading) -> list[Fit]:
        clause = reading.clause
        fixed = self.fixed(clause)
        found = signs(*filter(None, [fixed])) + self._use(reading)
        status = _STATUSES[fixed] if fixed else Status.FITS
        if self.exact_phrase:  # its words stand for the slots that it lacks
            is_there = fixed is Sign.FORM_KEPT
            found += ((Sign.IN_SET if is_there else Sign.FIXED_MISSING, len(self._phrase()) - 1.0),)
            return [Fit(status, VERB, found, clause.span, None, -is_there)]
        if fixed is Sign.FORM_BROKEN and self.form in ("passive", "modal"):
            status = Status.NEAR
        if (Sign.BANNED, 1.0) in found:
            status = Status.FAILS
        # The noun that a participle describes is its object, which `swept *` need not mention.
        return [
            Fit(
                status,
                VERB,
                found,
                clause.span,
                None,
                OBJECT * (self.form in ("participle", "passive")),
            )
        ]

    def fixed(self, clause: Clause) -> Sign | None:
        """Whether the clause has the form that the pattern fixes, if it fixes one."""
        if self.exact_phrase:
            kept = self._has_phrase(clause)
        elif self.negated and not clause.negated:
            kept = False
        elif self.form == "ing":
            is_plain = clause.is_predicate and (
                clause.objects or (clause.subjects and clause.auxiliaries)
            )
            kept = clause.word.lower().endswith("ing") and not is_plain
            if kept and clause.is_predicate:
                return Sign.FORM_POSSIBLE
        elif self.form in ("participle", "passive"):
            kept = clause.passive or (clause.tag == "VBN" and not clause.is_predicate)
            if not kept and clause.tag in ("VBD", "VBN") and not clause.objects:
                return Sign.FORM_POSSIBLE
        elif self.form == "modal" or self.negated:
            kept = not self.modals or not self.modals.isdisjoint(clause.auxiliaries)
        else:
            return None
        return Sign.FORM_KEPT if kept else Sign.FORM_BROKEN

    def _use(self, reading: Reading) -> Signs:
        clause, flags, found = reading.clause, self.flags, []
        if self.starred:
            found.append(Sign.STARRED_BUT_VERB if clause.use == VERB else Sign.STARRED_USE)
        elif not clause.is_predicate:
            found.append(Sign.UNSTARRED_USE)
        elif clause.use != VERB:
            found.append(
                Sign.STATE_AS_ASKED if self.form or "passive" in flags else Sign.STATE_FOR_ACTION
            )
        if (
            self.form in ("participle", "passive")
            and clause.passive
            and reading.subjects
            and not self.has_agent
        ):
            found.append(Sign.UNWANTED_AGENT)
        if "passive" in flags and not self.form:
            found.append(Sign.USUALLY_PASSIVE if clause.passive else Sign.UNUSUALLY_ACTIVE)
        if clause.passive and not (self.has_object or self.form):
            found.append(Sign.PASSIVE_INTRANSITIVE)
        has_phrase = any(fit.part is Function.PREPOSITIONAL for fit in reading.extras)
        if ("no object" in flags and reading.objects) or ("no adverbial" in flags and has_phrase):
            found.append(Sign.BANNED)
        return signs(*found, *[Sign.IDIOM] * ("idiom" in flags))

    def _phrase(self) -> list[str]:
        words = re.findall(r"\w+", self.exact_phrase.lower())
        return [word for word in dict.fromkeys(words) if word not in word_list("determiners")]

    def _has_phrase(self, clause: Clause) -> bool:
        words = (word for token in clause.tokens for word in (token.text.strip("'"), token.lemma))
        present, wanted = {key for word in words for key in word_keys(word)}, self._phrase()
        found = sum(
            bool(word_keys(word) & present) or word.startswith(clause.lemma) for word in wanted
        )
        return found >= _MOST_OF_PHRASE * len(wanted)
