"""The ways in which a clause may hold some fixed words that are no noun phrase."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.readings import FIXED_WORDS_BIT, PreparedReading
from cpa.patterns.model import Function
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_forms
from cpa.syntax.clause import Span, Token

# The words are looked for this near to the verb.
_WORDS_BEFORE = 7
_WORDS_AFTER = 9
_LONGEST_STEP = 3  # from one fixed word to the next, so that two others may stand between them

FixedPhrase = list[frozenset[str]]  # the inflected forms of each word


def fixed_phrases(items: Iterable[str]) -> list[FixedPhrase]:
    """Items such as `have a lot to`, without their determiners and ready to be looked for."""
    phrases = []
    for item in items:
        words = re.findall(r"\w+", item.lower())
        phrase = [verb_forms(word) for word in words if word not in word_list("determiners")]
        if phrase:
            phrases.append(phrase)
    return phrases


def fixed_phrase_fits(phrases: Sequence[FixedPhrase], reading: PreparedReading) -> list[Fit]:
    """A fit for each of the phrases that stands near the verb, in any inflection."""
    clause = reading.clause
    words = clause.words_near(clause.span, _WORDS_BEFORE, _WORDS_AFTER)
    fits = []
    for phrase in phrases:
        span = _find(phrase, words)
        if span:
            used = FIXED_WORDS_BIT | reading.bits_within(span)
            signs = signs_of(Sign.IN_FIXED_SET, Sign.IN_SET, Sign.THERE)
            fits.append(Fit(FitStatus.FITS, Function.ADVERBIAL, signs, span=span, used=used))
    return fits


def _find(phrase: FixedPhrase, words: Sequence[Token]) -> Span | None:
    """The span of the first place where the words of the phrase stand in order."""
    first_forms, *later_forms = phrase
    # Each partial match is the positions of its first word and of its last so far.
    matches = [(index, index) for index, word in enumerate(words) if word.text in first_forms]
    for forms in later_forms:
        longer_matches = []
        for first, last in matches:
            for index in range(last + 1, min(last + 1 + _LONGEST_STEP, len(words))):
                if words[index].text in forms:
                    longer_matches.append((first, index))
        matches = longer_matches
    if not matches:
        return None
    first, last = matches[0]
    return words[first].span[0], words[last].span[1]
