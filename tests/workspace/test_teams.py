"""Label files that have been through git, backups, spreadsheets and sync clients."""

import csv
import shutil
import unicodedata
from pathlib import Path

import pandas as pd
import pytest
from conftest import give, labels, rows_of, run_cpa, users_files, values, write

import cpa
from cpa import CpaError, Inputs, TrainingOptions
from cpa.workspace.files.models import model_in_use
from cpa.workspace.folder import Workspace

ENTRY = """\
number\tpattern\timplicature
1\t[[Human]] stir [[Food]]\t[[Human]] mixes [[Food]]
2\t[[Anything]] stir {up} [[Eventuality]]\t[[Anything]] causes [[Eventuality]]
3\t[[Animate]] stir [NO OBJ]\t[[Animate]] moves a little
"""
LINES = """\
id\tlabel\tsentence
a\t\tThe old cook <stirred> the thin soup all morning.
b\t\tHis letters <stirred> up old quarrels.
c\t\tNothing <stirred> in the barn.
d\t\tShe <stirs> her tea twice.
"""
ENTRY_FILE, LABEL_FILE = Path("entries/stir.tsv"), Path("labels/stir.tsv")
LINES_FILE = Path("concordances/stir.tsv")


@pytest.fixture(autouse=True)
def labelled(folder):
    write(ENTRY_FILE, ENTRY)
    write(LINES_FILE, LINES)
    give({"a": "1", "b": "2.f", "c": "3"})


def codes():
    return [problem.code for problem in cpa.check("stir").problems]


def swap():
    for old, new in ((1, 99), (2, 1), (99, 2)):
        cpa.renumber("stir", old, new)


def edit(path, *replacements):
    text = path.read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    write(path, text)


def swap_by_hand():
    edit(ENTRY_FILE, ("\n1\t", "\n0\t"), ("\n2\t", "\n1\t"), ("\n0\t", "\n2\t"))


def every_file():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_reading_writes_nothing():
    shutil.rmtree(".cpa")
    swap_by_hand()
    before = every_file()
    for command in (cpa.check, cpa.show, cpa.history):
        command("stir")
    cpa.convert(LINES_FILE)
    assert (every_file(), Path(".cpa").exists()) == (before, False)


def test_a_colleagues_swap_needs_no_repair_and_neither_does_going_back():
    earlier = users_files()
    shutil.copytree(".cpa", "mine")
    swap()
    shutil.rmtree(".cpa")
    Path("mine").rename(".cpa")
    assert (labels(), codes()) == (["2", "1.f", "3", ""], [])
    for name, content in earlier.items():
        write(name, content)
    assert (labels(), codes()) == (["1", "2.f", "3", ""], [])


@pytest.mark.parametrize("has_keys", [True, False])
def test_labels_follow_an_old_entry_that_is_restored(has_keys):
    old = ENTRY_FILE.read_text() if has_keys else ENTRY
    swap()
    write(ENTRY_FILE, old)
    assert (labels(), codes()) == (["1", "2.f", "3", ""], ["old-number"])
    cpa.follow_patterns("stir")
    assert [row["label"] for row in rows_of(LABEL_FILE)] == ["1", "2.f", "3"]
    again = run_cpa("renumber", "stir", "--follow")
    assert (again.code, again.out.strip()) == (0, "Nothing needs repair.")


@pytest.mark.parametrize(("change", "expected"), [(swap, "2"), (lambda: cpa.renumber("stir", 1, 3, merge=True), "3")])  # fmt: skip
def test_a_row_that_was_labelled_meanwhile_follows_its_pattern(change, expected):
    give({"d": "1"})
    row = LABEL_FILE.read_text().splitlines(keepends=True)[-1]
    cpa.undo("stir")
    change()
    write(LABEL_FILE, LABEL_FILE.read_text() + row)
    assert labels()[3] == expected
    assert cpa.check("stir").passed


def test_a_label_that_is_typed_means_todays_number():
    swap()
    edit(LABEL_FILE, ("c\t3", "c\t1"))
    write(LABEL_FILE, LABEL_FILE.read_text() + "d\t2\n")
    assert (labels(), codes()) == (["2", "1.f", "1", "2"], [])


