"""Agreement between annotators, and their accuracy against adjudicated labels."""

from collections import Counter

import pytest
from conftest import rows_of, write

import cpa

pytestmark = pytest.mark.slow  # importing NLTK takes over a second


def write_annotator(name, labels, reverse=False):
    rows = [f"{label}\tLine {number} <boils>.\n" for number, label in enumerate(labels)]
    if reverse:
        rows.reverse()
    return write(f"{name}.tsv", "label\tsentence\n" + "".join(rows))


def test_fleiss_kappa_matches_the_textbook_example():
    # For each of ten lines, how many of 14 annotators gave each of five labels.
    counts = [
        (0, 0, 0, 0, 14), (0, 2, 6, 4, 2), (0, 0, 3, 5, 6), (0, 3, 9, 2, 0), (2, 2, 8, 1, 1),
        (7, 7, 0, 0, 0), (3, 2, 6, 3, 0), (2, 5, 3, 2, 2), (6, 5, 2, 1, 0), (0, 2, 2, 3, 7),
    ]  # fmt: skip
    by_line = [Counter(dict(enumerate(row, 1))).elements() for row in counts]
    by_annotator = zip(*by_line, strict=True)
    files = [write_annotator(f"r{number}", labels) for number, labels in enumerate(by_annotator)]
    assert cpa.agree(files).kappa == pytest.approx(0.210, abs=5e-4)


def test_cohens_kappa_with_lines_in_another_order():
    first = write_annotator("first", ["1"] * 25 + ["2"] * 25)
    second = write_annotator(
        "second", ["1.a"] * 20 + ["2"] * 5 + ["1"] * 10 + ["2"] * 15, reverse=True
    )
    (pair,) = cpa.agree([first, second]).pairs
    assert pair.kappa == pytest.approx(0.4)
    assert pair.kappa_with_suffixes < pair.kappa
    assert pair.confusion == {"1": {"1": 20, "2": 5}, "2": {"1": 10, "2": 15}}


def test_adjudication():
    files = [write_annotator("first", "123"), write_annotator("second", "14u")]
    gold = write(
        "gold.tsv", "label\talso\tsentence\n2\t4, 5\tLine 1 <boils>.\n3\t\tLine 2 <boils>.\n"
    )
    agreement = cpa.agree(files, "open.tsv", adjudicated=gold)
    assert [(score.best, score.acceptable) for score in agreement.accuracy] == [(1, 1), (0, 0.5)]
    disputed = [(row["by first"], row["by second"], row["label"]) for row in rows_of("open.tsv")]
    assert disputed == [("2", "4", ""), ("3", "u", "")]
