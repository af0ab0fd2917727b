"""A verb's lines, each with its label and with what the matcher makes of it.

Coverage, drafting, the choice of examples and the dictionary all start from a `MatchedSample`.
They refer to a line by its row, which is its position in `MatchedSample.lines`.

Lines that a search found say nothing of how common anything is. So every share is taken by
`MatchedSample.share` or over `MatchedSample.random_lines`, which leave them out.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, names_pattern, pattern_of
from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.matching.fits import PatternFit
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine, PreparedReading
from cpa.matching.together import LinesTogether, reference_lines
from cpa.matching.verdict import Certainty, Match, Verdict
from cpa.matching.weights import Question
from cpa.senses.groups import PairScores
from cpa.support.kept import NOTHING_KEPT, KeptSteps
from cpa.syntax.clause import Clause


@dataclass(frozen=True, slots=True)
class MatchedLine:
    """A line with its match. A person's label wins over a model's answer, and that over the matcher.

    Attributes:
        line: The line as it was read.
        prepared: The line's clause and vectors, prepared for the matcher.
        match: What the matcher says from the entry alone, without seeing the label.
        given: The pattern that the line's label names, or `u` or `x`; empty with no label.
            A number that the entry lacks counts as `u`.
        answer: The language model's answer by which the line counts; None if it has a label.
        suggested: `match`, as that answer changes it.
        row: The line's position in its sample.
    """

    line: Line
    prepared: PreparedLine
    match: Match
    given: str
    answer: ModelAnswer | None
    suggested: Match
    row: int
    _fits: _LazyFits = field(repr=False, compare=False)

    @property
    def fit(self) -> PatternFit | None:
        """How the line fills the slots of its pattern, or of the nearest if it has none.

        It is None if the entry has no patterns.
        """
        return self._fits.for_row(self.row)

    @property
    def clause(self) -> Clause:
        """The clause of the line's target verb."""
        return self.prepared.clause

    @property
    def reading(self) -> PreparedReading:
        """The clause as it was parsed, with the semantic types of its nouns."""
        return self.prepared.readings[0]

    @property
    def label(self) -> str:
        """The line's pattern number, `u` or `x`: by its label, or else as it is suggested."""
        return self.given or self.suggested.label

    @property
    def verdict(self) -> Verdict:
        """Whether the line is a norm, an exploitation, a use with no pattern or no verb use."""
        if not self.given:
            return self.suggested.verdict
        return _verdict_of(self.line.label, self.given)

    @property
    def certainty(self) -> Certainty:
        """Whether the line is labelled or model-labelled, or else how sure the matcher is."""
        return Certainty.LABELLED if self.given else self.suggested.certainty

    @property
    def confidence(self) -> float:
        """The probability of `label`, which is 1 for a labelled line."""
        return 1.0 if self.given else self.suggested.confidence

    @property
    def no_pattern(self) -> float:
        """The probability that the line has no pattern, which is 0 or 1 for a labelled line."""
        if not self.given:
            return self.suggested.no_pattern
        return 1.0 if self.given == UNCLASSIFIED else 0.0


@dataclass(frozen=True)
class MatchedSample:
    """A verb's lines, matched against its entry.

    Attributes:
        matcher: The matcher, which holds the entry and the lexicon.
        lines: The lines, in the order in which they were given.
        together: The same lines with their scores and neighbours, beside which drafts are tried.
    """

    matcher: Matcher
    lines: list[MatchedLine]
    together: LinesTogether = field(repr=False, compare=False)
    _kept: KeptSteps = field(default=NOTHING_KEPT, repr=False, compare=False)

    @classmethod
    def of(
        cls,
        matcher: Matcher,
        lines: Sequence[Line],
        prepared: Sequence[PreparedLine],
        matches: Sequence[Match] = (),
        answers: Mapping[str, ModelAnswer] | None = None,
        kept: KeptSteps = NOTHING_KEPT,
    ) -> MatchedSample:
        """Match some lines against the matcher's entry.

        Args:
            matcher: The matcher for the verb's entry.
            lines: The lines, with or without labels.
            prepared: The same lines, as the matcher has prepared them.
            matches: Their matches, if those are known already. Labels do not change them.
            answers: What language models have answered, by `Line.key`.
            kept: Where the comparisons of just these lines with each other are kept from run to run.

        Returns:
            The sample, with its lines in the same order.
        """
        # The reference holds how common each pattern is, which a search would distort.
        random = [prepared[row] for row, line in enumerate(lines) if not line.found_by]
        together = matcher.together(prepared, among=random, kept=kept)
        matches = matches or together.matches()
        numbers = set(matcher.entry.numbers)
        given = [_given_pattern(line.label, numbers) for line in lines]
        used = [_answer_for(line, matches[row], answers or {}) for row, line in enumerate(lines)]
        patterns = [answer.pattern if answer else given[row] for row, answer in enumerate(used)]
        fits = _LazyFits(together, numbers, matches, patterns)
        matched_lines = [
            MatchedLine(
                line=line,
                prepared=prepared[row],
                match=matches[row],
                given=given[row],
                answer=used[row],
                suggested=_with_answer(matches[row], used[row]),
                row=row,
                _fits=fits,
            )
            for row, line in enumerate(lines)
        ]
        return cls(matcher=matcher, lines=matched_lines, together=together, _kept=kept)

    @cached_property
    def uses(self) -> list[int]:
        """The rows of the verb uses, which are all the lines but those that count as `x`."""
        return [row for row, matched in enumerate(self.lines) if matched.label != NOT_A_VERB]

    @cached_property
    def random_lines(self) -> list[MatchedLine]:
        """The lines of the random sample, which are all but those that a search found."""
        return [matched for matched in self.lines if not matched.line.found_by]

    @cached_property
    def random_uses(self) -> list[MatchedLine]:
        """The verb uses among `random_lines`. Every share is a share of these."""
        return [matched for matched in self.random_lines if matched.label != NOT_A_VERB]

    def random_rows(self, rows: Iterable[int]) -> list[int]:
        """Those of the rows that belong to the random sample."""
        return [row for row in rows if not self.lines[row].line.found_by]

    @property
    def found_by_search(self) -> int:
        """How many lines a search found."""
        return len(self.lines) - len(self.random_lines)

    def share(self, rows: Iterable[int]) -> float | None:
        """The rows' share of the verb uses in the random sample; None if a search found every line."""
        if self.found_by_search and not self.random_lines:
            return None
        return len(self.random_rows(rows)) / max(1, len(self.random_uses))

    @cached_property
    def contrast_rows(self) -> list[int]:
        """A bounded sample of `uses`, large enough to show what is usual for the verb."""
        row_of = {self.lines[row].prepared: row for row in self.uses}
        return [row_of[line] for line in reference_lines(list(row_of))]

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        """The rows of each pattern of the entry, and of `u` and `x`."""
        labels = (*self.matcher.entry.numbers, UNCLASSIFIED, NOT_A_VERB)
        rows: dict[str, list[int]] = {label: [] for label in labels}
        for row, matched in enumerate(self.lines):
            rows[matched.label].append(row)
        return rows

    @cached_property
    def pair_scores(self) -> PairScores:
        """For any two lines, the log odds that they have the same pattern."""
        usages = [matched.prepared.usage for matched in self.lines]
        weights = self.matcher.weights[Question.SAME_PATTERN]
        compare = partial(PairScores.from_usages, usages, self.matcher.lexicon, weights)
        labels = [_grouping_label(matched.line.label) for matched in self.lines]
        return self._kept.get("pairs", compare).with_labels(labels)