def test_a_file_that_records_no_pattern_is_asked_about_and_nothing_is_changed():
    swap()
    write("labels/stir.bob.tsv", "id\tlabel\na\t1\nc\t3\nd\t1\n")
    before = users_files()
    (problem,) = cpa.check("stir").problems
    assert (problem.code, problem.line, "id a, d" in problem.message) == ("number-moved", 2, True)
    with pytest.raises(CpaError, match="set aside"):
        cpa.renumber("stir", 3, 4)
    assert (labels("bob"), users_files()) == (["", "", "3", ""], before)
    cpa.follow_patterns("stir")
    assert (labels("bob"), codes()) == (["2", "", "3", "2"], [])


@pytest.mark.parametrize(("repair", "expected"), [(cpa.follow_patterns, ["2", "1.f", "3", "2"]), (cpa.keep_labels, ["1", "2.f", "3", "1"])])  # fmt: skip
def test_after_a_swap_by_hand_the_labels_follow_or_are_kept(repair, expected):
    edit(LINES_FILE, ("d\t\t", "d\t1\t"))
    swap_by_hand()
    assert (labels(), codes()[0]) == (["2", "1.f", "3", ""], "number-moved")
    repair("stir")
    assert labels() == expected
    assert cpa.check("stir").passed


def test_keeping_a_corrected_sentence_does_not_keep_old_numbers():
    swap_by_hand()
    edit(LINES_FILE, ("the barn", "the old barn"))
    cpa.keep_labels("stir")
    assert labels() == ["2", "1.f", "3", ""]


def test_a_pattern_is_known_by_its_key_however_it_is_reworded_copied_or_moved():
    header, first, second, third = (row.split("\t") for row in ENTRY_FILE.read_text().splitlines())
    copy = ["4", "[[Human]] stir [[Liquid]]", "[[Human]] swirls it", first[3]]
    first[1:3] = "[[Device]] stir [[Stuff]]", "blends"
    second[1:3], third[1:3] = third[1:3], second[1:3]
    write(
        ENTRY_FILE, "".join("\t".join(row) + "\n" for row in (header, copy, first, second, third))
    )
    assert labels() == ["1", "3.f", "2", ""]
    give({"d": "4"})
    cpa.renumber("stir", 4, 5)
    assert (labels(), codes()) == (["1", "3.f", "2", "5"], [])


def test_a_row_that_is_blanked_does_not_bring_back_the_concordances_old_number():
    edit(LINES_FILE, ("d\t\t", "d\t1\t"))
    swap()
    edit(LABEL_FILE, ("d\t2", "d\t"))
    assert labels()[3] == ""
    write(LABEL_FILE, "".join(LABEL_FILE.read_text().splitlines(keepends=True)[:-1]))
    assert (labels()[3], codes()) == ("", ["number-moved"])


@pytest.mark.parametrize(("other", "findings"), [("1.1", ["number-moved"]), ("4", ["old-number"])])
def test_pattern_one_point_ten_survives_pandas(other, findings):
    write(ENTRY_FILE, ENTRY.replace("\n1\t", f"\n{other}\t").replace("\n2\t", "\n1.10\t"))
    give({"a": other, "b": "1.10"})
    pd.read_csv(LABEL_FILE, sep="\t").to_csv(LABEL_FILE, sep="\t")
    assert codes() == findings
    cpa.follow_patterns("stir")
    assert (labels(), codes()) == ([other, "1.10", "3", ""], [])


@pytest.mark.parametrize("ids", ["id", "ref"])
def test_a_note_and_a_mark_are_not_lost_when_their_sentence_is_corrected(ids):
    LABEL_FILE.unlink()
    shutil.rmtree(".cpa")
    write(LINES_FILE, LINES.replace("id\t", f"{ids}\t", 1).replace("a\t\t", "a\t1\t"))
    line = next(cpa.read_lines(LINES_FILE)).id
    give({line: "a private joke"}, column="note")
    give({line: "reject"}, column="example")
    edit(LINES_FILE, ("thin soup", "thick soup"))
    (problem,) = cpa.check("stir").problems
    assert (problem.code, "a note and the mark 'reject'" in problem.message) == ("sentence-changed", True)  # fmt: skip
    assert labels()[0] == "1"
    cpa.keep_labels("stir")
    assert ([*values("note").values(), *values("example").values()], codes()) == (["a private joke", "reject"], [])  # fmt: skip


