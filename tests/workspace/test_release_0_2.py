"""Workspaces, histories and models that release 0.2.0 wrote open whole."""

import shutil
from pathlib import Path

import pytest
from conftest import example_lines, give, labels, rows_of, users_files, values, write

import cpa
from cpa import CpaError, Inputs

RELEASED = Path(__file__).parents[1] / "released" / "0.2.0"
LABELS = ["1", "7.f", "3", "1", "8", ""]


def open_workspace(name):
    shutil.copytree(RELEASED / name, ".", dirs_exist_ok=True)


def codes():
    return [problem.code for problem in cpa.check("stir").problems]


def undo_everything():
    for step in cpa.history("stir").steps:
        if not (step.undone or step.summary.startswith(("undid", "redid", "recorded"))):
            cpa.undo("stir", step=step.step)


def test_a_workspace_opens_as_it_was_left():
    open_workspace("edited")
    assert (labels(), labels("ann")[0], codes()) == (LABELS, "1", [])
    assert (values("note"), values("example")) == ({"f": '=say "why"'}, {"f": "reject"})
    first, third = cpa.show("stir").rows[:2]
    assert (first.notes[0][:14], third.unmarked, first.secondary) == ("merged from 4:", ("ask the editor",), ())  # fmt: skip
    assert len(cpa.history("stir").steps) == 12
    cpa.redo("stir")
    assert labels()[5] == "u"


@pytest.mark.parametrize("is_recorded", [False, True])
def test_its_whole_history_can_be_undone_before_and_after_the_keys_are_written(is_recorded):
    open_workspace("edited")
    if is_recorded:
        cpa.follow_patterns("stir")
        assert (labels(), codes(), Path(".cpa/verbs/stir/memory.json").exists()) == (
            LABELS,
            [],
            False,
        )
    undo_everything()
    assert (labels(), labels("ann"), values("note")) == (["1", "2.f", "", "", "", ""], [""] * 6, {})
    entry = cpa.show("stir")
    assert (entry.numbers, [p.private_notes for p in entry.patterns]) == (
        ("1", "2", "3", "4"),
        [()] * 4,
    )
    assert cpa.check("stir").passed


def test_an_old_label_step_waits_for_a_later_renumbering_to_be_undone():
    open_workspace("edited")
    with pytest.raises(CpaError, match="step 8 has changed the numbers since"):
        cpa.undo("stir", Inputs(annotator="ann"))


def test_an_edited_copy_still_notices_a_change_to_its_original():
    open_workspace("copied")
    give({"e": "5"})
    cpa.renumber("stir", 5, 6)
    assert (labels(), codes()) == (["1", "2.f", "6", "4", "6", ""], [])
    write("entries/stir.txt", Path("entries/stir.txt").read_text() + "9. [[Animal]] stir\n")
    with pytest.raises(CpaError, match="has changed since"):
        cpa.show("stir")


def test_ids_that_it_remembered_keep_their_sentences():
    open_workspace("copied")
    lines = Path("concordances/stir.tsv")
    write(lines, lines.read_text().replace("\nc\t", "\n0\t").replace("\nd\t", "\nc\t").replace("\n0\t", "\nd\t"))  # fmt: skip
    assert labels()[2:4] == ["5", "4"]


def test_a_swap_that_was_waiting_for_repair_is_still_noticed():
    open_workspace("swapped")
    before = users_files()
    assert (labels(), codes()) == (["", "2.f", "", "4", "", ""], ["number-moved"] * 2)
    cpa.follow_patterns("stir")
    assert (labels(), codes()) == (["3", "2.f", "1", "4", "", ""], [])
    cpa.undo("stir")
    assert (users_files(), codes()) == (before, ["number-moved"] * 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["T1", "context"])
def test_models_predict_as_well_as_they_did(name):
    model, lines = cpa.load_model(RELEASED / f"throw.{name}.npz"), example_lines()[50:100]
    answers = [line.label.partition(".")[0] for line in lines]
    then = [row["predicted"] for row in rows_of(RELEASED / f"predicted.{name}.tsv")]
    now = [prediction.label for prediction in model.predict(lines)]
    right_then, right_now = (sum(map(str.__eq__, answers, guesses)) for guesses in (then, now))
    # The matcher that an earlier model leans on has changed, so it may lose two lines in fifty.
    assert right_now >= right_then - 2 > 10
