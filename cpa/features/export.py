"""A feature matrix, and writing it in the formats that other tools read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import numpy as np

from cpa.corpus.labels import label_order
from cpa.io.tables.writing import TABLE_SUFFIXES, write_table
from cpa.io.writing import replacing
from cpa.support.errors import CpaError
from cpa.support.progress import track

_DECIMALS = 6
_SVMLIGHT_SUFFIXES = (".svmlight", ".svm", ".libsvm")
_MATRIX_SUFFIXES = (*TABLE_SUFFIXES, *_SVMLIGHT_SUFFIXES, ".arff", ".npz")
_SVMLIGHT_UNLABELLED = 0


@dataclass(frozen=True, slots=True)
class FeatureMatrix:
    """The values of named features, with a row for each line or verb.

    Attributes:
        ids: The id of each row.
        labels: The label of each row, or an empty string where it has none.
        names: The name of each feature.
        values: An array with a row for each id and a column for each name.
        origins: For each tailored feature, the numbers of the patterns that gave rise to it.
    """

    ids: Sequence[str]
    labels: Sequence[str]
    names: Sequence[str]
    values: np.ndarray
    origins: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def classes(self) -> list[str]:
        """The distinct labels, in order."""
        return sorted(set(self.labels) - {""}, key=label_order)

    def rows(self) -> Iterator[tuple[str, str, np.ndarray]]:
        """The rows as they are written to a text file.

        Returns:
            Each row's id, its label, and its values rounded to six decimals.
        """
        rows = zip(self.ids, self.labels, map(_rounded, self.values), strict=True)
        return track(rows, "Writing", len(self.ids))

    def table(self) -> tuple[list[str], Iterator[list[object]]]:
        """The matrix as a table whose first two columns are `id` and `label`.

        Returns:
            The header, and the rows.
        """
        header = ["id", "label", *self.names]
        return header, ([row_id, label, *values] for row_id, label, values in self.rows())


def matrix_suffix(path: Path) -> str:
    """The path's suffix in lower case. It is an error if no matrix can be written in that format."""
    suffix = path.suffix.lower()
    if suffix not in _MATRIX_SUFFIXES:
        fix = f"End the name in one of {', '.join(_MATRIX_SUFFIXES)}."
        raise CpaError("cannot tell what kind of file to write", fix, path)
    return suffix


def write_matrix(matrix: FeatureMatrix, path: Path) -> None:
    """Write the matrix in the format that the path's suffix names."""
    suffix = matrix_suffix(path)
    if suffix in TABLE_SUFFIXES:
        write_table(path, *matrix.table())
        return
    with replacing(path) as temporary, temporary.open("wb") as file:
        if suffix == ".npz":
            _write_npz(matrix, file)
        else:
            lines = _arff_lines(matrix) if suffix == ".arff" else _svmlight_lines(matrix)
            file.writelines(f"{line}\n".encode() for line in lines)


def _rounded(values: np.ndarray) -> np.ndarray:
    """The values rounded, with whole numbers as integers so that they print as `1` and not `1.0`."""
    rounded = values.astype(float).round(_DECIMALS)
    has_fraction = rounded % 1 != 0
    return np.where(has_fraction, rounded, rounded.astype(int).astype(object))


def _write_npz(matrix: FeatureMatrix, file: BinaryIO) -> None:
    np.savez_compressed(
        file,
        X=matrix.values,
        y=np.array(matrix.labels, dtype=str),
        ids=np.array(matrix.ids, dtype=str),
        features=np.array(matrix.names, dtype=str),
    )


def _svmlight_lines(matrix: FeatureMatrix) -> Iterator[str]:
    """The lines of an SVMlight file. The format has only numbers, so comments hold the names."""
    class_numbers = {label: number for number, label in enumerate(matrix.classes, 1)}
    for label, number in class_numbers.items():
        yield f"# class {number}: {_one_line(label)}"
    for number, name in enumerate(matrix.names, 1):
        yield f"# feature {number}: {_one_line(name)}"

    prefixes = np.array([f"{number}:" for number in range(1, len(matrix.names) + 1)], dtype=object)
    for row_id, label, values in matrix.rows():
        is_written = values.astype(bool)
        is_written[-1:] = True  # even a zero, so that a reader finds the full width
        cells = zip(prefixes[is_written], values[is_written], strict=True)
        features = " ".join([prefix + str(value) for prefix, value in cells])
        class_number = class_numbers.get(label, _SVMLIGHT_UNLABELLED)
        yield f"{class_number} {features} # {_one_line(row_id)} {_one_line(label)}"


def _arff_lines(matrix: FeatureMatrix) -> Iterator[str]:
    """The lines of a file in Weka's format."""
    yield "@RELATION cpa"
    # The id is nominal, not a string: most Weka classifiers and SciPy refuse string attributes.
    yield f"@ATTRIBUTE id {_arff_nominal(matrix.ids)}"
    for name in matrix.names:
        yield f"@ATTRIBUTE {_arff_quoted(name)} NUMERIC"
    yield f"@ATTRIBUTE label {_arff_nominal(matrix.classes or ['_'])}"
    yield "@DATA"
    for row_id, label, values in matrix.rows():
        written_label = _arff_quoted(label) if label else "?"
        yield ",".join([_arff_quoted(row_id), *map(str, values), written_label])


def _arff_nominal(values: Sequence[str]) -> str:
    """The type of an attribute that takes one of these values: `{'a','b'}`."""
    distinct = dict.fromkeys(values)
    return "{" + ",".join(map(_arff_quoted, distinct)) + "}"


def _arff_quoted(text: str) -> str:
    escaped = _one_line(text).replace("\\", "\\\\").replace("'", "\\'")
    return f"'{escaped}'"


def _one_line(text: str) -> str:
    return " ".join(text.split())