@pytest.mark.slow
def test_a_barred_sentence_is_still_barred_after_a_correction():
    edit(LINES_FILE, ("d\t\t", "d\t1\t"))
    give({"d": "reject"}, column="example")
    edit(LINES_FILE, ("twice", "thrice"))
    cpa.publish("out.json", encoder=None)
    published = Path("out.json").read_text()
    assert "thin soup" in published and "her tea" not in published


def test_what_an_older_file_lacks_is_found_and_brought_back():
    older = LABEL_FILE.read_bytes()
    give({"a": "u", "d": "1"})
    give({"b": "check this"}, column="note")
    swap()
    write(LABEL_FILE, older)
    lost = [
        problem.message for problem in cpa.check("stir").problems if problem.code == "label-lost"
    ]
    assert [message.split(". An older")[0] for message in lost] == [
        "this file lacks the label that was last saved here for id a (u, now 2), id d (2, now none)",
        "this file lacks the note that was last saved here for id b",
    ]
    assert run_cpa("restore", "stir").code == 0
    assert (labels(), values("note"), codes()) == (["u", "1.f", "3", "2"], {"b": "check this"}, [])


def test_a_deleted_file_is_restored_and_a_loss_can_be_dismissed():
    give({"a": "2"}, "ann")
    Path("labels/stir.ann.tsv").unlink()
    cpa.restore("stir")
    assert labels("ann")[0] == "2"
    LABEL_FILE.unlink()
    cpa.restore("stir", dismiss=True)
    assert (labels(), codes()) == ([""] * 4, [])


def test_a_label_that_someone_changed_or_cleared_is_no_loss():
    give({"a": "2"})
    edit(LABEL_FILE, ("a\t2", "a\t1"), ("c\t3", "c\t"))
    assert codes() == []
    cpa.follow_patterns("stir")
    shutil.copytree(".cpa", "mine")
    give({"b": ""})  # a colleague, whose history does not come with the file
    shutil.rmtree(".cpa")
    Path("mine").rename(".cpa")
    assert (labels(), codes()) == (["1", "", "", ""], [])


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_step_is_undone_after_the_rows_are_sorted_or_quoted(quoting):
    give({"a": "3", "d": "2"})
    cpa.renumber("stir", 1, 7)
    for path in (LABEL_FILE, ENTRY_FILE):
        header, *rows = csv.reader(path.read_text().splitlines(), "excel-tab")
        with path.open("w", newline="") as file:
            csv.writer(file, "excel-tab", quoting=quoting).writerows([header, *rows[::-1]])
    cpa.undo("stir", step=2)
    assert (labels(), len(rows_of(LABEL_FILE))) == (["7", "2.f", "3", ""], 3)
    cpa.undo("stir")
    assert labels() == ["1", "2.f", "3", ""]
    cpa.redo("stir", step=2)
    assert (labels(), codes()) == (["3", "2.f", "3", "2"], [])


def test_a_merge_is_undone_after_other_work():
    cpa.renumber("stir", 2, 1, merge=True)
    give({"d": "1"})
    cpa.undo("stir", step=2)
    assert (labels(), cpa.show("stir").rows) == (["1", "2.f", "3", "1"], cpa.read_entry(write("e.tsv", ENTRY)).rows)  # fmt: skip


@pytest.mark.parametrize("path", [LABEL_FILE, ENTRY_FILE, LINES_FILE])
def test_conflict_markers_are_an_error_at_their_line(path):
    first, second, third, *rest = path.read_text().splitlines(keepends=True)
    write(path, "".join([first, "<<<<<<< HEAD\n", second, "=======\n", third, ">>>>>>> theirs\n", *rest]))  # fmt: skip
    with pytest.raises(CpaError, match="conflict marker") as error:
        cpa.check("stir")
    assert (error.value.path, error.value.line) == (path, 2)


def test_a_damaged_step_stops_nothing(caplog):
    give({"d": "1"})
    write(".cpa/verbs/stir/history/000001.json", "<<<<<<< HEAD\n")
    assert ([step.step for step in cpa.history("stir").steps], codes()) == ([2], [])
    assert "000001.json: this step is damaged" in caplog.text


