"""The search for a group's wording: the simplest that takes its lines and leaves the others alone.

The matcher judges each wording by form alone, which needs no encoder.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cpa.drafting.collocations import Collocations
from cpa.drafting.dialects import dialect_of, format_outline
from cpa.drafting.fillers import lemma_of
from cpa.drafting.line_syntax import SyntaxKey, commonest_syntax, syntax_key
from cpa.drafting.outlines import Outline, OutlineSlot
from cpa.drafting.slot_choices import GroupSlots
from cpa.drafting.slot_contents import REFLEXIVE_POSSESSIVE
from cpa.matched_sample import MatchedSample
from cpa.matching.evidence import Finding
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.form.scorer import FormScorer, FormScores
from cpa.matching.weights import Question
from cpa.patterns.model import Pattern
from cpa.patterns.notation import parse_pattern
from cpa.senses.glosses import glosses

_DEPARTURES = (
    Finding.WRONG_SUBJECT
    | Finding.WRONG_NOUN
    | Finding.EMPTY_SLOT
    | Finding.FIXED_PART_BROKEN
    | Finding.ARGUMENT_LEFT_OVER
)

# The most lines that show a group's slots, that test a wording, and that it should leave alone
_MOST_DESCRIBED = 400
_MOST_TESTED = 60
_MOST_OTHERS = 20

# A wording's worth is the share of its lines that it takes, and these times the following.
_MERIT_WEIGHT = 0.9  # the merit of each slot's contents
_OTHERS_WEIGHT = -0.25  # the share of the other lines that it takes
_OPTIONAL_WEIGHT = -0.15  # the number of its optional slots
_ENOUGH = 0.92  # of its lines: a few are always exploitations, or are misparsed

_IDIOM_BELOW = -1.0  # mean log odds that its lines share a pattern with others of their syntax


@dataclass(frozen=True, slots=True)
class Wording:
    """A group of the sample's rows, with the pattern that was found for them."""

    rows: list[int]
    outline: Outline
    pattern: Pattern
    syntax: SyntaxKey  # the commonest among the rows
    centre: np.ndarray = field(compare=False)  # their mean point, for `PairScores`


def are_norms(form: FormScores) -> np.ndarray:
    """By line and pattern: whether the line departs from the pattern's form in nothing."""
    return ~form.have(_DEPARTURES)


