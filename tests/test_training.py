import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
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
from scipy import sparse
from scipy.special import softmax

import cpa
from cpa import CpaError, Inputs, TrainingOptions
from cpa.classifiers import calibration, metrics
from cpa.classifiers.context.blocks import NamedBlock, VectorBlock
from cpa.classifiers.context.solving import lower_likeness, solve
from cpa.classifiers.evaluation import HeldOut
from cpa.classifiers.paper.universal import UniversalSets

CONTEXT = TrainingOptions(encoder=SMALL_ENCODER)
T1 = TrainingOptions("T1")


def test_the_default_model_end_to_end_in_an_empty_folder():
    run = run_cpa("train", "throw", "--json", "--html", "report.html")
    assert "packaged example" in run.err
    assert (run.json["model"], run.json["lines"]) == ("context", 310)
    assert run.json["accuracy"] > 0.85 > 0.15 > run.json["baseline"]
    assert [size for size, _ in run.json["curve"]][:2] == [0, 5]
    assert Path("report.html").read_text().count("<svg") == 3
    write("new.txt", "The embassy threw a banquet.\nI threw out the old lamp.\n")
    assert "models/throw.context.npz" in run_cpa("predict", "throw", "new.txt", "-o", "out.tsv").err
    assert [row["predicted"] for row in rows_of("out.tsv")] == ["11", "6"]
    reasons = run_cpa("explain", "throw", "The embassy threw a banquet.", "--json").json["model"]
    assert reasons["nearest"][0]["label"] == "11"
    assert max(reasons["features"].values()) > 0


def test_the_papers_tables(workspace):
    write_example_lines("concordances/throw.tsv", 0, 150)
    tossed = write_example_lines("concordances/toss.tsv", 150, 220).read_text()
    for form, other in (
        ("threw", "tossed"),
        ("thrown", "tossed"),
        ("throw", "toss"),
        ("Throw", "Toss"),
    ):
        tossed = tossed.replace(f"\t{form}", f"\t{other}")
    write("concordances/toss.tsv", tossed)
    write("weights.csv", "verb;weight;group\nthrow;75,0;A\ntoss;25;C\n")
    found = run_cpa(
        "train",
        "throw",
        "toss",
        "--compare",
        "--weights",
        "weights.csv",
        "--html",
        "c.html",
        "--json",
    ).json
    throw, toss = (verb["accuracy"] for verb in found["verbs"])
    assert throw["T1"] > throw["U1"] > throw["MFC"]
    assert [group["group"] for group in found["groups"]] == ["A", "C", "All"]
    assert found["groups"][-1]["accuracy"]["best"] == pytest.approx(
        0.75 * throw["best"] + 0.25 * toss["best"]
    )
    assert all(
        f"{name} {n}" in Path("c.html").read_text()
        for name, ns in (("Table", "23567"), ("Figure", "12"))
        for n in ns
    )


@pytest.mark.parametrize("options", [TrainingOptions("T3"), CONTEXT], ids=["T3", "context"])
def test_shuffled_labels_score_no_better_than_the_baseline(options):
    chance = random.Random(1)
    lines = write_example_lines("lines.tsv", 0, 200, lambda line: chance.choice("1123"))
    found = cpa.train("throw", Inputs(lines=lines, entry=EXAMPLE_ENTRY), options)
    assert found.interval[0] < found.baseline
    assert options is CONTEXT or found.selection_accuracy > found.accuracy


@pytest.mark.parametrize("options", [TrainingOptions("T3"), CONTEXT], ids=["T3", "context"])
@pytest.mark.parametrize("count", [2, 7])
def test_tiny_samples_and_rare_labels_just_work(options, count):
    lines = write_example_lines("lines.tsv", 0, count)
    found = cpa.train("throw", Inputs(lines=lines), options, output="m.npz")
    assert sum(pattern.lines for pattern in found.patterns) == count
    assert len(cpa.load_model("m.npz").predict(example_lines(3))) == 3


@pytest.mark.parametrize("options", [T1, CONTEXT], ids=["T1", "context"])
def test_a_saved_model_is_plain_data_and_predicts_the_same(workspace, options):
    write_example_lines("concordances/throw.tsv", 0, 120)
    found, unseen = cpa.train("throw", options=options), example_lines()[120:160]
    assert cpa.load_model(found.saved).predict(unseen) == found.trained.predict(unseen)
    assert cpa.train("throw", options=options, save=False).confusions == found.confusions
    document = json.loads(np.load(found.saved, allow_pickle=False)["document"].tobytes())
    assert (document["version"], len(document["entry"]), document["trees"]) == (2, 15, "parser")
    inputs = Inputs(lines=write_example_lines("other.tsv", 200, 210))
    assert (
        cpa.extract("throw", inputs=inputs, model=options.model).names
        == found.trained.classifier.names_
    )


