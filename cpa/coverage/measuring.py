"""Measuring how well an entry covers a sample of lines."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from cpa.checks.entries import unknown_types
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, label_order, names_pattern, pattern_of
from cpa.corpus.line_sources import source_counts
from cpa.coverage.estimate import covered_share
from cpa.coverage.facets import FACETS, facets
from cpa.coverage.results import (
    NO_VALUE,
    CompetingPatterns,
    Coverage,
    DetectionScores,
    LineMatch,
    MatcherDisagreement,
    PatternCoverage,
    SlotFillers,
    SubsetCoverage,
    UncoveredGroup,
)
from cpa.drafting.gaps import find_gaps
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN, best_examples
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.fits import WRONG_FILLER
from cpa.matching.verdict import Certainty, Verdict
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Pattern
from cpa.support.deferred import Deferred
from cpa.support.errors import choose

_CLOSE_RUNNER_UP = 0.5  # a pattern competes for a line from this share of the best's probability
_FILE_AND_LINE_NUMBER = re.compile(r"(\.\w+):\d+$")  # the end of a source such as `news.txt:120`


def measure_coverage(sample: MatchedSample, by: str | None = None) -> Coverage:
    """The coverage of the sample's lines by its entry.

    Args:
        sample: The lines, matched against the entry.
        by: A column of the lines, or `label`, for each of whose values coverage is given too.

    Returns:
        The estimate, the gaps, and the statistics of each pattern.

    Raises:
        CpaError: If the lines have no column named `by`.
    """
    entry = sample.matcher.entry
    covered, interval = None, None
    if sample.random_lines or not sample.found_by_search:
        covered, interval = covered_share(sample, sample.random_lines)
    verdicts = Counter(matched.verdict for matched in sample.random_lines)
    certainties = Counter(matched.certainty for matched in sample.random_uses)
    patterns = [_pattern_coverage(sample, pattern) for pattern in entry.patterns]
    all_labelled = [matched for matched in sample.lines if matched.given]
    labelled = [matched for matched in sample.random_lines if matched.given]
    labelled_with_pattern = [matched for matched in labelled if names_pattern(matched.given)]
    agreeing = sum(matched.match.label == matched.given for matched in labelled_with_pattern)
    detection = {}
    if labelled:
        detection = {label: _detection(labelled, label) for label in (UNCLASSIFIED, NOT_A_VERB)}
    return Coverage(
        verb=entry.verb,
        lines=len(sample.random_lines),
        found_by_search=sample.found_by_search,
        verb_uses=len(sample.random_uses),
        covered=covered,
        interval=interval,
        norms=sample.share(line.row for line in sample.lines if line.verdict is Verdict.NORM),
        verdicts={str(verdict): verdicts[verdict] for verdict in Verdict},
        certainty={str(certainty): certainties[certainty] for certainty in Certainty},
        by_meaning=sample.matcher.has_sense_space,
        gaps=find_gaps(sample),
        patterns=patterns,
        unmatched=[pattern.number for pattern in patterns if not (pattern.count or pattern.found)],
        unknown_types=list(unknown_types(entry, sample.matcher.lexicon.ontology)),
        stray_labels=_stray_labels(all_labelled),
        competing=_competing_patterns(sample.lines),
        uncovered=_uncovered_groups(sample.lines),
        by=_coverage_by_column(sample, by) if by else [],
        labelled=len(labelled),
        model_labelled=dict(
            Counter(line.answer.model for line in sample.random_lines if line.answer)
        ),
        labelled_with_pattern=len(labelled_with_pattern),
        agreement=_ratio(agreeing, len(labelled_with_pattern)),
        detection=detection,
        disagreements=_disagreements(all_labelled),
        matches=[_line_match(matched) for matched in sample.lines],
        deferred_sample=Deferred(sample),
        sources=source_counts(matched.line for matched in sample.lines),
    )


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _pattern_coverage(sample: MatchedSample, pattern: Pattern) -> PatternCoverage:
    """The counts, examples and slot fillers of one pattern."""
    rows = []
    for row in sample.by_label[pattern.number]:
        fit = sample.lines[row].fit
        if fit and fit.pattern is pattern:  # a faulty entry may give two patterns one number
            rows.append(row)
    lines = [sample.lines[row] for row in sample.random_rows(rows)]
    verdicts = Counter(matched.verdict for matched in lines)
    certainties = Counter(matched.certainty for matched in lines)
    by_entry = Counter(matched.match.label for matched in sample.random_lines)
    uses_by_entry = by_entry.total() - by_entry[NOT_A_VERB]
    share = sample.share(rows)
    return PatternCoverage(
        number=pattern.number,
        text=pattern.text,
        implicature=pattern.implicature,
        count=len(lines),
        found=len(rows) - len(lines),
        share=share,
        matched_share=None if share is None else by_entry[pattern.number] / max(1, uses_by_entry),
        labelled=certainties[Certainty.LABELLED],
        model_labelled=certainties[Certainty.MODEL_LABELLED],
        sure=certainties[Certainty.SURE],
        norms=verdicts[Verdict.NORM],
        exploitations=verdicts[Verdict.EXPLOITATION],
        examples=[matched.line.marked() for matched in best_examples(sample, rows)],
        slots=[_slot_fillers(pattern, index, lines) for index in range(len(pattern.slots))],
    )


def _slot_fillers(pattern: Pattern, slot_index: int, lines: Sequence[MatchedLine]) -> SlotFillers:
    """The words that fill one of the pattern's slots in its lines."""
    fillers: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    for matched in lines:
        fit = matched.fit.slots[slot_index].fit if matched.fit else None
        if fit is None or fit.span is None:
            continue
        if fit.phrase:
            word = fit.phrase.lemma
        else:  # a particle or a clause, say
            start, end = fit.span
            word = matched.line.text[start:end].lower()
        fillers[word] += 1
        if fit.status in WRONG_FILLER:
            outside[word] += 1
    slot = pattern.slots[slot_index]
    return SlotFillers(
        function=slot.function,
        text=format_slot(slot),
        fillers=dict(fillers.most_common()),
        outside=dict(outside.most_common()),
    )