class _LazyFits:
    """Each line's fit to its own pattern, found for all the lines when the first is asked for.

    A match holds only the fit to the pattern that the matcher chose, so a line that is labelled
    with another must be fitted again. That takes time, which a preview of an edit need not spend.
    """

    def __init__(
        self,
        together: LinesTogether,
        numbers: set[str],
        matches: Sequence[Match],
        given: Sequence[str],
    ) -> None:
        self._together = together
        self._numbers = numbers
        self._matches = matches
        self._given = given
        # Not a `cached_property`: in Python 3.11 that holds one lock for all instances, and the
        # workbench pauses this work in one thread while another thread answers a question.
        self._fits: list[PatternFit | None] | None = None

    def for_row(self, row: int) -> PatternFit | None:
        """The fit of the line in that row."""
        if self._fits is None:
            self._fits = self._fit_all()
        return self._fits[row]

    def _fit_all(self) -> list[PatternFit | None]:
        fits = [match.best for match in self._matches]
        labelled_otherwise = [
            row
            for row, (fit, given) in enumerate(zip(fits, self._given, strict=True))
            if fit and given in self._numbers and given != fit.pattern.number
        ]
        if labelled_otherwise:
            scored = self._together.scored(labelled_otherwise)
            new_fits = scored.fits_to([self._given[row] for row in labelled_otherwise])
            for row, fit in zip(labelled_otherwise, new_fits, strict=True):
                fits[row] = fit
        return fits


def _answer_for(line: Line, match: Match, answers: Mapping[str, ModelAnswer]) -> ModelAnswer | None:
    """The model's answer by which a line counts, if any."""
    answer = answers.get(line.key) if answers and not line.label else None
    return answer if answer and answer.overrules(match.label) else None


def _with_answer(match: Match, answer: ModelAnswer | None) -> Match:
    """The match with the model's label. The matcher shares out the chance that the model is wrong."""
    if answer is None:
        return match
    doubt = 1 - answer.confidence
    probabilities = {label: doubt * chance for label, chance in match.probabilities.items()}
    probabilities[answer.pattern] += answer.confidence
    return replace(
        match,
        label=answer.pattern,
        verdict=_verdict_of(answer.label, answer.pattern),
        certainty=Certainty.MODEL_LABELLED,
        probabilities=probabilities,
    )


def _verdict_of(label: str, pattern: str) -> Verdict:
    """The verdict that a label gives. `pattern` is the number that it names, or `u` or `x`."""
    if pattern == NOT_A_VERB:
        return Verdict.NOT_A_VERB
    if pattern == UNCLASSIFIED:
        return Verdict.UNCLASSIFIED
    has_suffix = label != pattern
    return Verdict.EXPLOITATION if has_suffix else Verdict.NORM


def _given_pattern(label: str, numbers: set[str]) -> str:
    """The pattern among `numbers` that a label names, or `u` or `x`; empty for no label."""
    pattern = label if label in numbers else pattern_of(label)
    if pattern in numbers or pattern in (UNCLASSIFIED, NOT_A_VERB):
        return pattern
    return UNCLASSIFIED if _is_answer(pattern) else ""


def _grouping_label(label: str) -> str:
    """The pattern that a label names, whether or not the entry has it; empty if it names none."""
    pattern = pattern_of(label)
    return pattern if _is_answer(pattern) and names_pattern(pattern) else ""


def _is_answer(label: str) -> bool:
    """Whether the annotator decided anything. An empty cell or a sign such as `?` does not."""
    return label[:1].isalnum()
