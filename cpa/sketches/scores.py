"""logDice, and the frequencies of words that it needs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import verb_forms
from cpa.sketches.fillers import Kind

_HIGHEST_SCORE = 14  # the constant of logDice, which makes nearly every score positive
_RAREST_ENGLISH = 1e-8  # the frequency at which wordfreq's list ends


def log_dice(together: float, first: float, second: float) -> float:
    """The logDice of two things, from how often they occur together and how often each does.

    >>> log_dice(8, 8, 8), log_dice(8, 100, 28)
    (14.0, 11.0)
    """
    return _HIGHEST_SCORE + math.log2(2 * together / (first + second))


class Background:
    """How often each word would occur in as much text as holds some number of a verb's lines.

    Args:
        verb: The verb.
        lines: The number of lines.
        frequencies: Of word forms in lower case, in any unit. By default, those of general English.
    """

    def __init__(self, verb: str, lines: int, frequencies: Mapping[str, float] | None) -> None:
        least = 1.0  # a corpus has the verb at least once
        if frequencies is None:
            from wordfreq import get_frequency_dict  # slow to load, and a corpus has its own

            frequencies = get_frequency_dict("en")
            least = _RAREST_ENGLISH
        self._frequencies = frequencies
        self._scale = lines / max(least, self._total(verb_forms(verb)))

    def count(self, lemma: str, kind: Kind, seen: Iterable[str]) -> float:
        """The count of a word in all its forms, of which some have been `seen` with the verb."""
        if kind in (Kind.CLAUSE_KIND, Kind.POOLED):  # these are no words
            return 0.0
        forms = {lemma, *seen}
        if kind is Kind.VERB:
            forms |= verb_forms(lemma)
        elif kind is Kind.NOUN:
            plurals = (lemma + "s", lemma + "es", lemma.removesuffix("y") + "ies")
            forms.update(plural for plural in plurals if self._is_plural(plural, lemma))
        return self._scale * self._total(forms)

    def _is_plural(self, word: str, lemma: str) -> bool:
        return word in self._frequencies and lemma in noun_bases(word)

    def _total(self, forms: Iterable[str]) -> float:
        return math.fsum(self._frequencies.get(form, 0.0) for form in forms)
