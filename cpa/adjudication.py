"""Settling a verb's labels from its annotators' labels and an adjudicator's decisions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from cpa.checks.labels import is_valid_label
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry


def unanimous_labels(
    lines_by_annotator: Mapping[str, Iterable[Line]], entry: Entry | None
) -> dict[str, str]:
    """The label, by id, of each line that two or more annotators have labelled, and all alike.

    A label that names no pattern of the entry is left out.
    """
    labels_by_id = defaultdict(list)
    for lines in lines_by_annotator.values():
        for line in lines:
            if line.label:
                labels_by_id[line.id].append(line.label)

    unanimous = {}
    for line_id, labels in labels_by_id.items():
        all_agree = len(labels) > 1 and len(set(labels)) == 1
        if all_agree and is_valid_label(labels[0], entry):
            unanimous[line_id] = labels[0]
    return unanimous
