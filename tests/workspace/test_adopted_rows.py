"""The rows that `cpa adopt` and the workbench's decisions leave in the label file."""

from pathlib import Path

import pytest
from conftest import give, rows_of, users_files, values, write
from two_annotators import write_annotated_workspace

import cpa
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.changes.decisions import REVIEW, decide


def correct_the_sentence_of_b():
    give({"b": "1"})
    give({"b": "earlier"}, column="note")
    path = Path("concordances/stir.tsv")
    write(path, path.read_text().replace("up trouble", "up troubles"))


def rows_for_b():
    rows = [row for row in rows_of("labels/stir.tsv") if row["id"] == "b"]
    return [(row["label"], row["note"], row["decided_in"]) for row in rows]


def test_the_sheets_labels_are_recorded_as_adjudicated_even_if_they_were_there():
    write_annotated_workspace()
    give({"b": "2"})
    sheet = write("sheet.tsv", "id\tlabel\nb\t2\nc\tu\n")
    assert cpa.adopt("stir", sheet).changed == 3
    assert values("decided_in") == {"b": "adjudication", "c": "adjudication"}
    cpa.adopt("stir", sheet)  # which changes nothing, and so is no step
    cpa.undo("stir")
    assert (values(), values("decided_in")) == ({"b": "2"}, {})


def test_a_corrected_sentence_keeps_one_row():
    write_annotated_workspace()
    correct_the_sentence_of_b()
    before = users_files("labels")
    with pytest.raises(cpa.CpaError, match="a note but no label"):
        cpa.adopt("stir", write("sheet.tsv", "id\tlabel\tnote\nb\t\tlater\nc\tu\t\n"))
    assert users_files("labels") == before
    cpa.adopt("stir", write("sheet.tsv", "id\tlabel\tnote\nb\t2\tlater\n"))
    assert rows_for_b() == [("2", "earlier // later", "adjudication")]

    cpa.undo("stir")
    with changing("stir", None) as snapshot:
        commit(snapshot, decide(snapshot, {"b": "2"}, REVIEW))
    assert rows_for_b() == [("2", "earlier", "review")]
