"""How well an entry covers a set of lines."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, label_order, names_pattern, pattern_of
from cpa.coverage.matched import FACETS, MatchedLine, facets
from cpa.matching.results import Status, Verdict
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Pattern
from cpa.semantics.lexicon import content_of
from cpa.support.errors import choose
from cpa.support.statistics import wilson_interval

_EXAMPLES = 3
_CLOSE_SCORES = 0.7
OUTSIDE = (Status.COERCED, Status.NEAR, Status.OUTSIDE)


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
    count: int
    share: float  # from the labels where there are any, else the same as `matched_share`
    matched_share: float
    labelled: int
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
class Coverage:
    verb: str
    lines: int
    verb_uses: int
    covered: float
    interval: tuple[float, float]
    norms: float
    verdicts: dict[str, int]
    patterns: list[PatternCoverage]
    unmatched: list[str]
    competing: list[Rivalry]
    uncovered: dict[str, list[Group]]
    by: list[Part]
    labelled: int
    agreement: float | None
    detection: dict[str, Detection]  # of `u` and `x`, against the labels
    disagreements: list[Disagreement]
    matched: Sequence[MatchedLine] = field(repr=False)


def measure_coverage(
    entry: Entry, matched: Sequence[MatchedLine], by: str | None = None
) -> Coverage:
    verdicts = Counter(item.match.verdict for item in matched)
    covered, uses = covered_and_uses(matched)
    labelled = [item for item in matched if item.line.label]
    labels = Counter(pattern_of(item.line.label) for item in labelled)
    with_pattern = [item for item in labelled if names_pattern(item.line.label)]
    won = defaultdict(list)
    for item in matched:
        if item.match.covered and item.match.best:
            won[id(item.match.best.pattern)].append(item)
    patterns = [_pattern_coverage(p, won[id(p)], uses, labels) for p in entry.patterns]
    return Coverage(
        entry.verb,
        len(matched),
        uses,
        covered / max(1, uses),
        wilson_interval(covered, uses),
        verdicts[Verdict.NORM] / max(1, uses),
        {str(verdict): verdicts[verdict] for verdict in Verdict},
        patterns,
        [pattern.number for pattern in patterns if not pattern.count],
        _rivalries(entry, matched),
        _uncovered_groups(matched),
        _breakdown(matched, by) if by else [],
        len(labelled),
        sum(map(_agrees, with_pattern)) / len(with_pattern) if with_pattern else None,
        {label: _detection(labelled, label) for label in (UNCLASSIFIED, NOT_A_VERB) if labelled},
        [
            Disagreement(item.line.id, item.line.label, item.match.label, item.line.marked())
            for item in labelled
            if not _agrees(item)
        ],
        matched,
    )


def covered_and_uses(matched: Sequence[MatchedLine]) -> tuple[int, int]:
    uses = sum(item.match.verdict is not Verdict.NOT_A_VERB for item in matched)
    return sum(item.match.covered for item in matched), uses


def _agrees(item: MatchedLine) -> bool:
    return item.match.label in (item.line.label, pattern_of(item.line.label))


def _pattern_coverage(
    pattern: Pattern, won: list[MatchedLine], uses: int, labels: Counter[str]
) -> PatternCoverage:
    def quality(item: MatchedLine) -> tuple[bool, float]:
        return item.match.verdict is Verdict.NORM, max(item.match.scores) - len(item.line.text) / 60

    norms = sum(item.match.verdict is Verdict.NORM for item in won)
    labelled_uses = labels.total() - labels[NOT_A_VERB]
    matched_share = len(won) / max(1, uses)
    return PatternCoverage(
        pattern.number,
        pattern.text,
        len(won),
        labels[pattern.number] / labelled_uses if labelled_uses else matched_share,
        matched_share,
        labels[pattern.number],
        norms,
        len(won) - norms,
        [item.line.marked() for item in sorted(won, key=quality, reverse=True)[:_EXAMPLES]],
        [_slot_fillers(pattern, at, won) for at in range(len(pattern.slots))],
    )


def _slot_fillers(pattern: Pattern, at: int, won: list[MatchedLine]) -> SlotFillers:
    fillers: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    for item in won:
        fit = item.match.best.slots[at].fit if item.match.best else None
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


def _rivalries(entry: Entry, matched: Sequence[MatchedLine]) -> list[Rivalry]:
    contested = defaultdict(list)
    for item in matched:
        ranked = sorted(
            zip(item.match.scores, (p.number for p in entry.patterns), strict=True), reverse=True
        )
        if item.match.covered and len(ranked) > 1 and ranked[0][0] - ranked[1][0] < _CLOSE_SCORES:
            first, second = sorted((ranked[0][1], ranked[1][1]), key=label_order)
            contested[first, second].append(item)
    found = (Rivalry(pair, len(items), items[0].line.marked()) for pair, items in contested.items())
    return sorted(found, key=lambda rivalry: -rivalry.lines)


def _uncovered_groups(matched: Sequence[MatchedLine]) -> dict[str, list[Group]]:
    groups: dict[str, dict[str, list[str]]] = {name: defaultdict(list) for name in FACETS}
    for item in matched:
        if item.match.verdict is Verdict.UNCLASSIFIED:
            for name, value in facets(item.clause).items():
                groups[name][value or "(none)"].append(item.line.marked())
    return {
        name: sorted(
            (Group(v, len(lines), lines[:_EXAMPLES]) for v, lines in own.items()),
            key=lambda g: -g.lines,
        )
        for name, own in groups.items()
    }


def _breakdown(matched: Sequence[MatchedLine], by: str) -> list[Part]:
    column = choose("column", by, [*matched[0].line.extra, "label"])
    parts = defaultdict(list)
    for item in matched:
        parts[(item.line.extra.get(column, item.line.label)).strip()].append(item)
    found = []
    for value, items in sorted(parts.items(), key=lambda part: -len(part[1])):
        covered, uses = covered_and_uses(items)
        patterns = dict(Counter(item.match.label for item in items).most_common())
        found.append(
            Part(
                value, len(items), covered / max(1, uses), wilson_interval(covered, uses), patterns
            )
        )
    return found


def _detection(labelled: list[MatchedLine], label: str) -> Detection:
    named = sum(item.match.label == label for item in labelled)
    true = sum(item.line.label == label for item in labelled)
    both = sum(item.match.label == item.line.label == label for item in labelled)
    return Detection(
        both / named if named else None,
        both / true if true else None,
        2 * both / (named + true) if named + true else None,
    )