def test_a_saved_model_predicts_without_the_slow_imports(workspace):
    cpa.train("throw", options=TrainingOptions("U1"))
    code = (
        "import sys, cpa; cpa.explain('throw', 'He threw it.', encoder=None);"
        "print({'sklearn', 'numba', 'scipy.stats'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_explain_judges_as_the_entry_alone_does_after_any_change(workspace):
    sentence, entry = "The scandal threw the party into chaos.", Path("entries/throw.tsv")
    model = Path(cpa.train("throw").saved).rename("model.npz")

    def judged(**given):
        found = cpa.explain("throw", sentence, **given)
        return found.no_pattern, [pattern.probability for pattern in found.patterns]

    first = judged()
    assert judged(model=model) == first
    header, row, *rows = entry.read_text(encoding="utf-8").splitlines()
    cells = row.split("\t")
    cells[header.split("\t").index("implicature")] = "[[Human]] causes confusion"
    write(entry, "\n".join([header, "\t".join(cells), *rows]))
    assert judged(model=model) == judged() != first


def test_five_lines_never_make_a_saved_model_sure():
    labels = iter("62222")
    inputs = Inputs(lines=write_example_lines("five.tsv", 0, 5, lambda line: next(labels)))
    cpa.train("throw", inputs, TrainingOptions("T2"), output="m.npz")
    assert max(p.confidence for p in cpa.load_model("m.npz").predict(example_lines())) <= 6 / 7


def test_a_model_works_on_after_a_pattern_is_added_but_not_after_one_goes(workspace, caplog):
    cpa.train("throw", options=TrainingOptions("U1"))
    entry, lines = Path("entries/throw.tsv"), write_example_lines("new.tsv", 0, 3)
    rows = entry.read_text(encoding="utf-8").splitlines()
    write(entry, "\n".join([*rows, "99\t[[Human]] throw {shade}"]))
    assert cpa.predict("throw", lines, "a.tsv").lines == 3
    assert "cannot predict the new 99" in caplog.text
    write(entry, "\n".join(rows[:-1]))
    with pytest.raises(CpaError, match="numbers have changed"):
        cpa.predict("throw", lines, "b.tsv")


def test_a_model_stops_when_a_new_pattern_takes_a_moved_patterns_number(workspace):
    cpa.train("throw", options=TrainingOptions("U1"))
    cpa.renumber("throw", "1", "99")
    entry = Path("entries/throw.tsv")
    write(entry, entry.read_text(encoding="utf-8") + "1\t[[Human]] throw {shade}\n")
    with pytest.raises(CpaError, match="numbers have changed"):
        cpa.predict("throw", write_example_lines("new.tsv", 0, 3), "a.tsv")


def test_the_entry_stands_in_for_missing_labels():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 5), entry=EXAMPLE_ENTRY)
    found = cpa.train("throw", inputs, CONTEXT, test=write_example_lines("test.tsv", 3, 200))
    assert (found.scored_on, found.scored_lines) == ("test file", 195)
    assert found.accuracy > 0.8
    assert len(found.trained.classifier.classes_) == 17


def test_doubtful_lines_and_doubtful_labels(workspace):
    towel = next(line for line in example_lines() if line.label == "15")
    write_example_lines(
        "concordances/throw.tsv", 0, 310, lambda line: "3" if line == towel else line.label
    )
    cpa.train("throw", options=CONTEXT)
    assert any(
        p.code == "doubtful-label" and p.text == towel.marked() for p in cpa.check("throw").problems
    )
    write("new.txt", "She threw in the towel.\nIt threw.\n")
    assert cpa.predict("throw", "new.txt", "out.tsv", min_confidence=0.9).doubtful == 1
    sure, unsure = rows_of("out.tsv")
    assert (sure["predicted"], unsure["predicted"], bool(unsure["runner_up"])) == ("15", "", True)


@pytest.mark.parametrize("learner", ["knn", "tree", "nb", "adaboost"])
def test_other_learners_are_scored_but_not_saved(workspace, learner):
    write_example_lines(
        "concordances/throw.tsv",
        0,
        120,
        lambda line: "u" if "self" in line.text else "12"[" out" in line.text],
    )
    found = cpa.train("throw", options=TrainingOptions("T1", learner))
    assert found.saved is None
    assert found.accuracy > found.baseline


def test_rare_labels_are_pooled_only_on_request():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 100))
    pooled = cpa.train("throw", inputs, TrainingOptions("U1", min_count=9)).patterns
    assert "other" in [pattern.label for pattern in pooled]
    assert min(pattern.lines for pattern in pooled) >= 9


