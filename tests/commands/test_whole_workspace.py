"""`cpa check`, `cpa train` and `cpa coverage` with no verb named."""

from pathlib import Path

import pytest
from conftest import run_cpa, write, write_example_lines
from two_annotators import ANNS_LABELS, write_annotated_workspace

import cpa
from cpa.reports.coverage import workspace_report

DAMAGED_WORKBOOK = b"PK\x03\x04 damaged"


def work_row():
    """The one verb's row in the table `Work`."""
    table = workspace_report(cpa.cover_workspace())[1]
    return dict(zip(table.header, table.rows[0], strict=True))


@pytest.mark.slow
def test_check_does_every_verb_and_goes_on_past_a_broken_one(stir):
    assert run_cpa("check").out == "No problems found in 1 verb.\n"
    write("entries/mix.txt", "1. [[Human]] mix [[Stoff]]\n")
    write("concordances/blend.xlsx", DAMAGED_WORKBOOK)
    write("labels/notes.txt", "to do")
    run = run_cpa("check", "--json")
    codes = {}
    for findings in run.json["verbs"]:
        codes[findings["verb"]] = [problem["code"] for problem in findings["problems"]]
    assert codes == {"blend": ["unreadable"], "mix": ["unknown-type", "unused-file"], "stir": []}
    assert run.code == 1


@pytest.mark.slow
@pytest.mark.parametrize("model", ["context", "U1"])
def test_train_does_every_verb_and_goes_on_past_a_broken_one(workspace, model):
    write_example_lines("concordances/throw.tsv", 0, 12)
    write("concordances/blend.xlsx", DAMAGED_WORKBOOK)
    write("concordances/mix.tsv", "id\tsentence\na\tI <mix> paint.\n")
    run = run_cpa("train", "--model", model, "--json")
    assert [result["verb"] for result in run.json["verbs"]] == ["throw"]
    assert list(run.json["failed"]) == ["blend"]
    assert list(run.json["skipped"]) == ["mix"]
    assert run.code == 1
    assert Path(f"models/throw.{model}.npz").is_file()


@pytest.mark.slow
def test_the_agreement_of_three_annotators_is_called_a_mean():
    write_annotated_workspace()
    write("labels/stir.cat.tsv", ANNS_LABELS)
    assert work_row()["Annotators agree"] == "67% of 4, kappa 0.47 (mean over pairs)"


@pytest.mark.slow
def test_the_table_shows_labels_annotators_findings_and_the_model():
    write_annotated_workspace()
    assert list(work_row().values()) == ["stir", 4, 0, "50% of 4, kappa 0.20", "none", "none"]

    Path("labels/stir.ann.tsv").rename("labels/stir.tsv")
    cpa.train("stir")
    row = work_row()
    assert row["Labelled"] == 4
    assert row["Annotators agree"] == "50% of 4, kappa 0.20"
    assert row["Model"] == "current"

    write("labels/stir.tsv", ANNS_LABELS.replace("a\t1", "a\t7"))
    row = work_row()
    assert row["Findings"].startswith("1 error")
    assert row["Model"] == "out of date"

    write("models/stir.context.npz", "damaged")
    assert work_row()["Model"] == "unusable"

    Path("entries/stir.txt").unlink()
    status = cpa.cover_workspace().status["stir"]
    assert (status.lines, status.labelled) == (4, 4)


def test_an_unfinished_verb_is_not_taken_for_a_misspelt_one():
    write("entries/rake.tsv", "number\tpattern\n1\t[[Human]] rake [[Stuff]]\n")
    write("concordances/bake.tsv", "id\tsentence\n1\tShe <baked> a cake.\n")
    skipped = cpa.cover_workspace().skipped
    assert skipped["rake"].startswith("it has no lines yet")
    assert skipped["bake"].startswith("it has no entry yet")
