import os

import pytest
from conftest import EXAMPLE_ENTRY, STIR_LINES, run_cpa, write, write_example_lines

import cpa
from cpa import CpaError, Inputs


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
@pytest.mark.slow
def test_bad_input_exits_2_with_a_message(stir, arguments, message):
    run = run_cpa(*arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_two_candidate_files_are_both_named(stir):
    write("concordances/stir.csv", STIR_LINES)
    with pytest.raises(CpaError, match=r"stir\.csv or .*stir\.tsv"):
        cpa.cover("stir")


@pytest.mark.slow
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


def test_labels_under_an_unknown_header_are_pointed_out(caplog):
    rows = "".join(f"{n};{'12ux'[n % 4]};She stirred pot {n}.\n" for n in range(12))
    lines = write("lines.csv", f"no;Muster;sentence\n{rows}")
    with pytest.raises(cpa.CpaError, match="no line has a label"):
        cpa.train("stir", cpa.Inputs(lines=lines))
    assert '--column "label=Muster"' in caplog.text
