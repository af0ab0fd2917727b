"""The commands for a whole workspace do only the verbs that have changed, and on every core."""

import logging
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import STIR_ENTRY, STIR_LINES, give, run_cpa, users_files, write

import cpa
from cpa.commands import check as check_command
from cpa.reports import coverage_pages, train_pages
from cpa.reports.json_data import json_data
from cpa.workspace import each_verb
from cpa.workspace.labels.team import workspace_progress

VERBS = ("blend", "mix", "pour", "stir")


def write_verbs(verbs=VERBS, root="."):
    for verb in verbs:
        lines = STIR_LINES.replace("<stirs>", "will <stir>").replace("stir", verb)
        write(f"{root}/concordances/{verb}.tsv", lines)
        write(f"{root}/entries/{verb}.txt", STIR_ENTRY.replace("stir", verb))


def edit_unseen(name, old, new):
    """Change a file's content, but neither its size nor its time."""
    path = Path(name)
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert path.stat().st_size == status.st_size


@pytest.fixture
def verbs_read(monkeypatch):
    verbs = []
    read = check_command.read

    def noting(verb, inputs):
        verbs.append(verb)
        return read(verb, inputs)

    monkeypatch.setattr(check_command, "read", noting)
    return verbs


def test_only_the_verb_that_has_changed_is_checked_again(verbs_read):
    write_verbs()
    first = cpa.check_workspace()
    assert cpa.check_workspace() == first
    assert verbs_read == list(VERBS)

    edit_unseen("entries/mix.txt", "Food", "Fod ")
    assert not cpa.check_workspace().passed
    assert verbs_read == [*VERBS, "mix"]


CHANGES = {
    "a label in the concordance": lambda: edit_unseen("concordances/stir.tsv", "a\t1", "a\t7"),
    "the entry goes": lambda: Path("entries/stir.txt").unlink(),
    "a label file": lambda: write("labels/stir.tsv", "id\tlabel\nc\t9\n"),
    "an annotator's file": lambda: write(
        "labels/stir.ann.tsv", "<<<<<<< ours\n=======\n>>>>>>> x\n"
    ),
    "a copy": lambda: shutil.copy("entries/stir.txt", "entries/stir - Copy.txt"),
    "a file for no verb": lambda: write("labels/notes.txt", "to do"),
    "the status": lambda: write("status/stir.tsv", "status\nfinished\n"),
    "the dismissals": lambda: write("dismissed/stir.tsv", "no header\n"),
    "the barred words": lambda: write("barred-words.txt", "<<<<<<< ours\n=======\n>>>>>>> x\n"),
    "the types": lambda: write("lexicons/types.tsv", "type\tparents\nSoup\n"),
    "a model": lambda: write("models/stir.context.npz", "damaged"),
    "the history": lambda: (give({"c": "1"}), Path("labels/stir.tsv").unlink()),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_kept_result_does_not_outlast_a_change(change):
    write_verbs(["stir"])
    write("entries/stir.txt", STIR_ENTRY + "3. [Human] stir [Soup] {in}\n")
    (before,) = cpa.check_workspace().verbs
    CHANGES[change]()
    (after,) = cpa.check_workspace().verbs
    assert after != before
    if not any(problem.code == "unreadable" for problem in after.problems):
        assert after == cpa.check("stir")


def test_a_verb_that_changes_during_the_work_is_done_again(monkeypatch):
    write_verbs(["stir"])
    read = check_command.read

    def read_and_spoil(verb, inputs):
        snapshot = read(verb, inputs)
        edit_unseen("entries/stir.txt", "Food", "Fod ")
        return snapshot

    with monkeypatch.context() as patched:
        patched.setattr(check_command, "read", read_and_spoil)
        assert cpa.check_workspace().passed
    assert not cpa.check_workspace().passed


def test_other_options_get_their_own_results():
    write_verbs(["stir"])
    write("labels/stir.ann.tsv", "id\tlabel\nc\t1\n")
    assert workspace_progress(cpa.Inputs())[0].others == {"ann": 1}
    assert workspace_progress(cpa.Inputs(), with_others=False)[0].others == {}
    assert workspace_progress(cpa.Inputs(annotator="ann"))[0].labelled == 1


def test_notices_are_given_again_with_a_kept_result(caplog):
    write("entries/stir.txt", "1. [Human] stir [Fod]\n")
    for _ in range(2):
        caplog.clear()
        cpa.publish("site")
        assert "'stir' has errors that do not stop publishing" in caplog.text


def test_the_folders_are_not_listed_for_each_verb(monkeypatch):
    monkeypatch.setattr(each_verb, "_CHUNKS", 1)
    listed = []
    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(Path(path).name) or scandir(path))
    counts = []
    for root, verbs in (("few", VERBS[:1]), ("more", VERBS)):
        write_verbs(verbs, root)
        listed.clear()
        assert cpa.check_workspace(cpa.Inputs(root)).passed
        counts.append(listed.count("entries"))
    assert counts[0] == counts[1] > 0


def test_checking_needs_no_cache(monkeypatch):
    write_verbs()
    monkeypatch.setenv("CPA_CACHE", str(write("a file", "and no folder").absolute()))
    assert [findings.verb for findings in cpa.check_workspace().verbs] == list(VERBS)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_file_whose_name_is_not_unicode_is_reported():
    write_verbs(["stir"])
    write(os.fsdecode(b"labels/caf\xe9.tsv"), "id\tlabel\n")
    for _ in range(2):
        (problem,) = cpa.check_workspace().verbs[0].problems
        assert problem.code == "unused-file"


