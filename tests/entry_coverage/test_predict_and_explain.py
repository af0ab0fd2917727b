"""`predict` and `explain` with no model, which use the same matcher as coverage."""

import pytest
from conftest import example_lines, rows_of, run_cpa, write_example_lines
from small_entries import write_boil, write_unlabelled_throw

import cpa

pytestmark = pytest.mark.slow


def test_every_command_uses_the_same_matcher():
    lines_path = write_unlabelled_throw()
    matches = cpa.cover("throw").matches

    cpa.predict("throw", lines_path, "all.tsv")
    labels = [row["predicted"] for row in rows_of("all.tsv")]
    confidences = [float(row["confidence"]) for row in rows_of("all.tsv")]
    assert labels == [match.predicted for match in matches]
    assert confidences == pytest.approx([match.confidence for match in matches], abs=0.002)

    cpa.predict("throw", write_example_lines("few.tsv", 40, 43), "some.tsv")
    assert [row["predicted"] for row in rows_of("some.tsv")] == labels[40:43]

    explained = cpa.explain("throw", example_lines()[40].marked())
    assert explained.label == labels[40]
    assert explained.confidence == pytest.approx(confidences[40], abs=0.002)


def test_explain_and_predict_without_a_model():
    write_boil()
    explained = run_cpa("explain", "boil", "The milk was boiled.", "--json").json
    assert (explained["label"], explained["passive"]) == ("1", True)
    assert explained["clause"] == [["object", "The milk"]]
    assert [slot["status"] for slot in explained["patterns"][0]["slots"]] == ["weak", "fits"]

    run = run_cpa("predict", "boil", "concordances/boil.tsv", "-o", "out.tsv")
    assert "No trained model" in run.err
    predicted = [(row["predicted"], row["source"]) for row in rows_of("out.tsv")]
    assert predicted[2::2] == [("2", "books"), ("u", "web")]


def test_explain_claims_no_nearness_and_gives_one_chance_of_no_pattern():
    write_boil()
    report = run_cpa("explain", "boil", "The argument boils down to money.").out
    assert "is near" not in report and "nearness to the implicature" in report
    (verdict,) = (row for row in report.splitlines() if row.startswith("By the entry: u"))
    assert verdict.count("%") == 1
