"""Numbering drafts, so that they can be added to an entry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from cpa.corpus.labels import label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.drafting.drafts import DraftPattern
from cpa.patterns.model import Entry, PatternText


def numbered_drafts(
    drafts: Sequence[DraftPattern], entry: Entry, lines: Sequence[Line]
) -> list[PatternText]:
    """The drafts as rows for the entry, each with a number that no pattern has.

    A draft takes the free number with which most of its lines are labelled. If there is none, it
    takes a number above all those of the entry and the labels.
    """
    label_of = {line.id: pattern_of(line.label) for line in lines}
    taken = set(entry.numbers)
    highest = _highest_number([*taken, *label_of.values()])
    rows = []
    for draft in drafts:
        labels = [label_of[line_id] for line_id in draft.ids]
        free_labels = Counter(label for label in labels if label.isdigit() and label not in taken)
        if free_labels:
            number, _ = free_labels.most_common(1)[0]
        else:
            highest += 1
            number = str(highest)
        taken.add(number)
        rows.append(PatternText(number, draft.text, draft.implicature))
    return rows


def _highest_number(labels: Iterable[str]) -> int:
    return max((number for _, number, _ in map(label_order, labels)), default=0)