@pytest.mark.slow
def test_workers_give_what_one_process_gives(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "cpa")
    outcomes = []
    for root, verbs_for_a_process in (("alone", 100), ("shared", 1), ("elsewhere", 1)):
        write_verbs(root=root)
        write(f"{root}/labels/mix.ann.tsv", "id\tlabel\nc\t1\n")
        write(f"{root}/concordances/whisk.xlsx", b"PK\x03\x04 damaged")
        with monkeypatch.context() as patched:
            patched.chdir(root)
            patched.setattr(each_verb, "_VERBS_TO_READ", verbs_for_a_process)
            patched.setattr(each_verb, "_VERBS_TO_ANALYSE", verbs_for_a_process)
            caplog.clear()
            results = [cpa.check_workspace(), cpa.cover_workspace(), cpa.publish("site")]
            outcomes.append((json_data(results), caplog.messages, users_files()))
            assert len(cpa.train_workspace().verbs) == len(VERBS)
        assert len(list(Path(root, "models").iterdir())) == len(VERBS)
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert "The labels of ann are used only with --annotator." in outcomes[0][1]


@pytest.mark.slow
def test_a_workspaces_coverage_is_that_of_each_verb(monkeypatch):
    write_verbs(["mix", "stir"], "here")
    inputs = cpa.Inputs("here")
    alone = cpa.cover("stir", inputs)
    results = [cpa.cover_workspace(inputs).verbs[1] for _ in range(2)]
    assert results == [alone, alone]
    monkeypatch.chdir("here/entries")
    assert [line.label for line in results[1].sample.lines] == [m.predicted for m in alone.matches]


@pytest.mark.slow
def test_only_a_verb_whose_files_or_model_have_changed_is_trained_again():
    write_verbs(["blend", "mix", "stir"])
    first = cpa.train_workspace()
    models = {result.verb: Path(result.saved) for result in first.verbs}
    times = {verb: path.stat().st_mtime_ns for verb, path in models.items()}
    assert cpa.train_workspace() == first

    give({"c": "1"})
    models["mix"].unlink()
    second = cpa.train_workspace()
    retrained = [verb for verb, path in models.items() if path.stat().st_mtime_ns != times[verb]]
    assert retrained == ["mix", "stir"]
    assert [len(result.trained.examples) for result in second.verbs] == [2, 2, 3]

    edit_unseen("concordances/blend.tsv", "2.f", "1.f")
    third = cpa.train_workspace()
    assert (third.skipped, third.failed) == ({"blend": "all its labels are the same"}, {})


@pytest.mark.slow
def test_the_pages_of_many_verbs_plot_only_the_worst(monkeypatch):
    monkeypatch.setattr(coverage_pages, "_VERBS_PLOTTED", 1)
    monkeypatch.setattr(train_pages, "_VERBS_IN_FULL", 1)
    write_verbs(["mix", "stir"])
    give({"c": "u"})
    coverage_pages.workspace_page(cpa.cover_workspace(), Path("coverage.html"))
    plot = Path("coverage.html").read_text("utf-8").partition("<svg")[2].partition("</svg>")[0]
    assert ">stir<" in plot and ">mix<" not in plot

    results = cpa.train_workspace(curve=True).verbs
    results = [replace(results[0], accuracy=1.0), replace(results[1], accuracy=0.5)]
    train_pages.training_page(results, Path("training.html"))
    page = Path("training.html").read_text("utf-8")
    assert "mix.context.npz" in page
    assert "stir: confusion matrix" in page and "mix: confusion matrix" not in page


@pytest.mark.slow
def test_a_model_from_before_a_renumbering_casts_no_doubt_on_labels():
    rows = [f"1\tI <stir> {food}." for food in ("soup", "the tea", "a stew", "my coffee")]
    rows += [f"2\tWe <stir> up {what}." for what in ("trouble", "a riot", "anger", "a fight")]
    write("concordances/stir.tsv", "\n".join(["label\tsentence", *rows]))
    write("entries/stir.txt", STIR_ENTRY)
    cpa.train("stir")
    cpa.swap_patterns("stir", "1", "2")
    assert "doubtful-label" not in [problem.code for problem in cpa.check("stir").problems]


@pytest.mark.slow
def test_another_verbs_model_is_unusable():
    write_verbs(["mix", "stir"])
    shutil.copy(cpa.train("stir").saved, "models/mix.context.npz")
    assert cpa.cover_workspace().status["mix"].model == "unusable"


@pytest.mark.slow
def test_a_fault_in_a_shared_file_is_reported_once():
    write_verbs()
    write("lexicons/nouns.tsv", "noun\ttype\nzorbo\tFooood\n")
    for command in ("check", "coverage", "train"):
        assert run_cpa(command).out.count("Fooood") == 1


@pytest.mark.slow
def test_a_verb_that_cannot_be_measured_is_named_as_the_failure():
    write("entries/stir.txt", STIR_ENTRY)
    run = run_cpa("coverage", "--fail-under", "0.1")
    assert (run.code, run.err) == (1, "Coverage is unknown for stir, as the report says.\n")


def test_every_verb_that_stops_the_dictionary_is_named(caplog):
    for verb in ("mix", "pour", "stir"):
        write(f"entries/{verb}.txt", "<<<<<<< ours\n=======\n>>>>>>> theirs\n")
    with pytest.raises(cpa.CpaError, match=r"mix\.txt"):
        cpa.publish("site")
    assert "pour, stir cannot be published" in caplog.text


def test_findings_name_their_files():
    write_verbs(["stir"])
    shutil.copy("concordances/stir.tsv", "concordances/stir (1).tsv")
    write("labels/stir.tsv", "id\tlabel\nc\t9\n")
    problems = cpa.check("stir").problems
    assert {problem.code: Path(problem.path).as_posix() for problem in problems} == {
        "label-without-pattern": "labels/stir.tsv",
        "unused-file": "concordances/stir (1).tsv",
    }
