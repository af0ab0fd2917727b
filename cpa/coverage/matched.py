"""A line together with the matcher's reading of it. Its label, if it has one, always wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, names_pattern, pattern_of
from cpa.corpus.lines import Line
from cpa.matching.hearing import Case
from cpa.matching.matcher import Matcher
from cpa.matching.verdict import Certainty, Match, PatternFit, Verdict
from cpa.matching.weights import Question
from cpa.semantics.lexicon import content_of
from cpa.senses.groups import Kinship
from cpa.senses.neighbours import reference_sample
from cpa.support.parallel import batched
from cpa.support.progress import track
from cpa.syntax.clause import Clause

FACETS = ("particle", "preposition", "object")
_BATCH = 200


@dataclass(frozen=True, slots=True)
class MatchedLine:
    line: Line
    case: Case
    match: Match  # by the entry alone, which sees no label
    given: str  # the label's pattern, `u` or `x`; a number that the entry lacks counts as `u`
    fit: PatternFit | None  # to the line's pattern, or else to the nearest

    @property
    def clause(self) -> Clause:
        return self.case.clause

    @property
    def label(self) -> str:
        return self.given or self.match.label

    @property
    def verdict(self) -> Verdict:
        if not self.given:
            return self.match.verdict
        if not names_pattern(self.given):
            return Verdict.NOT_A_VERB if self.given == NOT_A_VERB else Verdict.UNCLASSIFIED
        return Verdict.NORM if self.line.label == self.given else Verdict.EXPLOITATION

    @property
    def certainty(self) -> Certainty:
        return Certainty.LABELLED if self.given else self.match.certainty

    @property
    def confidence(self) -> float:
        return 1.0 if self.given else self.match.confidence

    @property
    def no_pattern(self) -> float:
        return float(self.given == UNCLASSIFIED) if self.given else self.match.no_pattern


@dataclass(frozen=True)
class MatchedSample:
    """A verb's lines, judged."""

    matcher: Matcher
    lines: list[MatchedLine]

    @classmethod
    def of(
        cls,
        matcher: Matcher,
        lines: Sequence[Line],
        cases: Sequence[Case],
        matches: Sequence[Match] = (),
        refit: bool = True,
    ) -> MatchedSample:
        """`matches` spares the judging, where only labels have changed since it was done.

        Without `refit`, a line's `fit` is to the matcher's pattern even if its label names another.
        """
        matches = matches or matcher.judge(cases, matcher.reference(cases))
        numbers = set(matcher.entry.numbers)
        given = [_given(line.label, numbers) for line in lines]
        fits = [match.best for match in matches]
        disputed = [
            at for at, fit in enumerate(fits) if fit and given[at] in numbers - {fit.pattern.number}
        ]
        for rows in track(list(batched(disputed, _BATCH)), "Matching") if refit else ():
            found = matcher.fits_to([cases[at] for at in rows], [given[at] for at in rows])
            for at, fit in zip(rows, found, strict=True):
                fits[at] = fit
        return cls(matcher, list(map(MatchedLine, lines, cases, matches, given, fits)))

    @cached_property
    def uses(self) -> list[int]:
        """The positions of the verb uses."""
        return [at for at, item in enumerate(self.lines) if item.label != NOT_A_VERB]

    @cached_property
    def contrast_rows(self) -> list[int]:
        """Enough of the verb uses to show what is usual among them."""
        return reference_sample(
            self.uses, lambda row: (self.lines[row].line.text, self.lines[row].line.start)
        )

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {
            label: [] for label in (*self.matcher.entry.numbers, UNCLASSIFIED, NOT_A_VERB)
        }
        for at, item in enumerate(self.lines):
            found[item.label].append(at)
        return found

    @cached_property
    def kinship(self) -> Kinship:
        matcher, labels = self.matcher, (pattern_of(item.line.label) for item in self.lines)
        return Kinship.of(
            [item.case.usage for item in self.lines],
            [label if label[:1].isalnum() and names_pattern(label) else "" for label in labels],
            matcher.lexicon,
            matcher.has_space,
            matcher.weights[Question.SAME_PATTERN],
        )


def _given(label: str, numbers: set[str]) -> str:
    own = label if label in numbers else pattern_of(label)
    if own in numbers or own in (UNCLASSIFIED, NOT_A_VERB):
        return own
    return UNCLASSIFIED if own[:1].isalnum() else ""


def facets(clause: Clause) -> dict[str, str]:
    """The words by which lines are grouped."""
    values = (
        [particle.text for particle in clause.particles],
        [phrase.preposition for phrase in clause.prepositionals if phrase.adjacent],
        [content_of(phrase).lemma for phrase in clause.objects],
    )
    return {name: "".join(words[:1]) for name, words in zip(FACETS, values, strict=True)}