@pytest.mark.parametrize(
    "copy",
    ["ann-LAPTOP", "ann - Copy", "ann 2", "ann copy", "ann (1)", "ann-DESKTOP-4K2J9QF", "ann-Anns-MacBook-Pro",
     "ann (Bob's conflicted copy 2026-03-01)", "ann.sync-conflict-20260301-101500-ABCDEFG"],
)  # fmt: skip
def test_a_copy_of_a_label_file_is_no_second_annotator(copy, caplog):
    for name in ("ann", copy):
        write(f"labels/stir.{name}.tsv", "id\tlabel\nd\t1\n")
    adopted = cpa.adopt("stir", write("sheet.tsv", "id\tlabel\na\t2\n"))
    assert (adopted.unanimous, labels()[3]) == (0, "")
    assert f"stir.{copy}.tsv: no command reads this. It seems to be a copy of stir.ann.tsv" in caplog.text  # fmt: skip


def test_annotators_whose_names_begin_alike_are_two():
    for name in ("ann", "ann-marie", "Anna"):
        write(f"labels/stir.{name}.tsv", "id\tlabel\nd\t1\n")
    assert (Workspace(Path()).annotators("stir"), codes()) == (["Anna", "ann", "ann-marie"], [])


def test_a_name_is_the_same_however_its_accent_is_encoded():
    decomposed = unicodedata.normalize("NFD", "Zoë")
    write(f"labels/stir.{decomposed}.tsv", "id\tlabel\nd\t1\n")
    give({"a": "2"}, "Zoë")
    assert (labels(decomposed), len(list(Path("labels").iterdir()))) == (["2", "", "", "1"], 2)


@pytest.mark.parametrize(("numbers", "expected"), [("old", "2.a"), ("new", "1.a")])
def test_a_sheet_that_was_written_before_a_swap_is_asked_about(numbers, expected):
    give({"d": "1"}, "ann")
    give({"d": "3"}, "bob")
    cpa.agree(["labels/stir.ann.tsv", "labels/stir.bob.tsv"], "sheet.tsv")
    swap()
    edit(Path("sheet.tsv"), ("\nd\t\t", "\nd\t1.a\t"))
    with pytest.raises(CpaError, match="id d could use the old numbers or the new"):
        cpa.adopt("stir", "sheet.tsv")
    assert run_cpa("adopt", "stir", "sheet.tsv", "--numbers", numbers).code == 0
    assert labels()[3] == expected


def test_an_adjudicators_notes_are_adopted_with_the_labels():
    give({"a": "mine"}, column="note")
    cpa.adopt("stir", write("sheet.tsv", "id\tlabel\tnote\na\t2\ttheirs\nb\t2\t\n"))
    assert (labels()[:2], values("note")) == (["2", "2"], {"a": "mine // theirs"})


def test_a_dictionary_is_not_published_while_a_mark_is_lost():
    older = LABEL_FILE.read_bytes()
    give({"a": "reject"}, column="example")
    write(LABEL_FILE, older)
    with pytest.raises(CpaError, match="mark that was saved for id a is missing"):
        cpa.publish("out.json", encoder=None)


def test_labelling_goes_on_while_the_entry_cannot_be_written(monkeypatch):
    write(ENTRY_FILE, ENTRY)
    monkeypatch.setattr("cpa.workspace.changes.entry_draft._is_writable", lambda path: False)
    give({"d": "1"})
    assert ENTRY_FILE.read_text() == ENTRY
    swap_by_hand()
    assert labels() == ["2", "1.f", "3", "2"]


def test_an_entry_named_outright_is_read_by_number_and_changes_nothing():
    draft = write("draft.tsv", ENTRY.replace("[[Human]] stir [[Food]]\t[[Human]] mixes", "[[Device]] stir\tblends"))  # fmt: skip
    assert cpa.check("stir", Inputs(entry=draft)).problems == []


@pytest.mark.slow
def test_a_clone_uses_the_model_that_was_trained_last():
    for name in ("T1", "U1"):
        cpa.train("stir", options=TrainingOptions(name))
    Path("clone/models").mkdir(parents=True)
    for path in sorted(Path("models").iterdir(), reverse=True):  # so that T1 has the latest time
        shutil.copyfile(path, Path("clone") / path)
    assert model_in_use(Workspace(Path("clone")), "stir").name == "stir.U1.npz"


@pytest.mark.parametrize("is_rewritten", [False, True])
def test_labels_that_came_after_a_merge_go_back_to_their_pattern_when_it_is_undone(is_rewritten):
    from_bob = LABEL_FILE.read_bytes()
    cpa.renumber("stir", 3, 1, merge=True)
    write("labels/stir.bob.tsv", from_bob)
    if is_rewritten:
        cpa.follow_patterns("stir")
    assert labels("bob") == ["1", "2.f", "1", ""]
    cpa.undo("stir", step=2)
    assert (labels("bob"), labels(), codes()) == (["1", "2.f", "3", ""], ["1", "2.f", "3", ""], [])


