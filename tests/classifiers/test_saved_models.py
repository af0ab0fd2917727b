"""A model's file, and what a saved model does when the verb's files change."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    EXAMPLE_ENTRY,
    SMALL_ENCODER,
    example_lines,
    line_of,
    write,
    write_example_lines,
)

import cpa
from cpa import CpaError, Inputs, TrainingOptions

pytestmark = pytest.mark.slow

CONTEXT = TrainingOptions(encoder=SMALL_ENCODER)
T1 = TrainingOptions("T1")
U1 = TrainingOptions("U1")
ENTRY = Path("entries/throw.tsv")


@pytest.mark.parametrize("options", [T1, CONTEXT], ids=["T1", "context"])
def test_a_saved_model_is_plain_data_and_predicts_the_same(workspace, options):
    write_example_lines("concordances/throw.tsv", 0, 120)
    training = cpa.train("throw", options=options)
    unseen = example_lines()[120:160]
    assert cpa.load_model(training.saved).predict(unseen) == training.trained.predict(unseen)
    assert cpa.train("throw", options=options, save=False).confusions == training.confusions

    document = json.loads(np.load(training.saved, allow_pickle=False)["document"].tobytes())
    assert (document["version"], len(document["entry"]), document["trees"]) == (3, 15, "parser")

    inputs = Inputs(lines=write_example_lines("other.tsv", 200, 210))
    matrix = cpa.extract("throw", inputs=inputs, model=options.model)
    assert matrix.names == training.trained.classifier.names_


def test_a_saved_model_predicts_without_the_slow_imports(workspace):
    cpa.train("throw", options=U1)
    code = (
        "import sys, cpa; cpa.explain('throw', 'He threw it.', encoder=None);"
        "print({'sklearn', 'numba', 'scipy.stats'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_model_refuses_lines_of_another_verb(workspace):
    model = cpa.train("throw", save=False).trained
    assert model.predict([line_of("She <threw> a party.")])[0].label == "11"
    with pytest.raises(CpaError, match="no form of 'throw'"):
        model.predict([line_of("She <gave> a party.")])


def test_five_lines_never_make_a_saved_model_sure():
    labels = iter("62222")
    inputs = Inputs(lines=write_example_lines("five.tsv", 0, 5, lambda line: next(labels)))
    cpa.train("throw", inputs, TrainingOptions("T2"), output="m.npz")
    predictions = cpa.load_model("m.npz").predict(example_lines())
    assert max(prediction.confidence for prediction in predictions) <= 6 / 7


def test_explain_judges_as_the_entry_alone_does_after_any_change(workspace):
    model = Path(cpa.train("throw").saved).rename("model.npz")

    def probabilities(**options):
        explanation = cpa.explain("throw", "The scandal threw the party into chaos.", **options)
        return explanation.no_pattern, [pattern.probability for pattern in explanation.patterns]

    before = probabilities()
    assert probabilities(model=model) == before

    header, first_row, *rows = ENTRY.read_text(encoding="utf-8").splitlines()
    cells = first_row.split("\t")
    cells[header.split("\t").index("implicature")] = "[[Human]] causes confusion"
    write(ENTRY, "\n".join([header, "\t".join(cells), *rows]))
    assert probabilities(model=model) == probabilities() != before


def test_a_model_works_on_after_a_pattern_is_added_but_not_after_one_goes(workspace, caplog):
    cpa.train("throw", options=U1)
    lines = write_example_lines("new.tsv", 0, 3)
    rows = ENTRY.read_text(encoding="utf-8").splitlines()

    write(ENTRY, "\n".join([*rows, "99\t[[Human]] throw {shade}"]))
    assert cpa.predict("throw", lines, "a.tsv").lines == 3
    assert "cannot predict the new 99" in caplog.text

    write(ENTRY, "\n".join(rows[:-1]))
    with pytest.raises(CpaError, match="numbers have changed"):
        cpa.predict("throw", lines, "b.tsv")


def test_a_model_stops_when_a_new_pattern_takes_a_moved_patterns_number(workspace):
    cpa.train("throw", options=U1)
    cpa.renumber("throw", "1", "99")
    write(ENTRY, ENTRY.read_text(encoding="utf-8") + "1\t[[Human]] throw {shade}\n")
    with pytest.raises(CpaError, match="numbers have changed"):
        cpa.predict("throw", write_example_lines("new.tsv", 0, 3), "a.tsv")


def test_a_model_notices_changes_and_survives_a_failed_run(workspace, caplog):
    lines = write_example_lines("concordances/throw.tsv", 0, 40)
    saved = Path(cpa.train("throw", options=T1).saved)
    content = saved.read_bytes()
    entry = EXAMPLE_ENTRY.read_text()

    write(ENTRY, entry.replace("{towel}", "{sponge}"))
    cpa.predict("throw", lines, "a.jsonl")
    assert "Changed since it was trained: entry" in caplog.text

    swapped = entry.replace("\n14\t", "\nSWAP\t").replace("\n15\t", "\n14\t").replace("SWAP", "15")
    write(ENTRY, swapped)
    with pytest.raises(CpaError, match=r"cpa renumber.*train again"):
        cpa.predict("throw", lines, "b.jsonl")
    cpa.keep_labels("throw")
    with pytest.raises(CpaError, match=r"numbers have changed.*14, 15.*cpa train"):
        cpa.predict("throw", lines, "b.jsonl")

    Path("labels/throw.tsv").unlink()  # where the kept labels were recorded
    write_example_lines(lines, 0, 40, lambda line: "1")
    with pytest.raises(CpaError, match="single class"):
        cpa.train("throw", options=T1)
    assert saved.read_bytes() == content


def test_a_damaged_model_is_reported(workspace):
    write_example_lines("concordances/throw.tsv", 0, 40)
    saved = Path(cpa.train("throw", options=T1).saved)
    content = saved.read_bytes()
    cut_short = content[: len(content) // 2]
    partly_zeroed = content[:300] + b"\0" * 50 + content[350:]
    for damaged in (cut_short, b"", b"hello", partly_zeroed):
        with pytest.raises(CpaError, match=r"damaged.*cpa train"):
            cpa.load_model(write(saved, damaged))
