"""`cpa agree` and `cpa adopt` on a workspace's label files."""

from pathlib import Path

import pytest
from conftest import labels, rows_of, run_cpa, users_files, write
from two_annotators import ANNS_LABELS, BOBS_LABELS, write_annotated_workspace

import cpa
from cpa.io.tables.writing import write_table


@pytest.fixture(autouse=True)
def annotated(folder):
    write_annotated_workspace()


@pytest.mark.slow
def test_label_files_with_only_ids_are_joined_to_the_lines():
    Path("labels/stir.ann.tsv").rename("labels/stir.tsv")
    write("final.tsv", "id\tlabel\talso\nb\t2\t1\nc\tu\t\n")
    agreement = cpa.agree(["labels/stir.tsv", "labels/stir.bob.csv"], adjudicated="final.tsv")
    disputed = [line.text for line in agreement.disagreements]
    assert disputed == ["We <stir> up trouble.", "Nothing <stirs>."]
    accuracies = [(accuracy.best, accuracy.acceptable) for accuracy in agreement.accuracy]
    assert accuracies == [(0.5, 0.5), (0.5, 1)]


@pytest.mark.slow
def test_label_files_outside_the_workspace_need_the_verb_named():
    files = [write("in/ann.tsv", ANNS_LABELS), write("in/bob.csv", BOBS_LABELS)]
    assert cpa.agree(files, verb="stir").lines == 4
    with pytest.raises(cpa.CpaError, match="--verb"):
        cpa.agree(files)


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["final.xlsx", "final.csv"])
def test_an_adjudicated_sheet_is_adopted_in_one_step(sheet):
    cpa.agree(["labels/stir.ann.tsv", "labels/stir.bob.csv"], "disputes.tsv")
    rows = rows_of("disputes.tsv")
    rows[0]["label"] = "2.f"
    write_table(Path(sheet), list(rows[0]), [list(row.values()) for row in reversed(rows)])

    summary = run_cpa("adopt", "stir", sheet, "--json").json
    assert (summary["adjudicated"], summary["unanimous"], summary["undecided"]) == (1, 2, ["c"])
    assert labels() == ["1", "2.f", "", "2"]
    assert labels("bob") == ["1", "1", "u", "2"]
    assert cpa.adopt("stir", sheet).changed == 0

    cpa.undo("stir")
    assert labels() == ["", "", "", ""]


def test_agreed_labels_do_not_overrule_the_main_ones():
    write("labels/stir.tsv", "id\tlabel\na\tu\n")
    cpa.adopt("stir", write("final.tsv", "id\tlabel\nb\t2\n"))
    assert labels() == ["u", "2", "", "2"]


@pytest.mark.parametrize(
    ("sheet", "advice"),
    [
        ("id\tlabel\nb\t9\n", "'9' of id b names no pattern"),
        ("id\tlabel\nb\t2\nz\t1\n", "id z is not among the lines"),
        ("id\tlabel\tsentence\nb\t2\tShe <threw> it.\n", "id b is not among the lines"),
        ("id\tlabel\nb\t\n", "no row has a label"),
        ("id\tverdict\nb\t2\n", "columns `id` and `label`"),
    ],
)
def test_a_faulty_sheet_changes_nothing(sheet, advice):
    write("final.tsv", sheet)
    before = users_files()
    with pytest.raises(cpa.CpaError, match=advice):
        cpa.adopt("stir", "final.tsv")
    assert users_files() == before
