"""Matching a sample's lines again, with some drafts added to the entry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cpa.matched_sample import MatchedSample
from cpa.matching.matcher import Matcher
from cpa.matching.scores import ScoredLines
from cpa.matching.verdict import Verdict
from cpa.patterns.model import Entry, Pattern


class DraftTrial:
    """Some rows of a sample, on which one set of drafts after another is tried.

    Each draft is scored once, however many of the sets it is in.
    """

    def __init__(self, sample: MatchedSample, rows: Sequence[int]) -> None:
        self.sample = sample
        self._open_rows = set(rows)
        self._scored_rows = sorted({*rows, *sample.together.reference_rows})
        self._scored: ScoredLines | None = None  # for the entry's patterns, and all drafts so far
        self._scored_numbers: set[str] = set()

    def read_back(self, drafts: Sequence[Pattern]) -> tuple[list[set[int]], dict[int, int]]:
        """With these drafts in the entry: each one's norms, and the place of each row's draft."""
        numbered = _numbered(drafts)
        places = {draft.number: place for place, draft in enumerate(numbered)}
        scored = self._scored_with(numbered)
        is_draft = [pattern.number in places for pattern in scored.scores.patterns]

        norms: list[set[int]] = [set() for _ in drafts]
        chosen = {}
        for rows, matches in self.sample.together.match(scored, self._scored_rows):
            for position, row in enumerate(rows):
                if row not in self._open_rows or not is_draft[matches.columns[position]]:
                    continue
                match = matches.match(position)
                if match.label in places:
                    chosen[row] = places[match.label]
                    if match.verdict is Verdict.NORM:
                        norms[chosen[row]].add(row)
        return norms, chosen

    def _scored_with(self, drafts: Sequence[Pattern]) -> ScoredLines:
        """The scores of the entry's patterns, and of just these drafts."""
        together = self.sample.together
        old = self.sample.matcher
        if self._scored is None and old.patterns:
            self._scored = together.scored(self._scored_rows)
        if new := tuple(draft for draft in drafts if draft.number not in self._scored_numbers):
            entry = Entry(old.entry.verb, new)
            cache = old.score_cache
            matcher = Matcher(entry, old.lexicon, old.encoder, old.weights, score_cache=cache)
            added = together.scored(self._scored_rows, matcher.score)
            cache.save()
            self._scored = self._scored.beside(added) if self._scored else added
            self._scored_numbers.update(draft.number for draft in new)

        assert self._scored
        unwanted = self._scored_numbers.difference(draft.number for draft in drafts)
        patterns = self._scored.scores.patterns
        return self._scored.of_columns(
            [column for column, pattern in enumerate(patterns) if pattern.number not in unwanted]
        )


def _numbered(drafts: Sequence[Pattern]) -> list[Pattern]:
    """The drafts, with numbers that are made of their wording and so stay the same from set to set.

    They have spaces in them, as no pattern's number has.
    """
    times: Counter[tuple[str, str]] = Counter()  # labels may hold two like drafts apart
    numbered = []
    for draft in drafts:
        wording = draft.text, draft.implicature
        times[wording] += 1
        numbered.append(replace(draft, number=f"draft {times[wording]} of {wording}"))
    return numbered