def _stray_labels(labelled: Sequence[MatchedLine]) -> dict[str, int]:
    """The number of lines that are labelled with each pattern that the entry lacks."""
    counts = Counter(
        pattern_of(matched.line.label)
        for matched in labelled
        if matched.given == UNCLASSIFIED and names_pattern(matched.line.label)
    )
    return dict(counts.most_common())


def _competing_patterns(lines: Sequence[MatchedLine]) -> list[CompetingPatterns]:
    """The pairs of patterns that are best and a close second for a line, the commonest first."""
    lines_by_pair = defaultdict(list)
    for matched in lines:
        match = matched.match
        if not (match.covered and names_pattern(match.runner_up)):
            continue
        if match.probabilities[match.runner_up] >= _CLOSE_RUNNER_UP * match.confidence:
            first, second = sorted((match.label, match.runner_up), key=label_order)
            lines_by_pair[first, second].append(matched.line)
    pairs = [
        CompetingPatterns(patterns=pair, lines=len(contested), example=contested[0].marked())
        for pair, contested in lines_by_pair.items()
    ]
    return sorted(pairs, key=lambda pair: -pair.lines)


def _uncovered_groups(lines: Sequence[MatchedLine]) -> dict[str, list[UncoveredGroup]]:
    """For each facet, the lines with no pattern in groups by its word, the largest first."""
    texts: dict[str, dict[str, list[str]]] = {facet: defaultdict(list) for facet in FACETS}
    for matched in lines:
        if matched.verdict is Verdict.UNCLASSIFIED:
            for facet, word in facets(matched.clause).items():
                texts[facet][word or NO_VALUE].append(matched.line.marked())
    groups_by_facet = {}
    for facet in FACETS:
        groups = [
            UncoveredGroup(value=word, lines=len(marked), examples=marked[:EXAMPLES_PER_PATTERN])
            for word, marked in texts[facet].items()
        ]
        groups_by_facet[facet] = sorted(groups, key=lambda group: -group.lines)
    return groups_by_facet


def _coverage_by_column(sample: MatchedSample, name: str) -> list[SubsetCoverage]:
    """The coverage for each value of a column, the commonest value first."""
    column = choose("column", name, [*sample.lines[0].line.extra, "label"])
    lines_by_value = defaultdict(list)
    for matched in sample.random_lines:
        cell = matched.line.label if column == "label" else matched.line.extra.get(column, "")
        value = _FILE_AND_LINE_NUMBER.sub(r"\1", cell.strip())
        lines_by_value[value].append(matched)
    subsets = []
    for value, lines in lines_by_value.items():
        labels = Counter(matched.label for matched in lines)
        estimate = covered_share(sample, lines)
        subsets.append(
            SubsetCoverage(
                value=value,
                lines=len(lines),
                verb_uses=len(lines) - labels[NOT_A_VERB],
                covered=estimate.covered,
                interval=estimate.interval,
                patterns=dict(labels.most_common()),
            )
        )
    return sorted(subsets, key=lambda subset: -subset.lines)


def _detection(labelled: Sequence[MatchedLine], label: str) -> DetectionScores:
    """How well the entry alone finds the lines with one label."""
    predicted = sum(matched.match.label == label for matched in labelled)
    actual = sum(matched.given == label for matched in labelled)
    correct = sum(matched.match.label == matched.given == label for matched in labelled)
    return DetectionScores(
        precision=_ratio(correct, predicted),
        recall=_ratio(correct, actual),
        f1=_ratio(2 * correct, predicted + actual),
    )


def _disagreements(labelled: Sequence[MatchedLine]) -> list[MatcherDisagreement]:
    return [
        MatcherDisagreement(
            id=matched.line.id,
            label=matched.line.label,
            matched=matched.match.label,
            text=matched.line.marked(),
        )
        for matched in labelled
        if matched.match.label != matched.given
    ]


def _line_match(matched: MatchedLine) -> LineMatch:
    return LineMatch(
        id=matched.line.id,
        predicted=matched.label,
        confidence=round(matched.confidence, 3),
        verdict=matched.verdict,
        certainty=matched.certainty,
        by_entry=matched.match.label,
    )
