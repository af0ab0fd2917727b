"""Writing a table of weights, as `cpa.matching.weight_table` reads it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from cpa.matching.weight_table import HEADER, WeightColumn
from cpa.matching.weights import Question, Weights, evidence_for

COMMENT = (
    "# Written by fit_weights.py. A weight is in log odds; docs/matching.md explains the names."
)


def write_weights(path: Path, columns: Mapping[WeightColumn, Weights]) -> None:
    """Write a row for each piece of evidence of each question."""
    lines = [COMMENT, "\t".join(HEADER)]
    for question in Question:
        by_column = [columns[column][question] for column in WeightColumn]
        for evidence in evidence_for(question):
            cells = [f"{each[evidence]:.3f}" if evidence in each else "" for each in by_column]
            lines.append("\t".join([question.name, evidence.name, *cells]))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
