import csv

import numpy as np
import pytest
from conftest import write_example_lines
from scipy.io import arff
from sklearn.datasets import load_svmlight_file

import cpa

pytestmark = pytest.mark.slow


def read_back(path):
    """The values of a written matrix, as another tool reads them."""
    if path.endswith(".npz"):
        return np.load(path)["X"]
    if path.endswith(".svmlight"):
        return load_svmlight_file(path, zero_based=False)[0].toarray()
    if path.endswith(".arff"):
        return np.array([row[1:-1] for row in arff.loadarff(path)[0].tolist()])
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter="," if path.endswith(".csv") else "\t"))
    return np.array([row[2:] for row in rows[1:]], dtype=float)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "svmlight", "arff", "npz"])
def test_other_tools_read_the_matrix_with_its_unlabelled_lines(suffix):
    def unless_second(line):
        return "" if line.id == "2" else line.label

    lines = write_example_lines("lines.tsv", 0, 30, unless_second)
    for _ in range(2):  # a matrix may be written over
        matrix = cpa.extract("throw", f"f.{suffix}", cpa.Inputs(lines=lines))
    assert (len(matrix.ids), matrix.labels[1]) == (30, "")
    assert matrix.values.any()
    assert (read_back(f"f.{suffix}") == matrix.values).all()
