import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, rows_of, run_cpa, write, write_example_lines

import cpa
from cpa import CpaError, Inputs
from cpa.workspace import editing, transaction
from cpa.workspace.editing import Change, Conflict, LabelStore
from cpa.workspace.inputs import VerbFiles

LINES = "id\tlabel\tsentence\na\t1\tI <stir> soup.\nb\t2.f\tWe <stir> up trouble.\nc\t\tNothing <stirs>.\n"
ENTRY = "1. [Human] stir [Food]\n2. [Human] stir [{up}] [Eventuality]\n"


def labels(annotator=None):
    return [line.label for line in VerbFiles("stir", Inputs(annotator=annotator)).lines]


def store(annotator=None):
    files = VerbFiles("stir", Inputs(annotator=annotator))
    return LabelStore(files.labels_path, files.file_lines)


@pytest.fixture
def stir():
    write("concordances/stir.tsv", LINES)
    write("entries/stir.txt", ENTRY)


def test_init_overwrites_nothing():
    own = write("entries/throw.html", "mine")
    cpa.init(example=True)
    assert (own.read_text(), os.listdir("entries"), os.listdir("concordances")) == (
        "mine",
        ["throw.html"],
        ["throw.tsv"],
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "stirr"], "no lines for the verb 'stirr'. Did you mean 'stir'?"),
        (["train", "throw"], "no lines for the verb 'throw'"),
        (["train", "stir", "--model", "T9"], "unknown model 'T9'"),
        (["coverage", "../stir"], "cannot be the name of a verb"),
        (["coverage", "stir", "--by", "genre"], "unknown column 'genre'"),
        (["predict", "stir", "missing.tsv"], "missing.tsv: no such file"),
        (["predict", "stir", "concordances/stir.tsv", "--from", "entries/stir.txt"], "not a model"),
        (["extract", "stir", "-o", "f.pdf"], "End the name in one of"),
        (["show", "stir", "--workspace", "nowhere"], "nowhere: no such folder"),
    ],
)
def test_bad_input_exits_2_with_a_message(stir, arguments, message):
    run = run_cpa(*arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_two_candidate_files_are_both_named(stir):
    write("concordances/stir.csv", LINES)
    with pytest.raises(CpaError, match=r"stir\.csv or .*stir\.tsv"):
        cpa.cover("stir")


@pytest.mark.parametrize(
    "target", ["concordances/stir.tsv", "entries/stir.txt", "copy.tsv", "ids.csv", "records.txt"]
)
def test_an_output_replaces_no_input_and_no_labels(stir, target):
    write("copy.tsv", LINES)
    write("ids.csv", "id,label\na,4\n")
    write("records.txt", "ID: 1\nPATT: 3\nSENT: I <stir> .\n")
    before = Path(target).read_bytes()
    with pytest.raises(CpaError, match="would be replaced"):
        cpa.predict("stir", "concordances/stir.tsv", target)
    assert Path(target).read_bytes() == before


def test_with_lines_a_model_is_saved_only_on_request():
    found = cpa.train(
        "throw", Inputs(lines=write_example_lines("l.tsv", 0, 12)), cpa.TrainingOptions("U1")
    )
    assert (found.saved, os.listdir()) == (None, ["l.tsv"])


@pytest.mark.parametrize("arguments", [["--help"], ["show", str(EXAMPLE_ENTRY)]])
def test_quick_commands_import_no_heavy_library(arguments):
    run = run_cpa(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert run.code == 0
    assert imported & {"typer", "spacy", "sklearn", "numpy"} == {"typer"}


def test_show_prints_brackets_as_they_are_and_passes_with_slips():
    run = run_cpa("show", write("e.txt", "1. [bold] [[Human]] stir [Food\n"))
    assert run.code == 0
    assert "[bold] [[Human]] stir [Food" in run.out
    assert "missing-bracket" in run.out


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(cpa, name)) for name in cpa.__all__)


def test_label_files_win_and_conflicts_are_reported(stir):
    write("labels/stir.tsv", "id\tlabel\na\t_\nc\t2\nz\t1\n")
    assert labels() == ["", "2.f", "2"]
    assert [p.code for p in cpa.check("stir").problems] == [
        "label-overridden",
        "label-without-line",
    ]


def test_labels_follow_their_sentences_when_the_ids_shift(stir):
    store().apply([Change("c", "u", "")])
    write("concordances/stir.tsv", "id\tsentence\nc\tThey <stir> tea.\nd\tNothing <stirs>.\n")
    assert labels() == ["", "u"]
    store().apply([Change("c", "1", "")])
    assert labels() == ["1", "u"]


def test_a_stale_writer_overwrites_nothing(stir):
    first, second = store(), store()
    first.apply([Change("c", "1", "")])
    with pytest.raises(Conflict):
        second.apply([Change("a", "2", "1")])  # it has not seen the file change
    second.refresh()
    with pytest.raises(Conflict, match="changed elsewhere to '1'"):
        second.apply([Change("c", "2", "")])
    second.apply([Change("a", "2", "1")])
    assert labels() == ["2", "2.f", "1"]


def test_a_users_own_column_in_a_label_file_survives(stir):
    write("labels/stir.tsv", "id\tlabel\tchecked\na\t2\tyes\n")
    store().apply([Change("a", "1.a", "2"), Change("b", "hm", "", "note")])
    assert [(row["label"], row["checked"], row["note"]) for row in rows_of("labels/stir.tsv")] == [
        ("1.a", "yes", ""),
        ("", "", "hm"),
    ]
    assert labels() == ["1.a", "2.f", ""]


def test_a_full_disk_loses_nothing(stir):
    store().apply([Change("c", "1", "")])
    script = """
import resource, signal
from cpa.workspace.editing import *
files = VerbFiles("stir")
store = LabelStore(files.labels_path, files.file_lines)
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
try:
    store.apply([Change("c", "2", "1")])
except CpaError as error:
    print(store.get("c"), error)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed.startswith("1 labels/stir.tsv: cannot write it")
    assert (labels(), os.listdir("labels")) == (["1", "2.f", "1"], ["stir.tsv"])


@pytest.mark.parametrize("killed", [False, True])
def test_a_merge_moves_every_annotators_labels_and_rewrites_no_foreign_file(
    stir, monkeypatch, killed
):
    store("second").apply([Change("a", "2", ""), Change("c", "21", "")])
    files = VerbFiles("stir")
    with monkeypatch.context() as patch:
        if killed:  # after the step is recorded, before any file has moved
            patch.setattr(transaction, "finish_pending", lambda root: None)
        editing.renumber(files, files.entry, "2", "1")
    assert (labels(), labels("second")) == (["1", "1.f", ""], ["1", "", "21"])
    (merged,) = VerbFiles("stir").entry.patterns
    assert "[Eventuality]" in merged.secondary[0]
    assert (Path("entries/stir.txt").read_text(), Path("concordances/stir.tsv").read_text()) == (
        ENTRY,
        LINES,
    )


def test_a_pattern_with_labels_cannot_be_deleted(stir):
    files = VerbFiles("stir")
    with pytest.raises(CpaError, match="lines are labelled 2"):
        editing.renumber(files, files.entry, "2", "")
    assert VerbFiles("stir").entry.numbers == ("1", "2")
