"""Labels stay with their sentences and their meanings, and every command sees the same ones."""

import zipfile
from pathlib import Path

import pytest
from conftest import STIR_ENTRY, give, labels, rows_of, run_cpa, write, write_example_lines

import cpa
from cpa import CpaError, Inputs, TrainingOptions

FOOD, TROUBLE = "[Human] stir [Food]\nmixes it", "[Human] stir [{up}] [Eventuality]\ncauses unrest"


def codes():
    return [problem.code for problem in cpa.check("stir").problems]


def entry(**patterns):
    write("entries/stir.txt", "".join(f"{n[1:]}. {text}\n" for n, text in patterns.items()))


def test_label_files_win_and_conflicts_are_reported(stir):
    write("labels/stir.tsv", "id\tlabel\na\t_\nc\t2\nz\t1\n")
    assert labels() == ["", "2.f", "2"]
    assert codes() == ["label-overridden", "label-without-line"]


def test_labels_follow_their_sentences_when_the_ids_shift(stir):
    give({"c": "u"})
    write("concordances/stir.tsv", "id\tsentence\nc\tThey <stir> tea.\nd\tNothing <stirs>.\n")
    assert labels() == ["", "u"]
    give({"c": "1"})
    assert labels() == ["1", "u"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_label_never_moves_to_a_like_sentence(by_hand):
    opening = (
        "id\tsentence\n1\tLate on the evening before the long summer holiday began, she <stirred> "
    )
    write("concordances/stir.tsv", opening + "a stew.\n")
    if by_hand:
        write("labels/stir.tsv", "id\tlabel\n1\t1\n")
        cpa.follow_patterns("stir")  # which gives the row its sentence
    else:
        give({"1": "1"})
    assert labels() == ["1"]
    write("concordances/stir.tsv", opening + "a riot.\n")
    assert (labels(), codes()) == ([""], ["sentence-changed"])
    cpa.keep_labels("stir")
    assert (labels(), codes()) == (["1"], [])


def test_a_row_with_no_sentence_goes_by_its_id_until_it_is_given_one(stir):
    write("labels/stir.tsv", "id\tlabel\na\t1\nb\t2\n")
    assert labels() == ["1", "2", ""]
    give({"c": "u"})
    write("concordances/stir.tsv", "id\tsentence\na\tWe <stir> up trouble.\nb\tI <stir> soup.\n")
    assert labels() == ["2", "1"]


@pytest.mark.parametrize("header", ["id\tlabel", "Ref\tlabel"])
def test_a_corrected_sentence_does_not_get_back_its_label_from_before_a_renumbering(stir, header):
    sample = f"{header}\tsentence\na\t1\tAll day long I <stir> the thin soup.\n"
    write("concordances/stir.tsv", sample)
    cpa.renumber("stir", 1, 7)
    cpa.renumber("stir", 2, 1)
    assert (labels(), codes()) == (["7"], [])
    write("concordances/stir.tsv", sample.replace("thin", "thick"))
    assert (labels(), codes()) == ([""], ["sentence-changed"])


def test_labels_given_by_hand_after_a_swap_are_asked_about(stir):
    entry(n1=FOOD, n2=TROUBLE)
    give({"a": "1"})
    give({"b": "2"}, "ann")
    entry(n1=TROUBLE, n2=FOOD)
    write("labels/stir.tsv", Path("labels/stir.tsv").read_text() + "c\t2\n")
    with pytest.raises(CpaError, match=r"1 label.*either numbering"):
        cpa.follow_patterns("stir")
    cpa.follow_patterns("stir", recent="new")
    assert labels() == ["2", "1.f", "2"]


def test_deleting_a_pattern_and_closing_the_gap(stir):
    entry(n1=FOOD, n2=TROUBLE)
    give({"a": "1", "b": "2.f"})
    entry(n1=TROUBLE)
    assert (labels(), codes()[0]) == (["", "1.f", ""], "number-reused")
    cpa.follow_patterns("stir")
    assert labels() == ["3", "1.f", ""]


def test_an_annotators_copy_from_before_a_renumbering_is_noticed(stir):
    give({"a": "1", "b": "2"}, "ann")
    copy = Path("labels/stir.ann.tsv").read_text()
    for old, new in ((1, 9), (2, 1), (9, 2)):
        cpa.renumber("stir", old, new)
    write("labels/stir.ann.tsv", copy + "c\t1.s\n")
    assert (labels("ann"), codes()) == (["2", "1", ""], ["number-moved"])
    cpa.follow_patterns("stir", recent="old")
    assert (labels("ann"), labels(), codes()) == (["2", "1", "2.s"], ["2", "1.f", ""], [])


@pytest.mark.slow
def test_labels_by_id_alone_do_not_reach_another_files_lines(stir):
    write("labels/stir.tsv", "id\tlabel\nc\t2\n")
    other = write("other.tsv", "id\tsentence\nc\tThey <stir> tea.\nd\tNothing <stirs>.\n")
    cpa.predict("stir", other, "out.tsv")
    assert [row["label"] for row in rows_of("out.tsv")] == ["", "2"]


def test_quotation_marks_in_a_sample_lose_no_label():
    text = '"We stir it daily. It keeps," he said.\nShe stirred it.\nHe cried, "Stir it. Go on!"\n'
    cpa.concordance("stir", [write("c.txt", text)], "concordances/stir.tsv", all_forms=True)
    for at, line in enumerate(cpa.read_lines("concordances/stir.tsv"), 1):
        give({line.id: str(at)})
    assert labels() == [row["label"] for row in rows_of("labels/stir.tsv")] == ["1", "2", "3"]


@pytest.mark.slow
def test_every_command_sees_the_current_labels(stir):
    give({"c": "u"})
    cpa.renumber("stir", 2, 9)
    sample = "concordances/stir.tsv"
    cpa.predict("stir", sample, "predicted.tsv")
    cpa.convert(sample, "converted.tsv")
    cpa.tag_frames(sample, "tagged.tsv")
    cpa.extract("stir", "features.tsv")
    for name in ("predicted", "converted", "tagged", "features"):
        assert [row["label"] for row in rows_of(f"{name}.tsv")] == ["1", "9.f", "u"]
    assert cpa.agree([sample, "converted.tsv"]).disagreements == []


@pytest.mark.slow
def test_swapped_numbers_are_noticed_and_the_labels_can_follow(stir):
    entry(n1=FOOD, n2=TROUBLE)
    give({"a": "1.a", "b": "2"}, "ann")
    entry(n1=TROUBLE, n2=FOOD.replace("[Food]", "[Food|Beverage]"))
    assert codes() == ["number-moved"] * 3  # one for each number of each file
    for command in ("check", "coverage", "train"):
        run = run_cpa(command, "stir")
        assert "`cpa renumber stir --follow`" in run.out + run.err
        assert run.code == {"check": 1, "coverage": 0, "train": 2}[command]
    with pytest.raises(CpaError, match="--follow"):
        give({"c": "1"})
    assert run_cpa("renumber", "stir", "--follow").code == 0
    assert (labels(), labels("ann")) == (["2", "1.f", ""], ["2.a", "1", ""])
    assert cpa.check("stir").passed
    cpa.undo("stir")
    assert codes() == ["number-moved"] * 3  # one for each number of each file


def test_a_reused_number_is_noticed_and_can_be_accepted(stir):
    entry(n1=FOOD, n2=TROUBLE)
    give({"b": "2.f"})
    entry(n1=FOOD)
    assert codes() == ["label-without-pattern"]
    entry(n1=FOOD, n2="[Animal] stir [NO OBJ]\nmoves slightly")
    assert codes() == ["number-reused"]
    cpa.follow_patterns("stir")
    assert (codes(), labels()) == (["label-overridden", "label-without-pattern"], ["1", "3.f", ""])
    cpa.undo("stir")
    cpa.keep_labels("stir")
    assert (codes(), labels()) == ([], ["1", "2.f", ""])


@pytest.mark.parametrize(
    "reworded",
    [
        "[Human] stir [Food|Liquid] ({with} Artifact)\nmixes it",
        "[Human] stir [Food]\nmoves a spoon round",
        "[Human|Device] stir [Stuff] [comment: wider]\n[Human|Device] mixes it",
    ],
)
def test_an_ordinary_edit_is_no_finding(stir, reworded):
    entry(n1=FOOD, n2=TROUBLE)
    give({"c": "1"})
    entry(n1=reworded, n2=TROUBLE)
    assert (codes(), labels()) == ([], ["1", "2.f", "1"])


def test_labels_that_were_moved_by_hand_too_are_left_alone(stir):
    entry(n1=FOOD, n2=TROUBLE)
    give({"a": "1", "b": "2.f"})
    entry(n1=TROUBLE, n2=FOOD)
    path = Path("labels/stir.tsv")
    write(path, path.read_text().replace("a\t1", "a\t2").replace("b\t2.f", "b\t1.f"))
    cpa.keep_labels("stir")
    assert labels() == ["2", "1.f", ""]
    assert cpa.check("stir").passed


@pytest.mark.slow
def test_a_model_shows_that_numbers_were_swapped_where_nothing_else_records_them(workspace):
    write_example_lines("concordances/throw.tsv", 0, 14)
    before = labels(verb="throw")
    cpa.train("throw", options=TrainingOptions("U1"))
    path = Path("entries/throw.tsv")
    write(path, path.read_text().replace("\n1\t", "\n0\t").replace("\n13\t", "\n1\t").replace("\n0\t", "\n13\t"))  # fmt: skip
    with pytest.raises(CpaError, match="--follow"):
        cpa.train("throw", options=TrainingOptions("U1"))
    cpa.follow_patterns("throw")
    assert labels(verb="throw") == [
        {"1": "13", "13": "1", "1.f": "13.f"}.get(label, label) for label in before
    ]


@pytest.mark.slow
def test_a_model_says_that_it_is_older_than_the_labels_and_holds_no_sentence(caplog):
    lines = list(cpa.read_lines(write_example_lines("concordances/throw.tsv", 0, 14)))
    saved = cpa.train("throw", options=TrainingOptions("U1")).saved
    with zipfile.ZipFile(saved) as archive:
        inside = (
            b"".join(map(archive.read, archive.namelist())).replace(b"\0", b"").decode("latin-1")
        )
    assert not any(line.right in inside for line in lines if len(line.right) > 10)
    nearest = cpa.explain("throw", "He threw it.").model.nearest
    assert len({near.text for near in nearest} & {line.marked() for line in lines}) == 3
    assert "out of date" not in caplog.text

    first, second = lines[:2]
    give({first.id: second.label, second.id: first.label}, verb="throw")
    cpa.predict("throw", "concordances/throw.tsv", "out.tsv")
    assert "out of date. Changed since it was trained: the labels of 2 line(s)" in caplog.text
    Path("concordances/throw.tsv").unlink()
    assert cpa.explain("throw", "He threw it.", model=saved).model.nearest == []


@pytest.mark.slow
def test_labels_that_name_no_pattern_are_named_and_not_learnt(workspace, caplog):
    odd = {"1": "77", "2": "?", "3": "Jan-01"}
    lines = write_example_lines("l.tsv", 0, 14, lambda line: odd.get(line.id, line.label))
    inputs = Inputs(lines=lines, entry="entries/throw.tsv")
    found = cpa.train("throw", inputs, TrainingOptions("U1"))
    assert found.lines == 11
    assert "'77' (1), '?' (1), 'Jan-01' (1)" in caplog.text


@pytest.mark.parametrize("name", ["stir.xlsx", "Stir.csv", "stir.jsonl"])
def test_labels_in_any_kind_of_table_are_used(stir, name):
    cpa.convert(
        write("mine.tsv", "id\tlabel\tsentence\nc\t2\tNothing <stirs>.\n"), f"labels/{name}"
    )
    assert labels() == ["1", "2.f", "2"]
    write("labels/stir.tsv", "id\tlabel\n")
    with pytest.raises(CpaError, match="both"):
        labels()


@pytest.mark.parametrize(
    "name",
    ["labels/stir (1).tsv", "labels/stir_final.csv", "labels/stri.tsv", "entries/stir - Copy.txt", "entries/old/stir.txt"],
)  # fmt: skip
def test_no_file_is_ignored_in_silence(stir, name, caplog):
    write(name, "id\tlabel\nc\t2\n")
    assert (labels(), codes()) == (["1", "2.f", ""], ["unused-file"])
    assert "no command reads this" in caplog.text


def test_a_change_to_an_entry_that_has_an_edited_copy_is_an_error(stir):
    cpa.renumber("stir", 2, 3)
    write("entries/stir.txt", STIR_ENTRY.replace("\n", "\r\n"))
    assert cpa.show("stir").numbers == ("1", "3")
    write("entries/stir.txt", STIR_ENTRY + "4. [Animal] stir\n")
    with pytest.raises(CpaError, match=r"stir\.txt: this file has changed since"):
        cpa.show("stir")
