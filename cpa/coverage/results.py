"""The result of measuring an entry's coverage, and its parts.

The fields are the keys of `cpa coverage --json`. Wherever one holds an example or the text of a
line, that is the sentence with its target in angle brackets.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from cpa.drafting.gaps import Gap
from cpa.matched_sample import MatchedSample
from cpa.patterns.model import Problem
from cpa.support.deferred import Deferred
from cpa.support.display import Displayed

NO_VALUE = "(none)"  # the value of the group of lines that have no particle, preposition or object


@dataclass(frozen=True, slots=True)
class LineMatch:
    """What one line counts as.

    Attributes:
        id: The line's id.
        predicted: Its pattern number, `u` or `x`: by its label, a model's answer or the matcher.
        confidence: The probability of that, which is 1 for a labelled line.
        verdict: `norm`, `exploitation`, `possible`, `no pattern` or `not a verb use`.
        certainty: `labelled`, `model-labelled`, `sure`, `doubtful` or `uncovered`.
        by_entry: What the matcher says from the entry alone, without seeing the label.
    """

    id: str
    predicted: str
    confidence: float
    verdict: str
    certainty: str
    by_entry: str


@dataclass(frozen=True, slots=True)
class SlotFillers:
    """The words that fill one slot in a pattern's lines.

    Attributes:
        function: The slot's function, such as `object`.
        text: The slot in the pattern notation.
        fillers: The number of lines for each word, the commonest first.
        outside: The same for the fillers that lie outside the slot's types or words.
    """

    function: str
    text: str
    fillers: dict[str, int]
    outside: dict[str, int]


@dataclass(frozen=True, slots=True)
class PatternCoverage:
    """The lines of one pattern.

    Attributes:
        number: The pattern's number.
        text: The pattern as the entry words it.
        implicature: Its implicature.
        count: The lines that are labelled with it, and the unlabelled ones that it matches.
        found: How many more of its lines a search found. They serve only as examples.
        share: `count` as a share of the verb uses; None if a search found every line.
        matched_share: The share that it has by the entry alone, with all labels ignored.
        labelled: How many of its lines are labelled.
        model_labelled: How many count by a language model's answer.
        sure: How many of its other lines the matcher is sure of.
        norms: How many of its lines are norms.
        exploitations: How many are exploitations.
        examples: Its best examples, the best first.
        slots: The fillers of each slot, in the pattern's order.
    """

    number: str
    text: str
    implicature: str
    count: int
    found: int
    share: float | None
    matched_share: float | None
    labelled: int
    model_labelled: int
    sure: int
    norms: int
    exploitations: int
    examples: list[str]
    slots: list[SlotFillers]


@dataclass(frozen=True, slots=True)
class UncoveredGroup:
    """The lines with no pattern that share a particle, a preposition or an object.

    Attributes:
        value: The word that they share, or `(none)` for those that have no such word.
        lines: How many lines there are.
        examples: The first few of them.
    """

    value: str
    lines: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class CompetingPatterns:
    """Two patterns between which the matcher finds some lines hard to decide.

    Attributes:
        patterns: Their numbers.
        lines: How many lines match one of them, with the other at least half as probable.
        example: The first such line.
    """

    patterns: tuple[str, str]
    lines: int
    example: str


@dataclass(frozen=True, slots=True)
class SubsetCoverage:
    """The coverage of the lines that have one value in a column.

    Attributes:
        value: That value. A source such as `news.txt:120` counts under its file.
        lines: How many lines have it.
        verb_uses: How many of those are verb uses.
        covered: The estimated share of those uses that have a pattern.
        interval: The 95% interval of that share.
        patterns: The number of lines for each pattern, `u` and `x`, the commonest first.
    """

    value: str
    lines: int
    verb_uses: int
    covered: float
    interval: tuple[float, float]
    patterns: dict[str, int]


@dataclass(frozen=True, slots=True)
class DetectionScores:
    """How well the entry alone finds the lines that are labelled `u`, or those labelled `x`.

    Attributes:
        precision: The share that is right, of the labelled lines to which it gives that label.
            It is None if there are none.
        recall: The share that it finds, of the lines with that label; None if there are none.
        f1: The harmonic mean of the two; None if both are None.
    """

    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True, slots=True)
class MatcherDisagreement:
    """A labelled line that the entry alone reads otherwise.

    Attributes:
        id: The line's id.
        label: Its label.
        matched: The pattern number, `u` or `x` that the matcher gives it.
        text: The sentence.
    """

    id: str
    label: str
    matched: str
    text: str


@dataclass(frozen=True, slots=True)
class Coverage(Displayed):
    """How much of a verb's use its entry explains, and what it misses.

    `cpa.cover` returns it. A labelled line counts as its label says, and any other as a language
    model has answered or else as the matcher reads it. The shares, and the counts that go with
    them, are of the random sample alone. If a search found every line, then
    `covered`, `interval` and `norms` are None.

    Attributes:
        verb: The verb.
        lines: How many lines the random sample has.
        found_by_search: How many more lines a search found. They serve for gaps and examples.
        verb_uses: How many of `lines` are verb uses, and so not `x`.
        covered: The estimated share of the verb uses that have a pattern.
        interval: The 95% interval of that share, for both sampling and the matcher's own error.
        norms: The share of the verb uses that are norms.
        verdicts: The number of lines with each verdict. `LineMatch` lists the verdicts.
        certainty: The number of verb uses with each certainty. `LineMatch` lists those too.
        by_meaning: Whether the sense space was used, or only syntax and nouns.
        gaps: Groups of lines that may lack a pattern, those that leave most unexplained first.
        patterns: The lines of each pattern, in the entry's order.
        unmatched: The numbers of the patterns that have no line.
        unknown_types: An error for each type in the entry that the ontology lacks.
        stray_labels: The number of lines for each label that names no pattern of the entry.
            These lines count as `u`.
        competing: The pairs of patterns that compete for lines, those with most lines first.
        uncovered: The lines with no pattern, grouped by `particle`, `preposition` and `object`.
        by: The coverage for each value of the column that was asked for; empty if none was.
        labelled: How many lines have a label.
        model_labelled: How many other lines count by a language model's answer, for each model.
        labelled_with_pattern: How many lines are labelled with a pattern of the entry.
        agreement: The share of those for which the entry alone names that pattern. Its `u` or `x`
            counts as wrong. It is None if there are no such lines.
        detection: How well the entry alone finds `u` and `x`; empty if no line has a label.
        disagreements: The labelled lines that the entry alone reads otherwise.
        matches: What each line counts as, in the order of the lines.
        deferred_sample: What `sample` comes from. It is left out of `--json`, as the next two are.
        sources: How many lines each corpus, file or web site has.
        input_paths: The files that were read, which date the page.
        dismissed_gaps: How many more gaps there are, which have been dismissed.
    """

    verb: str
    lines: int
    found_by_search: int
    verb_uses: int
    covered: float | None
    interval: tuple[float, float] | None
    norms: float | None
    verdicts: dict[str, int]
    certainty: dict[str, int]
    by_meaning: bool
    gaps: list[Gap]
    patterns: list[PatternCoverage]
    unmatched: list[str]
    unknown_types: list[Problem]
    stray_labels: dict[str, int]
    competing: list[CompetingPatterns]
    uncovered: dict[str, list[UncoveredGroup]]
    by: list[SubsetCoverage]
    labelled: int
    model_labelled: dict[str, int]
    labelled_with_pattern: int
    agreement: float | None
    detection: dict[str, DetectionScores]
    disagreements: list[MatcherDisagreement]
    matches: list[LineMatch]
    deferred_sample: Deferred[MatchedSample] | None = field(repr=False, compare=False)
    sources: dict[str, int] = field(default_factory=dict, repr=False)
    input_paths: tuple[Path, ...] = field(default=(), repr=False, compare=False)
    dismissed_gaps: int = 0

    @property
    def sample(self) -> MatchedSample:
        """The lines with their matches. After `cpa.cover_workspace`, they are matched on first use."""
        assert self.deferred_sample, "only a stored result has none"
        return self.deferred_sample.get()