def test_labels_go_back_to_their_pattern_when_an_entry_from_before_a_merge_is_restored():
    old = ENTRY_FILE.read_bytes()
    cpa.renumber("stir", 3, 1, merge=True)
    write(ENTRY_FILE, old)
    assert labels() == ["1", "2.f", "3", ""]


@pytest.mark.parametrize("with_a_new_note", [False, True])
def test_labelling_a_corrected_sentence_brings_its_mark_along(with_a_new_note):
    give({"a": "reject"}, column="example")
    edit(LINES_FILE, ("thin soup", "thick soup"))
    if with_a_new_note:
        give({"a": "corrected"}, column="note")
        assert codes() == ["sentence-changed"]
    give({"a": "3"})
    assert (labels()[0], values("example"), codes()) == ("3", {"a": "reject"}, [])


def test_the_same_id_in_another_file_is_no_changed_sentence():
    other = write("other.tsv", "id\tlabel\tsentence\na\t3\tThe leaves <stirred>.\n")
    assert cpa.check("stir", Inputs(lines=other)).problems == []


def test_a_pattern_can_get_a_number_with_a_point_unless_a_label_is_written_so():
    give({"d": "3.2"})
    cpa.renumber("stir", 1, "1.1")
    assert labels() == ["1.1", "2.f", "3", "3.2"]
    with pytest.raises(CpaError, match="with a suffix"):
        cpa.renumber("stir", 2, "3.2")


def test_an_entry_that_quotes_every_cell_can_gain_a_column():
    rows = list(csv.reader(ENTRY_FILE.read_text().splitlines(), "excel-tab"))
    with ENTRY_FILE.open("w", newline="") as file:
        csv.writer(file, "excel-tab", quoting=csv.QUOTE_ALL).writerows(rows)
    cpa.renumber("stir", 3, 1, merge=True)
    assert (cpa.show("stir").numbers, labels()) == (("1", "2"), ["1", "2.f", "1", ""])


def test_a_restored_label_whose_pattern_is_gone_waits_for_it():
    older = users_files()
    write(ENTRY_FILE, ENTRY_FILE.read_text() + "4\t[[Wind]] stir {leaves}\trustles them\n")
    give({"d": "4.a"})
    entry = ENTRY_FILE.read_text()
    write(ENTRY_FILE, older[ENTRY_FILE.as_posix()] + b"4\t[[Human]] stir {it}\tgossips\n")
    write(LABEL_FILE, older[LABEL_FILE.as_posix()])
    cpa.restore("stir")
    assert (labels()[3], codes()) == ("5.a", ["label-without-pattern"])
    write(ENTRY_FILE, entry)
    assert labels()[3] == "4.a"


def test_a_label_that_was_typed_for_a_merged_pattern_goes_back_with_it():
    old = ENTRY_FILE.read_bytes()
    cpa.renumber("stir", 3, 1, merge=True)
    write("labels/stir.bob.tsv", "id\tlabel\nc\t3\n")
    cpa.follow_patterns("stir")
    assert labels("bob")[2] == "1"
    write(ENTRY_FILE, old)
    assert labels("bob")[2] == "3"


def test_labels_in_a_workbook_get_advice_that_can_be_followed(caplog):
    caplog.set_level("INFO")
    cpa.convert(write("bob.tsv", "id\tlabel\tsentence\nd\t1\tShe <stirs> her tea twice.\n"), "labels/stir.bob.xlsx")  # fmt: skip
    swap_by_hand()
    assert "First save stir.bob.xlsx as .tsv" in cpa.check("stir").problems[0].message
    ENTRY_FILE.unlink()
    cpa.convert(write("e.tsv", ENTRY), "entries/stir.xlsx")
    cpa.check("stir")
    assert "numbers that you swap by hand would go unnoticed" in caplog.text


def test_a_finding_gives_the_line_of_its_row_after_a_note_of_several_lines():
    write("labels/stir.bob.tsv", 'id\tlabel\tnote\na\t1\t"one\ntwo\nthree"\ngone\t1\t\n')
    (problem,) = cpa.check("stir", Inputs(annotator="bob")).problems
    assert (problem.code, problem.line) == ("label-without-line", 5)