def test_a_model_notices_changes_and_survives_a_failed_run(workspace, caplog):
    lines = write_example_lines("concordances/throw.tsv", 0, 40)
    saved, entry = Path(cpa.train("throw", options=T1).saved), EXAMPLE_ENTRY.read_text()
    before = saved.read_bytes()
    write("entries/throw.tsv", entry.replace("{towel}", "{sponge}"))
    cpa.predict("throw", lines, "a.jsonl")
    assert "Changed since it was trained: entry" in caplog.text
    write(
        "entries/throw.tsv",
        entry.replace("\n14\t", "\nSWAP\t").replace("\n15\t", "\n14\t").replace("SWAP", "15"),
    )
    with pytest.raises(CpaError, match=r"cpa renumber.*train again"):
        cpa.predict("throw", lines, "b.jsonl")
    cpa.keep_labels("throw")
    with pytest.raises(CpaError, match=r"numbers have changed.*14, 15.*cpa train"):
        cpa.predict("throw", lines, "b.jsonl")
    write_example_lines(lines, 0, 40, lambda line: "1")
    with pytest.raises(CpaError, match="single class"):
        cpa.train("throw", options=T1)
    assert saved.read_bytes() == before
    for damaged in (
        before[: len(before) // 2],
        b"",
        b"hello",
        before[:300] + b"\0" * 50 + before[350:],
    ):
        with pytest.raises(CpaError, match=r"damaged.*cpa train"):
            cpa.load_model(write(saved, damaged))


def test_a_lone_verb_takes_the_shipped_sets_unless_it_reselects():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 120))
    shipped = cpa.train("throw", inputs, TrainingOptions("U2"))
    anew = cpa.train("throw", inputs, TrainingOptions("U2", reselect=True))
    assert set(shipped.trained.classifier.names_) <= UniversalSets.shipped().choices["U2"].keys()
    assert (shipped.trace, {step.stage for step in anew.trace}) == ([], {"U1", "U2"})
    assert shipped.features > 3 * anew.features
    with pytest.raises(CpaError, match="context does not use"):
        cpa.train("throw", inputs, TrainingOptions(reselect=True))


def test_the_context_solver_gives_what_refitting_would(monkeypatch):
    monkeypatch.setattr("cpa.classifiers.context.solving._STRIPE", 32)
    random = np.random.default_rng(0)
    named = (random.random((80, 40)) < np.linspace(0, 0.2, 40)).astype(np.float32)
    vectors = random.normal(size=(80, 100)).astype(np.float32) / 10
    blocks = [NamedBlock("a", [], sparse.csr_array(named)), VectorBlock("b", None, None, vectors)]
    lower = lower_likeness(blocks, np.float32([0.3, 0.7]))
    whole = 0.3 * named @ named.T + 0.7 * vectors @ vectors.T
    assert np.tril(lower) == pytest.approx(np.tril(whole), abs=1e-5)
    targets, sentences = random.normal(size=(80, 3)), np.r_[0, 1, 2, 1, 4:80]
    _, errors = solve(lower.copy(), targets, sentences)
    assert solve(lower, targets, sentences[-20:])[1] == pytest.approx(errors[-20:], abs=1e-4)
    for sentence in (0, 1):
        rest = sentences != sentence
        duals = np.linalg.solve((whole + 0.05 * np.eye(80))[rest][:, rest], targets[rest])
        assert errors[~rest] == pytest.approx(
            targets[~rest] - whole[~rest][:, rest] @ duals, abs=0.01
        )


def test_calibrating_on_a_sample_changes_little():
    clauses, labels = cpa.Parser().clauses(example_lines()), [x.label for x in example_lines()]
    lines = cpa.Describer(encoder=cpa.Encoder(SMALL_ENCODER)).transform(clauses)
    whole, sampled = (
        cpa.ContextClassifier(tune=False, calibration_lines=size).fit(lines[30:], labels[30:])
        for size in (None, 150)
    )
    assert whole.predict(lines).tolist() == sampled.predict(lines).tolist()
    assert sampled.mix_ == pytest.approx(whole.mix_, rel=0.15)
    assert sampled.mix_[0] != whole.mix_[0]


@pytest.mark.parametrize("scale", [0.05, 1, 3000])
def test_calibration_finds_the_scale_of_the_scores(scale):
    scores = np.random.default_rng(0).normal(size=(300, 5))
    assert calibration.temperature(scale * scores, softmax(scores, axis=1)) == pytest.approx(
        scale, rel=0.05
    )


def test_few_lines_and_labels_with_one_line_lower_the_confidence():
    def confidence(right, unforeseen):
        scores = np.array([[1.0, -1.0, -1e9]] * (right + unforeseen))  # no fold saw the third class
        truth = np.array(["1"] * right + ["3"] * unforeseen)
        held_out = HeldOut(np.array([*"123"]), scores, truth, np.arange(len(truth)), 0)
        return calibration.probabilities(scores / held_out.temperature(), held_out.doubt)[0, 0]

    assert confidence(200, 0) > 0.98
    assert confidence(4, 0) == pytest.approx(4 / 6 + 2 / 6 / 3, abs=0.03)
    assert confidence(100, 100) == pytest.approx(0.75, abs=0.01)


def test_calibration_error_and_acceptance():
    confidence, right = (
        np.repeat([0.95, 0.55], 100),
        np.r_[np.ones(100), np.arange(100) % 4 == 0].astype(bool),
    )
    assert metrics.calibration_error(confidence, right) == pytest.approx((0.05 + 0.30) / 2)
    accepted = metrics.acceptance(confidence + np.linspace(0.01, 0, 200), right, np.arange(200) % 9)
    assert 100 <= accepted.lines <= 110
