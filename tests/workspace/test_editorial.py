"""An entry's status, and the words that keep a line from being an example."""

from pathlib import Path

import pytest
from conftest import give, run_cpa, users_files, write
from small_dictionary import ENTRY, published_examples, text_of, write_stir

import cpa
from cpa.good_examples.barred_words import BarredWords
from cpa.io.tables.writing import write_table
from cpa.reports.coverage import coverage_report
from cpa.reports.coverage_pages import coverage_page
from cpa.reports.json_data import json_data


def status():
    return cpa.statuses("stir").verbs["stir"]


def test_a_status_is_a_step_that_can_be_undone_after_other_work(stir):
    assert status() == "draft"
    before = users_files()
    step = cpa.set_status("stir", "Ready")
    assert users_files() == before | {"status/stir.tsv": b"verb\tstatus\nstir\tready\n"}
    assert cpa.set_status("stir", "ready").step == 0
    give({"c": "u"})
    cpa.undo("stir", step=step.step)
    assert status() == "draft"
    cpa.redo("stir", step=step.step)
    assert status() == "ready"


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("stir.csv", "Verb;Status;Who\r\nstir; READY ;Zoë\r\n;;\r\n", "utf-8-sig"),
        ("stir.txt", "verb\tstatus\tWho\r\nstir\tready\tZoë\r\n", "utf-16"),
        ("Stir.tsv", "Who\tstatus\nZoë\tready", "utf-8"),
    ],
)
def test_a_status_outlasts_a_spreadsheet_and_the_users_cells_stay(stir, name, text, encoding):
    path = write(f"status/{name}", text, encoding)
    assert status() == "ready"
    cpa.set_status("stir", "published")
    assert status() == "published"
    assert "Zoë" in path.read_text(encoding)


def test_a_workbook_is_read_and_never_changed(stir):
    Path("status").mkdir()
    write_table(Path("status/stir.xlsx"), ["verb", "status"], [["stir", "ready"]])
    assert status() == "ready"
    with pytest.raises(cpa.CpaError, match="not changed"):
        cpa.set_status("stir", "draft")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("stir\tdone\n", "unknown status 'done'"),
        ("stir\tready\nstir\tdraft\n", "both draft and ready"),
        ("<<<<<<< HEAD\nstir\tready\n=======\nstir\tdraft\n>>>>>>> x\n", "conflict marker"),
    ],
)
def test_an_unclear_status_is_an_error_that_check_finds(stir, rows, message):
    write("status/stir.tsv", "verb\tstatus\n" + rows)
    with pytest.raises(cpa.CpaError, match=message):
        cpa.publish("out.json", status="ready")
    assert any(message in problem.message for problem in cpa.check("stir").problems)


@pytest.mark.slow
def test_publish_chooses_by_status_only_when_asked():
    for verb in ("mix", "shake", "stir"):
        write(f"entries/{verb}.tsv", ENTRY.replace("stir", verb))
    with pytest.raises(cpa.CpaError, match="no entry has the status ready"):
        cpa.publish("out.json", status="ready")
    assert run_cpa("status", "stir", "ready").code == 0
    cpa.set_status("mix", "published")
    assert cpa.publish("out.json").verbs == ["mix", "shake", "stir"]
    assert cpa.publish("out.json", ["mix", "stir"], status="ready").verbs == ["stir"]
    write("entries/shake.tsv", "<<<<<<< HEAD\n")
    chosen = run_cpa("publish", "-o", "out.json", "--status", "ready,published", "--json")
    assert chosen.json["verbs"] == ["mix", "stir"]
    assert "shake" in chosen.err


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("They KILLED time.", "kill"),
        ("The geese flew.", "goose"),
        ("A skill, and a killjoy.", ""),
        ("That damnable cat.", "damn*"),
        ("Two hot-dogs, please.", "hot dog"),
        ("The dog is hot", ""),
        ("Smith's cafe\u0301", "smith"),
        ("A cafe\u0301 with a comment.", "café"),
        ("No comment.", ""),
    ],
)
def test_a_barred_word_stands_for_its_forms_and_no_other_word(sentence, found):
    words = BarredWords('# a comment\r\nKill\ngoose, damn*\n\n*\n"hot dog"\nSmith;café # comment')
    assert words.found_in(sentence) == found


@pytest.mark.slow
def test_barred_words_keep_lines_out_of_the_dictionary_the_coverage_and_sketches(caplog):
    write_stir()
    write("corpus.txt", f"{text_of('good')}\n{text_of('other')}\n")

    def examples_everywhere():
        coverage = cpa.cover("stir", encoder=None)
        coverage_report(coverage, details=True)
        coverage_page(coverage, Path("coverage.html"))
        sketches = [cpa.sketch("stir", corpus, encoder=None) for corpus in ([], ["corpus.txt"])]
        reports = [published_examples(encoder=None), coverage.patterns, *sketches]
        return [str(json_data(report)) for report in reports], str(coverage.uncovered)

    reports, uncovered = examples_everywhere()
    assert all("wooden spoon" in report for report in reports) and "music" in uncovered
    write("barred-words.txt", "spoon\r\nstudent\r\nmusic\r\n", "utf-16")
    reports, uncovered = examples_everywhere()
    assert not any("wooden spoon" in report or "The students" in report for report in reports)
    assert all("his porridge" in report for report in reports) and "music" not in uncovered

    give({"trouble": "pin"}, column="example")
    assert published_examples(encoder=None)[1] == [text_of("trouble")]
    assert "a pin overrules" in caplog.text
