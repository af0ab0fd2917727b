"""Agreement between annotators, as in section 2.1 of Holub et al. (2012)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean
from typing import Any

from cpa.corpus.labels import clean_label, label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.io.tables.columns import column_key
from cpa.support.errors import CpaError

# The names of the column in which an adjudicator lists other acceptable labels.
_ACCEPTABLE_COLUMNS = {"also", "acceptable", "alternatives", "acceptablelabels", "otherlabels"}
_LABEL_SEPARATOR = re.compile(r"[\s,;|/]+")

# What aligns a line across files: its sentence and target, and which copy of those it is.
_LineKey = tuple[str, int]


@dataclass(frozen=True, slots=True)
class PairAgreement:
    """How far two annotators agree.

    Attributes:
        annotators: Their names.
        observed: The share of the lines to which they gave the same pattern.
        kappa: Cohen's kappa, with exploitation suffixes ignored, so that `1.a` agrees with `1`.
            It is None if only one label was ever used, which leaves kappa undefined.
        kappa_with_suffixes: The same for the whole labels.
        confusion: The number of lines, by the first annotator's pattern and then the second's.
    """

    annotators: tuple[str, str]
    observed: float
    kappa: float | None
    kappa_with_suffixes: float | None
    confusion: dict[str, dict[str, int]]


@dataclass(frozen=True, slots=True)
class AnnotatorAccuracy:
    """How far one annotator agrees with the adjudicated labels, exploitation suffixes aside.

    Attributes:
        annotator: The annotator's name.
        lines: How many lines both the annotator and the adjudicator labelled.
        best: The share of those on which the annotator gave the adjudicator's best label.
        acceptable: The share on which they gave the best label or another acceptable one.
    """

    annotator: str
    lines: int
    best: float
    acceptable: float


@dataclass(frozen=True, slots=True)
class DisputedLine:
    """A line that the annotators did not all label alike.

    Attributes:
        id: The line's id in the first annotator's file.
        text: The sentence, with the target in angle brackets.
        labels: Each annotator's label, in the order of `Agreement.annotators`.
        line: The line itself. It is left out of `--json`.
    """

    id: str
    text: str
    labels: list[str]
    line: Line = field(repr=False)


@dataclass(frozen=True, slots=True)
class Agreement:
    """How far some annotators agree on the lines that they have all labelled.

    `cpa.agree` returns it.

    Attributes:
        annotators: Their names, in the order of their files.
        lines: How many lines all of them labelled.
        left_out: For each annotator, how many of their labelled lines some other annotator lacks.
        kappa: Fleiss' kappa, with exploitation suffixes ignored, so that `1.a` agrees with `1`.
            It is None if only one label was ever used, which leaves kappa undefined.
        kappa_with_suffixes: The same for the whole labels.
        pairs: The agreement of each pair of annotators.
        accuracy: Each annotator against the adjudicated labels; empty if none were given.
        disagreements: The lines whose labels differ, if only in a suffix.
    """

    annotators: list[str]
    lines: int
    left_out: dict[str, int]
    kappa: float | None
    kappa_with_suffixes: float | None
    pairs: list[PairAgreement]
    accuracy: list[AnnotatorAccuracy]
    disagreements: list[DisputedLine]


@dataclass(frozen=True, slots=True)
class AgreementSummary:
    """Agreement in brief: means over the pairs of annotators, weighted by their shared lines.

    Attributes:
        annotators: How many annotators share a labelled line with another.
        lines: How many lines two or more of them have labelled.
        observed: The mean share of lines to which a pair gave the same pattern.
        kappa: The mean of Cohen's kappa; None if it is undefined for every pair.
    """

    annotators: int
    lines: int
    observed: float
    kappa: float | None


def measure_agreement(
    lines_by_annotator: Mapping[str, Iterable[Line]], adjudicated: Iterable[Line] = ()
) -> Agreement:
    """The agreement between annotators on the lines that all of them have labelled.

    Args:
        lines_by_annotator: Each annotator's lines, in any order, under the annotator's name.
        adjudicated: Lines with their final labels, against which each annotator is scored.

    Returns:
        The kappas, the agreement of each pair, and the disputed lines.

    Raises:
        CpaError: If no line is labelled by everyone, or an annotator has no adjudicated line.

    Example:
        >>> def labelled(labels):
        ...     texts = ["Stir the soup.", "Stir the tea.", "Stir up trouble.", "Stir the pot."]
        ...     return [Line(text, 0, 4, label) for text, label in zip(texts, labels)]
        >>> agreement = measure_agreement({"ann": labelled("1122"), "bob": labelled("1121")})
        >>> agreement.pairs[0].observed, agreement.pairs[0].kappa
        (0.75, 0.5)
        >>> agreement.disagreements[0].text
        '<Stir> the pot.'
    """
    labelled = {name: _labelled_by_key(lines) for name, lines in lines_by_annotator.items()}
    first_lines = next(iter(labelled.values()))
    shared = [key for key in first_lines if all(key in lines for lines in labelled.values())]
    if not shared:
        raise CpaError("no line is labelled in every file", "Give each annotator the same lines.")
    labels = {name: [lines[key].label for key in shared] for name, lines in labelled.items()}

    accuracy = []
    if final_lines := _labelled_by_key(adjudicated):
        accuracy = [_accuracy(name, lines, final_lines) for name, lines in labelled.items()]

    disputed = []
    for key in shared:
        line_labels = [lines[key].label for lines in labelled.values()]
        if len(set(line_labels)) > 1:
            line = first_lines[key]
            disputed.append(
                DisputedLine(id=line.id, text=line.marked(), labels=line_labels, line=line)
            )

    return Agreement(
        annotators=list(labelled),
        lines=len(shared),
        left_out={name: len(lines) - len(shared) for name, lines in labelled.items()},
        kappa=_fleiss_kappa([_without_suffixes(column) for column in labels.values()]),
        kappa_with_suffixes=_fleiss_kappa(list(labels.values())),
        pairs=[
            _pair_agreement((first, second), labels[first], labels[second])
            for first, second in combinations(labels, 2)
        ],
        accuracy=accuracy,
        disagreements=disputed,
    )


def summarise_agreement(
    lines_by_annotator: Mapping[str, Iterable[Line]],
) -> AgreementSummary | None:
    """The mean agreement of the pairs of annotators, or None if no two share a labelled line.

    Each pair is measured on the lines that it shares, so annotators may have different lines.
    """
    labelled = {name: _labelled_by_key(lines) for name, lines in lines_by_annotator.items()}
    annotators: set[str] = set()
    labelled_twice: set[_LineKey] = set()
    observed, observed_weights = [], []
    kappas, kappa_weights = [], []
    for first, second in combinations(labelled, 2):
        shared = [key for key in labelled[first] if key in labelled[second]]
        if not shared:
            continue
        pair = _pair_agreement(
            (first, second),
            [labelled[first][key].label for key in shared],
            [labelled[second][key].label for key in shared],
        )
        annotators.update(pair.annotators)
        labelled_twice.update(shared)
        observed.append(pair.observed)
        observed_weights.append(len(shared))
        if pair.kappa is not None:
            kappas.append(pair.kappa)
            kappa_weights.append(len(shared))
    if not annotators:
        return None
    return AgreementSummary(
        annotators=len(annotators),
        lines=len(labelled_twice),
        observed=fmean(observed, observed_weights),
        kappa=fmean(kappas, kappa_weights) if kappas else None,
    )


def _labelled_by_key(lines: Iterable[Line]) -> dict[_LineKey, Line]:
    """The labelled lines, keyed so that a repeated sentence aligns copy by copy."""
    copies: Counter[str] = Counter()
    labelled = {}
    for line in lines:
        copies[line.key] += 1
        if line.label:
            labelled[line.key, copies[line.key]] = line
    return labelled


def _without_suffixes(labels: Iterable[str]) -> list[str]:
    return [pattern_of(label) for label in labels]


def _pair_agreement(
    names: tuple[str, str], first_labels: list[str], second_labels: list[str]
) -> PairAgreement:
    """The agreement of two annotators, whose labels are for the same lines in the same order."""
    first_patterns = _without_suffixes(first_labels)
    second_patterns = _without_suffixes(second_labels)
    confusion: dict[str, Counter[str]] = defaultdict(Counter)
    for first, second in zip(first_patterns, second_patterns, strict=True):
        confusion[first][second] += 1
    agreed = sum(counts[pattern] for pattern, counts in confusion.items())
    return PairAgreement(
        annotators=names,
        observed=agreed / len(first_labels),
        kappa=_cohens_kappa(first_patterns, second_patterns),
        kappa_with_suffixes=_cohens_kappa(first_labels, second_labels),
        confusion={label: dict(confusion[label]) for label in sorted(confusion, key=label_order)},
    )


def _cohens_kappa(first: Sequence[str], second: Sequence[str]) -> float | None:
    task = _annotation_task([first, second])
    return None if task is None else task.kappa()


def _fleiss_kappa(columns: Sequence[Sequence[str]]) -> float | None:
    task = _annotation_task(columns)
    return None if task is None else task.pi()  # NLTK's `pi` is Fleiss' kappa


def _annotation_task(columns: Sequence[Sequence[str]]) -> Any:
    """NLTK's task for a column of labels from each annotator.

    It is None when only one label was ever used, which leaves kappa undefined.
    """
    from nltk.metrics.agreement import AnnotationTask

    if len(set().union(*columns)) < 2:
        return None
    annotations = []
    for annotator, labels in enumerate(columns):
        annotations += [(annotator, row, label) for row, label in enumerate(labels)]
    return AnnotationTask(annotations)


def _accuracy(
    name: str, lines: dict[_LineKey, Line], final_lines: dict[_LineKey, Line]
) -> AnnotatorAccuracy:
    """One annotator's accuracy on those of their lines that were adjudicated."""
    shared = lines.keys() & final_lines.keys()
    if not shared:
        raise CpaError(f"the adjudicated file has none of {name}'s lines", "Check the file.")
    best = acceptable = 0
    for key in shared:
        pattern = pattern_of(lines[key].label)
        accepted = _acceptable_patterns(final_lines[key])
        if pattern == accepted[0]:
            best += 1
        if pattern in accepted:
            acceptable += 1
    return AnnotatorAccuracy(
        annotator=name,
        lines=len(shared),
        best=best / len(shared),
        acceptable=acceptable / len(shared),
    )


def _acceptable_patterns(line: Line) -> list[str]:
    """The patterns that the adjudicator accepts for a line, the best first."""
    cells = [cell for name, cell in line.extra.items() if column_key(name) in _ACCEPTABLE_COLUMNS]
    labels = _LABEL_SEPARATOR.split(line.label) + _LABEL_SEPARATOR.split(" ".join(cells))
    return [pattern_of(clean_label(label)) for label in labels]
