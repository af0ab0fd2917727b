"""The checks of a verb's labels: against its entry, against each other, and against a model."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cpa.corpus.labels import names_pattern, pattern_of
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry, Problem
from cpa.support.errors import some

_LEAST_CONFIDENCE_TO_DOUBT = 0.85  # a model that is less sure than this does not question a label
_NOT_A_LABEL = re.compile(
    r"""
    \W+                       # signs alone: -
    | .*\?                    # a query: 3?
    | [A-Z][a-z]{2}[- ]\d\d   # a number that a spreadsheet turned into a date: Jan-10
    """,
    re.VERBOSE,
)


def check_labels(
    lines: Sequence[Line], entry: Entry | None, path: str, labels_path: str
) -> list[Problem]:
    """The errors in the labels of the lines, which were read from a concordance and a label file."""
    problems: list[Problem] = []
    if entry:
        problems += _labels_without_pattern(lines, entry, path, labels_path)
    problems += _conflicting_labels(lines, path)
    return problems


def is_valid_label(label: str, entry: Entry | None) -> bool:
    """Whether a label is empty, is `u` or `x`, or names a pattern of the entry.

    With no entry, any name will do but a query or a date.
    """
    if not entry:
        return not _NOT_A_LABEL.fullmatch(label)
    if not names_pattern(label):
        return True
    return label in entry.numbers or pattern_of(label) in entry.numbers


def doubtful_labels(
    lines: Sequence[Line], held_out: Mapping[str, tuple[str, float]], path: str
) -> Iterator[Problem]:
    """A warning for each label that a model confidently contradicts.

    `held_out` gives, by line key, the label and confidence from a model that had not seen the line.
    """
    for line in lines:
        if not line.label or line.key not in held_out:
            continue
        predicted, confidence = held_out[line.key]
        contradicts = pattern_of(predicted) != pattern_of(line.label)
        if contradicts and confidence >= _LEAST_CONFIDENCE_TO_DOUBT:
            yield Problem(
                code="doubtful-label",
                message=f"id {line.id} is labelled {line.label}, but the other lines point to "
                f"{predicted} ({confidence:.0%})",
                text=line.marked(),
                path=path,
                line=line.row,
                warning=True,
            )


def _labels_without_pattern(
    lines: Sequence[Line], entry: Entry, path: str, labels_path: str
) -> Iterator[Problem]:
    """An error for each label that names no pattern, placed at the first line that has it."""
    lines_by_label = defaultdict(list)
    for line in lines:
        if not is_valid_label(line.label, entry):
            lines_by_label[line.label].append(line)
    for label, labelled in lines_by_label.items():
        ids = some(line.id for line in labelled)
        first = labelled[0]
        yield Problem(
            code="label-without-pattern",
            message=f"label {label} has no pattern in the entry (id {ids}). Add the pattern, or correct the label",
            pattern=label,
            text=first.marked(),
            path=path if first.row else labels_path,  # a label from there has no row
            line=first.row,
        )


def _conflicting_labels(lines: Sequence[Line], path: str) -> Iterator[Problem]:
    """An error for each line that is labelled otherwise than its first labelled copy."""
    first_copies: dict[str, Line] = {}
    for line in lines:
        if not line.label:
            continue
        first = first_copies.setdefault(line.key, line)
        if first.label != line.label:
            yield Problem(
                code="conflicting-labels",
                message=f"labelled {line.label} here, "
                f"but {first.label} as id {first.id} (line {first.row})",
                text=line.marked(),
                path=path,
                line=line.row,
            )
