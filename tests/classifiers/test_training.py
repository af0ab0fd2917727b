"""Training a model, and its scores."""

import random
from pathlib import Path

import pytest
from conftest import (
    EXAMPLE_ENTRY,
    SMALL_ENCODER,
    example_lines,
    rows_of,
    run_cpa,
    write,
    write_example_lines,
)

import cpa
from cpa import Inputs, TrainingOptions
from cpa.corpus.labels import pattern_of
from cpa.reports.train import training_summary

pytestmark = pytest.mark.slow

CONTEXT = TrainingOptions(encoder=SMALL_ENCODER)
T3 = TrainingOptions("T3")


def test_the_default_model_end_to_end_in_an_empty_folder():
    training = run_cpa("train", "throw", "--json", "--html", "report.html")
    assert "packaged example" in training.err
    assert (training.json["model"], training.json["lines"]) == ("context", 310)
    assert training.json["accuracy"] > 0.85
    assert training.json["baseline"] < 0.15
    assert [size for size, _ in training.json["curve"]][:2] == [0, 5]
    assert Path("report.html").read_text().count("<svg") == 3

    write("new.txt", "The embassy threw a banquet.\nI threw out the old lamp.\n")
    notices = run_cpa("predict", "throw", "new.txt", "-o", "out.tsv").err
    assert str(Path("models/throw.context.npz")) in notices
    assert [row["predicted"] for row in rows_of("out.tsv")] == ["11", "6"]

    reasons = run_cpa("explain", "throw", "The embassy threw a banquet.", "--json").json["model"]
    assert reasons["nearest"][0]["label"] == "11"
    assert max(reasons["features"].values()) > 0


@pytest.mark.parametrize("options", [T3, CONTEXT], ids=["T3", "context"])
def test_shuffled_labels_score_no_better_than_the_baseline(options):
    chance = random.Random(1)
    lines = write_example_lines("lines.tsv", 0, 200, lambda line: chance.choice("1123"))
    training = cpa.train("throw", Inputs(lines=lines, entry=EXAMPLE_ENTRY), options)
    assert training.interval[0] < training.baseline
    if options is T3:  # the paper's way of scoring is fooled
        assert training.selection_accuracy > training.accuracy


@pytest.mark.parametrize("options", [T3, CONTEXT], ids=["T3", "context"])
@pytest.mark.parametrize("count", [2, 7])
def test_tiny_samples_and_rare_labels_just_work(options, count):
    lines = write_example_lines("lines.tsv", 0, count)
    training = cpa.train("throw", Inputs(lines=lines), options, output="m.npz")
    assert sum(pattern.lines for pattern in training.patterns) == count
    assert len(cpa.load_model("m.npz").predict(example_lines(3))) == 3


def test_copies_of_a_sentence_are_counted_and_leave_the_baseline_plain():
    rows = ["1\tShe <threw> a ball.\n"] * 40 + [f"2\tHe <threw> {n} fits.\n" for n in range(10)]
    lines = write("lines.tsv", "label\tsentence\n" + "".join(rows))
    training = cpa.train("throw", Inputs(lines=lines), TrainingOptions("T1"), save=False)
    assert (training.scored_lines, training.scored_sentences) == (50, 11)
    assert training.baseline == 0.8
    assert "50 lines of 11 different sentences" in training_summary(training)[1]


def test_the_curve_starts_at_what_the_entry_alone_predicts(workspace):
    write_example_lines("concordances/throw.tsv", 0, 100)
    cpa.predict("throw", "concordances/throw.tsv", "out.tsv")
    rows = rows_of("out.tsv")
    # Some line keeps its pattern though `u` is likelier.
    assert any(float(row["runner_up_confidence"]) > float(row["confidence"]) for row in rows)
    right = [row["predicted"] == pattern_of(row["label"]) for row in rows]
    assert cpa.train("throw", curve=True).curve[0] == (0, sum(right) / len(right))


def test_the_entry_stands_in_for_missing_labels():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 5), entry=EXAMPLE_ENTRY)
    training = cpa.train("throw", inputs, CONTEXT, test=write_example_lines("test.tsv", 3, 200))
    assert (training.scored_on, training.scored_lines) == ("test file", 195)
    assert training.accuracy > 0.8
    assert len(training.trained.classifier.classes_) == 17


def test_doubtful_lines_and_doubtful_labels(workspace):
    towel = next(line for line in example_lines() if line.label == "15")

    def with_one_wrong_label(line):
        return "3" if line == towel else line.label

    write_example_lines("concordances/throw.tsv", 0, 310, with_one_wrong_label)
    cpa.train("throw", options=CONTEXT)
    problems = [(problem.code, problem.text) for problem in cpa.check("throw").problems]
    assert ("doubtful-label", towel.marked()) in problems

    write("new.txt", "She threw in the towel.\nIt threw.\n")
    assert cpa.predict("throw", "new.txt", "out.tsv", min_confidence=0.9).doubtful == 1
    sure, unsure = rows_of("out.tsv")
    assert sure["predicted"] == "15"
    assert unsure["predicted"] == ""
    assert unsure["runner_up"]


@pytest.mark.parametrize("learner", ["knn", "tree", "nb", "adaboost"])
def test_other_learners_are_scored_but_not_saved(workspace, learner):
    def label_by_wording(line):
        if "self" in line.text:
            return "u"
        return "2" if " out" in line.text else "1"

    write_example_lines("concordances/throw.tsv", 0, 120, label_by_wording)
    training = cpa.train("throw", options=TrainingOptions("T1", learner))
    assert training.saved is None
    assert training.accuracy > training.baseline


def test_rare_labels_are_pooled_only_on_request():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 100))
    pooled = cpa.train("throw", inputs, TrainingOptions("U1", min_count=9)).patterns
    assert "other" in [pattern.label for pattern in pooled]
    assert min(pattern.lines for pattern in pooled) >= 9


@pytest.mark.parametrize(("verb_with_entry", "encoder_count"), [(None, 1), ("mix", 1), ("stir", 2)])
def test_a_workspace_fetches_the_encoder_for_definitions_only_to_train_with_an_entry(
    monkeypatch, verb_with_entry, encoder_count
):
    write("concordances/stir.tsv", "label\tsentence\n1\tI <stir> tea.\n2\tWe <stir> up anger.\n")
    if verb_with_entry:  # `mix` has no lines, and so is not trained
        patterns = (
            f"1\t[[Human]] {verb_with_entry} [[Food]]\n2\t[[Human]] {verb_with_entry} {{up}}\n"
        )
        write(f"entries/{verb_with_entry}.txt", patterns)
    fetched = []
    monkeypatch.setattr(
        "cpa.commands.train_workspace.fetch_side_by_side",
        lambda parsers, encoders: fetched.extend(encoders),
    )
    assert [result.verb for result in cpa.train_workspace().verbs] == ["stir"]
    assert len(fetched) == encoder_count