def spread(rows: Sequence[int], most: int) -> list[int]:
    """Up to `most` of the rows, evenly spaced."""
    count = min(most, len(rows))
    return [rows[position * len(rows) // count] for position in range(count)]


def _worth(outline: Outline, by_lines: float) -> float:
    """An outline's worth: what the lines that it takes are worth, and what its slots add."""
    worth = by_lines
    for slot in outline.slots:
        worth += _MERIT_WEIGHT * slot.contents.merit
        if slot.optional:
            worth += _OPTIONAL_WEIGHT
    return worth


class WordingSearch:
    """Finds wordings for groups of one sample's lines, in the dialect of its entry."""

    def __init__(self, sample: MatchedSample) -> None:
        self.sample = sample
        self.collocations = Collocations(sample)
        self._verb = sample.matcher.entry.verb
        self._dialect = dialect_of(sample.matcher.entry.patterns)
        self._cache = ScoreCache(
            reading
            for row in sample.contrast_rows
            for reading in sample.lines[row].prepared.readings
        )
        self._patterns_by_text: dict[str, Pattern] = {}
        self._contrast_rows_by_syntax = defaultdict(list)
        for row in sample.contrast_rows:
            self._contrast_rows_by_syntax[syntax_key(sample.lines[row].reading)].append(row)

    def form_scores(self, patterns: Sequence[Pattern], rows: Sequence[int]) -> FormScores:
        """How some rows fit some patterns in form."""
        matcher = self.sample.matcher
        weights = matcher.weights[Question.PATTERN]
        scorer = FormScorer(patterns, matcher.lexicon, weights, self._cache)
        return scorer.scores([self.sample.lines[row].prepared.readings for row in rows])

    def wording_of(self, rows: Sequence[int]) -> Wording:
        """The best wording for a group, which is found one slot after another."""
        sample = self.sample
        distinct = sample.pair_scores.distinct(rows)
        readings = [sample.lines[row].reading for row in spread(distinct, _MOST_DESCRIBED)]
        slots = GroupSlots(readings, sample.matcher.lexicon.ontology, self.collocations)
        outline, choices_by_slot = slots.outline_choices(self._verb)

        tested = spread(distinct, _MOST_TESTED)
        syntax = commonest_syntax(sample, rows)
        in_group = set(rows)
        others = [row for row in self._contrast_rows_by_syntax[syntax] if row not in in_group]
        others = spread(others, _MOST_OTHERS)
        for position, choices in reversed(list(enumerate(choices_by_slot))):
            if len(choices) > 1:
                outlines = [outline.with_slot(position, slot) for slot in choices]
                outline = self._best_of(outlines, tested, others)
        is_idiom = any(self._makes_an_idiom(slot, distinct, others) for slot in outline.after)
        outline = replace(outline, is_idiom=is_idiom and bool(outline.before))
        return Wording(
            rows=list(rows),
            outline=outline,
            pattern=self._pattern_of(outline),
            syntax=syntax,
            centre=sample.pair_scores.centre(rows),
        )

    def _pattern_of(self, outline: Outline) -> Pattern:
        text = format_outline(outline, self._dialect)
        if text not in self._patterns_by_text:
            user_types = self.sample.matcher.lexicon.user_type_names
            self._patterns_by_text[text] = parse_pattern(text, self._verb, user_types)
        return self._patterns_by_text[text]

    def _best_of(self, outlines: list[Outline], rows: list[int], others: list[int]) -> Outline:
        """The outline that is worth most. One is not tried if no lines could make it so."""
        most_worth = np.array([_worth(outline, _ENOUGH) for outline in outlines])
        worth = np.full(len(outlines), -np.inf)
        first = int(most_worth.argmax())
        (worth[first],) = self._tried([outlines[first]], rows, others)
        rivals = [each for each in np.flatnonzero(most_worth >= worth[first]) if each != first]
        if rivals:
            worth[rivals] = self._tried([outlines[each] for each in rivals], rows, others)
        return outlines[int(worth.argmax())]

    def _tried(self, outlines: list[Outline], rows: list[int], others: list[int]) -> list[float]:
        """The worth of each outline, when it is tried on the lines."""
        patterns = [self._pattern_of(outline) for outline in outlines]
        taken = are_norms(self.form_scores(patterns, rows + others))
        by_lines = np.minimum(_ENOUGH, taken[: len(rows)].mean(axis=0))
        by_lines += _OTHERS_WEIGHT * taken[len(rows) :].sum(axis=0) / _MOST_OTHERS
        return list(map(_worth, outlines, by_lines))

    def _makes_an_idiom(self, slot: OutlineSlot, rows: list[int], others: list[int]) -> bool:
        """Whether the slot requires a fixed word, and there is a further sign of an idiom.

        The word may be `it`, or stand in one of WordNet's phrases. Or else it is a strong collocate
        with a preposition, `the` or a possessive, and the lines are unlike the verb's others.
        """
        contents = slot.contents
        if slot.optional or contents.types or contents.is_open or not contents.words:
            return False
        in_phrases = {word for gloss in glosses(self._verb) for word in gloss.lemma.split()[1:]}
        if contents.words == ("it",) or not in_phrases.isdisjoint(contents.words):
            return True
        if not (slot.heads or contents.determiner in ("the", REFLEXIVE_POSSESSIVE)):
            return False
        lemmas = [
            lemma_of(filler)
            for row in rows
            for filler in self.sample.lines[row].reading.fillers()
            if contents.words[0] in filler.keys
        ]
        is_strong = bool(lemmas) and self.collocations.is_strong(lemmas[0], len(lemmas))
        is_apart = bool(others) and self.sample.pair_scores.between(rows, others) < _IDIOM_BELOW
        return is_strong and is_apart
