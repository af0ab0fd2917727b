"""Telling the nouns that belong with a verb from those that are common everywhere."""

from __future__ import annotations

from collections import Counter

from cpa.matched_sample import MatchedSample
from cpa.sketches.fillers import Kind
from cpa.sketches.scores import Background, log_dice

_LEAST_SCORE_OF_A_SET_PHRASE = 7.0  # in logDice
_MOST_BEHIND = 4.0  # in logDice: how far a typical noun may be behind the best of its slot


class Collocations:
    """The logDice of nouns with one verb, as a sketch of its concordance has it."""

    def __init__(self, sample: MatchedSample) -> None:
        self._uses = len(sample.uses)
        self._background = Background(sample.matcher.entry.verb, len(sample.lines), None)

    def score(self, lemma: str, count: int) -> float:
        """The logDice of a noun that fills a slot in so many lines."""
        at_large = self._background.count(lemma, Kind.NOUN, ())
        return log_dice(count, self._uses, max(count, at_large))

    def is_strong(self, lemma: str, count: int) -> bool:
        """Whether so many lines with this noun are no accident."""
        return self.score(lemma, count) >= _LEAST_SCORE_OF_A_SET_PHRASE

    def typical(self, counts: Counter[str]) -> list[str]:
        """The nouns of one slot, the most typical first, without those that are there by chance."""
        scores = {lemma: self.score(lemma, count) for lemma, count in counts.items()}
        least = max(scores.values(), default=0.0) - _MOST_BEHIND
        typical = [lemma for lemma in counts if scores[lemma] >= least]
        return sorted(typical, key=lambda lemma: (-counts[lemma], -scores[lemma], lemma))
