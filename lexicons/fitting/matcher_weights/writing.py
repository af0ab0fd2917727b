"""Writing a table of weights, as `cpa.matching.weight_table` reads it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from cpa.matching.weight_table import HEADER, WeightColumn
from cpa.matching.weights import Key, Question, Weights, key_cells

COMMENT = (
    "# Written by fit_weights.py. A weight is in log odds; docs/matching.md explains the names."
)


def write_weights(path: Path, columns: Mapping[WeightColumn, Weights]) -> None:
    """Write a row for each piece of evidence that has a weight in either column."""
    lines = [COMMENT, "\t".join(HEADER)]
    for question in Question:
        by_column = [columns[column][question] for column in WeightColumn]
        keys: list[Key] = []
        for weights in by_column:
            keys += [key for key in weights if key not in keys]
        for key in keys:
            cells = [f"{weights[key]:.3f}" if key in weights else "" for weights in by_column]
            lines.append("\t".join([question.name, *key_cells(key), *cells]))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
