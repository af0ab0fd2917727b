"""How well an entry covers a set of lines."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, label_order, names_pattern, pattern_of
from cpa.coverage.checks import unknown_types
from cpa.coverage.estimate import Estimate, estimate
from cpa.coverage.examples import EXAMPLES, best_examples
from cpa.coverage.gaps import Gap, find_gaps
from cpa.coverage.matched import FACETS, MatchedLine, MatchedSample, facets
from cpa.matching.evidence import OUTSIDE
from cpa.matching.verdict import ERROR, Certainty, Verdict
from cpa.matching.weights import Question
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Pattern, Problem
from cpa.semantics.lexicon import content_of
from cpa.support.display import Displayed
from cpa.support.errors import choose

NO_VALUE = "(none)"
_RIVAL = 0.5  # a runner-up with this share of the best pattern's probability
_PLACE = re.compile(r"(\.\w+):\d+$")  # the line number after a source's file name


@dataclass(frozen=True, slots=True)
class LineMatch:
    id: str
    predicted: str  # the label's pattern, if there is one
    confidence: float
    verdict: str
    certainty: str
    by_entry: str  # what the entry alone says


@dataclass(frozen=True, slots=True)
class SlotFillers:
    function: str
    text: str
    fillers: dict[str, int]
    outside: dict[str, int]


@dataclass(frozen=True, slots=True)
class PatternCoverage:
    number: str
    text: str
    implicature: str
    count: int  # the lines labelled with it, and the unlabelled ones that it matches
    share: float  # those, of the verb uses
    matched_share: float  # the same by the entry alone
    labelled: int
    sure: int
    norms: int
    exploitations: int
    examples: list[str]
    slots: list[SlotFillers]


@dataclass(frozen=True, slots=True)
class Group:
    value: str
    lines: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class Rivalry:
    patterns: tuple[str, str]
    lines: int
    example: str


@dataclass(frozen=True, slots=True)
class Part:
    value: str
    lines: int
    verb_uses: int
    covered: float
    interval: tuple[float, float]
    patterns: dict[str, int]


@dataclass(frozen=True, slots=True)
class Detection:
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True, slots=True)
class Disagreement:
    id: str
    label: str
    matched: str
    text: str


@dataclass(frozen=True, slots=True)
class Coverage(Displayed):
    verb: str
    lines: int
    verb_uses: int
    covered: float
    interval: tuple[float, float]
    norms: float
    verdicts: dict[str, int]
    certainty: dict[str, int]  # of the verb uses
    by_meaning: bool  # whether the sense space was used
    gaps: list[Gap]
    patterns: list[PatternCoverage]
    unmatched: list[str]
    unknown_types: list[Problem]
    stray_labels: dict[str, int]  # the lines of each label that names no pattern of the entry
    competing: list[Rivalry]
    uncovered: dict[str, list[Group]]
    by: list[Part]
    labelled: int
    labelled_with_pattern: int
    agreement: float | None  # on those, of the entry alone
    detection: dict[str, Detection]  # of `u` and `x`, against the labels
    disagreements: list[Disagreement]
    matches: list[LineMatch]
    sample: MatchedSample = field(repr=False)


def covered_share(sample: MatchedSample, items: Sequence[MatchedLine]) -> Estimate:
    return estimate(
        [item.match.no_pattern for item in items],
        [item.match.probabilities[NOT_A_VERB] for item in items],
        [item.given for item in items],
        sample.matcher.weights[Question.THRESHOLD][ERROR],
        len({(item.line.text, item.line.start) for item in items}) / max(1, len(items)),
    )


def measure_coverage(sample: MatchedSample, by: str | None = None) -> Coverage:
    entry, matched, uses = sample.matcher.entry, sample.lines, len(sample.uses)
    verdicts = Counter(item.verdict for item in matched)
    certainty = Counter(matched[row].certainty for row in sample.uses)
    labelled = [item for item in matched if item.given]
    with_pattern = [item for item in labelled if names_pattern(item.given)]
    strays = (x.line.label for x in labelled if x.given == UNCLASSIFIED)
    patterns = [_pattern_coverage(sample, pattern) for pattern in entry.patterns]
    return Coverage(
        entry.verb,
        len(matched),
        uses,
        *covered_share(sample, matched),
        verdicts[Verdict.NORM] / max(1, uses),
        {str(verdict): verdicts[verdict] for verdict in Verdict},
        {str(own): certainty[own] for own in Certainty},
        sample.matcher.has_space,
        find_gaps(sample),
        patterns,
        [pattern.number for pattern in patterns if not pattern.count],
        list(unknown_types(entry, sample.matcher.lexicon.ontology)),
        dict(Counter(pattern_of(own) for own in strays if names_pattern(own)).most_common()),
        _rivalries(matched),
        _uncovered_groups(matched),
        _breakdown(sample, by) if by else [],
        len(labelled),
        len(with_pattern),
        sum(map(_agrees, with_pattern)) / len(with_pattern) if with_pattern else None,
        {label: _detection(labelled, label) for label in (UNCLASSIFIED, NOT_A_VERB) if labelled},
        [
            Disagreement(item.line.id, item.line.label, item.match.label, item.line.marked())
            for item in labelled
            if not _agrees(item)
        ],
        [
            LineMatch(
                x.line.id, x.label, round(x.confidence, 3), x.verdict, x.certainty, x.match.label
            )
            for x in matched
        ],
        sample,
    )


def _agrees(item: MatchedLine) -> bool:
    return item.match.label == item.given


def _pattern_coverage(sample: MatchedSample, pattern: Pattern) -> PatternCoverage:
    rows = [
        r
        for r in sample.by_label[pattern.number]
        if (fit := sample.lines[r].fit) and fit.pattern is pattern
    ]
    own = [sample.lines[row] for row in rows]
    by_entry = Counter(item.match.label for item in sample.lines)
    verdicts, certainty = (
        Counter(item.verdict for item in own),
        Counter(item.certainty for item in own),
    )
    return PatternCoverage(
        pattern.number,
        pattern.text,
        pattern.implicature,
        len(own),
        len(own) / max(1, len(sample.uses)),
        by_entry[pattern.number] / max(1, by_entry.total() - by_entry[NOT_A_VERB]),
        certainty[Certainty.LABELLED],
        certainty[Certainty.SURE],
        verdicts[Verdict.NORM],
        verdicts[Verdict.EXPLOITATION],
        [item.line.marked() for item in best_examples(sample, rows)],
        [_slot_fillers(pattern, at, own) for at in range(len(pattern.slots))],
    )


def _slot_fillers(pattern: Pattern, at: int, won: list[MatchedLine]) -> SlotFillers:
    fillers: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    for item in won:
        fit = item.fit.slots[at].fit if item.fit else None
        if fit and fit.span:
            word = (
                content_of(fit.phrase).lemma
                if fit.phrase
                else item.line.text[slice(*fit.span)].lower()
            )
            fillers[word] += 1
            if fit.status in OUTSIDE:
                outside[word] += 1
    slot = pattern.slots[at]
    return SlotFillers(
        slot.function, format_slot(slot), dict(fillers.most_common()), dict(outside.most_common())
    )


def _rivalries(matched: Sequence[MatchedLine]) -> list[Rivalry]:
    contested = defaultdict(list)
    for item in matched:
        match = item.match
        is_close = match.probabilities.get(match.runner_up, 0) >= _RIVAL * match.confidence
        if match.covered and names_pattern(match.runner_up) and is_close:
            first, second = sorted((match.label, match.runner_up), key=label_order)
            contested[first, second].append(item)
    found = (Rivalry(pair, len(items), items[0].line.marked()) for pair, items in contested.items())
    return sorted(found, key=lambda rivalry: -rivalry.lines)


def _uncovered_groups(matched: Sequence[MatchedLine]) -> dict[str, list[Group]]:
    groups: dict[str, dict[str, list[str]]] = {name: defaultdict(list) for name in FACETS}
    for item in matched:
        if item.verdict is Verdict.UNCLASSIFIED:
            for name, value in facets(item.clause).items():
                groups[name][value or NO_VALUE].append(item.line.marked())
    return {
        name: sorted(
            (Group(v, len(lines), lines[:EXAMPLES]) for v, lines in own.items()),
            key=lambda g: -g.lines,
        )
        for name, own in groups.items()
    }


def _breakdown(sample: MatchedSample, by: str) -> list[Part]:
    matched = sample.lines
    column = choose("column", by, [*matched[0].line.extra, "label"])
    parts = defaultdict(list)
    for item in matched:
        value = item.line.extra.get(column, "") if column != "label" else item.line.label
        parts[_PLACE.sub(r"\1", value.strip())].append(item)
    found = []
    for value, items in sorted(parts.items(), key=lambda part: -len(part[1])):
        labels = Counter(item.label for item in items)
        uses, patterns = len(items) - labels[NOT_A_VERB], dict(labels.most_common())
        found.append(Part(value, len(items), uses, *covered_share(sample, items), patterns))
    return found


def _detection(labelled: list[MatchedLine], label: str) -> Detection:
    named = sum(item.match.label == label for item in labelled)
    true = sum(item.given == label for item in labelled)
    both = sum(item.match.label == item.given == label for item in labelled)
    return Detection(
        both / named if named else None,
        both / true if true else None,
        2 * both / (named + true) if named + true else None,
    )
