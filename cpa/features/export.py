"""Writing a feature matrix in the formats that other tools read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cpa.corpus.labels import label_order
from cpa.io.tables.writing import TABLE_SUFFIXES, write_table
from cpa.io.writing import replacing
from cpa.support.errors import CpaError
from cpa.support.progress import track

_DECIMALS = 6
_SVMLIGHT = (".svmlight", ".svm", ".libsvm")
MATRIX_SUFFIXES = (*TABLE_SUFFIXES, *_SVMLIGHT, ".arff", ".npz")


@dataclass(frozen=True, slots=True)
class FeatureMatrix:
    ids: Sequence[str]
    labels: Sequence[str]  # empty for an unlabelled row
    names: Sequence[str]
    values: np.ndarray
    origins: Mapping[str, Sequence[str]] = field(default_factory=dict)  # tailored name -> patterns

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels) - {""}, key=label_order)

    def rows(self) -> Iterator[tuple[str, str, np.ndarray]]:
        """Each id and label, with the row's numbers as they are to be written."""
        rows = zip(self.ids, self.labels, map(_numbers, self.values), strict=True)
        return track(rows, "Writing", len(self.ids))

    def table(self) -> tuple[list[str], Iterator[list[object]]]:
        return ["id", "label", *self.names], ([id, label, *row] for id, label, row in self.rows())


def _numbers(row: np.ndarray) -> np.ndarray:
    rounded = row.astype(float).round(_DECIMALS)
    return np.where(rounded % 1, rounded, rounded.astype(int).astype(object))


def matrix_suffix(path: Path) -> str:
    if path.suffix.lower() not in MATRIX_SUFFIXES:
        fix = f"End the name in one of {', '.join(MATRIX_SUFFIXES)}."
        raise CpaError("cannot tell what kind of file to write", fix, path)
    return path.suffix.lower()


def write_matrix(matrix: FeatureMatrix, path: Path) -> None:
    suffix = matrix_suffix(path)
    if suffix in TABLE_SUFFIXES:
        write_table(path, *matrix.table())
        return
    with replacing(path) as temporary, temporary.open("wb") as file:
        if suffix == ".npz":
            ids, labels, names = (
                np.array(c, dtype=str) for c in (matrix.ids, matrix.labels, matrix.names)
            )
            np.savez_compressed(file, X=matrix.values, y=labels, ids=ids, features=names)
        else:
            lines = _arff(matrix) if suffix == ".arff" else _svmlight(matrix)
            file.writelines(f"{line}\n".encode() for line in lines)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _svmlight(matrix: FeatureMatrix) -> Iterator[str]:
    """The format has only numbers, so comments hold the names; class 0 is unlabelled."""
    number = {label: at for at, label in enumerate(matrix.classes, 1)}
    yield from (f"# class {at}: {_one_line(label)}" for label, at in number.items())
    yield from (f"# feature {at}: {_one_line(name)}" for at, name in enumerate(matrix.names, 1))
    places = np.array([f"{at}:" for at in range(1, len(matrix.names) + 1)], dtype=object)
    for id, label, row in matrix.rows():
        is_written = row.astype(bool)
        is_written[-1:] = True  # so that a reader finds the full width
        cells = map(str.__add__, places[is_written], map(str, row[is_written]))
        yield f"{number.get(label, 0)} {' '.join(cells)} # {_one_line(id)} {_one_line(label)}"


def _arff(matrix: FeatureMatrix) -> Iterator[str]:
    def quoted(text: str) -> str:
        return "'" + _one_line(text).replace("\\", "\\\\").replace("'", "\\'") + "'"

    yield "@RELATION cpa"
    # Nominal, not a string: most Weka classifiers and SciPy refuse string attributes.
    yield f"@ATTRIBUTE id {{{','.join(map(quoted, dict.fromkeys(matrix.ids)))}}}"
    yield from (f"@ATTRIBUTE {quoted(name)} NUMERIC" for name in matrix.names)
    yield f"@ATTRIBUTE label {{{','.join(map(quoted, matrix.classes or ['_']))}}}"
    yield "@DATA"
    for id, label, row in matrix.rows():
        yield ",".join([quoted(id), *map(str, row), quoted(label) if label else "?"])
